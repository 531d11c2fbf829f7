"""Deleted saves and campaigns. Each waits in a folder of its own, laid out like the owner's, until it is erased."""

import os
import shutil
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple

from opfor.app.storage import given_names
from opfor.app.storage.disk import editing, free_path, make_folder, writing
from opfor.app.storage.saves import LATEST, Save, pointed_at, saves_folder
from opfor.engine.content.owner import home
from opfor.engine.content.paths import files_in, is_taken
from opfor.maps.errors import InputError

Kind = Literal["saves", "campaigns"]
_SUFFIXES: dict[Kind, str] = {"saves": ".jsonl", "campaigns": ".toml"}
_COMPANIONS = (given_names.SUFFIX, ".torn")


class Deleted(NamedTuple):
    folder: Path
    kind: Kind
    path: Path
    """Where its file is now. A save from outside the folder of saves has not moved."""


def listing() -> list[Deleted]:
    """All that can be brought back, the last deleted first."""
    return [found for folder in sorted((home() / "deleted").glob("*"), reverse=True) if (found := _held_in(folder))]


def _held_in(folder: Path) -> Deleted | None:
    for kind, suffix in _SUFFIXES.items():
        if files := files_in(folder / kind, suffix):
            return Deleted(folder, kind, files[0])
    return Deleted(folder, "saves", path) if (path := pointed_at(folder / LATEST)) else None


def find(name: str) -> Deleted:
    """The deleted thing whose folder has that name."""
    if found := next((one for one in listing() if one.folder.name == name), None):
        return found
    raise InputError("that is no longer among the deleted. It has been brought back or erased.")


def is_elsewhere(save: Path) -> bool:
    """True for a save in a folder of the player's own choosing."""
    return os.path.realpath(save.parent) != os.path.realpath(saves_folder())


def delete_save(path: Path) -> Deleted:
    """Take a save off the list. One that is elsewhere stays there, and only stops being the latest.

    Raises `InputError` if the save is open.
    """
    with editing(), closing(Save(path)), writing(path):
        folder, latest = _new_folder(), pointed_at(home() / LATEST)
        if latest and is_elsewhere(latest) and os.path.realpath(latest) == os.path.realpath(path):
            (home() / LATEST).rename(folder / LATEST)
        return Deleted(folder, "saves", path if is_elsewhere(path) else _move(path, folder / "saves"))


def delete_campaign(path: Path) -> Deleted:
    """Take a campaign off the list. Its games stay, as saves of their own."""
    with editing(), writing(path):
        return Deleted(folder := _new_folder(), "campaigns", _move(path, folder / "campaigns"))


def bring_back(name: str) -> Path:
    """Undo a deletion, and return the file's path. It is numbered if another file has taken its name."""
    with editing():
        folder, kind, path = find(name)
        with writing(path):
            if path.is_relative_to(folder):
                path = _move(path, home() / kind)
            if is_taken(folder / LATEST):
                (folder / LATEST).replace(home() / LATEST)
        for empty in (folder / kind, folder):
            with suppress(OSError):
                empty.rmdir()
    return path


def erase(names: list[str]) -> None:
    """Remove some deleted things for good. Any that have been brought back are left alone."""
    with editing():
        for folder in (one.folder for one in listing() if one.folder.name in names):
            with writing(folder):
                shutil.rmtree(folder)


def _new_folder() -> Path:
    make_folder(folder := free_path(home() / "deleted" / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"))
    return folder


def _move(path: Path, folder: Path) -> Path:
    """Move a file, with those that belong beside it, and keep the time at which it last changed."""
    make_folder(folder)
    shutil.move(path, target := free_path(folder / path.name))
    for suffix in _COMPANIONS:
        if is_taken(companion := path.with_name(path.name + suffix)):
            shutil.move(companion, target.with_name(target.name + suffix))
    return target
