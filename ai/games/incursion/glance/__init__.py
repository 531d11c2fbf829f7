"""The behaviour cards of the two-player missions and of skirmishes, in words that a person judges at a glance.

On a board each word does what its sentence says, and no more: it works out no odds, and scores nothing.
"""

from opfor.ai.games.incursion.glance import attacks, decisions, moves, tasks

__all__ = ["attacks", "decisions", "moves", "tasks"]  # importing them adds to the vocabulary
