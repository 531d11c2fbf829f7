"""Routes for one size of base: a visibility graph round the corners of the terrain, grown by the base's radius."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

import networkx as nx
import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from opfor.maps.table.outlines import Floats as Floats
from opfor.maps.table.outlines import Outlines
from opfor.maps.table.parts import Point

_SLACK = 0.01
"""How far a base may seem to overlap terrain, in inches, and how far clear of it a route's corners stand."""
_ARC = 8
"""Segments to a quarter circle. With fewer, a large base would clip a corner by more than the slack."""


def length(path: Sequence[Point]) -> float:
    return sum(math.dist(*leg) for leg in pairwise(path))


def along(path: Sequence[Point], inches: float) -> list[Point]:
    """The first so many inches of a path."""
    walked = [path[0]]
    for (x0, y0), (x1, y1) in pairwise(path):
        if (leg := math.hypot(x1 - x0, y1 - y0)) > inches:
            return [*walked, (x0 + (x1 - x0) * inches / leg, y0 + (y1 - y0) * inches / leg)]
        walked.append((x1, y1))
        inches -= leg
    return walked


class Routes:
    """The routes for one size of base. `to_spots` measures to all the `spots` at once."""

    def __init__(self, solids: Sequence[BaseGeometry], size: Point, radius: float, spots: Floats) -> None:
        self._size, self._radius, self._spots = size, radius, spots
        self._barred = shapely.union_all([solid.buffer(radius - _SLACK, quad_segs=_ARC) for solid in solids])
        shapely.prepare(self._barred)
        self._outlines = Outlines([self._barred])
        # A square corner stands clear of the round one that the base needs, so no route cuts it.
        grown = [solid.buffer(radius + _SLACK, join_style="mitre", mitre_limit=2) for solid in solids]
        corners = np.unique(shapely.get_coordinates(grown).round(3), axis=0).reshape(-1, 2)
        self.corners: Floats = corners[self.fit(corners)]
        self._legs = self._from_corners(self.corners)
        self._far, self._next = _all_pairs(self._legs)

    @cached_property
    def graph(self) -> nx.Graph[Point]:
        """The corners, joined where a base can go straight from one to the other."""
        graph: nx.Graph[Point] = nx.Graph()
        points = [(x, y) for x, y in self.corners.tolist()]
        graph.add_nodes_from(points)
        pairs = zip(*np.nonzero(np.triu(np.isfinite(self._legs), 1)), strict=True)
        graph.add_weighted_edges_from((points[a], points[b], self._legs[a, b]) for a, b in pairs)
        return graph

    def fit(self, points: Floats) -> NDArray[np.bool_]:
        """Return a flag for each point that a base can stand on, wholly on the table and clear of the terrain."""
        inside = ((points >= self._radius - _SLACK) & (points <= np.array(self._size) - self._radius + _SLACK)).all(-1)
        return np.asarray(inside & ~shapely.intersects_xy(self._barred, points[..., 0], points[..., 1]))

    def _fits(self, point: Point) -> bool:
        margin = self._radius - _SLACK
        inside = margin <= point[0] <= self._size[0] - margin and margin <= point[1] <= self._size[1] - margin
        return inside and not shapely.intersects_xy(self._barred, *point)

    def _straight(self, origin: Point, targets: Floats) -> Floats:
        """The length of each straight move, or infinity where terrain is in the way."""
        lengths: Floats = np.hypot(*(targets - origin).T)
        if shapely.intersects_xy(self._barred, *origin):
            return np.where(lengths > 0, np.inf, 0)
        lengths[self._outlines.blocked(origin, targets)] = np.inf
        return lengths

    def _from_corners(self, targets: Floats) -> Floats:
        rows = [self._straight((x, y), targets) for x, y in self.corners.tolist()]
        return np.array(rows).reshape(len(self.corners), len(targets))

    def _measure_corners(self, point: Point) -> Floats:
        return self._straight(point, self.corners)

    @cached_property
    def _corners_to_spots(self) -> NDArray[np.float32]:
        return self._from_corners(self._spots).astype(np.float32)

    def _by_corners(self, point: Point) -> Floats:
        seen = np.isfinite(direct := self._to_corners(point))
        return np.asarray(np.min(direct[seen, None] + self._far[seen], axis=0, initial=np.inf))

    def _measure_spots(self, point: Point) -> Floats:
        by_corners = self._by_corners(point).astype(np.float32)[:, None]
        round_about = np.min(by_corners + self._corners_to_spots, axis=0, initial=np.inf)
        return np.asarray(np.minimum(self._straight(point, self._spots), round_about))

    def _find_path(self, origin: Point, target: Point) -> tuple[Point, ...] | None:
        """Return a shortest path, both ends included, or None if there is none."""
        if origin == target or not self._barred.intersects(shapely.LineString([origin, target])):
            return origin, target
        out, back = self._to_corners(origin), self._to_corners(target)
        firsts, lasts = np.flatnonzero(np.isfinite(out)), np.flatnonzero(np.isfinite(back))
        totals = out[firsts, None] + self._far[np.ix_(firsts, lasts)] + back[lasts]
        if not totals.size or not np.isfinite(totals.min()):
            return None
        row, column = np.unravel_index(totals.argmin(), totals.shape)
        passed, last = [firsts[row]], lasts[column]
        while passed[-1] != last:
            passed.append(self._next[passed[-1], last])
        return origin, *((x, y) for x, y in self.corners[passed].tolist()), target

    # These caches are shared by all instances, since a train's doors alone make dozens of instances.
    fits, path = lru_cache(4096)(_fits), lru_cache(4096)(_find_path)
    _to_corners, to_spots = lru_cache(2048)(_measure_corners), lru_cache(1024)(_measure_spots)


def _all_pairs(legs: Floats) -> tuple[Floats, NDArray[np.intp]]:
    """Floyd and Warshall's shortest distances, and the next corner on each way."""
    far, onward = legs.copy(), np.tile(np.arange(len(legs)), (len(legs), 1))
    for via in range(len(legs)):
        through = far[:, via, None] + far[via]
        shorter = through < far - 1e-9
        np.copyto(onward, onward[:, via, None].copy(), where=shorter)
        np.copyto(far, through, where=shorter)
    return far, onward
