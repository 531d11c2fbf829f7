"""A record of the real values given during games, and of what each replaced, so that undo can put that back."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from opfor.app.storage.disk import write_whole
from opfor.engine.content.data_files import Slot
from opfor.maps.errors import InputError
from opfor.maps.formats.files import Schema, read_bytes

_MOST_KEPT = 1000


class Given(Schema):
    save: str
    """Identifies the saved game that the value was given in."""
    entry: int
    """The id, in that game's log, of the input that gave it."""
    slot: Slot
    value: Any
    replaced: Any
    undone: bool = False


class GivenValues:
    """One game's record. If its file is lost, undo leaves the owner's numbers as they are."""

    def __init__(self, path: Path) -> None:
        self._path, self._given = path, list[Given]()
        with suppress(ValueError):
            self._given = TypeAdapter(list[Given]).validate_json(read_bytes(path))
        self._saved = self._text()

    def add(self, save: str, entry: int, changes: Mapping[Slot, Any], before: Mapping[Slot, Any]) -> None:
        """The latest word on a value wins, so no other game's undo may change these again."""
        self._given = [g for g in self._given if g.slot not in changes or (g.save == save and not g.undone)]
        self._given += [
            Given(save=save, entry=entry, slot=slot, value=value, replaced=before.get(slot))
            for slot, value in changes.items()
        ]

    def drop(self, slots: Collection[Slot]) -> None:
        """These were given outside any game, so no undo may change them."""
        self._given = [given for given in self._given if given.slot not in slots]

    def follow(self, save: str, timeline: Collection[int], kept: Mapping[Slot, Any]) -> dict[Slot, Any]:
        """The changes to make after an undo or a redo. A value that the owner has changed since is left alone."""
        own, changes = [given for given in self._given if given.save == save], dict[Slot, Any]()
        undone = [given for given in reversed(own) if not given.undone and given.entry not in timeline]
        redone = [given for given in own if given.undone and given.entry in timeline]
        for given in undone + redone:
            old, new = (given.replaced, given.value) if given.undone else (given.value, given.replaced)
            if changes.get(given.slot, kept.get(given.slot)) == old:
                changes[given.slot], given.undone = new, not given.undone
            else:
                self._given = [other for other in self._given if other is not given]
        return changes

    def save(self) -> None:
        if (text := self._text()) != self._saved:
            with suppress(InputError):
                write_whole(self._path, text)

    def _text(self) -> str:
        return json.dumps([given.model_dump() for given in self._given[-_MOST_KEPT:]])
