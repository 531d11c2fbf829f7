"""A part of a board's picture."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry


class Shape(NamedTuple):
    """Something to draw: "floor", "terrain", "tile", "place", "location", "fence", "wall" or "door", by its `kind`.

    A free table has a "ruler" and "landmark"s in place of locations.
    """

    kind: str
    name: str
    geometry: BaseGeometry
