"""The squares and lines that a Tiled map's tiles and objects stand on."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from opfor.maps.formats.tiled import shapes
from opfor.maps.formats.tiled.assets import MAX_OBJECTS, MapObject
from opfor.maps.formats.tiled.layers import Layer, Placed
from opfor.maps.formats.tiled.shapes import Matrix, Pair, Tile
from opfor.maps.formats.tracing import Cells, Tracer
from opfor.maps.grid.limits import check_count

_SAMPLES = 8
"""The points taken on an outline for each square of its length."""


@dataclass
class Ground:
    """What some tiles and objects stand on, in squares from the map's origin."""

    stamps: list[tuple[Cells, Cells]] = field(default_factory=list)
    """Pairs of some squares and the offsets from each of them that are covered."""
    shapes: list[BaseGeometry] = field(default_factory=list)


class GroundFinder:
    def __init__(self, grid: Pair, tracer: Tracer) -> None:
        self._grid, self._tracer = grid, tracer
        self._stamps: dict[object, Cells] = {}
        self._traced = 0

    def ground(self, items: Iterable[tuple[Layer, Placed | MapObject]], *, whole: bool = False) -> Ground:
        """Return the ground that some items cover. A tile with collision shapes covers only those, unless `whole`."""
        ground = Ground()
        for layer, item in items:
            if isinstance(item, Placed):
                ground.stamps.append((item.cells.astype(np.int64), self._stamp(layer, item, whole)))
            elif item.tile:
                matrix = self._to_squares(layer) @ shapes.position_of(item.fields)
                cells = self._under(item.tile, matrix @ shapes.as_object(item.tile, item.flags, item.fields), whole)
                ground.stamps.append((cells, np.zeros((1, 2), np.int64)))
            else:
                ground.shapes.append(self.shape(layer, item))
        return ground

    def shape(self, layer: Layer, thing: MapObject) -> BaseGeometry:
        matrix = self._to_squares(layer) @ shapes.position_of(thing.fields)
        if thing.tile:
            matrix = matrix @ shapes.as_object(thing.tile, thing.flags, thing.fields)
        outline = shapely.box(0, 0, *thing.tile.size) if thing.tile else shapes.outline_of(thing.fields)
        return shapes.transformed(outline, matrix)

    def _to_squares(self, layer: Layer) -> Matrix:
        return shapes.scaled(1 / self._grid[0], 1 / self._grid[1]) @ shapes.moved(*layer.shift)

    def _stamp(self, layer: Layer, placed: Placed, whole: bool) -> Cells:
        """Return the squares that a tile covers, as offsets from its own. Most tiles share the answer."""
        tile, parts = placed.tile, id(placed.tile.collision) if placed.tile.collision and not whole else None
        key = layer.shift, placed.flags, tile.size, tile.offset, tile.fits_grid, tile.keeps_aspect, parts
        if key not in self._stamps:
            matrix = self._to_squares(layer) @ shapes.in_layer(tile, placed.flags, self._grid)
            self._stamps[key] = self._under(tile, matrix, whole)
        return self._stamps[key]

    def _under(self, tile: Tile, matrix: Matrix, whole: bool) -> Cells:
        """Return the squares whose centres a tile's parts cover, or else those that a thin part lies along."""
        found = []
        for part in tile.collision if tile.collision and not whole else [shapely.box(0, 0, *tile.size)]:
            self._traced += 1 + int(shapely.get_num_coordinates(part)) // 100
            check_count(self._traced, 5 * MAX_OBJECTS, "tiles and collision shapes to trace")
            cells = self._tracer.covered(shapes.transformed(part, matrix))
            found.append(cells if len(cells) else self._along(part, tile, matrix))
        return found[0] if len(found) == 1 else np.unique(np.concatenate(found), axis=0)

    def _along(self, part: BaseGeometry, tile: Tile, matrix: Matrix) -> Cells:
        """The squares that hold a fair share of a thin shape. What strays past its tile's edge is kept to the tile."""
        size = np.array(tile.size)
        inside = shapely.get_coordinates(part).clip(0.001 * size, 0.999 * size) @ matrix[:2, :2].T + matrix[:2, 2]
        walked = np.concatenate([[0], np.hypot(*np.diff(inside, axis=0).T).cumsum()])
        self._tracer.spend(_SAMPLES * (count := math.ceil(_SAMPLES * walked[-1]) + 1))
        marks = np.linspace(0, walked[-1], count)
        points = np.column_stack([np.interp(marks, walked, inside[:, axis]) for axis in (0, 1)])
        cells, counts = np.unique(np.floor(points).astype(np.int64), axis=0, return_counts=True)
        return np.asarray(cells[3 * counts >= counts.max()])
