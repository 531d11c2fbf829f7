"""What a game whose players bring army lists gives the commands and the page."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from opfor.engine.core import Option, Question
from opfor.engine.core.data import Data

FOLDER = "armies"
"""The folder of the owner's saved lists."""
SETTINGS = OWN, ENEMY = "army", "enemy_army"
"""The settings that name the player's list and the opponent's. Neither is ever read as a path."""
MAX_TEXT = 20_000
"""The most characters in a setting or an answer that gives a list."""


def list_key(side: str) -> str:
    """The key of the fact that holds a side's whole list, and of the question that asks for it. Both are private."""
    return f"army.{side}"


class Army(NamedTuple):
    """A list, ready to be shown or saved."""

    name: str
    summary: str
    groups: Mapping[str, Sequence[tuple[str, str, str]]]
    """Under each group's title: each entry's name, its cost, and its profile."""
    warnings: Sequence[str]
    notes: Sequence[str]
    fields: Mapping[str, Any]
    """What `--json` prints."""
    document: Mapping[str, Any]
    """The TOML of a file that holds it."""
    identity: object
    """Equal for two copies of one list, whatever they are called."""


class Armies(ABC):
    """A game's lists, and the table of profiles that they are read by."""

    @abstractmethod
    def saved(self) -> Mapping[str, Callable[[], Army]]:
        """The owner's lists by name. Each is read when it is called, and may raise `InputError`."""

    @abstractmethod
    def factions(self) -> Mapping[str, str]:
        """Each faction's slug and name."""

    @abstractmethod
    def find(self, text: str, points: int = 0, seed: int = 0, likes: Mapping[str, str] | None = None) -> Army:
        """The list that a setting's text means. `likes` has a profile for entries of its code, by their ids."""

    @abstractmethod
    def setting_for(self, path: Path) -> str:
        """The text of a setting that means the list in a file."""

    @abstractmethod
    def pasted_in_settings(self, data: Data) -> list[Army]:
        """The lists whose codes a new game was given."""

    @abstractmethod
    def pasted_in_answer(self, question: Question, option: Option) -> list[Army]:
        """The lists whose codes an answer gave."""

    @property
    @abstractmethod
    def table_path(self) -> Path:
        """Where the owner's refreshed table of profiles is kept."""

    @abstractmethod
    def table_credit(self) -> str:
        """The source and the version of the table in use."""

    @abstractmethod
    def compile_table(self, files: Mapping[str, Any], *, alone: bool = False) -> bytes:
        """A table from the publisher's JSON files, by their names. Unless `alone`, it keeps what those lack."""
