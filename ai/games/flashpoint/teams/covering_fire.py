"""Covering Fire: the Assault team fights from cover, while the Covert team slips in to the Engineer."""

from opfor.ai.games.flashpoint.team import Errand, Team, leave, task
from opfor.ai.view import View
from opfor.engine.core.figures import Figure
from opfor.engine.core.world import World
from opfor.engine.games.flashpoint.missions.covering_fire import ENGINEER, SOLDIER, SUBDUED
from opfor.engine.games.flashpoint.rules import core, moving


class Operatives(Team):
    def errand(self, view: View, operative: Figure) -> Errand | None:
        world = view.world
        if operative.type == SOLDIER:
            return None
        if world[core.ACHIEVED]:
            return leave(world)
        covert = [friend for friend in view.friends if {core.EXPOSED, core.DOWNED}.isdisjoint(friend.marks)]
        if core.EXPOSED in operative.marks and (covert or not world[core.ALARM]):
            tiles = world.place("assault-tiles")
            return Errand("It draws the enemy's fire.", [zone for zone in tiles if moving.offers_cover(world, zone)])
        if world[SUBDUED]:
            return task(world, "interrogate", "It interrogates the Engineer.")
        return task(world, "subdue", "It goes to subdue the Engineer.")

    def worth(self, world: World, operative: Figure, target: Figure) -> float:
        return 0 if target.id == ENGINEER else super().worth(world, operative, target)
