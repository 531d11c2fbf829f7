"""The web application: its errors, the page's files and the lobby's routes."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Literal

from fastapi import FastAPI, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from pydantic import Field
from starlette.exceptions import HTTPException

from opfor.app import campaigning, hosting
from opfor.app.briefing import brief
from opfor.app.web import campaigns, prompts, scenes, tables
from opfor.app.web.export import STATIC
from opfor.app.web.guard import Guard
from opfor.app.web.playing import Body, add_play, add_replays, opponent, opponents, stage_with_photos
from opfor.app.web.scenes import Json
from opfor.app.web.tables import NoSuchGame, Tables
from opfor.app.web.workshop import add_workshop
from opfor.engine import catalogue
from opfor.engine.saves import SaveError
from opfor.engine.session import Session
from opfor.engine.setups import Mode
from opfor.engine.sources import RULING, YOURS
from opfor.engine.world import World
from opfor.maps.errors import InputError

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".mp4": "video/mp4"}


class NewGame(Body):
    mission: str
    mode: Literal["table", "screen"] = "table"
    real: list[Literal["dice", "cards"]] = Field(default_factory=list, max_length=2)
    policy: str = "standard"
    settings: dict[str, str] = Field(default_factory=dict)
    seed: int | None = Field(None, ge=0, lt=2**63)
    campaign: str = ""
    side: str | None = None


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
    add_play(app, games)
    add_replays(app, games, policies)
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
            "stage": stage_with_photos(setup),
            "maps": [mission.source_of(board) for board in setup.boards],
            "scene": scenes.scene(world),
            "briefing": list(brief(setup).items()),
            "settings": [prompts.fact(world, key) for key in keys if data.source(key) in (RULING, YOURS)],
            "policies": list(opponents(mission, policies)),
            "sides": {side: mission.sheet.sides[side] for side in mission.sides},
        }

    @app.post("/api/games")
    def new_game(body: NewGame) -> Json:
        mission = catalogue.find_mission(body.mission).played_as(body.side)

        def begin(carried: Sequence[str] = ()) -> Session:
            settings = [*carried, *(f"{name}={value}" for name, value in body.settings.items())]
            setup = hosting.prepare(mission, Mode(body.mode), settings=settings, real=body.real)
            return hosting.start(setup, policy=opponent(body.policy, mission, policies), seed=body.seed)

        return {
            "id": games.adopt(lambda: campaigning.start(body.campaign, mission, begin) if body.campaign else begin())
        }
