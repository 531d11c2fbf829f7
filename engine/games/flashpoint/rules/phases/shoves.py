"""Room in a zone, and the shoves that settle an overflow."""

from opfor.engine.core import PRINTED, STAND_IN, Draft, Figure, World
from opfor.engine.games.flashpoint.rules import core, moving
from opfor.engine.games.flashpoint.rules.action_tokens import TokenAction
from opfor.engine.games.flashpoint.rules.core import XETHAN, rules

rules.note("An enemy is never shoved into a Guard Tower's zone, even if that is its Target Zone.", PRINTED)


def room(world: World, zone: str, apart_from: str = "") -> int:
    """The capacity that a zone has left. Figures in a truck take none."""
    standing = (figure for figure in world.at(zone) if figure.id != apart_from and not core.is_rider(figure))
    return int(world.setting("zone_capacity") - sum(world.base(figure, "size") for figure in standing))


def _can_be_shoved(world: World, figure: Figure) -> bool:
    fixed = figure.covers or core.is_rider(figure) or {core.POSTED, core.STAYS} & figure.marks.keys()
    return figure.side == XETHAN and not fixed and world.base(figure, "size") > 0


def can_stop(world: World, figure: Figure, zone: str) -> bool:
    """True if an enemy fits in a zone, if need be by shoving smaller ones out."""
    size = world.base(figure, "size")
    smaller = (other for other in world.at(zone) if _can_be_shoved(world, other) and world.base(other, "size") < size)
    return bool(room(world, zone, figure.id) + sum(world.base(other, "size") for other in smaller) >= size)


def shove_destinations(world: World, figure: Figure) -> list[str]:
    """The nearest zones with room that a figure can be shoved to, past any that are full."""
    board, size, towers = core.zones(world), world.base(figure, "size"), core.marked(world, "towers")
    steps = board.steps_to([figure.location], world.closed, world.setting("diagonals"))
    free = [zone for zone in steps if steps[zone] and zone not in towers and room(world, zone) >= size]
    return [zone for zone in free if steps[zone] == steps[free[0]]]


def next_to_shove(world: World) -> Figure | None:
    """The enemy to shove out of an overfull zone: the smallest, and of those the last to act."""
    load: dict[str, int] = {}
    for figure in world.on_board():
        for zone in () if core.is_rider(figure) else figure.footprint:
            load[zone] = load.get(zone, 0) + world.base(figure, "size")
    crowded = [zone for zone, size in load.items() if size > world.setting("zone_capacity")]
    movable = [
        f for zone in crowded for f in world.at(zone) if _can_be_shoved(world, f) and shove_destinations(world, f)
    ]
    return min(reversed(movable), key=lambda f: (world.base(f, "size"), -world.base(f, "initiative")), default=None)


@rules.action
class Shoved(TokenAction):
    """When a zone overflows, its smallest enemy is shoved to the nearest zone with room, toward its Target Zone."""

    name, source, aim, side, steps = "shoved", STAND_IN, "square", XETHAN, (core.SHOVE,)
    does, moves = "is shoved to {target}", True

    def targets(self, world: World, figure: Figure) -> list[str]:
        return shove_destinations(world, figure) if figure.at else []

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return None if target in shove_destinations(world, figure) else f"{target} is not the nearest zone with room"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.put(moving.moved_to(draft, figure, target))
