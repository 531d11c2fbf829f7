"""The route that works out the geometry of zones for the zone editor."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

import shapely
from fastapi import FastAPI
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from opfor.maps.errors import InputError
from opfor.maps.formats.zones import MAX_ZONES, Length, ZoneSchema
from opfor.maps.zones import sketching
from opfor.maps.zones.geometry import Geometry
from opfor.maps.zones.parts import Point, Zone


class ZoneChange(BaseModel):
    """A stroke or an outline. `reach` is how far, in zones, a finger may have missed a corner."""

    do: Literal["grid", "draw", "cut", "merge"]
    points: Annotated[list[tuple[Length, Length]], Field(min_length=1, max_length=200)]
    reach: Annotated[float, Field(ge=0, le=0.25)] = sketching.SNAP


class Sketch(BaseModel):
    zones: Annotated[dict[str, ZoneSchema], Field(max_length=MAX_ZONES)]
    change: ZoneChange | None = None


class DrawnZone(TypedDict):
    shape: Sequence[Point]
    terrain: str
    tile: str


class ChangedSketch(TypedDict):
    """The zones after a change. `lines` has the border of each pair of zones, under their names joined by a hyphen.

    `successors` has the zones that each old one became: itself, its parts with the largest first, or a merged zone.
    """

    zones: dict[str, DrawnZone]
    centres: Mapping[str, Point]
    lines: dict[str, list[Sequence[Point]]]
    successors: dict[str, list[str]]


def add_sketches(app: FastAPI) -> None:
    @app.post("/api/sketches")
    def sketch(body: Sketch) -> ChangedSketch:
        zones = {name: Zone(tuple(zone.shape), zone.terrain, zone.tile) for name, zone in body.zones.items()}
        before = after = Geometry(zones)
        if body.change:
            after = Geometry(zones := _changed(zones, body.change))
        return {
            "zones": {name: {"shape": z.shape, "terrain": z.terrain, "tile": z.tile} for name, z in zones.items()},
            "centres": after.centres,
            "lines": {
                "-".join(sorted(pair)): [list(part.coords) for part in shapely.get_parts(line)]
                for pair, line in after.borders.items()
            },
            "successors": _successors(before.polygons, after.polygons),
        }


def _changed(zones: sketching.Zones, change: ZoneChange) -> sketching.Zones:
    if change.do == "draw":
        zones = sketching.draw(zones, change.points, change.reach)
    else:
        zones = sketching.CHANGES[change.do](zones, change.points)
    if len(zones) > MAX_ZONES:
        raise InputError(f"a board may have {MAX_ZONES} zones at most.")
    return zones


def _successors(before: Mapping[str, shapely.Polygon], after: Mapping[str, shapely.Polygon]) -> dict[str, list[str]]:
    changed = [name for name, new in after.items() if new != before.get(name)]

    def overlap(old: shapely.Polygon, new: shapely.Polygon) -> bool:
        return old.intersection(new).area > min(old.area, new.area) / 2

    # A cut leaves the old name on the largest part, and adds the others after it.
    return {
        name: [name] if old == after.get(name) else [new for new in changed if overlap(old, after[new])]
        for name, old in before.items()
    }
