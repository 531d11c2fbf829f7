"""The names that all of Incursion's rules share."""

from typing import cast

from opfor.engine.rules import Rules
from opfor.engine.trackers import Counter, Flag, Names
from opfor.engine.world import ACTIVATED as ACTIVATED
from opfor.engine.world import World
from opfor.maps.grid.board import GridBoard

ALLIES, GERMANS = "allies", "germans"

rules = Rules()

REINFORCEMENTS, PHASE_START = "reinforcements", "phase start"
"""Moments: after turn bidding, and as each side's action phase begins."""

CP = rules.track(Counter("cp", label="CP"))
INTELLIGENCE_USED = rules.track(Flag("intelligence-used", label="Allied Intelligence used"))
HAND = rules.track(Names("hand", label="Hand", among=lambda world: world.data.entries("card")))
DUE = rules.track(Names("due", label="Due to arrive", among=lambda world: world.data.entries("type")))

REACTION_FIRE, PRONE = "reaction_fire", "prone"
MARKS = {REACTION_FIRE: "on reaction fire", PRONE: "prone", ACTIVATED: "has acted"}


def grid(world: World) -> GridBoard:
    return cast(GridBoard, world.board)


def other_side(side: str) -> str:
    return GERMANS if side == ALLIES else ALLIES
