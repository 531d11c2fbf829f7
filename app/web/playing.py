"""The routes for playing a game, and for its log and replay."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote

from fastapi import FastAPI, Response
from fastapi.responses import HTMLResponse
from pydantic import Field

from opfor.ai.loading import bundled_names
from opfor.ai.seats import STANDARD
from opfor.app.service import saved_games, sharing, visibility
from opfor.app.service.briefing import brief_game
from opfor.app.service.errors import explaining_failure
from opfor.app.service.game_in_play import GameInPlay
from opfor.app.storage.given_names import name_of
from opfor.app.web import campaigns, instructions, open_games, prompts, replies, scenes
from opfor.app.web.editor import photo_under
from opfor.app.web.export import offline_page
from opfor.app.web.guard import UPLOADS
from opfor.app.web.open_games import OpenGame, OpenGames
from opfor.app.web.routing import Body, Upload
from opfor.engine.content.mission import Mission
from opfor.engine.content.owner import own_files
from opfor.engine.core import Mode, Option, Setup
from opfor.engine.record.log import ANSWER, Entry, Log
from opfor.engine.record.reading import parse_log, read_log
from opfor.engine.tactics.commands import Commands
from opfor.engine.tactics.effect_schema import checked_effects, write_effects
from opfor.engine.tactics.sheets import Confirmation
from opfor.maps.drawing.svg import UNIT
from opfor.maps.errors import InputError, located
from opfor.maps.names import pick


class PlayOn(Body):
    entry: int
    policy: str = "standard"


class Input(Body):
    """A player's input. `version` is that of the state that they saw: if the game has moved on, it is ignored."""

    version: int
    do: Literal[
        "answer", "say", "go", "chance", "correct", "undo", "redo", "take", "refuse", "command", "next", "confirm"
    ]
    text: str = ""
    figure: str = ""
    offer: str = ""
    """For `go`, the name of the offer that the tapped point is for, if it is no plain move."""
    number: int = Field(0, ge=0)
    values: dict[str, str | list[dict[str, Any]]] = Field(default_factory=dict)
    """For `confirm`, each value on the sheet that the player has changed."""


def stage_with_photos(setup: Setup) -> replies.Stage:
    stage = scenes.stage(setup)
    for drawn, board in zip(stage["boards"], setup.boards, strict=False):
        if board.extent and (url := photo_under(board)):
            drawn["photo"] = {"href": url, "width": board.extent[0] * UNIT, "height": board.extent[1] * UNIT}
    return stage


def opponents(mission: Mission, named: Sequence[str], *, quick: bool = False) -> dict[str, str]:
    """The policies on offer, by the names that the page shows. Quick play takes only trees, which it deals as cards."""
    trees = map(str, own_files("policies"))
    if quick:
        return {STANDARD: STANDARD} | {Path(s).name: s for s in (*trees, *named) if s.lower().endswith(".toml")}
    people = [visibility.HUMAN, *[visibility.NEUTRALS_ONLY] * mission.spec.neutrals_only]
    return {Path(spec).name: spec for spec in (*bundled_names(mission), *people, *trees, *named)}


def opponent(name: str, mission: Mission, named: Sequence[str], *, quick: bool = False) -> str:
    offered = opponents(mission, named, quick=quick)
    return offered[pick("policy", name, offered)]


def add_play(app: FastAPI, games: OpenGames) -> None:
    @app.get("/api/games/{game}")
    def page(game: str) -> replies.GamePage:
        with games.use(game) as (game, opened):
            stage = stage_with_photos(opened.game.log.setup)
            stage["campaign"], stage["name"] = campaigns.campaign_of(game), name_of(opened.game.path)
            return {"id": game, "stage": stage, "state": opened.state()}

    @app.get("/api/games/{game}/since", response_model=replies.GameState)
    def since(game: str, version: int) -> replies.GameState | Response:
        with games.use(game) as (_, opened):
            return Response(status_code=204) if opened.game.version == version else opened.state()

    @app.get("/api/games/{game}/private")
    def secrets(game: str, side: str) -> replies.Secrets:
        with games.use(game) as (_, opened):
            return prompts.secrets(opened.game, side)

    @app.get("/api/games/{game}/briefing")
    def briefing(game: str) -> replies.Briefing:
        with games.use(game) as (_, opened):
            return list(brief_game(opened.game, for_terminal=False).items())

    @app.post("/api/games/{game}/restart")
    def restart(game: str) -> replies.Created:
        with games.use(game) as (_, opened):
            old = opened.game
        return {"id": games.adopt(lambda: saved_games.restart(old))}

    @app.post("/api/games/{game}/inputs")
    def give(game: str, body: Input) -> replies.GameState:
        with games.use(game) as (_, opened):
            stale = body.version != opened.game.version
            if not stale:
                _apply(opened, body)
            return {**opened.state(), "stale": stale}

    @app.post("/api/games/{game}/previews")
    def preview(game: str, body: Input) -> replies.Choice:
        """The answer that an input would give, with its odds. The game stays as it is."""
        with games.use(game) as (_, opened):
            if body.version != opened.game.version or not (question := opened.game.question):
                raise InputError("the game has moved on.")
            return prompts.previewed(question, _answer_in(body, opened.game), opened.game.world)


def _apply(opened: OpenGame, body: Input) -> None:
    game, question = opened.game, opened.game.question
    match body.do:
        case "next":
            game.move_on()
        case "undo":
            game.undo()
        case "redo":
            game.redo()
        case "take":
            game.take_tie(_order(game, body.number), body.text)
        case "refuse":
            game.refuse(_order(game, body.number))
        case "command":
            game.command(_order(game, body.number))
        case "confirm":
            if not isinstance(question, Confirmation):
                raise InputError("there is no card to check just now.")
            typed = {k: v if isinstance(v, str) else write_effects(checked_effects(v)) for k, v in body.values.items()}
            game.answer(question.answer_with(typed))
        case "correct":
            game.correct(body.text)
        case "chance":
            game.leave_to_chance()
        case _:
            game.answer(_answer_in(body, game))


def _answer_in(body: Input, game: GameInPlay) -> Option:
    question = game.question
    if body.do != "go":
        return question.read(body.text) if body.do == "say" and question else Option.named(body.text)
    if not isinstance(question, Commands) or body.figure not in question.actors():
        raise InputError("that figure cannot move just now.")
    at = game.world.board.locate(body.text)
    return question.aimed(Option.named(body.offer), at) if body.offer else question.go(body.figure, at)


def _order(game: GameInPlay, number: int) -> Entry:
    if (entry := visibility.entry_numbered(game.log, number)) is None:
        raise InputError("that order is no longer part of the game.")
    return next((one for one in game.log.backwards(entry["id"]) if one["entry"] == ANSWER), entry)


def add_replays(app: FastAPI, games: OpenGames, policies: Sequence[str]) -> None:
    def log_of(game: str) -> Log:
        return read_log(open_games.path_of(game)).log

    def download(log: Log, suffix: str) -> dict[str, str]:
        name = quote(saved_games.new_save_path(log).stem + suffix)
        return {"content-disposition": f"attachment; filename*=UTF-8''{name}"}

    @app.get("/api/games/{game}/replay")
    def replay(game: str) -> replies.Replay:
        log = log_of(game)
        mission = None
        with suppress(InputError):  # an early log of an owner's mission whose file is gone can only be viewed
            mission = log.mission if log.mission.id == log.setup.info.id else None
        with explaining_failure():
            shown = instructions.replay(log)
        shown["stage"] |= {"campaign": campaigns.campaign_of(game), "name": name_of(open_games.path_of(game))}
        offered = opponents(mission, policies, quick=log.setup.mode is Mode.QUICK) if mission else {}
        return {**shown, "policies": list(offered), "opponent": str(log.header.get("policy", ""))}

    @app.get("/api/games/{game}/log")
    def log_file(game: str, full: bool = False) -> Response:
        with explaining_failure():
            log = log_of(game) if full else sharing.shared(log_of(game))
        headers = download(log, "-backup.jsonl" if full else ".jsonl")
        return Response(log.lines(), media_type="application/jsonl", headers=headers)

    @app.get("/api/games/{game}/page")
    def page_file(game: str) -> HTMLResponse:
        with explaining_failure():
            return HTMLResponse(offline_page(log := log_of(game)), headers=download(log, ".html"))

    @app.post("/api/games/{game}/branches")
    def play_on(game: str, body: PlayOn) -> replies.Created:
        log = log_of(game)
        with explaining_failure("played on from"):
            if (entry := visibility.entry_numbered(log, body.entry)) is None:
                raise InputError("that moment is not part of this game.")
            policy = opponent(body.policy, log.mission, policies, quick=log.setup.mode is Mode.QUICK)
            return {"id": games.adopt(lambda: saved_games.play_on(log, entry["id"], policy, paced=True))}

    @app.post(f"{UPLOADS}log")
    def upload(raw: Upload) -> replies.Created:
        with located("That file cannot be opened"):
            log, _, damage, *_ = parse_log(raw)
            with explaining_failure():
                instructions.replay(log)
        return {"id": open_games.id_of(saved_games.add(log)), "warning": damage}
