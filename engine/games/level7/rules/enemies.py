"""One enemy's activation: the question, what it costs, and carrying it out."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from opfor.engine.core import PUBLIC, RULING, Draft, Figure, Option, Tracker, World, later
from opfor.engine.core.events import Activated, Deactivated, Noted
from opfor.engine.core.state import ACTIVATION_SCOPE
from opfor.engine.core.trackers import Names
from opfor.engine.core.world import IN_PLAY
from opfor.engine.games.level7.rules import attacks, core, dashboard, walking
from opfor.engine.games.level7.rules.core import COMMANDOS, ENERGY, OVERSEER, rules
from opfor.engine.games.level7.rules.ground import Ground
from opfor.engine.tactics.actions import Action
from opfor.engine.tactics.executor import is_report, perform
from opfor.engine.tactics.orders import HOLD, Orders, acts_in, order
from opfor.maps.errors import InputError
from opfor.maps.grid.reach import union_of

DONE = Names("done")
"""The enemies that have had their activation in this step."""
_HAS_ACTED = Tracker[bool]("busy", False)

rules.note("Each enemy may be activated once a round: to move only, or for combat, which often costs more.", PUBLIC)
rules.note("A combat activation is a move and then an attack, in that order.", RULING)
rules.note("Seeker: a warrior clone that does not move may shoot anything in range, with no need for sight.", PUBLIC)


@rules.modify("move_cost", "the Disruptor", source=PUBLIC)
@rules.modify("combat_cost", "the Disruptor", source=PUBLIC)
def _disrupted(world: World, figure: Figure, target: Figure | None) -> int:
    return figure.mark(core.DISRUPTED)


rules.note("An enemy inside a Disruptor's aura as the Activate Enemies step begins costs 1 more to activate.", PUBLIC)


@rules.action
class Attack(Action):
    name, source, aim, side = "attack", RULING, "figure", OVERSEER
    does = "attacks {target}"

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        victim = world.standing(target)
        return None if figure.at and victim and attacks.is_target(world, victim) else "that is no target on the map"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        in_range = attacks.can_attack(world, figure.id, target, attacks.is_melee(world, figure))
        return None if in_range else "that is out of its sight or range"

    def doubt(self, world: World, figure: Figure, target: str) -> str | None:
        return None

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return 0

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        attacks.attack(draft, figure.id, target, attacks.is_melee(draft, figure))


class EnemyActivation(NamedTuple):
    """An activation: the pieces used on it, where the enemy moves, and whom it attacks. Any may be left out."""

    boosts: tuple[str, ...] = ()
    to: str = ""
    target: str = ""

    def option(self, enemy: Figure, label: str = "") -> Option:
        acts = [*(("boost", piece) for piece in self.boosts), ("move", self.to), ("attack", self.target)]
        return order(enemy, [act for act in acts if act[1]], label) if any(self) else HOLD

    @classmethod
    def of(cls, option: Option) -> "EnemyActivation":
        acts = acts_in(option)
        last = dict(acts)
        return cls(tuple(piece for do, piece in acts if do == "boost"), last.get("move", ""), last.get("attack", ""))


def activation_cost(world: World, enemy: Figure, *, combat: bool) -> int:
    stat = "combat_cost" if combat else "move_cost"
    return core.modified(world, stat, world.base(enemy, stat), enemy) if enemy.side == OVERSEER else 0


def boosted(world: World, enemy: Figure, boosts: Sequence[str]) -> World:
    """The world with some pieces in play on a figure, as the overseer expects them to work."""
    if not boosts:
        return world
    in_play = (*world[IN_PLAY], *((dashboard.expected_as(world, piece), enemy.id, True) for piece in boosts))
    return world.with_values({IN_PLAY.name: in_play})


def prey(world: World, enemy: Figure) -> list[Figure]:
    """The figures that an enemy may attack."""
    others = (other for other in world.figures.values() if other.side != enemy.side)
    return [other for other in others if attacks.is_target(world, other) and other.id not in world.refused(enemy)]


def firing_spaces(ground: Ground, enemy: Figure, target: Figure, distance: int) -> int:
    """The spaces from which an enemy could attack a target, whether or not it can get to them."""
    spaces, here = ground.stands(enemy, ground.shots(target, distance)), ground.bits.bit[enemy.location]
    if distance > 1 and not spaces & here and ground.world.base(enemy, "seeker"):
        spaces |= here & ground.stands(enemy, ground.shots(target, distance, blind=True))
    return spaces


def destinations(ground: Ground, enemy: Figure, speed: int) -> int:
    """The spaces on which an enemy can end its move, its own included."""
    refused = ground.bits.mask(filter(ground.board.has, ground.world.refused(enemy)))
    ends = union_of(ground.reach(enemy, speed).by_cost) & ground.room_for(enemy) & ~refused
    return ends | ground.bits.bit[enemy.location]


class EnemyOrders(Orders):
    """One enemy's order: any `boost FIGURE PIECE`, then `move FIGURE SQUARE`, then `attack FIGURE TARGET`.

    The options have one boost at most, and an order with more is accepted too.
    """

    step = core.ORDERS

    def __init__(self, world: World, enemy: Figure, side: str = OVERSEER) -> None:
        super().__init__("orders", side, world, enemy)

    @cached_property
    def options(self) -> Sequence[Option]:
        world, enemy = self.world, self.enemy
        pieces = dashboard.ready(world, dashboard.BOOST) if enemy.side == OVERSEER else []
        plain = list(self._activations(()))
        every = [*plain, *(deeds for piece in pieces for deeds in self._activations((piece,)) if deeds.target)]
        affordable = (deeds for deeds in every if self.cost(deeds) <= world[ENERGY] or enemy.side != OVERSEER)
        return [*(deeds.option(enemy, self.label(deeds)) for deeds in affordable), HOLD]

    def cost(self, deeds: EnemyActivation) -> int:
        pieces = sum(dashboard.price(self.world, piece) for piece in deeds.boosts)
        return pieces + activation_cost(self.world, self.enemy, combat=bool(deeds.target))

    def label(self, deeds: EnemyActivation) -> str:
        parts = [f"use {self.world.data[f'card.{piece}.name']}" for piece in deeds.boosts]
        parts += [f"move to {deeds.to}"] * bool(deeds.to)
        parts += [f"attack {self.world.who(self.world.figures[deeds.target])}"] if deeds.target else []
        return ", ".join(parts)

    def check(self, option: Option, *, reported: bool = False) -> None:
        if option == HOLD:
            return
        deeds = EnemyActivation.of(option)
        if deeds.option(self.enemy) != option or not (deeds.to or deeds.target):
            raise InputError(f"write it as: move {self.figure} SQUARE; attack {self.figure} TARGET")
        if reason := self.fault(deeds, lenient=reported and (self.side == COMMANDOS or self.world.setup.mode.at_table)):
            raise InputError(f"{self.world.who(self.enemy)} cannot do that: {reason}.")

    def fault(self, deeds: EnemyActivation, *, lenient: bool = False) -> str | None:
        world, enemy = self.world, self.enemy
        usable = dashboard.unlocked(world, dashboard.BOOST) if deeds.boosts and enemy.side == OVERSEER else ()
        if len(set(deeds.boosts)) < len(deeds.boosts) or not set(deeds.boosts) <= set(usable):
            return "that is no boost that the dashboard has ready"
        if (cost := self.cost(deeds)) > world[ENERGY]:
            return f"it costs {cost}, and the pool holds {world[ENERGY]}"
        ground = Ground(world := boosted(world, enemy, deeds.boosts))
        there = ground.bits.bit.get(deeds.to or enemy.location, 0)
        if not there or deeds.to == enemy.at:
            return f"{deeds.to} is not another space"
        if deeds.to and not there & destinations(ground, enemy, 99 if lenient else core.speed(world, enemy)):
            return f"it cannot get to {deeds.to}"
        target = next((other for other in prey(world, enemy) if other.id == deeds.target), None)
        if deeds.target and not target:
            return "that is no figure that it may attack"
        if target and not (lenient or there & firing_spaces(ground, enemy, target, world.stat(enemy, "range"))):
            return f"{world.who(target)} is out of its sight or range"
        return None

    def _activations(self, boosts: tuple[str, ...]) -> Iterator[EnemyActivation]:
        ground, enemy = Ground(world := boosted(self.world, self.enemy, boosts)), self.enemy
        ends = destinations(ground, enemy, core.speed(world, enemy))
        for target in prey(world, enemy):
            spaces = ends & firing_spaces(ground, enemy, target, world.stat(enemy, "range"))
            yield from (EnemyActivation(boosts, to * (to != enemy.at), target.id) for to in ground.bits.squares(spaces))
        yield from (EnemyActivation(boosts, to) for to in ground.bits.squares(ends) if to != enemy.at)


def activate(draft: Draft, enemy_id: str, asking: type[EnemyOrders] = EnemyOrders) -> None:
    draft.set(DONE, (*draft[DONE], enemy_id))
    draft.emit(Activated(enemy_id, draft.who(enemy := draft.figures[enemy_id]), enemy.side))
    draft.within(ACTIVATION_SCOPE, later(_ask, enemy_id, asking), clean_up=later(_finish, enemy_id))


def _ask(draft: Draft, enemy_id: str, asking: type[EnemyOrders]) -> None:
    def question(world: World) -> EnemyOrders | None:
        return asking(world, enemy) if (enemy := world.standing(enemy_id)) else None

    if not (answer := draft.answer_to(question)) or answer.option == HOLD:
        return
    deeds, enemy = EnemyActivation.of(answer.option), draft.figures[enemy_id]
    draft.set(_HAS_ACTED, True)
    if enemy.side == OVERSEER:
        draft.add(ENERGY, -(cost := activation_cost(draft, enemy, combat=bool(deeds.target))))
        kind = "combat" if deeds.target else "move-only"
        draft.emit(Noted(f"A {kind} activation costs {cost}, which leaves {draft[ENERGY]}."))
    for piece in deeds.boosts:
        dashboard.use_on(draft, piece, enemy_id)
    # The player's own guard is theirs to judge, and so is an order that they give at the table.
    draft.then(_carry_out, enemy_id, deeds, enemy.side != OVERSEER or is_report(draft, answer))


def _carry_out(draft: Draft, enemy_id: str, deeds: EnemyActivation, reported: bool) -> None:
    if not (enemy := draft.standing(enemy_id)):
        return
    if deeds.to:
        walking.walk(draft, enemy, walking.enemy_route(Ground(draft), enemy, deeds.to))
    if acts := [(Attack.name, deeds.target)] * (draft.stat(enemy, "attacks") if deeds.target else 0):
        draft.then(perform, enemy_id, acts, reported)


def _finish(draft: Draft, enemy_id: str) -> None:
    dashboard.lift(draft, enemy_id)
    draft.emit(Deactivated(enemy_id, draft.figures[enemy_id].at, "", idle=not draft[_HAS_ACTED]))
    draft.set(_HAS_ACTED, False)
