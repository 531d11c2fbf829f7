"""Making Fight Berserker!: turn the Turrets off, and hold the ways in, so that no enemy stops in the centre."""

from opfor.ai.games.flashpoint.team import Job, Team, disable_turret, task
from opfor.engine.core import Figure, World
from opfor.engine.games.flashpoint.missions.making_fight_berserker import UPLOADED
from opfor.engine.games.flashpoint.rules import core, moving


class Operatives(Team):
    def job(self, world: World, operative: Figure) -> Job:
        team, turrets = core.operatives(world), core.of_type(world, core.TURRET)
        rank = team.index(operative) if operative in team else 0
        if turrets and world.turn == 1 and rank == len(team) - 1:
            return disable_turret(world, turrets[0])
        centre = world.place("centre")[0]
        nearest = min(team, key=lambda friend: world.board.distance(friend.location, centre), default=None)
        if world.turn > 1 and not world[UPLOADED] and operative == nearest:
            return task(world, "upload", "It maintains the upload.")
        around = list(moving.ways(world, centre))
        posts = sorted(around, key=lambda zone: not world.board.doors.keys() & moving.ways(world, zone).values())
        return Job("It holds a way in.", [posts[rank % len(posts)]])

    def priority(self, world: World, target: Figure) -> float:
        return super().priority(world, target) * (3 if not world.base(target, "range") else 1)
