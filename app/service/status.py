"""The state of play in words: trackers, cards, each figure's condition, and changes to the board. No rule runs."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from opfor.engine.content.schedule import is_down
from opfor.engine.core import Figure, World
from opfor.engine.core.trackers import REAL
from opfor.engine.core.world import IN_PLAY
from opfor.engine.tactics.behaviour_cards import title_of

_NUMBER = re.compile(r"(\b[A-Z])?\d\d?$")


def trackers(world: World) -> list[tuple[str, str, str]]:
    """The name, label and value of each tracker that has something to show."""
    shown = []
    for name, label in world.setup.info.trackers.items():
        value = world.values.get(name)
        if name in world.setup.info.tokens or (name in world.setup.info.areas and len(value or ()) > 3):
            continue  # the board shows it
        if name != REAL.name and (value or type(value) is int):
            shown.append((name, label, value_in_words(world, value)))
    return shown


def books(world: World) -> str:
    """What quick play keeps, in a line: the counters, and the enemy's figures."""
    counters = (f"{label}: {value}" for name, label, value in trackers(world) if len(value) <= 60)
    return " | ".join((*counters, roster(world)))


def roster(world: World) -> str:
    standing = (figure for figure in world.in_play(world.setup.info.opponent) if not is_down(world, figure))
    return f"Enemy: {title_of(world, standing) or 'none'}"


def value_in_words(world: World, value: Any) -> str:
    if isinstance(value, tuple):
        runs = ((item, len(list(run))) for item, run in groupby(value))
        return ", ".join(held(world, str(item)) + f" x{n}" * (n > 1) for item, n in runs)
    return "yes" if value is True else str(value)


def held(world: World, name: str) -> str:
    """What an item in a tracker is called. A key has the id of the door that it opens, but is not called a door."""
    called, words = name_of(world, name), name.replace("-", " ")
    return called[: len(words)] if called.lower() in (f"{words} {part}" for part in world.data.sections()) else called


def name_of(world: World, name: str) -> str:
    """What the card, the type, the figure or the place with an id is called."""
    entries = (world.data.under(f"{section}.{name}") for section in ("card", "type", *world.data.sections()))
    named = next((entry["name"] for entry in entries if "name" in entry), None)
    return str(named or (name in world.figures and world.figures[name].name) or world.setup.info.place_label(name))


def cards_in_play(world: World) -> list[str]:
    return [
        name_of(world, card) + (f" on {world.who(world.figures[target])}" if target in world.figures else "")
        for card, target, _ in world[IN_PLAY]
    ]


def condition(world: World, figure: Figure) -> list[str]:
    """A figure's wounds and tokens, in words."""
    info = world.setup.info
    wounds = [f"{figure.wounds} of {world.base(figure, info.health)} {info.wound[1]}"] if figure.wounds else []
    return wounds + list(carried(world, figure).values())


def carried(world: World, figure: Figure) -> dict[str, str]:
    """A figure's tokens in words, by their marks."""
    info = world.setup.info
    counts = {mark: figure.marks[mark] for mark in info.marks if mark in figure.marks}
    return {mark: info.marks[mark] + f" x{n}" * (n > 1 or mark in info.counted) for mark, n in counts.items()}


def glyph(world: World, figure: Figure) -> str:
    """A few characters for a figure: the number in its name, its type's letters, or both if types share numbers."""
    letters = str(world.data.under(f"type.{world.kind(figure)}").get("glyph", "?"))
    if not (number := _NUMBER.search(figure.name)):
        return figure.name[-1] if letters == "?" and re.search(r" [A-Z]$", figure.name) else letters
    numbered = {world.kind(other) for other in world.figures.values() if other.name.endswith(" 1")}
    return letters[0] * (len(numbered) > 1 and not number[1]) + number[0]


def over_places(world: World, area: str) -> Sequence[str]:
    """The locations where an area's mark is drawn in place of a place's: a token's is, and that of gas is not."""
    locations = world.values.get(area, ())
    in_places = {location for inside in world.board.places.values() for location in inside}
    return locations if area in world.setup.info.tokens or in_places.issuperset(locations) else ()


def place_mark(world: World, name: str) -> str:
    place = world.setup.info.place(name)
    return place.mark.replace("#", name[-1].upper()) if place else ""
