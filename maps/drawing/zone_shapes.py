"""A zone board as shapes to draw, scaled so that a usual zone has room for several figures."""

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points, substring

from opfor.maps.shape import Shape
from opfor.maps.zones.board import ZoneBoard
from opfor.maps.zones.parts import DOORS, FENCE, GROUND, SCALE, TERRAINS, WALL

_DOORWAY = 0.56


def shapes(board: ZoneBoard) -> list[Shape]:
    geometry = board.geometry
    lines: dict[str, list[BaseGeometry]] = {WALL: [], FENCE: []}
    doors = []
    for name, (between, kind, _) in board.borders.items():
        line = geometry.borders[between]
        if kind in DOORS:
            longest = max(shapely.get_parts(line), key=lambda part: part.length)
            jamb = max(0.0, (longest.length - _DOORWAY) / 2)
            doors.append(Shape("door", name, doorway := substring(longest, jamb, longest.length - jamb)))
            lines[WALL].append(line.difference(doorway.buffer(1e-3)))
        elif kind in lines:
            lines[kind].append(line)
    terrains = {kind: [zone for zone in board.zones if board.terrain(zone) == kind] for kind in TERRAINS}
    found = [
        Shape("floor", "", geometry.floor),
        *(Shape("terrain", kind, geometry.area(zones)) for kind, zones in terrains.items() if zones and kind != GROUND),
        *(Shape("tile", name, geometry.area(zones)) for name, zones in board.tiles.items()),
        *(Shape("place", name, geometry.area(zones)) for name, zones in board.places.items()),
        *(Shape("location", name, polygon) for name, polygon in geometry.polygons.items()),
        Shape("fence", "", shapely.union_all(lines[FENCE])),
        Shape("wall", "", shapely.union_all([geometry.floor.boundary, *lines[WALL]])),
        *doors,
    ]
    visible = (shape for shape in found if not shape.geometry.is_empty)
    return [shape._replace(geometry=affinity.scale(shape.geometry, SCALE, SCALE, origin=(0, 0))) for shape in visible]


def beside(board: ZoneBoard, zone: str) -> tuple[float, float]:
    """Return a point just outside the edge of the board that is nearest to a zone."""
    centre = shapely.Point(board.geometry.centres[zone])
    rim = board.geometry.floor.buffer(0.65 / SCALE).boundary
    point = nearest_points(rim, centre)[0]
    return point.x * SCALE, point.y * SCALE
