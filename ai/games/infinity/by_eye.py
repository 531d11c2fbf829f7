"""Moves as a person makes them from a behaviour card: by the shortest way and the nearest spot, with no odds."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

import numpy as np

from opfor.ai.games.infinity.deploying import view_from
from opfor.ai.games.infinity.threats import nearest_spot
from opfor.engine.core import Figure, Option, World
from opfor.engine.games.infinity.army.weapons import Weapon
from opfor.engine.games.infinity.rules import (
    attacks,
    core,
    deployment,
    moving,
    orders,
    quick,
    sight,
)
from opfor.engine.games.infinity.rules.orders import MOVE, SHOOT, STRIKE
from opfor.engine.games.infinity.rules.skills import secrecy
from opfor.engine.games.infinity.rules.skills.skill import Task
from opfor.engine.games.infinity.rules.special import dropships
from opfor.engine.tactics.actions import actions_in, fault
from opfor.engine.tactics.overruling import is_refused
from opfor.maps.table import parts
from opfor.maps.table.board import SMALL
from opfor.maps.table.routes import length
from opfor.maps.table.sight import Vista

_TRIED = 6


def reach(world: World, trooper: Figure, worst: int) -> int:
    """The longest range, in inches, at which one of a trooper's guns has a modifier of `worst` or better."""
    return max((limit for gun in guns(world, trooper) for limit, modifier in gun.bands if modifier >= worst), default=0)


def guns(world: World, trooper: Figure) -> list[Weapon]:
    """A trooper's weapons that can wound at range."""
    usable = attacks.usable(world, trooper, [*core.profile(world, trooper).ranged])
    return [gun for gun in usable if gun.bands and gun.ps and "Non-lethal" not in gun.traits]


def is_a_sentry(world: World, trooper: Figure) -> bool:
    return bool(core.profile(world, trooper)["total_reaction"])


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


def step_toward(world: World, trooper: Figure, points: Iterable[str]) -> str | None:
    """Where one Move toward the nearest of some points ends: out of sight if it can, and else on the shortest way."""
    ways = (way for at in points if at != trooper.at and (way := moving.path(world, trooper, at)))
    way, moves = min(ways, key=length, default=None), moving.moves_left(world, trooper)
    if not (way and moves):
        return None
    straight = parts.location(*way[-1]), moving.toward(world, trooper, way, moves[0])
    ends = chain(_unseen_steps(world, trooper, way, moves[0]), straight)
    return next((at for at in ends if at and _may(world, trooper, MOVE, at)), None)


def _unseen_steps(world: World, trooper: Figure, way: Sequence[parts.Point], inches: float) -> Iterator[str]:
    """The points that no enemy sees and that gain at least half a Move, with the furthest first."""
    if length(way) > inches:
        routes, every = moving.routes(world, trooper), core.table(world).spots
        enemies = *core.troopers(world, core.other(trooper.side)), *core.armed_neutrals(world)
        left, seen = routes.to_spots(way[-1]), np.any([_vista(world, enemy).seen for enemy in enemies], axis=0)
        in_reach = routes.to_spots(core.point(trooper)) <= inches
        spots = np.flatnonzero(in_reach & ~seen & (left < length(way) - inches / 2))
        yield from (parts.location(*every[spot].tolist()) for spot in spots[np.argsort(left[spots])][:_TRIED])


def _may(world: World, trooper: Figure, do: str, target: str) -> bool:
    option = Option("go" if do == MOVE else do, (trooper.id, target))
    return not (fault(world, trooper, do, target) or is_refused(world, option))


def _vista(world: World, figure: Figure) -> Vista:
    return core.table(world).sight(world.closed).from_point(core.body(world, figure), SMALL)


def errand(world: World, trooper: Figure, do: str, thing: Figure) -> Option | None:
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
    return Option("go", (trooper.id, end)) if (end := step_toward(world, trooper, points)) else None


def attack(world: World, gunner: Figure, prey: Sequence[Figure]) -> Option | None:
    """A blow or a shot at the nearest enemy in good range, or first a Move to a better firing point."""
    nearest = sorted(prey, key=lambda other: core.gap(world, gunner, other))
    if struck := next((enemy for enemy in nearest if _may(world, gunner, STRIKE, enemy.id)), None):
        return Option(STRIKE, (gunner.id, struck.id))
    if not orders.current(world).figure and (at := _firing_point(world, gunner, nearest)):
        return Option("go", (gunner.id, at))
    for enemy in (enemy for enemy in nearest if _may(world, gunner, SHOOT, enemy.id)):
        if any(_is_good_range(world, gunner, line) for line in sight.lines_of_fire(world, gunner, enemy)):
            return Option(SHOOT, (gunner.id, enemy.id))
    markers = (enemy for enemy in nearest if core.is_marker(enemy) and _may(world, gunner, orders.DISCOVER, enemy.id))
    seen = (
        e for e in markers if any(_is_good_range(world, gunner, line) for line in sight.lines_of_fire(world, gunner, e))
    )
    return next((Option(orders.DISCOVER, (gunner.id, enemy.id)) for enemy in seen), None)


def _is_good_range(world: World, gunner: Figure, line: sight.Line | None) -> bool:
    bands = (
        gun.band(line.range)
        for gun in guns(world, gunner)
        if line and sight.visibility(world, gunner, line.haze) is not None
    )
    return any(modifier is not None and modifier >= 0 for modifier in bands)


def _firing_point(world: World, gunner: Figure, prey: Sequence[Figure]) -> str | None:
    """The point within one Move that has a shot in good range, and that fewest enemies see. Cover breaks a tie.

    It is None if there is none, or if the gunner is as well off where it is.
    """
    board, far = core.table(world), moving.routes(world, gunner).to_spots(core.point(gunner))
    near, here = np.flatnonzero(far <= moving.moves_left(world, gunner)[0]), nearest_spot(board, gunner.location)
    watchers = sum(_vista(world, enemy).seen.astype(int) for enemy in core.troopers(world, core.other(gunner.side)))
    vistas = [(enemy, _vista(world, enemy)) for enemy in prey if (gunner.id, enemy.id) not in world[secrecy.BAFFLED]]
    shots = [
        ((np.take(watchers, spot), not vista.far_cover[spot], spot != here, rank, far[spot]), spot, enemy)
        for rank, (enemy, vista) in enumerate(vistas)
        for spot in near[vista.seen[near]].tolist()
    ]
    for _, spot, enemy in sorted(shots, key=lambda shot: shot[0]):
        at = gunner.location if spot == here else parts.location(*board.spots[spot].tolist())
        has_a_shot = _is_good_range(world, gunner, sight.line(world, gunner, enemy, origin=at))
        if has_a_shot and (at == gunner.at or _may(world, gunner, MOVE, at)):
            return None if at == gunner.at else at
    return None


def deploy(world: World, team: Sequence[Figure]) -> Option:
    """Sentries in cover with a view of the middle; then Specialists by their tasks and the rest, out of sight."""
    board, side = core.table(world), team[0].side
    (width, far_edge), enemy, depth = board.size, core.other(side), core.zone_depth(board)
    exposed, middle = view_from(world, enemy, depth - 8, depth), view_from(world, enemy, depth + 2, far_edge / 2)
    advance = far_edge - board.spots[:, 1] if side == core.SIDE_A else board.spots[:, 1]
    moves, tasks = [], quick.doable(world, side).values()
    for trooper in sorted(
        team,
        key=lambda t: (
            core.profile(world, t).is_deployable,
            not is_a_sentry(world, t),
            not core.is_specialist(world, t),
        ),
    ):
        goals = [core.point(one.thing) for one in tasks if trooper in one.troopers and one.task.specialists_only]
        away = np.min(
            [np.linalg.norm(board.spots - goal, axis=1) for goal in goals or [(width / 2, far_edge / 2)]], axis=0
        )
        away *= -1 if core.profile(world, trooper)["lieutenant"] else 1
        unfit = -middle if is_a_sentry(world, trooper) else exposed > 0.05
        allowed = (advance + core.radius(world, trooper) <= deployment.limits(world, trooper)[0]) & (board.levels == 0)
        ranked = (
            parts.location(*board.spots[n].tolist()) for n in np.argsort(100 * unfit + away).tolist() if allowed[n]
        )
        if at := next((at for at in ranked if not deployment.why_cannot_deploy(world, trooper, at)), None):
            world = world.with_figures({trooper.id: trooper._replace(at=at)})
            moves.append(Option("go", (trooper.id, at)))
    return Option.chain([*moves, deployment.DEPLOYED])
