"""The orders that a side could spend, each with its worth in Objective Points."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from opfor.ai.games.infinity import threats
from opfor.ai.games.infinity.aiming import Aim
from opfor.ai.games.infinity.tactics import Field, wounding
from opfor.engine.core.figures import Figure
from opfor.engine.core.questions import Option
from opfor.engine.games.infinity.rules import core, moving, pools, rolls, sight, skills
from opfor.engine.games.infinity.rules.skills import SHOOT
from opfor.engine.tactics.actions import why_not
from opfor.maps.table import parts
from opfor.maps.table.parts import Point
from opfor.maps.table.routes import Floats, length

AIM, ATTACK, SEEK, COVER = "aim", "attack", "seek", "cover"
_NEXT_TURN, _SECOND_BEST, _SEEKING = 0.55, 0.2, 0.45
"""The share that an aim keeps if it must wait for another turn, or if a friend is better placed for it; and that an
attack keeps if it must wait for another order."""
_SECRECY = 0.1
_SPARE_ORDERS, _HASTE = 2, 5
"""With no more orders to spare than this, an urgent aim counts so many times over."""
_LAST_RESORT = 0.15
"""So it does if nothing else is worth this much."""


class Plan(NamedTuple):
    """An order's first skill."""

    value: float
    option: Option
    why: str
    kind: str = ATTACK
    enemy: str = ""
    """The one that it is after, whom `why` may not name."""


class _Errand(NamedTuple):
    """An aim, the trooper's way there, and the orders that it is expected to take."""

    trooper: Figure
    aim: Aim
    way: Sequence[Point]
    orders: float


def plans(field: Field, troopers: Sequence[Figure]) -> list[Plan]:
    """The best first."""
    world = field.world
    troopers = [trooper for trooper in troopers if pools.orders_for(world, trooper)]
    steady = [trooper for trooper in troopers if not world[pools.RETREATING] or world.base(trooper, "courage")]
    errands = [errand for trooper in troopers for errand in _errands(field, trooper, trooper in steady)]
    errands.sort(key=lambda errand: (-errand.aim.value / errand.orders, length(errand.way)))
    runners: dict[str, int] = {}
    found = []
    for errand in errands:
        runners[errand.aim.why] = rank = runners.get(errand.aim.why, -1) + 1
        if rank < 3 and (plan := _pursuit(field, errand, _SECOND_BEST**rank)):
            found.append(plan)
    found += [plan for trooper in steady for plan in _attacks(field, trooper)]
    if not any(plan.value > _LAST_RESORT for plan in found):  # to hold back is to lose, whatever the risk of going
        urgent = [errand for errand in errands if errand.aim.urgent][:3]
        found += [plan for errand in urgent if (plan := _pursuit(field, errand, 1, haste=True))]
    found += [plan for trooper in troopers for plan in _retreats(field, trooper)]
    found = [plan for plan in found if not _is_banned(field, plan.option)]
    posts = {
        trooper.id: max((field.timely(aim) for aim in field.aims(trooper) if aim.reached and not aim.do), default=0)
        for trooper in troopers
    }
    found = [p._replace(value=p.value - posts[p.option.args[0]] * (p.option.do == "go")) for p in found]
    if not world[pools.ORDERS] and field.rounds_left:  # the Lieutenant's own order shows who it is
        leads = world[pools.LIEUTENANT[field.side]] if world[pools.LIEUTENANTS_ORDER] else ()
        found = [p._replace(value=p.value - _SECRECY * (p.option.args[0] in leads)) for p in found]
    return sorted(found, key=lambda plan: -plan.value)


def _go(trooper: Figure, at: str) -> Option:
    return Option("go", (trooper.id, at))


def _is_banned(field: Field, option: Option) -> bool:
    world, trooper = field.world, field.world.figures[option.args[0]]
    return option.do == "go" and bool(world.ban(trooper, skills.MOVE, option.args[1]))


def _can_stand(field: Field, trooper: Figure, spot: int) -> str | None:
    at = parts.location(*field.board.spots[spot].tolist())
    return None if at == trooper.at or moving.obstruction(field.world, trooper, parts.xy(at)) else at


def _on_the_way(field: Field, trooper: Figure, way: Sequence[Point]) -> float:
    return float(field.peril(trooper)[[threats.nearest_spot(field.board, at) for at in moving.samples(way)]].max())


# Objectives


def _errands(field: Field, trooper: Figure, skilled: bool) -> Iterator[_Errand]:
    first, second = skills.allowance(field.world, trooper)
    for aim in field.aims(trooper):
        if aim.do and not (skilled and aim.chance):
            continue
        tries = 1 / aim.chance if aim.do else 0
        if aim.reached:
            yield _Errand(trooper, aim, [core.point(trooper)], tries or 0.1)
        elif way := field.way_to(trooper, aim):
            moves = math.ceil((length(way) - first * bool(aim.do)) / max(1, first + second))
            yield _Errand(trooper, aim, way, max(1, moves + tries))


def _pursuit(field: Field, errand: _Errand, share: float, *, haste: bool = False) -> Plan | None:
    (trooper, aim, way, needed), world = errand, field.world
    orders, why = pools.orders_for(world, trooper), aim.reason
    soonest = needed - (1 / aim.chance - 1 if aim.do else 0)
    if soonest > orders + 0.6 * field.rounds_left * len(field.own) * (not aim.urgent) + 0.01:
        return None
    in_time = needed <= orders + 0.6 or not field.rounds_left
    gain = share * field.timely(aim) / needed * (1 if in_time else _NEXT_TURN)
    survival = _survival(field, errand)
    haste = haste or (aim.urgent and orders - needed <= _SPARE_ORDERS)
    gain *= _HASTE * max(0.3, survival) if haste else survival**field.weights.nerve
    if aim.reached:
        if not aim.do or why_not(world, trooper, aim.do, aim.target):
            return None
        return Plan(gain - _on_the_way(field, trooper, way), Option(aim.do, (trooper.id, aim.target)), why, AIM)
    first, second = skills.allowance(world, trooper)
    steps = []
    if length(way) <= first + second and parts.location(*way[-1]) != trooper.at:
        steps.append((gain - _on_the_way(field, trooper, way), parts.location(*way[-1])))
    # It may do better to stop in safety one Move short, so that the AROs come in the same order as its skill.
    if length(way) > first + second * (not aim.do) and (step := _step(field, trooper, way, gain, first * bool(aim.do))):
        steps.append((step[0] - 0.01, step[1]))
    return Plan(max(steps)[0], _go(trooper, max(steps)[1]), why, AIM) if steps else None


def _survival(field: Field, errand: _Errand) -> float:
    """About the chance that the trooper lives to make its first try."""
    first, second = skills.allowance(field.world, errand.trooper)
    points = moving.samples(errand.way)
    last = len(points) - 1 - int(first / moving.SAMPLED) if errand.aim.do else len(points)
    dangers = field.danger[[threats.nearest_spot(field.board, at) for at in points[1 : max(1, last)]]]
    each = max(1, int((first + second) / moving.SAMPLED))
    return math.prod(math.exp(-dangers[start : start + each].max()) for start in range(0, len(dangers), each))


def _step(
    field: Field, trooper: Figure, way: Sequence[Point], gain: float, short: float = 0
) -> tuple[float, str] | None:
    """The best end for one order's movement along a way, or off it. To be so far `short` of its end is as good."""
    routes, here, peril = moving.routes(field.world, trooper), core.point(trooper), field.peril(trooper)
    stride = max(1, sum(skills.allowance(field.world, trooper)))
    near = np.flatnonzero(routes.to_spots(here) <= stride)
    left = np.maximum(routes.to_spots(way[-1])[near], short - 0.3)
    progress = (length(way) - left) / min(stride, length(way) - short + 0.3)
    scores = gain * np.minimum(progress, 0.8 + 0.2 * progress) * 1.1 - peril[near] * (1 + field.weights.staying)
    found = []
    for index in np.argsort(-scores)[:4].tolist():
        at = _can_stand(field, trooper, near[index]) if progress[index] > 0.1 else None
        if at and (walk := routes.path(here, parts.xy(at))):
            found.append((float(scores[index] + peril[near[index]]) - _on_the_way(field, trooper, walk), at))
    return max(found, default=None)


# Fighting


def _attacks(field: Field, trooper: Figure) -> Iterator[Plan]:
    world = field.world
    for foe in skills.engaged(world, trooper):
        yield Plan(
            0.3 * field.worth(foe),
            Option(skills.STRIKE, (trooper.id, foe.id)),
            "They are in base contact.",
            enemy=foe.id,
        )
        return
    if not rolls.weapon_of(world, trooper):
        return
    first, second = skills.allowance(world, trooper)
    far = moving.routes(world, trooper).to_spots(core.point(trooper))
    near, best = np.flatnonzero(far <= 2 * first + second), dict[bool, tuple[float, int, Figure]]()
    for enemy, watch in zip(field.enemies, field.watches, strict=True):
        if field.worth(enemy) <= 0 or not len(spots := near[watch.seen[near]]):
            continue
        yield from _shot_from_here(field, trooper, enemy, watch)
        values = _estimates(field, trooper, enemy, watch, spots)
        for now in (True, False):
            chosen = (far[spots] <= first) == now
            if chosen.any() and values[chosen].max() > best.get(now, (0,))[0]:
                best[now] = float(values[chosen].max()), int(spots[chosen][values[chosen].argmax()]), enemy
    for now, (value, spot, enemy) in best.items():
        if not ((at := _can_stand(field, trooper, spot)) and (way := moving.path(world, trooper, at))):
            continue
        # Neither reason names the enemy, since the target is picked with the second skill, once the AROs are known.
        if not (line := sight.line(world, trooper, enemy, origin=at)) or not rolls.shot(
            world, trooper, enemy, line, aro=False
        ):
            continue
        if now and length(way) <= first + moving.SLACK:
            yield Plan(value, _go(trooper, at), "It moves to get a shot.", enemy=enemy.id)
        elif pools.orders_for(world, trooper) > 1 and (step := _step(field, trooper, way, _SEEKING * value)):
            yield Plan(step[0], _go(trooper, step[1]), "It is working round to a firing position.", SEEK, enemy.id)


def _from_the_others(field: Field, trooper: Figure, watch: threats.Watch, spots: np.ndarray) -> Floats:
    """The peril at some spots, but for one enemy's share."""
    return np.asarray(field.peril(trooper)[spots] * (1 - watch.danger[spots] / np.maximum(field.danger[spots], 1e-9)))


def _shot_from_here(field: Field, trooper: Figure, enemy: Figure, watch: threats.Watch) -> Iterator[Plan]:
    world, here = field.world, threats.nearest_spot(field.board, trooper.location)
    if watch.seen[here] and not why_not(world, trooper, SHOOT, enemy.id):
        shot = skills.best_shot(world, trooper, enemy, aro=False)
        assert shot
        reply = skills.reply_to(world, shot, enemy, SHOOT * core.is_able(enemy))
        value = field.duel(shot, reply) - _from_the_others(field, trooper, watch, np.array([here]))[0]
        why = wounding(shot, reply, " against return fire")
        yield Plan(float(value) + 0.01, Option(SHOOT, (trooper.id, enemy.id)), why, enemy=enemy.id)


def _estimates(field: Field, trooper: Figure, enemy: Figure, watch: threats.Watch, spots: np.ndarray) -> Floats:
    """For shooting an enemy from each of some spots."""
    world, weapon = field.world, rolls.weapon_of(field.world, trooper)
    own_cover, cover = rolls.COVER * watch.cover[spots], rolls.COVER * watch.own_cover[spots]
    need = (
        world.base(trooper, "bs") - world.base(enemy, "mimetism") + threats.bands(weapon, watch.ranges[spots]) - cover
    )
    reply, burst = watch.need[spots] - world.base(trooper, "mimetism"), weapon["burst"]
    given = weapon["damage"] - world.base(enemy, "arm") - cover
    taken = rolls.weapon_of(world, enemy).get("damage", 0) - world.base(trooper, "arm") - own_cover
    gain = threats.wounding(burst, need, watch.burst, reply, np.clip(given, 0, 20) / 20) * field.worth(enemy)
    loss = threats.wounding(watch.burst, reply, burst, need, np.clip(taken, 0, 20) / 20) * field.worth(trooper)
    others = _from_the_others(field, trooper, watch, spots) * (1 + field.weights.staying)
    return np.asarray(gain - (not field.careless) * loss - others)


def _retreats(field: Field, trooper: Figure) -> Iterator[Plan]:
    """To a safer spot before the enemy's turn, for one that is no use as a sentry."""
    world, peril, here = field.world, field.peril(trooper), threats.nearest_spot(field.board, trooper.location)
    if peril[here] > 0.05 and not world.base(trooper, "total_reaction") and field.rounds_left:
        far = moving.routes(world, trooper).to_spots(core.point(trooper))
        near = np.flatnonzero(far <= skills.allowance(world, trooper)[0])
        spot = near[(peril[near] + far[near] / 1000).argmin()] if len(near) else here
        if len(near) and (at := _can_stand(field, trooper, spot)):
            # The AROs that it draws in leaving can be dodged, but they are not nothing.
            value = 0.25 * float(peril[here] - peril[spot]) - 0.15 * float(peril[here])
            yield Plan(value, _go(trooper, at), "It moves to a safer spot.", COVER)
