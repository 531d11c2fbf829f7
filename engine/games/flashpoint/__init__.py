"""Earth Under Siege: Flashpoint, with the missions of the *World Killer Expansion Rulebook*."""

from opfor.engine.games.flashpoint.game import Flashpoint

GAME = Flashpoint()
