"""Changing the owner's real numbers, with a record of those given during games, so that undo can take them back."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from opfor.app.storage.disk import editing, write_whole
from opfor.engine.content.data_files import Edit, Slot
from opfor.engine.content.game import Game
from opfor.engine.content.mission import Mission
from opfor.engine.content.owner import home, read_data_file
from opfor.maps.errors import InputError
from opfor.maps.formats.files import Schema, read_bytes

_MOST_KEPT = 1000


class Given(Schema):
    """A value that was given during a game, and the one that it replaced."""

    save: str
    """Identifies the saved game that the value was given in."""
    entry: int
    """The id, in that game's log, of the input that gave it."""
    slot: Slot
    value: Any
    replaced: Any
    undone: bool = False


class NumbersEdit:
    """A game's numbers while they are being changed. If the record is lost, undo leaves them as they are."""

    def __init__(self, game: Game) -> None:
        self.file, self._record = read_data_file(game), list[Given]()
        with suppress(ValueError):
            self._record = TypeAdapter(list[Given]).validate_json(read_bytes(undo_path(game.id)))

    def set(self, mission: Mission, changes: Mapping[Slot, Any]) -> None:
        """Make changes that no game's undo may take back."""
        self.file = self.file.changed(mission, changes)
        self._record = [given for given in self._record if given.slot not in changes]

    def edit(self, edits: Sequence[Edit]) -> None:
        """Put in or take out whole tables. No game's undo may bring back a value of an entry that has gone."""
        self.file = self.file.edited(edits)
        gone = tuple(f"{'.'.join(keys[-2:])}." for keys, value in edits if value is None)
        self._record = [given for given in self._record if not given.slot.key.startswith(gone)]

    def set_in_game(self, mission: Mission, values: Mapping[str, Any], save: str, entry: int) -> None:
        """Keep the values that an input gave. The latest value wins, so no other game's undo may change it again."""
        before = self.file.values(mission)
        added = {Slot("", key): value for key, value in values.items() if key.endswith(".like")}
        rest = {key: value for key, value in values.items() if not key.endswith(".like")}
        changes = added | (self.file.changed(mission, added) if added else self.file).changes_for(mission, rest)
        self.file = self.file.changed(mission, changes)
        self._record = [g for g in self._record if g.slot not in changes or (g.save == save and not g.undone)]
        self._record += [
            Given(save=save, entry=entry, slot=slot, value=value, replaced=before.get(slot))
            for slot, value in changes.items()
        ]

    def follow_undo(self, mission: Mission, save: str, timeline: Collection[int]) -> None:
        """Take back or restore values after an undo or a redo. One that the owner has changed since is left alone."""
        own, kept, changes = [g for g in self._record if g.save == save], self.file.values(mission), dict[Slot, Any]()
        undone = [given for given in reversed(own) if not given.undone and given.entry not in timeline]
        redone = [given for given in own if given.undone and given.entry in timeline]
        for given in undone + redone:
            old, new = (given.replaced, given.value) if given.undone else (given.value, given.replaced)
            if changes.get(given.slot, kept.get(given.slot)) == old:
                changes[given.slot], given.undone = new, not given.undone
            else:
                self._record = [other for other in self._record if other is not given]
        in_use = {slot.key.rpartition(".")[0] for slot in kept if slot not in changes}
        for slot in [slot for slot, value in changes.items() if value is None and slot.key.endswith(".like")]:
            if slot.key.removesuffix(".like") in in_use:  # the owner has since said more about the card
                del changes[slot]
        self.file = self.file.changed(mission, changes)

    def record_text(self) -> str:
        return json.dumps([given.model_dump() for given in self._record[-_MOST_KEPT:]])


@contextmanager
def editing_numbers(game: Game) -> Iterator[NumbersEdit]:
    """Change the owner's numbers for a game. They are written on leaving the block, unless it raises."""
    with editing():
        edit = NumbersEdit(game)
        file, record = edit.file, edit.record_text()
        yield edit
        if edit.file is not file:
            write_whole(file.path, edit.file.text)
        if edit.record_text() != record:
            with suppress(InputError):
                write_whole(undo_path(game.id), edit.record_text())


def undo_path(game_id: str) -> Path:
    return home() / "undo" / f"{game_id}.json"


def remember(mission: Mission, values: Mapping[str, Any]) -> None:
    """Keep real values for later games, all or none; None forgets one. The rest of the file stays as it was written."""
    with editing_numbers(mission.game) as edit:
        edit.set(mission, edit.file.changes_for(mission, values))
