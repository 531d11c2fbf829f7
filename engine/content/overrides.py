"""The numbers that a user gives in place of a game's own."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from opfor.engine.content.own_entries import find_entry, new_entries
from opfor.engine.core.data import Data, Fact, Field
from opfor.engine.core.sources import Source
from opfor.engine.tactics.effect_schema import checked_effects
from opfor.maps.errors import InputError, located
from opfor.maps.names import pick, slug

Settings = Mapping[str, object] | Iterable[str]
"""Settings as a mapping from their names, or as a list of "NAME=VALUE"."""
Keys = tuple[str, ...]
"""The keys that lead to a value in a TOML document, as the owner spelt them."""
DECK = "deck"


def read_settings(data: Data, settings: Settings) -> dict[str, Fact]:
    """The checked facts for settings that are named as `--set` names them."""
    facts = {}
    given = [(name, "=", value) for name, value in settings.items()] if isinstance(settings, Mapping) else None
    for name, equals, value in given or [text.partition("=") for text in settings or ()]:
        with located(f"--set {name}{equals}{value!s:.80}"):
            if not equals:
                raise InputError("write it as NAME=VALUE.")
            key = data.key_for(name.strip())
            checked = data.field(key).check([*value] if isinstance(value, list | tuple) else str(value).strip())
            facts[key] = Fact(checked, Source.YOURS)
    return facts


def read_overrides(data: Data, document: Mapping[str, Any]) -> dict[str, Fact]:
    """The checked facts in a user's tables, such as `[rules]` or `[type.guard]`, marked as theirs."""
    facts = _added(data, document)
    return facts | {key: Fact(value, Source.YOURS) for key, _, value in values_in(data.with_facts(facts), document)}


def _added(data: Data, document: Mapping[str, Any]) -> dict[str, Fact]:
    """The `like` and the name of each entry that the tables add."""
    facts: dict[str, Fact] = {}
    for name, table in document.items():
        if data.entries(section := _section(data, name)):
            lines = {entry: line for entry, line in _as_table(section, table).items() if isinstance(line, dict)}
            likes = {e: (line[k], f"{section}.{e:.60}") for e, line in lines.items() for k in line if slug(k) == "like"}
            facts |= new_entries(data.with_facts(facts), section, likes) if likes else {}
    return facts


def values_in(data: Data, document: Mapping[str, Any]) -> Iterator[tuple[str, Keys, Any]]:
    """Each value in a user's tables: its key in `data`, its keys as written, and the value in its proper type.

    `data` has the entries that the tables add.
    """
    for name, table in document.items():
        section = _section(data, name)
        if section == DECK:
            yield from _deck(data, name, table)
        elif not data.entries(section):
            yield from _line(data, section, (name,), table, data.field_names(section))
        else:
            for written, line in _as_table(section, table).items():
                entry = _entry(data, section, written, section)
                fields = fields_of(data, section, own=data.is_owners(section, entry))
                yield from _line(data, f"{section}.{entry}", (name, written), line, fields)


def fields_of(data: Data, section: str, *, own: bool) -> list[str]:
    """The keys that the owner may give for a bundled entry of a section, or for one of their own."""
    extra = ["like", "replaces", *["joins", "tree"] * (section == "type")] if own else []
    return list(dict.fromkeys([*data.field_names(section), "name", *extra]))


def _section(data: Data, name: str) -> str:
    return pick("section", name, [*data.sections(), *[DECK] * ("card" in data.sections())])


def _entry(data: Data, section: str, text: str, where: str) -> str:
    try:
        return find_entry(data, section, text)
    except InputError as error:
        how = f'To add your own, say which {section} it is like: like = "{data.entries(section)[0]}".'
        raise InputError(f"{where}: {error} {how}") from None


def _deck(data: Data, name: str, table: object) -> Iterator[tuple[str, Keys, Any]]:
    for card, copies in _as_table(DECK, table).items():
        with located(key := f"{DECK}.{_entry(data, 'card', card, DECK)}"):
            copies = data.field(key).check(copies)
        yield key, (name, card), copies


def _line(data: Data, prefix: str, above: Keys, table: object, fields: list[str]) -> Iterator[tuple[str, Keys, Any]]:
    for name, value in _as_table(prefix, table).items():
        with located(prefix):
            key = f"{prefix}.{pick('key', name, fields)}"
        with located(key):
            value = data[key] if key.endswith(".like") else checked(data.field(key), value)
        yield key, (*above, name), value


def checked(field: Field, value: object) -> Any:
    """A user's value for a field, in its proper type."""
    return checked_effects(value) if field.kind == "effects" else field.check(value)


def _as_table(where: str, table: object) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise InputError(f"{where}: should be a table.")
    return table
