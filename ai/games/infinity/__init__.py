"""An Infinity player in three strengths, for either side."""

from pathlib import Path

from opfor.ai.games.infinity.card_words import WORDS
from opfor.ai.games.infinity.look_ahead import LOOK_AHEAD
from opfor.ai.playbook import Playbook, from_trees
from opfor.ai.trees.files import with_mission_branches

_TREES = Path(__file__).parent / "trees"
_POLICIES = {name: from_trees(_TREES / f"{name}.toml", either_side=True) for name in ("standard", "easy")}
_CARDS = with_mission_branches(Path(__file__).parent / "cards" / "core.toml", "The cards for {}")
PLAYBOOK = Playbook(
    WORDS, with_mission_branches(_TREES / "standard.toml", "A player of {}"), _POLICIES, LOOK_AHEAD, cards=_CARDS
)
