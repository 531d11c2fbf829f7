"""Robotics Factory: the data first, while the base is quiet, then the Devastator, and then out."""

from opfor.ai.games.flashpoint.explosives import devastator_job
from opfor.ai.games.flashpoint.team import Job, Team, leave, task
from opfor.engine.core import Figure, World
from opfor.engine.games.flashpoint.missions.robotics_factory import DATA, DATABASE, technicians
from opfor.engine.games.flashpoint.rules.action_tokens import MOVEMENT_TOKEN, tokens_left
from opfor.engine.games.flashpoint.rules.moving import ways
from opfor.engine.games.flashpoint.rules.special.devastator import DROPPED, EXPLODED, PLACED


class Operatives(Team):
    def job(self, world: World, operative: Figure) -> Job:
        if world[DATABASE]:
            return task(world, "hack", "It goes to hack the database.")
        if world[DATA]:
            return task(world, "take", "It goes to pick the data up.")
        if world[EXPLODED] or world[PLACED]:
            return leave(world)
        job = devastator_job(world)
        if not world[DROPPED] and DROPPED.name not in operative.marks:
            return Job("It covers the Devastator's carrier.", list(ways(world, job.zones[0])))
        # The carrier must still be able to step out of the blast.
        return job if world[DROPPED] or tokens_left(world, operative, MOVEMENT_TOKEN) else job._replace(acts=())

    def priority(self, world: World, target: Figure) -> float:
        return super().priority(world, target) * (2 if target in technicians(world) else 1)
