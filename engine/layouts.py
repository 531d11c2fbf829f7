"""The owner's real boards. A board is traced once; a layout adds one mission's doors and places to it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from opfor.engine.mission import Mission
from opfor.engine.owner import home, write_whole
from opfor.maps.board import Board
from opfor.maps.errors import InputError, located, slug
from opfor.maps.files import Schema, read_toml, validated
from opfor.maps.grid.formats import DoorTable
from opfor.maps.loading import board_from_table, board_toml, load_board

_OF_A_LAYOUT = ("doors", "places")


class LayoutFile(Schema):
    format: Literal[1] = 1
    board: str
    """The name of a file in the boards folder, without its ending."""
    doors: list[DoorTable] = Field(default_factory=list)
    places: dict[str, str | list[str]] = Field(default_factory=dict)


def board_path(name: str, suffix: str = ".toml") -> Path:
    if not slug(name):
        raise InputError("a board needs a name with a letter or a digit in it.")
    return home() / "boards" / f"{slug(name)[:60]}{suffix}"


def layout_path(mission: Mission, number: int) -> Path:
    return home() / "layouts" / f"{mission.game.id}.{mission.name}.{number}.toml"


def laid_out(mission: Mission, number: int) -> Board | None:
    """The owner's board for one of a mission's maps, from 1, if they have laid one out."""
    path = layout_path(mission, number)
    if not path.exists():
        return None
    document = read_toml(path)
    with located(path):
        layout = validated(LayoutFile, document)
        return _with_layout(load_board(board_path(layout.board)).to_table(), layout.model_dump())


def _with_layout(table: dict[str, Any], layout: dict[str, Any]) -> Board:
    """A zone board's doors are among its borders, and stay with it."""
    return board_from_table(table | {key: layout.get(key, type(table[key])()) for key in _OF_A_LAYOUT if key in table})


def lay_out(mission: Mission, number: int, board: Board) -> None:
    """Keep a board, and use it for one of a mission's maps from now on. Nothing is written if it has faults."""
    import tomlkit

    if found := faults(mission, number, board):
        raise InputError(" ".join(found))
    table, path = board.to_table(), board_path(board.name)
    if path.exists():
        _check_other_layouts(path.stem, table, layout_path(mission, number))
    layout = {"format": 1, "board": path.stem, **{key: table[key] for key in _OF_A_LAYOUT if key in table}}
    write_whole(path, board_toml(table | {"places": {}, "blocked": [], "rolls": {}}))
    write_whole(layout_path(mission, number), tomlkit.dumps(layout))


def _check_other_layouts(name: str, table: dict[str, Any], own: Path) -> None:
    for path in own.parent.glob("*.toml"):
        layout = read_toml(path)
        if path != own and slug(str(layout.get("board"))) == name:
            with located(f"{path.stem} uses this board too, and would break. Save it under another name"):
                _with_layout({key: value for key, value in table.items() if key != "blocked"}, layout)


def faults(mission: Mission, number: int, board: Board) -> list[str]:
    """What stops a board serving as one of a mission's maps."""
    sheet, board = mission.sheet, mission.fit(board)
    found = [f"Missing: {name} ({sheet.place_label(name)})." for name in mission.missing_places(board, number)]
    for name, inside in board.places.items():
        place, starting = sheet.place(name), sum(member.copies for member in mission.force if member.at == name)
        if place and place.shut and not board.doors_of(name):
            found.append(f"{name} needs a door.")
        if starting > len(inside) and not board.shared:
            found.append(f"{name} has {len(inside)} squares, and {starting} figures start there.")
    joined = [name for name in board.places if (place := sheet.place(name)) and place.joins]
    return found + (mission.game.faults(mission, board) if not found else []) + unreachable(board, joined)


def unreachable(board: Board, joined: Iterable[str] = ()) -> list[str]:
    """The places that are cut off, doors apart, from the part of the board that holds the most of them.

    A rule leads from one to another of the `joined` places whose names end alike, as "top-1" and "foot-1" do.
    """
    import networkx as nx

    if not board.places:
        return []
    places = {name: set(inside) & set(board.graph) for name, inside in board.places.items()}
    graph: nx.Graph[str] = nx.Graph(board.graph.edges)
    graph.add_nodes_from(board.graph)
    ends: dict[str, set[str]] = {}
    for name in joined:
        ends.setdefault(name.rpartition("-")[2], set()).update(places[name])
    for locations in ends.values():
        nx.add_path(graph, locations)
    parts = nx.connected_components(graph)
    main = max(parts, key=lambda part: (sum(bool(inside & part) for inside in places.values()), len(part)))
    return [
        f"{name} cannot be reached: {min(inside - main)} is cut off."
        for name, inside in places.items()
        if inside - main
    ]
