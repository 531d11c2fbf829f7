"""The Germans run for the exits that will be open. The Allies stand in the way of those that would score most."""

from opfor.ai.games.incursion.tactics.objectives import Objective, Objectives, distance, place, steps_to
from opfor.ai.view import View
from opfor.engine.core import Figure, Option, Question, World
from opfor.engine.games.incursion.missions.hold_the_line import EXITS, LAST_TURN, NEEDED, POINTS, VALUES
from opfor.engine.games.incursion.rules.core import GERMANS, grid
from opfor.engine.games.incursion.rules.force_questions import ZOMBIE, Force
from opfor.maps.errors import InputError

_WIN, _POINT = 30, 4
_SPEARHEAD = Option("force", ("panzeraffe", *[ZOMBIE] * 6))


def _score(world: World, model: Figure) -> float:
    points = VALUES.get(model.type, 0)
    return _WIN if world[POINTS] + points >= NEEDED else _POINT * points


def objectives(world: World, model: Figure) -> Objectives:
    if model.side == GERMANS:
        pace, haste = world.base(model, "ap") + 2, 0.2 + 0.2 * VALUES.get(model.type, 0) + 0.08 * world.turn
        exits = {place(world, name): turn for name, turn in EXITS.items()}
        in_time = (at for at, turn in exits.items() if world.turn + distance(world, model, at) // pace >= turn)
        yield Objective("get out by an exit", frozenset().union(*in_time), _score(world, model), "exit", pull=haste)
        return
    exits_all, line = place(world, "exit-*"), place(world, "line")
    front = min((steps_to(grid(world), exits_all)[at] for at in line), default=0)
    if through := frozenset(e.location for e in world.on_board(GERMANS) if distance(world, e, exits_all) <= front):
        yield Objective("catch those that are through the line", through, pull=0.2)
    else:
        yield Objective("hold the line", line, pull=0.3)


def extra_value(world: World, model: Figure) -> float:
    """A German counts for more as it nears an exit, and for nothing more once it cannot get there in time."""
    if model.side != GERMANS:
        return 0
    steps = distance(world, model, place(world, "exit-*"))
    in_time: bool = steps < (LAST_TURN - world.turn + 1) * (world.base(model, "ap") + 6)
    return in_time * 0.4 * _score(world, model) * max(0.1, 1 - steps / 16)


def pick(view: View, question: Question) -> Option | None:
    """A Panzeraffe wins alone if it gets through, so the Germans mostly buy one, and zombies to draw the fire."""
    if not isinstance(question, Force) or view.side != GERMANS or view.random.random() < 0.2:
        return None
    try:
        question.check(_SPEARHEAD)
    except InputError:  # The owner's prices may differ from ours.
        return None
    return _SPEARHEAD
