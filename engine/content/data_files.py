"""The text of an owner's `data/GAME.toml`: reading its values, and changing some while the rest stays as written."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from opfor.engine.content.game import Game
from opfor.engine.content.mission import Mission, bundled_missions
from opfor.engine.content.overrides import DECK, Keys, read_overrides, values_in
from opfor.engine.content.own_entries import find_entry, glyphs, outlines
from opfor.engine.content.rosters import fitted
from opfor.engine.core.data import Data, Fact
from opfor.engine.tactics.effects import check_names
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import check_format, parse_toml
from opfor.maps.names import same_name, slug

FORMAT = 1
BLANK = f"format = {FORMAT}\n"

Edit = tuple[Keys, Any]
"""A value or a table to put at some keys. None takes out what is there."""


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
        """What the owner has entered for the whole game."""
        with located(self.path):
            return read_overrides(whole_game(game), self._migrated(game)) if self._general else {}

    def _migrated(self, game: Game, mission: str | None = None) -> Mapping[str, Any]:
        """The tables for the whole game, or for one mission, as today's rules name them."""
        return game.migrate_numbers(self._general if mission is None else self.by_mission[mission], self._general)

    def facts(self, mission: Mission) -> dict[str, Fact]:
        """What the owner has entered for the whole game, and under `[mission.NAME]` for this mission."""
        general, own = self._read(mission)
        with located(self.path):
            facts = fitted(mission, general, own)
        return facts | glyphs(mission.data.with_facts(facts)) if outlines(facts) else facts

    def _read(self, mission: Mission) -> tuple[dict[str, Fact], dict[str, Fact]]:
        general, own = self._for_the_game(mission), dict[str, Fact]()
        for name in self.tables_of(mission):
            with located(f"{self.path}: mission.{name}"):
                own |= read_overrides(
                    mission.data.with_facts(outlines(general | own)),
                    self._migrated(mission.game, name),
                )
        return general, own

    def _for_the_game(self, mission: Mission) -> dict[str, Fact]:
        """The general facts, without those about a figure or a card that only other missions have, or a copy of one."""
        facts = self.general_facts(mission.game)
        data = whole_game(mission.game).with_facts(outlines(facts)) if facts else mission.data

        def applies(key: str) -> bool:
            section, entry, *field = f"card.{key.partition('.')[2]}.".split(".") if _in_deck(key) else key.split(".")
            return not field or bool(mission.data.under(f"{section}.{data.behaves_as(section, entry)}"))

        # Where a mission departs from one of the game's settings, the owner's general value does not undo that.
        return {key: fact for key, fact in facts.items() if applies(key) and not _overrides_setting(mission, key)}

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
                changes[own if own in kept or not self._holds_everywhere(mission, key, value) else general] = value
        return changes

    def _holds_everywhere(self, mission: Mission, key: str, value: Any) -> bool:
        """False for a mission's own number, figure, deck or force, and for an effect that names what another lacks."""
        game, added = mission.game, outlines(self.general_facts(mission.game))
        if key.endswith((".replaces", ".joins")) or (_in_deck(key) and mission.spec.deck):
            return False
        is_added = f"{key.rpartition('.')[0]}.like" in added
        if not is_added and mission.data.facts.get(key) is not game.data.facts.get(key):
            return False
        try:
            known = (whole_game(game) if is_added else game.data).with_facts(added)
            facts = read_overrides(known, _nested(tuple(key.split(".")), value))
            for other in bundled_missions(game) if known.field(key).kind == "effects" else ():
                data = other.data.with_facts(outlines(self._for_the_game(other)) | facts)
                check_names(data, other.names_in(data))
        except InputError:
            return False
        return key in facts

    def changed(self, mission: Mission, changes: Mapping[Slot, Any]) -> "DataFile":
        """This file with new values in slots of the game or of this mission. None empties a slot."""
        entries = list(self._entries(mission))
        kept = {slot: value for slot, _, value in entries}
        if not (changes := {slot: value for slot, value in changes.items() if kept.get(slot) != value}):
            return self
        wanted = {slot: value for slot, value in (kept | changes).items() if value is not None}
        edits = [
            (keys, value)
            for slot, value in changes.items()
            for keys in [keys for other, keys, _ in entries if other == slot]
            or [self._new_keys(mission, slot, entries)]
        ]
        edits += [(keys[:-1], None) for keys, value in edits if value is None and keys[-1] == "like"]
        for edited in self._rewritten(edits):
            if edited._written(mission) == wanted and edited._others(mission) == self._others(mission):
                return edited
        raise InputError(f"{self.path}: could not be changed safely. Edit {next(iter(changes)).key} there by hand.")

    def edited(self, edits: Sequence[Edit]) -> "DataFile":
        """This file with whole tables or values put in or taken out. The caller checks that it still makes sense."""
        wanted = parse_toml(self.text)
        with suppress(TypeError, LookupError):
            for keys, value in edits:
                _put(wanted, keys, deepcopy(value), dict)
            for edited in self._rewritten(edits):
                if _pruned(parse_toml(edited.text)) == _pruned(wanted):
                    return edited
        raise InputError(f"{self.path}: could not be changed safely. Edit it by hand.")

    def has(self, keys: Keys) -> bool:
        found = parse_toml(self.text)
        for key in keys:
            found = found.get(key, {}) if isinstance(found, dict) else {}
        return found != {}

    def about(self, mission: Mission, section: str, entry: str) -> list[Edit]:
        """All that the file says of one of the owner's entries, for any mission, as the edits that would write it."""
        data, found = mission.data.with_facts(outlines(self.facts(mission))), list[Edit]()
        general = f"{section}.{entry}.like" in self.general_facts(mission.game)
        tables = {
            ("mission", name): self.by_mission[name]
            for name in (self.by_mission if general else self.tables_of(mission))
        }
        for above, document in [((), self._general if general else {}), *tables.items()]:
            for name, table in document.items():
                if isinstance(table, dict) and slug(name) in (section, DECK if section == "card" else section):
                    for written, value in table.items():
                        with suppress(InputError):
                            found += [((*above, name, written), value)] * (find_entry(data, section, written) == entry)
        return found

    def _rewritten(self, edits: Sequence[Edit]) -> Iterator["DataFile"]:
        """Ways to write some edits. A new table among dotted keys would swallow those below it, so read each back."""
        import tomlkit

        for new_table in (dict, tomlkit.inline_table):
            with suppress(ValueError, TypeError, LookupError, tomlkit.exceptions.TOMLKitError):
                document = tomlkit.parse(self.text)
                for keys, value in edits:
                    _put(document, keys, value, new_table)
                yield DataFile(self.path, tomlkit.dumps(document), self._own_missions)

    def _written(self, mission: Mission) -> dict[Slot, Any] | None:
        """The values, whether or not they suit the mission. None if the tables themselves make no sense."""
        with suppress(InputError):
            return {slot: value for slot, _, value in self._entries(mission)}
        return None

    def _entries(self, mission: Mission) -> Iterator[tuple[Slot, Keys, Any]]:
        general, own = self._read(mission)  # says what is wrong, if anything is
        added = outlines(general | own)
        everything = whole_game(mission.game).with_facts(outlines(self.general_facts(mission.game)))
        for key, keys, value in values_in(everything, self._migrated(mission.game)):
            yield Slot("", key), keys, value
        for name in self.tables_of(mission):
            for key, keys, value in values_in(mission.data.with_facts(added), self._migrated(mission.game, name)):
                yield Slot(mission.name, key), ("mission", name, *keys), value

    def _new_keys(self, mission: Mission, slot: Slot, entries: Sequence[tuple[Slot, Keys, Any]]) -> Keys:
        """Where a new value goes: beside the others of its entry, however the owner spelt that, or in a new table."""
        prefix, _, field = slot.key.rpartition(".")
        for other, keys, _ in entries:
            if other.mission == slot.mission and other.key.rpartition(".")[0] == prefix:
                return (*keys[:-1], field)
        table = ("mission", [mission.name, *self.tables_of(mission)][-1]) if slot.mission else ()
        return (*table, *slot.key.split("."))

    def _others(self, mission: Mission) -> dict[str, Any]:
        return {name: table for name, table in self.by_mission.items() if name not in self.tables_of(mission)}


def _overrides_setting(mission: Mission, key: str) -> bool:
    usual = mission.game.data.facts
    return key.startswith("rules.") and key in usual and mission.data.facts.get(key) is not usual[key]


def _in_deck(key: str) -> bool:
    return key.startswith(f"{DECK}.")


@cache
def whole_game(game: Game) -> Data:
    """A game's data, with the figures, cards and other entries that only some of its missions have."""
    facts = {key: fact for mission in bundled_missions(game) for key, fact in mission.data.facts.items()}
    entries = {key: key.rpartition(".")[0] for key in facts if key.count(".") == 2}
    return game.data.with_facts({key: facts[key] for key, entry in entries.items() if not game.data.under(entry)})


def _pruned(table: Mapping[str, Any]) -> dict[str, Any]:
    inner = {name: _pruned(value) if isinstance(value, dict) else value for name, value in table.items()}
    return {name: value for name, value in inner.items() if value != {}}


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
