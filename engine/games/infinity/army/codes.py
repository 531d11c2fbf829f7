"""Reading the codes that Infinity Army shares a list by. The layout is inferred, since the publisher gives none."""

import base64
import binascii
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple
from urllib.parse import unquote

from opfor.engine.content.armies import MAX_TEXT
from opfor.maps.errors import InputError

_SHORTEST = 16
_MOST_GROUPS, _MOST_ENTRIES, _USUAL_PROFILE_GROUPS = 20, 60, 9


class Code(NamedTuple):
    faction_id: int
    faction: str
    name: str
    points: int
    """The limit that the list was built to."""
    groups: tuple[tuple[str, ...], ...]
    """Each entry's unit, profile group and option, as in "1-1-3"."""
    customised: tuple[str, ...]
    """The entries that have Spec-Ops upgrades."""
    reinforcements: tuple[int, ...]
    """The groups, from 1, that are Reinforcements."""
    text: str
    """The code alone, as plain base64."""


class _Garbled(Exception):
    pass


class _Reader:
    def __init__(self, raw: bytes) -> None:
        self.raw, self.at = raw, 0
        self.oddities = 0
        """How much has been read that no known code has."""

    def take(self, count: int) -> bytes:
        if len(taken := self.raw[self.at : self.at + count]) < count:
            raise _Garbled
        self.at += count
        return taken

    def number(self, most: int = 2**15) -> int:
        first = self.take(1)[0]
        if (number := first if first < 128 else (first - 128) * 256 + self.take(1)[0]) > most:
            raise _Garbled
        return number

    def text(self) -> str:
        return self.take(self.number()).decode(errors="replace")


def _read_entry(reader: _Reader, has_modifiers: bool) -> tuple[str, bool]:
    """An entry's id, and whether it has Spec-Ops upgrades, which are skipped."""
    place, unit, group, option = (reader.number() for _ in range(4))
    if not unit or place > _MOST_ENTRIES:
        raise _Garbled
    reader.oddities += (group > _USUAL_PROFILE_GROUPS) + (not option)
    if classic := reader.number(1):
        for _ in range(8):
            reader.number()
        for _ in range(4):
            for _ in range(reader.number()):
                reader.number()
    modifiers = [reader.text() for _ in range(reader.number())] if has_modifiers and reader.number(1) else []
    return f"{unit}-{group}-{option}", bool(classic or modifiers)


def _read(reader: _Reader, has_modifiers: bool) -> Code:
    groups, customised, reinforcements = list[tuple[str, ...]](), list[str](), list[int]()
    faction_id, faction, name, points = reader.number(), reader.text(), reader.text(), reader.number()
    for _ in range(reader.number(_MOST_GROUPS)):
        reader.number()
        reinforces = reader.number(1) and reader.number(1)
        if entries := [_read_entry(reader, has_modifiers) for _ in range(reader.number(_MOST_ENTRIES))]:
            groups.append(tuple(entry for entry, _ in entries))
            customised += [entry for entry, upgraded in entries if upgraded]
            reinforcements += [len(groups)] * reinforces
    if reader.at < len(reader.raw) or not re.fullmatch(r"[\w-]+", faction):
        raise _Garbled
    parts = tuple(groups), tuple(customised), tuple(reinforcements)
    return Code(faction_id, faction, name.strip(), points, *parts, base64.b64encode(reader.raw).decode())


def _candidates(text: str) -> Iterator[str]:
    """The runs of a text that might be a code: it may be in a link or a message, or be broken over lines."""
    text = re.sub(r"[\u200b-\u200f\u00ad\ufeff]", "", text).strip()
    forms = text, re.sub(r"\s*\n[\s>]*", "", text), "".join(text.split()), unquote(text).replace(" ", "+")
    for form in dict.fromkeys(unquote(unquote(form)) for form in forms):
        for run in re.findall(rf"[\w+/-]{{{_SHORTEST},}}", form, re.ASCII):
            for start in (0, *(slash.end() for slash in re.finditer("/", run[:200]))):
                yield from dict.fromkeys((run[start:], run[start:].rstrip("/")))


def find_code(text: str) -> Code | None:
    """The army code in some text, if there is a sound one. Of several readings, the likeliest is taken."""
    if len(text) > MAX_TEXT:
        raise InputError(f"that is over {MAX_TEXT:,} characters, which is too long for an army code.")
    readings = []
    for candidate, has_modifiers in product(dict.fromkeys(_candidates(text)), (False, True)):
        with suppress(_Garbled, binascii.Error):
            reader = _Reader(base64.b64decode(f"{candidate}==", altchars=b"-_"))
            readings.append((_read(reader, has_modifiers), reader.oddities))
    return min(readings, key=lambda reading: reading[1])[0] if readings else None


def looks_like_a_code(text: str) -> bool:
    """True for text that is more like a damaged code or link than like a name."""
    return "://" in text or any(
        len(run) > 40 or re.search(r"[a-z][A-Z].*[a-z\d][A-Z]", run) for run in re.findall(r"[\w+/%=]+", text)
    )


def read_code(text: str) -> Code:
    if not (code := find_code(text)):
        raise InputError("that army code is garbled or cut short. Copy it again from Infinity Army's Share button.")
    return code
