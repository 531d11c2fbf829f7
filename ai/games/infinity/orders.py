"""The orders that a side could spend, each with its value in Objective Points."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from opfor.ai.games.infinity import threats
from opfor.ai.games.infinity.evaluation import Evaluator, wounding
from opfor.ai.games.infinity.objectives import Objective
from opfor.ai.games.infinity.threats import nearest_spot
from opfor.engine.core import Figure, Option
from opfor.engine.games.infinity.rules import core, moving, pools, rolls, sight, skills
from opfor.engine.games.infinity.rules.skills import SHOOT
from opfor.engine.tactics.actions import why_not
from opfor.engine.tactics.overruling import is_refused
from opfor.maps.table import parts
from opfor.maps.table.parts import Point
from opfor.maps.table.routes import Floats, length

OBJECTIVE, ATTACK, SEEK, COVER = "objective", "attack", "seek", "cover"
_NEXT_TURN, _SECOND_BEST = 0.55, 0.2
"""The share of its value that an objective keeps if it must wait for a turn, and if a friend is better placed."""
_SEEKING = 0.45
"""The share of its value that an attack keeps if it must wait for another order."""
_SECRECY, _WORTH_AN_ORDER = 0.1, 0.004
_SPARE_ORDERS, _HASTE, _LAST_RESORT = 2, 5, 0.15
"""An urgent objective counts `_HASTE` times over with few orders to spare, or if no plan is worth `_LAST_RESORT`."""


class Plan(NamedTuple):
    """An order's first skill."""

    value: float
    option: Option
    why: str
    kind: str = ATTACK
    enemy: str = ""
    """The id of the enemy that it is after, whom `why` may not name."""


class _Trip(NamedTuple):
    """A trooper's route to an objective, and the orders that it is expected to take."""

    trooper: Figure
    objective: Objective
    way: Sequence[Point]
    orders: float


def plans(evaluator: Evaluator, troopers: Sequence[Figure]) -> list[Plan]:
    """Return the plans that are worth an order for some troopers, the best first."""
    world = evaluator.world
    troopers = [trooper for trooper in troopers if pools.orders_for(world, trooper)]
    steady = [trooper for trooper in troopers if not world[pools.RETREATING] or world.base(trooper, "courage")]
    trips = [trip for trooper in troopers for trip in _trips(evaluator, trooper, trooper in steady)]
    trips.sort(key=lambda trip: (-trip.objective.value / trip.orders, length(trip.way)))
    runners: dict[str, int] = {}
    found = []
    for trip in trips:
        runners[trip.objective.why] = rank = runners.get(trip.objective.why, -1) + 1
        if rank < 3 and (plan := _plan_trip(evaluator, trip, _SECOND_BEST**rank)):
            found.append(plan)
    found += [plan for trooper in steady for plan in _attacks(evaluator, trooper)]
    if not any(plan.value > _LAST_RESORT for plan in found):  # to hold back is to lose, whatever the risk of going
        urgent = [trip for trip in trips if trip.objective.urgent][:3]
        found += [plan for trip in urgent if (plan := _plan_trip(evaluator, trip, 1, haste=True))]
    found += [plan for trooper in troopers for plan in _retreats(evaluator, trooper)]
    found = [plan for plan in found if not _is_banned(evaluator, plan.option)]
    posts = {trooper.id: _post_value(evaluator, trooper) for trooper in troopers}
    found = [p._replace(value=p.value - posts[p.option.args[0]] * (p.option.do == "go")) for p in found]
    if not world[pools.ORDERS] and evaluator.rounds_left:  # the Lieutenant's own order shows who it is
        leads = world[pools.LIEUTENANT[evaluator.side]] if world[pools.LIEUTENANTS_ORDER] else ()
        found = [p._replace(value=p.value - _SECRECY * (p.option.args[0] in leads)) for p in found]
    return sorted((plan for plan in found if plan.value > _WORTH_AN_ORDER), key=lambda plan: -plan.value)


def _go(trooper: Figure, at: str) -> Option:
    return Option("go", (trooper.id, at))


def _is_banned(evaluator: Evaluator, option: Option) -> bool:
    world, trooper = evaluator.world, evaluator.world.figures[option.args[0]]
    if any(is_refused(world, part) for part in (option, *option.then)):
        return True
    return option.do == "go" and bool(world.ban(trooper, skills.MOVE, option.args[1]))


def _can_stand(evaluator: Evaluator, trooper: Figure, spot: int) -> str | None:
    at = parts.location(*evaluator.board.spots[spot].tolist())
    return None if at == trooper.at or moving.obstruction(evaluator.world, trooper, parts.xy(at)) else at


def _on_the_way(evaluator: Evaluator, trooper: Figure, way: Sequence[Point]) -> float:
    spots = [nearest_spot(evaluator.board, at) for at in moving.samples(way)]
    return float(evaluator.risk(trooper)[spots].max())


def _post_value(evaluator: Evaluator, trooper: Figure) -> float:
    """Return the value of what a trooper holds by standing where it is."""
    held = (objective for objective in evaluator.objectives(trooper) if objective.reached and not objective.do)
    return max(map(evaluator.current_value, held), default=0)


# Objectives


def _trips(evaluator: Evaluator, trooper: Figure, skilled: bool) -> Iterator[_Trip]:
    first, second = skills.moves_left(evaluator.world, trooper)
    for objective in evaluator.objectives(trooper):
        if objective.do and not (skilled and objective.chance):
            continue
        tries = 1 / objective.chance if objective.do else 0
        if objective.reached:
            yield _Trip(trooper, objective, [core.point(trooper)], tries or 0.1)
        elif way := evaluator.way_to(trooper, objective):
            moves = math.ceil((length(way) - first * bool(objective.do)) / max(1, first + second))
            yield _Trip(trooper, objective, way, max(1, moves + tries))


def _plan_trip(evaluator: Evaluator, trip: _Trip, share: float, *, haste: bool = False) -> Plan | None:
    (trooper, objective, way, needed), world = trip, evaluator.world
    orders, why = pools.orders_for(world, trooper), objective.reason
    soonest = needed - (1 / objective.chance - 1 if objective.do else 0)
    if soonest > orders + 0.6 * evaluator.rounds_left * len(evaluator.own) * (not objective.urgent) + 0.01:
        return None
    in_time = needed <= orders + 0.6 or not evaluator.rounds_left
    gain = share * evaluator.current_value(objective) / needed * (1 if in_time else _NEXT_TURN)
    survival = _survival(evaluator, trip)
    haste = haste or (objective.urgent and orders - needed <= _SPARE_ORDERS)
    gain *= _HASTE * max(0.3, survival) if haste else survival**evaluator.weights.nerve
    if objective.reached:
        if not objective.do or why_not(world, trooper, objective.do, objective.target):
            return None
        skill = Option(objective.do, (trooper.id, objective.target))
        return Plan(gain - _on_the_way(evaluator, trooper, way), skill, why, OBJECTIVE)
    first, second = skills.moves_left(world, trooper)
    steps = []
    if length(way) <= first + second and parts.location(*way[-1]) != trooper.at:
        steps.append((gain - _on_the_way(evaluator, trooper, way), parts.location(*way[-1])))
    # It may do better to stop in safety one Move short, so that the AROs come in the same order as its skill.
    reach, short = (first, first) if objective.do else (first + second, 0)
    if length(way) > reach and (step := _step(evaluator, trooper, way, gain, short)):
        steps.append((step[0] - 0.01, step[1]))
    return Plan(max(steps)[0], _go(trooper, max(steps)[1]), why, OBJECTIVE) if steps else None


def _survival(evaluator: Evaluator, trip: _Trip) -> float:
    """Estimate the chance that the trooper lives to make its first try."""
    first, second = skills.moves_left(evaluator.world, trip.trooper)
    points = moving.samples(trip.way)
    last = len(points) - 1 - int(first / moving.SAMPLED) if trip.objective.do else len(points)
    dangers = evaluator.danger[[nearest_spot(evaluator.board, at) for at in points[1 : max(1, last)]]]
    each = max(1, int((first + second) / moving.SAMPLED))
    return math.prod(math.exp(-dangers[start : start + each].max()) for start in range(0, len(dangers), each))


def _step(
    evaluator: Evaluator, trooper: Figure, way: Sequence[Point], gain: float, short: float = 0
) -> tuple[float, str] | None:
    """Return the best place to end one order's movement toward a route's end, with its value.

    Stopping within `short` inches of that end is as good as reaching it.
    """
    routes, here, risk = moving.routes(evaluator.world, trooper), core.point(trooper), evaluator.risk(trooper)
    stride = max(1, sum(skills.moves_left(evaluator.world, trooper)))
    near = np.flatnonzero(routes.to_spots(here) <= stride)
    left = np.maximum(routes.to_spots(way[-1])[near], short - 0.3)
    progress = (length(way) - left) / min(stride, length(way) - short + 0.3)
    scores = gain * np.minimum(progress, 0.8 + 0.2 * progress) * 1.1 - risk[near] * (1 + evaluator.weights.staying)
    found = []
    for index in np.argsort(-scores)[:4].tolist():
        at = _can_stand(evaluator, trooper, near[index]) if progress[index] > 0.1 else None
        if at and (walk := routes.path(here, parts.xy(at))):
            found.append((float(scores[index] + risk[near[index]]) - _on_the_way(evaluator, trooper, walk), at))
    return max(found, default=None)


# Fighting


def _attacks(evaluator: Evaluator, trooper: Figure) -> Iterator[Plan]:
    world = evaluator.world
    for foe in skills.engaged(world, trooper):
        blow = Option(skills.STRIKE, (trooper.id, foe.id))
        yield Plan(0.3 * evaluator.wound_value(foe), blow, "They are in base contact.", enemy=foe.id)
        return
    if not rolls.weapon_of(world, trooper):
        return
    first, second = skills.moves_left(world, trooper)
    far = moving.routes(world, trooper).to_spots(core.point(trooper))
    near, best = np.flatnonzero(far <= 2 * first + second), dict[bool, tuple[float, int, Figure]]()
    for enemy, fire in zip(evaluator.enemies, evaluator.fields_of_fire, strict=True):
        if evaluator.wound_value(enemy) <= 0 or not len(spots := near[fire.seen[near]]):
            continue
        yield from _shot_from_here(evaluator, trooper, enemy, fire)
        values = _estimates(evaluator, trooper, enemy, fire, spots)
        for now in (True, False):
            chosen = (far[spots] <= first) == now
            if chosen.any() and values[chosen].max() > best.get(now, (0,))[0]:
                best[now] = float(values[chosen].max()), int(spots[chosen][values[chosen].argmax()]), enemy
    for now, (value, spot, enemy) in best.items():
        if not ((at := _can_stand(evaluator, trooper, spot)) and (way := moving.path(world, trooper, at))):
            continue
        # Neither reason names the enemy, since the target is picked with the second skill, once the AROs are known.
        line = sight.line(world, trooper, enemy, origin=at)
        if not (line and rolls.shot(world, trooper, enemy, line, aro=False)):
            continue
        if now and length(way) <= first + moving.SLACK:
            yield Plan(value, _go(trooper, at), "It moves to get a shot.", enemy=enemy.id)
        elif pools.orders_for(world, trooper) > 1 and (step := _step(evaluator, trooper, way, _SEEKING * value)):
            yield Plan(step[0], _go(trooper, step[1]), "It is working round to a firing position.", SEEK, enemy.id)


def _from_the_others(evaluator: Evaluator, trooper: Figure, fire: threats.FieldOfFire, spots: np.ndarray) -> Floats:
    """Return the expected loss at some spots from every enemy but one."""
    its_share = fire.danger[spots] / np.maximum(evaluator.danger[spots], 1e-9)
    return np.asarray(evaluator.risk(trooper)[spots] * (1 - its_share))


def _shot_from_here(evaluator: Evaluator, trooper: Figure, enemy: Figure, fire: threats.FieldOfFire) -> Iterator[Plan]:
    world, here = evaluator.world, nearest_spot(evaluator.board, trooper.location)
    if fire.seen[here] and not why_not(world, trooper, SHOOT, enemy.id):
        shot = skills.best_shot(world, trooper, enemy, aro=False)
        assert shot
        reply = skills.reply_to(world, shot, enemy, SHOOT * core.is_able(enemy))
        value = evaluator.duel(shot, reply) - _from_the_others(evaluator, trooper, fire, np.array([here]))[0]
        why = wounding(shot, reply, " against return fire")
        yield Plan(float(value) + 0.01, Option(SHOOT, (trooper.id, enemy.id)), why, enemy=enemy.id)


def _estimates(
    evaluator: Evaluator, trooper: Figure, enemy: Figure, fire: threats.FieldOfFire, spots: np.ndarray
) -> Floats:
    """Estimate the value of shooting at an enemy from each of some spots."""
    world, weapon = evaluator.world, rolls.weapon_of(evaluator.world, trooper)
    own_cover, cover = rolls.COVER * fire.cover[spots], rolls.COVER * fire.own_cover[spots]
    ranges = threats.bands(weapon, fire.ranges[spots])
    need = world.base(trooper, "bs") - world.base(enemy, "mimetism") + ranges - cover
    reply, burst = fire.need[spots] - world.base(trooper, "mimetism"), weapon["burst"]
    given = weapon["damage"] - world.base(enemy, "arm") - cover
    taken = rolls.weapon_of(world, enemy).get("damage", 0) - world.base(trooper, "arm") - own_cover
    gain = threats.wounding(burst, need, fire.burst, reply, np.clip(given, 0, 20) / 20) * evaluator.wound_value(enemy)
    loss = threats.wounding(fire.burst, reply, burst, need, np.clip(taken, 0, 20) / 20) * evaluator.wound_value(trooper)
    others = _from_the_others(evaluator, trooper, fire, spots) * (1 + evaluator.weights.staying)
    return np.asarray(gain - (not evaluator.careless) * loss - others)


def _retreats(evaluator: Evaluator, trooper: Figure) -> Iterator[Plan]:
    """Yield a move to a safer spot before the enemy's turn, for a trooper that is no use as a sentry."""
    world, risk, here = evaluator.world, evaluator.risk(trooper), nearest_spot(evaluator.board, trooper.location)
    if risk[here] > 0.05 and not world.base(trooper, "total_reaction") and evaluator.rounds_left:
        far = moving.routes(world, trooper).to_spots(core.point(trooper))
        near = np.flatnonzero(far <= skills.moves_left(world, trooper)[0])
        spot = near[(risk[near] + far[near] / 1000).argmin()] if len(near) else here
        if len(near) and (at := _can_stand(evaluator, trooper, spot)):
            # The AROs that it draws in leaving can be dodged, but they are not nothing.
            value = 0.25 * float(risk[here] - risk[spot]) - 0.15 * float(risk[here])
            yield Plan(value, _go(trooper, at), "It moves to a safer spot.", COVER)
