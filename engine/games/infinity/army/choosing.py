"""Finding the list that a player means: by a code, a link, the name of a saved list, or a faction."""

import json
import shlex
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from opfor.engine.content.armies import FOLDER, MAX_TEXT
from opfor.engine.content.owner import MAX_DATA_BYTES, home, own_files
from opfor.engine.content.paths import is_taken
from opfor.engine.games.infinity.army import slots
from opfor.engine.games.infinity.army.codes import find_code, looks_like_a_code, read_code
from opfor.engine.games.infinity.army.lists import ArmyList, from_document
from opfor.engine.games.infinity.army.table import Table
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import parse_json, parse_toml, read_text
from opfor.maps.names import listing, same_name


class Found(NamedTuple):
    """A list, with the TOML of a file that would hold it."""

    army: ArmyList
    document: Mapping[str, Any]


def _found(document: Mapping[str, Any], table: Table, name: str = "") -> Found:
    return Found(from_document(document, table, name), document)


def _pasted(code: str, table: Table) -> Found:
    army, document = _found({"code": code}, table)
    return Found(army._replace(pasted=code), document)


def read_list(path: Path, table: Table) -> Found:
    """The list in a file, which is TOML or else any text with a code in it."""
    text = read_text(path, MAX_DATA_BYTES)
    with located(path):
        try:
            document = parse_toml(text)
        except InputError:
            if path.suffix.lower() == ".toml" and not (len(text.split()) == 1 and find_code(text)):
                raise
            return _pasted(read_code(text).text, table)
        return _found(document, table, path.stem)


def setting_for(path: Path, table: Table) -> str:
    """The list in a file as the text of a setting: its code, or else its document as JSON."""
    army, document = read_list(path, table)
    text = army.pasted or json.dumps({**document, "name": army.name}, separators=(",", ":"))
    if len(text) > MAX_TEXT:
        raise InputError(f"{path}: is over the limit of {MAX_TEXT:,} characters for a list.")
    return text


def _data_path() -> Path:
    return home() / "data" / "infinity.toml"


def owners_slots(mission: str = "") -> Mapping[str, Any]:
    """The tables of the owner's data file, with a mission's own laid over them."""
    if not is_taken(path := _data_path()):
        return {}
    text = read_text(path, MAX_DATA_BYTES)
    with located(path):
        tables = parse_toml(text)
    by_mission = tables.pop("mission", {})
    named = by_mission.items() if isinstance(by_mission, dict) else ()
    return slots.overlaid(tables, *(own for name, own in named if same_name(name, mission) and isinstance(own, dict)))


def migrated_name(side: str) -> str:
    """The name of the saved list that a side's slots, "a" or "b", have become."""
    return f"my-side-{side}"


def saved_lists(table: Table, mission: str = "") -> dict[str, Callable[[], Found]]:
    """The owner's lists by name, each to be read when it is called. The slots in their data file are two of them."""

    def from_slots(side: str) -> Found:
        tables = owners_slots(mission)
        with located(_data_path()):
            return _found(slots.list_document(side, tables), table)

    try:
        sides = "ab" if slots.entered_sides(owners_slots(mission)) else ""
    except InputError:
        sides = "a"  # which says what is wrong with the file when it is read
    found: dict[str, Callable[[], Found]] = {migrated_name(side): partial(from_slots, side) for side in sides}
    return found | {path.stem: partial(read_list, path, table) for path in own_files(FOLDER)}


def find(text: str, table: Table, mission: str = "") -> Found:
    """The list that some text means. A faction gives one with no troopers, to be built. No path is read."""
    if text.startswith('{"'):  # from `setting_for`
        return _found(parse_json(text), table)
    if code := find_code(text):
        return _pasted(code.text, table)
    saved = saved_lists(table, mission)
    if name := next((name for name in saved if same_name(name, text)), None):
        return saved[name]()
    try:
        return _found({"faction": table.faction(text).slug}, table)
    except InputError as error:
        if looks_like_a_code(text):
            read_code(text)
        kept = f" Your saved lists are: {listing(list(saved))}." if saved else ""
        raise InputError(f"that is no army code and no saved list: {error}{kept}") from None


def find_list(text: str, table: Table, mission: str = "") -> ArmyList:
    return find(text, table, mission).army


def typed_trooper(text: str) -> dict[str, Any]:
    """A `[[trooper]]` table from a typed line: the profile that it is like, and then any KEY=VALUE that differs."""
    lexer = shlex.shlex(text.replace("\u201c", '"').replace("\u201d", '"'), posix=True)
    lexer.whitespace_split, lexer.quotes, lexer.commenters = True, '"', ""  # a name may have an apostrophe
    try:
        words = list(lexer)
    except ValueError:
        raise InputError("a quotation mark is not closed.") from None
    fields = {key.lower(): value for key, _, value in (word.partition("=") for word in words if "=" in word)}
    return {"like": " ".join(word for word in words if "=" not in word)} | {
        key: int(value) if value.isdecimal() and len(value) < 5 and key != "name" else value
        for key, value in fields.items()
    }
