"""Crossfire: wreck the truck on the move, and then hunt down the rest."""

from opfor.ai.games.flashpoint.team import Errand, Team, hunt
from opfor.ai.view import View
from opfor.engine.core.figures import Figure
from opfor.engine.core.world import World
from opfor.engine.games.flashpoint.rules import core, roads
from opfor.engine.games.flashpoint.rules.special import convoy


class Operatives(Team):
    def errand(self, view: View, operative: Figure) -> Errand:
        world, truck = view.world, convoy.token(view.world)
        if truck is None or roads.DISABLED in truck.marks:
            return hunt(world, operative, view.enemies, "It hunts the enemy.")
        if truck.at:
            return hunt(world, operative, [truck], "It gets the truck in its sights.")
        if not (route := roads.routes(world, truck).get(world.place("road-end")[0])):
            return hunt(world, operative, view.enemies, "It hunts the enemy.")
        expected = truck._replace(at=route[: world.stat(truck, "speed")][-1])
        return hunt(world, operative, [expected], "It goes to meet the truck.")

    def worth(self, world: World, operative: Figure, target: Figure) -> float:
        truck = convoy.token(world)
        if truck is None or roads.DISABLED in truck.marks:
            return super().worth(world, operative, target)
        if target.id == truck.id:
            return 5.0
        return super().worth(world, operative, target) * core.is_aware(world, target) / 2
