"""Universal VTT maps (.dd2vtt, .uvtt, .df2vtt), which hold walls and doors as lines."""

import math
from typing import Annotated, Any

import shapely
from pydantic import BaseModel, Field

from opfor.maps.board import Door
from opfor.maps.files import validated
from opfor.maps.grid.board import GridBoard
from opfor.maps.grid.tracing import Imported, check_size, crossed, nearest_edge, off_grid

_Coordinate = Annotated[float, Field(gt=-1e6, lt=1e6)]


class _Point(BaseModel):
    x: _Coordinate = 0
    y: _Coordinate = 0


class _Resolution(BaseModel):
    map_origin: _Point = _Point()
    map_size: _Point


class _Portal(BaseModel):
    bounds: tuple[_Point, _Point]
    closed: bool = True


class _File(BaseModel):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] = []
    objects_line_of_sight: list[list[_Point]] = []
    portals: list[_Portal] = []


def from_uvtt(document: Any, name: str) -> Imported:
    spec = validated(_File, document)
    origin, size = spec.resolution.map_origin, spec.resolution.map_size
    width, height = math.ceil(size.x - 0.01), math.ceil(size.y - 0.01)
    check_size(width, height)
    frame = shapely.box(0, 0, width, height)

    def line(points: tuple[_Point, ...] | list[_Point]) -> shapely.LineString:
        return shapely.LineString([(point.x - origin.x, point.y - origin.y) for point in points])

    every = [line(points) for points in (*spec.line_of_sight, *spec.objects_line_of_sight) if len(points) > 1]
    lines = [wall for wall in every if wall.intersects(frame)]
    doors: dict[tuple[str, str], bool] = {}
    moved = outside = 0
    for portal in spec.portals:
        across = line(portal.bounds)
        edges = crossed([across], width, height) or nearest_edge(across, width, height)
        doors |= dict.fromkeys(edges, not portal.closed)
        outside += not edges
        moved += bool(edges) and (
            len(edges) > 1 or off_grid(list(across.coords)) or not crossed([across], width, height)
        )
    walls = [edge for edge in crossed(lines, width, height) if edge not in doors]
    counts = {
        "wall lines leave the grid, and follow the nearest sides of squares": sum(
            off_grid(list(w.coords)) for w in lines
        ),
        "doors do not fill one side of one square, and became a door on each side that they cross": moved,
        "wall lines lie outside the map, and are left out": len(every) - len(lines),
        "doors lie outside the map or on its edge, and are left out": outside,
        "outlines of objects are taken as walls": len(spec.objects_line_of_sight),
    }
    notes = [f"{count} {what}." for what, count in counts.items() if count]
    notes.append("The format has no solid ground and no windows: every square is floor, and every portal a door.")
    rows = ["." * width] * height
    return Imported(GridBoard(rows, walls=walls, doors=[Door(*door) for door in doors.items()], name=name), notes)
