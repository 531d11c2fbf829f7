"""Hot-Wired to Self-Destruct: barrels first, then the gate, and then the truck."""

from opfor.ai.games.flashpoint.demolition import barrel_errand, worth_of_a_barrel
from opfor.ai.games.flashpoint.team import Errand, Team, leave, task
from opfor.ai.view import View
from opfor.engine.core.figures import Figure
from opfor.engine.core.world import World
from opfor.engine.games.flashpoint.missions.hot_wired_to_self_destruct import DELIVERED, HOT_WIRED, TARGETS, gates
from opfor.engine.games.flashpoint.rules import core, roads


class Operatives(Team):
    def errand(self, view: View, operative: Figure) -> Errand | None:
        world = view.world
        if world[TARGETS] and (errand := barrel_errand(world, operative, world[TARGETS])):
            return errand
        if world[DELIVERED]:
            return leave(world)
        truck = roads.trucks(world)[0]
        if world.closed.intersection(gates(world)) and not core.is_rider(operative):
            return task(world, "gate", "It goes to open the gate.")
        if not world[HOT_WIRED]:
            return task(world, "hot-wire", "It goes to hot-wire the truck.")
        if core.CAB in operative.marks:
            return Errand("It drives out.", world.place("extraction"))
        if any(core.DOWNED not in rider.marks for rider in roads.riders(world, truck)):
            return Errand("It follows the truck out.", world.place("extraction"))
        return Errand("It gets behind the wheel.", truck.footprint, [("cab", "")])

    def worth(self, world: World, operative: Figure, target: Figure) -> float:
        return worth_of_a_barrel(world, target, world[TARGETS]) or super().worth(world, operative, target)
