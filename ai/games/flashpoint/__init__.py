"""Flashpoint's enemies, which are logic trees, and policies for the Operatives."""

from pathlib import Path

from opfor.ai.games.flashpoint.team import Team
from opfor.ai.games.flashpoint.words import WORDS
from opfor.ai.missions import mission_module
from opfor.ai.playbook import Playbook, for_the_player
from opfor.ai.trees.files import with_mission_branches
from opfor.engine.content.mission import Mission, bundled_missions


def _team_for(mission: Mission) -> Team:
    module = mission_module("flashpoint", mission.name) if mission in bundled_missions(mission.game) else None
    return module.Operatives() if module else Team()


_TREES = with_mission_branches(Path(__file__).parent / "trees" / "core.toml", "The Xethan in {}")
_CARDS = with_mission_branches(Path(__file__).parent / "cards" / "core.toml", "The cards for {}")
PLAYBOOK = Playbook(WORDS, _TREES, {"standard": for_the_player(_team_for)}, cards=_CARDS)
