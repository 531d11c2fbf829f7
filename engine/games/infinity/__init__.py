"""Infinity N3, with the seven Dire Foes missions."""

from opfor.engine.games.infinity.game import Infinity

GAME = Infinity()
