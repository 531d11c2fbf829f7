"""The Others' Sins player, in three strengths, and a policy for the heroes."""

from pathlib import Path

from opfor.ai.games.others import card_decisions as card_decisions  # registers its words
from opfor.ai.games.others import card_words as card_words
from opfor.ai.games.others.heroes import STYLES, Heroes
from opfor.ai.games.others.look_ahead import LOOK_AHEAD
from opfor.ai.games.others.words import WORDS
from opfor.ai.playbook import Playbook, for_the_player, from_trees
from opfor.ai.trees.files import with_mission_branches

_TREES = Path(__file__).parent / "trees"
_POLICIES = {"standard": for_the_player(lambda _: Heroes()), "easy": from_trees(_TREES / "easy.toml")}
_CARDS = with_mission_branches(Path(__file__).parent / "cards" / "core.toml", "The cards for {}")
PLAYBOOK = Playbook(WORDS, _TREES, _POLICIES, LOOK_AHEAD, cards=_CARDS, styles=STYLES)
