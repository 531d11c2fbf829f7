"""The Allies make for the lift together. The Germans' guns wait for them near it, and the rest go to meet them."""

from collections.abc import Iterator

from opfor.ai.games.incursion.tactics.aiming import Aim, near, place
from opfor.engine.games.incursion.core import ALLIES
from opfor.engine.world import Figure, World


def aims(world: World, model: Figure) -> Iterator[Aim]:
    lift = place(world, "lift")
    if model.side == ALLIES:
        yield Aim("reach the lift", lift, value=8, pull=0.35)
    elif world.base(model, "rof") and not any(enemy.at in near(world, lift, 4) for enemy in world.on_board(ALLIES)):
        yield Aim("guard the way to the lift", near(world, lift, 8), pull=0.2)


def bounty(world: World, model: Figure) -> float:
    return 6 * (model.side == ALLIES and model.at in place(world, "lift"))
