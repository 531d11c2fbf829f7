"""The routes for setting up a position. The page keeps the position's text, and sends it with each request."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Literal

from fastapi import FastAPI
from pydantic import Field

from opfor.app.service import arranging, positions, saved_games, setups
from opfor.app.service.arranging import Arrangement
from opfor.app.service.visibility import HUMAN, NEUTRALS_ONLY, new_seed
from opfor.app.storage.preferences import STAND_INS, settle_box
from opfor.app.web import prompts, replies, scenes
from opfor.app.web.open_games import OpenGames
from opfor.app.web.playing import opponent, stage_with_photos
from opfor.app.web.routing import Body
from opfor.engine.content import catalogue
from opfor.engine.core import Mode, World
from opfor.engine.core.trackers import RESUME_AT
from opfor.engine.tactics.positions import START
from opfor.maps.errors import located

_MOST_CHARACTERS = 100_000


class NewPosition(Body):
    mission: str
    side: str | None = None
    settings: dict[str, str] = Field(default_factory=dict)
    empty: bool = False
    map: int = Field(1, ge=1)


class PositionText(Body):
    text: str = Field(max_length=_MOST_CHARACTERS)


class PositionChange(PositionText):
    """A correction, or another `phase` to go on from. With neither, the position is only shown."""

    correction: str = ""
    phase: str = ""


class AskTheEnemy(PositionText):
    policy: str = "standard"
    seed: int | None = Field(None, ge=0, lt=2**63)


class PlayFromPosition(AskTheEnemy):
    mode: Literal["table", "screen"] = "table"
    real: list[str] = Field(default_factory=list, max_length=20)


def add_positions(app: FastAPI, games: OpenGames, policies: Sequence[str]) -> None:
    @app.post("/api/positions")
    def new_position(body: NewPosition) -> replies.PositionPage:
        mission = catalogue.find_mission(body.mission).played_as(body.side)
        return _page(arranging.begin(mission, empty=body.empty, map_number=body.map, settings=body.settings))

    @app.post("/api/positions/changes")
    def change_position(body: PositionChange) -> replies.PositionPage:
        arranged = arranging.read(body.text)
        arranged = arranging.corrected(arranged, body.correction) if body.correction else arranged
        return _page(arranging.at_stage(arranged, body.phase) if body.phase else arranged)

    @app.post("/api/positions/orders")
    def ask_the_enemy(body: AskTheEnemy) -> replies.EnemyTurn:
        seed = new_seed() if body.seed is None else body.seed
        arranged = arranging.read(body.text, seed)
        policy = opponent(
            "standard" if body.policy in (HUMAN, NEUTRALS_ONLY) else body.policy, arranged.position.mission, policies
        )
        played, after = arranging.enemy_turn(arranged, policy, seed)
        world = played.after.seen_by(played.after.setup.info.player)
        return {
            "passages": [scenes.passage(passage, world, {}) for passage in played.passages],
            "scene": scenes.scene(world),
            "after": _shown(after._replace(notices=[*played.faults, *after.notices])),
        }

    @app.post("/api/positions/games")
    def play_from_position(body: PlayFromPosition) -> replies.Created:
        position = arranging.read(body.text).position
        ours = body.mode == "table" and settle_box(position.mission.game, None) == STAND_INS
        setup = positions.prepare(position, Mode(body.mode), real=body.real, stand_ins=ours)
        policy = opponent(body.policy, position.mission, policies)
        with located("The position"):
            positions.check(position, setup)
        start = partial(saved_games.start, setup, policy=policy, seed=body.seed, position=position, paced=True)
        return {"id": games.adopt(start)}


def _page(arranged: Arrangement) -> replies.PositionPage:
    mission = arranged.position.mission
    every_map = setups.prepare(mission, Mode.POSITION)
    own_box = mission.game.terms.confirms and settle_box(mission.game, None) != STAND_INS
    return {"stage": stage_with_photos(every_map), "position": _shown(arranged), "own_box": own_box}


def _shown(arranged: Arrangement) -> replies.Arranged:
    info = arranged.whole.setup.info
    world = arranged.whole.seen_by(info.player)
    fix = prompts.correctable(world, info.player)
    return {
        "text": arranged.text,
        "file": positions.as_text(arranged.given),
        "scene": scenes.scene(world),
        "fix": {**fix, "types": _told_apart(world, fix["types"])},
        "phase": world[RESUME_AT] or info.player,
        "phases": {START: "Its start", info.player: "My phase", info.opponent: "The enemy's"},
        "notices": arranged.notices,
    }


def _told_apart(world: World, types: Mapping[str, str]) -> dict[str, str]:
    """The types that may be added, each with its id where another has the same name."""
    names = list(types.values())
    addable = {kind: name for kind, name in types.items() if kind not in world.setup.info.fixtures}
    return {kind: f"{name} {kind.upper()}" if names.count(name) > 1 else name for kind, name in addable.items()}
