"""Boards from files."""

import json
from collections.abc import Mapping
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

from opfor.maps.board import Board
from opfor.maps.errors import InputError, located
from opfor.maps.formats import grid as grids
from opfor.maps.formats import table as tables
from opfor.maps.formats import zones as zones
from opfor.maps.formats.files import check_format, read_text, read_toml
from opfor.maps.grid.board import GridBoard
from opfor.maps.names import pick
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
    table = document.get("board", document if "grid" in document or _is_zones(document) or _is_free(document) else None)
    if table is None:
        raise InputError("has no [board] table.")
    if not isinstance(table, str):
        return board_from_dict(table, path.stem)
    named = path.parent / table
    if named.suffix.lower() not in (".map", *FOREIGN) and isinstance(read_toml(named).get("board"), str):
        raise InputError(f"board: {named} only names another file. Name the one that holds the [board] table.")
    return load_board(named)


def _is_zones(table: object) -> bool:
    return isinstance(table, Mapping) and ("zones" in table or "plan" in table)


def _is_free(table: object) -> bool:
    return isinstance(table, Mapping) and ("terrain" in table or "inches" in table)


def board_from_dict(table: object, name: str = "") -> Board:
    """The board in a `[board]` table, whose keys say what kind it is."""
    kind = zones if _is_zones(table) else tables if _is_free(table) else grids
    board: Board = kind.from_dict(table, name)
    return board


def board_toml(table: Mapping[str, Any]) -> str:
    """A board file, from `Board.to_table`."""
    return str((zones if _is_zones(table) else tables if _is_free(table) else grids).to_toml(table))


def board_to_json(board: Board) -> dict[str, Any]:
    saved = {"kind": board.kind, **board.to_dict()}
    _slot(json.dumps(saved))[:] = [board]
    return saved


@lru_cache(16)
def _slot(saved: str) -> list[Board]:
    """For the board that some JSON stands for. Boards never change, so its tables need not be built again."""
    return []


def board_from_json(saved: Mapping[str, Any]) -> Board:
    if known := _slot(json.dumps(saved)):
        return known[0]
    table = dict(saved)
    pick("kind of board", table.pop("kind"), [GridBoard.kind, ZoneBoard.kind, TableBoard.kind])
    known.append(board_from_dict(table))
    return known[0]
