"""Where a base can stand and go."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from opfor.engine.core import PUBLIC, RULING, Figure, World
from opfor.engine.games.infinity.rules import core
from opfor.engine.games.infinity.rules.core import rules
from opfor.maps.table import parts
from opfor.maps.table.parts import Point
from opfor.maps.table.routes import Routes, along, length

SLACK = 0.05
"""The inches by which a move may seem too long, or bases to overlap, since points are given to a tenth."""
_WIDEST = 6
"""Two bases whose centres are further apart than this, in inches, do not overlap."""
SAMPLED = 1.5
"""Inches between the points of a move at which lines of fire are tried."""

rules.note(
    "MOV has two numbers, for an order's first and second Move. Distances are between the edges of bases.", PUBLIC
)
rules.note(
    "The table is flat: nobody climbs, jumps or goes prone. A base may pass others, but not end on one, and fits "
    "through a gap only if it is wide enough.",
    RULING,
)


def routes(world: World, figure: Figure) -> Routes:
    return core.table(world).routes(core.radius(world, figure), world.closed)


def obstruction(world: World, figure: Figure, at: Point) -> str | None:
    """The reason why a base cannot stand at a point, or None."""
    if not routes(world, figure).fits(at):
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
    return routes(world, figure).path(core.point(figure), parts.xy(to))


def nearest_free(world: World, figure: Figure, at: Point, most: float = 12) -> str | None:
    """The nearest point to `at` on which a figure's base can stand, within `most` inches."""
    for ring in range(int(most * 4) + 1):
        for step in range(16 if ring else 1):
            there = _around(at, ring / 4, step * math.tau / 16)
            if not obstruction(world, figure, parts.xy(there)):
                return there
    return None


def clear_of_terrain(world: World, figure: Figure, at: str) -> str:
    """Return a point unchanged or, if it is just inside terrain, the nearest one outside."""
    return at if routes(world, figure).fits(parts.xy(at)) else nearest_free(world, figure, parts.xy(at), 1) or at


def beside(world: World, figure: Figure, other: Figure) -> list[str]:
    """The free points at which a figure's base touches another's."""
    centre, reach = core.point(other), core.radius(world, figure) + core.radius(world, other) + 0.08
    near = _bases_near(world, figure, centre, reach)
    bases = [base for base in near if math.dist(base[0], centre) < base[1] + reach + 0.1]
    return [at for at in _ring(routes(world, figure), centre, reach) if not _overlapped(bases, parts.xy(at))]


@lru_cache(2048)
def _ring(ways: Routes, centre: Point, reach: float) -> list[str]:
    ring = (_around(centre, reach, n * math.tau / 12) for n in range(12))
    return [at for at in ring if ways.fits(parts.xy(at))]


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
    for enemy in core.troopers(world, core.other(figure.side)):
        there = core.point(enemy)
        weight = 1 / (1 + math.dist(here, there)) ** 2
        x, y = x + (there[0] - here[0]) * weight, y + (there[1] - here[1]) * weight
    return parts.bearing((0, 0), (x, y)) if x or y else "N" if figure.side == core.SIDE_A else "S"
