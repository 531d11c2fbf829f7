"""The world, questions, dice, decks, effects and the log. This package knows no game and no policy."""

from opfor.engine.catalogue import find_mission
from opfor.engine.positions import load_position
from opfor.engine.questions import Option, Question
from opfor.engine.world import Figure

__all__ = ["Figure", "Option", "Question", "find_mission", "load_position"]
