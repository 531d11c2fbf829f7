"""Routes between floors. They climb and slide down ladders, but never jump: that risk is the player's to take."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count

from opfor.engine.core import Figure, World
from opfor.engine.games.incursion.rules.core import grid
from opfor.engine.games.incursion.rules.movement import RoutePlanner, acts_of, after_each_action
from opfor.engine.games.incursion.rules.sight import ladders
from opfor.engine.tactics.actions import actions_in
from opfor.maps.grid.poses import Goal, Leg, Path
from opfor.maps.grid.squares import FACINGS

LADDER_MOVES = ("climb", "slide")


def _joined(first: Path, second: Path) -> Path:
    return Path((*first.legs, *second.legs), first.cost + second.cost, first.steps + second.steps)


def ladder_trips(world: World, figure: Figure, *, through_models: bool = False) -> Iterator[tuple[Path, RoutePlanner]]:
    """Yield the cheapest path to each pose in which a model can come off a ladder, with a planner from that pose."""
    order, seen = count(), set[tuple[str | None, str]]()
    queue = [(0, next(order), Path((), 0, 0), RoutePlanner(world, figure))] if ladders(grid(world)) else []
    while queue:
        _, _, so_far, mover = heappop(queue)
        if (pose := (mover.figure.at, mover.figure.facing)) in seen:
            continue
        seen.add(pose)
        if so_far.legs:
            yield so_far, mover
        for goal in (Goal(end, facing) for end in ladders(mover.board) for facing in FACINGS):
            for walk in mover.paths((goal,), through_models=through_models)[:1]:
                if taken := _take_ladder(mover, walk, through_models):
                    path = _joined(so_far, taken[0])
                    heappush(queue, (path.cost, next(order), path, taken[1]))


def _take_ladder(mover: RoutePlanner, walk: Path, through_models: bool) -> tuple[Path, RoutePlanner] | None:
    world, figure = [(mover.world, mover.figure), *after_each_action(mover.world, mover.figure, acts_of(walk.legs))][-1]
    for action in (actions_in(world)[do] for do in LADDER_MOVES if do in actions_in(world)):
        if action.impossible(world, figure, "") or world.ban(figure, action.name):
            continue
        if through_models or not action.refusal(world, figure, ""):
            later, moved = next(after_each_action(world, figure, [(action.name, "")]))
            leg = Leg(action.name, moved.location, moved.facing, action.cost(world, figure, ""))
            return _joined(walk, Path((leg,), leg.cost, 1)), RoutePlanner(later, moved)
    return None


def paths_by_ladder(
    world: World, figure: Figure, goals: tuple[Goal, ...], *, through_models: bool = False
) -> list[Path]:
    """The cheapest path to a goal that takes a ladder, if there is one."""
    paths = [
        _joined(trip, onward)
        for trip, mover in ladder_trips(world, figure, through_models=through_models)
        for onward in mover.paths(goals, through_models=through_models)[:1]
    ]
    return sorted(paths, key=lambda path: (path.cost, path.steps))[:1]
