"""The owner's real boards. A board is traced once; a layout adds one mission's doors and places to it."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import Field
from typing_extensions import TypedDict

from opfor.app.storage import boards
from opfor.app.storage.disk import editing, write_whole, writing
from opfor.engine.content.board_checks import faults, unreachable
from opfor.engine.content.mission import Mission, bundled_missions
from opfor.engine.content.owner import home
from opfor.engine.content.paths import files_in, is_taken
from opfor.engine.content.skirmish import SKIRMISH
from opfor.maps.board import Board
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import Schema, read_bytes, read_toml, validated
from opfor.maps.formats.grid import DoorSchema
from opfor.maps.formats.loading import board_from_dict, board_toml, load_board
from opfor.maps.formats.zones import BorderSchema
from opfor.maps.names import same_name, slug
from opfor.maps.zones.board import ZoneBoard
from opfor.maps.zones.parts import DOORS, OPEN, Border

_SET_ASIDE = ".unused"
"""The ending of a layout's file once its mission has stopped using it."""


class LayoutFile(Schema):
    format: Literal[1] = 1
    board: str
    """The name of a file in the boards folder, without its ending."""
    doors: list[DoorSchema] = Field(default_factory=list)
    """On a grid, all of the doors."""
    borders: list[BorderSchema] = Field(default_factory=list)
    """On a board of zones, the borders that differ from the board's own."""
    places: dict[str, str | list[str]] = Field(default_factory=dict)
    blocked: list[str] | None = None
    rolls: dict[str, list[int]] | None = None


class Origin(TypedDict):
    """The versions that an edit began from, so that it cannot overwrite changes that its author has not seen."""

    board: str
    """The saved board's file, without its ending. Empty for a board that was drawn afresh."""
    version: str
    layout: str
    """The version of the mission's layout."""


class BoardClash(InputError):
    """Saving would change a board behind the owner's back. With `replace` it goes ahead."""


def layout_path(mission: Mission, number: int, suffix: str = ".toml") -> Path:
    return home() / "layouts" / f"{mission.game.id}.{mission.name}.{number}{suffix}"


def laid_out(mission: Mission, number: int) -> Board | None:
    """The owner's board for one of a mission's maps, from 1, if they have laid one out."""
    path = layout_path(mission, number)
    return _board_of(path) if is_taken(path) else None


def origin_of(mission: Mission, number: int) -> Origin:
    """The origin of an edit that begins now, from the board that the mission uses."""
    path = layout_path(mission, number)
    board = _board_named_in(path)
    name, seen = (board.stem, boards.board_version(board)) if board else ("", "")
    return {"board": name, "version": seen, "layout": boards.version(path)}


def _read(path: Path) -> LayoutFile:
    document = read_toml(path)
    with located(path):
        return validated(LayoutFile, document)


def _board_named_in(path: Path) -> Path | None:
    with suppress(InputError):
        return boards.board_path(_read(path).board)
    return None


def _layouts_on(board: Path) -> list[Path]:
    """The layouts that use a board's file, including those that are set aside and may be brought back."""
    return [path for path in files_in(home() / "layouts", ".toml", _SET_ASIDE) if _board_named_in(path) == board]


def _board_of(path: Path) -> Board:
    layout = _read(path)
    with located(path):
        return _with_layout(load_board(boards.board_path(layout.board)).to_dict(), layout)


def _with_layout(table: Mapping[str, Any], layout: LayoutFile) -> Board:
    own = layout.model_dump(exclude_none=True)
    if "borders" in table:
        changed = [set(border.between) for border in layout.borders]
        own["borders"] += [border for border in table["borders"] if set(border["between"]) not in changed]
    places = set(map(slug, layout.places))
    own.setdefault("blocked", [name for name in table.get("blocked", ()) if name in places])
    own.setdefault("rolls", {name: faces for name, faces in table.get("rolls", {}).items() if name in places})
    return board_from_dict({key: own.get(key, value) for key, value in table.items()})


# Saving


def lay_out(
    mission: Mission,
    number: int,
    board: Board,
    origin: Origin | None = None,
    *,
    keep_photo: bool = True,
    replace: bool = False,
) -> None:
    """Keep a board, and use it for one of a mission's maps from now on. A copy is kept of each file that changes.

    With no `origin`, it is an edit of the board that the mission uses now. With `keep_photo`, it takes its origin's
    photo. Nothing is written if it has faults, or on a `BoardClash`.
    """
    import tomlkit

    if found := faults(mission, number, board):
        raise InputError(" ".join(found))
    with editing():
        origin, own = origin or origin_of(mission, number), layout_path(mission, number)
        source = boards.board_path(origin["board"]) if origin["board"] else None
        path = source if source and _is_called(source, board.name) else boards.board_path(board.name)
        stored, in_use = boards.readable_board(path), _board_named_in(own) == path
        sharing = [other for other in _layouts_on(path) if other != own]
        shared = _shared_part(board, stored, _read(own).borders if in_use else [])
        redrawn = not stored or _comparable(shared) != _comparable(stored.to_dict())
        old_photo = boards.read_photo(path)
        origins_photo = boards.read_photo(source) if source else b""
        photo = (origins_photo or (b"" if redrawn else old_photo)) if keep_photo else b""

        kept = stored.to_dict() if stored else {}
        if redrawn or kept["name"] != board.name or (kept.get("size") != shared.get("size") and not keep_photo):
            kept = shared if sharing else _shared_part(board, None, [])
            _check_other_layouts(mission, [other for other in sharing if other.suffix != _SET_ASIDE], kept)
        layout = tomlkit.dumps(_layout_table(board, kept, path.stem)).encode()

        clashes, name = [], stored.name if stored else board.name
        if is_taken(path) and (redrawn or old_photo not in (b"", photo)):
            if path != source:
                clashes.append(f"You already have a board called {name}.")
            elif origin["version"] != boards.board_version(path):
                clashes.append(f"{board.name} has been changed elsewhere since you opened it.")
            if others := [other for other in sharing if other.stem != own.stem]:
                titles = " and ".join(dict.fromkeys(_title_of(mission, other) for other in others))
                clashes.append(f"{name} is also the board of {titles}.")
        same_layout = in_use and read_bytes(own) == layout
        if in_use and not same_layout and origin["layout"] != boards.version(own):
            clashes.append("This mission's doors or places have been changed elsewhere since you opened it.")
        if clashes and not replace:
            raise BoardClash(" ".join(clashes))

        files = {} if stored and kept == stored.to_dict() else {path: board_toml(kept).encode()}
        files |= {} if photo == old_photo else {boards.photo_path(path): photo}
        files |= {} if same_layout else {own: layout}
        boards.keep_copies(file for file in files if in_use or file != own)
        for file, content in files.items():
            if file == own and not in_use:
                set_aside(mission, number)
            _write_or_delete(file, content)


def copy_layout(mission: Mission, other: Mission) -> None:
    """Give a second mission the layout of a mission's first map, unless it has one of its own."""
    source, copy = layout_path(mission, 1), layout_path(other, 1)
    with editing():
        if _board_named_in(source) and not is_taken(copy):
            write_whole(copy, read_bytes(source))


def _write_or_delete(path: Path, content: bytes) -> None:
    if content:
        write_whole(path, content)
    else:
        with writing(path):
            path.unlink()


def _is_called(path: Path, name: str) -> bool:
    return same_name(board.name if (board := boards.readable_board(path)) else path.stem, name)


def _shared_part(board: Board, stored: Board | None, own_borders: Iterable[BorderSchema]) -> dict[str, Any]:
    """The part of a board that missions share. Where there is or was a door, the stored border stays."""
    table = board.to_dict()
    table |= {key: type(table[key])() for key in ("places", "blocked", "rolls") if key in table}
    if isinstance(board, ZoneBoard) and isinstance(stored, ZoneBoard):
        old, own = _borders(stored), {frozenset(border.between) for border in own_borders}
        borders = (
            old[pair] if pair in old and (pair in own or new.kind in DOORS or old[pair].kind in DOORS) else new
            for pair, new in _borders(board).items()
        )
        table["borders"] = [_border_table(border) for border in borders if border.kind != OPEN]
    return table


def _layout_table(board: Board, shared: Mapping[str, Any], name: str) -> dict[str, Any]:
    """What must be added to a board's file to give this board."""
    table = board.to_dict()
    layout = {"format": 1, "board": name} | {key: table[key] for key in ("doors", "places") if key in table}
    layout |= {key: table[key] for key in ("blocked", "rolls") if table.get(key) or shared.get(key)}
    if isinstance(board, ZoneBoard):
        old = {frozenset(row["between"]): (row["kind"], "open" in row) for row in shared["borders"]}
        changed = [new for pair, new in _borders(board).items() if (new.kind, new.open) != old.get(pair, (OPEN, False))]
        layout |= {"borders": list(map(_border_table, changed))} if changed else {}
    return layout


def _borders(board: ZoneBoard) -> dict[frozenset[str], Border]:
    return {frozenset(border.between): border for border in board.borders.values()}


def _border_table(border: Border) -> dict[str, Any]:
    return {"between": list(border.between), "kind": border.kind} | ({"open": True} if border.open else {})


def _comparable(table: Mapping[str, Any]) -> list[object]:
    """What the missions on a board share, in a form that does not depend on the order in which it was traced."""
    return [
        *(table.get(key) for key in ("grid", "zones", "inches")),
        *({frozenset(pair) for pair in table.get(key, ())} for key in ("walls", "windows")),
        *({frozenset(row["between"]): row | {"between": ()} for row in table.get(k, ())} for k in ("borders", "sight")),
        [piece for piece in table.get("terrain", ()) if not piece.get("fixed")],
    ]


def _check_other_layouts(mission: Mission, layouts: Iterable[Path], table: Mapping[str, Any]) -> None:
    """Raise `InputError` if a layout that works now would not work on this board."""
    for path in layouts:
        try:
            before = _faults_in(mission, path, _board_of(path))
        except InputError:
            continue
        with located(f"{_title_of(mission, path)} uses this board too, and would break. Save it under another name"):
            if (found := _faults_in(mission, path, _with_layout(table, _read(path)))) and not before:
                raise InputError(" ".join(found))


def _map_of(mission: Mission, layout: Path) -> tuple[Mission, int] | None:
    """The mission and map that a layout is for, if it is a bundled mission of the same game."""
    maps = ((other, n) for other in bundled_missions(mission.game) for n, _ in enumerate(other.spec.maps, 1))
    return next((found for found in maps if layout_path(*found).stem == layout.stem), None)


def _faults_in(mission: Mission, layout: Path, board: Board) -> list[str]:
    return faults(*found, board) if (found := _map_of(mission, layout)) else unreachable(board)


def _title_of(mission: Mission, layout: Path) -> str:
    if not (found := _map_of(mission, layout)):
        return "your skirmishes" if layout.stem == f"{mission.game.id}.{SKIRMISH}.1" else layout.stem
    return found[0].title + f" (map {found[1]})" * (len(found[0].spec.maps) > 1)


# Going back


def set_aside(mission: Mission, number: int) -> None:
    """Go back to the stand-in board. `bring_back` undoes this."""
    path, aside = layout_path(mission, number), layout_path(mission, number, _SET_ASIDE)
    with editing(), writing(path):
        if is_taken(path):
            boards.keep_copies([aside])
            path.replace(aside)


def previous_board(mission: Mission, number: int) -> Board | None:
    """The owner's board that the mission used before, if it still suits the mission."""
    with suppress(InputError):
        board = _board_of(layout_path(mission, number, _SET_ASIDE))
        return None if faults(mission, number, board) else board
    return None


def bring_back(mission: Mission, number: int) -> None:
    """Use the previous board again. If another of the owner's is in use, that becomes the previous one."""
    path, aside = layout_path(mission, number), layout_path(mission, number, _SET_ASIDE)
    with editing():
        if not previous_board(mission, number):
            raise InputError("there is no earlier board to go back to.")
        previous, current = read_bytes(aside), read_bytes(path) if path.is_file() else b""
        write_whole(path, previous)
        _write_or_delete(aside, current)
