"""Death's Construction: split up to kill the Technicians before they do much, and then turn on the Juggernaut."""

from opfor.ai.games.flashpoint.team import Errand, Team, hunt, task
from opfor.ai.view import View
from opfor.engine.core.figures import Figure
from opfor.engine.core.world import World
from opfor.engine.games.flashpoint.missions.deaths_construction import ASSIMILATED, ATTEMPTED, JUGGERNAUT, technicians
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.attacks import Weapon, strength


class Operatives(Team):
    def errand(self, view: View, operative: Figure) -> Errand | None:
        world, team, juggernaut = view.world, core.team(view.world), JUGGERNAUT.figure(view.world)
        if working := technicians(world):
            return hunt(world, operative, [working[team.index(operative) % len(working)]], "It goes for a Technician.")
        if juggernaut is None:
            return super().errand(view, operative)
        errand = task(world, "disrupt", "It goes to strip the Juggernaut of what it has assimilated.")
        hampered = world[ASSIMILATED] and strength(Weapon(world, operative), juggernaut).damage <= 1
        if hampered and operative.at and errand.zones and not world[ATTEMPTED]:
            nearest = min(core.operatives(world), key=lambda op: world.board.distance(op.location, errand.zones[0]))
            if nearest.id == operative.id:
                return errand
        return hunt(world, operative, [juggernaut], "It gets the Juggernaut in its sights.")

    def worth(self, world: World, operative: Figure, target: Figure) -> float:
        return super().worth(world, operative, target) * (5 if target.type == core.TECHNICIAN else 1)
