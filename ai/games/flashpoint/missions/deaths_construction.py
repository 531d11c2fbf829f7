"""Death's Construction: split up to kill the Technicians before they do much, and then turn on the Juggernaut."""

from opfor.ai.games.flashpoint.team import Job, Team, hunt, task
from opfor.engine.core import Figure, World
from opfor.engine.games.flashpoint.missions.deaths_construction import ASSIMILATED, ATTEMPTED, JUGGERNAUT, technicians
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.attacks import Weapon, strength


class Operatives(Team):
    def job(self, world: World, operative: Figure) -> Job | None:
        team, juggernaut = core.team(world), JUGGERNAUT.figure(world)
        if working := technicians(world):
            rank = team.index(operative) if operative in team else 0
            return hunt(world, operative, [working[rank % len(working)]], "It goes for a Technician.")
        if juggernaut is None:
            return super().job(world, operative)
        job = task(world, "disrupt", "It goes to strip the Juggernaut of what it has assimilated.")
        hampered = world[ASSIMILATED] and strength(Weapon(world, operative), juggernaut).damage <= 1
        if hampered and operative.at and job.zones and not world[ATTEMPTED]:
            nearest = min(core.operatives(world), key=lambda op: world.board.distance(op.location, job.zones[0]))
            if nearest.id == operative.id:
                return job
        return hunt(world, operative, [juggernaut], "It gets the Juggernaut in its sights.")

    def priority(self, world: World, target: Figure) -> float:
        return super().priority(world, target) * (5 if target.type == core.TECHNICIAN else 1)
