"""The small choices that the rules put in the middle of an action. Each answer comes with its reason."""

from opfor.ai.games.incursion.tactics.evaluation import Evaluator
from opfor.ai.games.incursion.tactics.objectives import neighbours
from opfor.engine.core import Option, Question
from opfor.engine.games.incursion.rules.core import ACTIVATED, TUNNEL
from opfor.engine.games.incursion.rules.special.weapons import FIRE
from opfor.maps.grid.squares import relative

Answer = tuple[Option, str]


def answer(evaluator: Evaluator, question: Question) -> Answer | None:
    """The answer to one of these choices, or None for any other question."""
    kind, _, figure_id = question.key.partition(":")
    if kind == "tunnel":
        return question.options[0], "That square is close to the enemy, but not within a step or two of it."
    if kind == "face":
        return _facing_from_the_tunnel(evaluator, question)
    if kind == "move-in":
        return _move_in(evaluator, question, figure_id)
    if kind == "reroll":
        return question.options[0], "It keeps any hits that kill, and otherwise tries to cancel Out of Ammo."
    return None


def _facing_from_the_tunnel(evaluator: Evaluator, question: Question) -> Answer | None:
    arrivals = (evaluator.world.occupied.get(square) for square in evaluator.world[TUNNEL])
    if not (model := next((m for m in arrivals if m and m.side == evaluator.side and ACTIVATED in m.marks), None)):
        return None
    here, objective = model.location, evaluator.objectives(model)[0]
    onward = min(neighbours(evaluator.board)[here], key=evaluator.steps(objective).__getitem__, default=here)
    offset = evaluator.board.offset(here, onward)
    best = max(question.options, key=lambda option: relative(option.args[0], *offset)[0])
    return best, f"It faces the way that it must go to {objective.why}."


def _move_in(evaluator: Evaluator, question: Question, figure_id: str) -> Answer:
    """After a kill by trampling, it takes the free step unless that leads into fire, or out of its place."""
    (yes, no), model = question.options, evaluator.world.standing(figure_id)
    if not model:
        return no, "It is no longer on the board."
    square, objective = yes.label.rpartition(" ")[2], evaluator.objectives(model)[0]
    if square in evaluator.world[FIRE]:
        return no, "That square is on fire."
    steps = evaluator.steps(objective)
    if steps[square] > steps[model.location] and objective != evaluator.hunt:
        return no, f"That step would not help it to {objective.why}."
    return yes, "The step costs it nothing."
