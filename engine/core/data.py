"""A game's numbers, each with its source: stat lines, cards, settings.

A key is "section.field" ("rules.turn") or "section.entry.field" ("type.guard.ap"). In a bundled file, the
sub-table that a value stands in names its source; a value outside one is only wording, such as a name.
"""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, NoReturn

from opfor.engine.core.sources import STAND_IN, YOURS, Source
from opfor.maps.errors import InputError
from opfor.maps.names import pick, unknown

_SOURCES = frozenset(Source)
_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Fact(NamedTuple):
    value: Any
    source: Source | None


class Field(NamedTuple):
    """What an owner may enter for a key.

    `kind` is "number", "switch", "count", "choice", "order", "text", "faces" or "effects".
    A count is a number that also takes true and false. An order is all of its `choices`, with commas between.
    """

    label: str
    kind: str = "number"
    low: int = 0
    high: int = 99
    choices: tuple[str, ...] = ()
    or_false: bool = False
    each_game: bool = False
    """True for a choice that is made for one game, and is not remembered for the next."""
    sheet: str = ""
    """The title of the screen that asks for it, if it is not asked with the core rules or with its card."""
    for_dice: bool = False
    """True for a number that is needed only to work out a roll, and so is not asked of a player who rolls."""
    longest: int = 40
    """The most characters in a text. With `or_false`, it may be blank."""

    def check(self, value: object) -> Any:
        """Return a value from a file or the keyboard in its proper type. Raises `InputError` if it is not allowed."""
        if self.kind == "effects":
            raise InputError("a card's effects cannot be given here. Enter them in the forms, or in your data file.")
        if self.kind == "faces":
            faces = value.replace(",", " ").split() if isinstance(value, str) else value
            if not isinstance(faces, list) or len(faces) < 2:
                raise InputError(f"{self.label} should be a list with a number for each face.")
            return [self._replace(kind="number").check(face) for face in faces]
        if self.kind == "order":
            words = value if isinstance(value, list) else str(value).replace(",", " ").split()
            named = [pick("step", str(word), self.choices, partial=True) for word in words]
            if sorted(named) != sorted(self.choices):
                raise InputError(f"{self.label} should name each of these once: {', '.join(self.choices)}.")
            return ",".join(named)
        if self.kind == "text":
            text = unicodedata.normalize("NFC", " ".join(value.split())) if isinstance(value, str) else ""
            is_blank = not text and not (self.or_false and isinstance(value, str))
            if is_blank or len(text) > self.longest or any(unicodedata.category(c) in ("Cc", "Cs") for c in text):
                raise InputError(f"{self.label} should be plain text, of {self.longest} characters at most.")
            return text
        if self.kind == "choice":
            return pick("choice", str(value), self.choices)
        if isinstance(value, str):
            value = _SWITCH.get(value.strip().lower(), whole_number(value))
        if self.kind == "count" and isinstance(value, bool):
            return int(value)
        if self.kind == "switch":
            if isinstance(value, bool) or value in (0, 1):
                return bool(value)
            raise InputError(f"{self.label} should be true or false.")
        if (value is False and self.or_false) or (type(value) is int and self.low <= value <= self.high):
            return value
        or_false = ", or false to forbid it" if self.or_false else ""
        raise InputError(f"{self.label} should be a whole number from {self.low} to {self.high}{or_false}.")


ENTRY_FIELDS = {
    "name": Field("name", "text"),
    "like": Field("is like", "text"),
    "replaces": Field("takes the place of", "text"),
    "joins": Field("extra models in the force", high=9),
    "tree": Field("logic tree", "text"),
}
"""The fields that no game declares. Every entry has a `name`; the rest are for those that the owner adds."""
COPIES = Field("copies in the deck", high=20)
"""The field of each key "deck.CARD"."""
_NOT_INHERITED = ("replaces", "joins")


def in_words(value: object) -> str:
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value)


def whole_number(text: str) -> int | None:
    try:
        return int(text)
    except ValueError:
        return None


def misspelt(kind: str, name: str, known: Iterable[str]) -> LookupError:
    """The error for a rule or a policy that uses a name which nothing has declared."""
    return LookupError(str(unknown(kind, name, sorted(known))))


class _Stats(dict[str, Any]):
    def __missing__(self, stat: str) -> NoReturn:
        raise misspelt("stat", stat, self)


class Data:
    """An immutable set of facts, and the fields that describe them."""

    def __init__(self, facts: Mapping[str, Fact], fields: Mapping[str, Field]) -> None:
        self.facts, self.fields = facts, fields
        self.unguarded = self
        """This data with its stand-ins readable. See `gate.py`. Nothing that is read from here may change the game."""
        self._groups: dict[str, dict[str, Any]] = {}
        for key, fact in facts.items():
            prefix, _, name = key.rpartition(".")
            self._groups.setdefault(prefix, {})[name] = fact.value
        self.rules = self.under("rules")
        lines = {kind: self._groups[f"type.{kind}"] for kind in self.entries("type")}
        zeros = dict.fromkeys(chain(self.field_names("type"), *lines.values()), 0)
        self.stats: dict[str, Mapping[str, Any]] = defaultdict(lambda: _Stats(zeros))
        """Each type's stats. One that it does not give comes from the type that it is `like`, or else is 0."""
        for kind, line in lines.items():
            like = lines.get(line.get("like", ""), {})
            self.stats[kind] = _Stats(zeros | lines.get(like.get("like", ""), {}) | like | line)

    def __getitem__(self, key: str) -> Any:
        return self.facts[key].value

    def under(self, prefix: str) -> Mapping[str, Any]:
        """The values under a prefix, such as the stat line "type.guard"."""
        return self._groups.get(prefix, {})

    def stat_key(self, kind: str, stat: str) -> str:
        """The key of a type's stat. A type that is `like` another takes its missing stats from that one."""
        line = self._groups.get(f"type.{kind}", {})
        return f"type.{kind}.{stat}" if stat in line or "like" not in line else self.stat_key(line["like"], stat)

    def sections(self) -> list[str]:
        return list(dict.fromkeys(key.partition(".")[0] for key in self.fields))

    def entries(self, section: str) -> list[str]:
        return [prefix.partition(".")[2] for prefix in self._groups if prefix.startswith(f"{section}.")]

    def source(self, key: str) -> Source | None:
        return self.facts[key].source if key in self.facts else None

    def field_names(self, section: str) -> list[str]:
        return [key.partition(".")[2] for key in self.fields if key.startswith(f"{section}.")]

    def field(self, key: str) -> Field:
        name = key.rpartition(".")[2]
        if key.startswith("deck."):
            return COPIES
        return self.fields.get(f"{key.partition('.')[0]}.{name}") or ENTRY_FIELDS[name]

    def label(self, key: str) -> str:
        entry = key.replace("deck", "card", 1) if key.startswith("deck.") else key.rpartition(".")[0]
        name = self.under(entry).get("name")
        return f"{name}: {self.field(key).label}" if name else self.field(key).label

    def worded(self, key: str) -> str:
        """A value as a player would say it. A choice is in words, or is the name of the entry that it stands for."""
        value, field = self[key], self.fields.get(f"{key.partition('.')[0]}.{key.rpartition('.')[2]}")
        if isinstance(value, list | tuple):
            return " / ".join(map(str, value))
        if not field or field.kind not in ("choice", "order"):
            return in_words(value)
        names = (self.facts.get(f"{section}.{value}.name") for section in ("type", "card", "weapon"))
        return next((str(name.value) for name in names if name), str(value).replace("-", " ").replace(",", ", "))

    def described(self, prefix: str) -> Iterator[tuple[str, str]]:
        """An entry's values, such as a stat line, in words: one line for each source."""
        by_source: dict[str, list[str]] = {}
        for name in self.field_names(prefix.partition(".")[0]):
            if (source := self.source(key := f"{prefix}.{name}")) and name != "name":
                label = self.field(key).label
                by_source.setdefault(source, []).append(label if self[key] is True else f"{label} {self.worded(key)}")
        for origin, values in by_source.items():
            yield f"{self[f'{prefix}.name']}: {', '.join(values)}", origin

    def with_facts(self, facts: Mapping[str, Fact]) -> Data:
        """This data with other facts. A new entry takes what it does not give from the one that it is `like`."""
        if not facts:
            return self
        merged = Data({**self.facts, **facts}, self.fields)
        added = [key.split(".")[:2] for key, fact in facts.items() if key.endswith(".like") and fact.source is YOURS]
        inherited: dict[str, Fact] = {}
        for section, entry in added:
            for model in merged._models(section, entry):
                for name in merged.under(f"{section}.{model}"):
                    key = f"{section}.{model}.{name}"
                    is_given = key in facts or not merged.is_owners(section, model)
                    is_named = name == "name" and f"{section}.{entry}.name" in merged.facts
                    if is_given and not is_named and name not in _NOT_INHERITED:
                        value, source = merged.facts[key]
                        copied = Fact(value, source and (source if source is STAND_IN else YOURS))
                        inherited.setdefault(f"{section}.{entry}.{name}", copied)
        return Data({**merged.facts, **inherited, **facts}, self.fields) if inherited else merged

    def _models(self, section: str, entry: str) -> list[str]:
        """The entries that an own one takes its values from, nearest first. The bundled one may be like another."""
        lineage = self.lineage(section, entry)
        beyond = self.under(f"{section}.{lineage[-1]}").get("like")
        return [*lineage[1:], *([beyond] if beyond else [])]

    def is_owners(self, section: str, entry: str) -> bool:
        """True for a figure, a card or another entry that the owner has added."""
        return self.source(f"{section}.{entry}.like") is YOURS

    def owners(self, section: str) -> list[str]:
        """The entries of a section that the owner has added."""
        return [entry for entry in self.entries(section) if self.is_owners(section, entry)]

    def with_owners(self, section: str, listed: Iterable[str]) -> list[str]:
        """Some entries, such as a mission's roster, and then the owner's own."""
        return list(dict.fromkeys((*listed, *self.owners(section))))

    def lineage(self, section: str, entry: str) -> list[str]:
        """An entry, the one that the owner made it like, and so on, as far as a bundled one."""
        found = [entry]
        while self.is_owners(section, entry) and (entry := self[f"{section}.{entry}.like"]) not in found:
            found.append(entry)
        return found

    def behaves_as(self, section: str, entry: str) -> str:
        """The bundled entry whose behaviour an entry has: itself, unless the owner has added it."""
        return self.lineage(section, entry)[-1]

    def in_use(self, section: str, entry: str) -> str:
        """The owner's entry that `replaces` one that the mission lists, or else that one."""
        return self._replacements.get((section, entry), entry)

    @cached_property
    def _replacements(self) -> dict[tuple[str, str], str]:
        keys = (key.split(".") for key in self.facts if key.endswith(".replaces"))
        return {(section, self[f"{section}.{entry}.replaces"]): entry for section, entry, _ in keys}

    def with_bundled(self, document: Mapping[str, Any]) -> Data:
        """This data with a bundled file's sections laid over it."""
        fields = {
            f"{section}.{name}": Field(**spec | {"choices": tuple(spec.get("choices", ()))})
            for section, specs in document.get("fields", {}).items()
            for name, spec in specs.items()
        }
        sections = {name: table for name, table in document.items() if name != "fields"}
        return Data({**self.facts, **dict(_flatten(sections, "", None))}, {**self.fields, **fields})

    def find(self, section: str, text: str, among: list[str] | None = None, *, partial: bool = False) -> str:
        """The entry that a user's text names, by its id or as it is printed."""
        entries = self.entries(section) if among is None else among
        try:
            return pick(section, text, entries, partial=partial)
        except InputError as error:
            printed = {self.under(f"{section}.{entry}").get("name", entry): entry for entry in entries}
            try:
                return str(printed[pick(section, text, printed)])
            except InputError:
                raise error from None

    def key_for(self, text: str) -> str:
        """The key that a user's text names: a setting ("turn"), or an entry and a field ("guard.ap")."""
        *owners, field = text.split(".")
        if owners in ([], ["rules"]):
            return f"rules.{pick('setting', field, self.field_names('rules'))}"
        sections = [owners[0]] if len(owners) > 1 and owners[0] in self.sections() else self.sections()
        entries = {section: self.entries(section) for section in sections}
        entry = pick("type or card", owners[-1], dict.fromkeys(chain(*entries.values())))
        fields = {name: s for s in sections if entry in entries[s] for name in (*self.field_names(s), "name")}
        field = pick("field", field, fields)
        return f"{fields[field]}.{entry}.{field}"

    def to_json(self) -> dict[str, Any]:
        return {"facts": self.facts, "fields": {key: field._asdict() for key, field in self.fields.items()}}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Data:
        return cls(read_facts(saved["facts"]), {key: Field(**spec) for key, spec in saved["fields"].items()})


def read_facts(saved: Mapping[str, Any]) -> dict[str, Fact]:
    return {key: Fact(value, source and Source(source)) for key, (value, source) in saved.items()}


def _flatten(table: Mapping[str, Any], prefix: str, source: Source | None) -> Iterator[tuple[str, Fact]]:
    for name, value in table.items():
        if source or not isinstance(value, dict):
            yield prefix + name, Fact(value, source)
        elif name in _SOURCES:
            yield from _flatten(value, prefix, Source(name))
        else:
            yield from _flatten(value, f"{prefix}{name}.", None)


def with_tuples(value: Any) -> Any:
    """A value from JSON, with its lists made tuples again."""
    if isinstance(value, dict):
        return {key: with_tuples(item) for key, item in value.items()}
    return tuple(map(with_tuples, value)) if isinstance(value, list | tuple) else value
