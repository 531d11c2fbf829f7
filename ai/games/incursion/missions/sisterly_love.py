"""The Grunts keep to their orders, and to the Bangalore, until Gretel is out. Either sister's death wins."""

from opfor.ai.games.incursion.tactics.objectives import Objective, Objectives
from opfor.engine.core import Figure, World
from opfor.engine.games.incursion.missions.sisterly_love import ESCAPED, SISTERS


def is_scripted(world: World, model: Figure) -> bool:
    return model.type == "ape-grunt" and not world[ESCAPED]


def objectives(world: World, model: Figure) -> Objectives:
    yield Objective("hunt the sisters", frozenset(f.location for f in world.on_board() if f.type in SISTERS), pull=0.4)


def extra_value(world: World, model: Figure) -> float:
    return 20 * (model.type in SISTERS)
