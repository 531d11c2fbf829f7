"""What each of an enemy's possible activations is worth. The unit is one wound on a fresh commando."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from opfor.ai.games.level7 import routes
from opfor.ai.games.level7.plans import Style
from opfor.ai.games.level7.routes import CLEAR, Ends
from opfor.engine.core.figures import NEUTRAL, Figure
from opfor.engine.core.world import World
from opfor.engine.games.level7.rules import attacks, core, dashboard, doors, enemies
from opfor.engine.games.level7.rules.core import COMMANDOS, DOWNED, OVERSEER
from opfor.engine.games.level7.rules.enemies import Deeds
from opfor.engine.games.level7.rules.ground import Ground
from opfor.engine.games.level7.rules.walking import Met
from opfor.engine.tactics.dice_pools import Pool
from opfor.engine.tactics.harm import wounds_left
from opfor.maps.grid.pacing import all_of

FAR = 99
_DOWNING, _KILLING, _A_GUARD = 2.0, 5.0, 0.3
"""What it is worth to down a commando and to kill one, shared among the wounds that it takes; and to kill a guard."""
_FOCUS = 1.8
_SETTING_UP = 0.1
"""For a clone's attack that will give another its extra die."""
_CLOSING = 0.45
"""The share of an attack's worth that a full move toward making it earns."""
_POST, _THREATENED = 0.7, 11
"""What it is worth to stand in the commandos' way, when they are within so many steps."""
_SHELTER = 2.5
_OWN_WOUND, _OWN_DEATH = 0.3, 0.35
"""What it costs for one of its own figures to take a wound in gas or a peril, and on top of that to die there."""
_PRIZES = ("cronos",)


class Prospect(NamedTuple):
    """`spaces` are where the enemy might end. Which is best is worked out only for the prospect that is taken."""

    deeds: Deeds
    spaces: int
    value: float
    cost: int
    chance: float = 0.0
    sets_up: bool = False
    """True if another clone of its type is waiting nearby, and would gain a die from its attack."""
    met: Met = CLEAR
    """The gas and perils on its way."""


def prefer(spaces: int, *wishes: int) -> int:
    """The spaces that meet each wish in turn, where any does."""
    for wish in wishes:
        spaces = spaces & wish or spaces
    return spaces


def _after(way: Ends, value: float) -> float:
    """What an activation is worth once the gas and perils on its way are counted."""
    return way.survival * value - _OWN_WOUND * way.wounds - _OWN_DEATH * (1 - way.survival)


class Field:
    """The map as the overseer sizes it up."""

    def __init__(self, world: World, style: Style) -> None:
        self.world, self.style, self.ground = world, style, Ground(world)
        self.bits, self.commandos = self.ground.bits, core.active(world)
        self._reaches: dict[tuple[str, int], list[Ends]] = {}
        self._ways_round: dict[int, Sequence[int]] = {}
        self._punches: dict[tuple[str, str], float] = {}
        self._worths: dict[str, float] = {}

    @cached_property
    def guns(self) -> list[int]:
        """For each active commando, the squares that it can shoot without moving."""
        return [self.ground.shots(commando, self.world.stat(commando, "range")) for commando in self.commandos]

    @cached_property
    def exposed(self) -> int:
        return all_of(self.guns)

    @cached_property
    def crossfire(self) -> int:
        return all_of([one & other for one, other in combinations(self.guns, 2)])

    @cached_property
    def rings(self) -> Sequence[int]:
        """By steps from the nearest commando who can be attacked."""
        targets = (self.ground.under(c) for c in self.world.on_board(COMMANDOS) if attacks.is_target(self.world, c))
        return self.bits.rings(all_of(list(targets)), self.ground.closed)

    def steps(self, mask: int, rings: Sequence[int] = ()) -> int:
        """The steps to some squares from the nearest commando, or from the middle of other `rings`."""
        return next((count for count, ring in enumerate(rings or self.rings) if ring & mask), FAR)

    def targets(self, enemy: Figure) -> list[Figure]:
        """Whom the overseer would have it attack. A guard may attack aliens too, but not on the overseer's orders."""
        return [target for target in enemies.prey(self.world, enemy) if target.side != OVERSEER]

    def worth(self, target: Figure) -> float:
        """Of one wound on it."""
        if target.id not in self._worths:
            self._worths[target.id] = self._weigh(target)
        return self._worths[target.id]

    def _weigh(self, target: Figure) -> float:
        left = max(1, wounds_left(self.world, target))
        if target.side != COMMANDOS:
            return _A_GUARD / left
        worth = 1 + (_KILLING if DOWNED in target.marks else _DOWNING) / left
        return worth * _FOCUS if target.id == self.style.focus else worth

    def punch(self, enemy: Figure) -> float:
        """What one of its attacks is worth, on the commandos as they now stand."""
        if (card := (enemy.type, enemy.stats.get("card", ""))) not in self._punches:
            self._punches[card] = self._best_blow(enemy)
        return self._punches[card]

    def _best_blow(self, enemy: Figure) -> float:
        melee = attacks.is_melee(self.world, enemy)
        targets = self.commandos[:2] or self.world.on_board(COMMANDOS)
        powers = ((attacks.strength(self.ground, enemy, target, melee), target) for target in targets)
        return max((power.chance * power.damage * self.worth(target) for power, target in powers), default=0.0)

    # Where the mission is won and lost

    def is_prize(self, figure: Figure) -> bool:
        """Whether the commandos win by killing it."""
        hunted = "ghin-killed" in self.world.rules.trackers and self.world.base(figure, "breed") == core.GHIN
        return hunted or figure.type in _PRIZES

    @cached_property
    def panels(self) -> list[int]:
        """The control panels that can still take a token."""
        spent = self.world.values.get("tokens", ()) if core.mode(self.world) == core.HARD else ()
        return [self.ground.place(panel) for panel in self.world.values.get("panels", ()) if panel not in spent]

    @cached_property
    def way_out(self) -> int:
        """The exit or, while a door hides it, the near side of the next door on the commandos' way there."""
        ground, goal = self.ground, self.ground.place(self.world.setting("exit_by"))
        if not goal or goal & ground.revealed:
            return goal
        rings = self.bits.rings(goal, frozenset())
        sills = all_of([doors.sills(ground.board, way) for way in doors.closed_doorways(self.world)]) & ground.revealed
        return next((ring & sills for ring in rings if ring & sills), 0)

    @cached_property
    def posts(self) -> int:
        """The squares where a figure would hold the commandos up, if they are near enough for that to matter."""
        aliens = self.ground.sides.get(OVERSEER, 0)
        places = [self.way_out, *(panel if not panel & aliens else panel & aliens for panel in self.panels)]
        return all_of([place for place in places if place and self.steps(place) <= _THREATENED])

    # Activations

    def ends(self, enemy: Figure, boosts: tuple[str, ...] = ()) -> list[Ends]:
        """Where it can move, the safe spaces first. A figure that the commandos hunt goes to no others."""
        world = enemies.boosted(self.world, enemy, boosts)
        if (key := (enemy.id, speed := core.speed(world, enemy))) not in self._reaches:
            found = routes.ends(Ground(world) if boosts else self.ground, enemy, speed)
            self._reaches[key] = found[:1] if self.is_prize(enemy) else found
        return self._reaches[key]

    def rings_for(self, enemy: Figure, goal: int = 0) -> Sequence[int]:
        """By steps from some squares or else the commandos: round gas and perils, if the enemy has such a way."""
        direct = self.bits.rings(goal, self.ground.closed) if goal else self.rings
        if not routes.dangers(self.ground):
            return direct
        if direct[0] not in self._ways_round:
            self._ways_round[direct[0]] = routes.rings_round(self.ground, direct[0])
        rings = self._ways_round[direct[0]]
        return rings if all_of(rings) & self.ground.under(enemy) else direct

    def where(self, enemy: Figure, spaces: int) -> str:
        """The best of some spaces to end on, or "" for its own."""
        ground, here = self.ground, self.bits.bit[enemy.location]
        crowd = ground.around(ground.sides.get(COMMANDOS, 0))
        wishes = [
            ground.stands(enemy, self.posts),
            ~ground.stands(enemy, self.exposed),
            ground.stands(enemy, ground.cover),
        ]
        spaces = prefer(spaces, *wishes, ~ground.stands(enemy, self.crossfire), ~ground.stands(enemy, crowd), here)
        if spaces & here:
            return ""
        if not attacks.is_melee(self.world, enemy):
            spaces = next((ring & spaces for ring in reversed(self.rings) if ring & spaces), spaces)
        nearest = (ring & spaces for ring in self.bits.rings(here, ground.closed) if ring & spaces)
        return self.bits.first(next(nearest, spaces))

    def attacks(self, enemy: Figure, boosts: tuple[str, ...] = (), within: int = -1) -> list[Prospect]:
        """One for each commando that it can attack from one of the squares `within`, or else for each guard."""
        found = self.attacks_on_anyone(enemy, boosts, within)
        return [prospect for prospect in found if self.world.figures[prospect.deeds.target].side == COMMANDOS] or found

    def attacks_on_anyone(self, enemy: Figure, boosts: tuple[str, ...] = (), within: int = -1) -> list[Prospect]:
        world = enemies.boosted(self.world, enemy, boosts)
        ground = Ground(world) if boosts else self.ground
        distance, speed = world.stat(enemy, "range"), core.speed(world, enemy)
        if distance == 1 and enemy.side == OVERSEER and NEUTRAL not in ground.sides and self._gap(enemy) > speed + 3:
            return []
        ends, found = self.ends(enemy, boosts), list[Prospect]()
        cost = enemies.activation_cost(world, enemy, combat=True) + sum(
            dashboard.price(world, piece) for piece in boosts
        )
        for target in self.targets(enemy):
            firing = within & enemies.firing_spaces(ground, enemy, target, distance)
            if way := next((way for way in ends if way.spaces & firing), None):
                spaces = way.spaces & firing
                power, left = attacks.strength(ground, enemy, target, distance == 1), max(1, wounds_left(world, target))
                wounds = min(power.chance * power.damage * world.stat(enemy, "attacks"), left)
                sets_up = not power.reasons and self._has_a_second(enemy, target)
                value = wounds * self.worth(target) + _POST * bool(spaces & self.posts) + _SETTING_UP * sets_up
                deeds = Deeds(boosts, "", target.id)
                found.append(Prospect(deeds, spaces, _after(way, value), cost, power.chance, sets_up, way.met))
        return found

    def _gap(self, enemy: Figure) -> int:
        return self.steps(self.ground.under(enemy))

    def _has_a_second(self, clone: Figure, target: Figure) -> bool:
        world = self.world
        if world.base(clone, "breed") != core.CLONE or not target.at:
            return False
        reach = world.base(clone, "speed") + world.base(clone, "range")
        waiting = (
            other for other in world.on_board(OVERSEER) if other.id != clone.id and other.id not in world[enemies.DONE]
        )
        return any(o.type == clone.type and world.board.distance(o.location, target.at) < reach for o in waiting)

    def boosts(self) -> Iterator[tuple[str, ...]]:
        ready = dashboard.ready(self.world, dashboard.BOOST)
        yield from ((piece,) for piece in ready)
        yield from combinations(ready, 2)

    def _move(self, enemy: Figure, spaces: int, value: float) -> Prospect | None:
        if not spaces or spaces & self.bits.bit[enemy.location]:
            return None
        return Prospect(Deeds(), spaces, value, enemies.activation_cost(self.world, enemy, combat=False))

    def approach(self, enemy: Figure, rings: Sequence[int] | None = None) -> Prospect | None:
        """Toward the commandos. It ends where they cannot shoot it if it can still attack next round from there."""
        rings = rings or self.rings_for(enemy)
        moves = (move for way in self.ends(enemy) if (move := self._approach_by(way, enemy, rings)))
        return max(moves, key=lambda move: move.value, default=None)

    def _approach_by(self, way: Ends, enemy: Figure, rings: Sequence[int]) -> Prospect | None:
        ground, speed, here = self.ground, core.speed(self.world, enemy), self.bits.bit[enemy.location]
        ends = way.spaces | here
        reached = [(n, spaces) for n, ring in enumerate(rings) if (spaces := ground.stands(enemy, ring) & ends)]
        if not reached or speed <= 0:
            return None
        now, striking = next((n for n, s in reached if s & here), FAR), speed + self.world.stat(enemy, "range") - 2
        hidden = [(n, unseen) for n, spaces in reached if (unseen := spaces & ~ground.stands(enemy, self.exposed))]
        lurks = hidden and (self.style.lurk or hidden[0][0] <= striking)
        then, spaces = hidden[0] if lurks else reached[0]
        safer = bool(lurks and ground.under(enemy) & self.exposed)
        progress = (min(1.0, (now - then) / speed) + 0.5 * safer) * (1 if then <= 2 * striking else 0.4)
        value = _after(way, _CLOSING * self.punch(enemy) * progress)
        move = self._move(enemy, spaces, value) if progress > 0 and value >= 0 else None
        return move and move._replace(met=way.met)

    def _take_up(self, enemy: Figure, spaces: int, value: float) -> list[Prospect]:
        """Its ways to end on one of some spaces: with its best attack from there, and then with none."""
        shots = self.attacks(enemy, within=spaces) if spaces else []
        ways = max(shots, key=lambda prospect: prospect.value, default=None), self._move(enemy, spaces, value)
        return [way for way in ways if way]

    def occupy(self, enemy: Figure, squares: int) -> list[Prospect]:
        """Its ways onto some squares, the best first."""
        return self._take_up(enemy, self.ground.stands(enemy, squares) & self.ends(enemy)[0].spaces, _POST)

    def shelter(self, enemy: Figure) -> list[Prospect]:
        """Its ways to get where no commando can shoot it, and as far from them as it can, the best first."""
        ends, here = self.ends(enemy)[0].spaces, self.bits.bit[enemy.location]
        rings = self.bits.rings(all_of([self.ground.under(c) for c in self.commandos]), self.ground.closed)
        spaces = prefer(ends, ~self.ground.stands(enemy, self.exposed))
        spaces = next((ring & spaces for ring in reversed(rings) if ring & spaces), prefer(spaces, here))
        safety = _SHELTER * (self._gap(enemy) < 20)
        return [way._replace(value=way.value + safety) for way in self._take_up(enemy, spaces, 0)]

    def best(self, enemy: Figure) -> Prospect | None:
        """Its best activation with no boost, as the standard tree would pick it."""
        if self.is_prize(enemy):
            return self._affordable(self.shelter(enemy))
        if self.posts and (post := self._affordable(self.occupy(enemy, self.posts))):
            return post
        if self.posts & self.ground.under(enemy):
            return None
        attack = max(self.attacks(enemy), key=lambda prospect: prospect.value, default=None)
        return attack if attack and attack.value > 0 else self.approach(enemy)

    def _affordable(self, ways: list[Prospect]) -> Prospect | None:
        return next((way for way in ways if way.cost <= self.world[core.ENERGY]), None)

    # Hazards

    def hazard(self, piece: str) -> tuple[str, float]:
        """The square where a piece would do the most, and what that is worth."""
        world, ground = self.world, self.ground
        blows = [effect for effect in world.data[f"card.{piece}.effects"] if effect["do"] == "damage"]
        totals: dict[str, float] = {}
        for figure in world.on_board():
            if attacks.is_target(world, figure):
                need = attacks.defense(world, figure, True)
                wounds = sum(Pool.of(world.data, black=e["dice"]).at_least(need - e.get("bonus", 0)) for e in blows)
                worth = self.worth(figure) if figure.side != OVERSEER else -9.0 if self.is_prize(figure) else -0.8
                for square in self.bits.squares(ground.around(ground.under(figure)) & ground.revealed):
                    totals[square] = totals.get(square, 0.0) + wounds * worth
        return max(totals.items(), key=lambda pair: pair[1], default=("", 0.0))
