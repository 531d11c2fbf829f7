"""What a finger on a small screen means."""

from opfor.engine.games.infinity import core, moving
from opfor.engine.world import NEUTRAL, Figure, World
from opfor.maps.table import parts

_FINGER, _ONE_BASE = 0.6, 1.2
"""In inches: how far out a finger may be, and the largest radius of a template that a base is meant to sit in."""


def meant(world: World, figure: Figure, at: str, *, contact: bool = True) -> str:
    """In base contact with a marker that the point is on or very near; or else the nearest that the base fits on."""
    there = figure._replace(at=at)
    markers = [f for f in world.on_board(NEUTRAL) if core.role(world, f) and core.gap(world, there, f) <= _FINGER]
    for marker in sorted(markers if contact else (), key=lambda marker: parts.apart(at, marker.at or at)):
        if not world.base(marker, "template"):
            spots = moving.beside(world, figure, marker)
        else:
            inside = parts.apart(at, marker.at or at) < core.radius(world, marker) <= _ONE_BASE
            spots = [marker.at or at] * (inside and not moving.obstruction(world, figure, core.point(marker)))
        if spots:
            return min(spots, key=lambda spot: parts.apart(spot, at) + parts.apart(spot, figure.at or at) / 10)
    return moving.nearest_free(world, figure, parts.xy(at), 2 * _FINGER) or at
