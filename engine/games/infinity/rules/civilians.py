"""Civilians: leading one, losing it, and the forfeit for harming one."""

import math

from opfor.engine.core import PRINTED, PUBLIC, RULING, STAND_IN, Choose, Draft, Figure, Option, Rules, Tracker, World
from opfor.engine.core.events import Corrected, Event, Killed, Noted, Warned
from opfor.engine.games.infinity.rules import core, directions, moving, rolls, scoring
from opfor.engine.games.infinity.rules.core import CIVILIAN, rules
from opfor.engine.games.infinity.rules.reserves import YET_TO_ARRIVE
from opfor.engine.games.infinity.rules.states import Downed
from opfor.maps.table import parts

LINKS = Tracker[tuple[tuple[str, str], ...]]("links", ())
"""Each synchronized civilian, and its controller."""
SYNC = "sync"
"""The Synchronize skill, which a mission may forbid or modify. The target is the civilian."""
FLIGHT_INCHES, POINTS_FOR_THE_RIVAL = 2, 2
_BOTH = Option("both", label="both sides, in the same order")


class Synchronized(Noted):
    figure: str = ""
    civilian: str = ""


class Harmed(Event):
    """A civilian is unconscious or dead. Unless a mission replaces this, the `side` that did it forfeits.

    `side` is empty if the player reported it, since a report does not say who did it.
    """

    civilian: str
    side: str
    cause: str


def leader(world: World, civilian_id: str) -> Figure | None:
    return next((world.figures[trooper] for civilian, trooper in world[LINKS] if civilian == civilian_id), None)


def led_by(world: World, trooper: Figure) -> list[Figure]:
    return [world.figures[civilian] for civilian, name in world[LINKS] if name == trooper.id]


def is_with(world: World, civilian_id: str, side: str) -> bool:
    return bool((trooper := leader(world, civilian_id)) and trooper.side == side)


rules.note("Dispersion has ten directions, evenly spaced and numbered clockwise, read from a die's last digit.", RULING)


def flee(draft: Draft, civilian_id: str) -> None:
    face = draft.roll(rolls.D20, "the civilian's flight", civilian_id, "direction 1 is toward the table's centre")
    civilian, (width, height) = draft.figures[civilian_id], core.table(draft).size
    x, y = core.point(civilian)
    there = scatter((x, y), face, FLIGHT_INCHES, math.degrees(math.atan2(width / 2 - x, y - height / 2)))
    way = moving.routes(draft, civilian).path(core.point(civilian), there)
    if to := moving.toward(draft, civilian, way, FLIGHT_INCHES) if way and len(way) == 2 else None:
        moved = draft.update(civilian_id, at=to)
        draft.emit(Noted(f"{draft.who(moved)} runs off: place it {directions.whereabouts(draft, moved)}.", PUBLIC))
    else:
        draft.emit(Noted(f"{draft.who(civilian)} has no room to run, and stays.", PUBLIC))


def scatter(origin: parts.Point, face: int, inches: float, toward: float = 0) -> parts.Point:
    """The point that Dispersion gives: the die's last digit is one of ten directions, clockwise from `toward`."""
    angle = math.radians(toward + 36 * ((face - 1) % 10))
    return origin[0] + inches * math.sin(angle), origin[1] - inches * math.cos(angle)


def place_beside(world: World, civilian: Figure, trooper: Figure) -> str | None:
    """The point for a civilian in contact with a trooper, toward the trooper's own edge, or else the nearest free."""
    if world.is_quick:
        return trooper.at
    homeward = max if trooper.side == core.SIDE_A else min
    at = homeward(moving.beside(world, civilian, trooper), key=lambda spot: parts.xy(spot)[1], default=None)
    return at or moving.nearest_free(world, civilian, core.point(trooper))


def follow(draft: Draft, trooper: Figure) -> None:
    """Move a trooper's civilians into contact with it."""
    for civilian in led_by(draft, trooper):
        if civilian.at and not draft.is_quick and not core.in_contact(draft, civilian, trooper):
            moved = draft.update(civilian.id, at=place_beside(draft, civilian, trooper) or civilian.at)
            direction = draft.board.heading(trooper.location, moved.location)
            draft.emit(Noted(f"{draft.who(moved)} follows, just {direction} of it."))


def release(draft: Draft, civilian_id: str) -> None:
    draft.set(LINKS, tuple(link for link in draft[LINKS] if link[0] != civilian_id))
    draft.emit(Noted(f"{draft.who(draft.figures[civilian_id])} is no longer synchronized.", STAND_IN))


@rules.on(Downed, Killed, Corrected, source=STAND_IN, when=lambda world, _: world[LINKS])
def links_break(draft: Draft, event: Event) -> None:
    """A civilian moves with its controller and stays in its Zone of Control. It is free again once that trooper is
    unconscious or dead."""
    for civilian_id, trooper_id in draft[LINKS]:
        civilian, trooper = draft.figures[civilian_id], draft.figures[trooper_id]
        if core.is_null(trooper) or core.is_null(civilian) or trooper.gone == YET_TO_ARRIVE:
            release(draft, civilian_id)
        elif not draft.is_quick and civilian.at and trooper.at and _is_out_of_reach(draft, civilian, trooper):
            text = f"{draft.who(civilian)} is synchronized, and cannot be that far from {draft.who(trooper)}."
            draft.emit(Warned(text))
            follow(draft, trooper)


def _is_out_of_reach(world: World, civilian: Figure, trooper: Figure) -> bool:
    return bool(core.gap(world, civilian, trooper) > world.setting("zone_of_control"))


# Harming one


def _is_a_civilian(world: World, event: Downed | Killed) -> bool:
    civilian = world.figures[event.figure]
    # One report may both down and kill it, and is then judged once.
    return core.role(world, civilian) == CIVILIAN and not (isinstance(event, Downed) and civilian.gone)


@rules.on(Downed, Killed, source=PUBLIC, when=_is_a_civilian)
def harming_a_civilian_forfeits(draft: Draft, event: Downed | Killed) -> None:
    """Where a mission has no rule of its own, a side that leaves a civilian unconscious or dead loses the game, and its
    rival scores 2."""
    attacker = draft.figures.get(event.by)
    harmed = Harmed(event.figure, attacker.side if attacker and attacker.side in core.SIDES else "", event.cause)
    if not draft.replaced(harmed):
        forfeit_for(draft, harmed, for_the_rival=POINTS_FOR_THE_RIVAL)


def forfeit_for(draft: Draft, harmed: Harmed, *, for_the_rival: int = 0, how: str = "") -> None:
    """Make the side that harmed a civilian lose. The player is asked which that was, unless the rules know."""
    name = draft.title(draft.figures[harmed.civilian])

    def question(world: World) -> Choose | None:
        options = [*scoring.sides_as_options(world), _BOTH, scoring.NEITHER]
        prompt = f"Who hurt {name}{how}? That side loses the game."
        stands = core.is_null(world.figures[harmed.civilian])
        return Choose(f"blame:{harmed.civilian}", world.setup.info.player, prompt, options) if stands else None

    culprit = harmed.side or draft.ask(question).do
    if losers := [side for side in core.SIDES if culprit in (side, _BOTH.do)]:
        rival = core.other(losers[0])
        draft.set(scoring.SCORES[rival], min(scoring.MOST_POINTS, scoring.score(draft, rival) + for_the_rival))
        scoring.forfeit(draft, losers, f"{' and '.join(core.side_name(draft, s) for s in losers)} harmed {name}{how}.")


printed_forfeit = Rules()
"""The forfeit for harming a civilian, for a mission whose sheet has that clause to add to its rules."""


@printed_forfeit.instead(Harmed, source=PRINTED)
def hurting_the_civilian_loses(draft: Draft, harmed: Harmed) -> bool:
    """A side that leaves the civilian unconscious or dead loses the game, and all its points."""
    forfeit_for(draft, harmed)
    return True
