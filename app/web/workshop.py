"""The routes for the board editor, the forms and packs."""

from typing import Annotated, Any

import shapely
from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from opfor.app import packs
from opfor.app.web.guard import UPLOADS
from opfor.app.web.scenes import Json
from opfor.engine import layouts
from opfor.engine.catalogue import find_mission
from opfor.engine.data import Data, Fact
from opfor.engine.effect_files import EFFECTS
from opfor.engine.mission import Mission
from opfor.engine.owner import home, owner_facts, remember, write_whole
from opfor.engine.sources import YOURS
from opfor.maps.errors import InputError, pick, slug
from opfor.maps.files import decode
from opfor.maps.loading import board_from_table, load_board
from opfor.maps.table.parts import xy
from opfor.maps.zones.formats import MAX_ZONES, Length, ZoneTable
from opfor.maps.zones.geometry import Geometry
from opfor.maps.zones.parts import Zone
from opfor.maps.zones.sketching import CHANGES

_HEADINGS = {
    "type": "Stat lines",
    "card": "Cards",
    "die": "Dice",
    "ability": "Abilities",
    "weapon": "Weapons",
    "rules": "Settings",
}


class Value(BaseModel):
    key: str
    value: Any
    """None goes back to ours."""


class Sketch(BaseModel):
    """Zones that are being drawn, and a change to make to them, if any."""

    zones: Annotated[dict[str, ZoneTable], Field(max_length=MAX_ZONES)]
    do: str = ""
    points: Annotated[list[tuple[Length, Length]], Field(max_length=200)] = Field(default_factory=list)


class Tracing(BaseModel):
    board: dict[str, Any]
    save: bool = False


def add_workshop(app: FastAPI) -> None:
    @app.get("/api/missions/{game}/{name}/data")
    def forms(game: str, name: str) -> Json:
        return _forms(find_mission(f"{game}/{name}"))

    @app.post("/api/missions/{game}/{name}/data")
    def enter(game: str, name: str, body: Value) -> Json:
        mission = find_mission(f"{game}/{name}")
        key = pick("key", body.key, [key for _, _, keys in _entries(mission, mission.data) for key in keys])
        value = None if body.value is None else mission.data.field(key).check(body.value)
        if value is not None:
            mission.setup(facts={key: Fact(value, YOURS)})  # an effect must name things that exist
        remember(mission, {key: value})
        return _forms(mission)

    @app.get("/api/missions/{game}/{name}/maps/{number}")
    def editor(game: str, name: str, number: int) -> Json:
        mission = _with_map(game, name, number)
        places = [
            {"name": n, **p._asdict()} for n, p in mission.sheet.places.items() if number in (p.maps or (number,))
        ]
        own = layouts.laid_out(mission, number)
        boards = {path.stem: load_board(path) for path in sorted(home().glob("boards/*.toml"))}
        kind = mission.game.board_kind
        saved = [board.to_table() | {"photo": photo_url(stem)} for stem, board in boards.items() if board.kind == kind]
        current = own and own.to_table() | {"photo": photo_url(own.name)}
        fixed = [piece for piece in mission.boards[number - 1].to_table().get("terrain", ()) if piece.get("fixed")]
        return {
            "title": mission.title,
            "kind": kind,
            "places": places,
            "current": current,
            "saved": saved,
            "fixed": fixed,
            "markers": [{"name": prop["name"], "at": xy(prop["at"])} for prop in mission.spec.get("props", ())],
        }

    @app.post("/api/missions/{game}/{name}/maps/{number}")
    def check(game: str, name: str, number: int, body: Tracing) -> Json:
        mission, board = _with_map(game, name, number), board_from_table(body.board)
        found = layouts.faults(mission, number, board)
        if body.save and not found:
            layouts.lay_out(mission, number, board)
        return {"faults": found}

    @app.post("/api/missions/{game}/{name}/maps/{number}/ours")
    def use_ours(game: str, name: str, number: int) -> Json:
        path = layouts.layout_path(_with_map(game, name, number), number)
        if path.exists():
            path.replace(path.with_suffix(".unused"))
        return {}

    @app.post("/api/sketches")
    def sketch(body: Sketch) -> Json:
        return _sketched(body)

    @app.get("/api/photos/{board}")
    def photo(board: str) -> FileResponse:
        if not photo_url(board):
            raise HTTPException(404)
        return FileResponse(layouts.board_path(board, ".jpg"))

    @app.post(f"{UPLOADS}photos/{{board}}")
    async def keep_photo(board: str, request: Request) -> Json:
        if not (raw := await request.body()).startswith(packs.JPEG) or not layouts.board_path(board).exists():
            raise InputError("a photo must be a JPEG, for a board that has been saved.")
        await run_in_threadpool(write_whole, layouts.board_path(board, ".jpg"), raw)
        return {}

    @app.get("/api/pack")
    def export() -> Response:
        headers = {"content-disposition": 'attachment; filename="opfor-pack.zip"'}
        return Response(packs.export_pack(), media_type="application/zip", headers=headers)

    @app.post(f"{UPLOADS}pack")
    async def take_in(request: Request) -> Json:
        def install(raw: bytes) -> list[str]:
            return packs.install(packs.unpack(raw)) if raw.startswith(b"PK") else packs.import_stat_lines(decode(raw))

        return {"done": await run_in_threadpool(install, await request.body())}


def _sketched(sketch: Sketch) -> Json:
    """The zones after the change, each with its centre, and the line of each border between them."""
    zones = {name: Zone(tuple(zone.shape), zone.terrain, zone.tile) for name, zone in sketch.zones.items()}
    geometry = Geometry(zones)
    if sketch.do:
        if not sketch.points:
            raise InputError("a change needs at least one point.")
        zones = CHANGES[pick("change", sketch.do, CHANGES)](zones, sketch.points)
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
    path = layouts.board_path(board, ".jpg") if slug(board) else None
    return f"/api/photos/{path.stem}" if path and path.is_file() else None


def _with_map(game: str, name: str, number: int) -> Mission:
    mission = find_mission(f"{game}/{name}")
    if not 1 <= number <= len(mission.boards):
        raise InputError(f"{mission.title} has no map {number}.")
    return mission


def _entries(mission: Mission, data: Data) -> list[tuple[str, str, list[str]]]:
    """Each form that the mission uses: its section, its title and its keys."""
    used = {"type": mission.spec.get("roster") or data.entries("type"), "card": list(data.table("deck"))}
    used |= mission.spec.get("uses", {})
    found = []
    for section in sorted(data.sections(), key=lambda section: section == "rules"):
        names, entries = data.field_names(section), data.entries(section)
        for entry in used.get(section, entries):
            line = data.table(f"{section}.{entry}")
            keys = [f"{section}.{entry}.{name}" for name in names if name in line or "like" not in line]
            found.append((section, line.get("name", entry), keys))
        if not entries:
            found.append(
                (section, "Core rules and weapons", [f"{section}.{n}" for n in names if n in data.table(section)])
            )
    return found


def _forms(mission: Mission) -> Json:
    data = mission.data.with_facts(owner_facts(mission))

    def described(key: str) -> Json:
        field = data.field(key)
        value = data[key] if key in data.facts else False if field.kind == "switch" else 0
        return field._asdict() | {"name": key, "value": value, "source": data.source(key)}

    return {
        "title": mission.title,
        "forms": [
            {"section": _HEADINGS.get(section, section.title()), "title": title, "fields": list(map(described, keys))}
            for section, title, keys in _entries(mission, data)
        ],
        "effects": {do: [name for name in model.model_fields if name != "do"] for do, model in EFFECTS.items()},
        "names": mission.names,
    }
