"""Where an enemy can move, and what gas and perils would cost it on the way."""

from collections.abc import Iterable, Sequence
from math import comb
from typing import NamedTuple

from opfor.engine.core import Figure
from opfor.engine.games.level7.rules import attacks, core, enemies, walking
from opfor.engine.games.level7.rules.ground import Ground
from opfor.engine.games.level7.rules.walking import HazardsMet
from opfor.engine.tactics.dice_pools import Pool
from opfor.engine.tactics.harm import wounds_left
from opfor.maps.grid.reach import Obstacles, SmallReach, union_of

CLEAR = HazardsMet(0, 0)


class Ends(NamedTuple):
    """The spaces that an enemy can move to by routes that meet the same gas and perils."""

    spaces: int
    met: HazardsMet = CLEAR
    wounds: float = 0.0
    """The wounds that it is expected to take."""
    survival: float = 1.0
    """The chance that it arrives."""


def nearest(rings: Iterable[int], spaces: int) -> int:
    """Return those of some spaces that are in the first ring to hold any, or 0 if no ring does."""
    return next((ring & spaces for ring in rings if ring & spaces), 0)


def dangers(ground: Ground) -> int:
    """The spaces that harm an enemy who enters them."""
    return walking.hazards(ground) if ground.world.setting(walking.HARM_ENEMIES) else 0


def ends(ground: Ground, enemy: Figure, speed: int) -> list[Ends]:
    """Return where an enemy can move, the least harmful spaces first, without those that it would die reaching."""
    anywhere, under = enemies.destinations(ground, enemy, speed), ground.under(enemy)
    if not (danger := dangers(ground)) or not danger & ground.near(under, speed + 1):
        return [Ends(anywhere)]
    safe = anywhere & (union_of(ground.reach(enemy, speed, danger & ~under).by_cost) | ground.bits.bit[enemy.location])
    world, by_harm = ground.world, {CLEAR: safe}
    if wounds_left(world, enemy) > 1 or world[core.PERILS] or under & danger:
        # An enemy takes its cheapest route to such a space, unless the only hazard that it need enter is there.
        reach, on_a_hazard = ground.reach(enemy, speed), ground.stands(enemy, danger)
        for square in ground.bits.squares(anywhere & ~safe):
            there = ground.bits.bit[square]
            paces = walking.enemy_route(ground, enemy, square) if there & on_a_hazard else reach.route(square)
            met = walking.hazards_met(world, enemy, paces)
            by_harm[met] = by_harm.get(met, 0) | there
    clear = Ends(by_harm.pop(CLEAR))
    risky = (_weighed(ground, enemy, spaces, met) for met, spaces in by_harm.items())
    return [clear, *sorted((way for way in risky if way.survival > 0), key=lambda way: way.wounds)]


def _weighed(ground: Ground, enemy: Figure, spaces: int, met: HazardsMet) -> Ends:
    world = ground.world
    hit = Pool.of(world.data, black=walking.PERIL_DICE).at_least(attacks.defense(world, enemy, True))
    spare = range(min(met.perils + 1, wounds_left(world, enemy) - met.gas))
    survival = sum(comb(met.perils, hits) * hit**hits * (1 - hit) ** (met.perils - hits) for hits in spare)
    return Ends(spaces, met, met.gas + met.perils * hit, survival)


def rings_round(ground: Ground, goal: int) -> Sequence[int]:
    """The squares at each number of straight steps from a goal, by ways that keep out of gas and perils."""
    going = Obstacles(ground.closed, dangers(ground), diagonal=False)
    return tuple(SmallReach(ground.bits, goal, ground.bits.floor.bit_count(), going).by_cost)
