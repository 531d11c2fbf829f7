"""Orders that are spent on objectives, and on the way to them."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from opfor.ai.games.infinity.evaluation import OBJECTIVE, Evaluator, Plan
from opfor.ai.games.infinity.objectives import Objective
from opfor.ai.games.infinity.threats import nearest_spot
from opfor.engine.core import Figure, Option
from opfor.engine.games.infinity.rules import (
    core,
    moving,
    pools,
)
from opfor.engine.games.infinity.rules.orders import IDLE
from opfor.engine.tactics.actions import why_not
from opfor.maps.table import parts
from opfor.maps.table.parts import Point
from opfor.maps.table.routes import length

_NEXT_TURN, _SECOND_BEST = 0.55, 0.2
"""The share of its value that an objective keeps if it must wait for a turn, and if a friend is better placed."""
_SPARE_ORDERS, _HASTE = 4, 5
"""An urgent objective counts `_HASTE` times over with few orders to spare."""


class Trip(NamedTuple):
    """A trooper's route to an objective, and the orders that it is expected to take."""

    trooper: Figure
    objective: Objective
    way: Sequence[Point]
    orders: float


def go(trooper: Figure, at: str) -> Option:
    return Option("go", (trooper.id, at))


def stay(trooper: Figure) -> Option:
    """Return a first skill that leaves a trooper where it is, and on its feet."""
    return go(trooper, trooper.location) if core.PRONE in trooper.marks else Option(IDLE, (trooper.id,))


def trips(evaluator: Evaluator, troopers: Sequence[Figure]) -> list[Trip]:
    """Return the trips that some troopers could make, with the most points for each order first."""
    found = (trip for trooper in troopers for trip in _trips_of(evaluator, trooper))
    return sorted(found, key=lambda trip: (-trip.objective.value / trip.orders, length(trip.way)))


def plans(evaluator: Evaluator, ranked: Sequence[Trip]) -> Iterator[Plan]:
    runners: dict[str, int] = {}
    for trip in ranked:
        runners[trip.objective.why] = rank = runners.get(trip.objective.why, -1) + 1
        if rank < 3 and (plan := plan_trip(evaluator, trip, _SECOND_BEST**rank)):
            yield plan


def _trips_of(evaluator: Evaluator, trooper: Figure) -> Iterator[Trip]:
    first, second = moving.moves_left(evaluator.world, trooper)
    skilled = not (pools.is_retreating(evaluator.world, trooper) or core.STUNNED in trooper.marks)
    for objective in evaluator.objectives(trooper):
        if objective.do and not (skilled and objective.chance):
            continue
        tries = 1 / objective.chance if objective.do else 0
        if objective.reached:
            yield Trip(trooper, objective, [core.point(trooper)], tries or 0.1)
        elif way := evaluator.way_to(trooper, objective):
            moves = math.ceil((length(way) - first * bool(objective.do)) / max(1, first + second))
            yield Trip(trooper, objective, way, max(1, moves + tries))


def plan_trip(evaluator: Evaluator, trip: Trip, share: float, *, haste: bool = False) -> Plan | None:
    (trooper, objective, way, needed), world = trip, evaluator.world
    orders, why = pools.orders_for(world, trooper), objective.reason
    soonest = needed - (1 / objective.chance - 1 if objective.do else 0)
    if soonest > orders + 0.6 * evaluator.rounds_left * len(evaluator.own) * (not objective.urgent) + 0.01:
        return None
    in_time = needed <= orders + 0.6 or not evaluator.rounds_left
    gain = share * evaluator.current_value(objective) / needed * (1 if in_time else _NEXT_TURN)
    survival = _survival(evaluator, trip)
    haste = haste or (objective.urgent and orders - needed <= _SPARE_ORDERS)
    gain *= (
        _HASTE * max(0.3, survival) if haste else survival ** (evaluator.weights.nerve if evaluator.rounds_left else 1)
    )
    if objective.reached:
        if not objective.do or why_not(world, trooper, objective.do, objective.target):
            return None
        skill = Option(objective.do, (trooper.id, objective.target))
        return Plan(gain - evaluator.on_the_way(trooper, way), skill, why, OBJECTIVE)
    first, second = moving.moves_left(world, trooper)
    steps = []
    if length(way) <= first + second and parts.location(*way[-1]) != trooper.at:
        steps.append((gain - evaluator.on_the_way(trooper, way), parts.location(*way[-1])))
    # It may do better to stop in safety one Move short, so that the AROs come in the same order as its skill.
    reach, short = (first, first) if objective.do else (first + second, 0)
    if length(way) > reach and (step := step_along(evaluator, trooper, way, gain, short)):
        steps.append((step[0] - 0.01, step[1]))
    return Plan(max(steps)[0], go(trooper, max(steps)[1]), why, OBJECTIVE) if steps else None


def _survival(evaluator: Evaluator, trip: Trip) -> float:
    """Estimate the chance that the trooper lives to make its first try."""
    first, second = moving.moves_left(evaluator.world, trip.trooper)
    points = moving.samples(trip.way)
    last = (
        len(points) - 1 - int(first / moving.SAMPLED)
        if trip.objective.do and not trip.objective.carried
        else len(points)
    )
    dangers = evaluator.danger[[nearest_spot(evaluator.board, at) for at in points[len(points) > 1 : max(0, last)]]]
    each = max(1, int((first + second) / moving.SAMPLED))
    return math.prod(math.exp(-dangers[start : start + each].max()) for start in range(0, len(dangers), each))


def step_along(
    evaluator: Evaluator, trooper: Figure, way: Sequence[Point], gain: float, short: float = 0
) -> tuple[float, str] | None:
    """Return the best place to end one order's movement toward a route's end, with its value.

    Stopping within `short` inches of that end is as good as reaching it.
    """
    routes, here, risk = moving.routes(evaluator.world, trooper), core.point(trooper), evaluator.risk(trooper)
    stride = max(1, sum(moving.moves_left(evaluator.world, trooper)))
    near = np.flatnonzero(routes.to_spots(here) <= stride)
    left = np.maximum(routes.to_spots(way[-1])[near], short - 0.3)
    progress = (length(way) - left) / min(stride, length(way) - short + 0.3)
    scores = gain * np.minimum(progress, 0.8 + 0.2 * progress) * 1.1 - risk[near] * (1 + evaluator.weights.staying)
    found = []
    for index in np.argsort(-scores)[:4].tolist():
        at = evaluator.standing_at(trooper, near[index]) if progress[index] > 0.25 else None
        if at and (walk := routes.path(here, parts.xy(at))):
            found.append((float(scores[index] + risk[near[index]]) - evaluator.on_the_way(trooper, walk), at))
    return max(found, default=None)
