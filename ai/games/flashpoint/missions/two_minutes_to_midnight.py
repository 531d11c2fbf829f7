"""Two Minutes to Midnight: escort the Devastator in, turn off the Turrets in passing, and set it off from the door."""

from opfor.ai.games.flashpoint.explosives import devastator_job
from opfor.ai.games.flashpoint.team import Job, Team, disable_turret, leave, task
from opfor.engine.core import Figure, World
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.action_tokens import ORDER_TOKEN, tokens_left
from opfor.engine.games.flashpoint.rules.special.devastator import DROPPED, EXPLODED, PLACED


class Operatives(Team):
    def job(self, world: World, operative: Figure) -> Job:
        if world[EXPLODED]:
            return leave(world)
        if world[PLACED]:
            return task(world, "trigger", "It detonates the Devastator.")
        turrets, escorts = core.of_type(world, core.TURRET), core.operatives(world)
        spare = DROPPED.name not in operative.marks and escorts[1:] and operative == escorts[-1]
        if turrets and spare and tokens_left(world, operative, ORDER_TOKEN) and not world[core.ALARM]:
            return disable_turret(world, turrets[0])
        return devastator_job(world)
