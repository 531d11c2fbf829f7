"""Covering Fire: the Assault team fights from cover, while the Covert team slips in to the Engineer."""

from opfor.ai.games.flashpoint.team import Job, Team, leave, task
from opfor.engine.core import Figure, World
from opfor.engine.games.flashpoint.missions.covering_fire import ENGINEER, SOLDIER, SUBDUED
from opfor.engine.games.flashpoint.rules import core, moving


class Operatives(Team):
    def job(self, world: World, operative: Figure) -> Job | None:
        if operative.type == SOLDIER:
            return None
        if world[core.ACHIEVED]:
            return leave(world)
        covert = [f for f in world.in_play(operative.side) if {core.EXPOSED, core.DOWNED}.isdisjoint(f.marks)]
        if core.EXPOSED in operative.marks and (covert or not world[core.ALARM]):
            tiles = world.place("assault-tiles")
            return Job("It draws the enemy's fire.", [zone for zone in tiles if moving.offers_cover(world, zone)])
        if world[SUBDUED]:
            return task(world, "interrogate", "It interrogates the Engineer.")
        return task(world, "subdue", "It goes to subdue the Engineer.")

    def priority(self, world: World, target: Figure) -> float:
        return 0 if target.id == ENGINEER else super().priority(world, target)
