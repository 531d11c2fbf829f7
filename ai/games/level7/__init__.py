"""Level 7's overseer, in three strengths, and a policy for the commandos."""

from pathlib import Path

from opfor.ai.games.level7 import spending
from opfor.ai.games.level7.judgement import JUDGEMENT
from opfor.ai.games.level7.squad import Squad
from opfor.ai.games.level7.words import WORDS
from opfor.ai.playbook import Playbook
from opfor.ai.policy import Policy
from opfor.ai.trees.files import read_trees, spliced
from opfor.engine.mission import Mission

__all__ = ["PLAYBOOK", "spending"]  # importing `spending` adds its words to the vocabulary

_TREES = Path(__file__).parent / "trees"


def trees_for(mission: Mission) -> str:
    return spliced(_TREES / "standard.toml", mission, f"The overseer in {mission.title}")


def _squad(mission: Mission, side: str) -> Policy | None:
    return Squad() if side == mission.sheet.player else None


def _easy(mission: Mission, side: str) -> Policy | None:
    text = (_TREES / "easy.toml").read_text(encoding="utf-8")
    return read_trees(text, mission, WORDS) if side == mission.sheet.opponent else None


PLAYBOOK = Playbook(WORDS, trees_for, {"standard": _squad, "easy": _easy}, JUDGEMENT)
