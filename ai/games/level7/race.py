"""What each side must still do to win a mission of Level 7."""

from opfor.engine.content.mission_spec import OBJECTIVE
from opfor.engine.core import Figure, World
from opfor.engine.core.figures import DEAD
from opfor.engine.games.level7.rules import core, rooms
from opfor.engine.games.level7.rules.core import COMMANDOS, DOWNED, OVERSEER, is_hunted
from opfor.engine.games.level7.rules.ground import Ground
from opfor.engine.games.level7.rules.spec import Level7Spec
from opfor.engine.tactics.harm import wounds_left
from opfor.maps.grid.reach import union_of

_WHEN_DOWNED = 2
"""About the wounds that kill a downed commando."""


def open_panels(world: World, ground: Ground) -> list[int]:
    """Return the squares of each control panel that can still take a token."""
    spent = world.values.get("tokens", ()) if core.mode(world) == core.HARD else ()
    return [ground.place(panel) for panel in world.values.get("panels", ()) if panel not in spent]


def goal_of_the_commandos(ground: Ground) -> int:
    """Return the squares that the commandos must get to next, or 0 if they have nowhere to go."""
    world = ground.world
    if hunted := [ground.under(enemy) for enemy in world.on_board(OVERSEER) if is_hunted(world, enemy)]:
        return union_of(hunted)
    if known := ground.place(world.setting("exit_by")) or union_of(open_panels(world, ground)):
        return known
    if Level7Spec.of(world).wants not in ("", "hunt"):
        return ground.place(OBJECTIVE)
    hidden = union_of([ground.place(room) for room in world[rooms.HIDDEN]])
    return hidden & union_of([ground.place(zone) for zone in world.places("objective-*")]) or hidden


def wounds_to_kill(world: World, commando: Figure) -> int:
    return max(1, wounds_left(world, commando)) + _WHEN_DOWNED * (DOWNED not in commando.marks)


def victims(world: World) -> list[Figure]:
    """Return the weakest commandos on the map, as many as must yet die for the overseer to win."""
    squad = core.squad(world)
    if world.setting("exit_by"):
        needed = (len(squad) + 1) // 2
    else:
        needed = len(squad) // 2 + 1 if "panels" in world.rules.trackers else len(squad)
    needed -= sum(commando.gone == DEAD for commando in squad)
    return sorted(world.on_board(COMMANDOS), key=lambda commando: wounds_to_kill(world, commando))[: max(1, needed)]
