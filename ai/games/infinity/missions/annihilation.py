"""Every point killed or kept counts, and so does each Lieutenant."""

from opfor.ai.games.infinity.objectives import Objectives
from opfor.engine.core import Figure, World
from opfor.engine.games.infinity.rules import pools, roster, setting_up


def objectives(world: World, trooper: Figure) -> Objectives:
    return iter(())


def worth(world: World, trooper: Figure) -> float:
    is_the_leader = trooper.id in (
        *world[pools.LIEUTENANT.get(trooper.side, pools.OPEN_LIEUTENANTS)],
        *world[pools.OPEN_LIEUTENANTS],
    )
    return 4 * roster.points(world, trooper) / setting_up.points_of_the_game(world) + 1.5 * is_the_leader
