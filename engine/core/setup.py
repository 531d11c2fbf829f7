"""What is fixed when a game begins. It goes whole into the log's header, so that a log can be viewed without rules."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fnmatch import fnmatchcase
from functools import cached_property
from typing import NamedTuple

from opfor.engine.core.data import Data
from opfor.engine.core.rules import Rules
from opfor.maps.board import Board


class Mode(StrEnum):
    TABLE = "table"
    """The player moves real miniatures and reports what happened."""
    SCREEN = "screen"
    """The player picks legal actions, and the engine resolves them."""
    POSITION = "position"
    """One turn of the opponent's, with no victory check."""
    QUICK = "quick"
    """The player is at the table, and OpFor keeps the books but knows no positions."""

    @property
    def at_table(self) -> bool:
        """True if real miniatures stand on a real board."""
        return self is Mode.TABLE or self is Mode.QUICK


class Place(NamedTuple):
    """A place that a mission needs. Its name may end in "*", as in "entry-*", for one or more."""

    label: str
    mark: str = ""
    """Up to two characters that show it on a drawn board. "#" is the last character of the place's name."""
    maps: tuple[int, ...] = ()
    """The mission's maps that must have it, from 1; empty for all."""
    blocked: bool = False
    optional: bool = False
    shape: str = "spot"
    """For the editor: one "spot", an "area", or several "spots"."""
    usual: int = 1
    """How many of it the editor's checklist starts with, where its name ends in "*"."""
    shut: bool = False
    """True if the place must have a door."""
    joins: bool = False
    """True if a rule links its locations to those of other such places with its number, like a ladder's ends."""
    caption: str = ""
    """What the page writes on it, if not its label."""


MOST_OF_A_PLACE = 9
"""In quick play, the most that a real map may have of a place whose name ends in "*"."""


def count_setting(place: str) -> str:
    """The setting that says how many places like "entry-*" or "entry-2" the player's real map has."""
    return f"{place.rpartition('-')[0]}_count".replace("-", "_")


@dataclass(frozen=True)
class MissionInfo:
    """A mission's names and labels: all that a screen needs to know about it."""

    id: str
    title: str
    player: str
    opponent: str
    sides: Mapping[str, str]
    health: str
    """The stat that says how many wounds kill."""
    marks: Mapping[str, str]
    underfoot: Sequence[str]
    """The marks with which a figure does not fill its location."""
    trackers: Mapping[str, str]
    areas: Mapping[str, str]
    """The trackers that hold locations to shade, each with its mark."""
    secrets: Mapping[str, str]
    """The owner of each secret tracker."""
    places: Mapping[str, Place]
    tokens: Sequence[str] = ()
    """The `areas` that are shown as tokens, and not as shading."""
    turn: str = "turn"
    """The game's word for a turn."""
    wound: tuple[str, str] = ("wound", "wounds")
    base: str = ""
    """On a free table, the stat that gives the width of a figure's base, in millimetres."""
    facing: bool = True
    """True if figures have a facing, on a board that allows it."""
    plural: bool = True
    """True if the sides' names are plural."""
    roster: Sequence[str] = ()
    """The types of figure that the mission uses."""
    fixtures: Sequence[str] = ()
    """The types that only the mission may put on the board."""
    single_marks: Mapping[str, str] = field(default_factory=dict)
    """The marks that only one figure has at a time: one in the "game", or one on each "side"."""
    counted: Sequence[str] = ()
    """The marks of which a figure may have any number."""
    rolls: Mapping[str, str] = field(default_factory=dict)
    """The label of each kind of roll, which the player may make with real dice or leave to the app."""
    decks: Mapping[str, str] = field(default_factory=dict)
    """The same, for each deck."""
    confirms: bool = True
    """False for a game whose stand-ins are used at the table without asking."""

    def called(self, side: str) -> str:
        """A side's name as it stands in a sentence: "the Allies", or "Side A"."""
        return self.sides[side] if self.sides[side].startswith("Side ") else f"the {self.sides[side]}"

    def wounds(self, count: int) -> str:
        return f"{count} {self.wound[count != 1]}"

    def place(self, name: str) -> Place | None:
        if name not in self._matched:
            self._matched[name] = next((p for pattern, p in self.places.items() if fnmatchcase(name, pattern)), None)
        return self._matched[name]

    @cached_property
    def _matched(self) -> dict[str, Place | None]:
        return {}

    def place_label(self, name: str) -> str:
        place = self.place(name)
        return (
            place.label.replace("#", name.rpartition("-")[2].upper().replace("*", "of your choice")) if place else name
        )

    @cached_property
    def hidden_from(self) -> Mapping[str, Sequence[str]]:
        """The trackers and memos that each side may not see."""
        private = [*self.secrets, *(f"memo:{side}" for side in self.sides)]
        return defaultdict(
            lambda: private, {side: [name for name in private if not self.may_see(side, name)] for side in self.sides}
        )

    def may_see(self, side: str, tracker: str) -> bool:
        owner = tracker.removeprefix("memo:") if tracker.startswith("memo:") else self.secrets.get(tracker, side)
        return owner == side


@dataclass(frozen=True)
class Setup:
    info: MissionInfo
    data: Data
    boards: tuple[Board, ...]
    mode: Mode
    real: tuple[str, ...] = ()
    """What the player starts by rolling or drawing at the table: "dice", "cards", or single kinds of each."""
    rules: Rules = field(default_factory=Rules, compare=False)
    """Empty in a log that is only being viewed."""
    mission: object = field(default=None, compare=False)
    """Read this through `content.mission.mission_of`, which knows its type."""
    stand_ins: bool = False
    """True if the player has chosen to play at the table with OpFor's stand-ins, and not by their own box."""
