"""Infinity's look-ahead settings. It is used for the game's last few orders, when only the score matters."""

from collections.abc import Sequence
from itertools import islice

from opfor.ai.games.infinity import planning
from opfor.ai.games.infinity.evaluation import VETERAN, Evaluator
from opfor.ai.policy import Choice
from opfor.ai.search.look_ahead import LookAheadSpec
from opfor.ai.search.race import Race
from opfor.ai.view import View
from opfor.engine.core import Question, World
from opfor.engine.games.infinity.rules import core, pools, scoring, turns
from opfor.engine.games.infinity.rules.declaring import Declaring
from opfor.engine.games.infinity.rules.spec import InfinitySpec

_LAST_ORDERS, _RIVALS = 3, 2


def race(world: World, side: str) -> Race:
    """Both sides have the same rounds left, so the lead in Objective Points decides."""
    left = core.ROUNDS - world.turn
    return Race(left, left, scoring.score(world, side) - scoring.score(world, core.other(side)))


def candidates(view: View, question: Question, usual: Choice) -> Sequence[Choice]:
    """Return the best plan for each different purpose, unless the side is winning already."""
    world, side = view.world, view.side
    closing = (
        world.turn == core.ROUNDS and side != world[turns.FIRST] and 0 < pools.regular_orders(world) <= _LAST_ORDERS
    )
    closing = closing and not InfinitySpec.of(world).hides_score
    if (
        not (closing and isinstance(question, Declaring) and not question.order.figure)
        or race(world, side).material > 0
    ):
        return ()
    plans = list(islice(planning.plans(Evaluator(world, side, VETERAN), question.team), 12))
    unlike = sorted({(plan.why, plan.enemy): plan for plan in reversed(plans)}.values(), key=lambda plan: -plan.value)
    rivals = [plan for plan in unlike if plan.option != usual.option][:_RIVALS]
    return [usual, *(Choice(plan.option, plan.why, source=usual.source) for plan in rivals)]


LOOK_AHEAD = LookAheadSpec(race, answers=candidates, budget=60, opponent_only=False, weights=VETERAN._asdict())
