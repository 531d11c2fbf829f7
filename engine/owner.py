"""The owner's folder: saves, and the real numbers that replace our stand-ins."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from opfor.engine.data import Fact
from opfor.engine.data_files import BLANK, DataFile, Slot
from opfor.engine.disk import Lock, files_in, is_taken, writing
from opfor.engine.disk import write_whole as write_whole
from opfor.engine.game import Game
from opfor.engine.given_values import GivenValues
from opfor.engine.mission import Mission
from opfor.maps.errors import InputError, file_name, located, same_name
from opfor.maps.files import read_text

MAX_DATA_BYTES = 2**20
LOCK_SECONDS = 30

_EDITING: ContextVar[tuple[Path, ...]] = ContextVar("editing", default=())
_ELSEWHERE: ContextVar[Path | None] = ContextVar("home", default=None)


@contextmanager
def elsewhere(folder: Path) -> Iterator[None]:
    """Use another folder as the owner's for a while, in this thread."""
    token = _ELSEWHERE.set(folder)
    try:
        yield
    finally:
        _ELSEWHERE.reset(token)


def home() -> Path:
    if scratch := _ELSEWHERE.get():
        return scratch
    if folder := os.environ.get("OPFOR_HOME"):
        return Path(folder).expanduser()
    from platformdirs import user_data_path

    return user_data_path("opfor", appauthor=False)


@contextmanager
def editing() -> Iterator[None]:
    """Keep other threads and processes from changing the owner's files. Hold it from reading a file to writing it.

    It may be nested. Readers need no lock, since every file is replaced whole.
    """
    folder = home()
    if folder in _EDITING.get():
        yield
        return
    with writing(folder):
        try:
            lock = Lock(folder / ".opfor-edit.lock", LOCK_SECONDS)
        except TimeoutError:
            raise InputError(f"another OpFor is still changing the files in {folder}. Try again.") from None
    token = _EDITING.set((*_EDITING.get(), folder))
    try:
        yield
    finally:
        _EDITING.reset(token)
        lock.release()


def own_files(folder: str, suffix: str = ".toml") -> list[Path]:
    """The owner's files of one kind, such as "boards". Any of them may be damaged."""
    return files_in(home() / folder, suffix)


def own_file(folder: str, name: str, suffix: str = ".toml") -> Path:
    """The owner's file for a name: the one that has that name already, however it is spelt, or else a new one."""
    same = [path for path in own_files(folder, suffix) if same_name(path.stem, name)]
    exact = [path for path in same if path.stem == name]
    return next(iter(exact + same), None) or home() / folder / f"{file_name(name)}{suffix}"


def data_path(game: Game) -> Path:
    return home() / "data" / f"{game.id}.toml"


def read_data_file(game: Game) -> DataFile:
    path = data_path(game)
    text = read_text(path, MAX_DATA_BYTES) if is_taken(path) else BLANK
    with located(path):
        return DataFile(text, [own.stem for own in own_files("missions")])


def owner_facts(mission: Mission) -> dict[str, Fact]:
    """What the owner has entered for the whole game, and under `[mission.NAME]` for this mission."""
    file = read_data_file(mission.game)
    with located(data_path(mission.game)):
        return file.facts(mission)


@dataclass
class DataEdit:
    """A game's data file while it is being changed."""

    path: Path
    file: DataFile
    given: GivenValues

    def values(self, mission: Mission) -> dict[Slot, Any]:
        with located(self.path):
            return self.file.values(mission)

    def changes_for(self, mission: Mission, values: Mapping[str, Any]) -> dict[Slot, Any]:
        with located(self.path):
            return self.file.changes_for(mission, values)

    def change(self, mission: Mission, changes: Mapping[Slot, Any]) -> None:
        with located(self.path):
            self.file = self.file.changed(mission, changes)


@contextmanager
def editing_data(game: Game) -> Iterator[DataEdit]:
    """Change the owner's numbers for a game. They are written on leaving the block, unless it raises."""
    with editing():
        edit = DataEdit(data_path(game), original := read_data_file(game), GivenValues(given_path(game.id)))
        yield edit
        if edit.file is not original:
            write_whole(edit.path, edit.file.text)
        edit.given.save()


def given_path(game_id: str) -> Path:
    return home() / "undo" / f"{game_id}.json"


def remember(mission: Mission, values: Mapping[str, Any]) -> None:
    """Keep real values for later games, all or none; None forgets one. The rest of the file stays as it was written."""
    with editing_data(mission.game) as edit:
        edit.change(mission, changes := edit.changes_for(mission, values))
        edit.given.drop(changes)
