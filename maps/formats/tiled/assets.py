"""What a Tiled map refers to: its tilesets, its object templates, and the classes of its project."""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from shapely.geometry.base import BaseGeometry

from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import decode, read_bytes
from opfor.maps.formats.tiled import shapes
from opfor.maps.formats.tiled.documents import Json, number, parse_tiled
from opfor.maps.formats.tiled.properties import Properties, properties_of, verdict
from opfor.maps.formats.tiled.shapes import FLAGS, SHAPE_KEYS, Pair, Tile
from opfor.maps.formats.tracing import MAX_POINTS
from opfor.maps.grid.limits import check_count

MAX_FILES, MAX_BYTES = 1000, 32 * 2**20
"""The limits for all the files that one map refers to. Each must also be within the usual limit for a file."""
MAX_OBJECTS = 20_000
"""The limit on a map's own objects, plus the collision shapes of each tile that it uses."""
MAX_PROPERTIES = 2_000_000
"""The limit on the properties of all objects, tiles and layers, including those that they inherit."""

_ENDINGS = {
    "tileset": (".tsx", ".tsj", ".json", ".xml"),
    "template": (".tx", ".tj", ".json", ".xml"),
    "project": (".tiled-project",),
}
_PROJECT_DEPTH = 4
"""How many folders up from a map its project is looked for, its own included."""


class MapObject(NamedTuple):
    """An object, with all that it takes from its template, its tile and its class."""

    fields: Json
    properties: Properties
    own: Properties
    """The properties that it does not take from its tile."""
    tile: Tile | None
    flags: int
    lost_template: str


class Assets:
    """The files that a map refers to. It reads each once, and counts the work to keep a map within the limits."""

    def __init__(self, path: Path, grid: Pair, notes: list[str]) -> None:
        self.grid, self._path, self._notes = grid, path, notes
        self._files: dict[Path, Json | None] = {}
        self._tilesets: dict[int, _Tileset] = {}
        self._bytes = self._objects = self._points = self._properties = 0

    def read(self, source: object, folder: Path, kind: str) -> tuple[Json | None, Path]:
        """Return a file that another names, or None if it is missing, and the folder that its references start from."""
        name = str(source).replace("\\", "/")
        path, found = folder / name, False
        if path.suffix.lower() in _ENDINGS[kind] and not name.startswith("//"):  # which would name another computer
            with suppress(OSError, ValueError, RuntimeError):
                found = (path := path.resolve()).is_file()
        if path not in self._files:
            check_count(len(self._files) + 1, MAX_FILES, "tilesets and templates in other files")
            self._files[path] = None
            if found:
                raw = read_bytes(path)
                self._bytes += len(raw)
                check_count(self._bytes / 2**20, MAX_BYTES // 2**20, "MB of tilesets and templates")
                with located(f"the {kind} {name}"):
                    self._files[path] = parse_tiled(decode(raw))
            else:
                lost = "tiles' sizes, properties and shapes" if kind == "tileset" else "objects' shapes and names"
                self._notes.append(f"The {kind} {name} was not found, so its {lost} are not known.")
        return self._files[path], path.parent

    def tileset(self, reference: Json, folder: Path) -> "_Tileset":
        fields: Json | None = reference
        if source := reference.get("source"):
            fields, folder = self.read(source, folder, "tileset")
        if id(fields) not in self._tilesets:
            self._tilesets[id(fields)] = _Tileset(fields or {}, folder, self)
        return self._tilesets[id(fields)]

    def thing(self, fields: Json, folder: Path, tiles: "Tiles | None") -> MapObject:
        """Read an object of a map or, without `tiles`, a collision shape."""
        base, lost = Json(), ""
        if source := fields.get("template"):
            template, folder = self.read(source, folder, "template")
            base, lost = (template or {}).get("object", {}), "" if template else str(source)
            if template and tiles and not number(fields, "gid") and "tileset" in template:
                tiles = Tiles([template["tileset"]], folder, self)
        merged = _overridden(base, fields)
        self._objects += 1
        self._points += len(merged.get("polygon") or merged.get("polyline") or ())
        check_count(self._objects, MAX_OBJECTS, "objects and collision shapes")
        check_count(self._points, MAX_POINTS, "points in its shapes")
        gid = int(number(merged, "gid"))
        tile = tiles[gid] if tiles and gid else None
        of_class, written = self.of_class(_class_of(merged)), self.joined(properties_of(base), properties_of(fields))
        every = self.joined(of_class, tile.properties if tile else {}, written)
        return MapObject(merged, every, self.joined(of_class, written), tile, gid & FLAGS, lost)

    def of_class(self, name: str) -> Properties:
        """Return the properties that a class gives: its name, and its members' default values."""
        return {name: "true", **self._classes.get(name, {})} if name else {}

    def joined(self, *layers: Properties) -> Properties:
        """Merge sets of properties that override one another in turn. The most specific come last in the result."""
        self._properties += sum(map(len, layers))
        check_count(self._properties, MAX_PROPERTIES, "properties")
        found: Properties = {}
        for name, value in (item for layer in layers for item in layer.items()):
            found.pop(name, None)
            found[name] = value
        return found

    @cached_property
    def _classes(self) -> dict[str, Properties]:
        """The classes in the nearest project file. Tiled keeps them there, and a map does not name its project."""
        for folder in self._path.resolve().parents[:_PROJECT_DEPTH]:
            for path in sorted(folder.glob("*.tiled-project"))[:1]:
                try:
                    project, _ = self.read(path.name, folder, "project")
                    kinds = (project or {}).get("propertyTypes", ())
                    classes = {kind["name"]: properties_of({"properties": kind.get("members")}) for kind in kinds}
                except (InputError, AttributeError, LookupError, TypeError):
                    self._notes.append(f"The project {path.name} cannot be read, so its classes are passed over.")
                    return {}
                self._notes.append(f"The properties of classes are taken from the project {path.name}.")
                return classes
        return {}


class Tiles:
    """The tiles of a map or a template, by their global ids."""

    def __init__(self, references: Sequence[Json], folder: Path, assets: Assets) -> None:
        ordered = sorted(references, key=lambda reference: number(reference, "firstgid", 1))
        self._firsts = [0, *(int(number(reference, "firstgid", 1)) for reference in ordered)]
        self._tilesets = [assets.tileset(reference, folder) for reference in (_NO_TILESET, *ordered)]

    def __getitem__(self, gid: int) -> Tile:
        gid &= ~FLAGS & 0xFFFFFFFF
        at = bisect_right(self._firsts, gid) - 1
        return self._tilesets[at][gid - self._firsts[at]]

    def written_properties(self) -> list[Properties]:
        """Return the properties of every tile that has some, whether it is used or not."""
        return [properties_of(tile) for tileset in set(self._tilesets) for tile in tileset.listed.values()]


class _Tileset:
    def __init__(self, fields: Json, folder: Path, assets: Assets) -> None:
        self._folder, self._assets = folder, assets
        tiles = fields.get("tiles") or ()  # before Tiled 1.2, JSON has objects by id, and the properties apart
        pairs = tiles.items() if isinstance(tiles, dict) else ((tile["id"], tile) for tile in tiles)
        self.listed: dict[int, Json] = {int(key): tile for key, tile in pairs}
        for key, properties in (fields.get("tileproperties") or {}).items():
            self.listed[int(key)] = self.listed.get(int(key), {}) | {"properties": properties}
        offset, alignment = fields.get("tileoffset") or {}, str(fields.get("objectalignment") or "unspecified")
        alignment = "bottomleft" if alignment == "unspecified" else alignment
        across, down = ("right" in alignment) - ("left" in alignment), ("bottom" in alignment) - ("top" in alignment)
        self._plain = Tile(
            size=(number(fields, "tilewidth") or assets.grid[0], number(fields, "tileheight") or assets.grid[1]),
            properties=assets.joined(assets.of_class(str(fields.get("class") or "")), properties_of(fields)),
            offset=(number(offset, "x"), number(offset, "y")),
            anchor=((1 + across) / 2, (1 + down) / 2),
            fits_grid=fields.get("tilerendersize") == "grid",
            keeps_aspect=fields.get("fillmode") == "preserve-aspect-fit",
        )
        self._made: dict[int, Tile] = {}

    def __getitem__(self, key: int) -> Tile:
        if key in self.listed and key not in self._made:
            self._made[key] = self._tile(self.listed[key])
        return self._made.get(key, self._plain)

    def _tile(self, fields: Json) -> Tile:
        """Read a tile. In a collection of images it has the size of its own image, or of the part that is used."""
        assets, plain = self._assets, self._plain
        width = number(fields, "width") or number(fields, "imagewidth") or plain.size[0]
        height = number(fields, "height") or number(fields, "imageheight") or plain.size[1]
        properties = assets.joined(plain.properties, assets.of_class(_class_of(fields)), properties_of(fields))
        collision = self._collision(fields.get("objectgroup") or {})
        return plain._replace(size=(width, height), properties=properties, collision=collision)

    def _collision(self, group: Json) -> tuple[BaseGeometry, ...]:
        things = [self._assets.thing(fields, self._folder, None) for fields in group.get("objects") or ()]
        shift = shapes.moved(number(group, "offsetx"), number(group, "offsety"))
        return tuple(
            shapes.transformed(shapes.outline_of(thing.fields), shift @ shapes.position_of(thing.fields))
            for thing in things
            if verdict(thing.properties)[0] is not False and not thing.fields.get("text")
        )


_NO_TILESET: Json = {}


def _class_of(fields: Json) -> str:
    """Return the class of an object or a tile. Only Tiled 1.9 saved it as "class"."""
    return str(fields.get("type") or fields.get("class") or "")


def _overridden(template: Json, instance: Json) -> Json:
    """A template's object, with what an instance changes. An empty name or size is no change."""
    changes = {key: value for key, value in instance.items() if value != ""}
    for key in "width", "height", "gid":
        if not number(changes, key):
            changes.pop(key, None)
    dropped = ("x", "y", *(SHAPE_KEYS if any(instance.get(key) for key in SHAPE_KEYS) else ()))
    return {key: value for key, value in template.items() if key not in dropped} | changes
