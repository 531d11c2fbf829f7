"""Making Fight Berserker!: turn the Turrets off, and hold the ways in, so that no enemy stops in the centre."""

from opfor.ai.games.flashpoint.team import Errand, Team, task
from opfor.ai.view import View
from opfor.engine.core.figures import Figure
from opfor.engine.core.world import World
from opfor.engine.games.flashpoint.missions.making_fight_berserker import UPLOADED
from opfor.engine.games.flashpoint.rules import core, moving


class Operatives(Team):
    def errand(self, view: View, operative: Figure) -> Errand:
        world = view.world
        team, turrets = core.operatives(world), core.of_type(world, core.TURRET)
        rank = team.index(operative) if operative in team else 0
        if turrets and world.turn == 1 and rank == len(team) - 1:
            return Errand("It goes to disable a Turret.", world.place("scanner"), [("disable", turrets[0].id)])
        centre = world.place("centre")[0]
        nearest = min(team, key=lambda friend: world.board.distance(friend.location, centre), default=None)
        if world.turn > 1 and not world[UPLOADED] and operative == nearest:
            return task(world, "upload", "It maintains the upload.")
        around = list(moving.ways(world, centre))
        posts = sorted(around, key=lambda zone: not world.board.doors.keys() & moving.ways(world, zone).values())
        return Errand("It holds a way in.", [posts[rank % len(posts)]])

    def worth(self, world: World, operative: Figure, target: Figure) -> float:
        return super().worth(world, operative, target) * (3 if not world.base(target, "range") else 1)
