"""One trooper's part in a roll, and which rolls are face to face."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from opfor.engine.core import Figure, World
from opfor.engine.games.infinity.army.weapons import Weapon
from opfor.engine.games.infinity.rules import core, fireteams, odds, orders, sight, templates
from opfor.engine.games.infinity.rules.odds import Dice, Hit
from opfor.engine.games.infinity.rules.orders import DODGE, RESET, THROW
from opfor.engine.games.infinity.rules.sight import Line
from opfor.maps.table import parts

MOST_MODIFIER = 12
Modifiers = tuple[tuple[str, int], ...]
SURPRISE, SUPPRESSION, BS_ATTACK = "Surprise Attack", "Suppressive Fire", "BS Attack"
"""The labels of some modifiers that one side of a roll imposes on the other."""
WARNING = "Look Out!"


core.cite(
    "Rolls",
    "A d20 at or under its Success Value succeeds, and one exactly on it is a critical. Over 20, each point makes a "
    "further face critical. Modifiers come to 12 at most. A Special Die is rolled too, and the worst is discarded.",
)
core.cite(
    "Face to Face Rolls",
    "Where two skills affect each other, a success stands only if it beats the other side's best. Criticals on both "
    "sides cancel everything.",
)


class Attempt(NamedTuple):
    figure: str
    verb: str
    """What it does, in words that its target follows."""
    burst: int
    attribute: int
    modifiers: Modifiers = ()
    target: str = ""
    """The figure or the point that it is aimed at."""
    hits: tuple[tuple[str, Hit], ...] = ()
    """Each figure that an attack affects, the Main Target first."""
    do: str = ""
    """The skill that it is for."""
    special: int = 0
    weapon: Weapon | None = None
    line: Line | None = None
    imposes: Modifiers = ()
    """What it takes from a roll that is face to face with it."""
    automatic: bool = False
    """True if it hits with no roll, as a Direct Template does."""
    placing: templates.Placing | None = None

    @property
    def need(self) -> int:
        return self.attribute + max(-MOST_MODIFIER, min(MOST_MODIFIER, sum(by for _, by in self.modifiers)))

    @property
    def dice(self) -> Dice:
        return Dice(self.burst, self.need, self.special)

    @property
    def rolled(self) -> int:
        """The dice that are rolled."""
        return 0 if self.automatic else self.burst + self.special

    @property
    def is_comms(self) -> bool:
        return bool(self.weapon and "Comms Attack" in self.weapon.traits)

    def affects(self, figure_id: str) -> bool:
        return any(name == figure_id for name, _ in self.hits)

    def __str__(self) -> str:
        if self.automatic:
            return "no roll"
        reasons = ", ".join(f"{by:+} {why}" for why, by in self.modifiers)
        kept = f", keeping {self.burst}" * bool(self.special)
        return f"{self.rolled}d20 needing {self.need}{kept}" + f": {reasons}" * bool(reasons)


def listed(figure: Figure, modifiers: Mapping[str, int]) -> Modifiers:
    """The modifiers that are not zero, with that for being Stunned."""
    every = {**modifiers, "Stunned": -3 * (core.STUNNED in figure.marks)}
    return tuple((why, by) for why, by in every.items() if by)


def opposes(world: World, defence: Attempt, attack: Attempt, victim: str) -> bool:
    """True if a roll can cancel what an attack does to one victim."""
    if defence.do in (DODGE, RESET):
        evades = attack.is_comms == (defence.do == RESET) or attack.do == "guided"
        return defence.figure == victim and evades
    if attack.automatic or defence.automatic or defence.figure == attack.figure:
        return False
    if defence.do == THROW:
        return _is_screened(world, defence, attack)
    return defence.figure == victim and defence.affects(attack.figure)


def _is_screened(world: World, smoke: Attempt, attack: Attempt) -> bool:
    attacker, kinds = (
        world.figures[attack.figure],
        smoke.weapon.ammunition & {"smoke", "eclipse"} if smoke.weapon else (),
    )
    if not (kinds and attack.line and attacker.side != world.figures[smoke.figure].side):
        return False
    ends = (
        core.body(world, attacker, attack.line.origin),
        core.body(world, world.figures[attack.target], attack.line.target),
    )
    is_blinding = "eclipse" in kinds or not core.profile(world, attacker)["multispectral"]
    return is_blinding and sight.crosses(parts.xy(smoke.target), templates.circle_radius(world), *ends)


def are_opposed(world: World, one: Attempt, other: Attempt) -> bool:
    return any(opposes(world, a, b, victim) for a, b in ((one, other), (other, one)) for victim, _ in b.hits)


def faced(world: World, own: Attempt, other: Attempt | None) -> Attempt:
    """An attempt with the modifiers that come of what it is rolled against."""
    if not other or own.automatic:
        return own
    figure, rival = world.figures[own.figure], world.figures[other.figure]
    profile, imposed = core.profile(world, figure), dict(() if other.automatic else other.imposes)
    if profile["warhorse"]:
        imposed.pop(BS_ATTACK, None)
    sees_it_coming = profile["multispectral"] > 2 or (
        profile["biometric"] and core.profile(world, rival)["impersonation"]
    )
    if profile["combat_instinct"] or (sees_it_coming and (own.line or other.do == orders.STRIKE)):
        imposed.pop(SURPRISE, None)
    if profile["natural_born_warrior"] and own.do == other.do == orders.STRIKE:
        imposed.clear()
    modifiers = dict(own.modifiers)
    if own.do == DODGE and WARNING not in modifiers:
        modifiers |= _against_an_attack(world, figure, rival, other)
    if own.do in (DODGE, RESET) and fireteams.has_sixth_sense(world, figure):
        imposed.clear()
    elif own.do == RESET and core.profile(world, rival).is_deployable:
        modifiers["mine"] = -3
    return own._replace(modifiers=tuple((why, by) for why, by in (modifiers | imposed).items() if by))


def _against_an_attack(world: World, dodger: Figure, attacker: Figure, attack: Attempt) -> dict[str, int]:
    """The modifiers to a Dodge that turn on the attack."""
    weapon, is_template = attack.weapon, attack.placing is not None
    is_trap = is_template and core.profile(world, attacker).is_deployable
    is_seen = core.in_contact(world, dodger, attacker) or bool(sight.lines_of_fire(world, dodger, attacker))
    is_near = core.in_zone_of_control(world, dodger, attacker, orders.points_of(world, attacker))
    found = {"Bangbomb": core.profile(world, dodger)["bangbomb"] * (not is_template and (is_seen or is_near))}
    if not fireteams.has_sixth_sense(world, dodger):
        is_blind = not is_seen and (is_template or (is_near and orders.is_reacting(world, dodger)))
        found["unseen"] = -3 * (is_blind and not is_trap)
        found["mine"] = -3 * is_trap
        found["Silent"] = int(weapon.bracketed("Silent") or 0) if weapon and is_near and not is_seen else 0
    return found


def harm(world: World, attack: Attempt, defence: Attempt | None = None, victim: int = 0) -> Sequence[float]:
    """The exact chance of each number of wounds, or of failed saves, for one of an attack's victims."""
    name, hit = attack.hits[victim]
    defence = defence if defence and opposes(world, defence, attack, name) else None
    against = faced(world, defence, attack).dice if defence else Dice()
    if not attack.automatic:
        return odds.harm(faced(world, attack, defence).dice, against, hit if victim == 0 else hit._replace(critical=()))
    lands = 1 - sum(odds.successes(against).values())
    none, *some = (lands * chance for chance in odds.failures(hit, 0, attack.burst))
    return none + 1 - lands, *some


def chance_to_win(world: World, own: Attempt, other: Attempt | None = None) -> float:
    against = faced(world, other, own).dice if other and not other.automatic else Dice()
    return sum(odds.successes(faced(world, own, other).dice, against).values())


def chance_to_beat_all(world: World, own: Attempt, rivals: Sequence[Attempt]) -> float:
    """The exact chance that a Dodge, smoke or another roll that is no attack succeeds against all that it faces."""
    if own.automatic:
        return 1.0
    rolls = [
        (faced(world, own, other).dice, Dice() if other.automatic else faced(world, other, own).dice)
        for other in rivals
    ]
    return odds.beats_all(rolls or [(own.dice, Dice())])
