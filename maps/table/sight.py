"""Lines of fire between figures, and partial cover.

Three lines join the tops of two bodies: centre to centre, and side to side. One that passes over or beside all terrain
is enough to see. A body has cover if it touches a piece that hides its foot from the other's top, along one of them.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from opfor.maps.table.outlines import Floats, Outlines
from opfor.maps.table.parts import SOLID, Body, Piece, Point

TOUCHING = 0.25
"""The gap, in inches, within which a base counts as in contact."""
_SIDES = (0.0, 0.9, -0.9)
"""The three lines' offsets across a base, in radii. A sliver of its rim is not enough to be seen by."""
_SLIVER = 0.1
"""The inches of a body's top that must show."""

Line = tuple[Point, Point]
Flags = NDArray[np.bool_]


class View(NamedTuple):
    lines: tuple[Line, ...]
    """The lines that are clear."""
    near_cover: bool
    far_cover: bool


class Vista(NamedTuple):
    """The `View` from one body to each of many."""

    seen: Flags
    near_cover: Flags
    far_cover: Flags
    centres: Floats
    """The distance from its centre to each of theirs, on the flat."""


class Sight:
    """The sight across some terrain. `spots` are the points that `from_point` looks at, and `levels` their heights."""

    def __init__(self, pieces: Sequence[Piece], areas: Sequence[BaseGeometry], spots: Floats, levels: Floats) -> None:
        self._areas, self._spots, self._levels = np.array(areas, dtype=object), spots, levels
        self._tops = np.array([piece.top for piece in pieces], float)
        self._solid = np.array([piece.kind in SOLID for piece in pieces], bool)
        self._outlines = Outlines(areas)

    def _find_touched(self, point: Point, radius: float) -> Flags:
        return np.asarray(self._solid & (shapely.distance(self._areas, shapely.Point(point)) <= radius + TOUCHING))

    def _find_spots_touching(self, radius: float) -> Flags:
        """Return a flag for each piece and each spot, which is set if a base there touches that piece."""
        gaps = shapely.distance(self._areas[:, None], np.asarray(shapely.points(self._spots))[None])
        return np.asarray(self._solid[:, None] & (gaps <= radius + TOUCHING))

    def _trace(self, near: Body, far: Body, points: Floats, feet: Floats, touching: Flags) -> tuple[Flags, ...]:
        """For a body like `far` at each point: which of the three lines are clear, and who has cover."""
        asides, touched = (
            [(side * near.radius, side * far.radius) for side in _SIDES],
            self._touched(near.at, near.radius),
        )
        clear, covers = np.ones((len(asides), len(points)), bool), np.zeros((2, len(points)), bool)
        eye, eyes, apart = near.top - _SLIVER, feet + (far.top - far.foot - _SLIVER), np.hypot(*(points - near.at).T)
        crossings = self._outlines.crossings(near.at, points, asides)
        for side, row, (lines, pieces, share) in zip(_SIDES, clear, crossings, strict=True):
            top, there, gap = self._tops[pieces], eyes[lines], apart[lines]
            # The middle line may start from either edge of the lower body, and from the front edge of the higher.
            lean = 0 if side else np.where(eye > there, near.radius, -far.radius)
            steep = np.clip((share * gap - np.maximum(lean, 0)) / np.maximum(gap - np.abs(lean), 1e-9), 0, 1)
            row[lines[eye + (there - eye) * steep < top]] = False
            hides_near = near.foot + (there - near.foot) * share < top
            hides_far = eye + (feet[lines] - eye) * share < top
            covers[0, lines[hides_near & touched[pieces]]] = True
            covers[1, lines[hides_far & touching[pieces, lines]]] = True
        return clear, *(covers & clear.any(axis=0))

    def _look(self, near: Body, fars: tuple[Body, ...]) -> list[View]:
        """Return the view of each of some bodies of one size, such as those along a move."""
        touching = np.array([self._touched(far.at, far.radius) for far in fars]).T
        points, feet = np.array([far.at for far in fars], float), np.array([far.foot for far in fars], float)
        clear, near_cover, far_cover = (
            flags.T.tolist() for flags in self._trace(near, fars[0], points, feet, touching)
        )
        lines = (
            tuple(compress(_lines(near, far), flags)) if any(flags) else ()
            for far, flags in zip(fars, clear, strict=True)
        )
        return list(map(View, lines, near_cover, far_cover))

    def between(self, near: Body, far: Body) -> View:
        return self.along(near, (far,))[0]

    def _look_at_spots(self, near: Body, spot_radius: float) -> Vista:
        """Return the view of a standing figure of the usual height on each spot."""
        far, touching = Body((0, 0), spot_radius), self._spots_touching(spot_radius)
        clear, near_cover, far_cover = self._trace(near, far, self._spots, self._levels, touching)
        return Vista(np.asarray(clear.any(axis=0)), near_cover, far_cover, np.hypot(*(self._spots - near.at).T))

    # These caches are shared by all instances, as for `Routes`.
    along, from_point = lru_cache(2**11)(_look), lru_cache(1024)(_look_at_spots)
    _touched, _spots_touching = lru_cache(4096)(_find_touched), lru_cache(64)(_find_spots_touching)


def _lines(near: Body, far: Body) -> Iterator[Line]:
    gap = math.dist(near.at, far.at) or 1
    dx, dy = (far.at[1] - near.at[1]) / gap, (near.at[0] - far.at[0]) / gap
    starts, stops = ([(x + dx * side * r, y + dy * side * r) for side in _SIDES] for (x, y), r, *_ in (near, far))
    return zip(starts, stops, strict=True)


def passing(line: Line, centre: Point, radius: float) -> float:
    """The share of a line that comes before a circle which it passes through, or 0 if it passes through none."""
    ((x0, y0), (x1, y1)), (x, y) = line, centre
    dx, dy = x1 - x0, y1 - y0
    share = ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy or 1)
    return share if 0 < share < 1 and math.hypot(x0 + share * dx - x, y0 + share * dy - y) < radius else 0
