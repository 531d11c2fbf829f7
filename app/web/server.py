"""The web application: its errors, the page's files, and the routes of the other modules."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError, ResponseValidationError, ValidationException
from fastapi.responses import FileResponse, JSONResponse
from starlette.exceptions import HTTPException

from opfor.app.storage.disk import SaveError
from opfor.app.storage.layouts import BoardClash
from opfor.app.storage.packs import PackClash
from opfor.app.web.armies import add_armies
from opfor.app.web.campaigns import add_campaigns
from opfor.app.web.editor import add_editor
from opfor.app.web.export import STATIC
from opfor.app.web.forms import add_forms
from opfor.app.web.guard import Guard
from opfor.app.web.lobby import add_lobby
from opfor.app.web.open_games import NoSuchGame, OpenGames
from opfor.app.web.playing import add_play, add_replays
from opfor.app.web.positions import add_positions
from opfor.app.web.printing import add_printing
from opfor.app.web.reviewing import add_reviews
from opfor.app.web.routing import FieldError
from opfor.app.web.saved import add_saved
from opfor.app.web.sketches import add_sketches
from opfor.app.web.skirmish import add_skirmishes
from opfor.maps.errors import InputError

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".mp4": "video/mp4"}
_STATUSES = {NoSuchGame: 404, BoardClash: 409, PackClash: 409, SaveError: 507}
"""On a clash the page asks whether to replace the owner's files."""


def make_app(token: str | None = None, policies: Sequence[str] = ()) -> Guard:
    """`policies` are those that the user named on starting the server. No request can name any other code."""
    games = OpenGames(policies)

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
    add_lobby(app, games, policies)
    add_armies(app)
    add_play(app, games)
    add_replays(app, games, policies)
    add_reviews(app, games)
    add_positions(app, games, policies)
    add_printing(app, policies)
    add_skirmishes(app)
    add_editor(app)
    add_sketches(app)
    add_forms(app)
    add_campaigns(app)
    add_saved(app, games)
    return Guard(app, token)


def _add_errors(app: FastAPI) -> None:
    @app.exception_handler(InputError)
    def bad_input(_: Request, error: InputError) -> JSONResponse:
        status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 422)
        reply = {"error": str(error).encode(errors="replace").decode(), "clash": status == 409}
        return JSONResponse(reply | ({"field": error.field} if isinstance(error, FieldError) else {}), status)

    @app.exception_handler(OSError)
    def bad_disk(_: Request, error: OSError) -> JSONResponse:
        return bad_input(_, SaveError(f"{error.filename or 'A file'}: {error.strerror or error}."))

    @app.exception_handler(RequestValidationError)
    @app.exception_handler(ResponseValidationError)
    def wrong_type(_: Request, error: ValidationException) -> JSONResponse:
        fault = error.errors()[0]
        cause = "a file is damaged: " if isinstance(error, ResponseValidationError) else ""
        return bad_input(_, InputError(f"{cause}{'.'.join(map(str, fault['loc']))}: {fault['msg']}."))

    @app.exception_handler(HTTPException)
    def refused(_: Request, error: HTTPException) -> JSONResponse:
        return JSONResponse({"error": error.detail}, error.status_code)


def _add_page(app: FastAPI) -> None:
    files = {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*") if path.suffix in _TYPES}

    @app.get("/")
    def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    @app.get("/static/{name:path}")
    def static(name: str) -> FileResponse:
        if name not in files:
            raise HTTPException(404)
        return FileResponse(files[name], media_type=_TYPES[files[name].suffix])
