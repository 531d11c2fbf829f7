"""The Allies make for a shot at the Pinger. The Germans' guns wait for them near it, and the rest go to meet them."""

from opfor.ai.games.incursion.tactics.objectives import Objective, Objectives, near, overlooking, stands_guard
from opfor.engine.core import Figure, World
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.games.incursion.missions.special_relationship import PINGER
from opfor.engine.games.incursion.rules.core import ALLIES

_PATIENCE = 12
"""The Germans win only by killing, so after this turn their guns go looking for Allies who hang back."""


def objectives(world: World, model: Figure) -> Objectives:
    for pinger in world.on_board(NEUTRAL):
        square = pinger.location
        if model.side == ALLIES:
            yield Objective("destroy the Pinger", overlooking(world, square), 15, "shoot", pinger.id, pull=0.4)
        elif stands_guard(world, model, [square], until=_PATIENCE, alarm=8):
            yield Objective("guard the Pinger", near(world, [square], 9), pull=0.2)


def extra_value(world: World, model: Figure) -> float:
    return 30 * (model.type == PINGER)
