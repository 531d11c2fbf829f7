"""The Others' Sins player, in three strengths, and a policy for the heroes."""

from pathlib import Path

from opfor.ai.games.others.heroes import Heroes
from opfor.ai.games.others.judgement import JUDGEMENT
from opfor.ai.games.others.words import WORDS
from opfor.ai.playbook import Playbook, for_the_player, from_trees

_TREES = Path(__file__).parent / "trees"

PLAYBOOK = Playbook(
    WORDS, _TREES, {"standard": for_the_player(Heroes), "easy": from_trees(_TREES / "easy.toml")}, JUDGEMENT
)
