"""The text of an owner's `data/GAME.toml`: reading its values, and changing some while the rest stays as written."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from opfor.engine.content.game import Game
from opfor.engine.content.mission import Mission, bundled_missions
from opfor.engine.content.overrides import read_overrides
from opfor.engine.core.data import Data, Fact
from opfor.engine.tactics.effects import check_names
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import check_format, parse_toml
from opfor.maps.names import same_name, slug

FORMAT = 1
BLANK = f"format = {FORMAT}\n"

Keys = tuple[str, ...]
"""The keys that lead to a value in a TOML document, as the owner spelt them."""


class Slot(NamedTuple):
    """Where a value is kept: for one mission, or with no `mission` for the whole game."""

    mission: str
    key: str


class DataFile:
    """The owner's numbers for a game. Only the mission in use is checked, so a fault for one affects no other.

    `own_missions` are the names of the owner's mission files.
    """

    def __init__(self, path: Path, text: str, own_missions: Collection[str]) -> None:
        self.path, self.text, self._own_missions = path, text, own_missions
        with located(path):
            check_format(document := parse_toml(text), FORMAT)
            self.by_mission = document.pop("mission", {})
            if not isinstance(self.by_mission, dict) or not all(isinstance(t, dict) for t in self.by_mission.values()):
                raise InputError("mission: should hold a table for each mission.")
        self._general = {key: value for key, value in document.items() if key != "format"}

    def general_facts(self, game: Game) -> dict[str, Fact]:
        with located(self.path):
            return read_overrides(game.data, self._general)

    def facts(self, mission: Mission) -> dict[str, Fact]:
        """What the owner has entered for the whole game, and under `[mission.NAME]` for this mission."""
        facts = self.general_facts(mission.game)
        # Where a mission departs from one of the game's settings, the owner's general value does not undo that.
        facts = {key: fact for key, fact in facts.items() if not _overrides_setting(mission, key)}
        for name in self.tables_of(mission):
            with located(f"{self.path}: mission.{name}"):
                facts |= read_overrides(mission.data, self.by_mission[name])
        return facts

    def tables_of(self, mission: Mission) -> list[str]:
        """The names of the `[mission.NAME]` tables that are this mission's."""
        same = [name for name in self.by_mission if same_name(name, mission.name)]
        old = slug(mission.name)  # OpFor 0.1 dropped the marks of every script from a mission's name
        return same or [old] * (old in self.by_mission and old not in self._own_missions)

    def values(self, mission: Mission) -> dict[Slot, Any]:
        """The values kept for the whole game and for this mission."""
        return {slot: value for slot, _, value in self._entries(mission)}

    def changes_for(self, mission: Mission, values: Mapping[str, Any]) -> dict[Slot, Any]:
        """Where to keep values so that they hold in this mission, and in every other that they can. None forgets."""
        kept, changes = self.values(mission), dict[Slot, Any]()
        for key, value in values.items():
            general, own = Slot("", key), Slot(mission.name, key)
            if value is None:
                changes[own] = None
                if not _overrides_setting(mission, key):
                    changes[general] = None
            else:
                changes[own if own in kept or not _holds_everywhere(mission, key, value) else general] = value
        return changes

    def changed(self, mission: Mission, changes: Mapping[Slot, Any]) -> "DataFile":
        """This file with new values in slots of the game or of this mission. None empties a slot."""
        import tomlkit

        entries = list(self._entries(mission))
        kept = {slot: value for slot, _, value in entries}
        if not (changes := {slot: value for slot, value in changes.items() if kept.get(slot) != value}):
            return self
        wanted = {slot: value for slot, value in (kept | changes).items() if value is not None}
        edits = [
            (keys, value)
            for slot, value in changes.items()
            for keys in [keys for other, keys, _ in entries if other == slot] or [self._new_keys(mission, slot)]
        ]
        # A new table among dotted keys would swallow those below it, so the result is read back before it is used.
        for new_table in (dict, tomlkit.inline_table):
            with suppress(ValueError, TypeError, LookupError, tomlkit.exceptions.TOMLKitError):
                document = tomlkit.parse(self.text)
                for keys, value in edits:
                    _put(document, keys, value, new_table)
                edited = DataFile(self.path, tomlkit.dumps(document), self._own_missions)
                if edited.values(mission) == wanted and edited._others(mission) == self._others(mission):
                    return edited
        raise InputError(f"{self.path}: could not be changed safely. Edit {next(iter(changes)).key} there by hand.")

    def _entries(self, mission: Mission) -> Iterator[tuple[Slot, Keys, Any]]:
        self.facts(mission)  # says what is wrong, if anything is
        for key, keys, value in _leaves(self._general, mission.game.data):
            yield Slot("", key), keys, value
        for name in self.tables_of(mission):
            for key, keys, value in _leaves(self.by_mission[name], mission.data):
                yield Slot(mission.name, key), ("mission", name, *keys), value

    def _new_keys(self, mission: Mission, slot: Slot) -> Keys:
        table = ("mission", [mission.name, *self.tables_of(mission)][-1]) if slot.mission else ()
        return (*table, *slot.key.split("."))

    def _others(self, mission: Mission) -> dict[str, Any]:
        return {name: table for name, table in self.by_mission.items() if name not in self.tables_of(mission)}


def _overrides_setting(mission: Mission, key: str) -> bool:
    usual = mission.game.data.facts
    return key.startswith("rules.") and key in usual and mission.data.facts.get(key) is not usual[key]


def _holds_everywhere(mission: Mission, key: str, value: Any) -> bool:
    """False for a mission's own number or figure, and for a card's effect that names what another mission lacks."""
    game = mission.game
    if mission.data.facts.get(key) is not game.data.facts.get(key):
        return False
    try:
        facts = read_overrides(game.data, _nested(tuple(key.split(".")), value))
        for other in bundled_missions(game) if game.data.field(key).kind == "effects" else ():
            check_names(other.data.with_facts(facts), other.names)
    except InputError:
        return False
    return key in facts


def _leaves(table: Mapping[str, Any], data: Data, above: Keys = ()) -> Iterator[tuple[str, Keys, Any]]:
    """Each value in a sound table: its key in `data`, its keys as written, and the value in its proper type."""
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _leaves(value, data, (*above, name))
        else:
            for key, fact in read_overrides(data, _nested((*above, name), value)).items():
                yield key, (*above, name), fact.value


def _nested(keys: Keys, value: Any, new_table: Callable[[], Any] = dict) -> Any:
    if not keys:
        return value
    table = new_table()
    table[keys[0]] = _nested(keys[1:], value, new_table)
    return table


def _put(table: Any, keys: Keys, value: Any, new_table: Callable[[], Any]) -> None:
    while len(keys) > 1 and keys[0] in table:
        table, keys = table[keys[0]], keys[1:]
    if value is None:
        del table[keys[0]]
    else:
        table[keys[0]] = _nested(keys[1:], value, new_table)
