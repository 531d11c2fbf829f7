"""The boards in the owner's folder, and their photos."""

import hashlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from opfor.app.storage.disk import backup_folder, write_whole
from opfor.engine.content.owner import home, own_file, own_files
from opfor.engine.content.paths import is_taken, read_or_none
from opfor.maps.board import Board
from opfor.maps.errors import InputError
from opfor.maps.formats.files import read_bytes, read_toml
from opfor.maps.formats.loading import load_board
from opfor.maps.names import same_name

JPEG = b"\xff\xd8\xff"


def board_path(name: str) -> Path:
    """The file that has this name, or else the one whose board has it, or else a new one."""
    if not name.strip():
        raise InputError("a board needs a name.")
    path = own_file("boards", name)
    if is_taken(path):
        return path
    for other in own_files("boards"):
        with suppress(InputError):
            if isinstance(board := read_toml(other).get("board"), dict) and same_name(str(board.get("name", "")), name):
                return other
    return path


def readable_board(path: Path) -> Board | None:
    """The board in a file, or None if the file is missing or damaged."""
    with suppress(InputError):
        return load_board(path)
    return None


def photo_path(board: Path) -> Path:
    return board.with_suffix(".jpg")


def read_photo(board: Path) -> bytes:
    """The photo beside a board's file. It is empty if there is none, or if it is no JPEG."""
    raw = read_or_none(photo_path(board)) or b""
    return raw if raw.startswith(JPEG) else b""


def path_of_photographed(board: Board) -> Path | None:
    """The saved board whose photo fits this one. A game keeps its board, which may have been redrawn since."""
    if not board.name.strip() or not read_photo(path := board_path(board.name)) or not (saved := readable_board(path)):
        return None
    return path if (saved.extent, _ground(saved.to_dict())) == (board.extent, _ground(board.to_dict())) else None


def _ground(table: Mapping[str, Any]) -> object:
    """A board's floor, zones or scenery, whatever its walls."""
    scenery = [piece["shape"] for piece in table.get("terrain", ()) if not piece.get("fixed")]
    return table.get("grid"), {name: zone["shape"] for name, zone in table.get("zones", {}).items()}, scenery


def version(*paths: Path) -> str:
    """A short text that changes whenever one of these files does."""
    return hashlib.sha256(b"\0".join(read_or_none(path) or b"" for path in paths)).hexdigest()[:16]


def board_version(path: Path) -> str:
    return version(path, photo_path(path))


def keep_copies(paths: Iterable[Path]) -> None:
    """Copy those of the owner's files that exist into a new `replaced-DATE` folder, before they are written over."""
    folder = backup_folder()
    for path in paths:
        if path.is_file():
            write_whole(folder / path.relative_to(home()), read_bytes(path))
