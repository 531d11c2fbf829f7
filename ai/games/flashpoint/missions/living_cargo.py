"""Living Cargo: lie in wait for the truck, kill its driver first, and let the prisoners leave first."""

from opfor.ai.games.flashpoint.team import Job, Team, hunt, leave, task
from opfor.engine.core import Figure, World
from opfor.engine.games.flashpoint.missions.living_cargo import CHECKPOINT, captives, checkpoint_team
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.special import convoy
from opfor.maps.zones.parts import TREES


class Operatives(Team):
    def job(self, world: World, operative: Figure) -> Job:
        driver = convoy.driver(world)
        if not captives(world):
            return leave(world)
        if driver and not driver.at:
            return Job("It lies in wait for the truck.", _ambush(world))
        if driver:
            return hunt(world, operative, [driver], "It goes after the driver.")
        if team := checkpoint_team(world):
            return hunt(world, operative, team, "It goes after the checkpoint team.")
        return task(world, "unload", "It goes to let the prisoners out.")

    def priority(self, world: World, target: Figure) -> float:
        if not (world[core.ALARM] or core.of_type(world, core.PRISONERS) or core.AWARE in target.marks):
            return 0.0
        keenness = 4 if convoy.TRUCKER in target.marks else 2 if CHECKPOINT in target.marks else 1
        return super().priority(world, target) * keenness


def _ambush(world: World) -> list[str]:
    """Return the zones of trees that are within shot of the barricade."""
    board, barricade = core.zones(world), world.place("barricade")[0]
    near = (zone for zone in board.graph if board.distance(zone, barricade) <= world.data["type.operative.range"])
    trees = [zone for zone in near if board.terrain(zone) in TREES and board.sees(zone, barricade, world.closed)]
    return trees or list(world.place("insertion"))
