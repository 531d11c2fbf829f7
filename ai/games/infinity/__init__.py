"""An Infinity player in three strengths, for either side."""

from pathlib import Path

from opfor.ai.games.infinity.judgement import JUDGEMENT
from opfor.ai.games.infinity.words import WORDS
from opfor.ai.playbook import Playbook, from_trees
from opfor.ai.trees.files import spliced
from opfor.engine.content.mission import Mission

_TREES = Path(__file__).parent / "trees"


def trees_for(mission: Mission) -> str:
    return spliced(_TREES / "standard.toml", mission, f"A player of {mission.title}")


_POLICIES = {name: from_trees(_TREES / f"{name}.toml", either_side=True) for name in ("standard", "easy")}
PLAYBOOK = Playbook(WORDS, trees_for, _POLICIES, JUDGEMENT)
