"""The Allies go after the Panzeraffe. Its escort gathers round it, to fall on them all at once."""

from opfor.ai.games.incursion.tactics.objectives import Objective, Objectives, near, place
from opfor.engine.core import Figure, World
from opfor.engine.games.incursion.missions import no_guts_no_glory as mission
from opfor.engine.games.incursion.missions.no_guts_no_glory import PANZERAFFE, panzeraffe
from opfor.engine.games.incursion.rules import sight
from opfor.engine.games.incursion.rules.core import ACTIVATED, ALLIES, grid
from opfor.engine.games.incursion.rules.movement import square_of

_FEW = 2
"""With no more Allies than this left, the Panzeraffe comes out to finish them."""
_SPRUNG, _PATIENCE = 7, 12
"""The Germans attack when an Allied model is so many steps from the Panzeraffe. The escort waits only so many turns."""
_HEAD_START = 4
"""The turns after which the Panzeraffe follows an escort that has tired of waiting."""


def objectives(world: World, model: Figure) -> Objectives:
    lair = [beast.at] if (beast := panzeraffe(world)) and beast.at else []
    allies = frozenset(square_of(world, ally) for ally in world.on_board(ALLIES))
    sprung = not allies.isdisjoint(near(world, lair, _SPRUNG))
    outnumbered = len(world.in_play(ALLIES)) > _FEW
    if model.side == ALLIES:
        yield Objective("hunt down the Panzeraffe", near(world, lair, 2), pull=0.4)
    elif model.type == PANZERAFFE and outnumbered and world.turn < _PATIENCE + _HEAD_START and not sprung:
        yield Objective("keep out of danger", place(world, "lair-*"), pull=0.2)
    elif model.type != PANZERAFFE and world.turn < _PATIENCE and not sprung:
        yield Objective("lie in wait near the Panzeraffe", near(world, lair, 5, 1), pull=0.3)
    else:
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
