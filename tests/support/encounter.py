"""A scene for the rules that Incursion's two-player missions share."""

from dataclasses import replace

from opfor.engine.core import Mode, World
from opfor.engine.core.events import Attacked
from support.regular import Stage
from support.stage import CORRIDOR


def encounter(*figures, board=CORRIDOR, **options):
    """Unless it is `at_table`, it is staged as a position is, so that no death ends the game."""
    stage = Stage("exfiltration", *figures, board=board, **options)
    if not options.get("at_table"):
        world = stage.world
        setup = replace(world.setup, mode=Mode.POSITION)
        stage.world = World(setup, world.data, world.figures, world.values, world.closed)
    return stage


def struck(stage):
    """The target of each attack so far, and its wounds."""
    return [(attack.target, attack.wounds) for attack in stage.all(Attacked)]
