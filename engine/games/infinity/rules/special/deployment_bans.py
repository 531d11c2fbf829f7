"""Helpers for a mission's `forbid(DEPLOY)` hooks, which hold for every trooper whatever its skills.

Each function gives the reason why a trooper may not deploy at a point, or None.
"""

import math

from opfor.engine.core import Figure, World
from opfor.engine.games.infinity.rules import core
from opfor.engine.games.infinity.rules.moving import SLACK
from opfor.maps.table import parts

Box = tuple[float, float, float, float]
"""The west, north, east and south edges of a rectangle."""


def gap_to(world: World, figure: Figure, box: Box) -> float:
    """The inches from the edge of a base to a rectangle. It is negative if they overlap."""
    (west, north, east, south), (x, y) = box, core.point(figure)
    return math.hypot(max(west - x, 0, x - east), max(north - y, 0, y - south)) - core.radius(world, figure)


def in_or_touching(world: World, figure: Figure, at: str, box: Box, name: str) -> str | None:
    touches = gap_to(world, figure._replace(at=at), box) <= core.CONTACT
    return f"the mission lets nobody deploy inside or in contact with {name}" if touches else None


def is_near_the_centre_line(world: World, figure: Figure, at: str, inches: float) -> bool:
    """True if any part of a figure's base at a point would be within `inches` of the centre line."""
    middle = core.table(world).size[1] / 2
    return abs(parts.xy(at)[1] - middle) < inches + core.radius(world, figure) - SLACK


def exclusion_zone(world: World, figure: Figure, at: str) -> str | None:
    """No skill deploys a trooper in the Exclusion Zone, which is 8 inches deep on either side of the centre line."""
    inside = is_near_the_centre_line(world, figure, at, 8)
    return "that is in the Exclusion Zone" if inside else None
