"""Boards from files."""

import json
from collections.abc import Mapping
from functools import lru_cache
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from opfor.maps.board import Board
from opfor.maps.errors import InputError, located
from opfor.maps.formats import grid as grids
from opfor.maps.formats import table as tables
from opfor.maps.formats import zones
from opfor.maps.formats.files import check_format, read_text, read_toml
from opfor.maps.grid.board import GridBoard
from opfor.maps.names import pick
from opfor.maps.no_board import NoBoard
from opfor.maps.table.board import TableBoard
from opfor.maps.zones.board import ZoneBoard

FOREIGN = (".tmx", ".tmj", ".json", ".dd2vtt", ".df2vtt", ".uvtt")


def load_board(path: str | PathLike[str]) -> Board:
    """The board in a board file, a position, or a Moving AI, Tiled or Universal VTT map. Raises `InputError`."""
    path = Path(path)
    if path.suffix.lower() in FOREIGN:
        from opfor.maps.formats.importing import import_map

        return import_map(path).board
    if path.suffix.lower() == ".map":
        text = read_text(path)
        with located(path):
            return grids.from_movingai(text, path.stem)
    document = read_toml(path)
    with located(path):
        check_format(document)
        return board_in(document, path)


def board_in(document: dict[str, object], path: Path) -> Board:
    """The board that a TOML file holds, or names with `board = "FILE"`."""
    fields = document.get("board", document if "grid" in document or _format_of(document) is not grids else None)
    if fields is None:
        raise InputError("has no [board] table.")
    if not isinstance(fields, str):
        return board_from_dict(fields, path.stem)
    named = path.parent / fields
    if named.suffix.lower() not in (".map", *FOREIGN) and isinstance(read_toml(named).get("board"), str):
        raise InputError(f"board: {named} only names another file. Name the one that holds the [board] table.")
    return load_board(named)


def _format_of(fields: object) -> ModuleType:
    """Return the module that reads and writes a `[board]` TOML table, whose keys say what kind of board it is."""
    keys = fields.keys() if isinstance(fields, Mapping) else set()
    return zones if keys & {"zones", "plan"} else tables if keys & {"terrain", "inches"} else grids


def board_from_dict(fields: object, name: str = "") -> Board:
    board: Board = _format_of(fields).from_dict(fields, name)
    return board


def board_toml(fields: Mapping[str, Any]) -> str:
    """Return the text of a board file, from `Board.to_dict`."""
    return str(_format_of(fields).to_toml(fields))


def board_to_json(board: Board) -> dict[str, Any]:
    saved = {"kind": board.kind, **board.to_dict()}
    _cached_board(json.dumps(saved))[:] = [board]
    return saved


@lru_cache(16)
def _cached_board(saved: str) -> list[Board]:
    """Return a list that holds the board for some JSON, once it is known, so that its caches are built only once."""
    return []


def board_from_json(saved: Mapping[str, Any]) -> Board:
    if known := _cached_board(json.dumps(saved)):
        return known[0]
    fields = dict(saved)
    kind = pick("kind of board", fields.pop("kind"), [GridBoard.kind, ZoneBoard.kind, TableBoard.kind, NoBoard.kind])
    known.append(NoBoard(fields["places"]) if kind == NoBoard.kind else board_from_dict(fields))
    return known[0]
