"""Changing the owner's real numbers."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from opfor.app.storage.disk import editing, write_whole
from opfor.app.storage.given_values import GivenValues
from opfor.engine.content.data_files import DataFile, Slot
from opfor.engine.content.game import Game
from opfor.engine.content.mission import Mission
from opfor.engine.content.owner import data_path, home, read_data_file
from opfor.maps.errors import located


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
