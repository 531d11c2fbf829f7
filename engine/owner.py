"""The owner's folder: saves, and the real numbers that replace our stand-ins."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from opfor.engine.data import Fact
from opfor.engine.mission import Mission
from opfor.maps.errors import InputError, located, pick
from opfor.maps.files import parse_toml, read_text

FORMAT = 1


def home() -> Path:
    if folder := os.environ.get("OPFOR_HOME"):
        return Path(folder).expanduser()
    from platformdirs import user_data_path

    return user_data_path("opfor", appauthor=False)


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
    if document.pop("format", FORMAT) != FORMAT:
        raise InputError("was written by a newer OpFor. Upgrade to read it.")
    by_mission = document.pop("mission", {})
    if not isinstance(by_mission, dict) or not all(isinstance(table, dict) for table in by_mission.values()):
        raise InputError("mission: should hold a table for each mission.")
    facts = mission.game.data.read_overrides(document)
    for name, table in by_mission.items():
        if pick("mission", name, {mission.name, *(other.name for other in mission.game.missions)}) == mission.name:
            with located(f"mission.{name}"):
                facts |= mission.data.read_overrides(table)
    return facts


def remember(mission: Mission, key: str, value: Any) -> None:
    """Keep a real value for later games, or with None forget it. The rest of the file stays as the owner wrote it."""
    path = data_file(mission)
    text = read_text(path) if path.exists() else f"format = {FORMAT}\n"
    wanted = {name: fact.value for name, fact in owner_facts(mission).items() if name != key}
    wanted |= {} if value is None else {key: value}
    special = mission.data.facts.get(key) is not mission.game.data.facts.get(key)
    for prefix in ("", f"mission.{mission.name}.")[special:]:
        # An edit can land in the wrong table of a file written in another style, so each is read back first.
        found = None
        with suppress(ValueError, TypeError):
            edited = _edited(text, (prefix + key).split("."), value)
            found = {name: fact.value for name, fact in _facts_in(edited, mission).items()}
        if found == wanted:
            write_whole(path, edited)
            return
    raise InputError(f"{path}: could not be changed safely. Edit {key} there by hand.")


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


def write_whole(path: Path, text: str) -> None:
    """Write a file so that a crash or a full disk leaves the old one intact."""
    scratch = path.with_name(f".{path.name}.{os.getpid()}.new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with scratch.open("w", encoding="utf-8", newline="\n") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}.") from None
