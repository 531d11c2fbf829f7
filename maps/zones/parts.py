"""What a zone board is made of. A usual zone is one unit across, with x to the east and y to the south."""

from typing import NamedTuple

Point = tuple[float, float]

SCALE = 2.4
"""Figures' widths to a usual zone's, when a board is drawn."""

GROUND, PAVED, INDOOR, WATER, PARTIAL_TREES, FULL_TREES = TERRAINS = (
    "ground",
    "paved",
    "indoor",
    "water",
    "partial-trees",
    "full-trees",
)
TREES = (PARTIAL_TREES, FULL_TREES)
"""Sight goes into these, but not through."""

OPEN, DOOR, SECURITY_DOOR, FENCE, WALL = BORDERS = ("open", "door", "security-door", "fence", "wall")
DOORS = (DOOR, SECURITY_DOOR)


class Zone(NamedTuple):
    shape: tuple[Point, ...]
    terrain: str = GROUND
    tile: str = ""


class Border(NamedTuple):
    between: tuple[str, str]
    kind: str = OPEN
    open: bool = False
    """Whether a door starts open."""
