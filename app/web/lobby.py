"""The routes for the home screen and a mission's page, and for starting a game."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, Literal

from fastapi import FastAPI, Query
from pydantic import Field

from opfor.app.service import saved_games, setups
from opfor.app.service.briefing import brief
from opfor.app.service.campaigns import start_mission
from opfor.app.service.game_in_play import GameInPlay
from opfor.app.storage import layouts
from opfor.app.web import campaigns, open_games, prompts, scenes
from opfor.app.web.open_games import OpenGames
from opfor.app.web.playing import Body, opponent, opponents, stage_with_photos
from opfor.app.web.scenes import Json
from opfor.engine.content import catalogue
from opfor.engine.content.mission import Mission
from opfor.engine.content.owner import own_files, owner_facts
from opfor.engine.content.owners_missions import load_mission
from opfor.engine.core.data import Fact
from opfor.engine.core.setup import Mode, Setup
from opfor.engine.core.sources import RULING, YOURS
from opfor.engine.core.world import World
from opfor.maps.errors import InputError

_Rulings = Annotated[Sequence[str], Query(max_length=100)]
"""Settings for one game, each as "NAME=VALUE"."""


class NewGame(Body):
    mission: str
    mode: Literal["table", "screen"] = "table"
    real: list[Literal["dice", "cards"]] = Field(default_factory=list, max_length=2)
    policy: str = "standard"
    settings: dict[str, str] = Field(default_factory=dict)
    seed: int | None = Field(None, ge=0, lt=2**63)
    campaign: str = ""
    campaign_version: str = ""
    side: str | None = None


def add_lobby(app: FastAPI, games: OpenGames, policies: Sequence[str]) -> None:
    @app.get("/api/home")
    def lobby() -> Json:
        listed = catalogue.missions()
        missions = [
            {"id": m.id, "game": m.game.title, "title": m.title, "label": m.label, "goal": m.goal}
            | {"side": m.info.sides[m.info.player], "as": m.info.called(m.info.player)}
            for m in listed
        ]
        stories = {game.title: [game.id, game.campaign] for game in catalogue.games().values() if game.campaign}
        return {
            "missions": missions,
            "saves": open_games.listing(),
            "campaigns": campaigns.listing(),
            "stories": stories,
            "problems": _unreadable_missions(listed),
        }

    @app.get("/api/missions/{game}/{name}")
    def briefing(game: str, name: str, side: str | None = None, campaign: str = "", ruling: _Rulings = ()) -> Json:
        mission = catalogue.find_mission(f"{game}/{name}").played_as(side)
        problems: list[str] = []
        carried, standing = dict[str, Any](), None
        if campaign:
            with _noting(problems):
                carried, standing = campaigns.before_playing(campaign, mission)
        chosen = carried | {name: value for name, _, value in (text.partition("=") for text in ruling)}
        setup = _preview(mission, _checked(mission, chosen), problems)
        previous = (layouts.previous_board(mission, number) for number in range(1, len(setup.boards) + 1))
        world, data = World.blank(setup), setup.data
        keys = (f"rules.{setting}" for setting in data.field_names("rules"))
        return {
            "stage": stage_with_photos(setup),
            "maps": [mission.source_of(board) for board in setup.boards],
            "scene": scenes.scene(world),
            "briefing": list(brief(setup).items()),
            "settings": [prompts.fact(world, key) for key in keys if data.source(key) in (RULING, YOURS)],
            "policies": list(opponents(mission, policies)),
            "sides": {side: mission.info.sides[side] for side in mission.sides},
            "previous": [board and board.name for board in previous],
            "campaign": standing,
            "nextIn": [] if campaign else campaigns.waiting_for(mission),
            "problems": problems,
        }

    @app.post("/api/games")
    def new_game(body: NewGame) -> Json:
        mission = catalogue.find_mission(body.mission).played_as(body.side)
        _checked(mission, body.settings)  # or the error would speak of the terminal's --set

        def begin(carried: Sequence[str] = ()) -> GameInPlay:
            settings = [*carried, *(f"{name}={value}" for name, value in body.settings.items())]
            setup = setups.prepare(mission, Mode(body.mode), settings=settings, real=body.real)
            return saved_games.start(setup, policy=opponent(body.policy, mission, policies), seed=body.seed)

        campaign, seen = body.campaign and campaigns.named(body.campaign), body.campaign_version
        return {"id": games.adopt(lambda: start_mission(campaign, mission, begin, seen) if campaign else begin())}


@contextmanager
def _noting(problems: list[str]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        problems.append(str(error))


def _unreadable_missions(listed: Sequence[Mission]) -> list[str]:
    problems: list[str] = []
    for path in own_files("missions"):
        if all(mission.name != path.stem for mission in listed):
            with _noting(problems):
                load_mission(path, catalogue.games())
    return problems


def _checked(mission: Mission, settings: Mapping[str, Any]) -> dict[str, Fact]:
    by_key = {mission.data.key_for(name): value for name, value in settings.items()}
    return {key: Fact(mission.data.field(key).check(value), YOURS) for key, value in by_key.items()}


def _preview(mission: Mission, settings: Mapping[str, Fact], problems: list[str]) -> Setup:
    """The set-up that a game would start with. Ours is shown for a file that cannot be used, and `problems` says so."""
    facts, boards = dict[str, Fact](), list(mission.boards)
    with _noting(problems):
        mission.setup(facts=(own := owner_facts(mission)))
        facts = own
    facts |= settings
    for index in range(len(boards)):
        with _noting(problems):
            if board := layouts.laid_out(mission, index + 1):
                mission.setup(boards=[*boards[:index], board])
                boards[index] = board
    return mission.setup(Mode.TABLE, boards=boards, facts=facts)
