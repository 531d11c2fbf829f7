"""A grid board from a Tiled map, with notes on all that was assumed, hidden or passed over."""

import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from opfor.maps.errors import InputError
from opfor.maps.formats import tracing
from opfor.maps.formats.tiled.assets import Assets, MapObject
from opfor.maps.formats.tiled.documents import Json, is_true, number
from opfor.maps.formats.tiled.layers import Layer, LayerReader, Placed, is_hidden
from opfor.maps.formats.tiled.solids import Item, Solids, Source, choose, named
from opfor.maps.formats.tiled.squares import Ground, GroundFinder
from opfor.maps.formats.tracing import Cells, Frame, Imported, Tracer
from opfor.maps.grid.board import GridBoard
from opfor.maps.grid.limits import MAX_PLACE_SQUARES, MAX_PLACES, check_count, check_size
from opfor.maps.grid.squares import square_name
from opfor.maps.names import listing, slug

Flags = NDArray[np.bool_]
Items = Sequence[tuple[Layer, Item]]


def from_tiled(document: Json, path: Path, solids: Solids) -> Imported:
    if document.get("orientation", "orthogonal") != "orthogonal":
        raise InputError(f"is {document['orientation']!s:.40}. Only orthogonal maps can be imported.")
    return _Import(document, path).run(solids)


class _Import:
    def __init__(self, document: Json, path: Path) -> None:
        self._name, self._infinite = path.stem, is_true(document.get("infinite"))
        self._frame = Frame(0, 0, int(number(document, "width")), int(number(document, "height")))
        if not self._infinite:
            check_size(self._frame.right, self._frame.bottom)
        self._grid = number(document, "tilewidth"), number(document, "tileheight")
        if min(self._grid) < 1:
            raise InputError("does not give the size of its squares: tilewidth and tileheight should be 1 or more.")
        self._notes: list[str] = []
        reader = LayerReader(document, path.parent, Assets(path, self._grid, self._notes))
        self._layers, self._in_tilesets = reader.read(), reader.tiles.written_properties()
        self._tracer = Tracer()
        self._grounds = GroundFinder(self._grid, self._tracer)

    def run(self, solids: Solids) -> Imported:
        chosen, others = choose(self._layers, solids, self._in_tilesets)
        if not any(solids):
            self._notes.insert(0, f"Solid squares are taken from {self._assumed(chosen)}.")
        items = list({id(item): (layer, item) for source in chosen for layer, item in source.items}.values())
        walls = [(layer, item) for layer, item in items if _can_be_solid(item)]
        self._check_templates(item for _, item in items)
        taken = {id(item) for _, item in walls}
        marks = [(layer, thing) for layer in self._layers for thing in layer.things if id(thing) not in taken]
        places = [(name, self._grounds.shape(*mark)) for mark in marks if (name := _name_of(mark[1]))]
        ground = self._grounds.ground(walls)
        if self._infinite:
            self._cut(ground, [shape for _, shape in places])

        solid = self._filled(ground)
        floors = named(self._layers, solids.floor) if solids.floor else []
        if floors:
            floor = [(layer, item) for layer in floors for item in layer.items]
            solid |= ~self._filled(self._grounds.ground(floor, whole=True))
        if solid.all():
            raise InputError("has no floor left that way. If that layer is the floor, give it with --floor.")
        thin = self._thin_walls(ground.shapes, solid)
        self._explain(walls, ground, len(items) - len(walls))
        self._explain_unused(others, taken, solid, [*(layer for layer, _ in items), *floors])
        rows = [row.tobytes().decode() for row in np.where(solid, b"#", b".")]
        return Imported(GridBoard(rows, walls=thin, places=self._places(places, solid), name=self._name), self._notes)

    def _assumed(self, chosen: Sequence[Source]) -> str:
        if not chosen:
            listed = ", ".join(repr(layer.path) for layer in self._layers if not layer.image) or "none"
            raise InputError(
                f"does not say which squares are walls. Its layers are: {listed}. Name the walls' layer with --layer, "
                f"the floor's with --floor, or a tile property with --property. {' '.join(self._notes)}".rstrip()
            )
        return ", and from ".join(source.label for source in chosen)

    def _check_templates(self, solid: Iterable[Item]) -> None:
        for item in solid:
            if isinstance(item, MapObject) and item.lost_template:
                raise InputError(
                    f"the template {item.lost_template} was not found, and gives a wall its shape. Put it where the "
                    "map expects it, or export the map from Tiled with 'Detach templates' on."
                )

    # The board

    def _cut(self, ground: Ground, places: Sequence[BaseGeometry]) -> None:
        """Choose the part of an infinite map that holds its tiles, its walls and its places."""
        corners = [end(cells, axis=0) + end(by, axis=0) for cells, by in ground.stamps for end in (np.min, np.max)]
        for layer in self._layers:
            shift = np.ceil(np.divide(layer.shift, self._grid) - 0.5).astype(int)
            corners += [end(placed.cells, axis=0) + shift for placed in layer.tiles for end in (np.min, np.max)]
        for shape in *ground.shapes, *places:
            left, top, right, bottom = Frame.of(shape)
            first, last = np.array([left, top]), np.array([right, bottom]) - 1
            middle = np.floor(np.reshape(shape.bounds, (2, 2)).mean(axis=0)).astype(int)
            corners += [np.where(first > last, middle, corner) for corner in (first, last)]
        if corners:
            self._frame = Frame(*np.min(corners, axis=0).tolist(), *(np.max(corners, axis=0) + 1).tolist())
            corner = f"{self._frame.left}, {self._frame.top}"
            self._notes.append(f"The map is infinite, so it is cut to what is drawn on it. A1 is tile {corner}.")
        check_size(self._frame.right - self._frame.left, self._frame.bottom - self._frame.top)

    def _filled(self, ground: Ground) -> Flags:
        frame = self._frame
        filled = np.zeros((frame.bottom - frame.top, frame.right - frame.left), bool)
        for cells in self._squares(ground):
            xs, ys = (cells[frame.holds(cells)] - frame[:2]).T
            filled[ys, xs] = True
        return filled

    def _squares(self, ground: Ground) -> Iterator[Cells]:
        for cells, offsets in ground.stamps:
            self._tracer.spend(len(cells) * len(offsets))
            few, many = sorted((cells, offsets), key=len)
            yield from (many + offset for offset in few)
        yield from (self._tracer.covered(shape, self._frame) for shape in ground.shapes)

    def _thin_walls(self, shapes: Sequence[BaseGeometry], solid: Flags) -> list[tuple[str, str]]:
        """Return a thin wall wherever a line, or a shape too thin to cover a centre, runs between two floor squares."""
        sides = self._tracer.crossed(shapes, self._frame)
        x0, y0, x1, y1 = sides.T
        return tracing.named(tracing.listed(sides[~solid[y0, x0] & ~solid[y1, x1]]))

    def _places(self, shapes: Sequence[tuple[str, BaseGeometry]], solid: Flags) -> dict[str, tuple[str, ...]]:
        check_count(len({name for name, _ in shapes}), MAX_PLACES, "places")
        places: dict[str, dict[str, None]] = {}
        count = 0
        for name, shape in shapes:
            cells = self._place_squares(shape) - self._frame[:2]
            count += len(cells)
            check_count(count, MAX_PLACE_SQUARES, "squares in its places")
            floor = cells[~solid[cells[:, 1], cells[:, 0]]].tolist()
            places.setdefault(name, {}).update((square_name(x, y), None) for x, y in floor)
        if lost := [name for name, inside in places.items() if not inside]:
            self._notes.append(f"These named objects are on no floor square, and are left out: {listing(lost)}.")
        return {name: tuple(inside) for name, inside in places.items() if inside}

    def _place_squares(self, shape: BaseGeometry) -> Cells:
        """The squares whose centres a shape covers. A line takes those that it runs through, and a small shape one."""
        if shape.geom_type == "LineString":
            self._tracer.spend(16 * math.ceil(shape.length))
            points = shapely.get_coordinates(shapely.segmentize(shape, 0.25))
        elif len(cells := self._tracer.covered(shape, self._frame)):
            return cells
        else:
            points = np.reshape(shape.bounds, (2, 2)).mean(axis=0, keepdims=True)
        cells = np.unique(np.floor(points).astype(np.int64), axis=0)
        return cells[self._frame.holds(cells)]

    # The notes

    def _explain(self, walls: Items, ground: Ground, shapeless: int) -> None:
        """Say how the solid tiles and objects were read."""
        layers = list(dict.fromkeys(layer for layer, _ in walls))
        self._note_layers("Hidden in Tiled, but still read for walls", [repr(x.path) for x in layers if x.hidden])
        moved = [repr(layer.path) for layer in layers if any(layer.shift)]
        self._note_layers("Moved by their offsets, to the nearest square", moved)
        parallax = [repr(layer.path) for layer in layers if layer.parallax]
        self._note_layers("Read where they lie, though they scroll with parallax", parallax)
        if ground.shapes:
            self._notes.append(
                "A shape makes solid the squares whose centres it covers. A line or a thin shape becomes thin walls."
            )
        tiles = [item.tile for _, item in walls if isinstance(item, Placed)]
        if any(any(tile.offset) or (tile.size != self._grid and not tile.fits_grid) for tile in tiles):
            self._notes.append(
                "Some solid tiles are offset, or not the size of a square. They count where they are drawn."
            )
        hidden = sum(isinstance(item, MapObject) and is_hidden(item.fields) for _, item in walls)
        useless = sum(map(self._blocks_nothing, ground.shapes))
        ends = ((cells + offsets.min(axis=0), cells + offsets.max(axis=0)) for cells, offsets in ground.stamps)
        cut = sum(not (self._frame.holds(first) & self._frame.holds(last)).all() for first, last in ends)
        counts = {
            "solid objects are hidden in Tiled, but still count": hidden,
            "points and texts among the walls have no extent, and are not solid": shapeless,
            "solid shapes are too small to block anything, or are off the map, and are passed over": useless,
            "solid tiles reach off the map, and are cut at its edge": cut,
        }
        self._notes += [f"{count} {what}." for what, count in counts.items() if count]

    def _blocks_nothing(self, shape: BaseGeometry) -> bool:
        return not (len(self._tracer.crossed([shape], self._frame)) or len(self._tracer.covered(shape, self._frame)))

    def _explain_unused(self, others: Sequence[Source], taken: set[int], solid: Flags, used: Sequence[Layer]) -> None:
        """Say what else might have been meant as walls."""
        for source in others:
            left = [(layer, item) for layer, item in source.items if id(item) not in taken and _can_be_solid(item)]
            ground = self._grounds.ground(left)
            more = int((self._filled(ground) & ~solid).sum()) or len(self._thin_walls(ground.shapes, solid))
            if more:
                self._notes.append(
                    f"Passed over: {source.label}, which would block {more} more squares. {source.option} asks for it."
                )
        read = set(used)
        unread = sorted((layer for layer in self._layers if layer not in read), key=lambda layer: not layer.hidden)
        for note, image in ("Pictures are not read", True), ("No walls were taken from", False):
            self._note_layers(note, [repr(x.path) + " (hidden)" * x.hidden for x in unread if x.image == image])

    def _note_layers(self, note: str, names: Sequence[str]) -> None:
        if names:
            self._notes.append(f"{note}: the layer {listing(names)}.")


def _can_be_solid(item: Item) -> bool:
    """False for a point or a text."""
    if isinstance(item, Placed) or item.tile:
        return True
    fields = item.fields
    has_extent = fields.get("polygon") or fields.get("polyline") or number(fields, "width") or number(fields, "height")
    return bool(has_extent) and not (fields.get("text") or fields.get("point"))


def _name_of(thing: MapObject) -> str:
    return slug(str(thing.fields.get("name") or ""))
