"""Patrols follow the book, since their die roll is a rule. So do locked-on zombies, which may roll for more AP that
way. Tactics only choose whom a zombie strikes."""

from opfor.engine.core import Figure, World
from opfor.engine.games.incursion.missions.no_more_noise import LOCKED
from opfor.engine.games.incursion.rules.points import ARRIVED
from opfor.engine.games.incursion.rules.sight import adjacent


def is_scripted(world: World, model: Figure) -> bool:
    if LOCKED in model.marks:
        return sum(adjacent(world, model, enemy) for enemy in world.enemies(model.side)) < 2
    return ARRIVED not in model.marks
