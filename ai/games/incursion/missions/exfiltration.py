"""The Allies make for the lift together. The Germans' guns wait for them near it, and the rest go to meet them."""

from opfor.ai.games.incursion.tactics.objectives import Objective, Objectives, near, place, stands_guard
from opfor.engine.core import Figure, World
from opfor.engine.games.incursion.rules.core import ALLIES

_PATIENCE = 9
"""After this turn the Germans' guns go looking for Allies who hang back."""


def objectives(world: World, model: Figure) -> Objectives:
    lift = place(world, "lift")
    if model.side == ALLIES:
        yield Objective("leave by the lift", lift, value=8, pull=0.35)
    elif stands_guard(world, model, lift, until=_PATIENCE, alarm=4):
        yield Objective("guard the way to the lift", near(world, lift, 8), pull=0.2)


def extra_value(world: World, model: Figure) -> float:
    return 6 * (model.side == ALLIES and model.at in place(world, "lift"))
