"""Choosing where each trooper of a force starts."""

from random import Random

import numpy as np

from opfor.ai.games.infinity.evaluation import Evaluator
from opfor.engine.core import Figure, Option, World
from opfor.engine.games.infinity.rules import core, rolls, setting_up
from opfor.maps.table import parts
from opfor.maps.table.board import SMALL
from opfor.maps.table.routes import Floats

_MIDDLE, _TRIED = (24, 24), 40


def _view_from(evaluator: Evaluator, row: float, cover: float) -> Floats:
    """Return the share of points along a row that see each spot. A spot in cover counts for `cover` less."""
    board, closed = evaluator.board, evaluator.world.closed
    points = [(x, row) for x in range(4, 48, 5) if board.routes(SMALL, closed).fits((x, row))]
    vistas = [board.sight(closed).from_point(point, SMALL, SMALL) for point in points]
    seen = [vista.seen * (1 - cover * vista.far_cover) for vista in vistas]
    return np.asarray(np.mean(seen, axis=0)) if seen else np.zeros(len(board.spots))


def deployment(evaluator: Evaluator, random: Random) -> Option:
    """Choose every trooper's starting spot, the Specialists first."""
    world, side, spots = evaluator.world, evaluator.side, evaluator.board.spots
    north, south = core.deployment_zone(world, side)
    zone = np.flatnonzero((spots[:, 1] > north) & (spots[:, 1] < south))
    middle = _view_from(evaluator, 17 if side == core.SIDE_A else 31, 0)[zone]
    exposed = _view_from(evaluator, 11 if side == core.SIDE_A else 37, 0.5)[zone]
    moves, figures = [], dict(world.figures)
    for trooper in sorted(world.on_board(side), key=lambda figure: not core.is_specialist(world, figure)):
        watcher = world.base(trooper, "total_reaction") or rolls.band(rolls.weapon_of(world, trooper), 24) == 3
        score = (3 * middle - exposed if watcher else -4 * exposed) - evaluator.danger[zone]
        score += np.array([random.random() * 0.2 for _ in zone])
        goal, pull = _goal(evaluator, trooper, random)
        score -= np.linalg.norm(spots[zone] - goal, axis=1) * pull
        placed = World(world.setup, world.data, dict(figures), world.values, world.closed)
        best = (parts.location(*spots[spot].tolist()) for spot in zone[np.argsort(-score)][:_TRIED].tolist())
        if at := next((at for at in best if not setting_up.why_cannot_deploy(placed, trooper, at)), None):
            figures[trooper.id] = trooper._replace(at=at)
            moves.append(Option("go", (trooper.id, at)))
    return Option.chain([*moves, setting_up.DEPLOYED])


def _goal(evaluator: Evaluator, trooper: Figure, random: Random) -> tuple[parts.Point, float]:
    """Return the point that a trooper wants to deploy near, and how much each inch from it costs."""
    if not core.is_specialist(evaluator.world, trooper):
        return _MIDDLE, evaluator.weights.support
    objectives = [objective for objective in evaluator.objectives(trooper) if objective.points]
    objective = max(objectives, key=lambda objective: objective.value + random.random() / 2, default=None)
    return parts.xy(objective.points[0]) if objective else _MIDDLE, evaluator.weights.forward
