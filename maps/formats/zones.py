"""Zone boards from the `[board]` TOML table of a file: as polygons, or as a plan of squares to cut and merge."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool

from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import Schema, validated
from opfor.maps.grid.squares import square_name, square_xy
from opfor.maps.names import pick, slug
from opfor.maps.zones import parts
from opfor.maps.zones.board import ZoneBoard
from opfor.maps.zones.parts import Border, Point, Zone

MAX_ZONES, MAX_SIDE = 1000, 100
_PLAN = {".": parts.GROUND, "=": parts.PAVED, "~": parts.WATER, "+": parts.PARTIAL_TREES, "*": parts.FULL_TREES}
_KEY = "Write . for ground, = paved, ~ water, + partial trees, * full trees, # no zone, or a letter for a room."

Length = Annotated[float, Field(ge=-MAX_SIDE, le=MAX_SIDE, allow_inf_nan=False)]
Side = Annotated[int, Field(ge=1, le=MAX_SIDE)]
Zones = str | list[str]


class ZoneSchema(Schema):
    shape: Annotated[list[tuple[Length, Length]], Field(min_length=3, max_length=200)]
    terrain: str = parts.GROUND
    tile: str = ""


class BorderSchema(Schema):
    between: tuple[str, str]
    kind: str = parts.DOOR
    open: StrictBool = False


class SightSchema(Schema):
    between: tuple[str, str]
    sees: StrictBool


class ZoneBoardSchema(Schema):
    name: str = ""
    size: tuple[Side, Side] | None = None
    zones: Annotated[dict[str, ZoneSchema], Field(max_length=MAX_ZONES)] = Field(default_factory=dict)
    plan: str = ""
    merge: list[Zones] = Field(default_factory=list)
    tiles: dict[str, Zones] = Field(default_factory=dict)
    fenced: list[Zones] = Field(default_factory=list)
    borders: list[BorderSchema] = Field(default_factory=list)
    sight: list[SightSchema] = Field(default_factory=list)
    places: dict[str, Zones] = Field(default_factory=dict)


class ZoneBoardFile(Schema):
    format: Literal[1] = 1
    board: ZoneBoardSchema


def from_dict(fields: object, name: str = "") -> ZoneBoard:
    spec = validated(ZoneBoardFile, {"board": fields}).board
    if bool(spec.plan.strip()) == bool(spec.zones):
        raise InputError("board: give either a 'plan' or a table of 'zones'.")
    reader = _Reader(spec)
    for tile, listed in spec.tiles.items():
        with located(f"board.tiles.{tile}"):
            for zone in reader.listed(listed):
                if reader.zones[zone].tile:
                    raise InputError(f"{zone} is already on the tile {reader.zones[zone].tile}.")
                reader.zones[zone] = reader.zones[zone]._replace(tile=tile)
    places: dict[str, tuple[str, ...]] = {}
    for place, listed in spec.places.items():
        with located(f"board.places.{place}"):
            if slug(place) in places:
                raise InputError("is named twice.")
            places[slug(place)] = reader.listed(listed, repeats=True)
    sight = {}
    for number, line in enumerate(spec.sight, 1):
        with located(f"board.sight {number}"):
            sight[reader.pair(line.between)] = line.sees
    borders, name = reader.borders(), spec.name or name
    with located("board"):
        return ZoneBoard(reader.zones, borders=borders, places=places, sight=sight, size=spec.size, name=name)


def to_toml(fields: Mapping[str, Any]) -> str:
    """Return the text of a board file, from `ZoneBoard.to_dict`."""
    import tomlkit

    board = tomlkit.table()
    for key, value in fields.items():
        if key == "zones":
            board[key] = zones = tomlkit.table()
            for name, zone in value.items():
                zones[name] = line = tomlkit.inline_table()
                line.update({field: given for field, given in zone.items() if given})
        elif key in ("borders", "sight") and value:
            board[key] = rows = tomlkit.array().multiline(True)
            rows.extend(value)
        elif value:
            board[key] = value
    return tomlkit.dumps({"format": 1, "board": board})


class _Reader:
    def __init__(self, spec: ZoneBoardSchema) -> None:
        self._spec = spec
        self.zones: dict[str, Zone] = {}
        self._cells: dict[tuple[int, int], str] = {}
        """The zone that each square of a plan is part of."""
        self._rooms: dict[str, str] = {}
        for name, zone in spec.zones.items():
            with located(f"board.zones.{name}"):
                self._add(name, zone)
        if spec.plan.strip():
            with located("board.plan"):
                self._cut([line.strip() for line in spec.plan.strip().split("\n")])
        for number, listed in enumerate(spec.merge, 1):
            with located(f"board.merge {number}"):
                self._merge(self.listed(listed))

    def zone(self, text: str) -> str:
        """A zone by its name or, in a plan, by any of its squares."""
        squares = {square_name(*xy): zone for xy, zone in self._cells.items()}
        return squares.get(text.strip().upper()) or pick("zone", text.strip(), self.zones)

    def pair(self, between: tuple[str, str]) -> tuple[str, str]:
        one, other = map(self.zone, between)
        if one == other:
            raise InputError(f"{one} is given twice. Give two zones.")
        return one, other

    def listed(self, listed: Zones, *, repeats: bool = False) -> tuple[str, ...]:
        """Return the zones in order. With `repeats`, a name that is given again counts again, as a patrol's may."""
        found, named = list[str](), set[str]()
        for part in [listed] if isinstance(listed, str) else listed:
            if ":" in part and self._cells:
                (x0, y0), (x1, y1) = map(square_xy, part.split(":", 1))
                columns, rows = range(min(x0, x1), max(x0, x1) + 1), range(min(y0, y1), max(y0, y1) + 1)
                inside = dict.fromkeys(zone for (x, y), zone in self._cells.items() if x in columns and y in rows)
                known = set(found)
                found += [zone for zone in inside if zone not in known]
            elif (repeats and part.strip().upper() in named) or self.zone(part) not in found:
                found.append(self.zone(part))
            named.add(part.strip().upper())
        if not found:
            raise InputError("holds no zone.")
        return tuple(found)

    def borders(self) -> list[Border]:
        """Return the borders, of which a later overrides an earlier: fences, a plan's walls, then those listed."""
        from opfor.maps.zones.geometry import Geometry

        found: list[Border] = []
        with located("board"):
            pairs = list(Geometry(self.zones).borders) if self._rooms or self._spec.fenced else []
        for number, listed in enumerate(self._spec.fenced, 1):
            with located(f"board.fenced {number}"):
                inside = self.listed(listed)
            found += [Border(pair, parts.FENCE) for pair in pairs if (pair[0] in inside) != (pair[1] in inside)]
        found += [Border(pair, parts.WALL) for pair in pairs if self._rooms.get(pair[0]) != self._rooms.get(pair[1])]
        given: set[frozenset[str]] = set()
        for number, border in enumerate(self._spec.borders, 1):
            with located(f"board.borders {number}"):
                between, kind = self.pair(border.between), pick("kind of border", border.kind, parts.BORDERS)
                if frozenset(between) in given:
                    raise InputError(f"the border between {' and '.join(between)} is given twice.")
                if border.open and kind not in parts.DOORS:
                    raise InputError(f"only a door can be open, and this is a {kind}.")
                given.add(frozenset(between))
                found.append(Border(between, kind, border.open))
        return found

    def _add(self, name: str, zone: ZoneSchema) -> None:
        if not re.fullmatch(r"[A-Za-z0-9]{1,12}", name):
            raise InputError("a zone's name should be up to 12 letters and digits, such as B2.")
        if name.lower() in map(str.lower, self.zones):
            raise InputError("is named twice.")
        self.zones[name] = Zone(tuple(zone.shape), pick("terrain", zone.terrain, parts.TERRAINS), zone.tile)

    def _cut(self, rows: Sequence[str]) -> None:
        if max(len(rows), *map(len, rows)) > MAX_SIDE or sum(len(row.replace("#", "")) for row in rows) > MAX_ZONES:
            raise InputError(f"is over the limit of {MAX_SIDE} squares a side, or {MAX_ZONES} zones.")
        for y, row in enumerate(rows):
            if len(row) != (width := len(rows[0])):
                raise InputError(f"row {y + 1} is {len(row)} squares long, but row 1 is {width}. Make them equal.")
            for x, char in enumerate(row):
                if char == "#":
                    continue
                self._cells[x, y] = name = square_name(x, y)
                if char.isascii() and char.isalnum():
                    self._rooms[name] = char
                elif char not in _PLAN:
                    raise InputError(f"{name} is {char!r}. {_KEY}")
                self.zones[name] = Zone(((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)), _PLAN.get(char, parts.INDOOR))
        if not self.zones:
            raise InputError(f"has no zone. {_KEY}")

    def _merge(self, zones: Sequence[str]) -> None:
        """Merge some zones into one, which keeps the name and the terrain of the first."""
        import shapely

        whole = shapely.union_all([shapely.Polygon(self.zones[zone].shape) for zone in zones]).simplify(0)
        if not isinstance(whole, shapely.Polygon) or whole.interiors:
            raise InputError(f"{', '.join(zones)} do not make one shape with no hole.")
        outline: tuple[Point, ...] = tuple((x, y) for x, y in whole.exterior.coords[:-1])
        self.zones[zones[0]] = self.zones[zones[0]]._replace(shape=outline)
        self._cells = {xy: zones[0] if zone in zones else zone for xy, zone in self._cells.items()}
        for zone in zones[1:]:
            del self.zones[zone]
