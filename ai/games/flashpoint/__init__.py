"""Flashpoint's enemies, which are logic trees, and policies for the Operatives."""

from pathlib import Path

from opfor.ai.games.flashpoint.card_words import WORDS
from opfor.ai.games.flashpoint.team import STYLES, Team
from opfor.ai.missions import mission_module
from opfor.ai.playbook import Playbook, for_the_player
from opfor.ai.trees.files import with_mission_branches
from opfor.engine.content.mission import Mission, bundled_missions


def _team_for(mission: Mission) -> Team:
    module = mission_module("flashpoint", mission.name) if mission in bundled_missions(mission.game) else None
    return module.Operatives() if module else Team()


_TREES = with_mission_branches(Path(__file__).parent / "trees" / "core.toml", "The Xethan in {}")
_MOVING = with_mission_branches(Path(__file__).parent / "cards" / "core.toml", "The cards for {}")
_MOVING_IN_A_SKIRMISH = with_mission_branches(Path(__file__).parent / "cards" / "skirmish.toml", "The cards for {}")


def _cards(mission: Mission) -> str:
    """The standard trees, with the first one, for moving, in a form that is short enough for a card."""
    _, _, *others = _TREES(mission).split("[[tree]]")
    return "[[tree]]".join(((_MOVING_IN_A_SKIRMISH if mission.spec.wants else _MOVING)(mission) + "\n", *others))


PLAYBOOK = Playbook(WORDS, _TREES, {"standard": for_the_player(_team_for)}, cards=_cards, styles=STYLES)
