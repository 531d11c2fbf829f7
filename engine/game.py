"""What a game gives the engine. A package registers one under the entry point group `opfor.games`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from opfor.engine import harm
from opfor.engine.data import Data, Field
from opfor.engine.draft import Draft
from opfor.engine.events import Noted
from opfor.engine.mission import Mission
from opfor.engine.questions import Option
from opfor.engine.rules import Rules
from opfor.engine.setups import Setup
from opfor.engine.world import Figure, World
from opfor.maps.board import Board
from opfor.maps.files import read_toml

Lines = Sequence[tuple[str, str | None]]
"""Lines of a briefing, each with its source."""


class Calculator(NamedTuple):
    """`inputs` are whole numbers, each a keyword of `work`. `outputs` label the chances that it gives, by name."""

    help: str
    inputs: Mapping[str, Field]
    work: Callable[..., Mapping[str, float]]
    outputs: Mapping[str, str]


class Game(ABC):
    """`package` holds `data/*.toml`, `boards/*.toml` and `missions/*.toml`.

    A mission's hooks are the `Rules` named `mission` in the module beside its file, if there is one.
    """

    id: str
    title: str
    package: str
    number: int = 1000
    """Its place in lists of games. The first game gives the commands their defaults."""
    board_kind = "grid"
    turn = "turn"
    """What the game calls one."""
    wound: tuple[str, str] = ("wound", "wounds")
    facing = True
    """Whether figures have one, on a board that allows it."""
    steps: tuple[str, ...] = ()
    """The kinds of decision that the opponent makes, where there is more than one. A tree may be for one of them."""
    campaign = ""
    """The title of its campaign, if its missions' files make one."""
    sides: Mapping[str, str]
    """Each side's id and label."""
    rules: Rules
    health: str
    """The stat that says how many wounds kill."""
    marks: Mapping[str, str] = {}
    """The labels of the tokens that a figure can carry. Other marks are the rules' own notes."""
    underfoot: tuple[str, ...] = ()
    """The marks with which a figure blocks neither movement nor sight."""
    single_marks: Sequence[str] = ()
    """The marks that only one figure has at a time, so that a correction which gives one takes it from the others."""
    single_marks_of_a_side: Sequence[str] = ()
    """The same, for marks of which each side has one."""
    default_settings: Mapping[str, object] = {}
    """For an owner's mission that leaves out a setting which each bundled mission gives."""
    places_needed: Mapping[str, Mapping[str, object]] = {}
    """The places that the core rules need on an owner's mission's board."""
    borrowed: tuple[str, ...] = ()
    """The keys that an owner's mission takes from the file of the mission that it is like."""
    base = ""
    """On a free table, the stat that gives the width of a figure's base, in millimetres."""
    plural = True
    """Whether the names of its sides are."""
    calculator: Calculator | None = None
    """What `opfor odds` works out for this game."""
    example: str = ""
    """A bundled position, relative to `folder`."""

    @abstractmethod
    def play_turn(self, draft: Draft) -> None:
        """The step that plays one whole turn, for every side."""

    @abstractmethod
    def opponent_turn(self, draft: Draft) -> None:
        """The step that a position plays: the opponent's next turn, reaction or order."""

    def rules_for(self, mission: Mission) -> Rules:
        """The core rules that a mission is played by, where a game has more than one kind of mission."""
        return self.rules

    def after_set_up(self, draft: Draft) -> None:  # noqa: B027
        """Queue whatever must follow the mission's own set-up."""

    def completed(self, spec: Mapping[str, Any]) -> Mapping[str, Any]:
        """A mission's file, with whatever the game's missions all share filled in."""
        return spec

    def settled(self, world: World, figure: Figure) -> Figure:
        """A figure that has just been set down by hand, with what follows from that, such as what it `covers`."""
        return figure

    def furnished(self, mission: Mission, board: Board) -> Board:
        """The board with whatever a mission always puts on it."""
        return board

    def faults(self, mission: Mission, board: Board) -> list[str]:
        """What stops a board that has every place from serving a mission, by the game's own rules."""
        return []

    def briefing(self, setup: Setup) -> Mapping[str, Lines]:
        """The game's own lines for a mission's briefing, by the title of their section."""
        return {}

    # For policies

    def sees(self, world: World, figure: Figure, location: str) -> bool:
        return figure.at is not None and world.board.sees(figure.at, location, world.closed)

    def route(self, world: World, figure: Figure, locations: Sequence[str]) -> Option | None:
        """An order that takes the figure as far as it can go now toward the nearest of the locations."""
        return None

    def odds(self, world: World, figure: Figure, target: Figure, do: str) -> list[float]:
        """The chance that one attack deals no wound, one wound, and so on."""
        return [1.0]

    # For effects

    def damage(self, draft: Draft, target: str, dice: int, bonus: int, cause: str) -> None:
        harm.wound(draft, target, dice, cause)

    def bring_in(self, draft: Draft, kind: str, count: int) -> None:
        raise NotImplementedError(f"{self.title} has no rule for arrivals")

    def push(self, draft: Draft, target: str, by: int) -> None:
        raise NotImplementedError(f"{self.title} has no rule for moving a figure by an effect")

    def place_token(self, draft: Draft, name: str, location: str | None) -> None:
        if location:
            tokens = draft.rules.trackers[name]
            draft.set(tokens, (*draft[tokens], location))
            draft.emit(Noted(f"{tokens.label}: place one at {location}."))

    def discard(self, draft: Draft, card: str) -> None:  # noqa: B027
        """Take back a card that has left play."""

    # Files

    @cached_property
    def folder(self) -> Path:
        return Path(import_module(self.package).__path__[0])

    @cached_property
    def data(self) -> Data:
        data = Data({}, {})
        for path in sorted((self.folder / "data").glob("*.toml")):
            data = data.with_bundled(read_toml(path))
        return data

    @cached_property
    def missions(self) -> list[Mission]:
        missions = []
        for path in (self.folder / "missions").glob("*.toml"):
            scripted = path.with_suffix(".py").exists()
            rules = import_module(f"{self.package}.missions.{path.stem}").mission if scripted else Rules()
            missions.append(Mission(self, path.stem.replace("_", "-"), read_toml(path), rules))
        return sorted(missions, key=lambda mission: (mission.number, mission.label))
