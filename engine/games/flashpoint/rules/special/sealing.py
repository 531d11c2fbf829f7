"""A room that seals round a fight with an Overlord, for the missions that have one."""

from opfor.engine.core import PRINTED, Draft, Figure, Rules, World
from opfor.engine.core.events import Noted
from opfor.engine.core.trackers import Names
from opfor.engine.games.flashpoint.rules import core, moving
from opfor.engine.games.flashpoint.rules.phases.enemy_phase import DEPLOYING

rules = Rules()

ARENA = rules.track(Names("arena", label="Sealed off", among=lambda world: list(world.board.places)))


def seal_in(draft: Draft, place: str) -> None:
    doors = draft.board.doors_of(place)
    draft.set(ARENA, (place,))
    moving.seal(draft, doors)
    label = draft.setup.info.place_label(place)
    draft.emit(Noted(f"The way into {label} is sealed for the rest of the mission: {', '.join(doors)}.", PRINTED))


def anyone_inside(world: World) -> bool:
    """True if an Operative is standing in the sealed room."""
    return any(op.at in core.marked(world, place) for place in world[ARENA] for op in core.operatives(world))


def is_ignored(world: World, zone: str | None) -> bool:
    """True if a zone is outside a sealed room that holds every Operative, downed or not."""
    inside = {at for place in world[ARENA] for at in core.marked(world, place)}
    return bool(inside) and zone not in inside and all(operative.at in inside for operative in core.team(world))


@rules.forbid(core.ACT, DEPLOYING, source=PRINTED)
def the_rest_is_ignored(world: World, figure: Figure, step: str) -> str | None:
    """Once the room is sealed with no Operative outside, the enemies and tokens outside are ignored, and there is no
    Deploy step."""
    return "it is outside the sealed room" if is_ignored(world, figure.at) else None


@rules.forbid(core.USE_TOKEN, source=PRINTED)
def _tokens_outside_are_ignored(world: World, nobody: Figure, zone: str) -> str | None:
    return "it is outside the sealed room" if is_ignored(world, zone) else None
