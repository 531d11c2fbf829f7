"""A Tiled map's layers, taken out of their groups."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from opfor.maps.errors import located
from opfor.maps.formats.tiled.assets import Assets, MapObject, Tiles
from opfor.maps.formats.tiled.documents import Json, is_true, number, tile_ids
from opfor.maps.formats.tiled.properties import Properties, properties_of
from opfor.maps.formats.tiled.shapes import FLAGS, Pair, Tile
from opfor.maps.grid.limits import MAX_SIDE, check_count, check_size

MAX_TILES = 16 * MAX_SIDE**2
"""The limit for all layers together, once unpacked. A chunk of an infinite map counts as at least 16 by 16."""
MAX_LAYERS = 1000
MAX_TILE_KINDS = 100_000
"""The limit on the different tiles of each layer, added up."""


@dataclass(eq=False)
class Placed:
    """One tile, turned one way, and the columns and rows at which a layer has it."""

    tile: Tile
    flags: int
    cells: NDArray[np.int32]


@dataclass(eq=False)
class Layer:
    names: tuple[str, ...] = ()
    """The names of its groups, then its own."""
    properties: tuple[Properties, ...] = ()
    """One set for each of those names."""
    shift: Pair = (0, 0)
    """Its offset, in pixels."""
    hidden: bool = False
    parallax: bool = False
    image: bool = False
    tiles: tuple[Placed, ...] = ()
    things: tuple[MapObject, ...] = ()

    @property
    def path(self) -> str:
        return "/".join(self.names)

    @property
    def items(self) -> tuple[Placed | MapObject, ...]:
        return *self.tiles, *self.things


class LayerReader:
    def __init__(self, document: Json, folder: Path, assets: Assets) -> None:
        self._document, self._folder, self._assets = document, folder, assets
        self.tiles = Tiles(document.get("tilesets") or (), folder, assets)
        self._layers = self._unpacked = self._kinds = 0

    def read(self) -> list[Layer]:
        return list(self._within(self._document, Layer()))

    def _within(self, group: Json, outer: Layer) -> Iterator[Layer]:
        for fields in group.get("layers") or ():
            self._layers += 1
            check_count(self._layers, MAX_LAYERS, "layers")
            layer = self._inheriting(fields, outer)
            if fields["type"] == "group":
                yield from self._within(fields, layer)
                continue
            with located(f"the layer {layer.path!r:.80}"):
                if fields["type"] == "tilelayer":
                    layer.tiles = self._placed(fields)
                objects = fields.get("objects") or ()
                layer.things = tuple(self._assets.thing(thing, self._folder, self.tiles) for thing in objects)
            yield layer

    def _inheriting(self, fields: Json, outer: Layer) -> Layer:
        assets = self._assets
        properties = assets.joined(assets.of_class(str(fields.get("class") or "")), properties_of(fields))
        return Layer(
            names=(*outer.names, str(fields.get("name", ""))),
            properties=(*outer.properties, properties),
            shift=(outer.shift[0] + number(fields, "offsetx"), outer.shift[1] + number(fields, "offsety")),
            hidden=outer.hidden or is_hidden(fields),
            parallax=outer.parallax or (number(fields, "parallaxx", 1), number(fields, "parallaxy", 1)) != (1, 1),
            image=fields["type"] == "imagelayer",
        )

    def _placed(self, fields: Json) -> tuple[Placed, ...]:
        cells, gids = [np.zeros((0, 2), np.int32)], [np.zeros(0, np.uint32)]
        for part in fields.get("chunks") or [fields] * bool(fields.get("data")):
            width, height = (int(number(part, side, number(self._document, side))) for side in ("width", "height"))
            check_size(width, height)
            self._unpacked += max(width * height, 16 * 16)
            check_count(self._unpacked, MAX_TILES, "tiles, with those of the other layers")
            block = tile_ids(part["data"], fields, width, height)
            rows, columns = (block & ~np.uint32(FLAGS)).nonzero()
            corner = np.array([int(number(part, "x")), int(number(part, "y"))], np.int32)
            cells.append(np.column_stack([columns, rows]).astype(np.int32) + corner)
            gids.append(block[rows, columns])
        order = np.argsort(every := np.concatenate(gids))
        kinds, starts = np.unique(every[order], return_index=True)
        self._kinds += len(kinds)
        check_count(self._kinds, MAX_TILE_KINDS, "different tiles, with those of the other layers")
        groups = np.split(np.concatenate(cells)[order], starts[1:])
        return tuple(Placed(self.tiles[gid], gid & FLAGS, at) for gid, at in zip(kinds.tolist(), groups, strict=False))


def is_hidden(fields: Json) -> bool:
    return not is_true(fields.get("visible", True)) or number(fields, "opacity", 1) == 0
