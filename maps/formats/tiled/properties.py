"""Tiled's custom properties, and what people's names for layers, classes and properties say about walls."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from opfor.maps.formats.tiled.documents import Json, is_true
from opfor.maps.names import slug

Properties = dict[str, str]
"""A thing's properties by name, in lower case. A class's member is "property.member", and its own class is "true"."""

_SOLID = {
    *("collision", "collide", "collider", "collidable", "collideable", "colliding"),
    *("solid", "blocked", "blocking", "blocker", "obstacle", "impassable", "unpassable", "unwalkable"),
}
_OPEN = {"walkable", "passable"}
_NOT_BEFORE = {"no", "non", "not", "without", "never", "ignore", "disable", "disabled"}
_NOT_AFTER = {"free", "off", "false", "none", "disabled"}
_FILLERS = {"is", "has", "can", "type", "tile"}
_LOOKS = {"color", "colour", "shadow", "decor", "decoration", "wallpaper", "light", "sound"}


def properties_of(thing: Json) -> Properties:
    """Return the properties that are written on the thing itself."""
    return dict(_flattened(thing.get("properties") or (), ""))


def _flattened(given: Any, prefix: str) -> Iterator[tuple[str, str]]:
    """Yield names and values. Before Tiled 1.2, and in a class's members, JSON has an object in place of a list."""
    pairs = given.items() if isinstance(given, dict) else ((item.get("name"), item.get("value")) for item in given)
    for name, value in pairs:
        if isinstance(value, dict | list):
            yield from _flattened(value, f"{prefix}{name}.")
        elif name is not None:
            yield f"{prefix}{name}", str(value).strip().lower()


@lru_cache(4096)
def _words(name: str) -> tuple[str, ...]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\d+", " ", name[:200])
    return tuple(word if word in ("is", "has") else word.removesuffix("s") for word in slug(spaced).split("-"))


def _is_denied(words: tuple[str, ...], at: int) -> bool:
    return not (_NOT_BEFORE.isdisjoint(words[:at]) and _NOT_AFTER.isdisjoint(words[at + 1 : at + 2]))


def means_solid(name: str) -> bool | None:
    """True for a name such as "Collisions", False for one such as "non-solid", and None if it does not say."""
    words = _words(name)
    for at, word in enumerate(words):
        if word in _SOLID and _LOOKS.isdisjoint(words[at + 1 : at + 2]):
            return not _is_denied(words, at)
        if word in _OPEN:
            return _is_denied(words, at)
        if re.sub("^(non|not|no|un)", "", word) in _SOLID - {word}:
            return False
    return None


def means_wall(name: str) -> bool | None:
    """Like `means_solid`, for the weaker hint of a name such as "Inner walls"."""
    words = _words(name)
    for at, word in enumerate(words):
        if word.startswith("wall"):
            return _LOOKS.isdisjoint(words[at:]) and not _is_denied(words, at) and means_solid(name) is not False
    return False if means_solid(name) is False else None


def verdict(properties: Properties) -> tuple[bool | None, str]:
    """Return whether some properties make a thing solid, and the name that says so. The last with a say decides."""
    for name, value in reversed(properties.items()):
        words = set(_words(name)) - _FILLERS
        if (meaning := means_solid(name)) is None:
            if not words and (meaning := means_solid(value)) is not None:  # such as type = "solid"
                return meaning, name
        elif not is_true(value):
            if meaning or words <= _OPEN:  # "walkable = false" makes a wall, but "non-solid = false" says nothing
                return not meaning, name
        elif len(words) == 1 or value in ("true", "1", "yes"):
            return meaning, name
    return None, ""
