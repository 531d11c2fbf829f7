"""Dire Foes 3: in a mist that cuts sight short, each side marks the other's Antennae and calls down the bombs."""

from collections.abc import Iterable

from opfor.engine.core import PRINTED, RULING, Draft, Figure, Rules, World
from opfor.engine.core.events import Noted, Warned
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.core.rules import SET_UP
from opfor.engine.games.infinity.army.weapons import read_weapon
from opfor.engine.games.infinity.rules import (
    attacks,
    civilians,
    core,
    deployment,
    directions,
    moving,
    orders,
    quick,
    rolls,
    scoring,
    setting_up,
    sight,
)
from opfor.engine.games.infinity.rules.attempts import Attempt, listed
from opfor.engine.games.infinity.rules.core import SIDE_A, SIDE_B
from opfor.engine.games.infinity.rules.scoring import SCORE
from opfor.engine.games.infinity.rules.skills.skill import Task
from opfor.engine.games.infinity.rules.special import dire_foes
from opfor.engine.tactics import positions
from opfor.engine.tactics.settings import choose_setting

mission = Rules() + dire_foes.rules + civilians.printed_forfeit

CONSOLE, COMM_TECH, POWER, TRANSMITTED = "console", "comm-tech", "power", "transmitted"
GENERATORS = "west-generator", "east-generator"
TO_MARK = {side: tuple(f"antenna-{row}{n}" for n in (1, 2, 3)) for side, row in ((SIDE_A, "n"), (SIDE_B, "s"))}
"""The enemy Antennae that each side has to mark."""
_MIST, _PULSE_IF_FAILED_BY, _FIRST_ROUND = -3, 3, 2

mission.note(
    "The Dark Mist covers the whole table, and no line of fire is longer than 24 inches. Rolls for Infiltration, "
    "Combat Jump and Impersonation take a further -3.",
    PRINTED,
)
for _roll in deployment.ROLLS:
    mission.modify(_roll, "Dark Mist", source=PRINTED)(lambda *_: _MIST)
mission.note(
    "Hackers, Engineers (through a Servant too), Forward Observers, troops with Chain of Command and operatives are "
    "the Specialists, even if Disabled. Doctors are not, and no Repeater does a Specialist's task.",
    PRINTED,
)
mission.note(
    "In Narrative Mode, Side A is Ariadna or its Caledonians with Isobel McGregor, and Side B Yu Jing or the JSA with "
    "Yuriko Oda.",
    PRINTED,
)
mission.note("Antennae stand 1 inch behind the front of each Deployment Zone. Left is Side A's, so west.", RULING)


@mission.at(SET_UP, source=PRINTED)
def _choose_the_level(draft: Draft) -> None:
    choose_setting(draft, "difficulty")


@mission.at(SET_UP, source=PRINTED)
def place_the_comm_tech(draft: Draft) -> None:
    """The Comm-Tech, a neutral civilian, starts on the centre line 8 inches from the Console: to its left on an odd
    d20, and to its right on an even one."""
    x = 16 if draft.roll(rolls.D20, "the Comm-Tech's place", detail="odd west, even east") % 2 else 32
    free = None if draft.is_quick else moving.nearest_free(draft, Figure(COMM_TECH, "civilian", NEUTRAL), (x, 24))
    at, where = free or f"{x},24", f"on the centre line, 8 inches {'west' if x < 24 else 'east'} of the Console"
    if at != f"{x},24":
        draft.emit(Warned(f"Scenery covers the Comm-Tech's place at {x},24, so she is moved to {at}."))
    directions.announce(draft, setting_up.place_neutral(draft, "civilian", at, COMM_TECH, "Comm-Tech"), where)


quick.leave_to_the_player(
    mission,
    "No line of fire is over 24 inches. Failing at a Generator by 3 or more is an Electric Pulse on all who touch it.",
    PRINTED,
)


# The Antennae
def marked(world: World, side: str) -> int:
    return sum(core.has_done(world, side, antenna) for antenna in TO_MARK[side])


def marks_needed(world: World) -> int:
    return 3 if world.setting("difficulty") == "hard" else 2


def _range_to(world: World, observer: Figure, antenna: Figure) -> float | None:
    """The shortest range to an Antenna from any point of an observer's move, or None with no line of fire."""
    in_arc = sight.in_arc(world, observer, antenna.location, core.radius(world, antenna))
    if orders.is_reacting(world, observer) and not in_arc:
        return None
    lines = sight.lines_to(world, antenna, observer, orders.points_of(world, observer), arc=False)
    return min((line.range for line in lines if sight.visibility(world, observer, line.haze) is not None), default=None)


def _observation(world: World, observer: Figure, antenna: Figure, inches: float | None) -> Attempt:
    """The roll to mark an Antenna. With no range given, it uses the nearest band."""
    (skill,), _ = read_weapon("Forward Observer", core.weapon_chart(world.data))
    modifiers = listed(
        observer, {"range": attacks.range_modifier(world, observer, skill, inches or 0) or 0, "Dark Mist": _MIST}
    )
    burst = attacks.burst_of(world, observer, skill)
    return Attempt(observer.id, "sights on", burst, core.profile(world, observer).wip, modifiers, antenna.id)


@mission.action
class Mark(Task):
    """A Forward Observer marks an enemy Antenna in its line of fire with a WIP-3 roll, in an order or an ARO."""

    name, source, does, as_aro = "mark", PRINTED, "marks {target}", True
    help, needs_sight, wip_modifier = "mark an enemy Antenna in sight (a Forward Observer)", True, _MIST
    too_far = "that is out of its sight"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [antenna for antenna in TO_MARK.get(figure.side, ()) if world.standing(antenna)]

    def unfit(self, world: World, figure: Figure) -> str | None:
        return None if core.profile(world, figure)["observer"] else "it is no Forward Observer"

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        return "it is marked already" if core.has_done(world, figure.side, thing.id) else None

    def is_near(self, world: World, figure: Figure, thing: Figure) -> bool:
        return _range_to(world, figure, thing) is not None

    def chance(self, world: World, figure: Figure, thing: Figure) -> float:
        attempt = _observation(world, figure, thing, None)
        return 1 - (1 - min(20, max(0, attempt.need)) / 20) ** attempt.burst

    def resolve(self, draft: Draft, figure: Figure, target: str) -> None:
        antenna = draft.figures[target]
        # A line that our table does not show was the player's own report, and stands.
        if self.is_near(draft, figure, antenna):
            sight.settle_sight(draft, antenna, figure, orders.points_of(draft, figure))
            if not self.is_near(draft, figure, antenna):
                draft.emit(Noted(f"{draft.who(antenna)} is out of sight."))
                return
        if rolls.contest(draft, _observation(draft, figure, antenna, _range_to(draft, figure, antenna))):
            self.succeed(draft, figure, antenna)

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        core.record_deed(draft, figure.side, thing.id)
        count = f"{core.side_name(draft, figure.side)} has marked {marked(draft, figure.side)} of the 3"
        draft.emit(Noted(f"{draft.who(thing)} is marked. {count}.", PRINTED))


mission.note("The mark has the Burst and range bands of Forward Observer, and one success is enough.", RULING)


# The Generators and the Console


@mission.action
class Activate(Task):
    """A Specialist in contact activates a Generator with a WIP roll, in an order or an ARO. Failing by 3 or more sends
    an Electric Pulse through all who touch it. In Narrative Mode a character has +3."""

    name, source, kinds, does, as_aro = "activate", PRINTED, ("generator",), "activates {target}", True
    help = "activate a Generator, which powers a try at the Console"
    by_servant = ("engineer",)
    character_bonus = 3

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        supplied = core.has_done(world, figure.side, POWER) or core.has_done(world, figure.side, TRANSMITTED)
        return "its side has no more need of it" if supplied and core.has_done(world, figure.side, thing.id) else None

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        core.record_deed(draft, figure.side, thing.id)
        waiting = [side for side in core.SIDES if not core.has_done(draft, side, TRANSMITTED)]
        for side in waiting:
            core.record_deed(draft, side, POWER)
        names = " and ".join(core.side_name(draft, side) for side in waiting)
        power = f" The Console has power for a try by {names}." if waiting else ""
        draft.emit(Noted(f"{core.side_name(draft, figure.side)} has activated {draft.who(thing)}.{power}", PRINTED))

    def fail(self, draft: Draft, figure: Figure, thing: Figure, by: int) -> None:
        for other in draft.on_board() if by >= _PULSE_IF_FAILED_BY else ():
            if other.id == figure.id or core.in_contact(draft, other, thing):
                draft.then(rolls.pulse, other.id)


mission.note(
    "Connecting a Generator is activating it, and each side may score both. A failed try at the Console uses up the "
    "power only for the side that made it.",
    RULING,
)


@mission.action
class Transmit(Task):
    """A Specialist in contact with the Console transmits the Bombing Authorization with a WIP-3 roll, in an order or an
    ARO. In Narrative Mode a character has +3."""

    name, source, kinds, does, as_aro = "transmit", PRINTED, ("console",), "transmits from {target}", True
    help = "transmit the Bombing Authorization from the Console"
    by_servant = ("engineer",)
    wip_modifier, character_bonus, failure_counts = -3, 3, True

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        return "its side has done that" if core.has_done(world, figure.side, TRANSMITTED) else None

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        draft.take(core.ACHIEVED[figure.side], POWER)
        core.record_deed(draft, figure.side, TRANSMITTED)
        draft.emit(Noted(f"{core.side_name(draft, figure.side)} has transmitted the Bombing Authorization.", PRINTED))

    def fail(self, draft: Draft, figure: Figure, thing: Figure, by: int) -> None:
        draft.take(core.ACHIEVED[figure.side], POWER)
        side = core.side_name(draft, figure.side)
        draft.emit(Noted(f"A Generator must be activated before {side} tries again.", PRINTED))


@mission.forbid(Transmit.name, source=PRINTED)
def what_a_transmission_needs(world: World, figure: Figure, console: str) -> str | None:
    """A side may try from the second round, with two enemy Antennae marked, or all three at the Hard level. A
    Generator must have been activated, by anyone, and again after each failed try."""
    if world.turn < _FIRST_ROUND:
        return "it is the first round"
    if (count := marked(world, figure.side)) < marks_needed(world):
        return f"its side has marked {count} of the {marks_needed(world)} Antennae that it needs"
    return None if core.has_done(world, figure.side, POWER) else "a Generator must be activated first"


# The score


@mission.modify(SCORE, "Antennae", source=PRINTED)
def antennae(world: World, figure: Figure, target: Figure | None) -> int:
    """Score 1 for marking two enemy Antennae, and 1 more for the third."""
    return max(0, marked(world, figure.side) - 1)


@mission.modify(SCORE, "Generators", source=PRINTED)
def generators(world: World, figure: Figure, target: Figure | None) -> int:
    """Score 1 for each Generator that you have activated."""
    return sum(core.has_done(world, figure.side, generator) for generator in GENERATORS)


scoring.points_for_deed(
    mission, "Bombing Authorization", TRANSMITTED, 3, "Score 3 for transmitting the Bombing Authorization."
)
scoring.points_for_control(
    mission,
    "Console controlled",
    CONSOLE,
    1,
    "Score 1 for ending with a Specialist, as a model, in contact with the Console, and no enemy.",
)
scoring.points_for_control(
    mission,
    "Comm-Tech controlled",
    COMM_TECH,
    1,
    "Score 1 for the same with the Comm-Tech. The Classified Objective is worth 1.",
)


# Playing on from a position

mission.at(positions.CATCH_UP, source=RULING)(_choose_the_level)
