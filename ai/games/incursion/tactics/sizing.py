"""The board as one side sizes it up: what each model is worth, and who threatens whom."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from opfor.ai.games.incursion.tactics import aiming
from opfor.ai.games.incursion.tactics.aiming import FAR, Aim
from opfor.engine.core.figures import Figure
from opfor.engine.core.world import World
from opfor.engine.games.incursion.rules import sight
from opfor.engine.games.incursion.rules.attacks import Strength
from opfor.engine.games.incursion.rules.core import REACTION_FIRE, grid, is_two_player, rival
from opfor.engine.games.incursion.rules.movement import barred, square_of
from opfor.engine.games.incursion.rules.musters import ZOMBIE
from opfor.engine.games.incursion.rules.points import MOVED
from opfor.engine.games.incursion.rules.spec import IncursionSpec
from opfor.engine.tactics.harm import wounds_left

_WOUNDS = 0.6
"""The share of a model's worth that lies in its DP. The rest is lost only with its life."""
_CLEARED = 6
"""The squares of a friend's way that a model which holds it up tries to clear."""


class Weights(NamedTuple):
    """How a side weighs things."""

    caution: float = 1.0
    """Of harm to its own models."""
    drive: float = 1.0
    """Of getting nearer to its aims."""
    cp_price: float = 0.35
    mass: int = 4
    """The Sturmzombies that gather before they rush one gun. Each further gun on reaction fire calls for two more."""
    cover: float = 0.2
    """Of each square of the enemy's approach that a gun will watch."""
    wariness: float = 0.4
    """The share of an enemy's attacks that a model in its reach expects to draw."""
    urgency: float = 1.2
    """What is added to an enemy's worth for being about to strike."""
    zombie: float = 0.4
    """A Sturmzombie's worth."""
    cp_to_move: float = 2
    """The most CP that a model thinks of spending on an ordinary move."""
    bid: float = 1.0
    """The CP to bid, for each point that going first is worth."""
    card_price: float = 0.35
    """What a card must be worth to be played."""
    shrewd: float = 0
    """With 1, it buys the force that rates highest, and not just any."""
    best_first: float = 0
    """With 1, of the models in front, the one with most to gain acts first."""
    patience: float = 6
    """The turns after which its caution starts to wear off, and its models make way for each other."""


CARELESS = Weights(caution=0, cp_price=0, mass=0, cover=0)
VETERAN = Weights(caution=1.3, wariness=0.3, urgency=1.8, bid=0.6, card_price=0.2, cover=0.15, shrewd=1, best_first=1)


class Foe(NamedTuple):
    figure: Figure
    at: str
    steps: Mapping[str, int]
    ap: int
    rof: int
    gun_bonus: int
    blows: int
    """Its hand-to-hand dice. A mine counts as several."""
    blow_bonus: int


def chance(need: int) -> float:
    return min(6, max(0, 7 - need)) / 6


class Field:
    def __init__(self, world: World, side: str, weights: Weights) -> None:
        self.world, self.side, self.weights, self.board = world, side, weights, grid(world)
        self.mission, self.enemies = aiming.of_the_mission(world), world.enemies(side)
        self.barred = frozenset(barred(world, side))
        self._aims: dict[str, list[Aim]] = {}
        self._worths: dict[str, float] = {}

    @cached_property
    def impatience(self) -> float:
        """It grows in a long game, so that neither two wary sides nor a queue in a corridor wait for ever."""
        return max(0, self.world.turn - self.weights.patience) / 4

    @cached_property
    def caution(self) -> float:
        return self.weights.caution / (1 + self.impatience * max(1, self.impatience) ** 2)

    def wanted_by_others(self, model: Figure) -> frozenset[str]:
        """The way ahead of each friend that this model holds up, alone or at the head of a queue.

        Once it has moved, it also keeps out of each way that it is clear of, or it would step aside and straight back.
        """
        world, around, wanted = self.world, aiming.neighbours(self.board), set[str]()
        friends = {friend.location: friend for friend in world.on_board(self.side)}
        for square, friend in friends.items() if self.impatience else ():
            steps, way = self.steps(self.aims(friend)[0]), list[str]()
            while 0 < steps[square] < FAR and len(way) < _CLEARED:
                square = min(around[square], key=lambda at: (steps[at], at in friends))
                way.append(square)
            stays_clear = MOVED in model.marks and friend.id != model.id and model.at not in way
            if stays_clear or model.at in list(takewhile(friends.__contains__, way)):
                wanted.update(way)
        return frozenset(wanted)

    @cached_property
    def foes(self) -> list[Foe]:
        """Those that wait to enter included."""
        world, found = self.world, []
        for enemy in world.in_play(rival(world, self.side)):
            line, at, mine = (
                world.data.under(f"type.{enemy.type}"),
                square_of(world, enemy),
                world.base(enemy, "kaboom"),
            )
            gun = world.base(enemy, "rof") or 2 * bool(line.get("flamer") or line.get("harpoon"))
            blows, bonus = (3, 1) if mine else (world.base(enemy, "melee_dice"), world.base(enemy, "melee_bonus"))
            ap = world.base(enemy, "ap") - (not enemy.at)
            found.append(Foe(enemy, at, aiming.steps_from(world, at), ap, gun, line.get("gun_bonus", 0), blows, bonus))
        return found

    @cached_property
    def watchers(self) -> list[Foe]:
        return [foe for foe in self.foes if REACTION_FIRE in foe.figure.marks and foe.figure.at]

    @cached_property
    def hunt(self) -> Aim:
        """After the enemies that are worth a walk or, until there are any, toward where they will come from."""
        world, present = self.world, [foe for foe in self.foes if foe.figure.at]
        if prey := [foe for foe in present if foe.figure.type != ZOMBIE] or present:
            return Aim("close with the enemy", frozenset(foe.at for foe in prey), pull=0.15)
        entries = IncursionSpec.of(world).muster_of(rival(world, self.side)).entry
        doorsteps = frozenset(foe.at for foe in self.foes) or aiming.place(world, entries)
        return Aim("meet the enemy as it enters", aiming.near(world, doorsteps, 4, least=3) or doorsteps, pull=0.15)

    @cached_property
    def doorsteps(self) -> frozenset[str]:
        """Where models wait to enter. Standing there holds up a friend, or keeps the last enemy alive for ever."""
        return frozenset(square_of(self.world, model) for model in self.world.in_play() if not model.at)

    def aims(self, model: Figure) -> Sequence[Aim]:
        """The one that it heads for comes first."""
        if model.id not in self._aims:
            found = [aim for aim in getattr(self.mission, "aims", lambda *_: ())(self.world, model) if aim.squares]
            here = square_of(self.world, model)
            found = [self._unblocked(aim, here) for aim in found if self.steps(aim)[here] < FAR]
            found.sort(key=lambda aim: -(aim.value + 10 * aim.pull) / (self.steps(aim)[here] + 4))
            self._aims[model.id] = found or [self.hunt]
        return self._aims[model.id]

    def _unblocked(self, aim: Aim, here: str) -> Aim:
        """A model that is in place to fire, but whose line is blocked, has not arrived."""
        world = self.world
        at = target.at if (target := world.figures.get(aim.target)) else aim.target
        if here not in aim.squares or at is None or at not in self.board.xy or sight.in_line(world, here, at, here):
            return aim
        clear = frozenset(square for square in aim.squares if sight.in_line(world, square, at, here))
        return aim._replace(squares=clear or aim.squares)

    def steps(self, aim: Aim) -> Mapping[str, int]:
        return aiming.steps_to(self.board, aim.squares, self.barred)

    def to_go(self, model: Figure) -> int:
        return self.steps(self.aims(model)[0])[square_of(self.world, model)]

    def gap(self, model: Figure) -> int:
        """The steps between a model of either side and its nearest enemy."""
        world, here = self.world, square_of(self.world, model)
        if model.side == self.side:
            return min((foe.steps[here] for foe in self.foes), default=FAR)
        steps = aiming.steps_from(world, here)
        return min((steps[friend.at or here] for friend in world.on_board(self.side)), default=FAR)

    def worth(self, model: Figure) -> float:
        """Sturmzombies keep coming, so one counts for little until it is about to strike."""
        if model.id not in self._worths:
            world = self.world
            worth = self.weights.zombie if model.type == ZOMBIE else 1 + world.base(model, "rp")
            if model.side != self.side:
                worth += self.weights.urgency * max(0, 1 - self.gap(model) / (world.base(model, "ap") + 5))
            self._worths[model.id] = worth + getattr(self.mission, "bounty", lambda *_: 0)(world, model)
        return self._worths[model.id]

    def stake(self, model: Figure) -> float:
        """What is left of its worth."""
        return self.worth(model) * (1 - _WOUNDS * model.wounds / int(self.world.base(model, "dp")))

    def gain(self, target: Figure, power: Strength) -> float:
        """From one attack, by its exact odds."""
        left, each = max(1, wounds_left(self.world, target)), _WOUNDS / self.world.base(target, "dp")
        odds = enumerate(power.odds())
        return sum(p * (self.stake(target) if n >= left else n * each * self.worth(target)) for n, p in odds)

    @cached_property
    def massed(self) -> bool:
        """Whether enough of the side has gathered at the front. Those that fell in this turn's rush still count."""
        world, own = self.world, [f for f in self.world.figures.values() if f.side == self.side]
        gaps = [self.gap(model) for model in own if not model.gone]
        front = max(3, min(gaps, default=0))
        fallen = sum(model.gone != "" and model.type == ZOMBIE for model in own)
        gathered = fallen + sum(gap <= front + 6 for gap in gaps)
        wanted = self.weights.mass + 2 * max(0, len(self.watchers) - 1) * bool(self.weights.mass)
        most = world.data.under(f"type.{ZOMBIE}").get("miniatures") or FAR
        return gathered >= min(wanted, 0.75 * most) or len(gaps) + fallen >= most or not self.more_are_coming

    @property
    def more_are_coming(self) -> bool:
        """True if Sturmzombies arrive every turn."""
        return bool(self.world.values.get("zombies") if is_two_player(self.world) else self.world.setting("arrivals"))
