"""Crossfire: wreck the truck on the move, and then hunt down the rest."""

from opfor.ai.games.flashpoint.team import Job, Team, hunt, hunt_enemies
from opfor.engine.core import Figure, World
from opfor.engine.games.flashpoint.rules import core, roads
from opfor.engine.games.flashpoint.rules.special import convoy


class Operatives(Team):
    def job(self, world: World, operative: Figure) -> Job:
        truck = convoy.token(world)
        if truck is None or roads.DISABLED in truck.marks:
            return hunt_enemies(world, operative)
        if truck.at:
            return hunt(world, operative, [truck], "It gets the truck in its sights.")
        route = roads.routes(world, truck).get(world.place("road-end")[0], ())
        if not (driven := route[: world.stat(truck, "speed")]):
            return hunt_enemies(world, operative)
        return hunt(world, operative, [truck._replace(at=driven[-1])], "It goes to meet the truck.")

    def priority(self, world: World, target: Figure) -> float:
        truck = convoy.token(world)
        if truck is None or roads.DISABLED in truck.marks:
            return super().priority(world, target)
        if target.id == truck.id:
            return 5.0
        return super().priority(world, target) * core.is_aware(world, target) / 2
