"""What the look-ahead needs to know of Infinity: which orders to try, how far to play them, and who is then ahead."""

from collections.abc import Sequence

from opfor.ai.games.infinity import orders
from opfor.ai.games.infinity.tactics import Field, price
from opfor.ai.games.infinity.words import WORTH_AN_ORDER
from opfor.ai.lookahead import Horizon, Judgement
from opfor.ai.policy import Choice
from opfor.ai.view import View
from opfor.engine.games.infinity import core, pools, scoring
from opfor.engine.games.infinity.turns import Declaring
from opfor.engine.harm import wounds_left
from opfor.engine.questions import Question
from opfor.engine.trackers import PHASE
from opfor.engine.world import World

_WON, _SHORTLIST, _CLOSE = 3.0, 3, 0.5


def evaluate(world: World, side: str) -> float:
    """In Objective Points: the score as it stands, and what each side's troopers are still good for."""
    lead = scoring.score(world, side) - scoring.score(world, core.other(side))
    if result := world.result:
        return lead + (0 if result.winner is None else _WON if result.winner == side else -_WON)
    return lead + sum(
        (1 if trooper.side == side else -1)
        * price(world, trooper)
        * wounds_left(world, trooper)
        / world.base(trooper, "w")
        for trooper in core.troopers(world)
    )


def candidates(view: View, question: Question, usual: Choice) -> Sequence[Choice]:
    """For an order: the best plan of each other kind, where it is nearly as good by the standard reckoning."""
    if not isinstance(question, Declaring) or question.order.figure or usual.option == question.finish:
        return ()
    plans = orders.plans(Field(view.world, view.side), question.team)
    rivals = {
        (plan.kind, plan.option.args[0]): plan
        for plan in reversed(plans)
        if plan.value > max(WORTH_AN_ORDER, _CLOSE * plans[0].value)
    }
    best = sorted((plan for plan in rivals.values() if plan.option != usual.option), key=lambda plan: -plan.value)
    return [usual, *(Choice(plan.option, plan.why, source=usual.source) for plan in best[:_SHORTLIST])]


def horizon(start: World) -> Horizon:
    """To the end of this player's turn or, with few orders left, of the game if that is next."""
    last = start.turn == core.ROUNDS and start[pools.ORDERS] <= 3

    def far_enough(world: World, question: Question) -> bool:
        return not last and (world[PHASE] != start[PHASE] or world.turn != start.turn)

    return far_enough


JUDGEMENT = Judgement(evaluate, candidates, horizon, budget=200, opponent_only=False)
