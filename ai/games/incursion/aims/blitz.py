"""The Bomberzombies make for the armory, with the Drohnes to clear the way. The Allies meet them outside it."""

from collections.abc import Iterator

from opfor.ai.games.incursion.tactics.aiming import Aim, near, place
from opfor.engine.games.incursion.core import ALLIES
from opfor.engine.games.incursion.missions.blitz import BOMBER
from opfor.engine.games.incursion.regular.weapons import FIRE
from opfor.engine.world import Figure, World


def aims(world: World, model: Figure) -> Iterator[Aim]:
    armory = place(world, "armory")
    if model.side == ALLIES:
        yield Aim("guard the armory", near(world, armory, 4), pull=0.2)
        return
    if model.type == BOMBER:
        yield Aim("blow up the armory", armory, value=30, do="detonate", pull=0.3)
    else:
        yield Aim("clear the way to the armory", near(world, armory, 1), pull=0.4)
    if not near(world, armory, 6).isdisjoint(world[FIRE]):
        yield Aim("put out the fires", near(world, place(world, "terminal"), 1), value=1.5, do="douse", pull=0.05)


def bounty(world: World, model: Figure) -> float:
    return 4 * (model.type == BOMBER)
