"""Zones as shapely polygons: which of them touch, and which a line passes through."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from opfor.maps.errors import InputError
from opfor.maps.zones.parts import Point, Zone

SLACK = 0.03
"""Outlines drawn by hand may miss or overlap each other by this much, and still meet."""
SHORTEST_BORDER = 0.15
_ASIDE = 1e-5
"""How far a line of sight is moved to each side, so that it passes a corner and never through it."""
_WIDEST_GAP = 5 * SLACK
"""The widest gap that a line of sight may cross, since a slanting one crosses the slack between zones the long way."""


class Geometry:
    def __init__(self, zones: Mapping[str, Zone]) -> None:
        self.polygons = {name: _polygon(name, zone) for name, zone in zones.items()}
        self.centres = {name: _centre(polygon) for name, polygon in self.polygons.items()}
        self._names = list(zones)
        self._tree = shapely.STRtree(list(self.polygons.values()))
        self.borders: dict[tuple[str, str], BaseGeometry] = {}
        """The line that each pair of neighbours share. The zone that is listed first comes first."""
        near = self._tree.query(self._tree.geometries, predicate="dwithin", distance=SLACK).T.tolist() if zones else []
        for first, second in sorted(pair for pair in near if pair[0] < pair[1]):
            one, other = self._names[first], self._names[second]
            if line := self._shared(one, other):
                self.borders[one, other] = line

    def area(self, zones: Iterable[str]) -> BaseGeometry:
        grown = shapely.buffer([self.polygons[zone] for zone in zones], SLACK / 2, join_style="mitre")
        return shapely.union_all(grown).buffer(-SLACK / 2, join_style="mitre").simplify(1e-6)

    @cached_property
    def floor(self) -> BaseGeometry:
        return self.area(self.polygons)

    @cached_property
    def junctions(self) -> list[tuple[str, ...]]:
        """The groups of four or more zones that meet at one point."""
        corners = shapely.points(shapely.get_coordinates(self._tree.geometries))
        groups: dict[int, list[int]] = {}
        for corner, zone in self._tree.query(corners, predicate="dwithin", distance=2 * SLACK).T.tolist():
            groups.setdefault(corner, []).append(zone)
        found = sorted({tuple(sorted(group)) for group in groups.values() if len(group) >= 4})
        return [tuple(self._names[zone] for zone in group) for group in found]

    def walks(self, origin: str, target: str) -> Iterator[list[str]]:
        """The zones under the line between two centres, in order, passing any corner on its left and then its right.

        A walk that leaves the board is left out.
        """
        (x0, y0), (x1, y1) = self.centres[origin], self.centres[target]
        length = ((x1 - x0) ** 2 + (y1 - y0) ** 2) ** 0.5
        ux, uy = (x1 - x0) / length, (y1 - y0) / length
        for aside in (_ASIDE, -_ASIDE):
            line = shapely.LineString([(x0 - uy * aside, y0 + ux * aside), (x1 - uy * aside, y1 + ux * aside)])
            hit = self._tree.query(line, predicate="intersects")
            inside = shapely.intersection(self._tree.geometries[hit], line)
            pieces, owners = shapely.get_parts(inside, return_index=True)
            spans = []
            for piece, owner in zip(pieces, owners, strict=True):
                along = [(x - x0) * ux + (y - y0) * uy for x, y in shapely.get_coordinates(piece).tolist()]
                if max(along) > min(along):
                    spans.append((min(along), max(along), self._names[hit[owner]]))
            spans.sort()
            if all(later[0] - earlier[1] <= _WIDEST_GAP for earlier, later in pairwise(spans)):
                yield [zone for _, _, zone in spans]

    def _shared(self, one: str, other: str) -> BaseGeometry | None:
        first, second = self.polygons[one], self.polygons[other]
        if first.intersection(second).buffer(-SLACK / 2).area:
            raise InputError(f"the zones {one} and {other} overlap. Move a corner of one of them.")
        snapped = shapely.snap(first, second, SLACK)
        common = snapped.boundary.intersection(shapely.snap(second, snapped, SLACK).boundary)
        lines = [part for part in shapely.get_parts(common) if part.length]
        # Snapping can miss a slanting side that has other corners close to its ends.
        near = first.boundary.intersection(second.buffer(SLACK))
        if near.length - common.length > SHORTEST_BORDER + 2 * SLACK:
            sides = (shapely.LineString(ends) for part in shapely.get_parts(near) for ends in pairwise(part.coords))
            lines = [side for side in sides if side.length > 2 * SLACK]
        if sum(line.length for line in lines) < SHORTEST_BORDER:
            return None
        return shapely.line_merge(shapely.MultiLineString(lines))


def _polygon(name: str, zone: Zone) -> shapely.Polygon:
    polygon = shapely.Polygon(zone.shape)
    if not polygon.is_valid:
        raise InputError(f"the outline of the zone {name} crosses itself, or has no inside.")
    if polygon.buffer(-2 * SLACK).is_empty:
        raise InputError(f"the zone {name} is too thin to stand in. A usual zone is 1 across.")
    return polygon


def _centre(polygon: shapely.Polygon) -> Point:
    """The centroid, unless the zone bends round it."""
    inner = polygon.buffer(-2 * SLACK)
    centre = polygon.centroid if inner.contains(polygon.centroid) else inner.point_on_surface()
    return round(centre.x, 9), round(centre.y, 9)
