"""Attacks and challenges: the dice, what they need, and rolling them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from opfor.engine.core import PUBLIC, RULING, STAND_IN, Choose, Draft, Figure, Option, Tracker, World
from opfor.engine.core.events import Attacked, Noted
from opfor.engine.core.trackers import REAL
from opfor.engine.games.level7.rules import core, downed
from opfor.engine.games.level7.rules.core import COMMANDOS, DOWNED, rules
from opfor.engine.games.level7.rules.ground import Ground, grid
from opfor.engine.tactics import harm
from opfor.engine.tactics.dice_pools import Pool, PoolRoll
from opfor.engine.tactics.outcomes import DEAD, FAIL, HIT, MISS, PASS, REPORTED, take_outcome
from opfor.engine.tactics.stand_ins import confirm, confirm_stats

_DICE_ANSWERS = "rolled", "hits"
"""The answers that give the dice, and leave the verdict to us."""
CHALLENGE_OUTCOMES = {PASS: "passed", FAIL: "failed"}
ASK = "ask"
"""Replaces a reported outcome after a Dodge, so that the player is asked for it again."""
rules.track(replace(REPORTED, owner=COMMANDOS))
"""The outcome that the player gave with the current action, having rolled for it already. A Dodge must not know it."""
ATTACKED = Tracker[tuple[tuple[str, str, str], ...]]("attacked", ())
"""The attacker, its type and the target of each attack in this Activate Enemies step."""

rules.note("An attack needs range and sight. It hits if the dice show as many hits as the target's Defense.", STAND_IN)
rules.note("A downed commando cannot be attacked until the Crisis Point.", PUBLIC)
rules.note("A melee attack on a commando at or past its stance's most adrenaline adds a red die.", PUBLIC)
rules.note(
    "Near an EMI marker, a commando loses a black die from ranged attacks and Intelligence challenges.", STAND_IN
)


@rules.modify("black", "another clone's attack", source=PUBLIC)
def clones_swarm(world: World, figure: Figure, target: Figure | None) -> int:
    """A clone adds a black die if another clone of its type has attacked its target in this step."""
    earlier = (
        kind == figure.type and who != figure.id and whom == target.id for who, kind, whom in world[ATTACKED] if target
    )
    return int(any(earlier) and world.base(figure, "breed") == core.CLONE)


rules.note("That is one die however many have, and a miss counts.", RULING)


class Strength(NamedTuple):
    pool: Pool
    need: int
    damage: int = 1
    reasons: tuple[str, ...] = ()

    @property
    def chance(self) -> float:
        return self.pool.at_least(self.need)

    @property
    def odds(self) -> list[float]:
        return [1 - self.chance, *[0.0] * (self.damage - 1), self.chance]

    def __str__(self) -> str:
        return f"{self.pool} needing {self.need}" + (f"; {', '.join(self.reasons)}" if self.reasons else "")


def is_melee(world: World, enemy: Figure) -> bool:
    return world.stat(enemy, "range") <= 1


def is_target(world: World, figure: Figure) -> bool:
    return bool(figure.at) and (DOWNED not in figure.marks or world[core.CRISIS])


def defense(world: World, target: Figure, melee: bool) -> int:
    own = core.stance(world, target).get("melee_defense" if melee else "ranged_defense", 0)
    return world.stat(target, "defense") + int(own)


def is_near_emi(world: World, commando: Figure) -> bool:
    sight, bits = grid(world).path_sight, grid(world).bits
    reaches = (sight.within(marker, world.setting("emi_range"), True) for marker in world[core.EMI])
    return any(reach & bits.mask(commando.footprint) for reach in reaches)


def strength(ground: Ground, attacker: Figure, target: Figure, melee: bool) -> Strength:
    world, reasons = ground.world, []
    if melee and attacker.side == COMMANDOS:
        dice = {"black": world.stat(attacker, "melee"), "red": 0}
    else:
        dice = {colour: world.base(attacker, colour) for colour in ("black", "red")}
        dice["black"] += core.stance(world, attacker).get("black", 0)
        for colour in dice:
            for modifier in world.modifiers(attacker, colour, target):
                dice[colour] += modifier.by
                reasons.append(f"{modifier.by:+} {colour} for {modifier.label}")
    need = defense(world, target, melee)
    if melee and target.mark(core.ADRENALINE) >= core.stance(world, target).get("adrenaline", 99):
        dice["red"] += 1
        reasons.append("+1 red for adrenaline")
    if not melee and attacker.side == COMMANDOS and is_near_emi(world, attacker):
        dice["black"] -= 1
        reasons.append("-1 black for EMI")
    if not melee and ground.cover & ground.under(target):
        need += world.setting("cover")
        reasons.append("cover")
    return Strength(Pool.of(world.data, **dice), need, max(1, world.stat(attacker, "damage")), tuple(reasons))


def outcomes(world: World, target: Figure, damage: int = 1) -> Mapping[str, str]:
    """The outcomes that the player may report for an attack that they have rolled, with their labels."""
    left = harm.wounds_left(world, target)
    if target.side == COMMANDOS:
        return {HIT: "it hits", MISS: "it misses"}
    amounts = {HIT if n == damage else str(n): world.setup.info.wounds(n) for n in range(1, min(left, 4))}
    # By a stand-in Vitality one wound may kill, and yet the real enemy may live.
    return {DEAD: "dead", **amounts, **({} if HIT in amounts else {HIT: "hit"}), MISS: "missed"}


def can_attack(world: World, attacker_id: str, target_id: str, melee: bool) -> bool:
    ground, attacker = Ground(world), world.figures[attacker_id]
    if DOWNED in attacker.marks:
        return False
    distance, blind = 1 if melee else world.stat(attacker, "range"), not melee and bool(world.base(attacker, "seeker"))
    return bool(ground.shots(world.figures[target_id], distance, blind=blind) & ground.under(attacker))


def attack(draft: Draft, attacker_id: str, target_id: str, melee: bool) -> None:
    def power(world: World) -> Strength:
        return strength(Ground(world), world.figures[attacker_id], world.figures[target_id], melee)

    def question(world: World) -> PoolRoll | None:
        attacker, target = world.standing(attacker_id), world.standing(target_id)
        if not (attacker and target and is_target(world, target)):
            return None
        return _attack_roll(world, f"attack:{attacker_id}", f"{world.who(attacker)} attacks", target, power(world))

    attacker, target, reported = draft.standing(attacker_id), draft.standing(target_id), take_outcome(draft)
    if not (attacker and target and is_target(draft, target)):
        return
    answer = None
    with draft.depending_on(attacker_id, target_id, holds=lambda now: can_attack(now, attacker_id, target_id, melee)):
        if not reported and not (attacker.side == COMMANDOS and "dice" in draft[REAL]):
            confirm_stats(draft, attacker, *(["melee"] if melee and attacker.side == COMMANDOS else ["black", "red"]))
            _confirm_defense(draft, target, melee)
            if melee and target.mark(core.ADRENALINE) and DOWNED not in target.marks:
                confirm(draft, f"{core.stance_key(draft, target)}.adrenaline")
        if reported == ASK:
            ways = [Option(name, label=label) for name, label in outcomes(draft, target, power(draft).damage).items()]
            prompt = f"Against that Defense, what does your roll do to {draft.who(target)}?"
            answer = draft.ask(lambda world: question(world) and Choose(f"dodged:{target_id}", COMMANDOS, prompt, ways))
        else:
            answer = Option(reported) if reported else draft.ask(question)
    if answer is None:
        return
    if answer.do in _DICE_ANSWERS:
        _confirm_defense(draft, target, melee)
    if power(draft).damage > 1 and answer.do != MISS:
        confirm_stats(draft, attacker, "damage")
    _resolve(draft, draft.figures[attacker_id], target_id, "melee" if melee else "shoot", power(draft), answer)


def hazard(draft: Draft, target_id: str, dice: int, bonus: int, cause: str) -> None:
    """Roll an attack that has no attacker, against a figure's Melee Defense."""

    def power(world: World) -> Strength:
        return Strength(Pool.of(world.data, black=dice), defense(world, world.figures[target_id], True) - bonus)

    def question(world: World) -> PoolRoll | None:
        if not ((target := world.standing(target_id)) and is_target(world, target)):
            return None
        return _attack_roll(world, f"hazard:{target_id}", f"{cause} strikes", target, power(world))

    if question(draft):
        _confirm_defense(draft, draft.figures[target_id], True)
        answer = draft.ask(question)
        _resolve(draft, Figure(target_id, "", "", name=cause), target_id, "hazard", power(draft), answer)


def _confirm_defense(draft: Draft, target: Figure, melee: bool) -> None:
    if target.side == COMMANDOS:
        confirm(draft, f"{core.stance_key(draft, target)}.{'melee' if melee else 'ranged'}_defense")
    else:
        confirm_stats(draft, target, "defense")


def _attack_roll(world: World, key: str, subject: str, target: Figure, power: Strength) -> PoolRoll:
    def offered() -> Sequence[Option]:
        known = outcomes(world, target, power.damage)
        return [Option(name, label=label) for name, label in known.items() if name.isalpha()]

    return PoolRoll(key, power.pool, lambda: f"{subject} {world.who(target)}: roll {power}.", offered, target.id)


def _resolve(draft: Draft, attacker: Figure, target_id: str, do: str, power: Strength, answer: Option) -> None:
    target, shown = draft.figures[target_id], power.pool.shown(answer)
    if answer.do in _DICE_ANSWERS:
        wounds = power.damage * (sum(shown) >= power.need)
    else:
        known = {MISS: 0, HIT: power.damage, DEAD: harm.wounds_left(draft, target)}
        wounds = known[answer.do] if answer.do in known else int(answer.do)
    if wounds and answer.do != DEAD:
        downed.confirm_vitality(draft, target_id)
    who, whom = draft.who(attacker), draft.who(target)
    text, verdict = str(power), "it hits" if wounds else "it misses"
    draft.emit(
        Attacked(attacker.id, who, target_id, whom, do, wounds, shown, text, False, target.at, attacker.at, verdict)
    )
    if attacker.side == core.OVERSEER:
        draft.set(ATTACKED, (*draft[ATTACKED], (attacker.id, attacker.type, target_id)))
    if wounds:
        harm.wound(draft, target_id, wounds, do, attacker.id)


def challenge_pool(world: World, commando: Figure, skill: str) -> Pool:
    penalty = skill == "intelligence" and is_near_emi(world, commando)
    return Pool.of(world.data, black=world.stat(commando, skill) - penalty)


def challenge(draft: Draft, commando_id: str, skill: str, need: int) -> bool:
    """Roll a challenge, and return True if the commando passes. The step stops if a correction removes it."""
    name, result, dice = f"{need} {skill.title()} challenge", take_outcome(draft), ""

    def question(world: World) -> PoolRoll | None:
        if not (commando := world.standing(commando_id)):
            return None
        pool = challenge_pool(world, commando, skill)
        ways = [Option(result, label=label) for result, label in CHALLENGE_OUTCOMES.items()]
        text = f"{world.who(commando)} takes a {name}: roll {pool}."
        return PoolRoll(f"challenge:{commando_id}", pool, lambda: text, lambda: ways, commando_id)

    if not result:
        if "dice" not in draft[REAL]:
            confirm_stats(draft, draft.figures[commando_id], skill)
        answer, pool = draft.ask(question), challenge_pool(draft, draft.figures[commando_id], skill)
        result = answer.do
        if result not in (PASS, FAIL):
            result = PASS if sum(shown := pool.shown(answer)) >= need else FAIL
            dice = f" ({pool}) rolls {' '.join(map(str, shown))}, and"
    draft.emit(Noted(f"The {name}{dice} is {'passed' if result == PASS else 'failed'}."))
    return result == PASS


def roll_hits(draft: Draft, colour: str, purpose: str, key: str) -> int:
    """Roll one die, and return the hits that it shows."""
    pool = Pool.of(draft.data, **{colour: 1})
    return sum(pool.shown(draft.ask(PoolRoll(key, pool, lambda: f"Roll a {colour} die for {purpose}."))))
