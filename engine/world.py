"""The world: figures, doors, trackers and data, as one immutable value."""

from __future__ import annotations

from collections.abc import Mapping
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from opfor.engine.data import Data, read_facts
from opfor.engine.setups import Setup
from opfor.engine.sources import Source
from opfor.engine.trackers import IN_PLAY, MAP, REAL, RESULT, TURN, Tracker
from opfor.maps.board import Board
from opfor.maps.errors import InputError, slug, unknown

if TYPE_CHECKING:
    from opfor.engine.rules import Rules

T = TypeVar("T")

DEAD, EXITED = "dead", "exited"
ACTIVATED = "activated"
"""The mark of a figure that has had its go this turn."""
NEUTRAL = "neutral"
"""The side of what is nobody's enemy, such as a vehicle or a bystander."""
BOTH_LOSE = "both-lose"
"""In place of the winner, when a mission says that both sides lose. That is not a draw."""


class Figure(NamedTuple):
    id: str
    type: str
    side: str
    at: str | None = None
    """None while it waits at its `entry`, and once it is `gone`."""
    facing: str = ""
    name: str = ""
    """Only for a figure that the player can tell from others of its type."""
    entry: str = ""
    gone: str = ""
    wounds: int = 0
    stats: Mapping[str, Any] = {}
    """Where it differs from its type. A `card` is another type whose stat line it uses."""
    marks: Mapping[str, int] = {}
    """Its tokens and the rules' notes on it. A mark of zero is left out."""
    covers: tuple[str, ...] = ()
    """The other locations that a large figure is on."""

    def mark(self, name: str) -> int:
        return self.marks.get(name, 0)

    @property
    def footprint(self) -> tuple[str, ...]:
        """Every location that it is on."""
        return (self.at, *self.covers) if self.at else ()

    @property
    def pose(self) -> str:
        """Where it stands, in words: "C4, facing N"."""
        return ", ".join((*self.footprint, *([f"facing {self.facing}"] if self.facing else [])))


class Modifier(NamedTuple):
    label: str
    by: int
    source: Source | None


class Result(NamedTuple):
    winner: str | None
    """A side, `BOTH_LOSE`, or None for a draw."""
    why: str


class World:
    __slots__ = ("_occupied", "closed", "data", "figures", "setup", "values")

    def __init__(
        self, setup: Setup, data: Data, figures: Mapping[str, Figure], values: Mapping[str, Any], closed: frozenset[str]
    ) -> None:
        self.setup, self.data, self.figures, self.values, self.closed = setup, data, figures, values, closed
        self._occupied: dict[str, Figure] | None = None

    @classmethod
    def blank(cls, setup: Setup) -> World:
        """The table before anything is placed."""
        return World(setup, setup.data, {}, {REAL.name: setup.real}, setup.boards[0].closed)

    def __getitem__(self, tracker: Tracker[T]) -> T:
        value: T = self.values.get(tracker.name, tracker.default)
        return value

    @property
    def board(self) -> Board:
        index: int = self.values.get(MAP.name, 0)
        return self.setup.boards[index]

    @property
    def facings(self) -> Mapping[str, float]:
        return self.board.facings if self.setup.sheet.facing else {}

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def turn(self) -> int:
        return self[TURN]

    @property
    def result(self) -> Result | None:
        return Result(self[RESULT][0] or None, self[RESULT][1]) if self[RESULT] else None

    def setting(self, name: str) -> Any:
        return self.data.rules[name]

    def place(self, name: str) -> tuple[str, ...]:
        """The locations of a place. A location is a place of its own."""
        if name not in self.board.places:
            if self.board.has(name):
                return (name,)
            label = self.setup.sheet.place_label(name)
            raise InputError(f"a rule needs the place {name!r} ({label}). Add it under [board.places].")
        return self.board.places[name]

    def places(self, pattern: str) -> list[str]:
        return [*_matching(self.board, pattern)]

    # Figures

    @property
    def occupied(self) -> Mapping[str, Figure]:
        """The figure that fills each location. Where a board's locations are shared, use `at`."""
        if self._occupied is None:
            underfoot, occupied = frozenset(self.setup.sheet.underfoot), {}
            for figure in self.figures.values():
                if figure.at and underfoot.isdisjoint(figure.marks):
                    occupied[figure.at] = figure
                    for at in figure.covers:
                        occupied[at] = figure
            self._occupied = occupied
        return self._occupied

    def at(self, location: str) -> list[Figure]:
        """Every figure that is on a location."""
        return [f for f in self.figures.values() if f.at == location or (f.at and location in f.covers)]

    def on_board(self, side: str | None = None) -> list[Figure]:
        return [figure for figure in self.figures.values() if figure.at and side in (None, figure.side)]

    def in_play(self, side: str | None = None) -> list[Figure]:
        """Figures on the board or waiting to enter it."""
        return [figure for figure in self.figures.values() if not figure.gone and side in (None, figure.side)]

    def enemies(self, side: str) -> list[Figure]:
        """The figures of other sides that stand on the board."""
        underfoot = frozenset(self.setup.sheet.underfoot)
        others = (f for f in self.figures.values() if f.at and f.side not in (side, NEUTRAL))
        return [figure for figure in others if underfoot.isdisjoint(figure.marks)]

    def standing(self, figure_id: str) -> Figure | None:
        """The figure, if it is on the board."""
        figure = self.figures.get(figure_id)
        return figure if figure and figure.at else None

    def title(self, figure: Figure) -> str:
        return figure.name or str(self.data.lines[figure.type]["name"])

    def who(self, figure: Figure) -> str:
        """A figure as a person would point it out, since miniatures carry no numbers."""
        if figure.name or figure.gone:
            return self.title(figure)
        if figure.at and not self.board.shared:
            return f"{self.title(figure)} at {figure.at}"
        if figure.at:
            twins = (other for other in self.at(figure.at) if other.type == figure.type)
            hurt = self.setup.sheet.wounds(figure.wounds) if figure.wounds else "unhurt"
            differs = any(other.wounds != figure.wounds for other in twins)
            return f"{self.title(figure)}{f' ({hurt})' * differs} at {figure.at}"
        return f"{self.title(figure)} waiting at {self.setup.sheet.place_label(figure.entry)}"

    def find(self, text: str, among: list[Figure] | None = None) -> Figure:
        """The figure that a user's text names: by where it is or waits, its id, its name, or its initials ("g1").

        "TYPE@LOCATION" picks one of several that share a location.
        """
        figures, wanted = self.in_play() if among is None else among, slug(text).replace("-", "")
        if "@" in text and text not in self.figures:
            kind, _, location = text.rpartition("@")
            return self.find(kind, [f for f in figures if self.board.locate(location) in f.footprint])
        by_location = [figure for figure in figures if wanted in map(str.lower, figure.footprint)]
        by_id = [figure for figure in figures if wanted in (slug(n).replace("-", "") for n in (figure.id, figure.name))]
        by_initials = [f for f in figures if f.name and wanted == "".join(word[0] for word in slug(f.name).split("-"))]
        by_type = [figure for figure in figures if len(wanted) > 2 and wanted in figure.type.replace("-", "")]
        waiting = [figure for figure in figures if figure.entry and slug(figure.entry).replace("-", "") == wanted]
        by_location = by_location or sorted(waiting, key=lambda figure: (bool(figure.name), len(figure.marks)))[:1]
        exact = [figure for figure in figures if figure.id == text]
        found = (exact or by_location or by_id or by_initials or by_type) if wanted else []
        if len({self.who(figure) for figure in found}) > 1:
            if self.board.shared:
                listed = " or ".join(f"{figure.id} ({self.who(figure)})" for figure in found[:4])
                raise InputError(f"{text!r} could be {listed}. Give its id, or write TYPE@{self.board.noun.upper()}.")
            raise InputError(f"{text!r} could be {' or '.join(map(self.who, found[:4]))}. Give its square or its id.")
        if gone := [f for f in self.figures.values() if not found and among is None and f.gone and f.id == text]:
            remedy = f"put {gone[0].id} {self.board.noun.upper()}"
            raise InputError(f"{self.title(gone[0])} is {gone[0].gone}. {remedy!r} brings it back.")
        if not found:
            raise unknown("figure", text, (figure.id if figure.name else figure.at or figure.id for figure in figures))
        return found[-1]

    # Stats

    def base(self, figure: Figure, stat: str) -> Any:
        """A stat as it stands on the figure's card."""
        if not (own := figure.stats):
            return self.data.lines[figure.type].get(stat, 0)
        return own[stat] if stat in own else self.data.lines[own.get("card", figure.type)].get(stat, 0)

    def stat_key(self, figure: Figure, stat: str) -> str:
        """The fact behind a stat. A type that is `like` another takes from it the stats that it does not give."""
        card = figure.stats.get("card", figure.type)
        line = self.data.table(f"type.{card}")
        return f"type.{card if stat in line else line.get('like', card)}.{stat}"

    def modifiers(self, figure: Figure, stat: str, target: Figure | None = None) -> list[Modifier]:
        """What cards in play and special rules add to a stat."""
        found = []
        for on, types, modifier in _card_modifiers(self.data, self[IN_PLAY]).get(stat, ()):
            if on == figure.id if types is None else figure.type in types:
                found.append(modifier)
        for hook in self.rules.modifiers.get(stat, ()):
            if by := hook.run(self, figure, target):
                found.append(Modifier(hook.label, by, hook.source))
        return found

    def stat(self, figure: Figure, stat: str, target: Figure | None = None) -> int:
        """A stat with its modifiers, which never take a positive one below 1."""
        base: int = self.base(figure, stat)
        cards = self.values.get(IN_PLAY.name)
        if stat not in self.setup.rules.modifiers and not (cards and stat in _card_modifiers(self.data, cards)):
            return base
        total = base + sum(modifier.by for modifier in self.modifiers(figure, stat, target))
        return max(total, 1) if base > 0 else total

    # Other forms

    def seen_by(self, side: str) -> World:
        """The world without the secrets of other sides."""
        values = dict(self.values)
        for name in self.setup.sheet.hidden_from[side]:
            values.pop(name, None)
        world = World(self.setup, self.data, self.figures, values, self.closed)
        world._occupied = self._occupied
        return world

    def changes_from(self, before: World) -> dict[str, Any]:
        """What `before.changed` needs in order to make this world, ready for JSON."""
        changes: dict[str, Any] = {}
        if self.figures is not before.figures:
            changes["figures"] = dict.fromkeys(name for name in before.figures if name not in self.figures)
            for name, figure in self.figures.items():
                if figure != (old := before.figures.get(name, _NO_FIGURE)):
                    fields = zip(Figure._fields, figure, old, strict=True)
                    changes["figures"][name] = {field: now for field, now, was in fields if now != was}
        if self.values is not before.values:
            old_values = before.values
            changes["values"] = {k: v for k, v in self.values.items() if k not in old_values or v != old_values[k]}
        if self.data is not before.data:
            changes["data"] = {key: fact for key, fact in self.data.facts.items() if fact != before.data.facts.get(key)}
        changes = {part: change for part, change in changes.items() if change}
        return changes if self.closed == before.closed else changes | {"closed": sorted(self.closed)}

    def changed(self, changes: Mapping[str, Any]) -> World:
        """The world after logged changes. No rule runs."""
        figures = dict(self.figures)
        for name, fields in changes.get("figures", {}).items():
            if fields is None:
                del figures[name]
            else:
                figures[name] = figures.get(name, _NO_FIGURE)._replace(**frozen(fields))
        values = {**self.values, **{name: frozen(value) for name, value in changes.get("values", {}).items()}}
        data = self.data.with_facts(read_facts(changes.get("data", {})))
        return World(self.setup, data, figures, values, frozenset(changes.get("closed", self.closed)))


_NO_FIGURE = Figure("", "", "")


@lru_cache(1024)
def _matching(board: Board, pattern: str) -> tuple[str, ...]:
    return tuple(name for name in board.places if fnmatchcase(name, pattern))


@lru_cache(256)
def _card_modifiers(
    data: Data, in_play: tuple[tuple[str, str, bool], ...]
) -> dict[str, list[tuple[str, list[str] | None, Modifier]]]:
    """By stat: the figure that each card is on, the types that it is for instead, and what it does."""
    found: dict[str, list[tuple[str, list[str] | None, Modifier]]] = {}
    for card, on, applied in in_play:
        for effect in data[f"card.{card}.effects"] if applied else ():
            if "stat" in effect:
                modifier = Modifier(data[f"card.{card}.name"], effect["by"], data.source(f"card.{card}.effects"))
                found.setdefault(effect["stat"], []).append((on, effect.get("types"), modifier))
    return found


def frozen(value: Any) -> Any:
    """A value from JSON, with its lists made tuples again."""
    if isinstance(value, dict):
        return {key: frozen(item) for key, item in value.items()}
    return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value
