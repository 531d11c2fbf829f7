"""Getting the Devastator to its target, for the Operatives' policies."""

from opfor.ai.games.flashpoint.team import Errand, task
from opfor.engine.core.world import World
from opfor.engine.games.flashpoint.rules.special.devastator import DROPPED


def devastator_errand(world: World) -> Errand:
    """Whoever does not carry it goes along as an escort."""
    if world[DROPPED]:
        return task(world, "recover", "It goes to pick the Devastator up.")
    return task(world, "place", "It helps to bring the Devastator to its target.")
