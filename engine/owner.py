"""The owner's folder: saves, and the real numbers that replace our stand-ins."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from opfor.engine.data import Fact
from opfor.engine.disk import Lock, files_in, writing
from opfor.engine.disk import write_whole as write_whole
from opfor.engine.mission import Mission
from opfor.maps.errors import InputError, file_name, located, pick, same_name, slug
from opfor.maps.files import check_format, parse_toml, read_text

FORMAT = 1
LOCK_SECONDS = 30

_EDITING: ContextVar[tuple[Path, ...]] = ContextVar("editing", default=())
_ELSEWHERE: ContextVar[Path | None] = ContextVar("home", default=None)


@contextmanager
def elsewhere(folder: Path) -> Iterator[None]:
    """Use another folder as the owner's for a while, in this thread."""
    token = _ELSEWHERE.set(folder)
    try:
        yield
    finally:
        _ELSEWHERE.reset(token)


def home() -> Path:
    if scratch := _ELSEWHERE.get():
        return scratch
    if folder := os.environ.get("OPFOR_HOME"):
        return Path(folder).expanduser()
    from platformdirs import user_data_path

    return user_data_path("opfor", appauthor=False)


@contextmanager
def editing() -> Iterator[None]:
    """Keep other threads and processes from changing the owner's files. Hold it from reading a file to writing it.

    It may be nested. Readers need no lock, since every file is replaced whole.
    """
    folder = home()
    if folder in _EDITING.get():
        yield
        return
    with writing(folder):
        try:
            lock = Lock(folder / ".opfor-edit.lock", LOCK_SECONDS)
        except TimeoutError:
            raise InputError(f"another OpFor is still changing the files in {folder}. Try again.") from None
    token = _EDITING.set((*_EDITING.get(), folder))
    try:
        yield
    finally:
        _EDITING.reset(token)
        lock.release()


def own_files(folder: str, suffix: str = ".toml") -> list[Path]:
    """The owner's files of one kind, such as "boards". Any of them may be damaged."""
    return files_in(home() / folder, suffix)


def own_file(folder: str, name: str, suffix: str = ".toml") -> Path:
    """The owner's file for a name: the one that has that name already, however it is spelt, or else a new one."""
    same = [path for path in own_files(folder, suffix) if same_name(path.stem, name)]
    exact = [path for path in same if path.stem == name]
    return next(iter(exact + same), None) or home() / folder / f"{file_name(name)}{suffix}"


def data_file(mission: Mission) -> Path:
    return home() / "data" / f"{mission.game.id}.toml"


def owner_facts(mission: Mission) -> dict[str, Fact]:
    """What the owner has entered for the whole game, and under `[mission.NAME]` for this mission."""
    path = data_file(mission)
    text = read_text(path) if path.exists() else ""
    with located(path):
        return _facts_in(text, mission)


def _facts_in(text: str, mission: Mission) -> dict[str, Fact]:
    document = parse_toml(text)
    check_format(document, FORMAT)
    document.pop("format", None)
    by_mission = document.pop("mission", {})
    if not isinstance(by_mission, dict) or not all(isinstance(table, dict) for table in by_mission.values()):
        raise InputError("mission: should hold a table for each mission.")
    facts, own = (
        mission.game.data.read_overrides(document),
        [slug(path.stem) for path in home().glob("missions/*.toml")],
    )
    # Where a mission departs from one of the game's settings, the owner's general value does not undo that.
    usual = mission.game.data.facts
    departures = {
        key for key in facts if key.startswith("rules.") and mission.data.facts.get(key) is not usual.get(key)
    }
    facts = {key: fact for key, fact in facts.items() if key not in departures or key not in usual}
    for name, table in by_mission.items():
        if (
            pick("mission", name, {mission.name, *(other.name for other in mission.game.missions), *own})
            == mission.name
        ):
            with located(f"mission.{name}"):
                facts |= mission.data.read_overrides(table)
    return facts


def remember(mission: Mission, values: Mapping[str, Any]) -> None:
    """Keep real values for later games, all or none; None forgets one. The rest of the file stays as it was written."""
    path = data_file(mission)
    with editing():
        text = read_text(path) if path.exists() else f"format = {FORMAT}\n"
        with located(path):
            for key, value in values.items():
                text = _with_value(text, mission, key, value)
        write_whole(path, text)


def _with_value(text: str, mission: Mission, key: str, value: Any) -> str:
    wanted = {name: fact.value for name, fact in _facts_in(text, mission).items() if name != key}
    wanted |= {} if value is None else {key: value}
    special = mission.data.facts.get(key) is not mission.game.data.facts.get(key)
    for prefix in ("", f"mission.{mission.name}.")[special:]:
        # An edit can land in the wrong table of a file written in another style, so each is read back first.
        with suppress(ValueError, TypeError):
            edited = _edited(text, (prefix + key).split("."), value)
            if {name: fact.value for name, fact in _facts_in(edited, mission).items()} == wanted:
                return edited
    raise InputError(f"could not be changed safely. Edit {key} there by hand.")


def _edited(text: str, keys: list[str], value: Any) -> str:
    import tomlkit

    table: Any = (document := tomlkit.parse(text))
    for key in keys[:-1]:
        table = table.setdefault(key, {})
    if value is None:
        table.pop(keys[-1], None)
    else:
        table[keys[-1]] = value
    return tomlkit.dumps(document)
