"""Specialists hack the Consoles, and costly troopers go where they would tip a Quadrant."""

from functools import lru_cache

import numpy as np

from opfor.ai.games.infinity import threats
from opfor.ai.games.infinity.objectives import Objective, Objectives, doing
from opfor.engine.core import Figure, World
from opfor.engine.games.infinity.missions import domination as mission
from opfor.engine.games.infinity.rules import core, moving, pools, roster
from opfor.maps.table import parts
from opfor.maps.table.routes import Floats

BETTER_SECOND = True
_INSIDE = 0.8
"""The inches to keep within a Quadrant's edge, for a real tape measure."""


@lru_cache(2)
def _leads(world: World, side: str) -> dict[str, int]:
    return {
        name: mission.strength(world, side, name) - mission.strength(world, core.other(side), name)
        for name in mission.QUADRANTS
    }


@lru_cache(2)
def _danger(world: World, side: str) -> Floats:
    return sum(
        (threats.field_of_fire(world, enemy).danger for enemy in core.troopers(world, core.other(side))),
        np.zeros(len(core.table(world).spots)),
    )


def objectives(world: World, trooper: Figure) -> Objectives:
    for console in core.of_type(world, "console"):
        taken = core.has_done(world, core.other(trooper.side), console.id)
        yield from doing(
            world, trooper, "activate", console.id, (1 + taken) * (1 if world.turn >= core.ROUNDS else 0.6)
        )
    is_needed = trooper.id in world[pools.LIEUTENANT[trooper.side]] and world.turn < core.ROUNDS
    if not world.turn or is_needed or not (points := roster.points(world, trooper)):
        return
    here, spots = mission.quadrant_of(world, trooper.location), core.table(world).spots
    for name, lead in _leads(world, trooper.side).items():
        why = f"dominate the {name.upper()} Quadrant"
        if name == here:
            yield from [Objective(1.2, why, (trooper.location,), reached=True)] * (-20 < lead <= points + 5)
        elif lead <= 5 and lead + 2 * points > 0:
            west, north, east, south = mission.quadrant_box(world, name)
            inside = np.all(
                (spots > (west + _INSIDE, north + _INSIDE)) & (spots < (east - _INSIDE, south - _INSIDE)), axis=1
            )
            costs = np.where(
                inside,
                moving.routes(world, trooper).to_spots(core.point(trooper)) + 25 * _danger(world, trooper.side),
                np.inf,
            )
            best = (spots[spot].tolist() for spot in np.argsort(costs)[:3] if np.isfinite(costs[spot]))
            free = tuple(parts.location(x, y) for x, y in best if not moving.obstruction(world, trooper, (x, y)))
            yield Objective((1.1 + points / 300) * (1 if lead + points > 0 else 0.5), why, free[:1])


def keeps_its_post(world: World, trooper: Figure, at: str) -> bool:
    return mission.quadrant_of(world, at) == mission.quadrant_of(world, trooper.location)
