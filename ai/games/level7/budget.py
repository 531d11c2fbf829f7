"""Sharing the pool among activations, spawns, hazards and savings, with the best value for its cost first."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from opfor.ai.games.level7.evaluation import FAR, Evaluator
from opfor.engine.content.mission import mission_of
from opfor.engine.core import Figure, Option
from opfor.engine.games.level7.rules import attacks, core, dashboard, enemies, spawning
from opfor.engine.games.level7.rules.core import ENERGY, OVERSEER

SAVED = 0.16
"""The value of a token that is kept for the next round."""
_LATER, _NUISANCE = 0.3, 0.22
"""For each attack that a new figure will soak up: the attacks that it makes meanwhile, and the value of the delay."""


class Purchase(NamedTuple):
    option: Option
    value: float
    cost: int

    @property
    def ratio(self) -> float:
        return self.value / max(self.cost, 0.1)


def saving(evaluator: Evaluator) -> float:
    last_round = evaluator.world.turn == mission_of(evaluator.world).last_turn
    return 0.0 if last_round else SAVED * evaluator.weights.thrift


def is_worth_it(evaluator: Evaluator, value: float, cost: int, reserved: int = 0) -> bool:
    """True if a purchase is affordable and beats saving. Energy over the cap is free, since it would be lost."""
    spare = evaluator.world[ENERGY] - reserved
    kept = min(cost, max(0, evaluator.world.setting("pool_cap") - (spare - cost)))
    return cost <= spare and value > kept * saving(evaluator)


def fund(evaluator: Evaluator, purchases: Iterable[Purchase]) -> tuple[list[Purchase], float]:
    """Return the purchases that the pool can pay for, the best first, and the best ratio among the rest."""
    funded, spent, price = list[Purchase](), 0, 0.0
    for purchase in sorted(purchases, key=lambda purchase: -purchase.ratio):
        if is_worth_it(evaluator, purchase.value, purchase.cost, spent):
            funded.append(purchase)
            spent += purchase.cost
        else:
            price = max(price, purchase.ratio)
    return funded, price


def activations(evaluator: Evaluator) -> Iterator[Purchase]:
    world = evaluator.world
    for enemy in world.on_board(OVERSEER):
        if enemy.id not in world[enemies.DONE] and (candidate := evaluator.best(enemy)):
            yield Purchase(Option("activate", (enemy.id,)), candidate.value, candidate.cost)


def hazards(evaluator: Evaluator) -> Iterator[Purchase]:
    for piece in dashboard.ready(evaluator.world, dashboard.HAZARD):
        square, value = evaluator.hazard(piece)
        if value > 0:
            yield Purchase(Option("use", (piece, square)), value, dashboard.price(evaluator.world, piece))


def toughness(evaluator: Evaluator, enemy: Figure) -> float:
    """Return the attacks that it should take to kill an enemy."""
    hit = attacks.strength(evaluator.ground, evaluator.commandos[0], enemy, False).chance if evaluator.commandos else 1
    return evaluator.world.stat(enemy, "vitality") / max(hit, 0.2)


def spawns(evaluator: Evaluator, options: Iterable[Option]) -> Iterator[Purchase]:
    """Yield the best spawn point with room for each piece. A figure that can attack at once adds that attack's cost."""
    world, best = evaluator.world, dict[str, Purchase]()
    sized: dict[str, tuple[Figure, float, float]] = {}
    for option in options:
        if len(option.args) != 2:
            continue
        piece, point = option.args
        there = evaluator.bits.mask(world.place(point))
        gap = min(FAR, evaluator.steps(there) - world.setting("spawn_distance"))
        use = evaluator.weights.numbers * (evaluator.weights.chasing if there & evaluator.behind else 1)
        value, cost = 0.0, dashboard.price(world, piece, point)
        for kind, count in spawning.spawned_by(world, piece):
            if kind not in sized:
                recruit = spawning.recruit(world, kind)._replace(at=world.place(point)[0])
                sized[kind] = recruit, evaluator.attack_value(recruit), toughness(evaluator, recruit)
            recruit, attack_value, tough = sized[kind]
            count, speed = min(count, spawning.in_reserve(world, kind)), max(1, core.speed(world, recruit))
            striking = speed + max(1, world.base(recruit, "range") - 2)
            lasting = tough * (_LATER * attack_value + _NUISANCE) * use
            if now := gap <= striking:
                cost += count * enemies.activation_cost(world, recruit, combat=True)
            each = attack_value + lasting - gap / 1000 if now else lasting * 0.75 ** ((gap - striking) / speed)
            value += count * each
        purchase = Purchase(option, value, cost)
        if (piece not in best or purchase.ratio > best[piece].ratio) and _has_room(evaluator, piece, point):
            best[piece] = purchase
    yield from best.values()


def _has_room(evaluator: Evaluator, piece: str, point: str) -> bool:
    """True if a spawn point has a free space for each type that a piece brings."""
    world, ground = evaluator.world, evaluator.ground
    inside = spawning.Site(point, world.setting("spawn_distance")).mask(ground)
    recruits = (spawning.recruit(world, kind) for kind, _ in spawning.spawned_by(world, piece))
    return all(ground.room_for(recruit) & ground.stands(recruit, inside) for recruit in recruits)


def refreshes(evaluator: Evaluator, options: Iterable[Option]) -> Iterator[Purchase]:
    """Yield each piece that spawns nothing, valued by the spawning pieces that it would unlock."""
    world = evaluator.world
    for option in options:
        if len(option.args) == 1:
            effects = world.data[f"card.{option.args[0]}.effects"]
            tokens = sum(e["by"] for e in effects if e["do"] == "change" and e["counter"] == dashboard.REFRESH.name)
            stacked = (world[dashboard.STACKED].count(piece) for piece in dashboard.pieces(world, dashboard.SPAWNS))
            value = sum(0.5 if count <= tokens else 0.15 for count in stacked if count) * bool(tokens)
            yield Purchase(option, value * evaluator.weights.numbers, dashboard.price(world, option.args[0]))
