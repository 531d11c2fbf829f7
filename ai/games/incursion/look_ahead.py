"""Incursion's look-ahead settings: which plans to try for a turn, and who is then ahead."""

from collections.abc import Sequence

from opfor.ai.games.incursion.tactics.evaluation import VETERAN, Evaluator
from opfor.ai.search.look_ahead import Horizon, LookAheadSpec, Plan
from opfor.ai.search.race import Race
from opfor.ai.view import View
from opfor.engine.core import Question, World
from opfor.engine.core.trackers import PHASE
from opfor.engine.games.incursion.rules.core import ACTIVATED, rival
from opfor.engine.games.incursion.rules.movement import square_of

_A_TURN, _A_PRIZE, _LONGEST, _IN_CONTACT = 5.0, 5, 8.0, 12
"""The value of the models that a side kills in a turn, the least value of an objective that is part of winning, the
most turns that are counted, and the steps within which a plan makes a difference."""


def _turns_to_win(evaluator: Evaluator) -> float:
    """Estimate the turns to the side's nearest great objective. With none, it must kill, which is counted apart."""
    world = evaluator.world
    turns = (
        1 + evaluator.steps(objective)[square_of(world, model)] / (world.base(model, "ap") + 1)
        for model in world.in_play(evaluator.side)
        for objective in evaluator.objectives(model)
        if objective.value >= _A_PRIZE
    )
    return float(min(_LONGEST, min(turns, default=_LONGEST)))


def race(world: World, side: str) -> Race:
    own, other = (Evaluator(world, name, VETERAN) for name in (side, rival(world, side)))
    lead = sum(map(own.value_left, world.in_play(side))) - sum(map(own.value_left, world.in_play(other.side)))
    return Race(_turns_to_win(own) / 2, _turns_to_win(other) / 2, lead / _A_TURN)


def plans(view: View, question: Question) -> Sequence[Plan]:
    """Return the ways to play the action phase as it starts, once the sides are near each other."""
    if question.kind != "activation" or not (models := view.world.on_board(view.side)):
        return ()
    usual, evaluator = (
        Plan("Its plan is to press on, and take what fights are worth it."),
        Evaluator(view.world, view.side, VETERAN),
    )
    if min(map(evaluator.gap, models)) > _IN_CONTACT:
        return [usual._replace(why="")]
    return [
        usual,
        Plan("Its plan is to rush now, whatever it costs.", {"caution": 0.25, "drive": 2, "mass": 0}),
        Plan(
            "Its plan is to hold back, and gather its strength.", {"caution": 3, "drive": 0.6, "mass": 7, "cover": 0.3}
        ),
    ]


def horizon(start: World) -> Horizon:
    """Play through the enemy's next action phase."""
    enemy = rival(start, start[PHASE])

    def has_acted(world: World) -> bool:
        return world[PHASE] != enemy and any(ACTIVATED in model.marks for model in world.in_play(enemy))

    last = start.turn + has_acted(start)
    return lambda world, _: world.turn > last or (world.turn == last and has_acted(world))


LOOK_AHEAD = LookAheadSpec(
    race,
    plans,
    horizon=horizon,
    budget=350,
    margin=0.25,
    opponent_only=False,
    weights=VETERAN._asdict(),
    most_decisions=160,
)
