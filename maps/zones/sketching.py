"""Changes to zones that are being drawn: lay a grid, draw an outline, cut and merge. Outlines never overlap."""

from collections.abc import Mapping, Sequence
from itertools import count, product
from math import floor
from string import ascii_lowercase

import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import split

from opfor.maps.errors import InputError
from opfor.maps.grid.squares import square_name
from opfor.maps.zones.geometry import SLACK
from opfor.maps.zones.parts import Point, Zone

Zones = dict[str, Zone]

_SNAP = 0.12
"""A finger that comes this near to a corner, or to a line of the grid, means it."""
_SLIVER = 0.06


def lay_grid(zones: Mapping[str, Zone], points: Sequence[Point]) -> Zones:
    """A zone for each square between two points, less what other zones already cover."""
    (x0, x1), (y0, y1) = (sorted(floor(point[axis]) for point in (points[0], points[-1])) for axis in (0, 1))
    found, taken = dict(zones), _covered(zones)
    for y, x in product(range(max(0, y0), y1 + 1), range(max(0, x0), x1 + 1)):
        for piece in _pieces(shapely.box(x, y, x + 1, y + 1).difference(taken)):
            _add(found, piece, Zone(()))
    return found


def draw(zones: Mapping[str, Zone], points: Sequence[Point]) -> Zones:
    """A zone with these corners, less what other zones already cover."""
    corners = [_snapped(zones, point) for point in points]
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
    if min(abs(x1 - x0), abs(y1 - y0)) < _SNAP:  # it was meant to be level, or upright
        x1, y1 = (x1, y0) if abs(x1 - x0) > abs(y1 - y0) else (x0, y1)
    if not (length := (stroke := shapely.LineString([(x0, y0), (x1, y1)])).length):
        raise InputError("drag a line across the zone to cut.")
    dx, dy = 200 * (x1 - x0) / length, 200 * (y1 - y0) / length
    blade, found = shapely.LineString([(x0 - dx, y0 - dy), (x1 + dx, y1 + dy)]), dict(zones)
    for name, zone in zones.items():
        polygon = shapely.Polygon(zone.shape)
        if polygon.intersection(stroke).length < polygon.intersection(blade).length / 2 or polygon.disjoint(stroke):
            continue
        parts = sorted(shapely.get_parts(split(polygon, blade)), key=lambda part: -part.area)
        if len(parts) > 1 and all(map(_is_roomy, parts)):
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
    whole = grown.buffer(-SLACK, join_style="mitre")
    if not isinstance(whole, shapely.Polygon) or whole.interiors:
        raise InputError(f"{', '.join(crossed)} do not make one shape with no hole.")
    kept = {name: zone for name, zone in zones.items() if name == first or name not in crossed}
    return kept | {first: zones[first]._replace(shape=_outline(whole))}


CHANGES = {"grid": lay_grid, "draw": draw, "cut": cut, "merge": merge}


def _polygons(zones: Mapping[str, Zone]) -> dict[str, shapely.Polygon]:
    return {name: shapely.Polygon(zone.shape) for name, zone in zones.items()}


def _covered(zones: Mapping[str, Zone]) -> BaseGeometry:
    return shapely.union_all(list(_polygons(zones).values()))


def _snapped(zones: Mapping[str, Zone], point: Point) -> Point:
    def gap(other: Point) -> float:
        return abs(complex(*other) - complex(*point))

    corner = min((corner for zone in zones.values() for corner in zone.shape), key=gap, default=None)
    if corner and gap(corner) <= _SNAP:
        return corner
    x, y = (half if abs((half := round(2 * along) / 2) - along) <= _SNAP else round(along, 2) for along in point)
    return x, y


def _is_roomy(polygon: BaseGeometry) -> bool:
    return not polygon.buffer(-3 * SLACK).is_empty


def _pieces(area: BaseGeometry) -> list[shapely.Polygon]:
    parts = shapely.get_parts(area)
    return [part for part in parts if isinstance(part, shapely.Polygon) and not part.interiors and _is_roomy(part)]


def _outline(polygon: shapely.Polygon) -> tuple[Point, ...]:
    rounded = shapely.Polygon([(round(x, 4), round(y, 4)) for x, y in polygon.exterior.coords]).simplify(1e-3)
    return tuple((x, y) for x, y in shapely.get_coordinates(rounded).tolist()[:-1])


def _add(zones: Zones, polygon: shapely.Polygon, like: Zone) -> None:
    """It is named after the square that its middle is in, with a letter if that name is taken."""
    middle = polygon.point_on_surface()
    square = square_name(max(0, floor(middle.x)), max(0, floor(middle.y)))
    names = (square + letter * times for times in count() for letter in ascii_lowercase[1:])
    zones[next(name for name in names if name not in zones)] = like._replace(shape=_outline(polygon))
