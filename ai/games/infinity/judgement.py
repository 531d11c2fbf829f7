"""What the look-ahead needs to know of Infinity. It is for the game's last few orders, when only the score matters."""

from collections.abc import Sequence

from opfor.ai.games.infinity import orders
from opfor.ai.games.infinity.tactics import VETERAN, Field
from opfor.ai.games.infinity.words import WORTH_AN_ORDER
from opfor.ai.policy import Choice
from opfor.ai.search.look_ahead import Horizon, Judgement
from opfor.ai.view import View
from opfor.engine.core.questions import Question
from opfor.engine.core.world import World
from opfor.engine.games.infinity.rules import core, pools, scoring, turns
from opfor.engine.games.infinity.rules.turns import Declaring

_WON, _LAST_ORDERS, _RIVALS = 3.0, 3, 2


def evaluate(world: World, side: str) -> float:
    """In Objective Points."""
    winner = world.result and world.result.winner
    lead = scoring.score(world, side) - scoring.score(world, core.other(side))
    return lead + (0 if not winner else _WON if winner == side else -_WON)


def candidates(view: View, question: Question, usual: Choice) -> Sequence[Choice]:
    """Unless it is winning already: the best plan for each other reason that it has."""
    world, side = view.world, view.side
    closing = world.turn == core.ROUNDS and side != world[turns.FIRST] and 0 < world[pools.ORDERS] <= _LAST_ORDERS
    if not (closing and isinstance(question, Declaring) and not question.order.figure) or evaluate(world, side) > 0:
        return ()
    plans = [plan for plan in orders.plans(Field(world, side, VETERAN), question.team) if plan.value > WORTH_AN_ORDER]
    unlike = sorted({(plan.why, plan.enemy): plan for plan in reversed(plans)}.values(), key=lambda plan: -plan.value)
    rivals = [plan for plan in unlike if plan.option != usual.option][:_RIVALS]
    return [usual, *(Choice(plan.option, plan.why, source=usual.source) for plan in rivals)]


def horizon(start: World) -> Horizon:
    return lambda world, question: False


JUDGEMENT = Judgement(evaluate, candidates, horizon, budget=60, opponent_only=False, weights=VETERAN._asdict())
