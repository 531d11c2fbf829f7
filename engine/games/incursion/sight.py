"""What a model can see, and what it can reach hand to hand."""

from opfor.engine.games.incursion.core import REACTION_FIRE, grid, rules
from opfor.engine.sources import PRINTED
from opfor.engine.world import Figure, World
from opfor.maps.grid.squares import relative

rules.note(
    "A model sees its front 180 degrees, at any range, from centre to centre. Walls, closed doors and models block "
    "the line; touching one corner does not.",
    PRINTED,
)


def sees(world: World, figure: Figure, square: str | None) -> bool:
    if figure.at is None or square is None:
        return False
    board = grid(world)
    if not board.sees(figure.at, square, world.closed, world.occupied):
        return False
    return board.in_arc(figure.at, figure.facing, square) or bool(world.base(figure, "turret"))


def visible_enemies(world: World, figure: Figure) -> list[Figure]:
    return [enemy for enemy in world.enemies(figure.side) if sees(world, figure, enemy.at)]


def seen_by(world: World, figure: Figure) -> list[Figure]:
    return [enemy for enemy in world.enemies(figure.side) if sees(world, enemy, figure.at)]


def watchers(world: World, figure: Figure) -> list[Figure]:
    """The enemies on reaction fire that see a model."""
    return [
        enemy
        for enemy in world.figures.values()
        if REACTION_FIRE in enemy.marks and enemy.side != figure.side and sees(world, enemy, figure.at)
    ]


def adjacent(world: World, one: Figure, other: Figure) -> bool:
    return bool(one.at and other.at and grid(world).adjacent(one.at, other.at, world.closed))


def reach_offsets(world: World) -> tuple[tuple[int, int], ...]:
    """Where a blow can land: so far ahead, and so far to the right."""
    return ((1, 0), (1, -1), (1, 1)) if world.setting("melee_reach") == "front-three" else ((1, 0),)


def in_reach(world: World, figure: Figure, square: str | None) -> bool:
    if figure.at is None or square is None:
        return False
    board = grid(world)
    if square == figure.at:  # only where one of the two is prone
        return True
    facing_it = relative(figure.facing, *board.offset(figure.at, square)) in reach_offsets(world)
    return facing_it and board.adjacent(figure.at, square, world.closed)
