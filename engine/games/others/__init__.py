"""The Others: 7 Sins, with the story of the Apocalypse expansion."""

from opfor.engine.games.others.game import Others

GAME = Others()
