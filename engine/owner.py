"""The owner's folder: saves, and the real numbers that replace our stand-ins."""

import os
from pathlib import Path
from typing import Any

from opfor.engine.data import Fact
from opfor.engine.mission import Mission
from opfor.maps.errors import InputError, located
from opfor.maps.files import read_text, read_toml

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
    if not path.exists():
        return {}
    document = read_toml(path)
    with located(path):
        if document.pop("format", FORMAT) != FORMAT:
            raise InputError("was written by a newer OpFor. Upgrade to read it.")
        by_mission = document.pop("mission", {})
        if not isinstance(by_mission, dict) or not isinstance(own := by_mission.get(mission.name, {}), dict):
            raise InputError("mission: should hold a table for each mission.")
        return mission.game.data.read_overrides(document) | mission.data.read_overrides(own)


def remember(mission: Mission, key: str, value: Any) -> None:
    """Keep a real value for later games. The rest of the file stays as the owner wrote it."""
    import tomlkit

    path = data_file(mission)
    document = tomlkit.parse(read_text(path) if path.exists() else f"format = {FORMAT}\n")
    special = mission.data.facts.get(key) is not mission.game.data.facts.get(key)
    *tables, name = (f"mission.{mission.name}.{key}" if special else key).split(".")
    table: Any = document
    for part in tables:
        table = table.setdefault(part, {})
    table[name] = value
    write_whole(path, tomlkit.dumps(document))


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
