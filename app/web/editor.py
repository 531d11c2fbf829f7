"""The routes for the board editor."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, NotRequired
from urllib.parse import quote

from fastapi import Depends, FastAPI, Response
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from typing_extensions import TypedDict

from opfor.app.storage import boards, layouts
from opfor.app.storage.boards import board_path, photo_path, read_photo
from opfor.app.storage.disk import editing, write_whole
from opfor.app.storage.layouts import Origin
from opfor.app.web.guard import UPLOADS
from opfor.app.web.routing import NamedMission, Upload, noting_errors
from opfor.engine.content import board_checks
from opfor.engine.content.mission import Mission
from opfor.engine.content.owner import own_files
from opfor.engine.content.paths import is_taken
from opfor.engine.core.setup import Place
from opfor.maps.board import Board
from opfor.maps.errors import InputError
from opfor.maps.formats.files import MAX_FILE_BYTES
from opfor.maps.formats.loading import board_from_dict, load_board
from opfor.maps.table.parts import EFFECTS, xy
from opfor.maps.zones.parts import Point

_MAP = "/api/missions/{game}/{name}/maps/{number}"


class SavedBoard(TypedDict):
    """`file` is the `[board]` TOML table of the board's file."""

    file: dict[str, Any]
    origin: Origin
    photo: str | None


class NeededPlace(TypedDict):
    """`caption` is what the drawing calls it. If it is `ordered`, its spots make a route."""

    name: str
    label: str
    caption: str
    ordered: bool
    shape: str
    usual: int
    optional: bool


class EditorPage(TypedDict):
    """`fixed` and `markers` are the mission's own terrain and objectives. `layout` is the version of its layout.

    `inUse` is true if it has a layout, even an unreadable one. `problems` says why some files are left out.
    A free table has its size in `inches`, and its zones may have `effects`.
    """

    title: str
    kind: str
    places: list[NeededPlace]
    fixed: list[dict[str, Any]]
    markers: list[tuple[str, Point]]
    inches: Point
    effects: Sequence[str]
    current: SavedBoard | None
    saved: list[SavedBoard]
    layout: str
    inUse: bool
    problems: list[str]


class TracedBoard(BaseModel):
    """A board to check or to `save`. The other fields are the arguments of `lay_out`."""

    board: dict[str, Any]
    save: bool = False
    origin: Origin | None = None
    keep_photo: bool = True
    replace: bool = False


class CheckedBoard(TypedDict):
    """A board's faults, and its new origin if it was saved."""

    faults: list[str]
    origin: NotRequired[Origin]


def _map_number(mission: NamedMission, number: int) -> int:
    if not 1 <= number <= len(mission.boards):
        raise InputError(f"{mission.title} has no map {number}.")
    return number


_MapNumber = Annotated[int, Depends(_map_number)]


def add_editor(app: FastAPI) -> None:
    app.get(_MAP)(_page)

    @app.post(_MAP)
    def check(mission: NamedMission, number: _MapNumber, body: TracedBoard) -> CheckedBoard:
        board = board_from_dict(body.board)
        if (found := board_checks.faults(mission, number, board)) or not body.save:
            return {"faults": [_plainly(fault, mission, board) for fault in found]}
        with editing():
            layouts.lay_out(mission, number, board, body.origin, keep_photo=body.keep_photo, replace=body.replace)
            return {"faults": [], "origin": layouts.origin_of(mission, number)}

    @app.post(f"{_MAP}/ours")
    def use_ours(mission: NamedMission, number: _MapNumber) -> None:
        layouts.set_aside(mission, number)

    @app.post(f"{_MAP}/previous")
    def use_previous(mission: NamedMission, number: _MapNumber) -> None:
        layouts.bring_back(mission, number)

    @app.get("/api/photos/{board}")
    def photo(board: str) -> Response:
        if not (raw := read_photo(board_path(board))):
            raise HTTPException(404)
        return Response(raw, media_type="image/jpeg")

    @app.post(f"{UPLOADS}photos/{{board}}")
    def upload_photo(board: str, raw: Upload) -> None:
        if len(raw) > MAX_FILE_BYTES:
            raise InputError(f"a photo may be {MAX_FILE_BYTES // 2**20} MB at most.")
        with editing():
            if not raw.startswith(boards.JPEG) or not is_taken(path := board_path(board)):
                raise InputError("a photo must be a JPEG, for a board that has been saved.")
            boards.keep_copies([photo_path(path)])
            write_whole(photo_path(path), raw)


def _plainly(fault: str, mission: Mission, board: Board) -> str:
    """A fault without the place's id, which only someone who edits the board's file needs."""
    first, _, rest = fault.partition(" ")
    if first in board.places:
        label = mission.info.place_label(first)
        return f"{label[:1].upper()}{label[1:]} {rest}"
    return re.sub(r"^Missing: \S+ \((.*)\)\.$", r"Missing: \1.", fault)


def _needed(name: str, place: Place) -> NeededPlace:
    return {
        "name": name,
        "label": place.label,
        "caption": place.caption or re.sub(r"^(the|an?) | \(.*|, .*", "", place.label),
        "ordered": place.label.endswith("in order"),
        "shape": place.shape,
        "usual": place.usual,
        "optional": place.optional,
    }


def _saved(board: Board, origin: Origin) -> SavedBoard:
    return {"file": board.to_dict(), "origin": origin, "photo": _photo_url(origin["board"])}


def _page(mission: NamedMission, number: _MapNumber) -> EditorPage:
    # Each version is taken before its file is read, so that a save in between shows as a clash and is never lost.
    origin, current, saved, problems = layouts.origin_of(mission, number), None, [], list[str]()
    ours = mission.boards[number - 1].to_dict()
    with noting_errors(problems):
        if own := layouts.laid_out(mission, number):
            mission.fit(own)  # which refuses a board of another kind
            current = _saved(own, origin)
    for path in own_files("boards"):
        version = boards.board_version(path)
        with noting_errors([] if path.stem == origin["board"] else problems):
            if (board := load_board(path)).kind == mission.game.board_kind and _is_as_large(board, ours):
                saved.append(_saved(board, {**origin, "board": path.stem, "version": version}))
    return {
        "title": mission.title,
        "kind": mission.game.board_kind,
        "places": [
            _needed(name, place)
            for name, place in mission.info.places.items()
            if not place.maps or number in place.maps
        ],
        "fixed": [piece for piece in ours.get("terrain", ()) if piece.get("fixed")],
        "markers": [(prop.name, xy(prop.at)) for prop in mission.spec.props],
        "inches": ours.get("inches", (0, 0)),
        "effects": EFFECTS,
        "current": current,
        "saved": saved,
        "layout": origin["layout"],
        "inUse": is_taken(layouts.layout_path(mission, number)),
        "problems": problems,
    }


def _is_as_large(board: Board, ours: dict[str, Any]) -> bool:
    """False for a free table of another size than the map's."""
    return bool(board.to_dict().get("inches") == ours.get("inches"))


def _photo_url(board: str) -> str | None:
    """The address of the photo of a saved board, if it has one."""
    path = board_path(board) if board.strip() else None
    return f"/api/photos/{quote(path.stem, errors='replace')}" if path and read_photo(path) else None


def photo_under(board: Board) -> str | None:
    """The address of the photo to put under a board in play, if one fits it."""
    path = boards.path_of_photographed(board)
    return _photo_url(path.stem) if path else None
