"""When Gretel gives her AP to a zombie."""

from opfor.ai.games.incursion.tactics.planning import ATTACK, OBJECTIVE, Planner
from opfor.ai.games.incursion.tactics.sizing import Field
from opfor.engine.core.figures import Figure
from opfor.engine.games.incursion.rules.core import is_two_player
from opfor.engine.games.incursion.rules.points import EXTRA, ap_left
from opfor.engine.games.incursion.rules.special.talents import Command
from opfor.engine.tactics.actions import why_not

_WORTH_HER_OWN_AP = 1.0
"""She keeps her AP for a move that is worth this much, and for any attack or objective."""


def zombie_to_command(field: Field, commander: Figure) -> Figure | None:
    """The nearest zombie to the enemy that would turn one more AP into an attack, if she has no better use for it."""
    world = field.world
    if not (is_two_player(world) and commander.at and world.base(commander, "command")):
        return None
    zombies = [
        zombie
        for zombie in world.on_board(field.side)
        if not why_not(world, commander, Command.name, zombie.id)
        if field.gap(zombie) <= ap_left(world, zombie) + 1
    ]
    if not zombies:
        return None
    own = Planner(field, commander).best()
    if own.kind in (ATTACK, OBJECTIVE) or own.value >= _WORTH_HER_OWN_AP:
        return None
    return next((zombie for zombie in sorted(zombies, key=field.gap) if _gains_an_attack(field, zombie)), None)


def _gains_an_attack(field: Field, zombie: Figure) -> bool:
    given = zombie._replace(marks={**zombie.marks, EXTRA: zombie.mark(EXTRA) + 1})
    with_it = Planner(field, given).best()
    return with_it.kind == ATTACK and with_it.value > Planner(field, zombie).best().value + 0.01
