"""One side's evaluation of troopers, objectives, spots and attacks, in Objective Points."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from opfor.ai.games.infinity import objectives, threats
from opfor.ai.games.infinity.objectives import Objective
from opfor.ai.games.infinity.threats import nearest_spot
from opfor.engine.core import Figure, World
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.core.trackers import PHASE
from opfor.engine.games.infinity.rules import aros, civilians, core, moving, odds, pools, turns
from opfor.engine.games.infinity.rules.rolls import Attempt
from opfor.engine.tactics.actions import actions_in
from opfor.engine.tactics.harm import wounds_left
from opfor.maps.table import parts
from opfor.maps.table.routes import Floats
from opfor.maps.table.sight import Flags

_DETOUR, _TRIED = 25, 6
"""The inches of detour that are worth one wound avoided, and the number of spots that are tried."""
_EARLY = 0.3
"""The share of its value that an objective for the game's end has before the last round."""


class Weights(NamedTuple):
    """The weights of a side's evaluation. Saved games hold their names."""

    drive: float = 1.0
    """The weight of the mission's objectives, against that of troopers."""
    caution: float = 1.0
    """The weight of harm to its own troopers."""
    nerve: float = 2.0
    """The power to which the chance of living to reach an objective is raised."""
    staying: float = 0.35
    """The share of an ARO's danger that is added for ending an order in it."""
    blockers: float = 0.35
    """The share of an objective's value that an enemy gains for watching the way to it."""
    orders: float = 0.0
    """The value that a trooper's order adds to its price, for each turn that it has yet to give one."""
    leader: float = 0.0
    """The same, for its own Lieutenant."""
    hunt: float = 0.0
    """The value that is added to the price of an enemy that may be the Lieutenant."""
    forward: float = 0.2
    """In deployment, the cost of each inch between a Specialist and its objective."""
    support: float = 0.03
    """In deployment, the cost of each inch between another trooper and the middle of the table."""
    patience: float = 0.0
    """Above 0, it chooses to play second in the missions that favour that."""


USUAL = Weights()
VETERAN = Weights(1.4, 1.1, 2.5, blockers=0.6, orders=0.2, hunt=0.7, forward=0.4, support=0.3, patience=1)
"""The "hard" weights: it deploys in support of its Specialists, clears their way, and hunts the Lieutenant."""


def price(world: World, trooper: Figure) -> float:
    """Return the cost of losing a trooper, with its guns and its orders to come."""
    usefulness = 0.25 + world.base(trooper, "points") / 90 + 0.3 * core.is_specialist(world, trooper)
    return float(usefulness * (0.45 + 0.3 * max(0, core.ROUNDS - world.turn)))


class Evaluator:
    """One side's evaluation of the table. A `careless` one ignores the enemy's guns."""

    def __init__(self, world: World, side: str, weights: Weights = USUAL, *, careless: bool = False) -> None:
        self.weights = weights
        self.world, self.side, self.careless, self.board = world, side, careless, core.table(world)
        self.own, self.mission = core.troopers(world, side), objectives.module_of(world)
        sample = self.own[0].id if self.own else ""
        neutrals = [f for f in core.armed_neutrals(world) if not (sample and world.ban(f, aros.REACT, sample))]
        self.enemies = [*core.troopers(world, core.other(side)), *neutrals]
        self.rounds_left = max(0, core.ROUNDS - world.turn)
        self._objectives: dict[str, list[Objective]] = {}
        self._values: dict[str, float] = {}
        self._risks: dict[str, Floats] = {}

    @cached_property
    def fields_of_fire(self) -> list[threats.FieldOfFire]:
        return [threats.field_of_fire(self.world, enemy) for enemy in self.enemies]

    @cached_property
    def danger(self) -> Floats:
        """At each spot, the wounds that AROs are expected to deal an ordinary trooper."""
        none = np.zeros(len(self.board.spots))
        return none if self.careless else sum((fire.danger for fire in self.fields_of_fire), none)

    def objectives(self, trooper: Figure) -> list[Objective]:
        if trooper.id not in self._objectives:
            world, found = self.world, list(self.mission.objectives(self.world, trooper)) if self.mission else []
            for friend in actions_in(world)["treat"].targets(world, trooper):
                found += objectives.doing(world, trooper, "treat", friend, 0.5 * self._price(world.figures[friend]))
            self._objectives[trooper.id] = found
        return self._objectives[trooper.id]

    def _price(self, figure: Figure) -> float:
        world, weights = self.world, self.weights
        if figure.side == self.side:
            each_turn = weights.orders + weights.leader * (figure.id in world[pools.LIEUTENANT[self.side]])
            value = weights.caution * (price(world, figure) + each_turn * self.rounds_left)
        else:
            turns_left = self.rounds_left + (world[PHASE] == world[turns.FIRST])
            suspect = bool(turns_left and world.base(figure, "lieutenant"))
            value = price(world, figure) + weights.orders * turns_left + weights.hunt * suspect
        return value + 1.2 * len(civilians.led_by(self.world, figure))

    def wound_value(self, figure: Figure) -> float:
        """Return the value of one wound on a figure."""
        if figure.id not in self._values:
            value = 0.05 if figure.side == NEUTRAL else self._price(figure)
            if figure.side != self.side:
                extra = getattr(self.mission, "extra_value", lambda *_: 0)(self.world, figure)
                value = value * (0.2 if self._is_pressed else 1) + extra + self._in_the_way.get(figure.id, 0.0)
            elif self.rounds_left or self.world[pools.ORDERS] > 1:
                value += 0.15 * max((objective.value for objective in self.objectives(figure)), default=0)
            self._values[figure.id] = value / max(1, wounds_left(self.world, figure))
        return self._values[figure.id]

    @cached_property
    def _is_pressed(self) -> bool:
        """True if something must be done in this turn, which leaves little use in other fights."""
        return self.world[PHASE] == self.side and any(o.urgent for own in self.own for o in self.objectives(own))

    @cached_property
    def _in_the_way(self) -> dict[str, float]:
        """For each enemy, the most that its guns are expected to cost on the way to an objective."""
        found: dict[str, float] = {}
        nearest: dict[str, tuple[float, Figure, Objective]] = {}
        for trooper in self.own:
            for objective in self.objectives(trooper):
                if objective.points and not objective.reached:
                    entry = parts.apart(trooper.location, objective.points[0]), trooper, objective
                    nearest[objective.why] = min(entry, nearest.get(objective.why, entry), key=lambda entry: entry[0])
        for _, trooper, objective in nearest.values():
            if way := self.way_to(trooper, objective):
                spots = [nearest_spot(self.board, at) for at in moving.samples(way)]
                at_stake = self.weights.blockers * min(self.current_value(objective), 5)
                for enemy, fire in zip(self.enemies, self.fields_of_fire, strict=True):
                    cost = at_stake * float(fire.danger[spots].max())
                    found[enemy.id] = max(found.get(enemy.id, 0.0), cost)
        return found

    def current_value(self, objective: Objective) -> float:
        return self.weights.drive * objective.value * (_EARLY if objective.final and self.rounds_left else 1)

    def way_to(self, trooper: Figure, objective: Objective) -> tuple[parts.Point, ...] | None:
        routes, here = moving.routes(self.world, trooper), core.point(trooper)
        if not objective.points:
            return None
        far, board = routes.to_spots(here), self.board
        goal = min(objective.points, key=lambda at: far[nearest_spot(board, at)] + math.dist(here, parts.xy(at)))
        return None if moving.obstruction(self.world, trooper, parts.xy(goal)) else routes.path(here, parts.xy(goal))

    def risk(self, trooper: Figure) -> Floats:
        """Return a trooper's expected loss from being at each spot during an order."""
        if trooper.id not in self._risks:
            frailty = (1.1 - 0.08 * self.world.base(trooper, "arm")) * (1 - 0.06 * self.world.base(trooper, "mimetism"))
            self._risks[trooper.id] = self.danger * frailty * self.wound_value(trooper) + self._hazards(trooper)
        return self._risks[trooper.id]

    def _hazards(self, trooper: Figure) -> Floats | float:
        circles = () if self.careless else getattr(self.mission, "hazards", lambda *_: ())(self.world, trooper)
        spots = self.board.spots
        return sum((cost * (np.linalg.norm(spots - centre, axis=1) <= radius) for centre, radius, cost in circles), 0.0)

    # Exact odds

    def harm(self, attack: Attempt | None, against: Attempt | None = None) -> float:
        """Return an attack's expected value to whoever makes it."""
        if not (attack and (target := self.world.standing(attack.target))):
            return 0.0
        left = max(1, wounds_left(self.world, target))
        standing = 0.15 if core.UNCONSCIOUS in target.marks else 1
        wounds = sum(min(count, left) * chance for count, chance in enumerate(attack.wounds(against)))
        return standing * self.wound_value(target) * wounds

    def duel(self, own: Attempt | None, theirs: Attempt | None) -> float:
        return self.harm(own, theirs) - (not self.careless) * self.harm(theirs, own)


def chance_to_win(own: Attempt, theirs: Attempt | None) -> float:
    return sum(odds.successes(own.burst, own.need, *((theirs.burst, theirs.need) if theirs else ())).values())


def wounding(attack: Attempt, against: Attempt | None = None, supposing: str = "") -> str:
    """Return an attack's odds as a sentence. `supposing` is added where the roll `against` it is only a guess."""
    return f"It wounds {1 - attack.wounds(against)[0]:.0%} of the time{supposing * bool(against)}."


def best_spots(world: World, trooper: Figure, area: Flags) -> Iterator[str]:
    """Yield a few free spots in an area, the near and safe ones first."""
    spots, far = core.table(world).spots, moving.routes(world, trooper).to_spots(core.point(trooper))
    inside = np.flatnonzero(area & np.isfinite(far))
    costs = far[inside] + _DETOUR * Evaluator(world, trooper.side).danger[inside]
    for spot in inside[np.argsort(costs, kind="stable")[:_TRIED]].tolist():
        at = parts.location(*spots[spot].tolist())
        if at != trooper.at and not moving.obstruction(world, trooper, parts.xy(at)):
            yield at
