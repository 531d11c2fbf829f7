"""A mission is data plus a few hooks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import copy
from fnmatch import fnmatchcase
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from opfor.engine.data import Data, Fact
from opfor.engine.effects import check_names
from opfor.engine.rules import Rules
from opfor.engine.setups import Mode, Place, Setup, Sheet
from opfor.engine.sources import Source
from opfor.engine.trackers import ENGINE_TRACKERS, TURN, Area, Counter, Tokens
from opfor.maps.board import Board
from opfor.maps.errors import InputError, pick, slug
from opfor.maps.loading import load_board

if TYPE_CHECKING:
    from opfor.engine.game import Game

_DATA_SECTIONS = ("fields", "rules", "type", "card", "deck", "ability")


class Member(NamedTuple):
    """A figure that a mission starts with. It waits at an `entry`, or stands in the place `at`."""

    type: str
    id: str = ""
    name: str = ""
    entry: str = ""
    at: str = ""
    facing: str = ""
    """The place that it faces, if it matters."""
    copies: int = 1
    wounds: int = 0
    stats: Mapping[str, int] = {}
    marks: Mapping[str, int] = {}


class Mission:
    def __init__(self, game: Game, name: str, spec: Mapping[str, Any], special_rules: Rules) -> None:
        self.game, self.name, self.special_rules = game, name, special_rules
        self.spec = spec = game.completed(spec)
        self.id = f"{game.id}/{name}"
        self.title: str = spec["title"]
        self.number: int = spec.get("number", 0)
        self.label: str = spec.get("label", "")
        """What its book calls it besides its title, such as "Mission 14a"."""
        self.turn_cap: int = spec.get("turn_cap", 40)
        """Where a simulation gives up on a game."""
        self.force = [Member(**member) for member in spec.get("force", ())]

    @property
    def goal(self) -> str:
        """The player's."""
        return str(self.spec.get("goals", {}).get(self.spec["player"]) or self.spec.get("goal", ""))

    @property
    def aliases(self) -> list[str]:
        if not self.label:
            return []
        *words, number = slug(self.label).split("-")
        short = number, f"{words[-1]}-{number}", words[-1] + number, words[-1][0] + number, slug(self.label)
        return [*short, *(f"{self.game.id}-{alias}" for alias in short)]

    @property
    def sides(self) -> list[str]:
        """Those that the player may take, the usual one first."""
        return [self.spec["player"], *[self.spec["opponent"]] * self.spec.get("either_side", False)]

    def played_as(self, side: str | None) -> Mission:
        """This mission with the player on a side."""
        if side in (None, self.spec["player"]):
            return self
        if len(self.sides) == 1:
            raise InputError(f"in {self.title} you can only be {self.sheet.called(self.spec['player'])}.")
        labels = {slug(self.sheet.sides[name]): name for name in self.sides} | {name: name for name in self.sides}
        named = [name for name in self.sides if slug(side or "") in slug(f"{name} {self.sheet.sides[name]}").split("-")]
        chosen = named[0] if len(named) == 1 else labels[pick("side", side or "", labels, partial=True)]
        return self if chosen == self.spec["player"] else self._swapped

    @cached_property
    def _swapped(self) -> Mission:
        other = copy(self)
        other.spec = {**self.spec, "player": self.spec["opponent"], "opponent": self.spec["player"]}
        vars(other).pop("sheet", None)
        vars(other)["_swapped"] = self
        return other

    @cached_property
    def rules(self) -> Rules:
        rules = self.game.rules_for(self) + self.special_rules
        rules.trackers = {tracker.name: tracker for tracker in ENGINE_TRACKERS} | rules.trackers
        return rules

    @cached_property
    def data(self) -> Data:
        return self.game.data.with_bundled({name: self.spec[name] for name in _DATA_SECTIONS if name in self.spec})

    @cached_property
    def boards(self) -> tuple[Board, ...]:
        """The bundled stand-in boards, in the order they are played."""
        return tuple(self.fit(load_board(self.game.folder / "boards" / f"{name}.toml")) for name in self.spec["maps"])

    @cached_property
    def sheet(self) -> Sheet:
        trackers = self.rules.trackers.values()
        return Sheet(
            id=self.id,
            title=self.title,
            player=self.spec["player"],
            opponent=self.spec["opponent"],
            sides={**(self.game.sides if self.spec["player"] in self.game.sides else {}), **self.spec.get("sides", {})},
            health=self.game.health,
            marks={**self.game.marks, **self.spec.get("marks", {})},
            areas={t.name: t.mark for t in trackers if isinstance(t, Area)},
            underfoot=self.game.underfoot,
            trackers={tracker.name: tracker.label for tracker in trackers if tracker.label}
            | {TURN.name: self.game.turn.capitalize()},
            secrets={tracker.name: tracker.owner for tracker in trackers if tracker.owner},
            places={name: Place(**place) for name, place in self.spec.get("places", {}).items()},
            tokens=tuple(tracker.name for tracker in trackers if isinstance(tracker, Tokens)),
            turn=self.game.turn,
            wound=self.game.wound,
            plural=self.game.plural,
            base=self.game.base,
            facing=self.game.facing,
        )

    @cached_property
    def names(self) -> dict[str, list[str]]:
        """What each key of an effect may name."""
        trackers, types = self.rules.trackers, self.data.entries("type")
        return {
            "stat": self.data.field_names("type"),
            "type": types,
            "types": types,
            "counter": [name for name, tracker in trackers.items() if isinstance(tracker, Counter)],
            "token": list(self.sheet.tokens),
            "mark": list(self.sheet.marks),
        }

    @property
    def source(self) -> Source:
        return Source(self.spec.get("source", Source.PRINTED))

    def source_of(self, board: Board) -> Source:
        return Source.STAND_IN if board in self.boards and self.source is Source.PRINTED else Source.YOURS

    def fit(self, board: Board) -> Board:
        """The board with the places blocked that this mission makes impassable."""
        if board.kind != self.game.board_kind:
            raise InputError(f"{board.name}: is a board of {board.noun}s, which {self.game.title} is not played on.")
        board.check_playable()
        board = self.game.furnished(self, board)
        return board.blocking(name for name in board.places if (place := self.sheet.place(name)) and place.blocked)

    def missing_places(self, board: Board, number: int) -> list[str]:
        """The places that a board lacks to serve as the mission's map `number`, from 1."""
        return [
            pattern
            for pattern, place in self.sheet.places.items()
            if not place.optional and number in (place.maps or (number,))
            if not any(fnmatchcase(name, pattern) for name in board.places)
        ]

    def setup(
        self,
        mode: Mode = Mode.SCREEN,
        *,
        boards: Sequence[Board] = (),
        facts: Mapping[str, Fact] | None = None,
        real: Sequence[str] = (),
    ) -> Setup:
        """`boards` replace the bundled ones, from the first. `facts` replace the bundled numbers."""
        fitted = tuple(map(self.fit, boards))
        if mode is not Mode.POSITION:
            if len(boards) > len(self.boards):
                raise InputError(f"{self.title} is played on {len(self.boards)} map(s), not {len(boards)}.")
            for number, board in enumerate(boards, 1):
                if missing := self.missing_places(board, number):
                    listed = ", ".join(f"{name} ({self.sheet.places[name].label})" for name in missing)
                    raise InputError(f"{board.name}: {self.title} needs these under [board.places]: {listed}.")
                if board not in self.boards and (found := self.game.faults(self, board)):
                    raise InputError(f"{board.name}: {' '.join(found)}")
            fitted += self.boards[len(boards) :]
        data = self.data.with_facts(facts or {})
        check_names(data, self.names)
        return Setup(self.sheet, data, fitted, mode, tuple(real)).of(self)
