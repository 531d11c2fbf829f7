"""Civilians: synchronizing one, leading it, losing it, and the forfeit for harming one."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from opfor.engine.draft import Draft
from opfor.engine.events import Corrected, Event, Killed, Noted
from opfor.engine.games.infinity import core, directions, moving, rolls, scoring
from opfor.engine.games.infinity.core import CIVILIAN, rules
from opfor.engine.games.infinity.skills import Task
from opfor.engine.games.infinity.states import Downed
from opfor.engine.sources import PUBLIC, STAND_IN
from opfor.engine.trackers import PHASE, Tracker
from opfor.engine.world import NEUTRAL, Figure, World
from opfor.maps.table import parts

LINKS = Tracker[tuple[tuple[str, str], ...]]("links", ())
"""Each synchronized civilian, and its controller."""
SYNC = "sync"
"""The skill, which a mission may forbid; and the number that it may modify, with the civilian as the target."""
FLIGHT, FOR_THE_RIVAL = 2, 2


@dataclass(frozen=True, slots=True)
class Synchronized(Noted):
    figure: str = ""
    civilian: str = ""


@dataclass(frozen=True, slots=True)
class Harmed(Event):
    """A civilian is unconscious or dead. Unless a mission replaces this, the `side` that did it forfeits."""

    civilian: str
    side: str
    cause: str


def leader(world: World, civilian_id: str) -> Figure | None:
    return next((world.figures[trooper] for civilian, trooper in world[LINKS] if civilian == civilian_id), None)


def led_by(world: World, trooper: Figure) -> list[Figure]:
    return [world.figures[civilian] for civilian, name in world[LINKS] if name == trooper.id]


def is_with(world: World, civilian_id: str, side: str) -> bool:
    return bool((trooper := leader(world, civilian_id)) and trooper.side == side)


@rules.action
class Synchronize(Task):
    """A trooper that is no Remote synchronizes a free civilian in contact, on a WIP roll. Civilians give no orders,
    block no line of fire, and cannot be attacked."""

    name, source, doing, specialists_only = SYNC, PUBLIC, "synchronizes {}", False
    help = "synchronize a civilian in base contact"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [
            f.id for f in world.on_board(NEUTRAL) if core.role(world, f) == CIVILIAN and core.UNCONSCIOUS not in f.marks
        ]

    def unfit(self, world: World, figure: Figure) -> str | None:
        return "a Remote cannot" if world.base(figure, "remote") else None

    def closed(self, world: World, figure: Figure, thing: Figure) -> str | None:
        return f"{world.who(trooper)} has it" if (trooper := leader(world, thing.id)) else None

    def modifier(self, world: World, figure: Figure, thing: Figure) -> int | None:
        """A modifier of `AUTOMATIC` means that no roll is needed."""
        extra = sum(modifier.by for modifier in world.modifiers(figure, SYNC, thing))
        return None if extra > AUTOMATIC / 2 else int(world.setting("sync_modifier")) + extra

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        draft.set(LINKS, (*draft[LINKS], (thing.id, figure.id)))
        draft.emit(Synchronized(f"{draft.who(thing)} now goes with {draft.who(figure)}.", None, figure.id, thing.id))
        follow(draft, figure)  # its Move may have been the order's second skill

    def fail(self, draft: Draft, figure: Figure, thing: Figure, by: int) -> None:
        if draft.setting("civilians_flee"):
            draft.then(_flee, thing.id)


AUTOMATIC = 100


def _flee(draft: Draft, civilian_id: str) -> None:
    face = draft.roll(rolls.D20, "the civilian's flight", civilian_id)
    civilian = draft.figures[civilian_id]
    there = scatter(core.point(civilian), face, FLIGHT)
    way = moving.routes(draft, civilian).path(core.point(civilian), there)
    if to := moving.toward(draft, civilian, way, FLIGHT) if way and len(way) == 2 else None:
        moved = draft.update(civilian_id, at=to)
        draft.emit(Noted(f"{draft.who(moved)} runs off: place it {directions.whereabouts(draft, moved)}.", PUBLIC))
    else:
        draft.emit(Noted(f"{draft.who(civilian)} has no room to run, and stays.", PUBLIC))


def scatter(origin: parts.Point, face: int, inches: float, toward: float = 0) -> parts.Point:
    """Dispersion: the die's last digit is one of ten directions, clockwise from the bearing `toward`, in degrees."""
    angle = math.radians(toward + 36 * ((face - 1) % 10))
    return origin[0] + inches * math.sin(angle), origin[1] - inches * math.cos(angle)


def follow(draft: Draft, trooper: Figure) -> None:
    """Its civilians end in contact with it, as far from the enemy as they can."""
    for civilian in led_by(draft, trooper):
        if civilian.at and not core.in_contact(draft, civilian, trooper):
            spots = sorted(
                moving.beside(draft, civilian, trooper),
                key=lambda at: parts.xy(at)[1],
                reverse=trooper.side == core.SIDE_A,
            )
            moved = draft.update(
                civilian.id,
                at=next(iter(spots), None) or moving.nearest_free(draft, civilian, core.point(trooper)) or civilian.at,
            )
            draft.emit(
                Noted(
                    f"{draft.who(moved)} follows, just {draft.board.heading(trooper.at or '', moved.at or '')} of it."
                )
            )


@rules.on(Downed, Killed, Corrected, source=STAND_IN, when=lambda world, _: world[LINKS])
def links_break(draft: Draft, event: Event) -> None:
    """A civilian moves with its controller, and is free again once that one is unconscious or dead."""
    for civilian, trooper in draft[LINKS]:
        if core.is_null(draft.figures[trooper]) or core.is_null(draft.figures[civilian]):
            draft.set(LINKS, tuple(link for link in draft[LINKS] if link[0] != civilian))
            draft.emit(Noted(f"{draft.who(draft.figures[civilian])} is no longer synchronized.", STAND_IN))
        elif isinstance(event, Corrected) and draft.figures[trooper].at:
            follow(draft, draft.figures[trooper])


def _is_a_civilian(world: World, event: Downed | Killed) -> bool:
    return core.role(world, world.figures[event.figure]) == CIVILIAN


@rules.on(Downed, Killed, source=PUBLIC, when=_is_a_civilian)
def harming_a_civilian_forfeits(draft: Draft, event: Downed | Killed) -> None:
    """A side that leaves a civilian unconscious or dead loses the game, and its rival scores 2."""
    attacker = draft.figures.get(event.by)
    side = attacker.side if attacker and attacker.side in core.SIDES else draft[PHASE] or draft.setup.sheet.player
    if not draft.replaced(Harmed(event.figure, side, event.cause)):
        rival = core.other(side)
        draft.set(scoring.SCORES[rival], min(scoring.MOST_POINTS, scoring.score(draft, rival) + FOR_THE_RIVAL))
        scoring.forfeit(draft, side, f"{core.label(draft, side)} harmed {draft.title(draft.figures[event.figure])}.")
