"""A set-up as the first line of a log keeps it."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from opfor.engine.content.catalogue import find_mission, games
from opfor.engine.content.mission import Mission, mission_of
from opfor.engine.content.owners_missions import parse_mission
from opfor.engine.core import Mode, Setup
from opfor.engine.core.data import Data
from opfor.engine.core.setup import MissionInfo
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import MAX_FILE_BYTES
from opfor.maps.formats.loading import board_from_json, board_to_json

MISSION_TEXT = "mission_text"
"""In a log's header: the file of an owner's mission, as it was when the game began."""
POSITION = "position"
"""In a log's header: the position that the game began from, which its first checkpoint holds in full."""


@cache
def _infos() -> TypeAdapter[MissionInfo]:
    return TypeAdapter(MissionInfo)


def setup_to_json(setup: Setup) -> dict[str, Any]:
    return {
        "mode": setup.mode,
        "real": setup.real,
        "stand_ins": setup.stand_ins,
        "sheet": asdict(setup.info) | {"places": {name: p._asdict() for name, p in setup.info.places.items()}},
        "boards": [board_to_json(board) for board in setup.boards],
        "data": setup.data.to_json(),
        **({MISSION_TEXT: text} if (text := mission_of(setup).text) else {}),
    }


def setup_from_json(saved: Mapping[str, Any]) -> Setup:
    """The set-up with no rules, which is enough to view a game."""
    return Setup(
        _infos().validate_python(saved["sheet"]),
        Data.from_json(saved["data"]),
        tuple(map(board_from_json, saved["boards"])),
        Mode(saved["mode"]),
        tuple(saved["real"]),
        stand_ins=saved.get("stand_ins") is True,
    )


def with_rules(setup: Setup, header: Mapping[str, Any]) -> Setup:
    """A stored set-up with today's rules and labels, and with any facts that have been added since."""
    mission = _mission(setup.info.id, header.get(MISSION_TEXT)).played_as(setup.info.player)
    data = mission.data.with_facts(mission.game.migrate_facts(setup.data.facts))
    return replace(setup, info=mission.info, data=data, rules=mission.rules_in(setup.mode), mission=mission)


def _mission(mission_id: str, text: object) -> Mission:
    if text is None:
        return find_mission(mission_id)
    with located("the mission in its header"):
        if not isinstance(text, str) or len(text) > MAX_FILE_BYTES:
            raise InputError("is damaged.")
        return parse_mission(text, games(), mission_id.partition("/")[2])
