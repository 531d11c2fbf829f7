"""The numbers that a user gives in place of a game's own."""

from collections.abc import Iterable, Mapping
from typing import Any

from opfor.engine.core.data import Data, Fact, Field
from opfor.engine.core.sources import Source
from opfor.engine.tactics.effect_schema import checked_effects
from opfor.maps.errors import InputError, located
from opfor.maps.names import pick

Settings = Mapping[str, object] | Iterable[str]
"""Settings as a mapping from their names, or as a list of "NAME=VALUE"."""


def read_settings(data: Data, settings: Settings) -> dict[str, Fact]:
    """The checked facts for settings that are named as `--set` names them."""
    facts = {}
    given = [(name, "=", value) for name, value in settings.items()] if isinstance(settings, Mapping) else None
    for name, equals, value in given or [text.partition("=") for text in settings or ()]:
        with located(f"--set {name}{equals}{value}"):
            if not equals:
                raise InputError("write it as NAME=VALUE.")
            key = data.key_for(name.strip())
            checked = data.field(key).check([*value] if isinstance(value, list | tuple) else str(value).strip())
            facts[key] = Fact(checked, Source.YOURS)
    return facts


def read_overrides(data: Data, document: Mapping[str, Any]) -> dict[str, Fact]:
    """The checked facts in a user's tables, such as `[rules]` or `[type.guard]`, marked as theirs."""
    facts: dict[str, Fact] = {}
    for name, table in document.items():
        section = pick("section", name, data.sections())
        if not (entries := data.entries(section)):
            facts |= _read_table(data, section, table)
            continue
        for entry, inner in _as_table(section, table).items():
            with located(section):
                prefix = f"{section}.{data.find(section, entry, entries)}"
            facts |= _read_table(data, prefix, inner)
    return facts


def _read_table(data: Data, prefix: str, table: object) -> dict[str, Fact]:
    facts = {}
    for name, value in _as_table(prefix, table).items():
        with located(prefix):
            key = f"{prefix}.{pick('key', name, data.field_names(prefix.partition('.')[0]))}"
        with located(key):
            facts[key] = Fact(checked(data.field(key), value), Source.YOURS)
    return facts


def checked(field: Field, value: object) -> Any:
    """A user's value for a field, in its proper type."""
    return checked_effects(value) if field.kind == "effects" else field.check(value)


def _as_table(where: str, table: object) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise InputError(f"{where}: should be a table.")
    return table
