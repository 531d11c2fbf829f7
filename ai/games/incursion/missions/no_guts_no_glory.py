"""The Allies go after the Panzeraffe. It keeps to its lair while its escort wears them down."""

from opfor.ai.games.incursion.tactics.objectives import Objective, Objectives, near, place
from opfor.engine.core import Figure, World
from opfor.engine.games.incursion.missions import no_guts_no_glory as mission
from opfor.engine.games.incursion.missions.no_guts_no_glory import PANZERAFFE, panzeraffe
from opfor.engine.games.incursion.rules import sight
from opfor.engine.games.incursion.rules.core import ACTIVATED, ALLIES, grid
from opfor.engine.games.incursion.rules.movement import square_of

_FEW, _PATIENCE = 2, 20
"""The Panzeraffe comes out when no more than so many Allies are left, or in this turn."""


def objectives(world: World, model: Figure) -> Objectives:
    if model.side == ALLIES:
        lair = [beast.at] if (beast := panzeraffe(world)) and beast.at else []
        yield Objective("hunt down the Panzeraffe", near(world, lair, 2), pull=0.4)
    elif model.type == PANZERAFFE and len(world.in_play(ALLIES)) > _FEW and world.turn < _PATIENCE:
        yield Objective("keep out of danger", place(world, "lair-*"), pull=0.3)
    else:
        allies = frozenset(square_of(world, ally) for ally in world.on_board(ALLIES))
        yield Objective("close with the enemy", allies, pull=0.2)


def extra_value(world: World, model: Figure) -> float:
    return 10 if model.type == PANZERAFFE else 2 if model.type in mission.LAUNCHERS else 0


def card_value(world: World, card: str, side: str) -> float | None:
    """Value Power Surge by the guns that it would give a target to, less the enemy's guns that it would."""
    if card != mission.POWER_SURGE:
        return None
    board = grid(world)

    def gains_a_target(gunner: Figure) -> bool:
        here, enemies = gunner.location, (enemy.location for enemy in world.enemies(gunner.side))
        in_the_dark = (at for at in enemies if sight.squares_apart(board, here, at) > mission.DARKNESS)
        return any(board.sees(here, at, world.closed, world.occupied) for at in in_the_dark)

    guns = (model for model in world.on_board() if world.base(model, "rof") and ACTIVATED not in model.marks)
    return 0.1 + sum(0.5 if gunner.side == side else -0.5 for gunner in guns if gains_a_target(gunner))
