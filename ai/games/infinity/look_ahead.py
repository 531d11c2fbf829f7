"""Infinity's look-ahead settings. It is used for the game's last few orders, when only the score matters."""

from collections.abc import Sequence
from itertools import islice

from opfor.ai.games.infinity import planning
from opfor.ai.games.infinity.evaluation import VETERAN, Evaluator
from opfor.ai.policy import Choice
from opfor.ai.search.look_ahead import LookAheadSpec
from opfor.ai.view import View
from opfor.engine.core import Question, World
from opfor.engine.games.infinity.rules import core, pools, scoring, turns
from opfor.engine.games.infinity.rules.declaring import Declaring
from opfor.engine.games.infinity.rules.spec import InfinitySpec

_WON, _LAST_ORDERS, _RIVALS = 3.0, 3, 2


def evaluate(world: World, side: str) -> float:
    """Return a side's lead in Objective Points, with a bonus for having won."""
    winner = world.result and world.result.winner
    lead = scoring.score(world, side) - scoring.score(world, core.other(side))
    return lead + (0 if not winner else _WON if winner == side else -_WON)


def candidates(view: View, question: Question, usual: Choice) -> Sequence[Choice]:
    """Return the best plan for each different purpose, unless the side is winning already."""
    world, side = view.world, view.side
    closing = (
        world.turn == core.ROUNDS and side != world[turns.FIRST] and 0 < pools.regular_orders(world) <= _LAST_ORDERS
    )
    closing = closing and not InfinitySpec.of(world).hides_score
    if not (closing and isinstance(question, Declaring) and not question.order.figure) or evaluate(world, side) > 0:
        return ()
    plans = list(islice(planning.plans(Evaluator(world, side, VETERAN), question.team), 12))
    unlike = sorted({(plan.why, plan.enemy): plan for plan in reversed(plans)}.values(), key=lambda plan: -plan.value)
    rivals = [plan for plan in unlike if plan.option != usual.option][:_RIVALS]
    return [usual, *(Choice(plan.option, plan.why, source=usual.source) for plan in rivals)]


LOOK_AHEAD = LookAheadSpec(evaluate, candidates, budget=60, opponent_only=False, weights=VETERAN._asdict())
