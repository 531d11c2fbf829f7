"""A room that seals round a fight with an Overlord, for the missions that have one."""

from opfor.engine.draft import Draft
from opfor.engine.events import Noted
from opfor.engine.games.flashpoint import core, moving
from opfor.engine.games.flashpoint.enemy_phase import DEPLOYING
from opfor.engine.rules import Rules
from opfor.engine.sources import PRINTED
from opfor.engine.trackers import Names
from opfor.engine.world import Figure, World

rules = Rules()

ARENA = rules.track(Names("arena", label="Sealed off", among=lambda world: list(world.board.places)))


def seal_in(draft: Draft, place: str) -> None:
    doors = draft.board.doors_of(place)
    draft.set(ARENA, (place,))
    moving.seal(draft, doors)
    label = draft.setup.sheet.place_label(place)
    draft.emit(Noted(f"The way into {label} is sealed for the rest of the mission: {', '.join(doors)}.", PRINTED))


def is_inside(world: World, figure: Figure) -> bool:
    return any(figure.at in core.marked(world, place) for place in world[ARENA])


def anyone_inside(world: World) -> bool:
    return any(is_inside(world, operative) for operative in core.operatives(world))


@rules.forbid(core.ACT, DEPLOYING, source=PRINTED)
def the_rest_is_ignored(world: World, figure: Figure, step: str) -> str | None:
    """Once the room is sealed with no Operative outside, enemies outside are ignored, and nothing is deployed."""
    all_inside = world[ARENA] and all(is_inside(world, operative) for operative in core.operatives(world))
    return "it is outside the sealed room" if all_inside and not is_inside(world, figure) else None
