"""Dire Foes 2: both sides must start the evacuation in the first round, under the guns of four Security Remotes."""

import math

from opfor.engine.core import PRINTED, RULING, Choose, Draft, Figure, Option, Rules, World
from opfor.engine.core.events import Event, Noted
from opfor.engine.core.figures import EXITED
from opfor.engine.core.rules import SET_UP, TURN_END
from opfor.engine.core.trackers import PHASE, Counter, Names
from opfor.engine.games.infinity.rules import (
    aros,
    civilians,
    core,
    deployment_phase,
    directions,
    moving,
    orders,
    pools,
    quick,
    roster,
    scoring,
    turns,
)
from opfor.engine.games.infinity.rules.civilians import Synchronized
from opfor.engine.games.infinity.rules.core import SIDES
from opfor.engine.games.infinity.rules.resolving import OrderEnded
from opfor.engine.games.infinity.rules.scoring import SCORE
from opfor.engine.games.infinity.rules.skills.skill import AUTOMATIC, Task
from opfor.engine.games.infinity.rules.special import deployment_bans, dire_foes, rooms
from opfor.engine.tactics import harm, positions
from opfor.maps.table import parts

mission = Rules() + dire_foes.rules + civilians.printed_forfeit

CONSOLE, OFFICER, AUTHORIZED = "evacuation-console", "officer", "authorized"
OPERATIONAL_FROM = mission.track(Counter("elevators-from", label="Elevators work from round"))
GENERATORS = "north-generator", "south-generator"
SPARED, _LEAVING = Names("spared"), Names("leaving")
EVACUATED_AUTHORIZED = Names("authorized")
"""The Authorized Specialists that have been evacuated, since a trooper loses its marks as it leaves."""
MOST_FOR_EVACUATING = 4
_CONSOLE_ROUND = 1
_ASKED = Names("asked-for-an-authorized-specialist")
_LATER = Option("later", label="a trooper that is held back")

mission.note("Airborne Deployment is not allowed.", PRINTED)


@mission.forbid(core.DEPLOY, source=PRINTED)
def where_nobody_deploys(world: World, figure: Figure, at: str) -> str | None:
    """Nobody deploys inside the Objective Room, or in contact with it or with a Generator."""
    return deployment_bans.in_or_touching(world, figure, at, rooms.ROOM, "the Objective Room")


mission.note(
    "Hackers, Doctors, Engineers, Forward Observers, troops with Chain of Command and operatives are the Specialists, "
    "even if Disabled. No Repeater or Servant does a Specialist's task.",
    PRINTED,
)
mission.note(
    "In Narrative Mode, Side A is the Nomads or Corregidor with Lupe Balboa, and Side B ALEPH or the Steel Phalanx "
    "with Thrasymedes.",
    PRINTED,
)


@mission.at(SET_UP, source=PRINTED)
def place_the_officer(draft: Draft) -> None:
    """The Marine Engineering Officer, a neutral civilian, starts in a random corner of the Objective Room, whose four
    Narrow Gates are open."""
    rooms.place_in_random_corner(draft, OFFICER, "Marine Engineering Officer")


@mission.at(deployment_phase.SIDE_DEPLOYED, source=PRINTED)
def name_the_authorized_specialist(draft: Draft) -> None:
    """As it deploys, each side openly names an Authorized Specialist. In Narrative Mode it is the side's character."""
    for side in SIDES:
        if side not in draft[_ASKED] and draft.on_board(side):
            draft.append(_ASKED, side)
            draft.then(_authorize, side)


@mission.at(core.DEPLOYED, source=PRINTED)
def _name_one_that_was_held_back(draft: Draft) -> None:
    for side in SIDES:
        if not any(AUTHORIZED in trooper.marks for trooper in core.force(draft, side)):
            draft.then(_authorize, side)


def _authorize(draft: Draft, side: str) -> None:
    """A side may put the choice off for a trooper that it has held back, and must for its character."""
    held = [roster.supposing(draft, side, key, "24,24") for key in roster.waiting(draft, side, roster.UNDEPLOYED)]
    if any(core.is_character(world, trooper) for world, trooper in held):
        return
    alive = [trooper for trooper in core.force(draft, side) if not core.is_null(trooper)]
    characters = [trooper for trooper in alive if core.is_character(draft, trooper)]
    eligible = characters or [trooper for trooper in alive if core.is_specialist(draft, trooper)]
    may_wait = not characters and side == draft.setup.info.player and any(core.is_specialist(*each) for each in held)
    options = [*(Option("name", (trooper.id,), label=draft.who(trooper)) for trooper in eligible), *[_LATER] * may_wait]
    if not eligible:
        return
    prompt = f"Who is {core.side_name(draft, side)}'s Authorized Specialist?"
    question = Choose(f"{AUTHORIZED}:{side}", side, prompt, options, default=options[0], step=core.CHOOSE)
    if (answer := draft.ask(question) if len(options) > 1 else options[0]) != _LATER:
        chosen = draft.mark(answer.args[0], **{AUTHORIZED: 1})
        draft.emit(Noted(f"{draft.who(chosen)} is {core.side_name(draft, side)}'s Authorized Specialist.", PRINTED))


@mission.action
class Activate(Task):
    """A Specialist in contact activates a Generator or the Evacuation Console with a WIP roll, in an order or an ARO.
    In Narrative Mode a character needs no roll."""

    name, source, kinds, does, as_aro = "activate", PRINTED, ("console",), "activates {target}", True
    help = "activate a Generator or the Evacuation Console"
    character_bonus, is_personal = AUTOMATIC, True

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        deed = "console" if thing.id == CONSOLE else "generator"
        if thing.id == CONSOLE and AUTHORIZED in figure.marks and not is_initialized(world):
            deed = "authorized-console"
        return "its side has done that" if core.has_done(world, figure.side, deed) else None

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        core.record_deed(draft, figure.side, "console" if thing.id == CONSOLE else "generator")
        if thing.id == CONSOLE and AUTHORIZED in figure.marks:
            core.record_deed(draft, figure.side, "authorized-console")
        draft.emit(Noted(f"{core.side_name(draft, figure.side)} has activated {draft.who(thing)}.", PRINTED))
        if _is_powered_and_activated(draft) and not draft[OPERATIONAL_FROM]:
            draft.set(OPERATIONAL_FROM, max(draft.turn, _CONSOLE_ROUND + 1))
            when = "now" if is_initialized(draft) else "from the next round"
            draft.emit(Noted(f"The Evacuation System is initialized, and the elevators work, {when}.", PRINTED))


mission.note(
    "The Evacuation System needs a Generator from either side and the Console from both. It is initialized from the "
    "round after both have activated the Console.",
    PRINTED,
)
mission.note(
    "The Generator and the Console may be activated in any order, and each side scores one Generator. An Authorized "
    "Specialist does its part by activating the Console before the system is initialized, even after a friend has.",
    RULING,
)


def _is_powered_and_activated(world: World) -> bool:
    powered = any(core.has_done(world, side, "generator") for side in SIDES)
    return powered and all(core.has_done(world, side, "console") for side in SIDES)


def is_initialized(world: World) -> bool:
    """True once the Evacuation System is initialized. After round 1, a late Generator works at once."""
    return world.turn > _CONSOLE_ROUND and _is_powered_and_activated(world)


@mission.at(TURN_END, source=PRINTED)
def both_must_help(draft: Draft) -> None:
    """Unless both sides have activated the Evacuation Console by the end of the first round, both lose."""
    late = [core.side_name(draft, side) for side in SIDES if not core.has_done(draft, side, "console")]
    if late and draft.turn == _CONSOLE_ROUND:
        scoring.forfeit(draft, SIDES, f"{' and '.join(late)} did not activate the Evacuation Console in time.")


@mission.at(core.PLAYER_TURN_END, source=PRINTED)
def _check_consoles_before_retreat(draft: Draft) -> None:
    # Otherwise a Retreat! in the round's second turn would end the game on points, just before the round's end.
    if draft[pools.RETREATING] and draft[PHASE] != draft[turns.FIRST]:
        both_must_help(draft)


# The Security Remotes

mission.note(
    "Four fixed Security Remotes react to both sides' orders, with Total Reaction, a 360 Visor, a Combi Rifle and an "
    "Electric Pulse.",
    PRINTED,
)


@mission.forbid(aros.REACT, source=PRINTED)
def markers_slip_by(world: World, figure: Figure, active: str) -> str | None:
    """They do not react to a Marker."""
    hidden = figure.type == "security-remote" and core.is_marker(world.figures[active])
    return "it is a Marker" if hidden else None


mission.note("Two stand just outside the north and south gates. They can be attacked.", RULING)


@mission.on(Synchronized, source=PRINTED)
def _the_officer_is_taken(draft: Draft, event: Synchronized) -> None:
    draft.append(SPARED, draft.figures[event.figure].side)


@mission.at(core.PLAYER_TURN, source=PRINTED)
def _reset_spared_sides(draft: Draft) -> None:
    draft.set(SPARED, tuple(side for side in SIDES if civilians.is_with(draft, OFFICER, side)))


@mission.forbid(aros.REACT, source=PRINTED)
def the_officer_has_the_codes(world: World, figure: Figure, active: str) -> str | None:
    """They leave alone a side that has had the Officer synchronized at any time in that turn."""
    side = world.figures[active].side
    spared = side in world[SPARED] or civilians.is_with(world, OFFICER, side)
    return "its side has had the Officer" if figure.type == "security-remote" and spared else None


quick.leave_to_the_player(
    mission,
    "The Security Remotes shoot in ARO at both sides, with Total Reaction. They spare Markers, and a side that has "
    "had the Officer in this turn.",
    PRINTED,
)


# The elevators
mission.note("Four elevators stand in a row, touching, in the middle of each side edge.", PRINTED)

mission.note(
    "A trooper is in an elevator when the middle of its base is. Every Remote is barred, with or without Remote "
    "Presence. A trooper that leaves does not take the Officer along.",
    RULING,
)


def is_inside(world: World, figure: Figure, elevator: Figure) -> bool:
    on_the_table = bool(figure.at and elevator.at)
    return on_the_table and math.dist(core.point(figure), core.point(elevator)) <= core.radius(world, elevator)


def _elevator_around(world: World, figure: Figure) -> Figure | None:
    return next((elevator for elevator in core.of_type(world, "elevator") if is_inside(world, figure, elevator)), None)


@mission.forbid(orders.MOVE, source=PRINTED)
def one_at_a_time(world: World, figure: Figure, at: str) -> str | None:
    """Nobody enters an elevator that has a trooper in it."""
    if elevator := _elevator_around(world, figure._replace(at=at)):
        for other in world.on_board():
            if other.side in SIDES and other.id != figure.id and is_inside(world, other, elevator):
                return f"{world.who(other)} is in {world.who(elevator)}"
    return None


@mission.action
class Evacuate(Task):
    """Once the system is initialized, a trooper leaves by the elevator that it is in, with a Short Skill. Antipodes,
    Hungries, Pupniks and troops with G: Remote Presence cannot. One that leaves gives no more orders, but is no
    casualty; if it is the Lieutenant, its side has lost its Lieutenant."""

    name, source, kinds, does, specialists_only = "evacuate", PRINTED, ("elevator",), "leaves by {target}", False
    help = "leave by the elevator that it is in"
    wip_modifier, is_personal, any_one = AUTOMATIC, True, "an elevator"

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        # The counter is the player's to correct.
        working = world.turn >= world[OPERATIONAL_FROM] if world[OPERATIONAL_FROM] else is_initialized(world)
        return None if working else "the elevators are not working yet"

    def unfit(self, world: World, figure: Figure) -> str | None:
        if core.is_remote(world, figure):
            return "a Remote cannot be evacuated"
        own = core.profile(world, figure)
        is_a_beast = any(kind in own.name.casefold() for kind in ("antipode", "gaki", "preta", "pupnik"))
        return "its kind cannot be evacuated" if is_a_beast or own["remote_presence"] else None

    def is_near(self, world: World, figure: Figure, thing: Figure) -> bool:
        return is_inside(world, figure, thing)

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        draft.set(_LEAVING, (figure.id,))


@mission.on(OrderEnded, source=PRINTED)
def the_elevators_run(draft: Draft, ended: Event) -> None:
    """It leaves as the order ends. One that is then unconscious or immobilized is put out instead."""
    for name in draft[_LEAVING]:
        if (figure := draft.standing(name)) and core.is_able(figure):
            draft.emit(Noted(f"{draft.who(figure)} is evacuated: take it off the table.", PRINTED))
            harm.leave(draft, name)
            if AUTHORIZED in figure.marks:
                draft.append(EVACUATED_AUTHORIZED, name)
            for civilian in civilians.led_by(draft, figure):
                civilians.release(draft, civilian.id)
    draft.set(_LEAVING, ())
    _eject(draft, [f for f in draft.on_board() if f.side in SIDES and not (core.is_able(f) or draft.is_quick)])


def _ask_to_empty_the_elevators(draft: Draft) -> None:
    if is_initialized(draft):
        draft.emit(Noted("Put anyone who is still in an elevator out beside it.", PRINTED))


@mission.at(core.PLAYER_TURN_END, source=PRINTED, quick=_ask_to_empty_the_elevators)
def the_elevators_are_emptied(draft: Draft) -> None:
    """As each player's turn ends, anyone still in an elevator is put out beside it. An elevator gives no cover."""
    _eject(draft, [figure for figure in draft.on_board() if figure.side in SIDES])


def _eject(draft: Draft, figures: list[Figure]) -> None:
    """Put figures out of their elevators: in contact, and as near to the middle of the table as they fit."""
    for figure in figures:
        if elevator := _elevator_around(draft, figure):
            y = core.point(elevator)[1]
            free = moving.beside(draft, figure, elevator)
            outside = [at for at in free if not _elevator_around(draft, figure._replace(at=at))]
            at = min(outside, key=lambda at: math.dist(parts.xy(at), (24, y)), default=None)
            moved = draft.update(figure.id, at=at or _further_out(draft, figure, elevator))
            where = directions.whereabouts(draft, moved)
            draft.emit(Noted(f"{draft.who(moved)} is put out of {draft.who(elevator)}: {where}.", PRINTED))


def _further_out(world: World, figure: Figure, elevator: Figure) -> str | None:
    """A free point further from an elevator, for when others crowd its door."""
    (x, y), out = core.point(elevator), core.radius(world, elevator) + 3 * core.radius(world, figure)
    return moving.nearest_free(world, figure, (x + out if x < 24 else x - out, y)) or figure.at


# The score


def evacuated(world: World, side: str) -> list[Figure]:
    return [figure for figure in core.force(world, side) if figure.gone == EXITED]


scoring.points_for_deed(mission, "Generator", "generator", 1, "Score 1 for activating the Generator.")


@mission.modify(SCORE, "Evacuation System", source=PRINTED)
def initialized(world: World, figure: Figure, target: Figure | None) -> int:
    """Each side scores 1 once the system is initialized, and 1 more if its Authorized Specialist did its part."""
    return is_initialized(world) * (1 + core.has_done(world, figure.side, "authorized-console"))


scoring.points_for_control(
    mission,
    "Console controlled",
    CONSOLE,
    1,
    "Score 1 for ending with a Specialist, as a model, in contact with the Evacuation Console, and no enemy.",
)


@mission.modify(SCORE, "Officer", source=PRINTED)
def officer(world: World, figure: Figure, target: Figure | None) -> int:
    """Score 1 for ending with the Officer synchronized."""
    return civilians.is_with(world, OFFICER, figure.side)


@mission.modify(SCORE, "Evacuations", source=PRINTED)
def evacuations(world: World, figure: Figure, target: Figure | None) -> int:
    """Score 1 for each evacuation more than the enemy's, up to 4, and 1 if the Authorized Specialist is among them. The
    Classified Objective is worth 1, and ten points is the most."""
    own, theirs = evacuated(world, figure.side), evacuated(world, core.other(figure.side))
    lead = min(MOST_FOR_EVACUATING, max(0, len(own) - len(theirs)))
    return lead + any(trooper.id in world[EVACUATED_AUTHORIZED] for trooper in own)


# Playing on from a position

positions.keep(mission, SPARED, positions.list_of(positions.a_side))
positions.keep(mission, EVACUATED_AUTHORIZED, positions.list_of(positions.a_figure))


@mission.at(positions.CATCH_UP, source=RULING)
def _name_any_missing_authorized_specialist(draft: Draft) -> None:
    for side in SIDES:
        if not any(AUTHORIZED in trooper.marks or trooper.gone for trooper in core.force(draft, side)):
            draft.then(_authorize, side)
