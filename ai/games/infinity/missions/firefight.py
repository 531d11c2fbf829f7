"""Points, Specialists and Lieutenants all count, for whoever loses fewer."""

from opfor.ai.games.infinity.objectives import Objectives
from opfor.engine.core import Figure, World
from opfor.engine.games.infinity.rules import core, pools, roster, setting_up


def objectives(world: World, trooper: Figure) -> Objectives:
    return iter(())


def worth(world: World, trooper: Figure) -> float:
    share = roster.points(world, trooper) / setting_up.points_of_the_game(world)
    return 5 * share + 0.5 * core.is_specialist(world, trooper) + 2 * (trooper.id in world[pools.OPEN_LIEUTENANTS])
