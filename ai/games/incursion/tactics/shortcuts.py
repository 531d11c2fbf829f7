"""Ladders and leaps, which no walking route includes. A plan may end with one, and the next goes on from there."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from opfor.ai.games.incursion.tactics.evaluation import Evaluator, chance
from opfor.engine.core import Figure, World
from opfor.engine.games.incursion.rules.core import is_two_player
from opfor.engine.games.incursion.rules.special.ladders import Climb, Jump, Slide, other_end
from opfor.engine.games.incursion.rules.special.talents import Leap
from opfor.engine.tactics.actions import actions_in
from opfor.engine.tactics.harm import wounds_left


class Shortcut(NamedTuple):
    do: str
    target: str
    landing: str
    risk: float = 0
    """The chance that it costs a DP."""


def can_leap(world: World, model: Figure) -> bool:
    return is_two_player(world) and bool(world.base(model, "leap"))


def shortcuts(evaluator: Evaluator, model: Figure, steps: Mapping[str, float]) -> Iterator[Shortcut]:
    """Yield the shortcuts from the model's pose that bring it nearer to its objective. The rules may refuse some."""
    world, here = evaluator.world, model.location
    if (end := other_end(world, here)) and steps[end] < steps[here] and Jump.name in actions_in(world):
        risk = 0 if world.base(model, "unstoppable") else chance(world.base(model, "ap") + 1)
        onto_friend = end in world.occupied and world.occupied[end].side == model.side
        if not onto_friend and (not risk or wounds_left(world, model) > 1):
            yield Shortcut(Jump.name, "", end, risk)
        yield from (Shortcut(do, "", end) for do in (Climb.name, Slide.name))
    if can_leap(world, model):
        over = evaluator.board.ahead(here, model.facing)
        blocker = world.occupied.get(over or "")
        in_the_way = over in evaluator.barred or (blocker is not None and blocker.id != model.id)
        for landing in actions_in(world)[Leap.name].targets(world, model) if in_the_way else ():
            if steps[landing] < steps[here]:
                yield Shortcut(Leap.name, landing, landing)
