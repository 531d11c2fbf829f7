"""Attacks. A player with real dice reports the damage dealt."""

from typing import Any, NamedTuple

from opfor.engine.core import D6, PRINTED, STAND_IN, Draft, Figure, Option, Tracker, World
from opfor.engine.core.dice import Roll, faces_of
from opfor.engine.core.events import Attacked
from opfor.engine.core.gate import if_confirmed, is_confirmed, numbers_for
from opfor.engine.core.world import Modifier
from opfor.engine.games.flashpoint.rules import core, damage
from opfor.engine.games.flashpoint.rules.alarm import make_noise
from opfor.engine.games.flashpoint.rules.checks import chance
from opfor.engine.games.flashpoint.rules.core import OPERATIVES, XETHAN, rules
from opfor.engine.games.flashpoint.rules.sight import Sight
from opfor.engine.tactics import harm
from opfor.engine.tactics.outcomes import DEAD, MISS, attack_topic, is_amount, take_outcome, wounds_in

CAUGHT = "caught-in-a-blast"
"""A mission forbids this, with an attacker and a target, so that the attacker's blasts spare the target."""
USING = Tracker[str]("using", "")
"""The data key of the attack that an enemy is making, such as "ability.x", or "" for its own card's."""
_MOST_LISTED = 6

rules.note("An attack hits if a check, with the attacker's bonus, reaches the target's Defense.", STAND_IN)


class Weapon(NamedTuple):
    """A figure's attack: the one on its card or, given a `line`, the one under that data key."""

    world: World
    figure: Figure
    line: str = ""

    def base(self, stat: str) -> Any:
        return self.world.data.under(self.line).get(stat, 0) if self.line else self.world.base(self.figure, stat)

    def value(self, stat: str, target: Figure | None = None) -> int:
        return int(self.base(stat)) + sum(change.by for change in self.world.modifiers(self.figure, stat, target))

    def shot(self, sight: Sight, target: Figure) -> tuple[str, str] | None:
        """The zones that the attack goes from and into, or None if the target is out of sight or range."""
        most = max(1, self.value("range", target)) if self.base("range") else 0
        return sight.shot(self.figure, target, self.base("min_range"), most)


def weapon_of(world: World, enemy: Figure) -> Weapon:
    return Weapon(world, enemy, world[USING])


def known_preference(world: World, enemy: Figure) -> str:
    """Whom an enemy's attack picks, or "" if the owner has not confirmed the card that it is on."""
    entry = world[USING] or f"type.{enemy.card}"
    is_known = all(is_confirmed(world, f"{entry}.{stat}") for stat in ("damage", "prefers"))
    return str(weapon_of(world, enemy).base("prefers") or "nearest") if is_known else ""


def targets_of(sight: Sight, weapon: Weapon) -> list[Figure]:
    """The Operatives that an enemy is aware of, and can attack from where it stands."""
    world, enemy = weapon.world, weapon.figure
    if not weapon.base("damage") or core.is_blip(enemy):
        return []
    always = enemy.type == core.TURRET or world.base(enemy, "overlord")
    known = (op for op in core.operatives(world) if always or core.is_aware_of(world, enemy, op))
    return [op for op in known if op.id not in world.refused(enemy) and weapon.shot(sight, op)]


class Strength(NamedTuple):
    """The numbers of one attack on one target."""

    dice: int
    need: int
    """What the dice must add up to. A target that is hit automatically needs 0."""
    damage: int
    """What a hit deals, after Armor and Resilient."""
    modifiers: tuple[Modifier, ...] = ()

    def odds(self) -> list[float]:
        """The chance of each amount of damage, from none."""
        hit = chance(self.dice, self.need)
        return [1 - hit, *[0.0] * (self.damage - 1), hit] if self.damage else [1.0]

    def __str__(self) -> str:
        sources = "".join(f"; {modifier.label} {modifier.by:+}" for modifier in self.modifiers)
        return f"{self.dice}d6 needing {self.need}, for {self.damage} damage{sources}"


def strength(weapon: Weapon, target: Figure) -> Strength:
    world, attacker = weapon.world, weapon.figure
    modifiers = [change for stat in ("aim", "damage") for change in world.modifiers(attacker, stat, target)]
    modifiers += world.modifiers(target, "defense", attacker)
    defense = world.stat(target, "defense", attacker)
    if core.MOVING in target.marks and not weapon.base("accuracy"):
        modifiers.append(Modifier("moving", 2, PRINTED))
        defense += 2
    hit = damage.reduced_damage(world, target, weapon.value("damage", target), _cause(weapon), attacker)
    need = defense - weapon.value("aim", target) if world.base(target, "defense") else 0
    return Strength(world.setting("check_dice"), need, hit, tuple(modifiers))


def _cause(weapon: Weapon) -> str:
    return damage.BLAST if weapon.base("blast") else "attack"


def outcomes(world: World, target: Figure, damage: int) -> list[Option]:
    """The results that a player may report: `miss`, `hit N` or `dead`."""
    left = if_confirmed(world, lambda world: max(1, harm.wounds_left(world, target))) or 99
    amounts = range(1, min(left - 1, max(damage + 2, 4), _MOST_LISTED) + 1)
    felled = {OPERATIVES: "downed", XETHAN: "dead"}.get(target.side, "destroyed")
    hits = [Option("hit", (str(amount),), label=f"{amount} damage") for amount in amounts]
    return [Option(MISS, label="no damage"), *hits, Option(DEAD, label=felled)]


class _AttackRoll(Roll):
    """An attack's roll. It accepts `hit N` for any amount, since real cards change what a hit deals."""

    def check(self, option: Option, *, reported: bool = False) -> None:
        if not (option.do == "hit" and len(option.args) == 1 and is_amount(option.args[0])):
            super().check(option)

    def read(self, text: str) -> Option:
        do, _, amount = text.strip().lower().partition(" ")
        return Option(do, (amount,)) if do == "hit" and is_amount(amount) else super().read(text)


def attack(draft: Draft, attacker_id: str, target_id: str, line: str = "", *, reaction: bool = False) -> None:
    """Attack a figure or, with a blast, everything in the zone where it is hit."""
    weapon, target = Weapon(draft, draft.figures[attacker_id], line), draft.figures[target_id]
    zone = (weapon.shot(Sight(draft), target) or ("", target.location))[1]
    if weapon.base("blast"):
        attack_zone(draft, attacker_id, zone, line)
    else:
        draft.then(_roll, attacker_id, target_id, line, zone, reaction)
        _make_noise(draft, weapon)


def attack_zone(draft: Draft, attacker_id: str, zone: str, line: str = "") -> None:
    weapon = Weapon(draft, attacker := draft.figures[attacker_id], line)
    draft.emit(damage.Exploded(zone, weapon.value("damage"), damage.BLAST, attacker_id))
    for figure in draft.at(zone):
        exempt = figure.id == attacker_id or figure.type == core.TURRET or core.is_blip(figure)
        if not (exempt or draft.ban(attacker, CAUGHT, figure.id)):
            draft.then(_roll, attacker_id, figure.id, line, zone, False)
    _make_noise(draft, weapon, zone)


def _make_noise(draft: Draft, weapon: Weapon, zone: str = "") -> None:
    if weapon.figure.side == OPERATIVES and not damage.is_exposed(weapon.figure):
        draft.then(make_noise, zone or weapon.figure.location, weapon.base("noise"))


def _roll(draft: Draft, attacker_id: str, target_id: str, line: str, zone: str, reaction: bool) -> None:
    def power(world: World) -> Strength:
        return strength(Weapon(world, world.figures[attacker_id], line), world.figures[target_id])

    def is_on(world: World) -> bool:
        target = world.standing(target_id)
        return bool(target and world.figures[attacker_id].at and core.DOWNED not in target.marks)

    def question(world: World) -> Roll | None:
        if not is_on(world):
            return None
        attacker, target = world.figures[attacker_id], world.figures[target_id]
        used = numbers_for(world, topic := attack_topic(world, attacker), power)

        def prompt() -> str:
            cover = " It has cover." * Sight(world).has_cover(target, attacker)
            how = f"It is {used}" if used else "Resolve it by your cards"
            return f"{world.who(attacker)} attacks {world.who(target)}.{cover} {how}. What happened?"

        dice, damage = (used.dice, used.damage) if used else (0, 0)
        return _AttackRoll(
            f"attack:{attacker_id}", D6, dice, prompt, lambda: outcomes(world, target, damage), target_id, topic
        )

    def is_hit(world: World) -> bool:
        weapon, target = Weapon(world, world.figures[attacker_id], line), world.figures[target_id]
        if weapon.base("blast"):
            return zone in target.footprint
        return core.DOWNED not in weapon.figure.marks and bool(weapon.shot(Sight(world), target))

    if not is_on(draft) or (Weapon(draft, draft.figures[attacker_id], line).base("blast") and not is_hit(draft)):
        return
    result, faces = take_outcome(draft), tuple[int, ...]()
    if not result and if_confirmed(draft, lambda world: power(world).need) != 0:
        with draft.depending_on(attacker_id, target_id, holds=is_hit):
            option = draft.ask(question)
            faces, result = (faces_of(option), "") if option.do == "rolled" else ((), (option.do, *option.args)[-1])
        if not (faces or result):
            return
    attacker, target, text = draft.figures[attacker_id], draft.figures[target_id], ""
    if result:
        hit = (amount := wounds_in(draft, target, result)) > 0
    else:
        text = str(used := power(draft))
        amount = used.damage * (hit := sum(faces) >= used.need)
    weapon, names = Weapon(draft, attacker, line), (draft.who(attacker), target_id, draft.who(target))
    origin = min(attacker.footprint, key=lambda here: draft.board.distance(here, zone))
    draft.emit(Attacked(attacker_id, *names, "attack", int(hit), faces, text, reaction, zone, origin))
    draft.weigh(lambda world: harm.weighed(world, names[0], target, power(world).odds(), amount, reported=bool(result)))
    damage.hurt(draft, target_id, amount, _cause(weapon), attacker_id)
    if hit and weapon.base("inflicts") in core.CONDITIONS:
        damage.inflict(draft, target_id, weapon.base("inflicts"))


# Modifiers


@rules.modify("defense", "cover", source=STAND_IN)
def cover(world: World, figure: Figure, attacker: Figure | None) -> int:
    """Cover adds to Defense. An Operative may take it in trees, beside a truck, or where the board has some."""
    sheltered = attacker and figure.type != core.TRUCK and Sight(world).has_cover(figure, attacker)
    return int(world.setting("cover")) if sheltered else 0


@rules.modify("defense", "vulnerable", source=STAND_IN)
def vulnerable(world: World, figure: Figure, attacker: Figure | None) -> int:
    """A vulnerable figure has less Defense."""
    return -int(world.setting("vulnerable")) if core.VULNERABLE in figure.marks else 0


def _looks_down_on(world: World, figure: Figure, other: Figure | None) -> bool:
    return other is not None and core.in_tower(world, figure) and other.at != figure.at


@rules.modify("range", "tower", source=PRINTED)
def towers(world: World, figure: Figure, target: Figure | None) -> int:
    """A figure in a Guard Tower has cover and 1 more range against those outside. An enemy there also adds 1 to the
    stat with the green icon."""
    return int(_looks_down_on(world, figure, target))


def _add_tower_bonus(stat: str) -> None:
    @rules.modify(stat, "tower", source=STAND_IN)
    def bonus(world: World, figure: Figure, other: Figure | None) -> int:
        in_a_tower = figure.side == XETHAN and _looks_down_on(world, figure, other)
        return int(in_a_tower and world.setting("tower_bonus") == stat)


for _stat in ("aim", "damage", "defense", "armor"):
    _add_tower_bonus(_stat)


@rules.modify("aim", "numbers", source=STAND_IN)
def units(world: World, figure: Figure, target: Figure | None) -> int:
    """A unit of several figures moves and attacks as one, and adds to its roll for each figure past the first."""
    return (more := max(0, damage.models_left(world, figure) - 1)) and more * int(world.setting("unit_bonus"))


@rules.modify("damage", "Empowered", source=STAND_IN)
def empowered(world: World, figure: Figure, target: Figure | None) -> int:
    """An Empowered enemy has more Health, and deals more damage."""
    return int(world.setting("empowered_damage")) if core.EMPOWERED in figure.marks else 0


@rules.modify("damage", "ambush", source=STAND_IN)
def ambush(world: World, figure: Figure, target: Figure | None) -> int:
    """An Operative deals more damage to an enemy that is not aware of it."""
    unawares = (
        target and target.side == XETHAN and figure.side == OPERATIVES and not core.is_aware_of(world, target, figure)
    )
    return int(world.setting("ambush")) if unawares else 0
