"""What a zone board is made of. A usual zone is one unit across, with x to the east and y to the south."""

from typing import NamedTuple

Point = tuple[float, float]

SCALE = 2.4
"""The width of a usual zone when a board is drawn, in figures' widths."""

TERRAINS = ("ground", "paved", "indoor", "water", "partial-trees", "full-trees")
GROUND, PAVED, INDOOR, WATER, PARTIAL_TREES, FULL_TREES = TERRAINS
TREES = (PARTIAL_TREES, FULL_TREES)
"""The terrains that sight goes into, but not through."""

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
    """True for a door that starts open."""
