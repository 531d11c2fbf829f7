"""Incursion, with the missions of *Incursion: SNAFU*."""

from opfor.engine.games.incursion.game import Incursion

GAME = Incursion()
