"""Specialists fetch the boxes early, and take them home and out of sight."""

from itertools import islice

from opfor.ai.games.infinity.evaluation import best_spots
from opfor.ai.games.infinity.objectives import Objective, Objectives, doing
from opfor.engine.core import Figure, World
from opfor.engine.games.infinity.missions.supplies import BOX, CARRIES, TAKE
from opfor.engine.games.infinity.rules import core


def objectives(world: World, trooper: Figure) -> Objectives:
    if CARRIES in trooper.marks:
        (north, south), rows = core.deployment_zone(world, trooper.side), core.table(world).spots[:, 1]
        is_home = core.is_in_deployment_zone(world, trooper, trooper.side)
        points = (
            (trooper.location,)
            if is_home
            else tuple(islice(best_spots(world, trooper, (rows > north + 1) & (rows < south - 1)), 1))
        )
        yield Objective(
            0.3 if is_home or world.turn >= core.ROUNDS else 1.3,
            "get its Supply Box to safety",
            points,
            reached=is_home,
        )
        return
    for thing in world.on_board():
        if thing.type == BOX or (CARRIES in thing.marks and core.is_null(thing)):
            yield from (task._replace(carried=True) for task in doing(world, trooper, TAKE, thing.id, 3.5))


def worth(world: World, trooper: Figure) -> float:
    return 2.2 * (CARRIES in trooper.marks)
