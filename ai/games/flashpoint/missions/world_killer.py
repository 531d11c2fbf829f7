"""The World Killer: fetch the token while the base is quiet, go into the hangar together, and spread out."""

from opfor.ai.games.flashpoint.team import Job, Team, hunt, spread_out, task
from opfor.engine.core import Figure, World
from opfor.engine.games.flashpoint.missions.world_killer import ACTIVE, OBJECTIVE, RISEN, SCANNERS, WORLD_KILLER
from opfor.engine.games.flashpoint.rules import core

_TOO_TENSE = 4
"""With this much on the Escalation Track, there is no time left for the token."""


class Operatives(Team):
    def job(self, world: World, operative: Figure) -> Job:
        hangar = world.place("hangar")
        if not world[ACTIVE] and world[OBJECTIVE] and world[core.ESCALATION] < _TOO_TENSE:
            return task(world, "take", "It fetches the Objective token.")
        if operative.at not in hangar:
            return Job("It makes for the hangar.", hangar)
        if world[RISEN] and world[SCANNERS[core.VULNERABLE]] and operative == core.operatives(world)[0]:
            return task(world, "expose", "It goes to override the World Killer's shielding.")
        job = hunt(world, operative, core.of_type(world, WORLD_KILLER), "It gets the World Killer in its sights.")
        return spread_out(world, operative, job, hangar)

    def priority(self, world: World, target: Figure) -> float:
        return super().priority(world, target) * (2 if target.type == WORLD_KILLER else 1)
