"""What troopers, aims, spots and attacks are worth to a side. The unit is an Objective Point."""

from __future__ import annotations

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from opfor.ai.games.infinity import aiming, threats
from opfor.ai.games.infinity.aiming import Aim
from opfor.engine.core.figures import NEUTRAL, Figure
from opfor.engine.core.trackers import PHASE
from opfor.engine.core.world import World
from opfor.engine.games.infinity.rules import aros, civilians, core, moving, odds, pools, turns
from opfor.engine.games.infinity.rules.rolls import Try
from opfor.engine.tactics.actions import actions_in
from opfor.engine.tactics.harm import wounds_left
from opfor.maps.table import parts
from opfor.maps.table.routes import Floats

_EARLY = 0.3
"""The share of its worth that an aim for the game's end has before the last round."""


class Weights(NamedTuple):
    drive: float = 1.0
    """Of the mission's aims, against that of troopers."""
    caution: float = 1.0
    """Of harm to its own troopers."""
    nerve: float = 2.0
    """The power to which the chance of living to reach an aim is raised."""
    staying: float = 0.35
    """The share of an ARO's danger that is added for being left there."""
    blockers: float = 0.35
    """The share of an aim's worth that an enemy gains for watching the way to it."""
    orders: float = 0.0
    """What a trooper's order adds to its price, for each turn that it has yet to give one."""
    leader: float = 0.0
    """The same, for its own Lieutenant."""
    hunt: float = 0.0
    """What is added to the price of an enemy that may be the Lieutenant."""
    forward: float = 0.2
    """How hard a Specialist's objective draws it in deployment."""
    support: float = 0.03
    """How hard the middle of the table draws the rest."""
    patience: float = 0.0
    """With any, it plays second in the missions that favour that."""


USUAL = Weights()
VETERAN = Weights(1.4, 1.1, 2.5, blockers=0.6, orders=0.2, hunt=0.7, forward=0.4, support=0.3, patience=1)
"""It deploys in support of its Specialists, clears their way first, and hunts the enemy's Lieutenant."""


def price(world: World, trooper: Figure) -> float:
    """Of losing it, for its guns and its orders to come."""
    usefulness = 0.25 + world.base(trooper, "points") / 90 + 0.3 * core.is_specialist(world, trooper)
    return float(usefulness * (0.45 + 0.3 * max(0, core.ROUNDS - world.turn)))


class Field:
    """The table as one side sizes it up. One that is `careless` takes no heed of the enemy's guns."""

    def __init__(self, world: World, side: str, weights: Weights = USUAL, *, careless: bool = False) -> None:
        self.weights = weights
        self.world, self.side, self.careless, self.board = world, side, careless, core.table(world)
        self.own, self.mission = core.troopers(world, side), aiming.of_the_mission(world)
        sample = self.own[0].id if self.own else ""
        neutrals = [f for f in core.armed_neutrals(world) if not (sample and world.ban(f, aros.REACT, sample))]
        self.enemies = [*core.troopers(world, core.other(side)), *neutrals]
        self.rounds_left = max(0, core.ROUNDS - world.turn)
        self._aims: dict[str, list[Aim]] = {}
        self._worths: dict[str, float] = {}
        self._perils: dict[str, Floats] = {}

    @cached_property
    def watches(self) -> list[threats.Watch]:
        return [threats.watch(self.world, enemy) for enemy in self.enemies]

    @cached_property
    def danger(self) -> Floats:
        """At each spot, the wounds that AROs are expected to deal an ordinary trooper."""
        none = np.zeros(len(self.board.spots))
        return none if self.careless else sum((watch.danger for watch in self.watches), none)

    def aims(self, trooper: Figure) -> list[Aim]:
        if trooper.id not in self._aims:
            world, found = self.world, list(self.mission.aims(self.world, trooper)) if self.mission else []
            for friend in actions_in(world)["treat"].targets(world, trooper):
                found += aiming.doing(world, trooper, "treat", friend, 0.5 * self._price(world.figures[friend]))
            self._aims[trooper.id] = found
        return self._aims[trooper.id]

    def _price(self, figure: Figure) -> float:
        world, weights = self.world, self.weights
        if figure.side == self.side:
            each_turn = weights.orders + weights.leader * (figure.id in world[pools.LIEUTENANT[self.side]])
            worth = weights.caution * (price(world, figure) + each_turn * self.rounds_left)
        else:
            turns_left = self.rounds_left + (world[PHASE] == world[turns.FIRST])
            suspect = bool(turns_left and world.base(figure, "lieutenant"))
            worth = price(world, figure) + weights.orders * turns_left + weights.hunt * suspect
        return worth + 1.2 * len(civilians.led_by(self.world, figure))

    def worth(self, figure: Figure) -> float:
        """Of one wound on it."""
        if figure.id not in self._worths:
            worth = 0.05 if figure.side == NEUTRAL else self._price(figure)
            if figure.side != self.side:
                bounty = getattr(self.mission, "bounty", lambda *_: 0)(self.world, figure)
                worth = worth * (0.2 if self._pressed else 1) + bounty + self._in_the_way.get(figure.id, 0.0)
            elif self.rounds_left or self.world[pools.ORDERS] > 1:
                worth += 0.15 * max((aim.value for aim in self.aims(figure)), default=0)
            self._worths[figure.id] = worth / max(1, wounds_left(self.world, figure))
        return self._worths[figure.id]

    @cached_property
    def _pressed(self) -> bool:
        """Whether something must be done in this turn, which leaves little use in other fights."""
        return self.world[PHASE] == self.side and any(aim.urgent for trooper in self.own for aim in self.aims(trooper))

    @cached_property
    def _in_the_way(self) -> dict[str, float]:
        """For each enemy, the most that its guns stand to cost on the way to an aim."""
        found: dict[str, float] = {}
        nearest: dict[str, tuple[float, Figure, Aim]] = {}
        for trooper in self.own:
            for aim in self.aims(trooper):
                if aim.points and not aim.reached:
                    entry = parts.apart(trooper.location, aim.points[0]), trooper, aim
                    nearest[aim.why] = min(entry, nearest.get(aim.why, entry), key=lambda entry: entry[0])
        for _, trooper, aim in nearest.values():
            if way := self.way_to(trooper, aim):
                spots = [threats.nearest_spot(self.board, at) for at in moving.samples(way)]
                for enemy, watch in zip(self.enemies, self.watches, strict=True):
                    cost = self.weights.blockers * min(self.timely(aim), 5) * float(watch.danger[spots].max())
                    found[enemy.id] = max(found.get(enemy.id, 0.0), cost)
        return found

    def timely(self, aim: Aim) -> float:
        return self.weights.drive * aim.value * (_EARLY if aim.final and self.rounds_left else 1)

    def way_to(self, trooper: Figure, aim: Aim) -> tuple[parts.Point, ...] | None:
        routes, here = moving.routes(self.world, trooper), core.point(trooper)
        far = routes.to_spots(here)
        goal = min(
            aim.points,
            key=lambda at: far[threats.nearest_spot(self.board, at)] + math.dist(here, parts.xy(at)),
            default=None,
        )
        return (
            routes.path(here, parts.xy(goal))
            if goal and not moving.obstruction(self.world, trooper, parts.xy(goal))
            else None
        )

    def peril(self, trooper: Figure) -> Floats:
        """What it is expected to cost to be at each spot during an order."""
        if trooper.id not in self._perils:
            frailty = (1.1 - 0.08 * self.world.base(trooper, "arm")) * (1 - 0.06 * self.world.base(trooper, "mimetism"))
            self._perils[trooper.id] = np.asarray(self.danger * frailty * self.worth(trooper) + self._hazards(trooper))
        return self._perils[trooper.id]

    def _hazards(self, trooper: Figure) -> Floats | float:
        circles = () if self.careless else getattr(self.mission, "wary", lambda *_: ())(self.world, trooper)
        spots = self.board.spots
        return sum((cost * (np.linalg.norm(spots - centre, axis=1) <= radius) for centre, radius, cost in circles), 0.0)

    # Exact odds

    def harm(self, attack: Try | None, against: Try | None = None) -> float:
        """What an attack is expected to be worth to whoever makes it."""
        if not (attack and attack.target):
            return 0.0
        target = self.world.figures[attack.target]
        left = max(1, wounds_left(self.world, target))
        standing = 0.15 if core.UNCONSCIOUS in target.marks else 1
        return (
            standing
            * self.worth(target)
            * sum(min(n, left) * chance for n, chance in enumerate(attack.wounds(against)))
        )

    def duel(self, own: Try | None, theirs: Try | None) -> float:
        return self.harm(own, theirs) - (not self.careless) * self.harm(theirs, own)


def chance_to_win(own: Try, theirs: Try | None) -> float:
    return sum(odds.successes(own.burst, own.need, *((theirs.burst, theirs.need) if theirs else ())).values())


def wounding(attack: Try, against: Try | None = None, supposing: str = "") -> str:
    """An attack's odds, as a reason. `supposing` is their condition, where the roll `against` it is only a guess."""
    return f"It wounds {1 - attack.wounds(against)[0]:.0%} of the time{supposing * bool(against)}."
