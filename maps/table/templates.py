"""Templates: how far a point is from one."""

import math

from opfor.maps.table.parts import Point


def gap_to_teardrop(point: Point, tip: Point, heading: float, length: float, width: float) -> float:
    """The inches from a point to a teardrop, which are negative inside it. `heading` is an angle from the x axis."""
    (dx, dy), head = (point[0] - tip[0], point[1] - tip[1]), length - width / 2
    along, aside = dx * math.cos(heading) + dy * math.sin(heading), abs(dy * math.cos(heading) - dx * math.sin(heading))
    # A teardrop is the circles along its axis, which grow from nothing at the tip. This finds the nearest of them.
    growth = width / 2 / head
    centre = min(head, max(0, along + aside * growth / math.sqrt(1 - growth**2)))
    return math.hypot(along - centre, aside) - centre * growth
