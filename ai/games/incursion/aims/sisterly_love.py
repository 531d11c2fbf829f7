"""The Grunts keep to their orders, and to the Bangalore, until Gretel is out. Either sister's death wins."""

from collections.abc import Iterator

from opfor.ai.games.incursion.tactics.aiming import Aim
from opfor.engine.core.figures import Figure
from opfor.engine.core.world import World
from opfor.engine.games.incursion.missions.sisterly_love import ESCAPED, SISTERS


def scripted(world: World, model: Figure) -> bool:
    return model.type == "ape-grunt" and not world[ESCAPED]


def aims(world: World, model: Figure) -> Iterator[Aim]:
    yield Aim("hunt the sisters", frozenset(f.location for f in world.on_board() if f.type in SISTERS), pull=0.4)


def bounty(world: World, model: Figure) -> float:
    return 20 * (model.type in SISTERS)
