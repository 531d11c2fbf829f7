"""A part of a board's picture."""

from typing import NamedTuple

from shapely.geometry.base import BaseGeometry


class Shape(NamedTuple):
    """Something to draw: "floor", "terrain", "tile", "place", "location", "fence", "wall" or "door", by its `kind`.

    A free table has a "ruler" and "landmark"s in place of locations. Its "roof" outlines the pieces that have a
    height, and a "note" has the points where its name is to be written, such as a height.
    """

    kind: str
    name: str
    geometry: BaseGeometry
