"""The routes for the home screen, a game's missions and a mission's page, and for starting a game."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Annotated, Any, Literal

from fastapi import FastAPI, Query
from pydantic import Field
from typing_extensions import TypedDict

from opfor.ai.own_trees import check_own_trees
from opfor.ai.playbook import card_trees
from opfor.app.service import saved_games, setups
from opfor.app.service.briefing import brief
from opfor.app.service.campaigns import start_mission
from opfor.app.service.game_in_play import GameInPlay
from opfor.app.storage import layouts
from opfor.app.storage.preferences import MINE, STAND_INS, chosen_box, settle_box
from opfor.app.web import armies, campaigns, prompts, replies, scenes
from opfor.app.web.open_games import OpenGames
from opfor.app.web.playing import opponent, opponents, stage_with_photos
from opfor.app.web.routing import Body, NamedMission, noting_errors
from opfor.app.web.saved import Listing, Saved, save_paths
from opfor.app.web.skirmish import SkirmishForm, has_a_skirmish, mission_of_form
from opfor.engine.content import catalogue
from opfor.engine.content.mission import Mission
from opfor.engine.content.owner import owner_facts
from opfor.engine.core import RULING, YOURS, Mode, World
from opfor.engine.core.data import Fact
from opfor.maps.board import Board
from opfor.maps.errors import InputError

_Rulings = Annotated[Sequence[str], Query(max_length=100)]
"""Settings for one game, each as "NAME=VALUE"."""


class MissionLink(TypedDict):
    id: str
    title: str
    note: str


class Game(TypedDict):
    id: str
    title: str
    campaign: str
    skirmish: bool
    missions: list[MissionLink]


class HomePage(TypedDict):
    """`saves` has only the unfinished game that was played last, if any, so that the rest need not be read."""

    games: list[Game]
    saves: list[Saved]
    saveCount: int
    campaigns: list[Saved]
    problems: list[str]


class NewGame(Body):
    """With a `skirmish`, the `mission` is only the id of its game."""

    mission: str
    skirmish: SkirmishForm | None = None
    mode: Literal["quick", "table", "screen"] = "table"
    box: Literal["mine", "stand-ins"] | None = None
    real: list[str] = Field(default_factory=list, max_length=20)
    policy: str = "standard"
    settings: dict[str, str] = Field(default_factory=dict)
    seed: int | None = Field(None, ge=0, lt=2**63)
    campaign: str = ""
    campaign_version: str = ""
    side: str | None = None


def add_lobby(app: FastAPI, games: OpenGames, policies: Sequence[str]) -> None:
    @app.get("/api/home")
    def home() -> HomePage:
        problems: list[InputError] = []
        listed, listing, paths = catalogue.missions(problems.append), Listing(), save_paths()
        saves = (listing.describe("saves", path) for path in paths)
        return {
            "games": [
                {"id": g.id, "title": g.title, "campaign": g.campaign, "skirmish": has_a_skirmish(g), "missions": links}
                for g in catalogue.games().values()
                if (links := [_link(mission) for mission in listed if mission.game.id == g.id])
            ],
            "saves": list(islice((save for save in saves if not save["result"] and not save["problem"]), 1)),
            "saveCount": len(paths),
            "campaigns": listing.campaigns(),
            "problems": list(map(str, problems)),
        }

    @app.get("/api/missions/{game}/{name}")
    def mission_page(
        named: NamedMission, side: str | None = None, campaign: str = "", ruling: _Rulings = (), quick: bool = False
    ) -> replies.MissionPage:
        """With `quick`, the briefing, the policies and the problems are those of quick play, if the mission has it."""
        mission = named.played_as(side)
        has_cards = card_trees(mission, mission.info.opponent) is not None
        quick, problems = quick and has_cards, list[str]()
        carried, standing = dict[str, Any](), None
        if campaign:
            with noting_errors(problems):
                carried, standing = campaigns.before_playing(campaign, mission)
        chosen = carried | {name: value for name, _, value in (text.partition("=") for text in ruling)}
        facts = _usable_facts(mission, problems) | _checked(mission, chosen)
        setup = mission.setup(Mode.TABLE, boards=_usable_boards(mission, [] if quick else problems), facts=facts)
        briefed = mission.setup(Mode.QUICK, facts=facts) if quick else setup
        previous = (layouts.previous_board(mission, number) for number in range(1, len(setup.boards) + 1))
        data, only_map = setup.data, mission.game.map_in_use(setup)
        keys = (f"rules.{setting}" for setting in data.field_names("rules"))
        return {
            "stage": stage_with_photos(setup),
            "maps": [mission.source_of(board) for board in setup.boards],
            "scene": {**scenes.scene(World.blank(setup)), "map": only_map or 0},
            "briefing": list(brief(briefed, for_terminal=False).items()),
            "settings": [prompts.setting(data, key) for key in keys if data.source(key) in (RULING, YOURS)],
            "policies": list(opponents(mission, policies, quick=quick)),
            "sides": {side: mission.info.sides[side] for side in mission.sides},
            "box": (chosen_box(mission.game) or MINE) if mission.info.confirms else None,
            "chances": prompts.chances(mission.info),
            "previous": [board.name if board else None for board in previous],
            "campaign": standing,
            "nextIn": [] if campaign else campaigns.waiting_for(mission),
            "hasCards": has_cards,
            "armies": armies.choices(mission.game),
            "onlyMap": only_map,
            "problems": problems,
        }

    @app.post("/api/games")
    def new_game(body: NewGame) -> replies.Created:
        mode = Mode(body.mode)
        if body.skirmish:
            mission = mission_of_form(catalogue.find_game(body.mission), body.skirmish).played_as(body.side)
        else:
            mission = catalogue.find_mission(body.mission).played_as(body.side)
        _checked(mission, body.settings)  # or the error would speak of the terminal's --set

        def begin(carried: Sequence[str] = ()) -> GameInPlay:
            settings = [*carried, *(f"{name}={value}" for name, value in body.settings.items())]
            ours = mode.at_table and settle_box(mission.game, body.box) == STAND_INS
            setup = setups.prepare(mission, mode, settings=settings, real=body.real, stand_ins=ours)
            policy = opponent(body.policy, mission, policies, quick=mode is Mode.QUICK)
            return saved_games.start(setup, policy=policy, seed=body.seed, paced=True)

        campaign, seen = body.campaign and campaigns.named(body.campaign), body.campaign_version
        return {"id": games.adopt(lambda: start_mission(campaign, mission, begin, seen) if campaign else begin())}


def _link(mission: Mission) -> MissionLink:
    note = f"As {mission.info.called(mission.info.player)}. {mission.goal}"
    return {"id": mission.id, "title": catalogue.full_title(mission), "note": note}


def _checked(mission: Mission, settings: Mapping[str, Any]) -> dict[str, Fact]:
    by_key = {mission.data.key_for(name): value for name, value in settings.items()}
    return {key: Fact(mission.data.field(key).check(value), YOURS) for key, value in by_key.items()}


def _usable_facts(mission: Mission, problems: list[str]) -> dict[str, Fact]:
    """The owner's numbers, or none if they cannot be used, which `problems` then says."""
    with noting_errors(problems):
        check_own_trees(mission.setup(facts=(own := owner_facts(mission))))
        return dict(own)
    return {}


def _usable_boards(mission: Mission, problems: list[str]) -> list[Board]:
    """The boards that a game would start with. Ours is given for one that cannot be used, and `problems` says so."""
    boards = list(mission.boards)
    for index in range(len(boards)):
        with noting_errors(problems):
            if board := layouts.laid_out(mission, index + 1):
                mission.setup(boards=[*boards[:index], board])
                boards[index] = board
    return boards
