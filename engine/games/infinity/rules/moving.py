"""Where a base can stand and go."""

import math
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from opfor.engine.core import RULING, Figure, World
from opfor.engine.games.infinity.army.profiles import Profile
from opfor.engine.games.infinity.army.table import HEIGHTS
from opfor.engine.games.infinity.rules import core, orders
from opfor.engine.games.infinity.rules.core import rules
from opfor.maps.table import heights, parts
from opfor.maps.table.board import TableBoard
from opfor.maps.table.parts import Point
from opfor.maps.table.routes import Routes, along, length
from opfor.maps.table.sight import passing

SLACK = 0.05
"""The inches by which a move may seem too long, or bases to overlap, since points are given to a tenth."""
_WIDEST = 6
"""Two bases whose centres are further apart than this, in inches, do not overlap."""
SAMPLED = 1.5
"""Inches between the points of a move at which lines of fire are tried."""

core.cite(
    "General Movement Rules",
    "MOV has two numbers, for an order's first and second Move. A trooper vaults what is no higher than itself, "
    "and passes through friends but not enemies. It may stand up as it starts, and go Prone as it ends.",
)
core.cite(
    "Difficult Terrain",
    "Touching Difficult Terrain ends a move, and starting in it takes an inch from each MOV. A trooper with its "
    "Terrain skill is not slowed, and adds an inch to its first MOV there.",
)
rules.note(
    "Scenery is solid, with no insides and no ladders, and a climb ends on a surface. A base fits through a gap only "
    "if it is wide enough. At the table, report any other way as a move.",
    RULING,
)


class Way(NamedTuple):
    points: Sequence[Point]
    inches: float
    rise: float = 0
    """The height that it climbs up or down."""


def routes(world: World, figure: Figure, at: str = "") -> Routes:
    """The routes that a figure can walk, from the height that it stands at or would at another point."""
    board, height = core.table(world), HEIGHTS[min(8, world.base(figure, "s"))] / 25.4
    level = core.level(world, figure, at) if at or figure.at else 0
    # Figures that vault the same pieces share their routes.
    vault = max((top for top in board.tops if top <= height), default=0)
    if level <= vault and not any(vault < top <= level + height for top in board.tops):
        return board.routes(core.radius(world, figure), world.closed, 0, vault)
    return board.routes(core.radius(world, figure), world.closed, level, height)


def fits(world: World, figure: Figure, at: Point) -> bool:
    """True if a base at a point is on the table and wholly on one surface."""
    board, radius = core.table(world), core.radius(world, figure)
    is_on_the_table = all(
        radius - SLACK <= along <= side - radius + SLACK for along, side in zip(at, board.size, strict=True)
    )
    return is_on_the_table and board.level(at, radius, world.closed) is not None


def obstruction(world: World, figure: Figure, at: Point) -> str | None:
    """The reason why a base cannot stand at a point, or None."""
    if not fits(world, figure, at):
        return "its base does not fit there"
    other = _overlapped(_bases_near(world, figure, at, 0), at)
    return other and f"{world.who(other)} is in the way"


def _bases_near(world: World, figure: Figure, at: Point, inches: float) -> list[tuple[Point, float, Figure]]:
    """The bases that a figure might meet near a point: each one's centre, least distance and figure."""
    near = [f for f in world.figures.values() if f.at and math.dist(at, parts.xy(f.at)) < inches + _WIDEST]
    own = core.radius(world, figure) - SLACK
    return [
        (core.point(f), own + core.radius(world, f), f)
        for f in near
        if f.id != figure.id and not world.base(f, "template")
    ]


def _overlapped(bases: Iterable[tuple[Point, float, Figure]], at: Point) -> Figure | None:
    for centre, room, other in bases:
        if math.dist(at, centre) < room:
            return other
    return None


def path(world: World, figure: Figure, to: str) -> Sequence[Point] | None:
    """The shortest way that a figure can walk."""
    ways, there = routes(world, figure), parts.xy(to)
    return ways.path(core.point(figure), there) if ways.fits(there) else None


def way_to(world: World, figure: Figure, to: str) -> Way | None:
    """The shortest way on foot or, to another height, by one wall."""
    if walk := path(world, figure, to):
        return Way(walk, length(walk))
    start, end = core.body(world, figure), core.body(world, figure, to)
    lower, upper = (start, end) if start.foot < end.foot else (end, start)
    below = routes(world, figure, parts.location(*lower.at))
    feet = heights.feet_of_the_wall(core.table(world), world.closed, upper, lower.at) if start.foot != end.foot else ()
    for foot in filter(below.fits, feet):
        if walk := below.path(lower.at, foot):
            points, rise = (*walk, upper.at), upper.foot - lower.foot
            return Way(points if lower is start else points[::-1], length(points) + rise, rise)
    return None


def leap(world: World, figure: Figure, to: str) -> Way:
    start, end = core.body(world, figure), core.body(world, figure, to)
    inches = heights.length_of_a_jump(core.table(world), world.closed, start, end)
    return Way((start.at, end.at), inches, abs(end.foot - start.foot))


def allowance(world: World, figure: Figure) -> list[int]:
    """A figure's two MOV values, where it stands."""
    own, board = core.profile(world, figure), core.table(world)
    first, second = own.mov[0] + (own.mov[0] and world.bonus(figure, "mov1")), own.mov[1]
    if not (figure.at and not world.is_quick and board.special):
        return [first, second]
    start = parts.xy(orders.points_of(world, figure)[0])
    effects = board.effects_on(start, start, core.radius(world, figure))
    if is_at_home(own, effects):
        return [first + 1, second]
    return [max(0, inches - ("difficult" in effects)) for inches in (first, second)]


def is_at_home(own: Profile, effects: Collection[str]) -> bool:
    return any(own[kind] for kind in parts.TERRAIN_TYPES if kind in effects)


def moves_left(world: World, figure: Figure) -> list[int]:
    """The inches of each Move that the order still has room for."""
    order = orders.current(world)
    made = order.skills if figure.id in order.team else ()
    return allowance(world, figure)[sum(do in (orders.MOVE, orders.JUMP, orders.CLIMB) for do in made) :][
        : 2 - len(made)
    ]


def hindrance(world: World, figure: Figure, way: Sequence[Point]) -> str | None:
    """The reason why a figure would have to stop before the end of a way, or None."""
    board, radius, end = core.table(world), core.radius(world, figure), figure._replace(at=parts.location(*way[-1]))
    for other in orders.foes(world, figure):
        if math.dist(core.point(other), way[0]) > length(way) + _WIDEST or core.UNCONSCIOUS in other.marks:
            continue
        if core.is_marker(other) and core.in_contact(world, end, other):
            return f"nobody may touch {world.who(other)}"
        room = radius + core.radius(world, other) - core.CONTACT
        is_crossed = any(passing(leg, core.point(other), room) for leg in pairwise(way))
        if is_crossed and abs(core.level(world, other) - core.level(world, figure)) < 2:
            return f"{world.who(other)} is in the way"
    start = parts.xy(orders.points_of(world, figure)[0])
    if board.special and "difficult" not in board.effects_on(start, start, radius):
        legs = pairwise(along(way, max(0, length(way) - 2 * core.CONTACT)))
        effects = set[str]().union(*(board.effects_on(*leg, radius) for leg in legs))
        if "difficult" in effects and not is_at_home(core.profile(world, figure), effects):
            return "it must stop where it touches the Difficult Terrain"
    return None


def nearest_free(world: World, figure: Figure, at: Point, most: float = 12) -> str | None:
    """The nearest point to `at` on which a figure's base can stand, within `most` inches."""
    for ring in range(int(most * 4) + 1):
        for step in range(16 if ring else 1):
            there = _around(at, ring / 4, step * math.tau / 16)
            if not obstruction(world, figure, parts.xy(there)):
                return there
    return None


def clear_of_terrain(world: World, figure: Figure, at: str) -> str:
    """Return a point unchanged or, if it is over the edge of terrain, the nearest one that is not."""
    return at if fits(world, figure, parts.xy(at)) else nearest_free(world, figure, parts.xy(at), 1) or at


def beside(world: World, figure: Figure, other: Figure) -> list[str]:
    """The free points at which a figure's base touches another's."""
    centre, reach = core.point(other), core.radius(world, figure) + core.radius(world, other) + 0.08
    near = _bases_near(world, figure, centre, reach)
    bases = [base for base in near if math.dist(base[0], centre) < base[1] + reach + 0.1]
    ring = _ring(core.table(world), world.closed, core.radius(world, figure), centre, reach)
    level = core.level(world, other)
    return [at for at, height in ring if abs(height - level) <= 1 and not _overlapped(bases, parts.xy(at))]


@lru_cache(2048)
def _ring(
    board: TableBoard, closed: frozenset[str], radius: float, centre: Point, reach: float
) -> list[tuple[str, float]]:
    """The points round a centre that a base can stand on, each with its height."""
    ring = (_around(centre, reach, n * math.tau / 12) for n in range(12))
    inside = (
        at
        for at in ring
        if all(radius <= xy <= side - radius for xy, side in zip(parts.xy(at), board.size, strict=True))
    )
    return [(at, height) for at in inside if (height := board.level(parts.xy(at), radius, closed)) is not None]


def _around(centre: Point, inches: float, angle: float) -> str:
    return parts.location(centre[0] + inches * math.sin(angle), centre[1] + inches * math.cos(angle))


def toward(world: World, figure: Figure, way: Sequence[Point], inches: float) -> str | None:
    """The furthest point along a way that a move of so many inches can end on."""
    for short in range(int(min(inches, length(way)) * 4)):
        to = parts.location(*along(way, min(inches, length(way)) - short / 4)[-1])
        walked = None if obstruction(world, figure, parts.xy(to)) else path(world, figure, to)
        if walked and length(walked) <= inches + SLACK and to != figure.at:
            return to
    return None


def samples(way: Sequence[Point]) -> tuple[str, ...]:
    """The points of a move from which a trooper is seen and may shoot, both ends included."""
    return _samples(tuple(way))


@lru_cache(4096)
def _samples(way: tuple[Point, ...]) -> tuple[str, ...]:
    steps = max(1, math.ceil(length(way) / SAMPLED))
    inner = (along(way, length(way) * step / steps)[-1] for step in range(1, steps))
    return tuple(dict.fromkeys(parts.location(*point) for point in (way[0], *inner, way[-1])))


def facing_the_enemy(world: World, figure: Figure) -> str:
    """The facing toward the middle of the enemy, with the near ones counting most."""
    here, x, y = core.point(figure), 0.0, 0.0
    for enemy in core.troopers(
        world.seen_by(figure.side) if figure.side in core.SIDES else world, core.other(figure.side)
    ):
        there = core.point(enemy)
        weight = 1 / (1 + math.dist(here, there)) ** 2
        x, y = x + (there[0] - here[0]) * weight, y + (there[1] - here[1]) * weight
    return parts.bearing((0, 0), (x, y)) if x or y else "N" if figure.side == core.SIDE_A else "S"
