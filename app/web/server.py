"""The routes that the page uses."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Literal

from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse
from pydantic import BaseModel, ConfigDict, Field
from starlette.exceptions import HTTPException

from opfor.ai.loading import bundled_names
from opfor.app import campaigning, hosting
from opfor.app.briefing import brief
from opfor.app.web import beats, campaigns, prompts, scenes, tables
from opfor.app.web.export import STATIC, offline_page
from opfor.app.web.guard import UPLOADS, Guard
from opfor.app.web.scenes import Json
from opfor.app.web.tables import NoSuchGame, Table, Tables
from opfor.app.web.workshop import add_workshop, photo_url
from opfor.engine import catalogue
from opfor.engine.log import Log
from opfor.engine.mission import Mission
from opfor.engine.owner import home, write_whole
from opfor.engine.questions import Commands, Option
from opfor.engine.saves import SaveError, parse_log, read_log, showing_a_log
from opfor.engine.session import Session
from opfor.engine.setups import Mode, Setup
from opfor.engine.sources import RULING, YOURS
from opfor.engine.world import World
from opfor.maps.errors import InputError, pick
from opfor.maps.svg import UNIT

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".mp4": "video/mp4"}


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", str_max_length=4000)


class NewGame(_Body):
    mission: str
    mode: Literal["table", "screen"] = "table"
    real: list[Literal["dice", "cards"]] = Field(default_factory=list, max_length=2)
    policy: str = "standard"
    settings: dict[str, str] = Field(default_factory=dict)
    seed: int | None = Field(None, ge=0, lt=2**63)
    campaign: str = ""
    side: str | None = None


class PlayOn(_Body):
    entry: int
    policy: str = "standard"


class Input(_Body):
    """`version` is that of the state that the player was looking at. If the game has moved on, nothing is done."""

    version: int
    do: Literal["answer", "say", "go", "chance", "correct", "undo", "redo", "take", "seen"]
    text: str = ""
    figure: str = ""
    number: int = Field(0, ge=0)


def make_app(token: str | None = None, policies: Sequence[str] = ()) -> Guard:
    """`policies` are those that the user named on starting the server. No request can name any other code."""
    games = Tables(policies)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async def sweep() -> None:
            while True:
                await asyncio.sleep(5)
                await run_in_threadpool(games.close_idle)

        sweeper = asyncio.create_task(sweep())
        yield
        sweeper.cancel()
        games.close_idle(0)

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    _add_errors(app)
    _add_page(app)
    _add_lobby(app, games, policies)
    _add_play(app, games)
    _add_replays(app, games, policies)
    add_workshop(app)
    campaigns.add_campaigns(app)
    return Guard(app, token)


def _add_errors(app: FastAPI) -> None:
    @app.exception_handler(InputError)
    def bad_input(_: Request, error: InputError) -> JSONResponse:
        status = 404 if isinstance(error, NoSuchGame) else 507 if isinstance(error, SaveError) else 422
        return JSONResponse({"error": str(error).encode(errors="replace").decode()}, status)

    @app.exception_handler(RequestValidationError)
    def bad_request(_: Request, error: RequestValidationError) -> JSONResponse:
        fault = error.errors()[0]
        return bad_input(_, InputError(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}."))

    @app.exception_handler(HTTPException)
    def refused(_: Request, error: HTTPException) -> JSONResponse:
        return JSONResponse({"error": error.detail}, error.status_code)


def _add_page(app: FastAPI) -> None:
    files = {path.name: path for path in STATIC.iterdir() if path.suffix in _TYPES}

    @app.get("/")
    def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    @app.get("/static/{name}")
    def static(name: str) -> FileResponse:
        if name not in files:
            raise HTTPException(404)
        return FileResponse(files[name], media_type=_TYPES[files[name].suffix])


def _stage(setup: Setup) -> Json:
    stage = scenes.stage(setup)
    for drawn, board in zip(stage["boards"], setup.boards, strict=True):
        if board.extent and (url := photo_url(board.name)):
            drawn["photo"] = {"href": url, "width": board.extent[0] * UNIT, "height": board.extent[1] * UNIT}
    return stage


def _opponents(mission: Mission, named: Sequence[str]) -> dict[str, str]:
    """What the page calls each policy on offer, and what it is."""
    trees = map(str, sorted((home() / "policies").glob("*.toml")))
    people = [hosting.PEOPLE] * bool(mission.spec.get("neutrals_only"))
    return {Path(spec).name: spec for spec in (*bundled_names(mission), *people, *trees, *named)}


def _opponent(name: str, mission: Mission, named: Sequence[str]) -> str:
    offered = _opponents(mission, named)
    return offered[pick("policy", name, offered)]


def _add_lobby(app: FastAPI, games: Tables, policies: Sequence[str]) -> None:
    @app.get("/api/home")
    def lobby() -> Json:
        missions = [
            {"id": m.id, "game": m.game.title, "title": m.title, "label": m.label, "goal": m.goal}
            | {"side": m.sheet.sides[m.sheet.player], "as": m.sheet.called(m.sheet.player)}
            for m in catalogue.missions()
        ]
        stories = {game.title: [game.id, game.campaign] for game in catalogue.games().values() if game.campaign}
        return {"missions": missions, "saves": tables.listing(), "campaigns": campaigns.listing(), "stories": stories}

    @app.get("/api/missions/{game}/{name}")
    def briefing(game: str, name: str, side: str | None = None) -> Json:
        mission = catalogue.find_mission(f"{game}/{name}").played_as(side)
        setup = hosting.prepare(mission, Mode.TABLE)
        world, data = World.blank(setup), setup.data
        keys = (f"rules.{setting}" for setting in data.field_names("rules"))
        return {
            "stage": _stage(setup),
            "maps": [mission.source_of(board) for board in setup.boards],
            "scene": scenes.scene(world),
            "briefing": list(brief(setup).items()),
            "settings": [prompts.fact(world, key) for key in keys if data.source(key) in (RULING, YOURS)],
            "policies": list(_opponents(mission, policies)),
            "sides": {side: mission.sheet.sides[side] for side in mission.sides},
        }

    @app.post("/api/games")
    def new_game(body: NewGame) -> Json:
        mission = catalogue.find_mission(body.mission).played_as(body.side)

        def begin(carried: Sequence[str] = ()) -> Session:
            settings = [*carried, *(f"{name}={value}" for name, value in body.settings.items())]
            setup = hosting.prepare(mission, Mode(body.mode), settings=settings, real=body.real)
            return hosting.start(setup, policy=_opponent(body.policy, mission, policies), seed=body.seed)

        return {
            "id": games.adopt(lambda: campaigning.start(body.campaign, mission, begin) if body.campaign else begin())
        }


def _add_play(app: FastAPI, games: Tables) -> None:
    @app.get("/api/games/{game}")
    def opened(game: str) -> Json:
        with games.use(game) as (game, table):
            stage = _stage(table.session.log.setup) | {"campaign": campaigns.campaign_of(game)}
            return {"id": game, "stage": stage, "state": table.state()}

    @app.get("/api/games/{game}/since", response_model=Json)
    def since(game: str, version: int, seen: int) -> Json | Response:
        with games.use(game) as (_, table):
            return Response(status_code=204) if (table.version, table.seen) == (version, seen) else table.state()

    @app.post("/api/games/{game}/inputs")
    def give(game: str, body: Input) -> Json:
        with games.use(game) as (_, table):
            stale = body.version != table.version
            if not stale:
                _apply(table, body)
            return table.state() | {"stale": stale}


def _apply(table: Table, body: Input) -> None:
    session, question = table.session, table.session.question
    match body.do:
        case "seen":
            table.seen = body.number
        case "undo" | "redo":
            table.change(session.undo if body.do == "undo" else session.redo, rewinds=True)
        case "take":
            entry = next((entry for entry in session.log.backwards() if entry["id"] == body.number), None)
            if entry is None:
                raise InputError("that order is no longer part of the game.")
            table.change(lambda: session.overrule(entry, body.text), rewinds=True)
        case "correct":
            table.change(lambda: session.correct(body.text))
        case "chance":
            table.change(session.leave_to_chance)
        case "go":
            if not isinstance(question, Commands) or body.figure not in question.actors():
                raise InputError("that figure cannot move just now.")
            option = question.go(body.figure, session.world.board.locate(body.text))
            table.change(lambda: session.answer(option))
        case _:
            option = question.read(body.text) if body.do == "say" and question else Option.named(body.text)
            table.change(lambda: session.answer(option))


def _add_replays(app: FastAPI, games: Tables, policies: Sequence[str]) -> None:
    def log_of(game: str) -> Log:
        return read_log(tables.path_of(game)).log

    def download(game: str, suffix: str) -> dict[str, str]:
        return {"content-disposition": f'attachment; filename="{hosting.new_save_path(log_of(game)).stem}{suffix}"'}

    @app.get("/api/games/{game}/replay")
    def replay(game: str) -> Json:
        log = log_of(game)
        mission = next((mission for mission in catalogue.missions() if mission.id == log.setup.sheet.id), None)
        with showing_a_log():
            shown = beats.replay(log)
        return shown | {"policies": list(_opponents(mission, policies)) if mission else []}

    @app.get("/api/games/{game}/log")
    def log_file(game: str) -> Response:
        return Response(log_of(game).lines(), media_type="application/jsonl", headers=download(game, ".jsonl"))

    @app.get("/api/games/{game}/page")
    def page_file(game: str) -> HTMLResponse:
        return HTMLResponse(offline_page(log_of(game)), headers=download(game, ".html"))

    @app.post("/api/games/{game}/branches")
    def play_on(game: str, body: PlayOn) -> Json:
        log = log_of(game)
        if not any(entry["id"] == body.entry for entry in log.backwards()):
            raise InputError("that moment is not part of this game.")
        policy = _opponent(body.policy, log.setup.mission, policies)
        return {"id": games.adopt(lambda: hosting.play_on(log, body.entry, policy))}

    @app.post(f"{UPLOADS}log")
    async def upload(request: Request) -> Json:
        return await run_in_threadpool(_keep_upload, await request.body())


def _keep_upload(raw: bytes) -> Json:
    try:
        log, _, damage, _ = parse_log(raw)
        with showing_a_log():
            beats.replay(log)
    except InputError as error:
        raise InputError(f"That file cannot be opened: {error}") from None
    write_whole(path := hosting.new_save_path(log), log.lines())
    return {"id": tables.id_of(path), "warning": damage}
