"""The enemy's lines of fire over the whole table at once, for picking among its spots. These are estimates."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from opfor.engine.core import Figure, World
from opfor.engine.games.infinity.rules import core, odds, rolls
from opfor.maps.table import parts
from opfor.maps.table.board import SMALL, TableBoard
from opfor.maps.table.routes import Floats
from opfor.maps.table.sight import Flags

_BEST, _OUT_OF_RANGE = 32, -99
_Stance = tuple[parts.Point, float, str]


@cache
def _kept_dice(burst: int, other_burst: int) -> tuple[Floats, Floats]:
    """The criticals and the ordinary hits that one die is expected to keep, by its need and the other side's."""
    values = np.array([[odds.value(face, need) for face in range(1, 21)] for need in range(_BEST + 1)])
    shares = np.stack([(values == value).mean(axis=1) for value in range(odds.CRITICAL + 1)], axis=1)
    below = np.cumsum(shares, axis=1) ** other_burst
    return np.outer(shares[:, -1], below[:, -2]), shares[:, 1:-1] @ below[:, :-2].T


def wounding(burst: int, need: Any, other_burst: int, other_need: Any, fails: Any) -> Floats:
    """Estimate the chance of a wound in a face-to-face roll, for arrays of target numbers."""
    criticals, hits = _kept_dice(burst, other_burst)
    at = np.clip(need, 0, _BEST), np.clip(other_need, 0, _BEST)
    return np.asarray(1 - (1 - criticals[at] - hits[at] * fails) ** burst)


def bands(weapon: Mapping[str, Any], ranges: Floats) -> Any:
    limits = list(weapon.get("limits", ()))[: len(weapon.get("mods", ()))]
    return np.array([*weapon.get("mods", ())[: len(limits)], _OUT_OF_RANGE])[np.searchsorted(limits, ranges)]


class FieldOfFire(NamedTuple):
    """One enemy's sight, range and ARO at each spot."""

    seen: Flags
    ranges: Floats
    own_cover: Flags
    cover: Flags
    need: Any
    """The target number of its ARO at each spot, before the target's mimetism, or 0 where it has none."""
    burst: int
    danger: Floats
    """The chance that it wounds an ordinary trooper there, unopposed."""


def field_of_fire(world: World, enemy: Figure) -> FieldOfFire:
    weapon = rolls.weapon_of(world, enemy)
    burst = weapon.get("burst", 1) if world.base(enemy, "total_reaction") else 1
    gun = tuple(weapon.get("limits", ())), tuple(weapon.get("mods", ())), weapon.get("damage", 0), burst
    facing, skill = "" if world.base(enemy, "visor") else enemy.facing, world.base(enemy, "bs") * core.is_able(enemy)
    stance = core.point(enemy), core.radius(world, enemy), facing
    return _field_of_fire(core.table(world), world.closed, world.setting("sight_limit"), stance, gun, skill)


@lru_cache(1024)
def _field_of_fire(
    board: TableBoard, closed: frozenset[str], limit: int, stance: _Stance, gun: tuple[Any, ...], skill: int
) -> FieldOfFire:
    (at, radius, facing), (limits, mods, damage, burst) = stance, gun
    vista = board.sight(closed).from_point(at, radius, SMALL)
    ranges = vista.centres - radius - SMALL
    seen = vista.seen & (ranges <= (limit or np.inf))
    faced = (board.spots - at) @ np.array(parts.ahead(facing)) >= -SMALL if facing else True
    need = np.maximum(0, skill + bands({"limits": limits, "mods": mods}, ranges) - rolls.COVER * vista.far_cover)
    need = need * (seen & faced & (skill > 0))
    danger = wounding(burst, need, 0, 0, np.clip(damage - 1 - rolls.COVER * vista.far_cover, 0, 20) / 20)
    return FieldOfFire(seen, ranges, vista.near_cover, vista.far_cover, need, burst, danger)


@lru_cache(2**14)
def nearest_spot(board: TableBoard, at: str) -> int:
    return int(np.argmin(((board.spots - parts.xy(at)) ** 2).sum(axis=1)))
