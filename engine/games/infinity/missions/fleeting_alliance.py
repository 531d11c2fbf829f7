"""Dire Foes 2: both sides must start the evacuation in the first round, under the guns of four Security Remotes."""

import math

from opfor.engine import harm
from opfor.engine.draft import Draft
from opfor.engine.events import Event, Noted
from opfor.engine.games.infinity import aros, civilians, core, directions, moving, rooms
from opfor.engine.games.infinity.civilians import Synchronized
from opfor.engine.games.infinity.core import SIDES
from opfor.engine.games.infinity.resolving import OrderEnded
from opfor.engine.games.infinity.scoring import SCORE
from opfor.engine.games.infinity.skills import Task
from opfor.engine.questions import Choose, Option
from opfor.engine.rules import SET_UP, TURN_END, Rules
from opfor.engine.sources import PRINTED, RULING
from opfor.engine.trackers import Counter, Names
from opfor.engine.world import BOTH_LOSE, EXITED, Figure, World

mission = Rules()

CONSOLE, OFFICER, AUTHORIZED = "evacuation-console", "officer", "authorized"
OPERATIONAL_FROM = mission.track(Counter("elevators-from", label="Elevators work from round"))
SPARED, AUTHORIZED_ONES, _LEAVING = Names("spared"), Names("authorized"), Names("leaving")
MOST_FOR_EVACUATING = 4
_INSIDE = 0.45
"""Inches from an elevator's middle. No two bases fit so near it, which keeps an elevator to one trooper."""


@mission.at(SET_UP, source=PRINTED)
def place_the_officer(draft: Draft) -> None:
    """The Marine Engineering Officer, a neutral civilian, starts in a random corner of the Objective Room, whose four
    Narrow Gates are open."""
    rooms.in_a_random_corner(draft, OFFICER, "Marine Engineering Officer")


@mission.at(core.DEPLOYED, source=PRINTED)
def name_the_authorized_specialists(draft: Draft) -> None:
    """Each side openly names an Authorized Specialist. In Narrative Mode it is the side's character."""
    for side in SIDES:
        draft.then(_authorize, side)


def _authorize(draft: Draft, side: str) -> None:
    specialists = [trooper for trooper in core.troopers(draft, side) if core.is_specialist(draft, trooper)]
    specialists = [
        trooper for trooper in core.troopers(draft, side) if core.is_character(draft, trooper)
    ] or specialists
    if options := [Option("name", (trooper.id,), label=draft.who(trooper)) for trooper in specialists]:
        prompt = f"Who is {core.label(draft, side)}'s Authorized Specialist?"
        question = Choose(f"authorized:{side}", side, prompt, options, default=options[0], step=core.CHOOSE)
        chosen = draft.mark((draft.ask(lambda _: question) if options[1:] else options[0]).args[0], **{AUTHORIZED: 1})
        draft.append(AUTHORIZED_ONES, chosen.id)
        draft.emit(Noted(f"{draft.who(chosen)} is {core.label(draft, side)}'s Authorized Specialist.", PRINTED))


@mission.action
class Activate(Task):
    """A Specialist in contact activates a Generator or the Evacuation Console with a WIP roll, in an order or an ARO.
    In Narrative Mode a character needs no roll."""

    name, source, kinds, doing, as_aro = "activate", PRINTED, ("console",), "activates {}", True
    help = "activate a Generator or the Evacuation Console"

    def closed(self, world: World, figure: Figure, thing: Figure) -> str | None:
        done = core.has(world, figure.side, "console" if thing.id == CONSOLE else "generator")
        return "its side has done that" if done else None

    def modifier(self, world: World, figure: Figure, thing: Figure) -> int | None:
        return None if core.is_character(world, figure) else 0

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        core.grant(draft, figure.side, "console" if thing.id == CONSOLE else "generator")
        if thing.id == CONSOLE and AUTHORIZED in figure.marks:
            core.grant(draft, figure.side, "authorized-console")
        if is_initialized(draft) and not draft[OPERATIONAL_FROM]:
            draft.set(OPERATIONAL_FROM, draft.turn + 1)
            draft.emit(Noted("The Evacuation System is initialized. The elevators work from the next round.", PRINTED))


mission.note("The Generator and the Console may be activated in any order, and each side scores one Generator.", RULING)


def is_initialized(world: World) -> bool:
    return all(core.has(world, side, "console") for side in SIDES) and any(
        core.has(world, side, "generator") for side in SIDES
    )


@mission.at(TURN_END, source=PRINTED)
def both_must_help(draft: Draft) -> None:
    """Unless both sides have activated the Evacuation Console by the end of the first round, both lose."""
    if late := [core.label(draft, side) for side in SIDES if not core.has(draft, side, "console")]:
        draft.finish(BOTH_LOSE, f"{' and '.join(late)} did not activate the Evacuation Console in time.")


# The Security Remotes

mission.note(
    "Four fixed Security Remotes react to both sides' orders, with Total Reaction, a 360 Visor, a Combi Rifle and an "
    "Electric Pulse.",
    PRINTED,
)
mission.note("Two stand just outside the north and south gates. They can be attacked.", RULING)


@mission.on(Synchronized, source=PRINTED)
def _the_officer_is_taken(draft: Draft, event: Synchronized) -> None:
    draft.append(SPARED, draft.figures[event.figure].side)


@mission.at(core.PLAYER_TURN, source=PRINTED)
def _a_new_turn(draft: Draft) -> None:
    draft.set(SPARED, tuple(side for side in SIDES if civilians.is_with(draft, OFFICER, side)))


@mission.forbid(aros.REACT, source=PRINTED)
def the_officer_has_the_codes(world: World, figure: Figure, active: str) -> str | None:
    """They leave alone a side that has had the Officer synchronized at any time in that turn."""
    side = world.figures[active].side
    spared = side in world[SPARED] or civilians.is_with(world, OFFICER, side)
    return "its side has had the Officer" if figure.type == "security-remote" and spared else None


# The elevators


def is_inside(figure: Figure, elevator: Figure) -> bool:
    return bool(figure.at and elevator.at) and math.dist(core.point(figure), core.point(elevator)) <= _INSIDE


@mission.action
class Evacuate(Task):
    """From the round after the system is initialized, a trooper that is no Remote leaves by the elevator that it is in,
    with a Short Skill. It gives no more orders, but is no casualty."""

    name, source, kinds, doing, specialists_only = "evacuate", PRINTED, ("elevator",), "leaves by {}", False
    help = "leave by the elevator that it is in"

    def closed(self, world: World, figure: Figure, thing: Figure) -> str | None:
        return None if 0 < world[OPERATIONAL_FROM] <= world.turn else "the elevators are not working yet"

    def unfit(self, world: World, figure: Figure) -> str | None:
        return "a Remote cannot be evacuated" if world.base(figure, "remote") else None

    def is_near(self, world: World, figure: Figure, thing: Figure) -> bool:
        return is_inside(figure, thing)

    def modifier(self, world: World, figure: Figure, thing: Figure) -> int | None:
        return None

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        draft.set(_LEAVING, (figure.id,))


@mission.on(OrderEnded, source=PRINTED)
def the_elevators_run(draft: Draft, ended: Event) -> None:
    """It leaves as the order ends. One that is then unconscious or immobilized is put out instead."""
    for name in draft[_LEAVING]:
        if (figure := draft.standing(name)) and core.is_able(figure):
            draft.emit(Noted(f"{draft.who(figure)} is evacuated: take it off the table.", PRINTED))
            harm.leave(draft, name)
            draft.set(civilians.LINKS, tuple(link for link in draft[civilians.LINKS] if link[1] != name))
    draft.set(_LEAVING, ())
    _eject(draft, [f for f in draft.on_board() if f.side in SIDES and not core.is_able(f)])


@mission.at(core.PLAYER_TURN_END, source=PRINTED)
def the_elevators_are_emptied(draft: Draft) -> None:
    """As each player's turn ends, anyone still in an elevator is put out beside it. An elevator gives no cover."""
    _eject(draft, [figure for figure in draft.on_board() if figure.side in SIDES])


def _eject(draft: Draft, figures: list[Figure]) -> None:
    elevators = core.of_type(draft, "elevator") if figures else []
    for figure in figures:
        if elevator := next((elevator for elevator in elevators if is_inside(figure, elevator)), None):
            (x, y), out = core.point(elevator), core.radius(draft, elevator) + core.radius(draft, figure) + 0.1
            at = moving.nearest_free(draft, figure, (x + out if x < 24 else x - out, y)) or figure.at
            moved = draft.update(figure.id, at=at)
            draft.emit(
                Noted(
                    f"{draft.who(moved)} is put out of {draft.who(elevator)}: {directions.whereabouts(draft, moved)}.",
                    PRINTED,
                )
            )


# The score


def evacuated(world: World, side: str) -> list[Figure]:
    return [figure for figure in core.force(world, side) if figure.gone == EXITED]


@mission.modify(SCORE, "Generator", source=PRINTED)
def generator(world: World, figure: Figure, target: Figure | None) -> int:
    """Score 1 for activating the Generator."""
    return core.has(world, figure.side, "generator")


@mission.modify(SCORE, "Evacuation System", source=PRINTED)
def initialized(world: World, figure: Figure, target: Figure | None) -> int:
    """Each side scores 1 once the system is initialized, and 1 more if its Authorized Specialist did its part."""
    return is_initialized(world) * (1 + core.has(world, figure.side, "authorized-console"))


@mission.modify(SCORE, "Console controlled", source=PRINTED)
def console_held(world: World, figure: Figure, target: Figure | None) -> int:
    """Score 1 for ending with a Specialist in contact with the Evacuation Console, and no enemy."""
    return core.controller(world, world.standing(CONSOLE)) == figure.side


@mission.modify(SCORE, "Officer", source=PRINTED)
def officer(world: World, figure: Figure, target: Figure | None) -> int:
    """Score 1 for ending with the Officer synchronized."""
    return civilians.is_with(world, OFFICER, figure.side)


@mission.modify(SCORE, "Evacuations", source=PRINTED)
def evacuations(world: World, figure: Figure, target: Figure | None) -> int:
    """Score 1 for each evacuation more than the enemy's, up to 4, and 1 if the Authorized Specialist is among them. Ten
    points is the most."""
    own, theirs = evacuated(world, figure.side), evacuated(world, core.other(figure.side))
    lead = min(MOST_FOR_EVACUATING, max(0, len(own) - len(theirs)))
    return lead + any(trooper.id in world[AUTHORIZED_ONES] for trooper in own)
