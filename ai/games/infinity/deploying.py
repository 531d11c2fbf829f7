"""Where a force starts."""

from random import Random

import numpy as np

from opfor.ai.games.infinity.tactics import Field
from opfor.engine.core.figures import Figure
from opfor.engine.core.questions import Option
from opfor.engine.core.world import World
from opfor.engine.games.infinity.rules import core, rolls, setting_up
from opfor.maps.table import parts
from opfor.maps.table.board import SMALL
from opfor.maps.table.routes import Floats

_MIDDLE, _TRIED = (24, 24), 40


def _view_from(field: Field, row: float, cover: float) -> Floats:
    """The share of points along a row of the table that see each spot. A spot in cover counts for that much less."""
    board, closed = field.board, field.world.closed
    points = [(x, row) for x in range(4, 48, 5) if board.routes(SMALL, closed).fits((x, row))]
    vistas = [board.sight(closed).from_point(point, SMALL, SMALL) for point in points]
    seen = [vista.seen * (1 - cover * vista.far_cover) for vista in vistas]
    return np.asarray(np.mean(seen, axis=0)) if seen else np.zeros(len(board.spots))


def deployment(field: Field, random: Random) -> Option:
    """Specialists choose first."""
    world, side, spots = field.world, field.side, field.board.spots
    north, south = core.deployment_zone(world, side)
    zone = np.flatnonzero((spots[:, 1] > north) & (spots[:, 1] < south))
    middle = _view_from(field, 17 if side == core.SIDE_A else 31, 0)[zone]
    exposed = _view_from(field, 11 if side == core.SIDE_A else 37, 0.5)[zone]
    moves, figures = [], dict(world.figures)
    for trooper in sorted(world.on_board(side), key=lambda figure: not core.is_specialist(world, figure)):
        watcher = world.base(trooper, "total_reaction") or rolls.band(rolls.weapon_of(world, trooper), 24) == 3
        score = (3 * middle - exposed if watcher else -4 * exposed) - field.danger[zone]
        score += np.array([random.random() * 0.2 for _ in zone])
        goal, pull = _goal(field, trooper, random)
        score -= np.linalg.norm(spots[zone] - goal, axis=1) * pull
        placed = World(world.setup, world.data, dict(figures), world.values, world.closed)
        best = (parts.location(*spots[spot].tolist()) for spot in zone[np.argsort(-score)][:_TRIED].tolist())
        if at := next((at for at in best if not setting_up.fault_at(placed, trooper, at)), None):
            figures[trooper.id] = trooper._replace(at=at)
            moves.append(Option("go", (trooper.id, at)))
    return Option.chain([*moves, setting_up.DEPLOYED])


def _goal(field: Field, trooper: Figure, random: Random) -> tuple[parts.Point, float]:
    """What it wants to be near, and how much."""
    if not core.is_specialist(field.world, trooper):
        return _MIDDLE, field.weights.support
    aims = [aim for aim in field.aims(trooper) if aim.points]
    aim = max(aims, key=lambda aim: aim.value + random.random() / 2, default=None)
    return parts.xy(aim.points[0]) if aim else _MIDDLE, field.weights.forward
