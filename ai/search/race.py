"""Judging a position as a race, which the side that needs fewer turns is winning."""

from typing import NamedTuple

from opfor.engine.core import World

_WON = 8.0


class Race(NamedTuple):
    """About how many turns a side and its enemy each need to win, along their chains of objectives."""

    ours: float
    theirs: float
    material: float = 0.0
    """The turns that the side's figures and resources are worth beyond its enemy's. They are only a means."""

    def standing(self, world: World, side: str) -> float:
        """The side's lead in turns. A game that is over outweighs any lead."""
        winner = world.result and world.result.winner
        lead = self.theirs - self.ours + self.material
        return lead if not winner else lead / 4 + (_WON if winner == side else -_WON)
