"""Allied models with explosives go from entry to entry, and the rest escort them. The Germans go for the launchers."""

from functools import lru_cache

from opfor.ai.games.incursion.tactics.objectives import Objective, Objectives, near, overlooking
from opfor.engine.core import Figure, World
from opfor.engine.games.incursion.missions.things_that_go_boom_in_the_night import entries_left, explosive
from opfor.engine.games.incursion.rules.attacks import LAUNCH
from opfor.engine.games.incursion.rules.core import ALLIES, grid
from opfor.maps.grid.board import GridBoard

_LAUNCHER_RANGE = 8
"""The furthest that a launcher is fired from. It has no limit, but a longer line is too often blocked."""


def objectives(world: World, model: Figure) -> Objectives:
    if model.side != ALLIES:
        return
    if do := explosive(world, model):
        left, reach = entries_left(world), _LAUNCHER_RANGE if do == LAUNCH else world.setting("grenade_range")
        value = 20 if len(left) == 1 else 5 if do == LAUNCH else 4
        for entry in left:
            square, label = world.place(entry)[0], world.setup.info.place_label(entry)
            stands = _in_view(grid(world), square, overlooking(world, square, reach, 2), world.closed)
            yield Objective(f"blow up {label}", stands, value, do, square, pull=0.35)
    else:
        # Not those that wait to enter: their escort would stand in the doorway.
        sappers = [other.location for other in world.on_board(ALLIES) if explosive(world, other)]
        yield Objective("escort those with explosives", near(world, sappers, 2), pull=0.25)


def extra_value(world: World, model: Figure) -> float:
    return 3 * (model.side == ALLIES and explosive(world, model) == LAUNCH)


@lru_cache(256)
def _in_view(board: GridBoard, square: str, stands: frozenset[str], closed: frozenset[str]) -> frozenset[str]:
    """Drop the squares that a closed door hides the target from, or a model there would think that it had arrived."""
    return frozenset(stand for stand in stands if board.sees(stand, square, closed))
