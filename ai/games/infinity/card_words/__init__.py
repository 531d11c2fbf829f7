"""The words of Infinity's behaviour cards. Each names who acts, and does on a table just what its sentence says."""

from opfor.ai.games.infinity.card_words import choices, conditions, fights, tasks
from opfor.ai.games.infinity.words import WORDS

__all__ = ["WORDS", "choices", "conditions", "fights", "tasks"]
