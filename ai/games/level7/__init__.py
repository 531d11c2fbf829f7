"""Level 7's overseer, in three strengths, and a policy for the commandos."""

from pathlib import Path

from opfor.ai.games.level7 import spending
from opfor.ai.games.level7.judgement import JUDGEMENT
from opfor.ai.games.level7.squad import Squad
from opfor.ai.games.level7.words import WORDS
from opfor.ai.playbook import Playbook, for_the_player, from_trees
from opfor.ai.trees.files import spliced
from opfor.engine.content.mission import Mission

__all__ = ["PLAYBOOK", "spending"]  # importing `spending` adds its words to the vocabulary

_TREES = Path(__file__).parent / "trees"


def trees_for(mission: Mission) -> str:
    return spliced(_TREES / "standard.toml", mission, f"The overseer in {mission.title}")


_POLICIES = {"standard": for_the_player(Squad), "easy": from_trees(_TREES / "easy.toml")}
PLAYBOOK = Playbook(WORDS, trees_for, _POLICIES, JUDGEMENT)
