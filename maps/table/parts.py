"""Points and pieces of terrain. A location is "X,Y": inches from the west edge, then from the north edge."""

import math
from functools import lru_cache
from typing import NamedTuple

from opfor.maps.grid.squares import COMPASS

Point = tuple[float, float]

KINDS = BUILDING, LOW, SCREEN, ZONE = "building", "low", "screen", "zone"
"""A building and low terrain are solid. A screen blocks only sight, and a zone nothing."""
HEIGHTS = {"low": 1.0, "one storey": 2.5, "two storeys": 5.0}
"""The heights, in inches, that most scenery has."""
TERRAIN_TYPES = "aquatic", "desert", "mountain", "jungle", "zero-g"
EFFECTS = (*TERRAIN_TYPES, "difficult", "saturation", "low-visibility", "poor-visibility", "zero-visibility")
"""What a zone of special terrain can be."""
SOLID = BUILDING, LOW
SCALE = 0.5
"""Drawing units to the inch."""
FACINGS = {name: 45.0 * eighths for eighths, name in enumerate(("N", "NE", "E", "SE", "S", "SW", "W", "NW"))}


class Piece(NamedTuple):
    """A piece of terrain. A `gate` is there only while closed. A `fixed` piece is a mission's own, and not scenery."""

    shape: tuple[Point, ...]
    kind: str = BUILDING
    name: str = ""
    gate: bool = False
    fixed: bool = False
    height: float = 0
    """In inches, or 0 for its kind's. A base within its outline stands on top of it."""
    effects: tuple[str, ...] = ()

    @property
    def top(self) -> float:
        """The height of its top. With none given, nobody sees over a building or climbs it."""
        return self.height or (HEIGHTS["low"] if self.kind == LOW else math.inf)


class Body(NamedTuple):
    """The cylinder that a figure fills: its base's centre and radius, and the heights of its foot and its top."""

    at: Point
    radius: float
    foot: float = 0
    top: float = 40 / 25.4


def rectangle(west: float, north: float, east: float, south: float) -> tuple[Point, ...]:
    return (west, north), (east, north), (east, south), (west, south)


def location(x: float, y: float) -> str:
    """Return a point's name, to a tenth of an inch."""
    return f"{round(x, 1) + 0:g},{round(y, 1) + 0:g}"


@lru_cache(2**14)
def xy(at: str) -> Point:
    x, y = at.split(",")
    return float(x), float(y)


def apart(one: str, other: str) -> float:
    return math.dist(xy(one), xy(other))


def radius(millimetres: float) -> float:
    """Return a base's radius in inches, from its width."""
    return millimetres / 25.4 / 2


def bearing(origin: Point, target: Point) -> str:
    """The nearest of the eight facings."""
    eighths = math.atan2(target[0] - origin[0], origin[1] - target[1]) / math.tau * 8
    return list(FACINGS)[round(eighths) % 8]


def ahead(facing: str) -> Point:
    angle = math.radians(FACINGS[facing])
    return math.sin(angle), -math.cos(angle)


def in_words(facing: str) -> str:
    return "-".join(COMPASS[letter] for letter in facing)
