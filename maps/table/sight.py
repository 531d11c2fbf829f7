"""Lines of fire between round bases, and partial cover.

Three lines join two bases: centre to centre, and side to side. One clear line is enough to see. A base has cover if it
touches a piece that one of the lines crosses.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from opfor.maps.table.outlines import Floats, Outlines
from opfor.maps.table.parts import Point

TOUCHING = 0.25
"""The gap, in inches, within which a base counts as in contact."""
_SIDES = (0.0, 0.9, -0.9)
"""The three lines' offsets across a base, in radii. A sliver of its rim is not enough to be seen by."""

Line = tuple[Point, Point]
Flags = NDArray[np.bool_]


class View(NamedTuple):
    lines: tuple[Line, ...]
    """The lines that are clear."""
    near_cover: bool
    far_cover: bool


class Vista(NamedTuple):
    """The `View` from one base to each of many."""

    seen: Flags
    near_cover: Flags
    far_cover: Flags
    centres: Floats
    """The distance from its centre to each of theirs."""


class Sight:
    def __init__(self, opaque: Sequence[BaseGeometry], solid: Sequence[BaseGeometry], spots: Floats) -> None:
        self._opaque, self._solid, self._spots = shapely.union_all(opaque), np.array(solid, dtype=object), spots
        shapely.prepare(self._opaque)
        shapely.prepare(self._solid)
        self._outlines = Outlines([*solid, self._opaque])

    def _find_touched(self, point: Point, radius: float) -> NDArray[np.object_]:
        return self._solid[shapely.distance(self._solid, shapely.Point(point)) <= radius + TOUCHING]

    def _look(self, near: Point, near_radius: float, far: Point, far_radius: float) -> View:
        gap = math.dist(near, far) or 1
        dx, dy = (far[1] - near[1]) / gap, (near[0] - far[0]) / gap
        ends = (near, near_radius), (far, far_radius)
        starts, stops = ([(x + dx * side * r, y + dy * side * r) for side in _SIDES] for (x, y), r in ends)
        lines = list(zip(starts, stops, strict=True))
        drawn = shapely.linestrings(lines)
        blocked = shapely.intersects(self._opaque, drawn).tolist()
        if all(blocked):
            return View((), False, False)
        touched = self._touched(near, near_radius), self._touched(far, far_radius)
        covers = (bool(len(pieces) and shapely.intersects(pieces[:, None], drawn).any()) for pieces in touched)
        return View(tuple(line for line, stopped in zip(lines, blocked, strict=True) if not stopped), *covers)

    def _find_spots_touching(self, radius: float) -> Flags:
        """Return a flag for each piece and each spot, which is set if a base there touches that piece."""
        gaps = shapely.distance(self._solid[:, None], np.asarray(shapely.points(self._spots))[None])
        return np.asarray(gaps <= radius + TOUCHING)

    def _look_at_spots(self, point: Point, radius: float, spot_radius: float) -> Vista:
        asides, touching = [(side * radius, side * spot_radius) for side in _SIDES], self._spots_touching(spot_radius)
        touched = shapely.distance(self._solid, shapely.Point(point)) <= radius + TOUCHING
        stopped, (near, far) = np.zeros((len(asides), len(self._spots)), bool), np.zeros((2, len(self._spots)), bool)
        for row, (spots, pieces) in zip(stopped, self._outlines.crossings(point, self._spots, asides), strict=True):
            solid = pieces < len(self._solid)
            row[spots[~solid]] = True
            spots, pieces = spots[solid], pieces[solid]
            near[spots[touched[pieces]]] = far[spots[touching[pieces, spots]]] = True
        seen = ~stopped.all(axis=0)
        return Vista(np.asarray(seen), near & seen, far & seen, np.hypot(*(self._spots - point).T))

    # These caches are shared by all instances, as for `Routes`.
    between, from_point = lru_cache(2**14)(_look), lru_cache(1024)(_look_at_spots)
    _touched, _spots_touching = lru_cache(4096)(_find_touched), lru_cache(64)(_find_spots_touching)


def cuts(line: Line, centre: Point, radius: float) -> bool:
    """True if a line passes through a base."""
    ((x0, y0), (x1, y1)), (x, y) = line, centre
    dx, dy = x1 - x0, y1 - y0
    share = ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy or 1)
    return 0 < share < 1 and math.hypot(x0 + share * dx - x, y0 + share * dy - y) < radius
