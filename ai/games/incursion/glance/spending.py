"""What a model may spend on a line of its card, and how the line says so."""

from collections.abc import Sequence

from opfor.ai.trees.vocabulary import Cannot, Plan, Situation, require
from opfor.engine.games.incursion.rules import points
from opfor.engine.games.incursion.rules.phase.quick import has_cp
from opfor.engine.tactics.actions import Act, actions_in, fault
from opfor.engine.tactics.orders import order

ANY_CP = 9
"""As a word's number of CP: as many as the side has."""


def budget(situation: Situation, cp: int) -> int:
    """A model's AP, with those that it may buy before it has spent `cp` in this activation."""
    world, model = situation.world, situation.figure
    price, bought = points.cp_rate(world, model)
    allowed = max(0, cp - model.mark(points.CP_SPENT)) // price * bought
    return points.ap_left(world, model) + min(allowed, points.cp_left(world, model))


def with_cp(situation: Situation, cp: int) -> str:
    """The end of a line that may spend CP."""
    if not cp or not has_cp(situation.world, situation.figure):
        return ""
    return " (any CP)" if cp >= ANY_CP else f" (up to {cp} CP)"


def plan(situation: Situation, acts: Sequence[Act]) -> list[Plan]:
    """A plan for some actions. Raises `Cannot` unless the first is legal."""
    do, target = require(acts, "it can get no nearer")[0]
    if refusal := fault(situation.world, situation.figure, do, target):
        raise Cannot(refusal)
    return [Plan(order(situation.figure, acts))]


def cost_of(situation: Situation, act: Act) -> int:
    return actions_in(situation.world)[act[0]].cost(situation.world, situation.figure, act[1])


def is_printed(situation: Situation) -> bool:
    """True for a card of the printed set, which knows nothing of the game in hand."""
    return not situation.world.figures
