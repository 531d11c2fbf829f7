"""Hot-Wired to Self-Destruct: barrels first, then the gate, and then the truck."""

from opfor.ai.games.flashpoint.explosives import barrel_job, barrel_priority
from opfor.ai.games.flashpoint.team import Job, Team, leave, task
from opfor.engine.core import Figure, World
from opfor.engine.games.flashpoint.missions.hot_wired_to_self_destruct import DELIVERED, HOT_WIRED, TARGETS, gates
from opfor.engine.games.flashpoint.rules import core, roads


class Operatives(Team):
    def job(self, world: World, operative: Figure) -> Job | None:
        if world[TARGETS] and (job := barrel_job(world, operative, world[TARGETS])):
            return job
        if world[DELIVERED] or not (truck := next(iter(roads.trucks(world)), None)):
            return leave(world)
        if world.closed.intersection(gates(world)) and not core.is_rider(operative):
            return task(world, "gate", "It goes to open the gate.")
        if not world[HOT_WIRED]:
            return task(world, "hot-wire", "It goes to hot-wire the truck.")
        if core.CAB in operative.marks:
            return Job("It drives out.", world.place("extraction"))
        if any(core.DOWNED not in rider.marks for rider in roads.riders(world, truck)):
            return Job("It follows the truck out.", world.place("extraction"))
        return Job("It gets behind the wheel.", truck.footprint, [("cab", "")])

    def priority(self, world: World, target: Figure) -> float:
        return barrel_priority(world, target, world[TARGETS]) or super().priority(world, target)
