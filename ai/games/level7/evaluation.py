"""The overseer's evaluation of each enemy's possible activations. The unit is one wound on a fresh commando."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from opfor.ai.games.level7 import race, routes
from opfor.ai.games.level7.plans import Weights
from opfor.ai.games.level7.routes import CLEAR, Ends
from opfor.engine.core import Figure, World
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.games.level7.rules import attacks, core, dashboard, doors, enemies
from opfor.engine.games.level7.rules.core import COMMANDOS, DOWNED, OVERSEER, is_hunted
from opfor.engine.games.level7.rules.enemies import EnemyActivation
from opfor.engine.games.level7.rules.ground import Ground
from opfor.engine.games.level7.rules.spec import Level7Spec
from opfor.engine.games.level7.rules.walking import HazardsMet
from opfor.engine.tactics.dice_pools import Pool
from opfor.engine.tactics.harm import wounds_left
from opfor.maps.grid.reach import union_of

FAR = 99
_FOCUS = 1.8
_SETTING_UP = 0.1
"""The bonus for a clone's attack that will give another clone its extra die."""
_SHELTER = 2.5
_OWN_WOUND, _OWN_DEATH = 0.3, 0.35
"""The cost of one of its own figures taking a wound in gas or a peril, and the further cost of dying there."""


class Candidate(NamedTuple):
    """A possible activation. It may end on any of `spaces`, and the best is picked only once it is chosen."""

    deeds: EnemyActivation
    spaces: int
    value: float
    cost: int
    chance: float = 0.0
    sets_up: bool = False
    """True if another clone of its type is waiting nearby, and would gain a die from its attack."""
    met: HazardsMet = CLEAR
    """The gas and perils on its way."""


def prefer(spaces: int, *wishes: int) -> int:
    """Narrow some spaces down by each wish in turn, skipping a wish that none of them meets."""
    for wish in wishes:
        spaces = spaces & wish or spaces
    return spaces


def _net_value(way: Ends, value: float) -> float:
    """Return an activation's value once the gas and perils on its way are counted."""
    return way.survival * value - _OWN_WOUND * way.wounds - _OWN_DEATH * (1 - way.survival)


class Evaluator:
    """The overseer's evaluation of the map. Sets of squares are bit masks, as in `opfor.maps.grid.bits`."""

    def __init__(self, world: World, weights: Weights) -> None:
        self.world, self.weights, self.ground = world, weights, Ground(world)
        self.bits, self.commandos = self.ground.bits, core.active(world)
        self._reaches: dict[tuple[str, int], list[Ends]] = {}
        self._ways_round: dict[int, Sequence[int]] = {}
        self._attack_values: dict[tuple[str, str], float] = {}

    @cached_property
    def guns(self) -> list[int]:
        """For each active commando, the squares that it can shoot without moving."""
        return [self.ground.shots(commando, self.world.stat(commando, "range")) for commando in self.commandos]

    @cached_property
    def exposed(self) -> int:
        return union_of(self.guns)

    @cached_property
    def crossfire(self) -> int:
        return union_of([one & other for one, other in combinations(self.guns, 2)])

    @cached_property
    def rings(self) -> Sequence[int]:
        """The squares at each number of steps from the nearest commando who can be attacked."""
        targets = (self.ground.under(c) for c in self.world.on_board(COMMANDOS) if attacks.is_target(self.world, c))
        return self.bits.rings(union_of(list(targets)), self.ground.closed)

    def steps(self, mask: int, rings: Sequence[int] = ()) -> int:
        """Return the steps to some squares from the nearest commando, or from the middle of other `rings`."""
        return next((count for count, ring in enumerate(rings or self.rings) if ring & mask), FAR)

    def targets(self, enemy: Figure) -> list[Figure]:
        """Return the figures that the overseer would have an enemy attack. These are never its own."""
        return [target for target in enemies.prey(self.world, enemy) if target.side != OVERSEER]

    def wound_value(self, target: Figure) -> float:
        """Return the value of one wound on a figure."""
        left = max(1, wounds_left(self.world, target))
        if target.side != COMMANDOS:
            return self.weights.guard / left
        value = 1 + (self.weights.killing if DOWNED in target.marks else self.weights.downing) / left
        return value * (_FOCUS if target.id == self.focus else 1 if target.id in self.victims else self.weights.scatter)

    @cached_property
    def victims(self) -> list[str]:
        return [commando.id for commando in race.victims(self.world)]

    @cached_property
    def focus(self) -> str:
        """The id of the commando that the plan singles out, or ""."""
        return dict(enumerate((c.id for c in core.squad(self.world)), 1)).get(int(self.weights.focus), "")

    def attack_value(self, enemy: Figure) -> float:
        """Return the value of one of an enemy's attacks, on the commandos as they now stand."""
        if (card := (enemy.type, enemy.stats.get("card", ""))) not in self._attack_values:
            self._attack_values[card] = self._best_blow(enemy)
        return self._attack_values[card]

    def _best_blow(self, enemy: Figure) -> float:
        melee = attacks.is_melee(self.world, enemy)
        targets = self.commandos[:2] or self.world.on_board(COMMANDOS)
        powers = ((attacks.strength(self.ground, enemy, target, melee), target) for target in targets)
        return max((power.chance * power.damage * self.wound_value(target) for power, target in powers), default=0.0)

    # Where the mission is won and lost

    @cached_property
    def panels(self) -> list[int]:
        return race.open_panels(self.world, self.ground)

    @cached_property
    def behind(self) -> int:
        """The squares that are further from the commandos' goal than all of them are."""
        rings = self.bits.rings(race.goal_of_the_commandos(self.ground), frozenset())
        hindmost = max((self.steps(self.ground.under(c), rings) for c in self.commandos), default=FAR)
        return union_of(rings[hindmost + 1 :])

    @cached_property
    def way_out(self) -> int:
        """The exit or, while a door hides it, the near side of the next door on the commandos' way there."""
        ground, goal = self.ground, self.ground.place(self.world.setting("exit_by"))
        if not goal or goal & ground.revealed:
            return goal
        sills = union_of([doors.doorway_squares(ground.board, way) for way in doors.closed_doorways(self.world)])
        return routes.nearest(self.bits.rings(goal, frozenset()), sills & ground.revealed)

    @cached_property
    def posts(self) -> int:
        """The squares where a figure would hold the commandos up, if they are near enough for that to matter."""
        aliens = self.ground.sides.get(OVERSEER, 0)
        is_a_sprint = not any("passkey" in marker for marker in Level7Spec.of(self.world).doors)
        alarms = {panel & aliens or panel: self.weights.alarm for panel in self.panels}
        alarms[self.way_out] = self.weights.alarm * (1 + is_a_sprint)
        return union_of([place for place, alarm in alarms.items() if place and self.steps(place) <= alarm])

    # Activations

    def ends(self, enemy: Figure, boosts: tuple[str, ...] = ()) -> list[Ends]:
        """Return where an enemy can move, the safe spaces first. One that the commandos hunt goes only to those."""
        world = enemies.boosted(self.world, enemy, boosts)
        if (key := (enemy.id, speed := core.speed(world, enemy))) not in self._reaches:
            found = routes.ends(Ground(world) if boosts else self.ground, enemy, speed)
            self._reaches[key] = found[:1] if is_hunted(self.world, enemy) else found
        return self._reaches[key]

    def rings_for(self, enemy: Figure, goal: int = 0) -> Sequence[int]:
        """Return the rings round a goal or else the commandos, avoiding gas and perils if the enemy has such a way."""
        direct = self.bits.rings(goal, self.ground.closed) if goal else self.rings
        if not routes.dangers(self.ground):
            return direct
        if direct[0] not in self._ways_round:
            self._ways_round[direct[0]] = routes.rings_round(self.ground, direct[0])
        rings = self._ways_round[direct[0]]
        return rings if union_of(rings) & self.ground.under(enemy) else direct

    def where(self, enemy: Figure, spaces: int) -> str:
        """Return the best of some spaces for an enemy to end on, or "" for its own."""
        ground, here = self.ground, self.bits.bit[enemy.location]
        crowd = ground.around(ground.sides.get(COMMANDOS, 0))
        exposed, crossfire, crowded = (ground.stands(enemy, mask) for mask in (self.exposed, self.crossfire, crowd))
        blocking, covered = ground.stands(enemy, self.posts), ground.stands(enemy, ground.cover)
        spaces = prefer(spaces, blocking, ~exposed, covered, ~crossfire, ~crowded)
        if spaces & here:
            return ""
        if not attacks.is_melee(self.world, enemy):
            spaces = routes.nearest(reversed(self.rings), spaces) or spaces
        return self.bits.first(routes.nearest(self.bits.rings(here, ground.closed), spaces) or spaces)

    def attacks(self, enemy: Figure, boosts: tuple[str, ...] = (), within: int = -1) -> list[Candidate]:
        """Return an attack on each commando that it can hit from the squares `within`, or else on each guard."""
        found = self.attacks_on_anyone(enemy, boosts, within)
        return [attack for attack in found if self.world.figures[attack.deeds.target].side == COMMANDOS] or found

    def attacks_on_anyone(self, enemy: Figure, boosts: tuple[str, ...] = (), within: int = -1) -> list[Candidate]:
        world = enemies.boosted(self.world, enemy, boosts)
        ground = Ground(world) if boosts else self.ground
        distance, speed = world.stat(enemy, "range"), core.speed(world, enemy)
        if distance == 1 and enemy.side == OVERSEER and NEUTRAL not in ground.sides and self._gap(enemy) > speed + 3:
            return []
        ends, found = self.ends(enemy, boosts), list[Candidate]()
        boost_cost = sum(dashboard.price(world, piece) for piece in boosts)
        cost = enemies.activation_cost(world, enemy, combat=True) + boost_cost
        for target in self.targets(enemy):
            firing = within & enemies.firing_spaces(ground, enemy, target, distance)
            if way := next((way for way in ends if way.spaces & firing), None):
                spaces = way.spaces & firing
                power, left = attacks.strength(ground, enemy, target, distance == 1), max(1, wounds_left(world, target))
                wounds = min(power.chance * power.damage * world.stat(enemy, "attacks"), left)
                sets_up = not power.reasons and self._has_a_second(enemy, target)
                value = (
                    wounds * self.wound_value(target)
                    + self.weights.post * bool(spaces & self.posts)
                    + _SETTING_UP * sets_up
                )
                deeds = EnemyActivation(boosts, "", target.id)
                found.append(Candidate(deeds, spaces, _net_value(way, value), cost, power.chance, sets_up, way.met))
        return found

    def _gap(self, enemy: Figure) -> int:
        return self.steps(self.ground.under(enemy))

    def _has_a_second(self, clone: Figure, target: Figure) -> bool:
        world = self.world
        if world.base(clone, "breed") != core.CLONE or not target.at:
            return False
        reach = world.base(clone, "speed") + world.base(clone, "range")
        waiting = (o for o in world.on_board(OVERSEER) if o.id != clone.id and o.id not in world[enemies.DONE])
        return any(o.type == clone.type and world.board.distance(o.location, target.at) < reach for o in waiting)

    def boosts(self) -> Iterator[tuple[str, ...]]:
        ready = dashboard.ready(self.world, dashboard.BOOST)
        yield from ((piece,) for piece in ready)
        yield from combinations(ready, 2)

    def _move(self, enemy: Figure, spaces: int, value: float) -> Candidate | None:
        if not spaces or spaces & self.bits.bit[enemy.location]:
            return None
        return Candidate(EnemyActivation(), spaces, value, enemies.activation_cost(self.world, enemy, combat=False))

    def approach(self, enemy: Figure, rings: Sequence[int] | None = None) -> Candidate | None:
        """Return the best move toward the commandos. It keeps out of their fire if it can still attack next round."""
        rings = rings or self.rings_for(enemy)
        moves = (move for way in self.ends(enemy) if (move := self._approach_by(way, enemy, rings)))
        return max(moves, key=lambda move: move.value, default=None)

    def _approach_by(self, way: Ends, enemy: Figure, rings: Sequence[int]) -> Candidate | None:
        ground, speed, here = self.ground, core.speed(self.world, enemy), self.bits.bit[enemy.location]
        ends = way.spaces | here
        reached = [(n, spaces) for n, ring in enumerate(rings) if (spaces := ground.stands(enemy, ring) & ends)]
        if not reached or speed <= 0:
            return None
        now, striking = next((n for n, s in reached if s & here), FAR), speed + self.world.stat(enemy, "range") - 2
        hidden = [(n, unseen) for n, spaces in reached if (unseen := spaces & ~ground.stands(enemy, self.exposed))]
        lurks = hidden and (self.weights.lurk >= 0.5 or hidden[0][0] <= striking)
        then, spaces = hidden[0] if lurks else reached[0]
        safer = bool(lurks and ground.under(enemy) & self.exposed)
        progress = (min(1.0, (now - then) / speed) + 0.5 * safer) * (1 if then <= 2 * striking else 0.4)
        value = _net_value(way, self.weights.closing * self.attack_value(enemy) * progress)
        move = self._move(enemy, spaces, value) if progress > 0 and value >= 0 else None
        return move and move._replace(met=way.met)

    def _take_up(self, enemy: Figure, spaces: int, value: float) -> list[Candidate]:
        """Return the ways to end on one of some spaces: with its best attack from there, and then with none."""
        shots = self.attacks(enemy, within=spaces) if spaces else []
        ways = max(shots, key=lambda candidate: candidate.value, default=None), self._move(enemy, spaces, value)
        return [way for way in ways if way]

    def occupy(self, enemy: Figure, squares: int) -> list[Candidate]:
        """Return an enemy's ways onto some squares, the best first."""
        return self._take_up(enemy, self.ground.stands(enemy, squares) & self.ends(enemy)[0].spaces, self.weights.post)

    def shelter(self, enemy: Figure) -> list[Candidate]:
        """Return an enemy's ways to get out of the commandos' fire and as far from them as it can, the best first."""
        ends, here = self.ends(enemy)[0].spaces, self.bits.bit[enemy.location]
        rings = self.bits.rings(union_of([self.ground.under(c) for c in self.commandos]), self.ground.closed)
        spaces = prefer(ends, ~self.ground.stands(enemy, self.exposed))
        spaces = routes.nearest(reversed(rings), spaces) or prefer(spaces, here)
        safety = _SHELTER * (self._gap(enemy) < 20)
        return [way._replace(value=way.value + safety) for way in self._take_up(enemy, spaces, 0)]

    def best(self, enemy: Figure) -> Candidate | None:
        """Return an enemy's best activation with no boost, as the standard tree would pick it."""
        if is_hunted(self.world, enemy):
            return self._affordable(self.shelter(enemy))
        if self.posts and (post := self._affordable(self.occupy(enemy, self.posts))):
            return post
        if self.posts & self.ground.under(enemy):
            return None
        attack = max(self.attacks(enemy), key=lambda candidate: candidate.value, default=None)
        return attack if attack and attack.value > 0 else self.approach(enemy)

    def _affordable(self, ways: list[Candidate]) -> Candidate | None:
        return next((way for way in ways if way.cost <= self.world[core.ENERGY]), None)

    # Hazards

    def _own_wound(self, enemy: Figure) -> float:
        """Return the cost of a wound on one of the overseer's own figures, with its share of the attacks to come."""
        return (
            9.0
            if is_hunted(self.world, enemy)
            else 0.5 + self.attack_value(enemy) / max(1, wounds_left(self.world, enemy))
        )

    def hazard(self, piece: str) -> tuple[str, float]:
        """Return the square where a hazard piece would do the most, and its value there."""
        world, ground = self.world, self.ground
        blows = [
            effect
            for effect in world.data[f"card.{dashboard.expected_as(world, piece)}.effects"]
            if effect["do"] == "damage"
        ]
        totals: dict[str, float] = {}
        for figure in world.on_board():
            if attacks.is_target(world, figure):
                need = attacks.defense(world, figure, True)
                wounds = sum(Pool.of(world.data, black=e["dice"]).at_least(need - e.get("bonus", 0)) for e in blows)
                value = -self._own_wound(figure) if figure.side == OVERSEER else self.wound_value(figure)
                for square in self.bits.squares(ground.around(ground.under(figure)) & ground.revealed):
                    totals[square] = totals.get(square, 0.0) + wounds * value
        return max(totals.items(), key=lambda pair: pair[1], default=("", 0.0))
