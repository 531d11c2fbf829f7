"""A grid board as shapely geometry. A square is one unit across, with x to the east and y to the south."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import shapely
from shapely.geometry.base import BaseGeometry

from opfor.maps.board import Shape
from opfor.maps.grid.squares import AHEAD, square_xy

if TYPE_CHECKING:
    from opfor.maps.grid.board import GridBoard

Point = tuple[int, int]
Segment = tuple[Point, Point]

_TRIM = 1 / 1024
"""Taken from both ends of a blocking edge, so that a line may graze its corner. Exact on boards up to 512 across."""


class Geometry:
    def __init__(self, board: GridBoard) -> None:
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
        return shapely.union_all([self.footprint(square) for square in squares]).simplify(0)

    @cached_property
    def floor(self) -> BaseGeometry:
        return self.area(self._board.xy)

    @cached_property
    def walls(self) -> BaseGeometry:
        """The edge of the floor, and the thin walls."""
        return shapely.line_merge(shapely.MultiLineString(sorted(self._wall_segments)))

    def door(self, name: str) -> shapely.LineString:
        return shapely.LineString(self._door_segment(name))

    def shapes(self) -> list[Shape]:
        return [
            Shape("floor", "", self.floor),
            *(Shape("place", name, self.area(inside)) for name, inside in self._board.places.items()),
            *(Shape("location", square, self.footprint(square)) for square in self._board.xy),
            Shape("wall", "", self.walls),
            *(Shape("door", name, self.door(name)) for name in self._board.doors),
        ]

    def sees(
        self, origin: str, target: str, closed: frozenset[str] | None = None, blockers: Collection[str] = ()
    ) -> bool:
        """Sight by geometry. `GridBoard.sees` gives the same answer much faster."""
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
        segments = self._wall_segments | {self._door_segment(name) for name in closed}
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
    def _wall_segments(self) -> set[Segment]:
        board = self._board
        return {
            _side(xy, way)
            for square, xy in board.xy.items()
            for facing, way in AHEAD.items()
            if board.ahead(square, facing) is None
        }

    def _door_segment(self, name: str) -> Segment:
        (x0, y0), (x1, y1) = map(square_xy, self._board.doors[name].between)
        return _side((x0, y0), (x1 - x0, y1 - y0))


def _side(square: Point, way: Point) -> Segment:
    """The side of a square that lies that way."""
    x, y = square[0] + (way[0] > 0), square[1] + (way[1] > 0)
    return (x, y), (x + abs(way[1]), y + abs(way[0]))
