"""Turning lines drawn anywhere into walls and doors between squares, for the importers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from opfor.maps.errors import InputError
from opfor.maps.grid.board import GridBoard
from opfor.maps.grid.limits import MAX_SIDE
from opfor.maps.grid.squares import square_name

Edge = tuple[str, str]

_NUDGE = np.array([0.50013, 0.50007])
"""A square's centre, moved a hair, so that a line through the very middle falls on one side of it."""


class Imported(NamedTuple):
    board: GridBoard
    notes: list[str]
    """What was assumed or approximated."""


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InputError(f"is {width} by {height} squares. A board may be from 1 to {MAX_SIDE} a side.")


def _cells(shape: BaseGeometry, width: int, height: int) -> np.ndarray:
    """The column and row of each square in or beside a shape's bounds."""
    left, top, right, bottom = (int(np.clip(edge, -1, MAX_SIDE)) for edge in shape.bounds)
    xs, ys = np.arange(max(0, left - 1), min(width, right + 1)), np.arange(max(0, top - 1), min(height, bottom + 1))
    return np.stack([np.repeat(xs, len(ys)), np.tile(ys, len(xs))], axis=1)


def covered(shape: BaseGeometry, width: int, height: int) -> list[tuple[int, int]]:
    """The squares whose centres a shape covers."""
    cells = _cells(shape, width, height)
    return [(int(x), int(y)) for x, y in cells[shapely.contains_xy(shape, *(cells + _NUDGE).T)]]


def crossed(lines: Iterable[BaseGeometry], width: int, height: int) -> list[Edge]:
    """The pairs of side-by-side squares whose centres some line parts."""
    found: dict[Edge, None] = {}
    for line in lines:
        cells = _cells(line, width, height)
        for step in ((1, 0), (0, 1)):
            starts = cells[(cells + step < (width, height)).all(axis=1)]
            if not len(starts):
                continue
            links = shapely.linestrings(np.stack([starts + _NUDGE, starts + step + _NUDGE], axis=1))
            for x, y in starts[shapely.intersects(line, links)].tolist():
                found[square_name(x, y), square_name(x + step[0], y + step[1])] = None
    return list(found)


def nearest_edge(line: BaseGeometry, width: int, height: int) -> list[Edge]:
    """For a door too narrow to part two centres: the side of a square that it best stands for, if on the board."""
    left, top, right, bottom = line.bounds
    x, y = (left + right) / 2, (top + bottom) / 2
    upright = bottom - top > right - left
    (x1, y1), (dx, dy) = ((round(x), int(y // 1)), (1, 0)) if upright else ((int(x // 1), round(y)), (0, 1))
    inside = x1 - dx >= 0 and y1 - dy >= 0 and x1 < width and y1 < height
    return [(square_name(x1 - dx, y1 - dy), square_name(x1, y1))] if inside else []


def off_grid(points: Sequence[Sequence[float]]) -> bool:
    """Whether a line leaves the grid's lines anywhere."""
    ends = np.array(points, dtype=float)
    on_line = np.abs(ends - ends.round()) < 0.03
    level = np.abs(np.diff(ends, axis=0)) < 0.03
    return not bool((on_line[:-1] & level).any(axis=1).all())
