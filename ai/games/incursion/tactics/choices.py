"""The small choices that the rules put in the middle of an action. Each answer comes with its reason."""

from opfor.ai.games.incursion.tactics import aiming
from opfor.ai.games.incursion.tactics.sizing import Field
from opfor.engine.core.questions import Option, Question
from opfor.engine.games.incursion.rules.core import ACTIVATED, TUNNEL
from opfor.engine.games.incursion.rules.special.weapons import FIRE
from opfor.maps.grid.squares import relative

Answer = tuple[Option, str]


def answer(field: Field, question: Question) -> Answer | None:
    """The answer to one of these choices, or None for any other question."""
    kind, _, figure_id = question.key.partition(":")
    if kind == "tunnel":
        return question.options[0], "That square is close to the enemy, but not within a step or two of it."
    if kind == "face":
        return _facing_from_the_tunnel(field, question)
    if kind == "move-in":
        return _move_in(field, question, figure_id)
    if kind == "reroll":
        return question.options[0], "It keeps any hits that kill, and otherwise tries to cancel Out of Ammo."
    return None


def _facing_from_the_tunnel(field: Field, question: Question) -> Answer | None:
    arrivals = (field.world.occupied.get(square) for square in field.world[TUNNEL])
    if not (model := next((m for m in arrivals if m and m.side == field.side and ACTIVATED in m.marks), None)):
        return None
    here, aim = model.location, field.aims(model)[0]
    onward = min(aiming.neighbours(field.board)[here], key=field.steps(aim).__getitem__, default=here)
    offset = field.board.offset(here, onward)
    best = max(question.options, key=lambda option: relative(option.args[0], *offset)[0])
    return best, f"It faces the way that it must go to {aim.why}."


def _move_in(field: Field, question: Question, figure_id: str) -> Answer:
    """After a kill by trampling, it takes the free step unless that leads into fire, or out of its place."""
    (yes, no), model = question.options, field.world.figures[figure_id]
    square, aim = yes.label.rpartition(" ")[2], field.aims(model)[0]
    if square in field.world[FIRE]:
        return no, "That square is on fire."
    if field.steps(aim)[square] > field.steps(aim)[model.location] and aim != field.hunt:
        return no, f"That step would not help it to {aim.why}."
    return yes, "The step costs it nothing."
