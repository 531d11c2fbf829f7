"""Choosing which of a Tiled map's tiles and objects are solid. Tiled has no such idea, so authors' habits differ."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from opfor.maps.errors import InputError
from opfor.maps.formats.tiled.assets import MapObject
from opfor.maps.formats.tiled.documents import is_true
from opfor.maps.formats.tiled.layers import Layer, Placed
from opfor.maps.formats.tiled.properties import Properties, means_solid, means_wall, verdict
from opfor.maps.names import pick

Item = Placed | MapObject


class Solids(NamedTuple):
    """The user's options for finding walls. With none given, the usual names are tried."""

    layers: tuple[str, ...] = ()
    property: str = ""
    floor: str = ""
    """A layer whose empty squares are solid."""
    shapes: bool = False
    """True if tiles with collision shapes are solid."""


class Source(NamedTuple):
    """One way of finding walls, and the tiles and objects that it finds."""

    label: str
    option: str
    """How to ask for it on the command line."""
    items: list[tuple[Layer, Item]]


def choose(layers: Sequence[Layer], solids: Solids, unused: Sequence[Properties]) -> tuple[list[Source], list[Source]]:
    """The sources of solid squares, and those that are passed over. `unused` are the properties in the tilesets."""
    usual = list(_usual_sources(layers, unused))
    if any(solids):
        return list(_asked_for(layers, solids, unused)), usual
    chosen = [source for source in usual if source.items][:1] or usual[:1]
    marked = _picked(layers, lambda item: isinstance(item, MapObject) and bool(_marks_itself(item)))
    if marked and not (chosen and {id(item) for _, item in chosen[0].items} >= {id(item) for _, item in marked}):
        chosen.append(Source("the objects whose own class or property says so", "", marked))
    return chosen, usual


def named(layers: Sequence[Layer], text: str) -> list[Layer]:
    """The layers with a name, or in a group with that name."""
    name = pick("layer", text, sorted({name for layer in layers for name in (*layer.names, layer.path)}))
    if all(layer.image for layer in layers if name in (*layer.names, layer.path)):
        raise InputError(f"the layer {name!r} is a picture, and walls cannot be read from one.")
    return [layer for layer in layers if name in (*layer.names, layer.path)]


def _usual_sources(layers: Sequence[Layer], unused: Sequence[Properties]) -> Iterator[Source]:
    """Yield the usual ways of finding walls, in order of preference."""
    if solid := [layer for layer in layers if _layer_says(layer, means_solid)]:
        yield _from_layers(solid)
    marked = _picked(layers, lambda item: bool(verdict(_properties(item))[0]))
    names = {name: None for on, name in map(verdict, [_properties(item) for _, item in marked] or unused) if on}
    if names:
        listed = ", ".join(map(repr, list(names)[:5]))
        yield Source(f"the tile or object property {listed}", f"--property {next(iter(names))!r}", marked)
    if (shaped := _from_shapes(layers)).items:
        yield shaped
    if walls := [layer for layer in layers if _layer_says(layer, means_wall)]:
        yield _from_layers(walls)
    if walled := _picked(layers, lambda item: _is_a_wall(_properties(item))):
        name = next(name for name in _properties(walled[0][1]) if means_wall(name))
        yield Source(f"the class or property {name!r}", f"--property {name!r}", walled)


def _asked_for(layers: Sequence[Layer], solids: Solids, unused: Sequence[Properties]) -> Iterator[Source]:
    for text in solids.layers:
        yield _from_layers(named(layers, text))
    if solids.property:
        used = [_properties(item) for layer in layers for item in layer.items]
        name = pick("tile property", solids.property, sorted({name for each in (*used, *unused) for name in each}))
        if means_solid(name) is False:  # such as "walkable": the walls are where it is false
            found = _picked(layers, lambda item: not is_true(_properties(item).get(name, True)))
        else:
            found = _picked(layers, lambda item: is_true(_properties(item).get(name, False)))
        yield Source(f"the property {name!r}", "", found)
    if solids.shapes:
        yield _from_shapes(layers)


def _from_layers(layers: Sequence[Layer]) -> Source:
    """Return a source of every tile and shape in some layers, except any object that says that it is not solid."""
    found = _picked(layers, lambda item: not isinstance(item, MapObject) or _marks_itself(item) is not False)
    listed = ", ".join(repr(layer.names[-1]) for layer in layers)
    return Source(f"the layer {listed}", " ".join(f"--layer {layer.path!r}" for layer in layers), found)


def _from_shapes(layers: Sequence[Layer]) -> Source:
    def collides(item: Item) -> bool:
        return bool(item.tile and item.tile.collision) and verdict(_properties(item))[0] is not False

    return Source("the tiles that have collision shapes, however small", "--shapes", _picked(layers, collides))


def _picked(layers: Sequence[Layer], wanted: Callable[[Item], bool]) -> list[tuple[Layer, Item]]:
    return [(layer, item) for layer in layers for item in layer.items if wanted(item)]


def _properties(item: Item) -> Properties:
    return item.properties if isinstance(item, MapObject) else item.tile.properties


def _marks_itself(thing: MapObject) -> bool | None:
    return verdict(thing.own)[0] if verdict(thing.own)[0] == verdict(thing.properties)[0] else None


def _is_a_wall(properties: Properties) -> bool:
    says_wall = any(value == "true" and means_wall(name) for name, value in properties.items())
    return says_wall and verdict(properties)[0] is not False


def _layer_says(layer: Layer, means: Callable[[str], bool | None]) -> bool:
    """True if a layer is marked as walls. Its properties outrank its name, and both outrank those of its groups."""
    for name, properties in zip(reversed(layer.names), reversed(layer.properties), strict=True):
        if (said := verdict(properties)[0]) is not None or (said := means(name)) is not None:
            return said and not layer.image
        if means is means_wall and _is_a_wall(properties):
            return not layer.image
    return False
