"""The Allies make for the lift together. The Germans' guns wait for them near it, and the rest go to meet them."""

from collections.abc import Iterator

from opfor.ai.games.incursion.tactics.aiming import Aim, near, place
from opfor.engine.core.figures import Figure
from opfor.engine.core.world import World
from opfor.engine.games.incursion.rules.core import ALLIES

_PATIENCE = 9
"""After this turn the Germans' guns go looking for Allies who hang back."""


def aims(world: World, model: Figure) -> Iterator[Aim]:
    lift = place(world, "lift")
    if model.side == ALLIES:
        yield Aim("leave by the lift", lift, value=8, pull=0.35)
    elif world.base(model, "rof") and _is_worth_guarding(world, lift):
        yield Aim("guard the way to the lift", near(world, lift, 8), pull=0.2)


def _is_worth_guarding(world: World, lift: frozenset[str]) -> bool:
    return world.turn <= _PATIENCE and not any(enemy.at in near(world, lift, 4) for enemy in world.on_board(ALLIES))


def bounty(world: World, model: Figure) -> float:
    return 6 * (model.side == ALLIES and model.at in place(world, "lift"))
