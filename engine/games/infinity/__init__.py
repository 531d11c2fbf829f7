"""Infinity N5, with its four core scenarios and the seven Dire Foes missions."""

from opfor.engine.games.infinity.game import Infinity

GAME = Infinity()
