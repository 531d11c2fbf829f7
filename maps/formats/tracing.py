"""Turning shapes drawn anywhere into solid squares and thin walls, for the importers. A square is one unit across."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from opfor.maps.errors import InputError
from opfor.maps.grid.board import GridBoard
from opfor.maps.grid.limits import MAX_SIDE, MAX_WALLS, check_count
from opfor.maps.grid.squares import square_name

Cells = NDArray[np.int64]
"""An array of squares, each a column and a row."""
Side = tuple[int, int, int, int]
"""The side between two squares: the column and row of the western or northern one, and then of the other."""

MAX_POINTS = 500_000
"""The limit for all of a map's lines and outlines."""
MAX_COVERAGE = 32 * MAX_SIDE**2
"""The squares that all of a map's shapes may span, overlaps included."""

_CENTRE = np.array([0.50013, 0.50007])
"""A square's centre, moved very slightly, so that a line through the exact middle falls on one side of it."""


class Imported(NamedTuple):
    board: GridBoard
    notes: list[str]
    """What was assumed, approximated or passed over."""


class Frame(NamedTuple):
    """A rectangle of squares: its first column and row, and the column and row after its last."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, shape: BaseGeometry) -> "Frame":
        """The squares whose centres are within a shape's bounds. There may be none."""
        (left, top), (right, bottom) = np.ceil(np.reshape(shape.bounds, (2, 2)) - _CENTRE).astype(int).tolist()
        return cls(left, top, right, bottom)

    def holds(self, cells: Cells) -> NDArray[np.bool_]:
        return np.asarray(((cells >= self[:2]) & (cells < self[2:])).all(axis=1))


class Tracer:
    """A tracer of one map's shapes. It refuses the map once they have cost too much work."""

    def __init__(self) -> None:
        self._spanned = 0

    def spend(self, squares: int) -> None:
        self._spanned += squares
        if self._spanned > MAX_COVERAGE:
            raise InputError(f"has shapes that span over {MAX_COVERAGE:,} squares in all, which is the limit.")

    def covered(self, shape: BaseGeometry, within: Frame | None = None) -> Cells:
        """The squares whose centres a shape covers, column by column."""
        left, top, right, bottom = Frame.of(shape)
        if within:
            left, top = max(left, within.left), max(top, within.top)
            right, bottom = min(right, within.right), min(bottom, within.bottom)
        if right <= left or bottom <= top or shapely.get_dimensions(shape) < 2:
            return np.zeros((0, 2), np.int64)
        check_count((right - left) * (bottom - top), MAX_SIDE**2, "squares under one tile")
        self.spend((right - left) * (bottom - top))
        shapely.prepare(shape)
        cells = np.mgrid[left:right, top:bottom].reshape(2, -1).T.astype(np.int64)
        return np.asarray(cells[shapely.contains_xy(shape, *(cells + _CENTRE).T)])

    def crossed(self, lines: Iterable[BaseGeometry], frame: Frame) -> NDArray[np.int64]:
        """Return the `Side`s, in reading order, between the squares whose centres some line or outline separates."""
        points, owners = shapely.get_coordinates(np.array(list(lines), dtype=object), return_index=True)
        joined, points = np.flatnonzero(owners[1:] == owners[:-1]), points - _CENTRE - frame[:2]
        starts, ends, size = points[joined], points[joined + 1], (frame.right - frame.left, frame.bottom - frame.top)
        codes = []
        for along, across in (0, 1), (1, 0):
            # Find where each segment crosses each row of centres, and then each column.
            low, high = (np.ceil(pick(starts[:, across], ends[:, across])) for pick in (np.minimum, np.maximum))
            first, last = (np.clip(edge, 0, size[across]).astype(np.int64) for edge in (low, high))
            counts = last - first
            self.spend(8 * int(counts.sum()))
            segments = np.arange(len(counts)).repeat(counts)
            lanes = np.arange(len(segments)) + (last - counts.cumsum()).repeat(counts)
            start, span = starts[segments], (ends - starts)[segments]
            before = np.floor(start[:, along] + (lanes - start[:, across]) * span[:, along] / span[:, across])
            inside = (before >= 0) & (before < size[along] - 1)
            xs, ys = (before[inside].astype(np.int64), lanes[inside])[:: 1 if along == 0 else -1]
            codes.append(2 * (ys * size[0] + xs) + along)
        cells, down = np.divmod(np.unique(np.concatenate(codes)), 2)
        ys, xs = np.divmod(cells, size[0])
        return np.column_stack([xs, ys, xs + 1 - down, ys + down])


def named(sides: Iterable[Side]) -> list[tuple[str, str]]:
    return [(square_name(x0, y0), square_name(x1, y1)) for x0, y0, x1, y1 in sides]


def listed(sides: NDArray[np.int64]) -> list[Side]:
    check_count(len(sides), MAX_WALLS, "thin walls and windows")
    return [(x0, y0, x1, y1) for x0, y0, x1, y1 in sides.tolist()]


def separates(line: BaseGeometry, side: Side) -> bool:
    """True if two squares' centres are on opposite sides of a straight line, however far it is extended."""
    (x0, y0), (x1, y1) = line.coords
    hands = [(x1 - x0) * (y - y0) > (y1 - y0) * (x - x0) for x, y in np.reshape(side, (2, 2)) + _CENTRE]
    return bool(hands[0] != hands[1])


def nearest_side(line: BaseGeometry) -> Side:
    """The side of a square that a short line best stands for. It may be off the board."""
    left, top, right, bottom = line.bounds
    x, y = (left + right) / 2, (top + bottom) / 2
    if bottom - top > right - left:
        return round(x) - 1, math.floor(y), round(x), math.floor(y)
    return math.floor(x), round(y) - 1, math.floor(x), round(y)


def off_grid(line: BaseGeometry) -> bool:
    """True if a line leaves the grid's lines anywhere."""
    ends = shapely.get_coordinates(line)
    on_line = np.abs(ends - ends.round()) < 0.03
    level = np.abs(np.diff(ends, axis=0)) < 0.03
    return not bool((on_line[:-1] & level).any(axis=1).all())
