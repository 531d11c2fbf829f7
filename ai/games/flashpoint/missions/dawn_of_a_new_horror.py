"""Dawn of a New Horror: one Operative works the terminal once another is at the door."""

from opfor.ai.games.flashpoint.team import Job, Team, leave, task
from opfor.engine.core import Figure, World
from opfor.engine.games.flashpoint.missions.dawn_of_a_new_horror import BREACHED, OBJECTIVE, TERMINAL, security_doors
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.action_tokens import MOVEMENT_TOKEN, tokens_left


class Operatives(Team):
    def job(self, world: World, operative: Figure) -> Job:
        if world[BREACHED]:
            return task(world, "take", 'It goes for the "?" token.') if world[OBJECTIVE] else leave(world)
        team = [friend for friend in world.in_play(operative.side) if core.DOWNED not in friend.marks]
        door = security_doors(world)[0]
        outside = [zone for zone in world.board.doors[door].between if zone not in world.place("security-room")]
        if not world[TERMINAL] or operative not in team[len(team) // 2 :]:
            return Job("It goes to the Security Room's door.", outside, [("open", door)])
        job = task(world, "unlock", 'It goes to sabotage the "!" token.')
        alone = len(team) == 1 and tokens_left(world, operative, MOVEMENT_TOKEN) > 1
        return job if alone or any(friend.at in outside for friend in team) else job._replace(acts=())
