"""Flashpoint's enemies, which are logic trees, and policies for the Operatives."""

from pathlib import Path

from opfor.ai.games.flashpoint.teams import team_for
from opfor.ai.games.flashpoint.words import WORDS
from opfor.ai.playbook import Playbook
from opfor.ai.trees.files import spliced
from opfor.engine.content.mission import Mission


def trees_for(mission: Mission) -> str:
    return spliced(Path(__file__).parent / "trees" / "core.toml", mission, f"The Xethan in {mission.title}")


PLAYBOOK = Playbook(WORDS, trees_for, {"standard": team_for})
