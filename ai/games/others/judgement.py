"""What the look-ahead needs to know of The Others: what to try after a hero's turn, and who is then ahead."""

from collections.abc import Sequence

from opfor.ai.games.others.worth import CORRUPTION, KILL, Field
from opfor.ai.policy import Choice
from opfor.ai.search.look_ahead import Horizon, Judgement
from opfor.ai.view import View
from opfor.engine.core.questions import Option, Question
from opfor.engine.core.world import World
from opfor.engine.games.others.rules import core, reactions, sin_cards
from opfor.engine.games.others.rules.core import HEROES, SINS

_WON, _AN_OBJECTIVE, _A_MISSION = 25.0, 3.0, 9.0
_SHORTLIST = 4


def evaluate(world: World, side: str) -> float:
    """In wounds: the harm done, the monsters and cards in hand, and how much the heroes still have to do."""
    heroes, field = [figure for figure in world.figures.values() if figure.side == HEROES], Field(world)
    score = sum(5 + KILL if hero.gone else hero.wounds + CORRUPTION * hero.mark(core.CORRUPT) for hero in heroes)
    score += _AN_OBJECTIVE * int(world.values.get("to-clear", len(world[core.OBJECTIVES]))) + 1.5 * int(
        world.values.get("to-kill", 0)
    )
    score -= _A_MISSION * int(world.values.get("task", 0))
    if result := world.result:
        return score + (_WON if result.winner == side else -_WON)
    if goals := world[core.OBJECTIVES]:
        score += 0.4 * sum(core.city(world).steps_to(goals)[hero.location] for hero in field.heroes)
    score += sum(field.life(monster) + field.post(monster, monster.at) for monster in world.on_board(SINS))
    return score + 0.4 * world[sin_cards.HELD] + 1.2 * min(world[core.REACTIONS], len(field.turns_to_come))


def candidates(view: View, question: Question, usual: Choice) -> Sequence[Choice]:
    """After a hero's turn: keeping the token, Dominating first, and the few monsters that can do the most."""
    if question.step != core.REACT or view.world[reactions.SPENT]:
        return ()
    field, why = Field(view.world), "That did best in the games that it imagined from here."
    options = [
        Option("activate", (prospect.monster.id,)) for prospect in field.ranked[:_SHORTLIST] if prospect.value > 0
    ]
    options += [reactions.DOMINATE_FIRST] * (field.dominate_value > 0)
    options += [reactions.KEEP] * (view.world[core.REACTIONS] <= len(field.turns_to_come))
    return [usual, *(Choice(option, why, source=usual.source) for option in options if option != usual.option)]


def horizon(start: World) -> Horizon:
    """To the end of the round or, if that is near, halfway through the next."""
    extra = len(Field(start).turns_to_come) < 3

    def far_enough(world: World, question: Question) -> bool:
        if world.turn == start.turn or question.key != "hero turn" or world[core.ACTED]:
            return False
        return not extra or sum(hero.mark(core.TURNS_USED) for hero in world.on_board(HEROES)) >= 3

    return far_enough


JUDGEMENT = Judgement(evaluate, candidates, horizon, budget=300, longest=150)
