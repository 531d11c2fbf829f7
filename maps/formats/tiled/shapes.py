"""Where Tiled draws objects and tiles, in pixels."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from opfor.maps.formats.tiled.documents import Json, number
from opfor.maps.formats.tiled.properties import Properties

Pair = tuple[float, float]
Matrix = NDArray[np.float64]
"""An affine map, 3 by 3."""

FLIPPED_ACROSS, FLIPPED_DOWN, FLIPPED_DIAGONALLY = 1 << 31, 1 << 30, 1 << 29
FLAGS = 0xF0000000
"""The bits of a tile's global id that say how it is turned. The fourth is only for hexagonal maps."""
SHAPE_KEYS = ("ellipse", "capsule", "point", "polygon", "polyline", "text")


class Tile(NamedTuple):
    size: Pair
    properties: Properties
    collision: tuple[BaseGeometry, ...] = ()
    """Its collision shapes, from its own top left."""
    offset: Pair = (0, 0)
    anchor: Pair = (0, 1)
    """The point of it that a tile object's position refers to, as a share of its width and height."""
    fits_grid: bool = False
    """True if a tile layer draws it at the size of the map's squares."""
    keeps_aspect: bool = False


def moved(x: float, y: float) -> Matrix:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], float)


def scaled(x: float, y: float) -> Matrix:
    return np.diag([x, y, 1.0])


def transformed(shape: BaseGeometry, matrix: Matrix) -> BaseGeometry:
    return shapely.transform(shape, lambda points: points @ matrix[:2, :2].T + matrix[:2, 2])


def position_of(thing: Json) -> Matrix:
    """Return the matrix from an object's own coordinates to its layer's. It turns clockwise about its position."""
    angle = np.radians(number(thing, "rotation"))
    turn: Matrix = np.array([[np.cos(angle), -np.sin(angle), 0], [np.sin(angle), np.cos(angle), 0], [0, 0, 1]])
    return moved(number(thing, "x"), number(thing, "y")) @ turn.round(12)


def outline_of(thing: Json) -> BaseGeometry:
    """The shape of an object that is not a tile, in its own coordinates."""
    width, height = number(thing, "width"), number(thing, "height")
    if points := [(number(at, "x"), number(at, "y")) for at in thing.get("polygon") or thing.get("polyline") or ()]:
        if thing.get("polygon") and len(set(points)) > 2:
            return shapely.Polygon(points)
        return shapely.LineString(points) if points[1:] else shapely.Point(points[0])
    if thing.get("point") or not (width or height):
        return shapely.Point(0, 0)
    if not (width and height):
        return shapely.LineString([(0, 0), (width, height)])
    if thing.get("ellipse"):
        return transformed(shapely.Point(1, 1).buffer(1), scaled(width / 2, height / 2))
    if thing.get("capsule"):
        radius = min(abs(width), abs(height)) / 2
        x, y = np.copysign(radius, (width, height))
        return shapely.LineString([(x, y), (width - x, height - y)]).buffer(radius)
    return shapely.box(0, 0, width, height)


def in_layer(tile: Tile, flags: int, grid: Pair) -> Matrix:
    """Return the matrix from a tile's own pixels to those of its square, on whose bottom left it stands."""
    width, height = grid if tile.fits_grid else tile.size
    across, down = (height, width) if flags & FLIPPED_DIAGONALLY else (width, height)
    return moved(across / 2, grid[1] - down / 2) @ _about_centre(tile, flags, (width, height))


def as_object(tile: Tile, flags: int, thing: Json) -> Matrix:
    """Return the matrix from a tile's own pixels to the coordinates of an object that shows it."""
    width, height = number(thing, "width") or tile.size[0], number(thing, "height") or tile.size[1]
    centre = moved((0.5 - tile.anchor[0]) * width, (0.5 - tile.anchor[1]) * height)
    return centre @ _about_centre(tile, flags & ~FLIPPED_DIAGONALLY, (width, height))


def _about_centre(tile: Tile, flags: int, size: Pair) -> Matrix:
    """Scale and flip a tile, with its middle at the origin. Its tileset's offset is scaled, but never flipped."""
    across, down = size[0] / tile.size[0], size[1] / tile.size[1]
    if tile.keeps_aspect:
        across = down = min(across, down)
    flips = scaled(-1 if flags & FLIPPED_ACROSS else 1, -1 if flags & FLIPPED_DOWN else 1)
    if flags & FLIPPED_DIAGONALLY:
        flips = flips[:, [1, 0, 2]]
    offset = moved(tile.offset[0] * across, tile.offset[1] * down)
    return offset @ flips @ scaled(across, down) @ moved(-tile.size[0] / 2, -tile.size[1] / 2)
