"""For an aim that can be met anywhere in an area: the spot to make for."""

from collections.abc import Iterator

import numpy as np

from opfor.ai.games.infinity.tactics import Field
from opfor.engine.core.figures import Figure
from opfor.engine.core.world import World
from opfor.engine.games.infinity.rules import core, moving
from opfor.maps.table import parts
from opfor.maps.table.sight import Flags

_DETOUR, _TRIED = 25, 6
"""The inches that it is worth going round to avoid one wound, and the spots that are looked at."""


def best_spots(world: World, trooper: Figure, area: Flags) -> Iterator[str]:
    """A few free ones among the board's spots in an area, the near and safe ones first."""
    spots, far = core.table(world).spots, moving.routes(world, trooper).to_spots(core.point(trooper))
    inside = np.flatnonzero(area & np.isfinite(far))
    costs = far[inside] + _DETOUR * Field(world, trooper.side).danger[inside]
    for spot in inside[np.argsort(costs, kind="stable")[:_TRIED]].tolist():
        at = parts.location(*spots[spot].tolist())
        if at != trooper.at and not moving.obstruction(world, trooper, parts.xy(at)):
            yield at
