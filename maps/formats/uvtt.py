"""Universal VTT maps (.dd2vtt, .uvtt, .df2vtt), which hold walls, doors and windows as lines."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import product
from pathlib import Path
from typing import Annotated, Any, TypeVar

import numpy as np
import shapely
from pydantic import BaseModel, BeforeValidator, Field

from opfor.maps.board import Door
from opfor.maps.formats import tracing
from opfor.maps.formats.files import validated
from opfor.maps.formats.tracing import MAX_POINTS, Frame, Imported, Side, Tracer
from opfor.maps.grid.board import GridBoard
from opfor.maps.grid.limits import MAX_DOORS, MAX_WALLS, check_count, check_size

MAX_PORTALS = 10_000
"""The limit on portals. It is high, since a cropped map keeps those of the whole building."""

T = TypeVar("T")
_Coordinate = Annotated[float, Field(gt=-1e6, lt=1e6)]
_List = Annotated[list[T], Field(fail_fast=True), BeforeValidator(lambda items: [] if items is None else items)]


class _Point(BaseModel):
    x: _Coordinate
    y: _Coordinate


class _Resolution(BaseModel):
    map_origin: _Point = _Point(x=0, y=0)
    map_size: _Point


class _Portal(BaseModel):
    bounds: tuple[_Point, _Point]
    closed: bool = True
    freestanding: bool = False


class _File(BaseModel):
    resolution: _Resolution
    line_of_sight: _List[_List[_Point]] = []
    objects_line_of_sight: _List[_List[_Point]] = []
    portals: _List[_Portal] = []
    lights: _List[Any] = []


def from_uvtt(document: Any, path: Path) -> Imported:
    _check_counts(document)
    spec = validated(_File, document)
    origin, size = spec.resolution.map_origin, spec.resolution.map_size
    width, height = math.ceil(size.x - 0.01), math.ceil(size.y - 0.01)
    check_size(width, height)
    frame, area, tracer = Frame(0, 0, width, height), shapely.box(0, 0, width, height), Tracer()

    def line(points: Sequence[_Point]) -> shapely.LineString:
        return shapely.LineString([(point.x - origin.x, point.y - origin.y) for point in points])

    every = [line(points) for points in (*spec.line_of_sight, *spec.objects_line_of_sight) if len(points) > 1]
    lines = [wall for wall in every if wall.intersects(area)]
    walls = dict.fromkeys(tracing.listed(tracer.crossed(lines, frame)))
    counts = Counter[str]()
    counts["wall lines leave the grid, and follow the nearest sides of squares"] = sum(map(tracing.off_grid, lines))
    counts["wall lines lie outside the map, and are left out"] = len(every) - len(lines)
    counts["outlines of objects are taken as walls"] = len(spec.objects_line_of_sight)
    counts["lights are passed over"] = len(spec.lights)
    doors: dict[Side, bool] = {}
    windows: dict[Side, None] = {}
    has_windows = _is_dungeondraft(document, path)
    for portal in spec.portals:
        across = line(portal.bounds)
        crossed = tracing.listed(tracer.crossed([across], frame))
        sides = crossed or _narrow_opening(across, () if portal.freestanding else walls, frame)
        if not sides:
            counts["portals lie outside the map or on its edge, and are left out"] += 1
            continue
        if len(crossed) != 1 or tracing.off_grid(across):
            counts["portals do not fill one side of one square, and take each side that they cross"] += 1
        if has_windows and not portal.closed:
            windows |= dict.fromkeys(sides)
            counts["portals let light through, and are taken as windows, which stop movement but not sight"] += 1
        else:
            doors |= dict.fromkeys(sides, not portal.closed)
            counts["portals are not closed, and are taken as open doors"] += not portal.closed
        check_count(len(doors), MAX_DOORS, "doors")
        check_count(len(walls) + len(windows), MAX_WALLS, "thin walls and windows")
    notes = [f"{count} {what}." for what, count in counts.items() if count]
    notes.append("The format has no solid ground, so every square is floor. A closed portal is taken as a door.")
    board = GridBoard(
        ["." * width] * height,
        walls=tracing.named(side for side in walls if side not in doors and side not in windows),
        windows=tracing.named(side for side in windows if side not in doors),
        doors=map(Door, tracing.named(doors), doors.values()),
        name=path.stem,
    )
    return Imported(board, notes)


def _check_counts(document: Any) -> None:
    """Check the limits before the lists are validated, which takes several times their memory."""
    lines = [line for key in ("line_of_sight", "objects_line_of_sight") for line in document.get(key) or ()]
    check_count(len(lines), MAX_WALLS, "wall lines")
    check_count(sum(len(line) for line in lines if isinstance(line, list)), MAX_POINTS, "points in its walls")
    check_count(len(document.get("portals") or ()), MAX_PORTALS, "portals")


def _is_dungeondraft(document: Any, path: Path) -> bool:
    """True for Dungeondraft's files, where `closed: false` means a window. Other programs mean an open door."""
    suffix = path.suffix.lower()
    named_by_another = suffix == ".df2vtt" or "software" in document
    return suffix == ".dd2vtt" or (document.get("format") in (0.2, 0.3) and not named_by_another)


def _narrow_opening(line: shapely.LineString, walls: Collection[Side], frame: Frame) -> list[Side]:
    """Return the side for a portal too narrow to separate two centres: the nearest in its wall, or else the nearest."""
    nearest, middle = tracing.nearest_side(line), line.centroid.coords[0]
    if not frame.holds(np.reshape(nearest, (2, 2))).all():
        return []

    def distance(side: Side) -> float:
        return math.dist(middle, ((side[0] + side[2] + 1) / 2, (side[1] + side[3] + 1) / 2))

    around = product(range(nearest[0] - 1, nearest[0] + 2), range(nearest[1] - 1, nearest[1] + 2), (0, 1))
    sides = ((x, y, x + 1 - down, y + down) for x, y, down in around)
    in_wall = [side for side in sides if side in walls and distance(side) < 1 and tracing.separates(line, side)]
    return [min(in_wall, key=distance, default=nearest)]
