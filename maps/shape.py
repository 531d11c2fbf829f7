"""A part of a board's picture."""

from typing import NamedTuple

from shapely.geometry.base import BaseGeometry


class Shape(NamedTuple):
    """Something to draw: "floor", "terrain", "tile", "place", "location", "fence", "wall" or "door", by its `kind`.

    A free table has a "ruler" and "landmark"s in place of locations.
    """

    kind: str
    name: str
    geometry: BaseGeometry
