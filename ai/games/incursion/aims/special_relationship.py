"""The Allies make for a shot at the Pinger. The Germans' guns wait for them near it, and the rest go to meet them."""

from collections.abc import Iterator

from opfor.ai.games.incursion.tactics.aiming import Aim, near, overlooking
from opfor.engine.core.figures import NEUTRAL, Figure
from opfor.engine.core.world import World
from opfor.engine.games.incursion.missions.special_relationship import PINGER
from opfor.engine.games.incursion.rules.core import ALLIES

_PATIENCE = 12
"""The Germans win only by killing, so after this turn their guns go looking for Allies who hang back."""


def aims(world: World, model: Figure) -> Iterator[Aim]:
    for pinger in world.on_board(NEUTRAL):
        square = pinger.location
        if model.side == ALLIES:
            yield Aim("destroy the Pinger", overlooking(world, square), 15, "shoot", pinger.id, pull=0.4)
        elif world.base(model, "rof") and _is_time_to_wait(world, square):
            yield Aim("guard the Pinger", near(world, [square], 9), pull=0.2)


def _is_time_to_wait(world: World, pinger: str) -> bool:
    return world.turn <= _PATIENCE and not any(ally.at in near(world, [pinger], 8) for ally in world.on_board(ALLIES))


def bounty(world: World, model: Figure) -> float:
    return 30 * (model.type == PINGER)
