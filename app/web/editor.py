"""The routes for the board editor."""

from typing import Annotated, Any
from urllib.parse import quote

import shapely
from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from opfor.app.storage import boards, layouts
from opfor.app.storage.boards import board_path, photo_path, read_photo
from opfor.app.storage.disk import editing, write_whole
from opfor.app.storage.layouts import Origin
from opfor.app.web.guard import UPLOADS
from opfor.app.web.scenes import Json
from opfor.engine.content import board_checks
from opfor.engine.content.catalogue import find_mission
from opfor.engine.content.mission import Mission
from opfor.engine.content.owner import own_files
from opfor.engine.content.paths import is_taken
from opfor.maps.board import Board
from opfor.maps.errors import InputError
from opfor.maps.formats.files import MAX_FILE_BYTES
from opfor.maps.formats.loading import board_from_dict, load_board
from opfor.maps.formats.zones import MAX_ZONES, Length, ZoneTable
from opfor.maps.names import pick
from opfor.maps.table.parts import xy
from opfor.maps.zones import sketching
from opfor.maps.zones.geometry import Geometry
from opfor.maps.zones.parts import Zone


class Sketch(BaseModel):
    """Zones that are being drawn, and a change to make to them, if any."""

    zones: Annotated[dict[str, ZoneTable], Field(max_length=MAX_ZONES)]
    do: str = ""
    points: Annotated[list[tuple[Length, Length]], Field(max_length=200)] = Field(default_factory=list)
    reach: Annotated[float, Field(ge=0, le=0.25)] = sketching.SNAP
    """How far, in zones, a finger may have missed a corner that it drew."""


class Tracing(BaseModel):
    """A board to check or to `save`. The rest is as `lay_out` takes it."""

    board: dict[str, Any]
    save: bool = False
    origin: Origin | None = None
    keep_photo: bool = True
    replace: bool = False


def add_workshop(app: FastAPI) -> None:
    @app.get("/api/missions/{game}/{name}/maps/{number}")
    def editor(game: str, name: str, number: int) -> Json:
        mission = _with_map(game, name, number)
        places = [{"name": n, **p._asdict()} for n, p in mission.info.places.items() if number in (p.maps or (number,))]
        fixed = [piece for piece in mission.boards[number - 1].to_dict().get("terrain", ()) if piece.get("fixed")]
        return {
            "title": mission.title,
            "kind": mission.game.board_kind,
            "places": places,
            "fixed": fixed,
            "markers": [{"name": prop.name, "at": xy(prop.at)} for prop in mission.spec.props],
        } | _own_boards(mission, number)

    @app.post("/api/missions/{game}/{name}/maps/{number}")
    def check(game: str, name: str, number: int, body: Tracing) -> Json:
        mission, board = _with_map(game, name, number), board_from_dict(body.board)
        if (found := board_checks.faults(mission, number, board)) or not body.save:
            return {"faults": found}
        with editing():
            layouts.lay_out(mission, number, board, body.origin, keep_photo=body.keep_photo, replace=body.replace)
            return {"faults": [], "origin": layouts.origin_of(mission, number)._asdict()}

    @app.post("/api/missions/{game}/{name}/maps/{number}/ours")
    def use_ours(game: str, name: str, number: int) -> Json:
        layouts.set_aside(_with_map(game, name, number), number)
        return {}

    @app.post("/api/missions/{game}/{name}/maps/{number}/previous")
    def use_previous(game: str, name: str, number: int) -> Json:
        layouts.bring_back(_with_map(game, name, number), number)
        return {}

    @app.post("/api/sketches")
    def sketch(body: Sketch) -> Json:
        return _sketched(body)

    @app.get("/api/photos/{board}")
    def photo(board: str) -> Response:
        if not (raw := read_photo(board_path(board))):
            raise HTTPException(404)
        return Response(raw, media_type="image/jpeg")

    @app.post(f"{UPLOADS}photos/{{board}}")
    async def take_photo(board: str, request: Request) -> Json:
        await run_in_threadpool(_keep_photo, board, await request.body())
        return {}


def _own_boards(mission: Mission, number: int) -> Json:
    """The board in use, those that could be, and why any cannot be read.

    Each version is taken before its file is read, so that a save in between shows as a clash and is never lost.
    """
    origin, current, saved, problems = layouts.origin_of(mission, number), None, [], []

    def described(board: Board, origin: Origin) -> Json:
        return board.to_dict() | {"origin": origin._asdict(), "photo": photo_url(origin.board)}

    try:
        if own := layouts.laid_out(mission, number):
            mission.fit(own)  # which refuses a board of another kind
            current = described(own, origin)
    except InputError as error:
        problems.append(str(error))
    for path in own_files("boards"):
        opened = Origin(path.stem, boards.board_version(path), origin.layout)
        try:
            if (board := load_board(path)).kind == mission.game.board_kind:
                saved.append(described(board, opened))
        except InputError as error:
            problems += [str(error)] * (path.stem != origin.board)
    in_use = is_taken(layouts.layout_path(mission, number))
    return {"current": current, "saved": saved, "problems": problems, "layout": origin.layout, "inUse": in_use}


def _keep_photo(board: str, raw: bytes) -> None:
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(f"a photo may be {MAX_FILE_BYTES // 2**20} MB at most.")
    with editing():
        if not raw.startswith(boards.JPEG) or not is_taken(path := board_path(board)):
            raise InputError("a photo must be a JPEG, for a board that has been saved.")
        boards.keep_copies([photo_path(path)])
        write_whole(photo_path(path), raw)


def _sketched(sketch: Sketch) -> Json:
    """The zones after the change, each with its centre, and the line of each border between them."""
    zones = {name: Zone(tuple(zone.shape), zone.terrain, zone.tile) for name, zone in sketch.zones.items()}
    geometry = Geometry(zones)
    if sketch.do:
        if not sketch.points:
            raise InputError("a change needs at least one point.")
        if (do := pick("change", sketch.do, sketching.CHANGES)) == "draw":
            zones = sketching.draw(zones, sketch.points, sketch.reach)
        else:
            zones = sketching.CHANGES[do](zones, sketch.points)
        if len(zones) > MAX_ZONES:
            raise InputError(f"a board may have {MAX_ZONES} zones at most.")
        geometry = Geometry(zones)
    return {
        "zones": {name: zone._asdict() for name, zone in zones.items()},
        "centres": geometry.centres,
        "lines": {
            "-".join(sorted(pair)): [list(part.coords) for part in shapely.get_parts(line)]
            for pair, line in geometry.borders.items()
        },
    }


def photo_url(board: str) -> str | None:
    """Where the page finds the photo of a saved board, if it has one."""
    path = board_path(board) if board.strip() else None
    return f"/api/photos/{quote(path.stem, errors='replace')}" if path and read_photo(path) else None


def photo_under(board: Board) -> str | None:
    """Where the page finds the photo to put under a board in play, if one fits it."""
    path = boards.path_of_photographed(board)
    return photo_url(path.stem) if path else None


def _with_map(game: str, name: str, number: int) -> Mission:
    mission = find_mission(f"{game}/{name}")
    if not 1 <= number <= len(mission.boards):
        raise InputError(f"{mission.title} has no map {number}.")
    return mission
