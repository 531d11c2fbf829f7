"""Finding the list that a player means: by a code, a link, the name of a saved list, or a faction."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from opfor.engine.content.owner import MAX_DATA_BYTES, home, own_files
from opfor.engine.content.paths import is_taken
from opfor.engine.games.infinity.army import slots
from opfor.engine.games.infinity.army.codes import SHORTEST, find_code, read_code
from opfor.engine.games.infinity.army.lists import ArmyList, from_code, from_document
from opfor.engine.games.infinity.army.table import Table
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import check_format, parse_toml, read_text
from opfor.maps.names import same_name, slug

FOLDER = "armies"
"""The folder of the owner's saved lists."""


def read_list(path: Path, table: Table) -> ArmyList:
    text = read_text(path, MAX_DATA_BYTES)
    with located(path):
        check_format(document := parse_toml(text))
        return from_document(document, table, path.stem)


def owners_slots(mission: str = "") -> Mapping[str, Any]:
    """The tables of the owner's data file, with a mission's own laid over them."""
    if not is_taken(path := home() / "data" / "infinity.toml"):
        return {}
    text = read_text(path, MAX_DATA_BYTES)
    with located(path):
        tables = parse_toml(text)
    own = tables.get("mission", {}) if isinstance(tables.get("mission"), dict) else {}
    return dict(merged(tables, next((table for name, table in own.items() if same_name(name, mission)), {})))


def merged(tables: Any, over: Any) -> Any:
    """Nested tables, with others laid over them."""
    if not (isinstance(tables, dict) and isinstance(over, dict)):
        return over
    return tables | {key: merged(tables.get(key), value) for key, value in over.items()}


def migrated_name(side: str) -> str:
    """The name of the saved list that a side's slots, "a" or "b", have become."""
    return f"my-side-{side}"


def saved_lists(table: Table, mission: str = "") -> dict[str, Callable[[], ArmyList]]:
    """The owner's lists by name, each to be read when it is called. The slots in their data file are two of them."""
    found: dict[str, Callable[[], ArmyList]] = {}

    def from_slots(side: str) -> ArmyList:
        with located(home() / "data" / "infinity.toml"):
            return from_document(slots.list_document(side, tables), table)

    if slots.has_slots(tables := owners_slots(mission)):
        found = {migrated_name(side): partial(from_slots, side) for side in "ab"}
    return found | {path.stem: partial(read_list, path, table) for path in own_files(FOLDER)}


def find_list(text: str, table: Table, mission: str = "") -> ArmyList:
    """The list that some text means. A faction gives one with no troopers, to be built. No other file is read."""
    saved = saved_lists(table, mission)
    if name := next((name for name in saved if same_name(name, text) or "" != slug(name) == slug(text)), None):
        return saved[name]()
    if code := find_code(text):
        return from_code(code, table)
    with suppress(InputError):
        return ArmyList(table.faction(text).slug, limit=0)
    if len(text.strip()) > 2 * SHORTEST or any(map(str.isdigit, text)) + any(map(str.isupper, text[1:])) == 2:
        read_code(text)
    try:
        return ArmyList(table.faction(text).slug, limit=0)
    except InputError as error:
        kept = f" Your saved lists are: {', '.join(saved)}." * bool(saved)
        raise InputError(f"that is no army code and no saved list: {error}{kept}") from None
