"""A zombie that smells nobody patrols by the die, which is a rule and no tactic."""

from opfor.engine.games.incursion.missions.no_more_noise import LOCKED
from opfor.engine.games.incursion.points import ARRIVED
from opfor.engine.world import Figure, World


def scripted(world: World, model: Figure) -> bool:
    return LOCKED not in model.marks and ARRIVED not in model.marks
