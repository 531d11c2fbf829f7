"""Dawn of a New Horror: one Operative works the terminal once another is at the door."""

from opfor.ai.games.flashpoint.team import Errand, Team, leave, task
from opfor.ai.view import View
from opfor.engine.core.figures import Figure
from opfor.engine.games.flashpoint.missions.dawn_of_a_new_horror import BREACHED, OBJECTIVE, TERMINAL, security_doors
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.deeds import MOVEMENT_TOKEN, tokens_left


class Operatives(Team):
    def errand(self, view: View, operative: Figure) -> Errand:
        world = view.world
        if world[BREACHED]:
            return task(world, "take", 'It goes for the "?" token.') if world[OBJECTIVE] else leave(world)
        team, door = [f for f in view.friends if core.DOWNED not in f.marks], security_doors(world)[0]
        outside = [zone for zone in world.board.doors[door].between if zone not in world.place("security-room")]
        if not world[TERMINAL] or operative not in team[len(team) // 2 :]:
            return Errand("It goes to the Security Room's door.", outside, [("open", door)])
        errand = task(world, "unlock", 'It goes to sabotage the "!" token.')
        alone = len(team) == 1 and tokens_left(world, operative, MOVEMENT_TOKEN) > 1
        return errand if alone or any(friend.at in outside for friend in team) else errand._replace(acts=())
