"""Templates, as shapely geometry."""

import math

import shapely
from shapely.geometry.base import BaseGeometry

from opfor.maps.table.parts import Point


def circle(centre: Point, radius: float) -> BaseGeometry:
    return shapely.Point(centre).buffer(radius)


def teardrop(tip: Point, toward: Point, length: float, width: float) -> BaseGeometry:
    """Return a teardrop with its point at `tip`, and its round end `width` across."""
    share = (length - width / 2) / (math.dist(tip, toward) or 1)
    head = tip[0] + (toward[0] - tip[0]) * share, tip[1] + (toward[1] - tip[1]) * share
    return shapely.union(shapely.Point(tip), circle(head, width / 2)).convex_hull


def covers(template: BaseGeometry, centre: Point, radius: float) -> bool:
    """True if a base is under a template, or touches it."""
    return bool(template.distance(shapely.Point(centre)) <= radius)
