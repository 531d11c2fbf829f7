"""Changes to zones that are being drawn: lay a grid, draw an outline, cut and merge. Outlines never overlap."""

from collections.abc import Mapping, Sequence
from itertools import count, product
from math import dist, floor
from string import ascii_lowercase

import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points, split

from opfor.maps.errors import InputError
from opfor.maps.grid.squares import square_name
from opfor.maps.zones.geometry import SLACK
from opfor.maps.zones.parts import Point, Zone

Zones = dict[str, Zone]

SNAP = 0.12
"""The distance within which a touch snaps to a zone's corner or side, or to a line of the grid."""
_SLIVER = 3 * SLACK
"""Half the width of the thinnest zone. A gap that is thinner was left by accident."""
_ROUNDING = 1e-3
"""The thickness below which a shape is only an error of rounding."""


def lay_grid(zones: Mapping[str, Zone], points: Sequence[Point]) -> Zones:
    """Add a zone for each square between two points, less what other zones already cover."""
    (x0, x1), (y0, y1) = (sorted(floor(point[axis]) for point in (points[0], points[-1])) for axis in (0, 1))
    found, taken = dict(zones), _covered(zones)
    for y, x in product(range(max(0, y0), y1 + 1), range(max(0, x0), x1 + 1)):
        for piece in _pieces(shapely.box(x, y, x + 1, y + 1).difference(taken)):
            _add(found, piece, Zone(()))
    return found


def draw(zones: Mapping[str, Zone], points: Sequence[Point], reach: float = SNAP) -> Zones:
    """Add a zone with these corners, less what other zones already cover. Each corner snaps within `reach`."""
    corners = [_snapped(zones, point, reach) for point in points]
    if len(set(corners)) < 3 or not (outline := shapely.Polygon(corners)).is_valid:
        raise InputError("that outline crosses itself, or has no inside. Tap its corners in order round it.")
    # Closing takes in the slivers that a finger leaves between it and its neighbours.
    taken = _covered(zones)
    closed = outline.union(taken).buffer(_SLIVER, join_style="mitre").buffer(-_SLIVER, join_style="mitre")
    near = outline.buffer(2 * _SLIVER, join_style="mitre")
    if not (pieces := _pieces(closed.intersection(near).union(outline).difference(taken))):
        raise InputError("that outline has no room of its own, or goes right round another zone.")
    found = dict(zones)
    _add(found, max(pieces, key=lambda piece: piece.area), Zone(()))
    return found


def cut(zones: Mapping[str, Zone], points: Sequence[Point]) -> Zones:
    """Cut in two each zone that a stroke goes well into. The larger part keeps its name."""
    (x0, y0), (x1, y1) = (_snapped(zones, point) for point in (points[0], points[-1]))
    if min(abs(x1 - x0), abs(y1 - y0)) < SNAP:  # it was meant to be level, or upright
        x1, y1 = (x1, y0) if abs(x1 - x0) > abs(y1 - y0) else (x0, y1)
    if not (length := (stroke := shapely.LineString([(x0, y0), (x1, y1)])).length):
        raise InputError("drag a line across the zone to cut.")
    dx, dy = 200 * (x1 - x0) / length, 200 * (y1 - y0) / length
    blade, found = shapely.LineString([(x0 - dx, y0 - dy), (x1 + dx, y1 + dy)]), dict(zones)
    for name, zone in zones.items():
        polygon = shapely.Polygon(zone.shape)
        if polygon.intersection(stroke).length < polygon.intersection(blade).length / 2 or polygon.disjoint(stroke):
            continue
        halves = shapely.get_parts(split(polygon, blade))
        parts = sorted((piece for half in halves for piece in _pieces(half)), key=lambda part: -part.area)
        if len(parts) == len(halves) > 1:
            found[name] = zone._replace(shape=_outline(parts[0]))
            for part in parts[1:]:
                _add(found, part, zone)
    return found


def merge(zones: Mapping[str, Zone], points: Sequence[Point]) -> Zones:
    """Make one zone of those that a stroke passes through. It keeps the name of the first."""
    stroke, polygons = shapely.LineString([points[0], points[-1]]), _polygons(zones)
    crossed = [name for name, polygon in polygons.items() if polygon.intersection(stroke).length > SLACK]
    if len(crossed) < 2:
        raise InputError("drag from one zone into the next to merge them.")
    first = min(crossed, key=lambda name: polygons[name].distance(shapely.Point(points[0])))
    grown = shapely.union_all([polygons[name].buffer(SLACK, join_style="mitre") for name in crossed])
    others = {name: zone for name, zone in zones.items() if name not in crossed}
    whole = grown.buffer(-SLACK, join_style="mitre")
    if not isinstance(whole, shapely.Polygon) or len(pieces := _pieces(whole.difference(_covered(others)))) != 1:
        raise InputError(f"{', '.join(crossed)} do not make one shape with no hole.")
    kept = {name: zone for name, zone in zones.items() if name == first or name in others}
    return kept | {first: zones[first]._replace(shape=_outline(pieces[0]))}


CHANGES = {"grid": lay_grid, "draw": draw, "cut": cut, "merge": merge}


def _polygons(zones: Mapping[str, Zone]) -> dict[str, shapely.Polygon]:
    return {name: shapely.Polygon(zone.shape) for name, zone in zones.items()}


def _covered(zones: Mapping[str, Zone]) -> BaseGeometry:
    return shapely.union_all(list(_polygons(zones).values()))


def _snapped(zones: Mapping[str, Zone], point: Point, reach: float = SNAP) -> Point:
    """Snap a point to a zone's corner, or else to a line of the grid or a zone's side."""
    corners = (corner for zone in zones.values() for corner in zone.shape)
    near = [corner for corner in corners if max(abs(corner[0] - point[0]), abs(corner[1] - point[1])) <= reach]
    if near:
        return min(near, key=lambda corner: dist(corner, point))
    x, y = (_on_the_grid(along, reach) for along in point)
    taken, spot = _covered(zones), shapely.Point(x, y)
    if zones and taken.disjoint(spot) and min(taken.distance(spot), taken.distance(shapely.Point(point))) <= reach:
        x, y = nearest_points(taken, spot)[0].coords[0]
    return x, y


def _on_the_grid(along: float, reach: float) -> float:
    if abs(round(along) - along) <= reach:
        return float(round(along))
    return half if abs((half := round(2 * along) / 2) - along) <= SNAP else round(along, 2)


def _pieces(area: BaseGeometry) -> list[shapely.Polygon]:
    """Return the parts of an area that can be zones: with no hole, with room to stand, and without thin spikes."""
    # Rounding the corners closes cracks. Shrinking and growing again takes off spikes.
    rounded = shapely.set_precision(area, _ROUNDING / 10)
    shorn = rounded.buffer(-_ROUNDING, join_style="mitre").buffer(_ROUNDING, join_style="mitre", mitre_limit=20)
    parts = shapely.get_parts(shapely.set_precision(shorn, _ROUNDING / 10))
    return [part for part in parts if not part.buffer(-_SLIVER).is_empty and not part.interiors]


def _outline(polygon: shapely.Polygon) -> tuple[Point, ...]:
    corners = shapely.get_coordinates(polygon.simplify(_ROUNDING)) + 0.0  # which turns -0.0 into 0.0
    return tuple((x, y) for x, y in corners.tolist()[:-1])


def _add(zones: Zones, polygon: shapely.Polygon, like: Zone) -> None:
    """Add a zone. It is named after the square that its middle is in, with a letter if that name is taken."""
    middle = polygon.point_on_surface()
    square = square_name(max(0, floor(middle.x)), max(0, floor(middle.y)))
    names = (square + letter * times for times in count() for letter in ascii_lowercase[1:])
    zones[next(name for name in names if name not in zones)] = like._replace(shape=_outline(polygon))
