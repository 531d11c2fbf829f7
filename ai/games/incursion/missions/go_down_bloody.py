"""The Allies make for the objective room and hold it. The Germans hunt them, and above all those who are near it."""

from opfor.ai.games.incursion.tactics.objectives import Objective, Objectives, distance, near, place
from opfor.engine.core import Figure, World
from opfor.engine.games.incursion.missions.go_down_bloody import FIRST_WINNING_TURN
from opfor.engine.games.incursion.rules.core import ALLIES

_STRIDE = 3
"""The steps that a model can count on in a turn, with doors, corners and fights."""


def objectives(world: World, model: Figure) -> Objectives:
    room, turns_left = place(world, "objective"), FIRST_WINNING_TURN - world.turn
    if model.side == ALLIES:
        late = distance(world, model, room) > _STRIDE * turns_left
        value = 30 if turns_left <= 0 else 1.5
        yield Objective("hold the objective room", room, value, pull=0.5 if late else 0.3)
    elif close := frozenset(ally.at for ally in world.on_board(ALLIES) if ally.at and ally.at in near(world, room, 3)):
        yield Objective("clear the objective room", close, pull=0.5 if turns_left <= 2 else 0.2)


def extra_value(world: World, model: Figure) -> float:
    decisive = model.side == ALLIES and world.turn >= FIRST_WINNING_TURN - 1
    return 10 * (decisive and model.at in place(world, "objective"))
