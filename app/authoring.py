"""Everything that a new game needs. These names keep working from release to release; the modules behind them may move.

docs/new-game.md describes them.
"""

from opfor.ai.playbook import Playbook
from opfor.ai.trees.vocabulary import Cannot, Plan, Situation, Target, Vocabulary
from opfor.ai.trees.words import COMMON
from opfor.engine.content.game import Game, Terms
from opfor.engine.content.mission_spec import MissionSpec
from opfor.engine.core import D6, PRINTED, RULING, STAND_IN, YOURS, Choose, Draft, Rules, World, declare_mark
from opfor.engine.core.dice import Die
from opfor.engine.core.events import Acted, Killed, Noted, PhaseStarted, Wounded
from opfor.engine.core.rules import SET_UP, TURN_END, TURN_START
from opfor.engine.core.trackers import Counter, Flag
from opfor.engine.tactics.actions import Action
from opfor.engine.tactics.commands import Commands
from opfor.engine.tactics.executor import activate_for
from opfor.engine.tactics.harm import wound
from opfor.engine.tactics.orders import Orders

__all__ = [
    "COMMON", "D6", "PRINTED", "RULING", "SET_UP", "STAND_IN", "TURN_END", "TURN_START", "YOURS", "Acted", "Action",
    "Cannot", "Choose", "Commands", "Counter", "Die", "Draft", "Flag", "Game", "Killed", "MissionSpec", "Noted",
    "Orders", "PhaseStarted", "Plan", "Playbook", "Rules", "Situation", "Target", "Terms", "Vocabulary", "World",
    "Wounded", "activate_for", "declare_mark", "wound",
]  # fmt: skip
