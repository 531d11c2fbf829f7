"""Estimates of lines of fire and gunfights over the whole table at once, for picking among its spots."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from opfor.engine.core import Figure, World
from opfor.engine.games.infinity.army.profiles import Profile
from opfor.engine.games.infinity.army.weapons import Weapon
from opfor.engine.games.infinity.rules import (
    attacks,
    core,
    fireteams,
    odds,
    orders,
    sight,
)
from opfor.maps.table import parts
from opfor.maps.table.board import SMALL, TableBoard
from opfor.maps.table.parts import Body
from opfor.maps.table.routes import Floats
from opfor.maps.table.sight import Flags

_BEST, LONGEST, _TEMPLATE_RANGE = 32, 100, 8
_GOOD_ARO = 0.28
"""The chance of a wound from which an ARO is worth leaving a trooper on watch for."""
_AS_A_ROLL = 15
"""The Success Value that a Direct Template is taken to be as good as."""

Guns = tuple[Profile, tuple[tuple[Weapon, int], ...]]
"""A trooper's profile, and the weapons that it can fire, each with its Burst."""


@cache
def _kept_dice() -> tuple[Floats, Floats]:
    """The criticals and the ordinary hits that one die is expected to keep, by the other's Burst and both needs."""
    values = np.array([[odds.value(face, need) for face in range(1, 21)] for need in range(_BEST + 1)])
    shares = np.stack([(values == value).mean(axis=1) for value in range(odds.CRITICAL + 1)], axis=1)
    belows = [np.cumsum(shares, axis=1) ** burst for burst in range(9)]
    criticals = [np.outer(shares[:, -1], below[:, -2]) for below in belows]
    return np.array(criticals), np.array([shares[:, 1:-1] @ below[:, :-2].T for below in belows])


class Fire(NamedTuple):
    """A trooper's best gun at each of some ranges. Each field has a value for each."""

    burst: Any
    need: Any
    ps: Any
    saves: Any
    piercing: Any
    """The share of armour that counts against it."""
    bite: Any
    """The share of a wound that a failed save is worth, which is less than 1 for a weapon that only stuns."""

    def at(self, index: Any) -> "Fire":
        return Fire(*(field[index] for field in self))

    def wounding(self, armour: int, cover: Any, against: "Fire | None" = None) -> Floats:
        """The chance of a wound on a target, face to face with its own fire."""
        theirs = (np.minimum(against.burst, 8), against.need) if against else (0, 0)
        criticals, hits = (kept[theirs[0], self.need, theirs[1]] for kept in _kept_dice())
        saved = np.clip((self.ps + armour * self.piercing + attacks.COVER * cover) / 20, 0, 1)
        each = hits * (1 - saved**self.saves) + criticals * (1 - saved ** (self.saves + 1))
        return np.asarray((1 - (1 - each) ** self.burst) * self.bite)

    def modified(self, by: Any, has_a_line: Any = True) -> "Fire":
        return self._replace(need=np.clip(self.need + by, 0, _BEST) * ((self.need > 0) & has_a_line))


@lru_cache(1024)
def by_range(own: Profile, guns: tuple[tuple[Weapon, int], ...]) -> Fire:
    """The best of some weapons, each with its Burst, at each whole inch."""
    inches, rows = np.arange(LONGEST), [np.zeros((6, LONGEST))]
    for weapon, burst in guns:
        limits, modifiers = (
            [limit for limit, _ in weapon.bands],
            [by + 3 * (own["x_visor"] and by < 0) for _, by in weapon.bands],
        )
        need = getattr(own, weapon.attribute) + np.array([*modifiers, -99])[np.searchsorted(limits, inches)]
        need = _AS_A_ROLL * (inches <= _TEMPLATE_RANGE) if weapon.direct_template else np.clip(need, 0, _BEST)
        bite = (
            1 if "Non-lethal" not in weapon.traits else 0.25 if "stun" in weapon.ammunition else 0.6 * bool(weapon.save)
        )
        numbers = (
            burst + weapon.dice,
            need,
            weapon.ps or 4,
            weapon.saves,
            0.5 if "/2" in weapon.save else "=0" not in weapon.save,
            bite,
        )
        rows.append(np.array(np.broadcast_arrays(*numbers), float))

    def as_fire(row: Any) -> Fire:
        return Fire(row[0].astype(int), row[1].astype(int), *row[2:])

    best = np.argmax([as_fire(row).modified(-3).wounding(2, 1) for row in rows], axis=0)
    return as_fire(np.array(rows)[best, :, inches].T)


def fire_at(guns: Guns, ranges: Floats) -> Fire:
    return by_range(*guns).at(np.clip(np.ceil(ranges), 0, LONGEST - 1).astype(int))


def guns_of(world: World, figure: Figure, *, aro: bool) -> Guns:
    own = core.profile(world, figure)
    is_whole = own["total_reaction"] or own["neurocinetics"] if aro else not own["neurocinetics"]
    usable = [gun for gun in attacks.usable(world, figure, [*own.ranged]) if gun.bands or (aro and gun.direct_template)]
    guns = [(gun, gun.burst if is_whole else 1) for gun in usable]
    if aro and core.SUPPRESSIVE in figure.marks and (gun := attacks.suppressive_weapon(world, figure)):
        guns.append((gun, gun.burst))
    if core.FIRETEAM in figure.marks and fireteams.level(world, figure) > 1:
        guns = [(gun, burst + 1) for gun, burst in guns]
    return own, tuple(guns * (core.is_able(figure) and core.STUNNED not in figure.marks))


def mimetism(seer: Profile, target: Profile) -> int:
    return 0 if seer["multispectral"] > 1 else max(0, target["mimetism"] - 3 * seer["multispectral"])


@dataclass(frozen=True, eq=False)
class FieldOfFire:
    """One figure's sight, range and ARO at each spot."""

    seen: Flags
    """Where terrain leaves a line, whichever way it faces."""
    hazy: Flags
    """Where that line goes through smoke."""
    ranges: Floats
    own_cover: Flags
    cover: Flags
    aro: Fire
    """Before its target's Mimetism."""
    danger: Floats
    """The chance that it wounds an ordinary trooper there, unopposed."""


def field_of_fire(world: World, figure: Figure) -> FieldOfFire:
    own, guns = guns_of(world, figure, aro=True)
    facing = "" if own["visor"] or core.is_marker(figure) else figure.facing
    clouds = tuple(
        (core.point(c), core.radius(world, c), c.type) for c in core.of_type(world, sight.SMOKE, sight.ECLIPSE)
    )
    table = core.table(world), world.closed, world.setting("sight_limit"), clouds
    return _field_of_fire(*table, core.body(world, figure), facing, own, () if orders.engaged(world, figure) else guns)


@lru_cache(256)
def _field_of_fire(
    board: TableBoard,
    closed: frozenset[str],
    limit: int,
    clouds: tuple[Any, ...],
    body: Body,
    facing: str,
    own: Profile,
    guns: tuple[Any, ...],
) -> FieldOfFire:
    vista, offsets = board.sight(closed).from_point(body, SMALL), board.spots - body.at
    ranges, hazy = vista.centres - body.radius - SMALL, np.zeros(len(offsets), bool)
    seen = vista.seen & (ranges <= (limit or np.inf))
    faced = seen & (offsets @ np.array(parts.ahead(facing)) >= -SMALL if facing else True)
    for centre, radius, kind in clouds:
        middle = np.subtract(centre, body.at)
        share = np.clip(offsets @ middle / np.maximum(vista.centres**2, 1e-9), 0, 1)
        crossed = np.hypot(*(share[:, None] * offsets - middle).T) < radius - SMALL * ((share > 0) & (share < 1))
        hazy, faced = hazy | crossed, faced & ~(crossed & (kind == sight.ECLIPSE or not own["multispectral"]))
    aro = fire_at((own, guns), ranges)
    aro = aro.modified(-attacks.COVER * vista.far_cover, faced)
    return FieldOfFire(seen, hazy, ranges, vista.near_cover, vista.far_cover, aro, aro.wounding(1, vista.far_cover))


@lru_cache(400)
def gunfight(
    guns: Guns, fire: FieldOfFire, enemy: Profile, *, suppressed: bool, surprises: bool
) -> tuple[Floats, Floats]:
    """At each spot, the chance that a shot at the owner of a field of fire wounds it, and that its ARO does."""
    own = guns[0]
    penalty = mimetism(own, enemy) + attacks.COVER * fire.own_cover * (not own["marksmanship"]) + 3 * suppressed
    shot = fire_at(guns, fire.ranges).modified(-penalty, ~fire.hazy | (own["multispectral"] > 1))
    reply = fire.aro.modified(-mimetism(enemy, own) - own["surprise"] * surprises)
    chances = shot.wounding(enemy.arm, fire.own_cover, reply), reply.wounding(own.arm, fire.cover, shot)
    return chances[0].astype(np.float32), chances[1].astype(np.float32)


def firepower(world: World, trooper: Figure, inches: int, *, aro: bool = False) -> float:
    """The chance that a trooper wounds an ordinary one in cover at a range, unopposed."""
    return _firepower(guns_of(world, trooper, aro=aro))[inches]


@lru_cache(1024)
def _firepower(guns: Guns) -> list[float]:
    return list(map(float, by_range(*guns).modified(-3).wounding(2, 1)))


def is_a_sentry(world: World, trooper: Figure) -> bool:
    """True for a trooper whose part is to leave a good ARO."""
    own = core.profile(world, trooper)
    reacts, acts = (firepower(world, trooper, 30, aro=aro) for aro in (True, False))
    is_good = own["total_reaction"] > 0 or (reacts > _GOOD_ARO and reacts > 0.5 * acts)
    return is_good and not (own["lieutenant"] or core.is_specialist(world, trooper) or own["peripheral"])


@lru_cache(2**13)
def nearest_spot(board: TableBoard, at: str) -> int:
    return int(np.argmin(((board.spots - parts.xy(at)) ** 2).sum(axis=1)))
