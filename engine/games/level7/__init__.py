"""Level 7 [Omega Protocol], with the five missions of Extreme Prejudice."""

from opfor.engine.games.level7.game import Level7

GAME = Level7()
