"""Dire Foes 5: a race into a locked room, across a table that grows more contagious each round."""

from collections.abc import Iterable, Sequence

import shapely

from opfor.engine.core import PRINTED, RULING, Draft, Figure, Rules, Tracker, World
from opfor.engine.core.events import DoorOpened, Event, Noted
from opfor.engine.core.rules import SET_UP, TURN_START
from opfor.engine.games.infinity.rules import (
    civilians,
    core,
    directions,
    moving,
    orders,
    quick,
    rolls,
    scoring,
    setting_up,
    sight,
)
from opfor.engine.games.infinity.rules.orders import Deed
from opfor.engine.games.infinity.rules.resolving import OrderEnded, Resolving
from opfor.engine.games.infinity.rules.scoring import SCORE
from opfor.engine.games.infinity.rules.skills.skill import AUTOMATIC, Task
from opfor.engine.games.infinity.rules.special import deployment_bans, dire_foes, rooms
from opfor.engine.tactics import harm
from opfor.maps.table import parts
from opfor.maps.table.parts import Point

mission = Rules() + dire_foes.rules + civilians.printed_forfeit

CONSOLE, CHAMBERS, HAZMAT = "main-console", ("north-chamber", "south-chamber"), "hazmat"
INFECTED, SOURCE = "infected", "source"
_DODGING_FROM = Tracker[tuple[tuple[str, str], ...]]("dodging-from", ())
"""Each trooper that has declared a Dodge as its ARO while clear of every Source, and where it stood."""


@mission.forbid(core.DEPLOY, source=PRINTED)
def nobody_deploys_in_the_room(world: World, figure: Figure, at: str) -> str | None:
    """Nobody deploys inside the Objective Room, or in contact with it."""
    return deployment_bans.in_or_touching(world, figure, at, rooms.ROOM, "the Objective Room")


mission.note(
    "Hackers, Doctors, Engineers, Forward Observers, troops with Chain of Command and operatives are the Specialists, "
    "even if Disabled. No Repeater or Servant does a Specialist's task, except that a Doctor may cure by a Servant.",
    PRINTED,
)
mission.note(
    "In Narrative Mode, Side A is the Tohaa with Aelis Keesan, and Side B the Combined Army or its Shasvastii with "
    "Corax Hasht.",
    PRINTED,
)


@mission.at(SET_UP, source=PRINTED)
def place_the_hazmat_specialist(draft: Draft) -> None:
    """The HAZMAT A1 Specialist, a neutral civilian whom the contagion spares, starts in a random corner of the
    Objective Room."""
    rooms.place_in_random_corner(draft, HAZMAT, "HAZMAT A1 Specialist")
    for gate in core.of_type(draft, "gate") if draft.is_quick else ():
        draft.set_door(gate.id, open=False)


# The contagion


@mission.at(TURN_START, source=PRINTED)
def the_contagion_spreads(draft: Draft) -> None:
    """Rounds 1, 2 and 3 open with one, two and three new Sources of Contagion, Circular Templates that stay for good.
    Each scatters a d20 of inches from the centre, in the direction of that die's last digit. Direction 1 points at the
    Deployment Zone of the initiative's winner, and then at each zone by turns."""
    earlier = sum(range(draft.turn))
    for number in range(earlier + 1, earlier + draft.turn + 1):
        draft.then(_place_a_source, number)


mission.note("A Circular Template is taken to be 120 mm across. To change that, correct the Source's base.", RULING)


def _place_a_source(draft: Draft, number: int) -> None:
    winner, name = draft[setting_up.INITIATIVE], f"Source of Contagion {number}"
    southward = (winner if number % 2 else core.other(winner)) == core.SIDE_A
    face = draft.roll(rolls.D20, name, detail=f"direction 1 is {'south' if southward else 'north'}")
    at = parts.location(*civilians.scatter((24, 24), face, face, 180 * southward))
    setting_up.place_neutral(draft, SOURCE, at, f"{SOURCE}-{number}", name)
    where = directions.by_the_edges(draft, parts.xy(at))
    draft.emit(Noted(f"{name}, on a roll of {face}: centre a Circular Template {where}.", RULING))


def resistance(world: World, trooper: Figure) -> int:
    """The target number of a trooper's rolls against the contagion."""
    return int(min(19, core.profile(world, trooper).ph + core.profile(world, trooper).bts))


def can_be_infected(world: World, trooper: Figure) -> bool:
    return not core.has_structure(world, trooper) and INFECTED not in trooper.marks


def _resists(draft: Draft, trooper: Figure, what: str) -> bool:
    return not rolls.check(draft, trooper, resistance(draft, trooper), f"PH and BTS against {what}", counts=False)


@mission.on(Resolving, source=PRINTED)
def sources_infect(draft: Draft, event: Event) -> None:
    """A trooper that touches a Source at any point of its order or ARO rolls PH plus BTS, and is Infected if it fails.
    A 20 always fails. Troopers with STR are immune."""
    for trooper in orders.acting(draft):
        if can_be_infected(draft, trooper):
            draft.then(_act_near_the_sources, trooper.id)


mission.note(
    "One roll serves for a whole order or ARO, however many Sources it touches, and comes before a cure.",
    RULING,
)


quick.leave_to_the_player(
    mission, "A trooper without STR that acts touching a Source rolls PH plus BTS. Report it if it fails.", PRINTED
)


@mission.report("infected", "{} is Infected", each=lambda w: [t for t in core.troopers(w) if can_be_infected(w, t)])
def _infect(draft: Draft, trooper_id: str) -> None:
    draft.emit(Noted(f"{draft.who(draft.mark(trooper_id, **{INFECTED: 1}))} is Infected: put a marker by it.", PRINTED))


def _act_near_the_sources(draft: Draft, trooper_id: str) -> None:
    trooper, order = draft.figures[trooper_id], orders.current(draft)
    if trooper.at:
        exposed = _expose(draft, trooper, [parts.xy(at) for at in orders.points_of(draft, trooper)])
        if not exposed and Deed(trooper_id, orders.DODGE) in order.deeds:
            draft.set(_DODGING_FROM, (*draft[_DODGING_FROM], (trooper_id, trooper.at)))


@mission.on(OrderEnded, source=PRINTED, when=lambda world, _: world[_DODGING_FROM])
def _dodging_into_a_source(draft: Draft, event: Event) -> None:
    dodgers = draft[_DODGING_FROM]
    draft.set(_DODGING_FROM, ())
    for name, origin in dodgers:
        if (trooper := draft.standing(name)) and trooper.at != origin:
            _expose(draft, trooper, [parts.xy(origin), core.point(trooper)])


def _expose(draft: Draft, trooper: Figure, way: Sequence[Point]) -> bool:
    """Roll for infection if a trooper's path touches a Source, and return True if it does."""
    source = next((source for source in core.of_type(draft, SOURCE) if _touches(draft, trooper, way, source)), None)
    if source and not _resists(draft, trooper, draft.who(source)):
        _infect(draft, trooper.id)
    return bool(source)


def _touches(draft: Draft, trooper: Figure, way: Sequence[Point], source: Figure) -> bool:
    centre, reach = shapely.Point(core.point(source)), core.radius(draft, source) + core.radius(draft, trooper)
    nearest = centre.distance(shapely.LineString([way[0], *way])) - reach
    at_an_end = centre.distance(shapely.MultiPoint([way[0], way[-1]])) - reach
    # Only the ends of a move are reported, and a real model may have been walked round the template.
    if sight.asks_close_calls(draft) and nearest < sight.DOUBT and at_an_end > -sight.DOUBT:
        prompt = f"Does {draft.who(trooper)} touch {draft.who(source)}{' at any point of its move' * (len(way) > 1)}?"
        return sight.ask(draft, f"{source.id}:{trooper.id}", prompt, nearest <= moving.SLACK)
    return nearest <= moving.SLACK


@mission.at(core.PLAYER_TURN, source=PRINTED)
def the_infection_kills(draft: Draft) -> None:
    """Before each player's turn the Infected of both sides make the same roll. Failing kills outright, before orders
    are counted."""
    for figure in draft.on_board():
        if INFECTED in figure.marks:
            draft.then(_sicken, figure.id)


def _sicken(draft: Draft, trooper_id: str) -> None:
    trooper = draft.standing(trooper_id)
    if trooper and INFECTED in trooper.marks and not _resists(draft, trooper, "its infection"):
        harm.kill(draft, trooper_id, "the infection")


def _heal(draft: Draft, patient: Figure) -> None:
    draft.mark(patient.id, **{INFECTED: 0})
    draft.emit(Noted(f"{draft.who(patient)} is no longer Infected: take its marker off.", PRINTED))


def is_doctor(world: World, trooper: Figure) -> bool:
    return bool(core.profile(world, trooper)["doctor"])


@mission.action
class Cure(Task):
    """With a Short Skill and no roll, a Doctor cures itself or an Infected trooper in contact."""

    name, source, does, help = "cure", PRINTED, "cures {target}", "cure itself, or an Infected trooper in contact"
    wip_modifier, by_servant = AUTOMATIC, ("doctor",)

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [trooper.id for trooper in world.on_board() if INFECTED in trooper.marks]

    def unfit(self, world: World, figure: Figure) -> str | None:
        return None if is_doctor(world, figure) else "it is no Doctor"

    def is_near(self, world: World, figure: Figure, thing: Figure) -> bool:
        return figure.id == thing.id or super().is_near(world, figure, thing)

    def words(self, world: World, figure: Figure, target: str) -> str:
        return "cures itself" if target == figure.id else super().words(world, figure, target)

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        _heal(draft, thing)


@mission.action
class Decontaminate(Task):
    """Once either side has activated a Chamber, any Infected trooper in contact may cure itself with a Short Skill."""

    name, source, kinds, does = "decontaminate", PRINTED, ("chamber",), "decontaminates in {target}"
    help = "be cured by an activated Chamber"
    wip_modifier, is_personal = AUTOMATIC, True

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        return None if any(core.has_done(world, side, thing.id) for side in core.SIDES) else "nobody has activated it"

    def unfit(self, world: World, figure: Figure) -> str | None:
        return None if INFECTED in figure.marks else "it is not Infected"

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        _heal(draft, figure)


# The objectives


@mission.action
class Open(Task):
    """The Objective Room's four Narrow Gates start closed. A Specialist in contact with one opens them all on a WIP
    roll."""

    name, source, kinds, does = "open", PRINTED, ("gate",), "opens {target}"
    help, any_one = "open all four Gates from one of them", "a Gate"

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        return None if thing.id in world.closed else "it is open"

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        _open_the_gates(draft)


@mission.on(DoorOpened, source=PRINTED, when=lambda world, event: event.door in world.figures)
def _open_the_gates(draft: Draft, reported: Event | None = None) -> None:
    for gate in core.of_type(draft, "gate"):
        draft.set_door(gate.id, open=True)
    draft.emit(Noted("All four Gates of the Objective Room are open.", PRINTED))


@mission.action
class Activate(Task):
    """A Specialist in contact activates a Decontamination Chamber on WIP-3, or a Doctor on WIP. The Main Console takes
    a WIP roll, in an order or an ARO. Each side may activate all three. In Narrative Mode a character has +3."""

    name, source, kinds, does, as_aro = "activate", PRINTED, ("chamber", "console"), "activates {target}", True
    help = "activate a Chamber or the Main Console"

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        if thing.id in CHAMBERS and orders.is_reacting(world, figure):
            return "a Chamber cannot be activated in ARO"
        return "its side has done that" if core.has_done(world, figure.side, thing.id) else None

    def modifier(self, world: World, figure: Figure, thing: Figure) -> int:
        return 3 * core.is_character(world, figure) - 3 * (thing.id in CHAMBERS and not is_doctor(world, figure))

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        core.record_deed(draft, figure.side, thing.id)
        draft.emit(Noted(f"{core.side_name(draft, figure.side)} has activated {draft.who(thing)}.", PRINTED))


@mission.forbid(Activate.name, source=PRINTED)
def _the_room_must_be_open(world: World, figure: Figure, target: str) -> str | None:
    is_shut = target == CONSOLE and all(gate.id in world.closed for gate in core.of_type(world, "gate"))
    return "the Gates are closed" if is_shut and world.is_quick else None  # on a table its walls see to that


@mission.modify(SCORE, "Chambers", source=PRINTED)
def chambers(world: World, figure: Figure, target: Figure | None) -> int:
    """Score 1 for each Decontamination Chamber activated."""
    return sum(core.has_done(world, figure.side, chamber) for chamber in CHAMBERS)


scoring.points_for_deed(mission, "Console activated", CONSOLE, 3, "Score 3 for activating the Main Console.")
scoring.points_for_control(
    mission,
    "Console controlled",
    CONSOLE,
    3,
    "Score 3 for ending as the only side with a Specialist in contact with the Main Console, as a model and not "
    "Infected. An enemy in contact that is no Specialist prevents that.",
    unfit=[INFECTED],
)
scoring.points_for_control(
    mission,
    "HAZMAT Specialist",
    HAZMAT,
    1,
    "Score 1 for holding the HAZMAT A1 Specialist in the same way. The Classified Objective is worth 1.",
    unfit=[INFECTED],
)
