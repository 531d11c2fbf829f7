"""How a model goes after a target: by the shortest open route, or up the queue where every route is choked."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from opfor.ai.trees.vocabulary import Cannot, Plan, Situation, Target, best
from opfor.engine.games.incursion.core import grid
from opfor.engine.games.incursion.movement import Mover, acts_of, affordable, along, square_of, standing_on, striking
from opfor.engine.games.incursion.points import ap_left
from opfor.engine.orders import order
from opfor.engine.world import Figure, World
from opfor.maps.grid.poses import Goal, Leg, Path

Legs = tuple[Leg, ...]
_NOTICEABLE_DETOUR = 3


class Pursuit(NamedTuple):
    goals: tuple[Goal, ...]
    direct: tuple[int, int] | None
    """AP and squares, if no model were in the way. None if walls and doors bar it."""
    paths: list[Path]
    """The tied shortest open routes."""


def mover_of(situation: Situation) -> Mover:
    world, figure = situation.world, situation.figure
    return situation.once(("mover", figure.id), lambda: Mover(world, figure))


def prey(world: World, side: str) -> list[Figure]:
    """The enemies on the board or, until there are any, those about to enter."""
    return world.enemies(side) or [figure for figure in world.in_play() if figure.side != side and not figure.at]


def attack_goals(world: World, figure: Figure, enemy: Figure) -> tuple[Goal, ...]:
    square = square_of(world, enemy)
    if not world.base(figure, "kaboom"):
        return striking(world, square)
    beside = (other for other, step in world.board.graph[square].items() if step.get("door") not in world.closed)
    return striking(world, square) + standing_on(grid(world), beside)


def goals_for(situation: Situation, target: Target) -> tuple[Goal, ...]:
    """For a place that is full, the free squares nearest to it."""
    if target.figure:
        return attack_goals(situation.world, situation.figure, target.figure)
    mover = mover_of(situation)
    if target.facing and (free := [square for square in target.locations if square not in mover.blocked]):
        board, way = mover.board, target.facing
        return tuple(Goal(square, way, board.edge(square, board.ahead(square, way)) or None) for square in free)
    ring, seen = [square for square in target.locations if square in mover.board.xy], set(target.locations)
    ring = [square for square in ring if mover.distance(standing_on(mover.board, [square]))] or ring
    while ring and all(square in mover.blocked for square in ring):
        steps = ((beyond, step) for square in ring for beyond, step in mover.board.graph[square].items())
        ring = list({b: None for b, step in steps if b not in seen and step.get("door") not in mover.doors.locked})
        seen.update(ring)
    return standing_on(mover.board, (square for square in ring if square not in mover.blocked))


def pursue(situation: Situation, goals: tuple[Goal, ...]) -> Pursuit:
    def search() -> Pursuit:
        mover, limit = mover_of(situation), situation.world.setting("detour")
        direct = mover.distance(goals)
        paths = mover.paths(goals) if direct else []
        return Pursuit(goals, direct, [] if limit and direct and paths and paths[0].cost > direct[0] + limit else paths)

    return situation.once(("pursuit", situation.figure.id, goals), search)


def closest_of(situation: Situation, enemies: Sequence[Figure]) -> list[Target]:
    """Those that take the fewest AP to attack, then the fewest squares. An open route beats any choked one."""
    mover, ranked = mover_of(situation), list[tuple[tuple[int, ...], Figure]]()
    goals = {enemy.id: attack_goals(situation.world, situation.figure, enemy) for enemy in enemies}
    directs = [(direct, enemy) for enemy in enemies if (direct := mover.distance(goals[enemy.id]))]
    for direct, enemy in sorted(directs, key=lambda pair: pair[0]):
        if any(rank < (0, *direct) for rank, _ in ranked):
            break  # no route to the rest could be as short
        paths = pursue(situation, goals[enemy.id]).paths
        ranked.append(((0, paths[0].cost, paths[0].steps) if paths else (1, *direct), enemy))
    none = "it has no route to an enemy" if enemies else "there is no enemy to go after"
    found = [enemy for _, enemy in best(ranked, lambda pair: pair[0], none)]
    nearer = ranked[0][1]
    diverted = nearer not in found and mover.distance(goals[nearer.id]) != mover.distance(goals[found[0].id])
    note = f"The way to {situation.world.who(nearer)} is choked." if diverted else ""
    return [situation.target(enemy)._replace(note=note) for enemy in found]


def advances(
    situation: Situation,
    target: Target,
    trim: Callable[[Legs], tuple[Legs, str]] = lambda legs: (legs, ""),
) -> list[Plan]:
    """The tied ways to close on a target. `trim` may cut each short, with a note, or raise `Cannot`."""
    world, figure, mover = situation.world, situation.figure, mover_of(situation)
    budget = ap_left(world, figure)
    pursuit = pursue(situation, goals_for(situation, target))
    if pursuit.direct is None:
        raise Cannot(f"it has no route to {target.label}")
    if mover.stuck:
        raise Cannot(mover.stuck)
    if pursuit.paths and not pursuit.paths[0].legs:
        raise Cannot(f"it has reached {target.label}")
    if pursuit.paths:
        ways = [affordable(path.legs, budget) for path in pursuit.paths]
        detour = pursuit.paths[0].cost - pursuit.direct[0] >= _NOTICEABLE_DETOUR
        note = "The direct way is choked, so it goes round." if detour else ""
    else:
        queue = mover.closing_up(pursuit.goals, budget)
        ways, note = [queue.legs if queue else ()], "Every way is choked, so it queues."
    if not any(ways):
        raise Cannot("it cannot pay for its next step" if pursuit.paths or not budget else "the way ahead is choked")

    distinct: list[Legs] = []
    furthest = max(sum(leg.cost for leg in legs) for legs in ways)
    for legs in ways:  # routes that end side by side are not worth the player's attention as a tie
        same = legs and any(mover.board.distance(legs[-1].square, other[-1].square) < 2 for other in distinct)
        if legs and not same and sum(leg.cost for leg in legs) == furthest:
            distinct.append(legs)
    plans, failure = [], Cannot()
    for legs in distinct:
        try:
            kept, remark = trim(legs)
            way = order(figure, acts_of(kept), f"toward {target.label}, ending at {kept[-1].square}")
            plans.append(Plan(way, f"{note} {remark}".strip()))
        except Cannot as cannot:
            failure = cannot
    if not plans:
        raise failure
    return plans


def first_leg_where(situation: Situation, legs: Legs, test: Callable[[World, Figure], object]) -> int | None:
    """The index of the first leg after which `test(world, model)` holds."""
    states = along(situation.world, situation.figure, acts_of(legs))
    return next((index for index, state in enumerate(states) if test(*state)), None)


def cut(legs: Legs, length: int, why: str) -> tuple[Legs, str]:
    """The first legs, without any free turns at their end, and a note of `why`. Raises `Cannot` if none is left."""
    note = f"It stops there: {why}." if length < len(legs) else ""
    while length and not legs[length - 1].cost:
        length -= 1
    if not length:
        raise Cannot(why)
    return legs[:length], note
