"""A room that seals round a fight with an Overlord, for the missions that have one."""

from collections.abc import Sequence

from opfor.engine.core import PRINTED, Draft, Figure, Rules, World
from opfor.engine.core.events import Noted
from opfor.engine.core.trackers import Flag, Names
from opfor.engine.games.flashpoint.rules import core, moving
from opfor.engine.games.flashpoint.rules.phases.enemy_phase import DEPLOYING
from opfor.engine.tactics.reports import yes_or_no

rules = Rules()

ARENA = rules.track(Names("arena", label="Sealed off", among=lambda world: list(world.board.places)))
ALL_INSIDE = rules.track(Flag("all-inside", label="Every Operative is sealed in"))
"""What quick play knows of where the Operatives are."""


def seal_in(draft: Draft, place: str) -> None:
    draft.set(ARENA, (place,))
    label = draft.setup.info.place_label(place)
    text = f"The way into {label} is sealed for the rest of the mission"
    if draft.is_quick:
        draft.emit(Noted(f"{text}.", PRINTED))
        draft.then(_ask_who_is_inside, label)
    else:
        moving.seal(draft, doors := draft.board.doors_of(place))
        draft.emit(Noted(f"{text}: {', '.join(doors)}.", PRINTED))


def _ask_who_is_inside(draft: Draft, label: str) -> None:
    draft.set(ALL_INSIDE, yes_or_no(draft, "all-inside", f"Is every Operative on {label}?", usually=True))
    if draft[ALL_INSIDE]:
        draft.emit(Noted("Ignore every enemy and token outside. There is no Deploy step from now on.", PRINTED))
    elif not yes_or_no(draft, "way-in", "Is any Operative standing inside, or able to teleport in?", usually=True):
        _locked_out(draft)


@rules.report(
    "locked-out",
    "Nobody is left standing in the sealed room, and nobody can get in",
    when=lambda world: world[ARENA] and not world[ALL_INSIDE],
)
def _locked_out(draft: Draft) -> None:
    draft.finish(core.XETHAN, "The room is sealed, with no Operative standing inside to fight.")


@rules.reminder
def _only_those_inside_act(world: World, enemies: Sequence[Figure], step: str) -> str | None:
    may_be_outside = world[ALL_INSIDE] and not world.base(enemies[0], "overlord")
    return "Ignore those outside the sealed room." if may_be_outside else None


def anyone_inside(world: World) -> bool:
    """True if an Operative is standing in the sealed room."""
    return any(op.at in core.marked(world, place) for place in world[ARENA] for op in core.operatives(world))


def is_ignored(world: World, zone: str | None) -> bool:
    """True if a zone is outside a sealed room that holds every Operative, downed or not.

    Quick play knows that only of the map as a whole, which is no zone, and leaves each enemy to the player.
    """
    if world.is_quick:
        return world[ALL_INSIDE] and not zone
    inside = {at for place in world[ARENA] for at in core.marked(world, place)}
    return bool(inside) and zone not in inside and all(operative.at in inside for operative in core.team(world))


@rules.forbid(core.ACT, DEPLOYING, source=PRINTED)
def the_rest_is_ignored(world: World, figure: Figure, step: str) -> str | None:
    """Once the room is sealed with no Operative outside, the enemies and tokens outside are ignored, and there is no
    Deploy step."""
    never_came_in = world[ALL_INSIDE] and core.POSTED in figure.marks
    return "it is outside the sealed room" if never_came_in or is_ignored(world, figure.at) else None


@rules.forbid(core.USE_TOKEN, source=PRINTED)
def _tokens_outside_are_ignored(world: World, nobody: Figure, zone: str) -> str | None:
    return "it is outside the sealed room" if is_ignored(world, zone) else None
