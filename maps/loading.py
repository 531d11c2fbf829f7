"""Boards from files."""

from os import PathLike
from pathlib import Path

from opfor.maps.errors import InputError, located
from opfor.maps.files import read_text, read_toml
from opfor.maps.grid.board import GridBoard
from opfor.maps.grid.formats import from_movingai, from_table


def load_board(path: str | PathLike[str]) -> GridBoard:
    """The board in a board file, a position or a Moving AI `.map` file. Raises `InputError` for a bad one."""
    path = Path(path)
    if path.suffix.lower() == ".map":
        text = read_text(path)
        with located(path):
            return from_movingai(text, path.stem)
    document = read_toml(path)
    with located(path):
        return board_in(document, path)


def board_in(document: dict[str, object], path: Path) -> GridBoard:
    """The board that a TOML file holds, or names with `board = "FILE"`."""
    table = document.get("board", document if "grid" in document else None)
    if table is None:
        raise InputError("has no [board] table.")
    if not isinstance(table, str):
        return from_table(table, path.stem)
    named = path.parent / table
    if named.suffix.lower() != ".map" and isinstance(read_toml(named).get("board"), str):
        raise InputError(f"board: {named} only names another file. Name the one that holds the [board] table.")
    return load_board(named)
