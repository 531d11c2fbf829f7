"""Sharing the pool among activations, spawns, hazards and savings: the most for its cost comes first."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from opfor.ai.games.level7.prospects import FAR, Field
from opfor.engine.core.figures import Figure
from opfor.engine.core.questions import Option
from opfor.engine.games.level7.rules import attacks, core, dashboard, enemies, spawning
from opfor.engine.games.level7.rules.core import ENERGY, OVERSEER
from opfor.engine.games.level7.rules.spec import Level7Spec

SAVED = 0.16
"""What a token that is kept for the next round is worth."""
_LATER, _NUISANCE = 0.3, 0.22
"""For each attack that a new figure will soak up: the attacks that it makes in later rounds, and the delay's worth."""


class Want(NamedTuple):
    option: Option
    value: float
    cost: int

    @property
    def ratio(self) -> float:
        return self.value / max(self.cost, 0.1)


def saving(field: Field) -> float:
    last_round = field.world.turn == Level7Spec.of(field.world).last_round
    return 0.0 if last_round else SAVED * field.style.thrift


def is_worth_it(field: Field, value: float, cost: int, spoken_for: int = 0) -> bool:
    """Energy over the cap is free, since it would be lost."""
    spare = field.world[ENERGY] - spoken_for
    kept = min(cost, max(0, field.world.setting("pool_cap") - (spare - cost)))
    return cost <= spare and value > kept * saving(field)


def fund(field: Field, wants: Iterable[Want]) -> tuple[list[Want], float]:
    """Those that the pool stretches to, best first; and the best ratio among those that it does not."""
    funded, spent, price = list[Want](), 0, 0.0
    for want in sorted(wants, key=lambda want: -want.ratio):
        if is_worth_it(field, want.value, want.cost, spent):
            funded.append(want)
            spent += want.cost
        else:
            price = max(price, want.ratio)
    return funded, price


def activations(field: Field) -> Iterator[Want]:
    world = field.world
    for enemy in world.on_board(OVERSEER):
        if enemy.id not in world[enemies.DONE] and (prospect := field.best(enemy)):
            yield Want(Option("activate", (enemy.id,)), prospect.value, prospect.cost)


def hazards(field: Field) -> Iterator[Want]:
    for piece in dashboard.ready(field.world, dashboard.HAZARD):
        square, value = field.hazard(piece)
        if value > 0:
            yield Want(Option("use", (piece, square)), value, dashboard.price(field.world, piece))


def toughness(field: Field, enemy: Figure) -> float:
    """The attacks that it should take to kill."""
    hit = attacks.strength(field.ground, field.commandos[0], enemy, False).chance if field.commandos else 1
    return field.world.stat(enemy, "vitality") / max(hit, 0.2)


def spawns(field: Field, options: Iterable[Option]) -> Iterator[Want]:
    """The best point with room for each piece. A figure that can attack at once has that attack's cost added."""
    world, best = field.world, dict[str, Want]()
    sized: dict[str, tuple[Figure, float, float]] = {}
    for option in options:
        if len(option.args) != 2:
            continue
        piece, point = option.args
        gap = min(FAR, field.steps(field.bits.mask(world.place(point))) - world.setting("spawn_distance"))
        value, cost = 0.0, dashboard.price(world, piece, point)
        for kind, count in spawning.spawned_by(world, piece):
            if kind not in sized:
                recruit = spawning.recruit(world, kind)._replace(at=world.place(point)[0])
                sized[kind] = recruit, field.punch(recruit), toughness(field, recruit)
            recruit, punch, tough = sized[kind]
            count, speed = min(count, spawning.in_reserve(world, kind)), max(1, core.speed(world, recruit))
            striking = speed + max(1, world.base(recruit, "range") - 2)
            lasting = tough * (_LATER * punch + _NUISANCE) * field.style.numbers
            if now := gap <= striking:
                cost += count * enemies.activation_cost(world, recruit, combat=True)
            value += count * (punch + lasting - gap / 1000 if now else lasting * 0.75 ** ((gap - striking) / speed))
        want = Want(option, value, cost)
        if (piece not in best or want.ratio > best[piece].ratio) and _has_room(field, piece, point):
            best[piece] = want
    yield from best.values()


def _has_room(field: Field, piece: str, point: str) -> bool:
    """True if a spawn point has a free space for each type that a piece brings."""
    world, ground = field.world, field.ground
    inside = spawning.Site(point, world.setting("spawn_distance")).mask(ground)
    recruits = (spawning.recruit(world, kind) for kind, _ in spawning.spawned_by(world, piece))
    return all(ground.room_for(recruit) & ground.stands(recruit, inside) for recruit in recruits)


def refreshes(field: Field, options: Iterable[Option]) -> Iterator[Want]:
    """A piece that spawns nothing, by the spawning pieces that it would unlock."""
    world = field.world
    for option in options:
        if len(option.args) == 1:
            effects = world.data[f"card.{option.args[0]}.effects"]
            tokens = sum(e["by"] for e in effects if e["do"] == "change" and e["counter"] == dashboard.REFRESH.name)
            stacked = (world[dashboard.STACKED].count(piece) for piece in dashboard.pieces(world, dashboard.SPAWNS))
            value = sum(0.5 if count <= tokens else 0.15 for count in stacked if count) * bool(tokens)
            yield Want(option, value * field.style.numbers, dashboard.price(world, option.args[0]))
