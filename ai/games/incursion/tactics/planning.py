"""What a model should do next: it weighs every pose that it can reach, and the best thing to do from there."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from opfor.ai.games.incursion.tactics import aiming
from opfor.ai.games.incursion.tactics.aiming import FAR, Aim
from opfor.ai.games.incursion.tactics.arsenal import Arsenal, Chance, arc
from opfor.ai.games.incursion.tactics.shortcuts import Shortcut, can_leap, shortcuts
from opfor.ai.games.incursion.tactics.sizing import Field, chance
from opfor.engine.core.figures import Figure
from opfor.engine.games.incursion.rules import sight
from opfor.engine.games.incursion.rules.core import HARPOONED, KNOCKED_DOWN, PRONE
from opfor.engine.games.incursion.rules.movement import Mover, acts_of, square_of
from opfor.engine.games.incursion.rules.musters import ZOMBIE
from opfor.engine.games.incursion.rules.phase.orders import ready
from opfor.engine.games.incursion.rules.points import (
    BLOWS,
    FREE_SHOT,
    SPUN,
    WALKED,
    ap_left,
    bonus_left,
    cp_left,
    cp_rate,
    steps_left,
)
from opfor.engine.games.incursion.rules.special.weapons import FIRE
from opfor.engine.tactics.actions import Act, actions_in, why_not
from opfor.engine.tactics.harm import wounds_left
from opfor.maps.grid.board import GridBoard
from opfor.maps.grid.poses import Pose
from opfor.maps.grid.squares import AHEAD, FACINGS

KINDS = OBJECTIVE, ATTACK, RUSH, ADVANCE, COVER, WAIT = "objective", "attack", "rush", "advance", "cover", "wait"
_APPROACH, _WATCHED = 7, 4
"""How far up the enemy's way it looks, and how much of that counts."""
_WORTH_MOVING, _IN_THE_WAY, _HOLDING_UP = 0.015, 1.0, 0.5


class Plan(NamedTuple):
    value: float
    """Over that of doing nothing more."""
    kind: str
    acts: tuple[Act, ...]
    why: str


class _Square(NamedTuple):
    """What goes with being on a square, whichever way the model faces."""

    fire: float
    """The wounds expected for each action that it ends there."""
    standing: float
    """What ending its activation there is worth."""
    chances: list[Chance]
    facings: Mapping[str, float]


@lru_cache(4096)
def _watched(
    board: GridBoard, closed: frozenset[str], square: str, approach: tuple[str, ...], all_round: bool
) -> list[tuple[str, int]]:
    """Each facing, and how many squares of an approach it would have in sight."""
    (x, y), ways = board.xy[square], ""
    for at in approach:
        if at != square and (ray := board.ray(square, at)) and ray.doors.isdisjoint(closed):
            ways += "NESW" if all_round else arc(board.xy[at][0] - x, board.xy[at][1] - y)
    return [(way, ways.count(way)) for way in FACINGS]


class Planner:
    def __init__(self, field: Field, model: Figure) -> None:
        world = self.world = field.world
        self.field, self.model, self.board, self.here = field, model, field.board, square_of(world, model)
        self.ap, self.cp, self.free_steps = ap_left(world, model), cp_left(world, model), steps_left(world, model)
        self.bonus = bonus_left(world, model)
        self.aims, self.steps = field.aims(model), field.steps(field.aims(model)[0])
        self.pull = self.aims[0].pull * field.weights.drive
        self.fortitude, self.left = world.stat(model, "fortitude"), max(1, wounds_left(world, model))
        self.gun = bool(world.base(model, "rof"))
        self.rushing = not self.gun and (model.type == ZOMBIE or bool(world.base(model, "kaboom"))) and field.massed
        self.caution = field.caution * (0 if self.rushing and model.type == ZOMBIE else 0.3 if self.rushing else 1)
        self.stake = field.stake(model)
        self.upright = model._replace(
            marks={mark: count for mark, count in model.marks.items() if mark != KNOCKED_DOWN}
        )
        self.wanted = field.wanted_by_others(model)
        self._squares: dict[str, _Square] = {}

    @cached_property
    def price(self) -> float:
        """Of an AP bought with CP. It falls as fewer models are left to share them."""
        cost, bought = cp_rate(self.world, self.model)
        rivals = sum(
            0.3 if other.type == ZOMBIE else 1
            for other in ready(self.world, self.model.side)
            if other.id != self.model.id
        )
        return cost / bought * (0.02 + self.field.weights.cp_price * min(1, 2 * rivals / max(1, self.cp)))

    @cached_property
    def budget(self) -> int:
        """For moving. It thinks of every CP only where an aim is in reach, or pulls hard."""
        own = self.ap + self.free_steps
        in_reach = any(aim.value > 2 and 0 < self.field.steps(aim)[self.here] <= own + self.cp for aim in self.aims)
        return own + (
            self.cp
            if in_reach or self.pull > 2 * self.price + 0.3
            else min(self.cp, int(self.field.weights.cp_to_move))
        )

    @cached_property
    def arsenal(self) -> Arsenal:
        return Arsenal(self.field, self.upright, self.budget + min(self.cp, 1))

    @cached_property
    def threats(self) -> list[tuple[str, Mapping[str, int], int, float, float]]:
        """For each enemy that could get at it: where it is, its steps, its AP, and the wounds of a shot and a blow."""
        return [
            (
                foe.at,
                foe.steps,
                foe.ap,
                foe.rof * chance(self.fortitude - foe.gun_bonus) * (1 + self.world.base(foe.figure, "two_gun")),
                foe.blows * chance(self.fortitude - foe.blow_bonus),
            )
            for foe in (self.field.foes if self.caution else ())
            if foe.steps[self.here] <= self.budget + foe.ap + (FAR if foe.rof else 1)
        ]

    @cached_property
    def approach(self) -> tuple[str, ...]:
        """The squares by which the nearest enemies would come at it."""
        around, steps, found = (
            aiming.neighbours(self.board),
            aiming.steps_from(self.world, self.here),
            dict[str, None](),
        )
        sources = sorted(
            dict.fromkeys(foe.at for foe in self.field.foes) or self.field.hunt.squares, key=lambda at: (steps[at], at)
        )
        for square in sources[:4]:
            while FAR > steps[square] > 1 and square not in found:
                if steps[square] <= _APPROACH + self.ap:
                    found[square] = None
                square = min(around[square], key=steps.__getitem__)
        return tuple(found)

    def _square(self, square: str) -> _Square:
        if square not in self._squares:
            chances, seeing = self.arsenal.chances(square)
            progress = self.pull * (self.steps[self.here] - self.steps[square])
            posts = sum(aim.value for aim in self.aims if not aim.do and square in aim.squares)
            in_the_way = _IN_THE_WAY * (square in self.field.doorsteps and bool(self.model.at))
            in_the_way += _HOLDING_UP * self.field.impatience * (square in self.wanted)
            standing = progress + posts - in_the_way - self.caution * self._exposure(square)
            self._squares[square] = _Square(self._fire(square), standing, chances, self._facings(square, seeing))
        return self._squares[square]

    def _fire(self, square: str) -> float:
        world, wounds = self.world, 0.0
        for foe in self.field.watchers if self.caution else ():
            if sight.in_line(world, foe.at, square, self.model.at) and sight.faces(world, foe.figure, square):
                wounds += foe.rof * chance(self.fortitude - foe.gun_bonus)
        burning = square in world[FIRE] and self.field.caution
        return wounds + (
            world.setting("flame_dice") * chance(self.fortitude - world.setting("flame_bonus")) if burning else 0
        )

    def _exposure(self, square: str) -> float:
        """What the enemy's next phase is expected to cost it there. An enemy has other targets too."""
        world, wounds = self.world, 0.0
        for at, steps, ap, shot, blow in self.threats:
            if shot and self.board.ray(at, square) is not None and sight.in_line(world, at, square, self.model.at):
                wounds += shot * ap
            elif shot and steps[square] <= 2 * ap:
                wounds += shot * ap * 0.375 * (1 - steps[square] / (2 * ap + 1))
            if not shot and steps[square] <= ap + 1:
                wounds += blow * (ap + 2 - steps[square])
        return self.stake * (1 - math.exp(-self.field.weights.wariness * wounds / self.left)) * (1 if self.gun else 0.5)

    def _facings(self, square: str, seeing: str) -> dict[str, float]:
        """It likes to face its way on and, with a gun, the enemy's way in. Seeing an enemy costs it reaction fire."""
        board, values, (x, y) = self.board, dict.fromkeys(FACINGS, 0.0), self.board.xy[square]
        if self.steps[square] < FAR:
            beyond = min(aiming.neighbours(board)[square], key=self.steps.__getitem__, default=square)
            dx, dy = board.xy[beyond][0] - x, board.xy[beyond][1] - y
            for way in FACINGS if self.steps[beyond] < self.steps[square] else ():
                values[way] = 0.6 * self.pull * (AHEAD[way][0] * dx + AHEAD[way][1] * dy > 0)
        if self.gun and self.field.weights.cover:
            for way, count in _watched(board, self.world.closed, square, self.approach, self.arsenal.all_round):
                values[way] += self._watchfulness * min(count, _WATCHED) * (0.3 if way in seeing else 1)
        return values

    @cached_property
    def _watchfulness(self) -> float:
        return self.field.weights.cover * min(1, 8 / max(1, self.field.gap(self.model))) ** 2

    def _fight(self, chances: list[Chance], facing: str, ap: int, cp: int) -> tuple[float, Chance | None]:
        """What the points left would bring from a pose, spent on the best targets in turn; and the first attack."""
        total, first, own, bought, bonus = 0.0, None, float(ap), float(min(cp, 4)), self.bonus
        for option in chances:
            if bonus and option.do in BLOWS and facing in option.facings:
                own, bonus = own + bonus, 0
            if (
                facing in option.facings
                and option.cost <= own + bought
                and (not first or option.target != first.target)
            ):
                if option.do == "detonate":
                    return (option.rate - self.price * (own < 1), option) if not first else (total, first)
                with_ap = min(own, option.points)
                with_cp = min(bought, option.points - with_ap) if option.rate > self.price else 0
                if with_ap + with_cp >= option.cost or (first and option.cost == 1):
                    total += with_ap * option.rate + with_cp * (option.rate - self.price)
                    first, own, bought = first or option, own - with_ap, bought - with_cp
        return total, first

    def best(self) -> Plan:
        model, mover = self.model, Mover(self.world, self.model)
        upright = bool(model.at) and not {KNOCKED_DOWN, PRONE} & model.marks.keys()
        start = self._square(self.here)
        if FREE_SHOT in model.marks and (plan := self._free_shot(start.chances)):
            return plan
        # A model that waits to enter is safe, but no use.
        as_it_faces = start.facings.get(model.facing, max(start.facings.values()))
        idle = start.standing + as_it_faces if model.at else -self.pull - 0.05
        best: tuple[float, Pose | None, Act | None, Aim | Chance | None] = idle + _WORTH_MOVING, None, None, None
        worksites = set(sight.ladders(self.board)).union(*(aim.squares for aim in self.aims if aim.do))
        leaps = can_leap(self.world, model)
        wounds: dict[Pose, float] = {}
        costs: dict[Pose, int] = {}
        for pose, cost, before in mover.tree(self.budget):
            square = self._square(pose[0])
            wounds[pose] = wounds.get(before, 0) + square.fire * (cost > costs.get(before, 0))
            costs[pose] = cost
            if not cost and pose != before and model.mark(SPUN):
                continue
            paid = max(0, cost - self.free_steps)
            ap, cp = max(0, self.ap - paid), self.cp - max(0, paid - self.ap)
            survival = math.exp(-1.4 * wounds[pose] / self.left)
            toll = self.caution * (1 - survival) * self.stake + self.price * (self.cp - cp) + 0.004 * cost
            standing = square.standing + square.facings[pose[1]]
            # Only what it gains by going is at risk, so that a model never stays put merely to keep its facing.
            going = idle + survival * (standing - idle) if standing > idle else standing
            # It has just walked to the best square that it found, so it may go on, but has no second thoughts.
            turns_back = WALKED in model.marks and pose[0] != self.here and self.steps[pose[0]] >= self.steps[self.here]
            if (pose != before or not upright) and not turns_back and (value := going - toll) > best[0]:
                best = value, pose, None, None
            if square.chances and (fight := self._fight(square.chances, pose[1], ap, cp))[1]:
                # Killing what is at hand takes away some of the danger of being there.
                eased = max(standing, (standing + self.pull * (self.steps[self.here] - self.steps[pose[0]])) / 2)
                if (
                    value := survival * (fight[0] + eased - self.caution * square.fire * self.stake / self.left) - toll
                ) > best[0]:
                    best = value, pose, (fight[1].do, fight[1].target), fight[1]
            for worth, act, aim in self._deeds(pose, ap, cp) if leaps or pose[0] in worksites else ():
                if (value := survival * (worth + max(standing, idle)) - toll) > best[0]:
                    best = value, pose, act, aim
        return self._plan(mover, best[0] - idle, *best[1:], costs)

    def _free_shot(self, chances: list[Chance]) -> Plan | None:
        """Any other action would lose it."""
        for option in chances:
            if option.do == "shoot" and self.model.facing in option.facings:
                why = f"Its second shot is free, and {self.world.who(self.world.figures[option.target])} is in sight."
                return Plan(option.rate, ATTACK, ((option.do, option.target),), why)
        return None

    def _deeds(self, pose: Pose, ap: int, cp: int) -> Iterator[tuple[float, Act, Aim]]:
        """What it could do from a pose for one of its aims, and the worth of each."""
        world, moved = self.world, self.upright._replace(at=pose[0], facing=pose[1], entry="")
        wanted = [(aim.value, aim.do, aim.target, aim) for aim in self.aims if aim.do and pose[0] in aim.squares]
        for shortcut in shortcuts(self.field, moved, self.steps):
            wanted.append((self._worth(shortcut, pose[0], ap), shortcut.do, shortcut.target, self.aims[0]))
        for value, do, target, aim in wanted:
            if not why_not(world, moved, do, target):
                cost = actions_in(world)[do].cost(world, moved, target)
                yield from [(value - self.price * max(0, cost - ap), (do, target), aim)] * (cost <= ap + cp)

    def _worth(self, shortcut: Shortcut, origin: str, ap: int) -> float:
        """Of a shortcut, taken with so many AP in hand."""
        wound = self.stake / self.left
        if not shortcut.target:  # a ladder, which is the only way on
            return 3 * self.pull + 0.2 - shortcut.risk * wound
        landing = self._square(shortcut.landing)
        onward = min(max(0, ap - int(self.world.setting("leap_ap"))), max(0, self.steps[shortcut.landing] - 1))
        gain = landing.standing - self._square(origin).standing + 0.8 * self.pull * onward
        return gain - self.caution * landing.fire * wound

    def _plan(
        self,
        mover: Mover,
        value: float,
        pose: Pose | None,
        act: Act | None,
        cause: Aim | Chance | None,
        costs: Mapping[Pose, int],
    ) -> Plan:
        if pose is None:
            return Plan(0, WAIT, (), self._why_wait(costs))
        acts = acts_of(mover.path_to(pose).legs)
        if isinstance(cause, Chance) and act:
            times = max(1, (self.ap - costs[pose]) // cause.cost) if cause.do in ("shoot", "melee") else 1
            kind, why, acts = ATTACK, self._why_attack(cause), [*acts, *[act] * times]
        elif isinstance(cause, Aim) and act:
            kind, why, acts = OBJECTIVE, f"It means to {cause.why}.", [*acts, act]
        else:
            kind, why = self._why_move(pose)
        # What a door hides may change its mind.
        opened = next((index + 1 for index, (do, _) in enumerate(acts) if do == "open"), None)
        return Plan(value, kind, tuple(acts[:opened] if self.caution and kind != OBJECTIVE else acts), why)

    def _why_attack(self, option: Chance) -> str:
        if option.do == "open":
            return "It means to get at the enemy behind that door."
        if target := self.world.figures.get(option.target):
            return f"{self.world.who(target)} is the best target that it can get at."
        return "The blast does the most harm there."

    def _why_move(self, pose: Pose) -> tuple[str, str]:
        """The kind of a plan that only moves or turns, and its reason. With no reason, the tree gives its own."""
        square, field = pose[0], self.field
        if self.steps[square] < self.steps[self.here] or not self.model.at:
            if not (self.rushing and any(foe.rof and foe.steps[square] <= _APPROACH for foe in field.foes)):
                return ADVANCE, f"It means to {self.aims[0].why}."
            if field.more_are_coming or not field.weights.mass:
                return RUSH, ""
            return ADVANCE, f"It braves the guns to {self.aims[0].why}, since no help is coming."
        if self.here in self.wanted and square not in self.wanted:
            return ADVANCE, "It makes way for those behind it."
        if square != self.here and self.here in field.doorsteps:
            return ADVANCE, "It clears the entry, where another model is waiting."
        if post := next(
            (a for a in self.aims if not a.do and square in a.squares and self.here not in a.squares), None
        ):
            return ADVANCE, f"It means to {post.why}."
        if square != self.here and self._exposure(square) < self._exposure(self.here):
            return COVER, "It is safer there."
        if self._covers(pose):
            return COVER, "It covers the way that the enemy will come."
        if square == self.here and {KNOCKED_DOWN, PRONE} & self.model.marks.keys():
            return COVER, "It gets back on its feet."
        return COVER, f"It gets ready to {self.aims[0].why}."

    def _covers(self, pose: Pose) -> bool:
        """True if its gun would have some of the enemy's approach in sight from a pose."""
        watched = _watched(self.board, self.world.closed, pose[0], self.approach, self.arsenal.all_round)
        return self.gun and bool(dict(watched).get(pose[1]))

    def _why_wait(self, reachable: Iterable[Pose]) -> str:
        model, aim = self.model, self.aims[0]
        nearer = {square for square, _ in reachable if self.steps[square] < self.steps[self.here]}
        if not model.at and self.here in self.world.occupied:
            return "Its entry is blocked."
        if not self.ap:
            return "It has no AP left, and is not worth a CP." if self.cp else "It has no AP left."
        if not model.at:
            return "Entering now is not worth the risk."
        if HARPOONED in model.marks:
            return "It is harpooned, and cannot move."
        if not self.steps[self.here]:
            return f"It waits for its chance to {aim.why}." if aim.do else f"It is where it needs to be to {aim.why}."
        if not nearer:
            return "Another model is in its way." if self._is_held_up() else "It has too few AP to get any nearer."
        if nearer <= {*self.wanted, *self.field.doorsteps}:
            return "It keeps out of the way of other models."
        if model.type == ZOMBIE and not self.rushing:
            return "It waits for more to gather before a rush."
        if self._covers((self.here, model.facing)):
            return "It covers the way that the enemy will come."
        risky = any(self._fire(square) or self._exposure(square) > self._exposure(self.here) for square in nearer)
        return "Going on is not worth the risk." if risky else "Going on would gain it too little."

    def _is_held_up(self) -> bool:
        onward = (at for at in aiming.neighbours(self.board)[self.here] if self.steps[at] < self.steps[self.here])
        return any(at in self.world.occupied for at in onward)
