"""A patrol goes by the die, which is a rule and no tactic. A locked-on zombie does best to run as the book says, since
it may roll for more AP, so tactics choose only whom it strikes."""

from opfor.engine.core.figures import Figure
from opfor.engine.core.world import World
from opfor.engine.games.incursion.missions.no_more_noise import LOCKED
from opfor.engine.games.incursion.rules.points import ARRIVED
from opfor.engine.games.incursion.rules.sight import adjacent


def scripted(world: World, model: Figure) -> bool:
    if LOCKED in model.marks:
        return sum(adjacent(world, model, enemy) for enemy in world.enemies(model.side)) < 2
    return ARRIVED not in model.marks
