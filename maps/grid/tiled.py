"""Tiled maps (.tmx, .tmj). Solid squares come from a layer, a tile property or collision shapes."""

import zlib
from base64 import b64decode
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from opfor.maps.errors import InputError, pick, slug
from opfor.maps.files import parse_json, read_text
from opfor.maps.grid.board import GridBoard
from opfor.maps.grid.limits import MAX_SIDE
from opfor.maps.grid.squares import square_name
from opfor.maps.grid.tmx import Json, parse_tmx
from opfor.maps.grid.tracing import Imported, check_size, covered, crossed

MAX_TILES = 16 * MAX_SIDE**2
"""In all layers together, once unpacked."""
_FLIP_FLAGS = 0xF0000000
_COLLISION = {"collision", "collide", "collider", "solid", "blocked", "blocking", "obstacle", "impassable"}


class Solids(NamedTuple):
    """How the user says to tell walls. With none given, the usual names are tried."""

    layers: tuple[str, ...] = ()
    property: str = ""
    floor: str = ""
    """A layer whose empty squares are solid."""


@dataclass(eq=False)
class _Layer:
    names: tuple[str, ...]
    """Those of its groups, then its own."""
    blocks: list[tuple[int, int, np.ndarray]]
    objects: list[tuple[str, BaseGeometry]]


def parse_tiled(text: str) -> Json:
    document = parse_tmx(text) if text.lstrip().startswith("<") else parse_json(text)
    if not isinstance(document, dict):
        raise InputError("is not a Tiled map.")
    return document


def from_tiled(document: Json, path: Path, solids: Solids) -> Imported:
    if document.get("orientation", "orthogonal") != "orthogonal":
        raise InputError(f"is {document['orientation']}. Only orthogonal maps can be imported.")
    return _Import(document, path).run(solids)


def _is_collision(name: str) -> bool:
    return any(word.removesuffix("s") in _COLLISION for word in slug(name).split("-"))


class _Import:
    def __init__(self, document: Json, path: Path) -> None:
        self._document, self._path, self._unpacked = document, path, 0
        self._notes: list[str] = []
        self._layers = list(self._read_layers(document, (), (0, 0)))
        self._left = self._top = 0
        self._width, self._height = int(document["width"]), int(document["height"])
        blocks = [block for layer in self._layers for block in layer.blocks if block[2].any()]
        if str(document.get("infinite")) in ("1", "True") and blocks:
            xs, ys = (np.concatenate([b[axis] + b[2].nonzero()[1 - axis] for b in blocks]) for axis in (0, 1))
            self._left, self._top = int(xs.min()), int(ys.min())
            self._width, self._height = int(xs.max()) - self._left + 1, int(ys.max()) - self._top + 1
            self._notes.append(f"The map is infinite, so it is cut to its tiles. A1 is tile {self._left}, {self._top}.")
        check_size(self._width, self._height)

    def run(self, solids: Solids) -> Imported:
        chosen, gids = self._choose(solids)
        solid = np.zeros((self._height, self._width), bool)
        lines = []
        for layer in self._layers:
            tiles = self._grid(layer)
            solid |= (tiles > 0) if layer in chosen else np.isin(tiles, list(gids))
            for _, shape in self._shapes(layer) if layer in chosen else ():
                lines += [shape] * (shape.geom_type == "LineString")
                for x, y in covered(shape, self._width, self._height) if shape.area else ():
                    solid[y, x] = True
        if solids.floor:
            solid |= ~np.any([self._grid(layer) > 0 for layer in self._named(solids.floor)], axis=0)
        if any(layer.objects for layer in chosen):
            self._notes.append("A shape makes solid the squares whose centres it covers. A line becomes thin walls.")
        if solid.all():
            raise InputError("has no floor left that way. If that layer is the floor, give it with --floor.")
        rows = ["".join(row) for row in np.where(solid, "#", ".")]
        places: dict[str, tuple[str, ...]] = {}
        for name, shape in (named for layer in self._layers if layer not in chosen for named in self._shapes(layer)):
            cells = covered(shape if shape.area else shape.buffer(0.5, cap_style="square"), self._width, self._height)
            if slug(name) and (floor := tuple(square_name(x, y) for x, y in sorted(cells) if not solid[y, x])):
                places[slug(name)] = (*places.get(slug(name), ()), *floor)
        walls = crossed(lines, self._width, self._height)
        return Imported(GridBoard(rows, walls=walls, places=places, name=self._path.stem), self._notes)

    def _choose(self, solids: Solids) -> tuple[list[_Layer], set[int]]:
        """The layers whose every tile and shape is solid, and the tiles that are solid in any layer."""
        if any(solids):
            tiles = self._tiles() if solids.property else {}
            known = {name for tile in tiles.values() for name in _properties(tile)}
            wanted = solids.property and pick("tile property", solids.property, sorted(known))
            gids = {gid for gid, tile in tiles.items() if _properties(tile).get(wanted)}
            return [layer for name in solids.layers for layer in self._named(name)], gids
        if named := [layer for layer in self._layers if any(map(_is_collision, layer.names))]:
            return self._assume(named, set(), f"the layer {', '.join(repr(layer.names[-1]) for layer in named)}")
        tiles = self._tiles()
        flagged = {
            g: name for g, tile in tiles.items() for name, on in _properties(tile).items() if on and _is_collision(name)
        }
        if flagged:
            return self._assume([], set(flagged), f"the tile property {next(iter(flagged.values()))!r}")
        if shaped := {gid for gid, tile in tiles.items() if tile.get("objectgroup", {}).get("objects")}:
            return self._assume([], shaped, "the tiles that have collision shapes, however small")
        if named := [layer for layer in self._layers if any(slug(name).startswith("wall") for name in layer.names)]:
            return self._assume(named, set(), f"the layer {', '.join(repr(layer.names[-1]) for layer in named)}")
        listed = ", ".join(repr("/".join(layer.names)) for layer in self._layers) or "none"
        missing = "".join(f" {note}" for note in self._notes if "tileset" in note)
        raise InputError(
            f"does not say which squares are walls. Its layers are: {listed}. Name the walls' layer with --layer, "
            f"the floor's with --floor, or a tile property with --property.{missing}"
        )

    def _assume(self, layers: list[_Layer], gids: set[int], what: str) -> tuple[list[_Layer], set[int]]:
        self._notes.append(f"Solid squares are taken from {what}.")
        return layers, gids

    def _named(self, text: str) -> list[_Layer]:
        paths = {name for layer in self._layers for name in (*layer.names, "/".join(layer.names))}
        name = pick("layer", text, sorted(paths))
        return [layer for layer in self._layers if name in (*layer.names, "/".join(layer.names))]

    def _tiles(self) -> dict[int, Json]:
        found: dict[int, Json] = {}
        for tileset in self._document.get("tilesets", ()):
            first = int(tileset["firstgid"])
            if source := tileset.get("source"):
                path = self._path.parent / source.replace("\\", "/")
                if path.suffix.lower() not in (".tsx", ".tsj", ".json") or not path.is_file():
                    self._notes.append(f"The tileset {source} was not found, so its tiles count as floor.")
                    continue
                tileset = parse_tiled(read_text(path))
            found |= {first + int(tile["id"]): tile for tile in tileset.get("tiles", ())}
        return found

    def _grid(self, layer: _Layer) -> np.ndarray:
        grid = np.zeros((self._height, self._width), np.uint32)
        for left, top, block in layer.blocks:
            rows, columns = block.nonzero()
            ys, xs = rows + top - self._top, columns + left - self._left
            inside = (ys >= 0) & (xs >= 0) & (ys < self._height) & (xs < self._width)
            grid[ys[inside], xs[inside]] = block[rows[inside], columns[inside]]
        return grid

    def _shapes(self, layer: _Layer) -> Iterator[tuple[str, BaseGeometry]]:
        across, down = 1 / self._document["tilewidth"], 1 / self._document["tileheight"]
        for name, shape in layer.objects:
            yield name, affinity.affine_transform(shape, [across, 0, 0, down, -self._left, -self._top])

    def _read_layers(self, group: Json, names: tuple[str, ...], shift: tuple[float, float]) -> Iterator[_Layer]:
        for layer in group.get("layers", ()):
            path = (*names, str(layer.get("name", "")))
            moved = shift[0] + layer.get("offsetx", 0), shift[1] + layer.get("offsety", 0)
            if layer["type"] == "group":
                yield from self._read_layers(layer, path, moved)
            elif layer["type"] == "objectgroup":
                objects = [
                    (str(o.get("name", "")), affinity.translate(_shape(o), *moved)) for o in layer.get("objects", ())
                ]
                yield _Layer(path, [], objects)
            elif layer["type"] == "tilelayer":
                parts = layer.get("chunks") or [layer | {"x": 0, "y": 0}] * bool(layer.get("data"))
                yield _Layer(path, [(part["x"], part["y"], self._unpack(part, layer)) for part in parts], [])

    def _unpack(self, part: Json, layer: Json) -> np.ndarray:
        width, height, data = int(part["width"]), int(part["height"]), part["data"]
        check_size(width, height)
        self._unpacked += width * height
        if self._unpacked > MAX_TILES:
            raise InputError(f"has over {MAX_TILES:,} tiles in its layers, which is the limit.")
        if isinstance(data, str):
            raw, compression = b64decode(data), layer.get("compression")
            if compression not in (None, "", "zlib", "gzip"):
                raise InputError(f"uses {compression} compression. In Tiled, save its layers as CSV, zlib or gzip.")
            raw = zlib.decompressobj(wbits=47).decompress(raw, 4 * width * height + 4) if compression else raw
            data = np.frombuffer(raw, "<u4")
        if len(data) != width * height:
            raise InputError(f"the layer {layer.get('name')!r} does not hold {width} by {height} tiles.")
        return (np.array(data, np.uint32) & ~np.uint32(_FLIP_FLAGS)).reshape(height, width)


def _properties(tile: Json) -> dict[str, bool]:
    return {
        item["name"]: str(item.get("value")).lower() not in ("false", "0", "", "none")
        for item in tile.get("properties", ())
    }


def _shape(thing: Json) -> BaseGeometry:
    """In pixels. A tile object hangs up from its corner, and any other down."""
    width, height = thing.get("width", 0), thing.get("height", 0)
    points = [(point["x"], point["y"]) for point in thing.get("polygon") or thing.get("polyline") or ()]
    shape: BaseGeometry = shapely.Point(0, 0)
    if len(points) > 1:
        shape = (
            shapely.make_valid(shapely.Polygon(points))
            if "polygon" in thing and points[2:]
            else shapely.LineString(points)
        )
    elif width and height and thing.get("ellipse"):
        shape = affinity.affine_transform(shapely.Point(1, 1).buffer(1), [width / 2, 0, 0, height / 2, 0, 0])
    elif width and height:
        shape = shapely.box(0, 0, width, -height if "gid" in thing else height)
    turned = affinity.rotate(shape, thing.get("rotation", 0), origin=(0, 0))
    return affinity.translate(turned, thing.get("x", 0), thing.get("y", 0))
