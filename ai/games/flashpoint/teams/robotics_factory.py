"""Robotics Factory: the data first, while the base is quiet, then the Devastator, and then out."""

from opfor.ai.games.flashpoint.delivery import devastator_errand
from opfor.ai.games.flashpoint.team import Errand, Team, leave, task
from opfor.ai.view import View
from opfor.engine.core.figures import Figure
from opfor.engine.core.world import World
from opfor.engine.games.flashpoint.missions.robotics_factory import DATA, DATABASE, technicians
from opfor.engine.games.flashpoint.rules.deeds import MOVEMENT_TOKEN, tokens_left
from opfor.engine.games.flashpoint.rules.moving import ways
from opfor.engine.games.flashpoint.rules.special.devastator import DROPPED, EXPLODED, PLACED


class Operatives(Team):
    def errand(self, view: View, operative: Figure) -> Errand:
        world = view.world
        if world[DATABASE]:
            return task(world, "hack", "It goes to hack the database.")
        if world[DATA]:
            return task(world, "take", "It goes to pick the data up.")
        if world[EXPLODED] or bool(world[PLACED]):
            return leave(world)
        errand = devastator_errand(world)
        if not world[DROPPED] and DROPPED.name not in operative.marks:
            return Errand("It covers the Devastator's carrier.", list(ways(world, errand.zones[0])))
        # The carrier must still be able to step out of the blast.
        return errand if world[DROPPED] or tokens_left(world, operative, MOVEMENT_TOKEN) else errand._replace(acts=())

    def worth(self, world: World, operative: Figure, target: Figure) -> float:
        return super().worth(world, operative, target) * (2 if target in technicians(world) else 1)
