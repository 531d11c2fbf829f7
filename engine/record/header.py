"""A set-up as the first line of a log keeps it."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from opfor.engine.content.catalogue import find_mission
from opfor.engine.core import Mode, Setup
from opfor.engine.core.data import Data
from opfor.engine.core.setup import MissionInfo
from opfor.maps.formats.loading import board_from_json, board_to_json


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


def with_rules(setup: Setup) -> Setup:
    """A stored set-up with today's rules and labels, and with any facts that have been added since."""
    mission = find_mission(setup.info.id).played_as(setup.info.player)
    data = mission.data.with_facts(setup.data.facts)
    return replace(setup, info=mission.info, data=data, rules=mission.rules, mission=mission)
