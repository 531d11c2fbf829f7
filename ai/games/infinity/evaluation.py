"""One side's evaluation of troopers, objectives, spots and attacks, in Objective Points."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from opfor.ai.games.infinity import objectives, threats
from opfor.ai.games.infinity.lieutenants import suspects
from opfor.ai.games.infinity.objectives import Objective
from opfor.ai.games.infinity.threats import nearest_spot
from opfor.engine.core import Figure, Option, World
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.core.trackers import PHASE
from opfor.engine.games.infinity.rules import (
    aros,
    attacks,
    attempts,
    civilians,
    core,
    moving,
    odds,
    pools,
    roster,
    states,
    turns,
)
from opfor.engine.games.infinity.rules.attempts import Attempt
from opfor.engine.games.infinity.rules.hits import hit_on
from opfor.engine.tactics.actions import actions_in
from opfor.maps.table import parts
from opfor.maps.table.routes import Floats
from opfor.maps.table.sight import Flags

_DETOUR, _TRIED = 25, 6
"""The inches of detour that are worth one wound avoided, and the number of spots that are tried."""
_MINES_REACH = 9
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
    orders: float = 0.06
    """The value that a trooper's order adds to its price, for each turn that it has yet to give one."""
    leader: float = 0.5
    """The same, for its own Lieutenant."""
    hunt: float = 0.0
    """The value that is added to the price of an enemy that is known to be the Lieutenant."""
    forward: float = 0.2
    """In deployment, the cost of each inch between a Specialist and its objective."""
    support: float = 0.03
    """In deployment, the cost of each inch between another trooper and the middle of the table."""
    roaming: float = 3
    """How many troopers besides its best gunner look for a fight that is several orders away."""
    patience: float = 0.0
    """Above 0, it chooses to play second in the missions that favour that."""
    persistence: float = 0.0
    """The further orders that it expects to spend on each target in view, once it has walked to a firing position."""
    foresight: float = 1.0
    """The share of its value that a walk to a firing position keeps if this turn's orders will not get it there."""
    suspicion: float = 0.0
    """The value of killing the enemy's Lieutenant, which is shared among the troopers that could be it."""
    menace: float = 0.0
    """The value that a trooper's guns add to its price."""
    wariness: float = 0.4
    """The chance that it gives a Marker of attacking, when it could."""


USUAL = Weights()
VETERAN = Weights(
    drive=1.1,
    caution=1.1,
    staying=0.8,
    blockers=1.0,
    orders=0.55,
    hunt=0.7,
    forward=0.4,
    roaming=8,
    patience=1,
    persistence=0.7,
    foresight=0.25,
    suspicion=2,
    menace=0.8,
    wariness=0.9,
)
"""The "hard" weights. It wears the enemy down while there are turns to profit by it: its best guns, its orders, and
whoever could be its Lieutenant."""


OBJECTIVE, ATTACK, SEEK, COVER, SUPPORT = "objective", "attack", "seek", "cover", "support"


class Plan(NamedTuple):
    """An order's first skill."""

    value: float
    option: Option
    why: str
    kind: str = ATTACK
    enemy: str = ""
    """The id of the enemy that it is after, whom `why` may not name."""
    checked: "Callable[[], Plan | None] | None" = None
    """For a plan whose value is an estimate, works it out by the exact odds."""


def price(world: World, trooper: Figure) -> float:
    """Return the cost of losing a trooper, with its guns and its orders to come."""
    if core.profile(world, trooper).is_deployable:
        return 0.1
    usefulness = 0.15 + roster.points(world, trooper) / 70 + 0.3 * core.is_specialist(world, trooper)
    return float(usefulness * (0.45 + 0.3 * max(0, core.ROUNDS - world.turn)))


class Evaluator:
    """One side's evaluation of the table. A `careless` one ignores the enemy's guns."""

    def __init__(self, world: World, side: str, weights: Weights = USUAL, *, careless: bool = False) -> None:
        self.weights = weights
        self.world, self.side, self.careless, self.board = world, side, careless, core.table(world)
        self.own, self.mission = core.troopers(world, side), objectives.module_of(world)
        sample = self.own[0].id if self.own else ""
        neutrals = [f for f in core.armed_neutrals(world) if not (sample and world.ban(f, aros.REACT, sample))]
        traps = [trap for trap in core.deployables(world) if trap.side != side]
        self.enemies = [*core.troopers(world, core.other(side)), *neutrals, *traps]
        self.enemy_plays_again = world.turn < core.ROUNDS or side == world[turns.FIRST]
        self.rounds_left = max(0, core.ROUNDS - world.turn)
        self._objectives: dict[str, list[Objective]] = {}
        self._values: dict[str, float] = {}
        self._risks: dict[str, Floats] = {}
        self._shares: dict[threats.FieldOfFire, Floats] = {}

    @cached_property
    def fields_of_fire(self) -> list[threats.FieldOfFire]:
        return [threats.field_of_fire(self.world, enemy) for enemy in self.enemies]

    @cached_property
    def danger(self) -> Floats:
        """At each spot, the wounds that AROs are expected to deal an ordinary trooper."""
        none = np.zeros(len(self.board.spots))
        return none if self.careless else sum((fire.danger for fire in self.fields_of_fire), none)

    @cached_property
    def prey(self) -> list[tuple[Figure, threats.FieldOfFire]]:
        """The enemies that are worth attacking."""
        pairs = zip(self.enemies, self.fields_of_fire, strict=True)
        return [(enemy, fire) for enemy, fire in pairs if self.value(enemy) > 0]

    def share_of_others(self, fire: threats.FieldOfFire) -> Floats:
        """Return the share of the danger at each spot that comes from every enemy but one."""
        if fire not in self._shares:
            self._shares[fire] = 1 - fire.danger / np.maximum(self.danger, 1e-9)
        return self._shares[fire]

    def _frailty(self, trooper: Figure) -> float:
        own = core.profile(self.world, trooper)
        disguise = 0.12 if core.IMPERSONATING in trooper.marks else 0.35 if core.is_marker(trooper) else 1
        return (1.1 - 0.08 * own.arm) * (1 - 0.06 * own["mimetism"]) * disguise

    def objectives(self, trooper: Figure) -> list[Objective]:
        if trooper.id not in self._objectives:
            world, found = self.world, list(self.mission.objectives(self.world, trooper)) if self.mission else []
            for friend in actions_in(world)["treat"].targets(world, trooper):
                found += objectives.doing(world, trooper, "treat", friend, 0.5 * self._price(world.figures[friend]))
            self._objectives[trooper.id] = found
        return self._objectives[trooper.id]

    def _price(self, figure: Figure) -> float:
        world, weights = self.world, self.weights
        guns = weights.menace and sum(threats.firepower(world, figure, inches) ** 2 for inches in (12, 28))
        each_turn = weights.orders + weights.menace * guns
        if figure.side == self.side:
            each_turn += weights.leader * (figure.id in world[pools.LIEUTENANT[self.side]])
            value = weights.caution * (price(world, figure) + each_turn * self.rounds_left)
        else:
            turns_left = self.rounds_left + (world[PHASE] == world[turns.FIRST])
            value = price(world, figure) + each_turn * turns_left
            if turns_left:
                value += weights.hunt * (figure.id in world[pools.OPEN_LIEUTENANTS])
                value += weights.suspicion and weights.suspicion * self._suspects.get(figure.id, 0)
        worth = getattr(self.mission, "worth", lambda *_: 0)(world, figure)
        return value + worth + 1.2 * len(civilians.led_by(world, figure))

    @cached_property
    def _suspects(self) -> dict[str, float]:
        return suspects(self.world, core.other(self.side))

    def wound_value(self, figure: Figure) -> float:
        """Return the value of one wound on a figure."""
        return self.value(figure) / states.stamina(self.world, figure)

    def value(self, figure: Figure) -> float:
        """Return the value of putting a figure out of the game."""
        if figure.id not in self._values:
            value = 0.05 if figure.side == NEUTRAL else self._price(figure)
            if figure.side != self.side:
                extra = getattr(self.mission, "extra_value", lambda *_: 0)(self.world, figure)
                value = value * self._use_of_kills + extra + self._in_the_way.get(figure.id, 0.0)
            elif self.rounds_left or self.world[pools.POOLS[core.group_of(self.world, figure)]] > 1:
                value += 0.15 * max((objective.value for objective in self.objectives(figure)), default=0)
            self._values[figure.id] = value
        return self._values[figure.id]

    @cached_property
    def _use_of_kills(self) -> float:
        """The factor on an enemy's price. It is low if something must be done in this turn, by either side."""
        world = self.world
        if getattr(self.mission, "needs_the_enemy", lambda *_: False)(world, self.side):
            return 0.0
        is_pressed = world[PHASE] == self.side and any(o.urgent for own in self.own for o in self.objectives(own))
        return 0.2 if is_pressed else 1.0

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
            from_aros = self.danger * self._frailty(trooper) * self.wound_value(trooper)
            self._risks[trooper.id] = from_aros + self._hazards(trooper)
        return self._risks[trooper.id]

    def _hazards(self, trooper: Figure) -> Floats | float:
        """The expected loss at each spot from the mission, from mines, and from Hackers."""
        if self.careless:
            return 0.0
        world, spots, own = self.world, self.board.spots, core.profile(self.world, trooper)
        circles = list(getattr(self.mission, "hazards", lambda *_: ())(world, trooper))
        if own.hackable and not core.is_marker(trooper) and any(core.profile(world, e).programs for e in self.enemies):
            nodes = (e for e in self.enemies if core.profile(world, e).programs or core.profile(world, e)["repeater"])
            circles += [
                (core.point(node), world.setting("zone_of_control") + 1.5, 0.1 * self.value(trooper)) for node in nodes
            ]
        found = sum((cost * (np.hypot(*(spots - centre).T) <= radius) for centre, radius, cost in circles), 0.0)
        for enemy, fire in zip(self.enemies, self.fields_of_fire, strict=True):
            if core.profile(world, enemy).is_deployable and core.profile(world, enemy).deployables:
                found = found + 0.45 * self.wound_value(trooper) * (fire.seen & (fire.ranges < _MINES_REACH))
        return found

    def far(self, trooper: Figure) -> Floats:
        """Return the inches that a trooper would walk to each spot."""
        return moving.routes(self.world, trooper).to_spots(core.point(trooper))

    def standing_at(self, trooper: Figure, spot: int) -> str | None:
        """Return a spot's point, if a trooper could move onto it."""
        at = parts.location(*self.board.spots[spot].tolist())
        return None if at == trooper.at or moving.obstruction(self.world, trooper, parts.xy(at)) else at

    def on_the_way(self, trooper: Figure, way: Sequence[parts.Point]) -> float:
        return float(self.risk(trooper)[[nearest_spot(self.board, at) for at in moving.samples(way)]].max())

    def post_value(self, trooper: Figure) -> float:
        """Return the value of what a trooper holds by standing where it is."""
        held = (objective for objective in self.objectives(trooper) if objective.reached and not objective.do)
        return max(map(self.current_value, held), default=0)

    # Exact odds

    def harm(self, world: World, attack: Attempt | None, defences: Sequence[Attempt] = ()) -> float:
        """Return an attack's expected value to whoever makes it, in a world that may be an imagined one."""
        total = 0.0
        for number, (name, hit) in enumerate(attack.hits if attack else ()):
            assert attack
            defence = next((own for own in defences if attempts.opposes(world, own, attack, name)), None)
            victim, chances = world.figures[name], attempts.harm(world, attack, defence, number)
            total += states.toll(world, victim, hit, chances) * self.value(self.world.figures.get(name, victim))
        return total - self._strays(world, attack) if attack and attack.line else total

    def _strays(self, world: World, shot: Attempt) -> float:
        """Return the expected loss from a shot's failed dice, if a friend is in close combat with its target."""
        assert shot.line
        if not (shot.weapon and any(why == "close combat" for why, _ in shot.modifiers)):
            return 0.0
        shooter, target = world.figures[shot.figure], world.figures[shot.target]
        friend = attacks.friends_in_the_fight(world, shooter, target, shot.line.target)[0]
        hit, failures = hit_on(shot.weapon, core.profile(world, friend)), shot.burst * (1 - max(0, shot.need) / 20)
        return min(1, failures * states.toll(world, friend, hit, odds.failures(hit, 0, 1))) * self.value(friend)

    def duel(self, world: World, own: Sequence[Attempt], theirs: Sequence[Attempt]) -> float:
        dealt = sum(
            self.harm(world, attack, theirs) * (0.85 if attack.weapon and attack.weapon.uses else 1) for attack in own
        )
        return dealt - (not self.careless) * sum(self.harm(world, attack, own) for attack in theirs)


def effect(world: World, attack: Attempt, against: Attempt | None = None, supposing: str = "") -> str:
    """Return an attack's odds as a sentence. `supposing` is added where the roll `against` it is only a guess."""
    chance, verb = 1 - attempts.harm(world, attack, against)[0], "wounds" if attack.hits[0][1].wounds else "works"
    others = f", and catches {len(attack.hits) - 1} more" * (len(attack.hits) > 1)
    return f"It {verb} {chance:.0%} of the time{supposing * bool(against)}{others}."


def best_spots(world: World, trooper: Figure, area: Flags) -> Iterator[str]:
    """Yield a few free spots in an area, the near and safe ones first."""
    spots, far = core.table(world).spots, moving.routes(world, trooper).to_spots(core.point(trooper))
    inside = np.flatnonzero(area & np.isfinite(far))
    costs = far[inside] + _DETOUR * Evaluator(world, trooper.side).danger[inside]
    for spot in inside[np.argsort(costs, kind="stable")[:_TRIED]].tolist():
        at = parts.location(*spots[spot].tolist())
        if at != trooper.at and not moving.obstruction(world, trooper, parts.xy(at)):
            yield at
