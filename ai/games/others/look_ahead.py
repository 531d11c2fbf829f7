"""The Others' look-ahead settings: what to try after a hero's turn, and who is then ahead."""

from collections.abc import Sequence

from opfor.ai.games.others.evaluation import CORRUPTION, KILL, Evaluator, Weights
from opfor.ai.policy import Choice
from opfor.ai.search.look_ahead import Horizon, LookAheadSpec
from opfor.ai.search.race import Race
from opfor.ai.search.weights import weights_of
from opfor.ai.view import View
from opfor.engine.core import Option, Question, World
from opfor.engine.games.others.rules import core, reactions, sin_cards
from opfor.engine.games.others.rules.core import HEROES, SINS

_A_ROUND, _AN_OBJECTIVE, _A_MISSION = 3.0, 3.0, 9.0
"""What each is worth, in wounds."""
_SHORTLIST, _DEATHS = 4, 4


def race(world: World, side: str) -> Race:
    """The Sins must kill the whole team, and the heroes finish their chain of missions."""
    heroes, evaluator = [figure for figure in world.figures.values() if figure.side == HEROES], Evaluator(world)
    harm = sum(5 + KILL if hero.gone else hero.wounds + CORRUPTION * hero.mark(core.CORRUPT) for hero in heroes)
    to_clear, to_kill = world.values.get("to-clear", len(world[core.OBJECTIVES])), world.values.get("to-kill", 0)
    missions = len(world.data.entries("task")) - int(world.values.get("task", 0))
    work = _AN_OBJECTIVE * int(to_clear) + 1.5 * int(to_kill) + _A_MISSION * missions
    if goals := world[core.OBJECTIVES]:
        work += 0.4 * sum(core.city(world).steps_to(goals)[hero.location] for hero in evaluator.heroes)
    means = sum(evaluator.monster_value(m) + evaluator.space_value(m, m.at) for m in world.on_board(SINS))
    means += 0.4 * world[sin_cards.HELD] + 1.2 * min(world[core.REACTIONS], len(evaluator.turns_to_come))
    return Race(((5 + KILL) * _DEATHS - harm) / _A_ROUND, work / _A_ROUND, means / _A_ROUND)


def candidates(view: View, question: Question, usual: Choice) -> Sequence[Choice]:
    """Return the choices after a hero's turn: the few best monsters, Dominating first, and keeping the token."""
    if question.step != core.REACT or view.world[reactions.SPENT]:
        return ()
    evaluator, why = (
        Evaluator(view.world, weights_of(view, Weights())),
        "That did best in the games that it imagined from here.",
    )
    options = [Option("activate", (each.monster.id,)) for each in evaluator.ranked[:_SHORTLIST] if each.value > 0]
    options += [reactions.DOMINATE_FIRST] * (evaluator.dominate_value > 0)
    options += [reactions.KEEP] * (view.world[core.REACTIONS] <= len(evaluator.turns_to_come))
    return [usual, *(Choice(option, why, source=usual.source) for option in options if option != usual.option)]


def horizon(start: World) -> Horizon:
    """Play to the end of the round or, if that is near, halfway through the next."""
    extra = len(Evaluator(start).turns_to_come) < 3

    def far_enough(world: World, question: Question) -> bool:
        if world.turn == start.turn or question.key != "hero turn" or world[core.ACTED]:
            return False
        return not extra or sum(hero.mark(core.TURNS_USED) for hero in world.on_board(HEROES)) >= 3

    return far_enough


LOOK_AHEAD = LookAheadSpec(
    race, answers=candidates, horizon=horizon, budget=300, weights={"quarry": 1.5}, most_decisions=150
)
