"""Level 7's overseer, in three strengths, and a policy for the commandos."""

from pathlib import Path

from opfor.ai.games.level7 import card_spending, spending, stacks
from opfor.ai.games.level7.look_ahead import LOOK_AHEAD
from opfor.ai.games.level7.squad import STYLES, Squad
from opfor.ai.games.level7.words import WORDS
from opfor.ai.playbook import Playbook, for_the_player, from_trees
from opfor.ai.trees.files import with_mission_branches

__all__ = ["PLAYBOOK", "card_spending", "spending", "stacks"]  # importing those adds their words to the vocabulary

_TREES = Path(__file__).parent / "trees"
_POLICIES = {"standard": for_the_player(lambda _: Squad()), "easy": from_trees(_TREES / "easy.toml")}
_CARDS = with_mission_branches(Path(__file__).parent / "cards" / "core.toml", "The cards for {}")
PLAYBOOK = Playbook(
    WORDS,
    with_mission_branches(_TREES / "standard.toml", "The overseer in {}"),
    _POLICIES,
    LOOK_AHEAD,
    cards=_CARDS,
    styles=STYLES,
)
