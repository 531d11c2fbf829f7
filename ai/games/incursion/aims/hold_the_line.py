"""The Germans run for the exits that will be open. The Allies stand in the way of those that would score most."""

from collections.abc import Iterator

from opfor.ai.games.incursion.tactics.aiming import Aim, place, steps_to
from opfor.ai.view import View
from opfor.engine.core.figures import Figure
from opfor.engine.core.questions import Option, Question
from opfor.engine.core.world import World
from opfor.engine.games.incursion.missions.hold_the_line import EXITS, LAST_TURN, NEEDED, POINTS, VALUES
from opfor.engine.games.incursion.rules.core import GERMANS, grid
from opfor.engine.games.incursion.rules.movement import square_of
from opfor.engine.games.incursion.rules.musters import ZOMBIE, Force
from opfor.maps.errors import InputError

_WIN, _POINT = 30, 4
_SPEARHEAD = Option("force", ("panzeraffe", *[ZOMBIE] * 6))


def _score(world: World, model: Figure) -> float:
    points = VALUES.get(model.type, 0)
    return _WIN if world[POINTS] + points >= NEEDED else _POINT * points


def _to_go(world: World, model: Figure, exits: frozenset[str]) -> int:
    return steps_to(grid(world), exits)[square_of(world, model)]


def aims(world: World, model: Figure) -> Iterator[Aim]:
    if model.side == GERMANS:
        pace, haste = world.base(model, "ap") + 2, 0.2 + 0.2 * VALUES.get(model.type, 0) + 0.08 * world.turn
        exits = {place(world, name): turn for name, turn in EXITS.items()}
        in_time = (at for at, turn in exits.items() if world.turn + _to_go(world, model, at) // pace >= turn)
        yield Aim("get out by an exit", frozenset().union(*in_time), _score(world, model), "exit", pull=haste)
        return
    exits_all, line = place(world, "exit-*"), place(world, "line")
    front = min((steps_to(grid(world), exits_all)[at] for at in line), default=0)
    through = [enemy.at for enemy in world.on_board(GERMANS) if enemy.at and _to_go(world, enemy, exits_all) <= front]
    if through:
        yield Aim("catch those that are through the line", frozenset(through), pull=0.2)
    else:
        yield Aim("hold the line", line, pull=0.3)


def bounty(world: World, model: Figure) -> float:
    """A German counts for more as it nears an exit, and for nothing more once it cannot get there in time."""
    if model.side != GERMANS:
        return 0
    steps = _to_go(world, model, place(world, "exit-*"))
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
