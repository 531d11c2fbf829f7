"""Moves as a person makes them from a behaviour card: by what can be seen and added up at the table, with no odds."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from opfor.ai.games.infinity.threats import field_of_fire, fire_at, guns_of, mimetism, nearest_spot
from opfor.engine.core import Figure, Option, World
from opfor.engine.games.infinity.army.weapons import Weapon
from opfor.engine.games.infinity.rules import (
    attacks,
    core,
    moving,
    orders,
    pools,
    sight,
)
from opfor.engine.games.infinity.rules.attempts import Attempt
from opfor.engine.games.infinity.rules.orders import MOVE, SHOOT, STRIKE, Deed
from opfor.engine.games.infinity.rules.skills import secrecy
from opfor.engine.games.infinity.rules.skills.skill import Task, attempts_of, skill_named
from opfor.engine.games.infinity.rules.special import dropships
from opfor.engine.tactics.actions import actions_in, fault
from opfor.engine.tactics.overruling import is_refused
from opfor.maps.table import parts
from opfor.maps.table.board import SMALL
from opfor.maps.table.routes import length
from opfor.maps.table.sight import Vista

_TRIED = 6
GOOD, _WATCHFUL, _HOPELESS = 10, 7, 3
"""The strength of a good shot, that of an ARO which is worth avoiding, and the least number that is worth a shot."""
_A_GAIN = 3
"""The inches that a move must gain to be worth an order."""
_AN_ORDER = 1000
"""More than any shot's strength, so that a nearer shot always comes first."""
_A_MINE = 30
"""What being within a mine's reach takes from a shot's strength."""


def guns(world: World, trooper: Figure) -> list[Weapon]:
    """A trooper's weapons that can wound at range."""
    usable = attacks.usable(world, trooper, [*core.profile(world, trooper).ranged])
    return [gun for gun in usable if gun.bands and gun.ps and "Non-lethal" not in gun.traits]


def points_in(world: World, trooper: Figure, spots: np.ndarray) -> list[str]:
    """The first few of some of the table's spots that a trooper comes to, and could stand on."""
    far, every = moving.routes(world, trooper).to_spots(core.point(trooper))[spots], core.table(world).spots
    nearest = (every[spot].tolist() for spot in spots[np.argsort(far, kind="stable")][: np.isfinite(far).sum()])
    free = (parts.location(x, y) for x, y in nearest if not moving.obstruction(world, trooper, (x, y)))
    return list(islice(free, _TRIED))


def points_of_place(world: World, trooper: Figure, place: str) -> list[str]:
    board = core.table(world)
    inside = [board.holds(place, parts.location(*spot)) for spot in board.spots.tolist()]
    return points_in(world, trooper, np.flatnonzero(inside))


def points_beside(world: World, trooper: Figure, others: Iterable[Figure]) -> list[str]:
    """The points of contact with the nearest of some figures."""
    nearest = sorted(others, key=lambda other: core.gap(world, trooper, other))[:1]
    return [at for other in nearest for at in moving.beside(world, trooper, other)]


def step_toward(world: World, trooper: Figure, points: Iterable[str], *, boldly: bool = True) -> str | None:
    """Where a move toward the nearest of some points ends: out of sight if it can, and else, `boldly`, on the way."""
    ways = (way for at in points if at != trooper.at and (way := moving.path(world, trooper, at)))
    way, moves = min(ways, key=length, default=None), moving.moves_left(world, trooper)
    if not (way and moves):
        return None
    straight = parts.location(*way[-1]), moving.toward(world, trooper, way, moves[0])
    is_open = boldly or length(way) <= moves[0] or not _is_watched_on(world, trooper, straight[1])
    arrives = straight[:1] * (length(way) <= moves[0])
    ends = chain(arrives, _unseen_steps(world, trooper, way, moves), straight[1:] * is_open)
    return next((at for at in ends if at and _may(world, trooper, MOVE, at)), None)


def _by_terrain(world: World) -> np.ndarray:
    """True for each spot that touches terrain."""
    return np.asarray((core.table(world).spots % 2 != 1).any(axis=1))


def _opponents(world: World, trooper: Figure) -> list[Figure]:
    return [*core.troopers(world, core.other(trooper.side)), *core.armed_neutrals(world), *_mines(world, trooper.side)]


def _mines(world: World, side: str) -> list[Figure]:
    """The deployables of others that a side knows of, and that go off."""
    return [trap for trap in core.deployables(world) if trap.side != side and core.profile(world, trap).deployables]


def _watchers(world: World, trooper: Figure) -> np.ndarray:
    """For each spot, how many enemies could shoot at a trooper there."""
    return sum(
        (_aims_at(world, enemy).astype(int) for enemy in _opponents(world, trooper)),
        np.zeros(len(core.table(world).spots), int),
    )


def _aims_at(world: World, enemy: Figure) -> np.ndarray:
    fire = field_of_fire(world, enemy)
    is_a_mine = core.profile(world, enemy).is_deployable and core.profile(world, enemy).deployables
    return np.asarray(fire.seen & (fire.ranges < 9) if is_a_mine else fire.aro.burst * fire.aro.need >= _WATCHFUL)


def _is_watched_on(world: World, trooper: Figure, at: str | None, watchers: np.ndarray | None = None) -> bool:
    """True if an enemy would see a trooper on its way to a point, once it has set out."""
    way, board = at and moving.path(world, trooper, at), core.table(world)
    watchers = _watchers(world, trooper) if watchers is None else watchers
    return not way or any(watchers[nearest_spot(board, point)] for point in moving.samples(way)[1:])


def _unseen_steps(world: World, trooper: Figure, way: Sequence[parts.Point], moves: Sequence[int]) -> Iterator[str]:
    """The points that it can reach unseen with all its Moves, and that gain some inches, the furthest first."""
    routes, every, watchers = moving.routes(world, trooper), core.table(world).spots, _watchers(world, trooper)
    left = routes.to_spots(way[-1])
    spots = np.flatnonzero(
        (routes.to_spots(core.point(trooper)) <= sum(moves))
        & (watchers == 0)
        & (left < length(way) - min(_A_GAIN, length(way) - 1))
    )
    points = (
        parts.location(*every[spot].tolist())
        for spot in spots[np.argsort(left[spots] - 2 * _by_terrain(world)[spots])][: 2 * _TRIED]
    )
    return (at for at in points if not _is_watched_on(world, trooper, at, watchers))


def _may(world: World, trooper: Figure, do: str, target: str) -> bool:
    option = Option("go" if do == MOVE else do, (trooper.id, target))
    return not (fault(world, trooper, do, target) or is_refused(world, option))


def _vista(world: World, figure: Figure) -> Vista:
    return core.table(world).sight(world.closed).from_point(core.body(world, figure), SMALL)


def errand(world: World, trooper: Figure, do: str, thing: Figure, *, boldly: bool = True) -> Option | None:
    """A skill, if the trooper is in place for it, or else a Move toward the nearest place from which it could be."""
    if _may(world, trooper, do, thing.id):
        return Option(do, (trooper.id, thing.id))
    task = actions_in(world)[do]
    if isinstance(task, Task) and task.is_near(world, trooper, thing):
        return None
    if task.needs_sight:
        vista = _vista(world, thing)
        seen = np.flatnonzero(vista.seen & (vista.centres <= (world.setting("sight_limit") or math.inf)))
        points = [at for at in points_in(world, trooper, seen) if sight.line(world, thing, trooper, target=at)]
    else:
        (x, y), steps = core.point(thing), (-1.4, -0.7, 0, 0.7, 1.4)
        close = (at for dx in steps for dy in steps if world.board.has(at := parts.location(x + dx, y + dy)))
        around = (*moving.beside(world, trooper, thing), *(close if isinstance(task, Task) else ()))
        aboard = dropships.spots_aboard(world, trooper, thing) if thing.type == dropships.DROPSHIP else around
        near = (
            at for at in aboard if not isinstance(task, Task) or task.is_near(world, trooper._replace(at=at), thing)
        )
        points = [at for at in near if not moving.obstruction(world, trooper, parts.xy(at))]
    if world.turn >= core.ROUNDS and not orders.current(world).figure:  # it does not set out for what it cannot reach
        points = [at for at in points if length(moving.path(world, trooper, at) or ()) <= reach(world, trooper)]
    return Option("go", (trooper.id, end)) if (end := step_toward(world, trooper, points, boldly=boldly)) else None


class Shot(NamedTuple):
    """A shot from a spot. Its `strength` is its Burst times the number that it needs, less the same for its
    target's ARO, and twice that for any other."""

    strength: float
    gunner: Figure
    spot: int
    enemy: Figure
    orders: int
    """The orders of movement that come before the one with the shot."""


def _guns_on(world: World, gunner: Figure) -> np.ndarray:
    """For each spot, what the AROs there take from a shot at some other enemy."""
    fires = (field_of_fire(world, enemy).aro for enemy in _opponents(world, gunner))
    mines = (_A_MINE * _aims_at(world, mine) for mine in _mines(world, gunner.side))
    return sum(chain((2 * aro.burst * aro.need for aro in fires), mines), np.zeros(len(core.table(world).spots)))


def _strength_on_the_way(world: World, shot: Shot, at: str) -> float:
    """A shot's strength with the AROs that its Move passes through."""
    way, aro = moving.path(world, shot.gunner, at), field_of_fire(world, shot.enemy).aro
    passed = [nearest_spot(core.table(world), point) for point in moving.samples(way or [parts.xy(at)])]
    others = (_guns_on(world, shot.gunner) - 2 * aro.burst * aro.need)[passed]
    return float(shot.strength - others.max() + others[[0, -1]].max())


def shots(world: World, gunner: Figure, prey: Sequence[Figure], inches: float, good: float = GOOD) -> list[Shot]:
    """For each enemy, a gunner's nearest good shot within so many inches' walk. One is good from `good` up."""
    far, own, found = moving.routes(world, gunner).to_spots(core.point(gunner)), core.profile(world, gunner), []
    near, guns_on = np.flatnonzero(far <= inches), _guns_on(world, gunner)
    first, second = moving.allowance(world, gunner)
    orders_first = np.ceil(np.maximum(far[near] - first, 0) / max(1, first + second))
    for enemy in (enemy for enemy in prey if (gunner.id, enemy.id) not in world[secrecy.BAFFLED]):
        fire, theirs = field_of_fire(world, enemy), core.profile(world, enemy)
        others = guns_on - 2 * fire.aro.burst * fire.aro.need
        others = np.maximum(others[near], others[nearest_spot(core.table(world), gunner.location)])
        shot = fire_at(guns_of(world, gunner, aro=False), fire.ranges[near])
        shot = shot.modified(-mimetism(own, theirs) - 3 * fire.own_cover[near], fire.seen[near] & ~fire.hazy[near])
        aro = fire.aro.at(near).modified(-mimetism(theirs, own))
        dice = (
            np.where(core.is_marker(enemy) and not theirs.is_deployable, 1, shot.burst) * shot.need * (shot.bite == 1)
        )
        strength = dice - aro.burst * aro.need - others
        is_good = (dice > 0) & (strength >= good)
        ranks = np.where(is_good, strength - _AN_ORDER * orders_first - far[near] / 100, -np.inf)
        if is_good.any():
            best = ranks.argmax()
            found.append(Shot(strength[best], gunner, near[best], enemy, orders_first[best]))
    return found


def point_of(world: World, shot: Shot) -> str | None:
    """The point that a shot is from, if the gunner can stand there and has the line."""
    board, gunner = core.table(world), shot.gunner
    is_here = shot.spot == nearest_spot(board, gunner.location)
    at = gunner.location if is_here else parts.location(*board.spots[shot.spot].tolist())
    is_free = is_here or not moving.obstruction(world, gunner, parts.xy(at))
    there = world.with_figures({gunner.id: (moved := gunner._replace(at=at))})
    do = orders.DISCOVER if core.is_marker(shot.enemy) else SHOOT
    return (
        at
        if is_free and any(a.automatic or a.need >= _HOPELESS for a in attempts_at(there, moved, do, shot.enemy.id))
        else None
    )


def attack(world: World, gunners: Sequence[Figure], prey: Sequence[Figure], good: float = GOOD) -> Option | None:
    """A blow, or the strongest good shot that some gunners have, or first the Move to it."""
    for gunner, enemy in [(own, foe) for own in gunners for foe in orders.engaged(world, own)]:
        if _may(world, gunner, STRIKE, enemy.id):
            return Option(STRIKE, (gunner.id, enemy.id))
    if orders.current(world).figure:
        tries = (
            (do, g, enemy)
            for do in (SHOOT, orders.DISCOVER)
            for g in gunners
            for enemy in prey
            if _may(world, g, do, enemy.id)
        )
        made = ((attempt, do) for do, gunner, enemy in tries for attempt in attempts_at(world, gunner, do, enemy.id))
        best, do = max(made, key=lambda pair: pair[0].burst * pair[0].need, default=(None, ""))
        return Option(do, (best.figure, best.target)) if best and (best.automatic or best.need >= _HOPELESS) else None
    found = (shot for g in gunners for shot in shots(world, g, prey, moving.moves_left(world, g)[0], good))
    for shot in sorted(found, key=lambda shot: -shot.strength):
        at, gunner, do = point_of(world, shot), shot.gunner, orders.DISCOVER if core.is_marker(shot.enemy) else SHOOT
        if at == gunner.at and _may(world, gunner, do, shot.enemy.id):
            return Option(do, (gunner.id, shot.enemy.id))
        is_open = (
            at and at != gunner.at and _may(world, gunner, MOVE, at) and shot.enemy.id not in world.refused(gunner)
        )
        if at and is_open and _strength_on_the_way(world, shot, at) >= good:
            return Option("go", (gunner.id, at))
    return None


def attempts_at(world: World, gunner: Figure, do: str, target: str) -> Sequence[Attempt]:
    return attempts_of(world, skill_named(world, do).completed(world, gunner, Deed(gunner.id, do, target)))


def strength_of(world: World, deed: Deed) -> int:
    """A skill's dice times the number that they need. A template counts as one good shot."""
    made = attempts_at(world, world.figures[deed.figure], deed.do, deed.target)
    return max((GOOD if attempt.automatic else attempt.rolled * attempt.need for attempt in made), default=0)


def reach(world: World, trooper: Figure) -> float:
    """The inches that a trooper's orders could take it, and still leave it a Short Skill."""
    first, second = moving.allowance(world, trooper)
    return (first + second) * (pools.orders_for(world, trooper) - 1) + first


def is_watched(world: World, trooper: Figure) -> bool:
    return bool(_watchers(world, trooper)[nearest_spot(core.table(world), trooper.location)])
