"""Attacks and challenges: the dice, what they need, and rolling them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from opfor.engine.core import PUBLIC, RULING, STAND_IN, Choose, Draft, Figure, Option, Tracker, World
from opfor.engine.core.dice import OTHER_ROLLS
from opfor.engine.core.events import Attacked, Noted
from opfor.engine.core.gate import numbers_for
from opfor.engine.games.level7.rules import core
from opfor.engine.games.level7.rules.core import COMMANDOS, DOWNED, rules
from opfor.engine.games.level7.rules.ground import Ground, grid
from opfor.engine.tactics import harm, real_cards
from opfor.engine.tactics.dice_pools import Pool, PoolRoll, hit_totals
from opfor.engine.tactics.outcomes import DEAD, FAIL, HIT, MISS, PASS, REPORTED, attack_topic, take_outcome, wounds_in

_DICE_ANSWERS = "rolled", "hits"
"""The answers that give the dice, and leave the verdict to us."""
CHALLENGES = "challenges"
_MOST_HITS = 3
"""The most that a player is offered for one die whose faces OpFor does not know."""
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


_Power = Callable[[World], Strength]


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
    return {DEAD: "dead", **amounts, **({} if HIT in amounts else {HIT: "hit, by my cards"}), MISS: "missed"}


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
        return _attack_roll(world, f"attack:{attacker_id}", attacker, target, power)

    attacker, target, reported = draft.standing(attacker_id), draft.standing(target_id), take_outcome(draft)
    if not (attacker and target and is_target(draft, target)):
        return
    answer = None
    with draft.depending_on(attacker_id, target_id, holds=lambda now: can_attack(now, attacker_id, target_id, melee)):
        if reported == ASK:
            damage = draft.stat(attacker, "damage")
            ways = [Option(name, label=label) for name, label in outcomes(draft, target, damage).items()]
            asked = Choose(
                f"dodged:{target_id}", COMMANDOS, f"After that, what does your roll do to {draft.who(target)}?", ways
            )
            answer = draft.ask(
                lambda world: asked if world.standing(attacker_id) and world.standing(target_id) else None
            )
        else:
            answer = Option(reported) if reported else draft.ask(question)
    if answer:
        _resolve(draft, draft.figures[attacker_id], target_id, "melee" if melee else "shoot", power, answer)


def hazard(draft: Draft, target_id: str, dice: int, bonus: int, cause: str) -> None:
    """Roll an attack that has no attacker, against a figure's Melee Defense."""
    source = Figure(target_id, "", "", name=cause)

    def power(world: World) -> Strength:
        return Strength(Pool.of(world.data, black=dice), defense(world, world.figures[target_id], True) - bonus)

    def question(world: World) -> PoolRoll | None:
        if not ((target := world.standing(target_id)) and is_target(world, target)):
            return None
        return _attack_roll(world, f"hazard:{target_id}", source, target, power)

    _resolve(draft, source, target_id, "hazard", power, draft.ask(question))


def _attack_roll(world: World, key: str, attacker: Figure, target: Figure, power: _Power) -> PoolRoll:
    """An attack's roll. The player works it out if they roll and its numbers are ours, or they resolve a piece."""
    topic = attack_topic(world, attacker) if attacker.side else OTHER_ROLLS
    pieces = real_cards.are_in_play(world, attacker.id, target.id)
    used = numbers_for(world, topic, power)

    def offered() -> Sequence[Option]:
        known = outcomes(world, target, used.damage if used else 1)
        return [Option(name, label=label) for name, label in known.items() if name.isalpha()]

    def prompt() -> str:
        dice = f"roll {used}" if used else "roll it by your cards"
        also = f", and then allow for {' and '.join(pieces)}" * bool(pieces)
        return f"{world.who(attacker)} {'attacks' if attacker.side else 'strikes'} {world.who(target)}: {dice}{also}."

    roll = PoolRoll(key, used.pool if used else Pool(()), prompt, offered, target.id, topic)
    roll.by_hand = bool(pieces)
    return roll


def _resolve(draft: Draft, attacker: Figure, target_id: str, do: str, power: _Power, answer: Option) -> None:
    target, shown, text = draft.figures[target_id], tuple[int, ...](), ""
    if answer.do in _DICE_ANSWERS:
        shown, text = (used := power(draft)).pool.shown(answer), str(used)
        wounds = used.damage * (sum(shown) >= used.need)
    elif answer.do == HIT:
        wounds = max(1, draft.stat(attacker, "damage")) if attacker.side else 1
    else:
        wounds = wounds_in(draft, target, answer.do)
    who, whom, verdict = draft.who(attacker), draft.who(target), "it hits" if wounds else "it misses"
    draft.emit(
        Attacked(attacker.id, who, target_id, whom, do, wounds, shown, text, False, target.at, attacker.at, verdict)
    )
    draft.weigh(lambda world: harm.weighed(world, who, target, power(world).odds, wounds, reported=not shown))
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
        pool = numbers_for(world, CHALLENGES, lambda world: challenge_pool(world, commando, skill))
        ways = [Option(result, label=label) for result, label in CHALLENGE_OUTCOMES.items()]
        text = f"{world.who(commando)} takes a {name}: roll {pool or 'it by your cards'}."
        return PoolRoll(
            f"challenge:{commando_id}", pool or Pool(()), lambda: text, lambda: ways, commando_id, CHALLENGES
        )

    if not result and (result := (answer := draft.ask(question)).do) not in (PASS, FAIL):
        pool = challenge_pool(draft, draft.figures[commando_id], skill) if answer.do == "rolled" else Pool(())
        result = PASS if sum(shown := pool.shown(answer)) >= need else FAIL
        dice = f"{f' ({pool})' * bool(pool.dice)} rolls {' '.join(map(str, shown))}, and"
    draft.emit(Noted(f"The {name}{dice} is {'passed' if result == PASS else 'failed'}."))
    return result == PASS


def roll_hits(draft: Draft, colour: str, purpose: str, key: str) -> int:
    """Roll one die, and return the hits that it shows."""

    def die(world: World) -> Pool:
        return Pool.of(world.data, **{colour: 1})

    def question(world: World) -> PoolRoll:
        pool, any_hits = numbers_for(world, OTHER_ROLLS, die), lambda: hit_totals(_MOST_HITS)
        return PoolRoll(
            key, pool or Pool(()), lambda: f"Roll a {colour} die for {purpose}.", None if pool else any_hits
        )

    answer = draft.ask(question)
    return sum((die(draft) if answer.do == "rolled" else Pool(())).shown(answer))
