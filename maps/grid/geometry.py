"""A grid board as shapely geometry. A square is one unit across, with x to the east and y to the south."""

import math
from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache
from itertools import chain, repeat
from typing import cast

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from opfor.maps.grid.model import Grid
from opfor.maps.grid.squares import AHEAD, square_xy
from opfor.maps.shape import Shape

Point = tuple[int, int]
Segment = tuple[Point, Point]
Flags = NDArray[np.bool_]
Numbers = NDArray[np.intp]

_TRIM = 1 / 1024
"""The length trimmed from both ends of a blocking edge, so that a line may graze its corner. Exact up to 512 across."""


class Geometry:
    def __init__(self, board: Grid) -> None:
        self._board = board
        self._obstacles = lru_cache(16)(self._find_obstacles)

    def centre(self, square: str) -> shapely.Point:
        x, y = square_xy(square)
        return shapely.Point(x + 0.5, y + 0.5)

    def footprint(self, corner: str, size: int = 1) -> shapely.Polygon:
        """The ground under a figure `size` squares across with its top left on `corner`."""
        x, y = square_xy(corner)
        return shapely.box(x, y, x + size, y + size)

    def area(self, squares: Iterable[str]) -> BaseGeometry:
        return shapely.union_all(_strips(map(square_xy, squares))).simplify(0)

    @cached_property
    def floor(self) -> BaseGeometry:
        return shapely.union_all(_strips(self._board.xy.values())).simplify(0)

    @cached_property
    def walls(self) -> BaseGeometry:
        """The edge of the floor, and the thin walls. Windows are left out."""
        return shapely.line_merge(_lines(*self._wall_sides))

    @cached_property
    def windows(self) -> BaseGeometry:
        return shapely.MultiLineString([_between(*window) for window in self._board.windows])

    def door(self, name: str) -> shapely.LineString:
        return shapely.LineString(_between(*self._board.doors[name].between))

    def shapes(self, *, still: bool = False) -> list[Shape]:
        """Return the board's shapes. A `still` picture's are strips and long lines, which are far cheaper to make."""
        places = self._board.places.items()
        if still:
            north, south, west, east = self._floor_beside
            floor, walls = _joined(self._board.xy.values()), _lines(*self._wall_sides)
            squares = [Shape("location", "", _lines(north & south, west & east))]
        else:
            xs, ys = np.array(list(self._board.xy.values())).T
            floor, walls = self.floor, self.walls
            squares = [*map(Shape, repeat("location"), self._board.xy, np.asarray(shapely.box(xs, ys, xs + 1, ys + 1)))]
        return [
            Shape("floor", "", floor),
            *(Shape("place", name, _joined(map(square_xy, at)) if still else self.area(at)) for name, at in places),
            *squares,
            *([Shape("fence", "", self.windows)] if self._board.windows else []),
            Shape("wall", "", walls),
            *(Shape("door", name, self.door(name)) for name in self._board.doors),
        ]

    def sees(
        self, origin: str, target: str, closed: frozenset[str] | None = None, blockers: Collection[str] = ()
    ) -> bool:
        """Work out sight by geometry. `GridBoard.sees` gives the same answer much faster."""
        if origin == target:
            return True
        closed = self._board.closed if closed is None else closed
        trimmed, arms = self._obstacles(closed, frozenset(blockers) - {origin, target})
        line = shapely.LineString([self.centre(origin), self.centre(target)])
        if trimmed.intersects(line):
            return False
        # No single predicate stops a line that slips between two edges meeting at a point.
        (x, y), (dx, dy) = self._board.xy[origin], self._board.offset(origin, target)
        parts = 2 * math.gcd(dx, dy)
        for part in range(1, parts, 2):
            point = x + 0.5 + dx * part / parts, y + 0.5 + dy * part / parts
            if len({dx * ay - dy * ax > 0 for ax, ay in arms.get((round(point[0], 6), round(point[1], 6)), ())}) == 2:
                return False
        return True

    def _find_obstacles(
        self, closed: frozenset[str], blockers: frozenset[str]
    ) -> tuple[BaseGeometry, dict[tuple[float, float], list[Point]]]:
        """The blocking edges, trimmed, and the directions in which they leave each lattice point."""
        segments = self._wall_segments | {_between(*self._board.doors[name].between) for name in closed}
        segments |= {_side(self._board.xy[square], way) for square in blockers for way in AHEAD.values()}
        arms: dict[tuple[float, float], list[Point]] = {}
        trimmed = []
        for (x0, y0), (x1, y1) in segments:
            dx, dy = x1 - x0, y1 - y0
            arms.setdefault((x0, y0), []).append((dx, dy))
            arms.setdefault((x1, y1), []).append((-dx, -dy))
            trimmed.append([(x0 + dx * _TRIM, y0 + dy * _TRIM), (x1 - dx * _TRIM, y1 - dy * _TRIM)])
        lines = shapely.MultiLineString(trimmed)
        shapely.prepare(lines)
        return lines, arms

    @cached_property
    def _floor_beside(self) -> tuple[Flags, Flags, Flags, Flags]:
        """Flags for floor north and south of each horizontal side, and west and east of each vertical one."""
        board = self._board
        floor = np.pad(np.fromiter(map(bool, board.cells), bool).reshape(board.height, board.width), 1)
        return floor[:-1, 1:-1], floor[1:, 1:-1], floor[1:-1, :-1], floor[1:-1, 1:]

    @cached_property
    def _wall_sides(self) -> tuple[Flags, Flags]:
        """Flags for the horizontal and the vertical sides that are walls, by the row and column of their first end."""
        north, south, west, east = self._floor_beside
        level, upright = north ^ south, west ^ east
        for wall in self._board.walls:
            if any(square in self._board.xy for square in wall):
                (x, y), (end, _) = _between(*wall)
                (level if end > x else upright)[y, x] = True
        return level, upright

    @cached_property
    def _wall_segments(self) -> set[Segment]:
        level, upright = (np.argwhere(sides).tolist() for sides in self._wall_sides)
        return {((x, y), (x + 1, y)) for y, x in level} | {((x, y), (x, y + 1)) for y, x in upright}


def _runs(flags: Flags) -> tuple[Numbers, Numbers, Numbers]:
    """The row, first column and end of each unbroken run of true values."""
    rows, changes = np.diff(flags, axis=1, prepend=False, append=False).nonzero()
    return rows[::2], changes[::2], changes[1::2]


def _strips(squares: Iterable[Point]) -> NDArray[np.object_]:
    """Rectangles one square high that cover some squares."""
    xs, ys = np.fromiter(chain.from_iterable(squares), int).reshape(-1, 2).T
    if not len(xs):
        return np.array([], dtype=object)
    left, top = xs.min(), ys.min()
    inside = np.zeros((ys.max() - top + 1, xs.max() - left + 1), bool)
    inside[ys - top, xs - left] = True
    rows, starts, ends = _runs(inside)
    return np.asarray(shapely.box(starts + left, rows + top, ends + left, rows + top + 1))


def _joined(squares: Iterable[Point]) -> BaseGeometry:
    return cast(BaseGeometry, shapely.multipolygons(_strips(squares)))


def _lines(level: Flags, upright: Flags) -> BaseGeometry:
    """Some sides of squares, joined into the longest straight lines."""
    (ys, lefts, rights), (xs, tops, bottoms) = _runs(level), _runs(upright.T)
    ends = np.concatenate([np.column_stack([lefts, ys, rights, ys]), np.column_stack([xs, tops, xs, bottoms])])
    if not len(ends):
        return shapely.MultiLineString()
    return cast(BaseGeometry, shapely.multilinestrings(ends.reshape(-1, 2, 2)))


def _between(one: str, other: str) -> Segment:
    (x0, y0), (x1, y1) = square_xy(one), square_xy(other)
    return _side((x0, y0), (x1 - x0, y1 - y0))


def _side(square: Point, way: Point) -> Segment:
    """The side of a square that lies that way."""
    x, y = square[0] + (way[0] > 0), square[1] + (way[1] > 0)
    return (x, y), (x + abs(way[1]), y + abs(way[0]))
