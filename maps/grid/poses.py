"""Movement where facing costs. A pose is a square and a facing."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from operator import itemgetter
from typing import Any, NamedTuple

import networkx as nx

from opfor.maps.grid.squares import FACINGS, relative, turned

Pose = tuple[str, str]

# One integer ranks paths: by cost, then by squares moved, then by how awkward they look.
_COST, _STEP = 1 << 32, 1 << 16
FAR = 1 << 62
_UNCHECKED = 4
"""A search that has settled this many poses checks that figures leave it any way through."""
_AWKWARDNESS = {"forward": 0, "diagonal": 1, "turn": 1, "sideways": 3, "back": 3}
_KINDS = {
    (1, 0): "forward",
    (1, 1): "diagonal",
    (1, -1): "diagonal",
    (0, 1): "sideways",
    (0, -1): "sideways",
    (-1, 0): "back",
}


class Gait(NamedTuple):
    """What each move costs. None forbids it."""

    forward: int | None = 1
    diagonal: int | None = 1
    sideways: int | None = 2
    back: int | None = 2
    turn: int | None = 1
    door: int | None = 1


class Doors(NamedTuple):
    """The doors that are `closed`, and those of them that the mover may not open."""

    closed: frozenset[str] = frozenset()
    locked: frozenset[str] = frozenset()


class Goal(NamedTuple):
    """A pose to reach, and a door straight ahead of it that must be open as well."""

    square: str
    facing: str
    door: str | None = None


class Goals(tuple[Goal, ...]):
    """Goals that are asked after again and again. It works its hash out once."""

    _hash: int | None = None

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = super().__hash__()
        return self._hash


class Leg(NamedTuple):
    """A "move", "turn" or "open", with the pose that it ends in."""

    do: str
    square: str
    facing: str
    cost: int
    door: str | None = None


class Path(NamedTuple):
    legs: tuple[Leg, ...]
    cost: int
    steps: int


class _Edge(NamedTuple):
    to: int
    weight: int
    square: str | None  # None for a turn
    flanks: tuple[str, str] | None
    door: str | None
    opening: int | None  # the weight of opening that door first; None if it cannot be opened from here


def step_kind(facing: str, dx: int, dy: int) -> str | None:
    """Which of a gait's costs a step pays. None for an offset that is no step, such as diagonally back."""
    return _KINDS.get(relative(facing, dx, dy))


def weight_of(edge: Mapping[str, Any]) -> int:
    """Of an edge of the pose graph, with any door open."""
    return int(edge["cost"] * _COST + (edge["kind"] != "turn") * _STEP + _AWKWARDNESS[edge["kind"]])


def pose_graph(graph: nx.Graph[str], xy: Mapping[str, tuple[int, int]], gait: Gait) -> nx.DiGraph[Pose]:
    """The model. Each edge has its `kind` (a field of `Gait`), its `cost`, and the `door` or `flanks` of its step."""
    poses: nx.DiGraph[Pose] = nx.DiGraph()
    poses.add_nodes_from((square, facing) for square in graph for facing in FACINGS)
    for square, facing in list(poses):
        x, y = xy[square]
        for beyond, data in graph[square].items():
            kind = step_kind(facing, xy[beyond][0] - x, xy[beyond][1] - y)
            if kind and (cost := getattr(gait, kind)) is not None:
                step = {"kind": kind, "cost": cost, "door": data.get("door"), "flanks": data.get("flanks")}
                poses.add_edge((square, facing), (beyond, facing), **step)
        if gait.turn is not None:
            for quarters in (1, -1):
                turn = {"kind": "turn", "cost": gait.turn, "door": None, "flanks": None}
                poses.add_edge((square, facing), (square, turned(facing, quarters)), **turn)
    return poses


class PoseTable:
    """A pose graph compiled to flat lists.

    Searches take `blocked`, the squares that figures fill: none is entered, and no diagonal squeezes between two.
    """

    def __init__(self, graph: nx.DiGraph[Pose], gait: Gait) -> None:
        self._poses = list(graph)
        self._index = {pose: number for number, pose in enumerate(self._poses)}
        self._opening = None if gait.door is None else gait.door * _COST
        self._dearest = max(cost or 0 for cost in gait) + (gait.door or 0)
        self._out: list[list[_Edge]] = [[] for _ in self._poses]
        self._into: list[list[tuple[int, float, int]]] = [[] for _ in self._poses]
        self._through_doors: dict[int, list[tuple[int, int, str, int | None]]] = {}
        self._legs: dict[tuple[int, int], tuple[Leg, str | None]] = {}
        self._around: dict[str, dict[str, str | None]] = {square: {} for square, _ in self._poses}
        for origin, target, data in graph.edges(data=True):
            moves, weight = data["kind"] != "turn", weight_of(data)
            opening = self._opening if data["kind"] == "forward" else None
            start, end = self._index[origin], self._index[target]
            self._out[start].append(
                _Edge(end, weight, target[0] if moves else None, data["flanks"], data["door"], opening)
            )
            self._legs[start, end] = Leg("move" if moves else "turn", *target, data["cost"]), data["door"]
            if data["door"]:
                self._through_doors.setdefault(end, []).append((start, weight, data["door"], opening))
            else:
                self._into[end].append((start, float(weight), data["cost"]))
            for side in data["flanks"] or (target[0],) * moves:
                self._around[origin[0]][side] = data["door"]
        self._edges_into = lru_cache(32)(self._find_edges_into)
        self._field, self._ends = lru_cache(256)(self.flood), lru_cache(256)(self._find_ends)

    def distance(self, pose: Pose, goals: tuple[Goal, ...], doors: Doors) -> tuple[int, int] | None:
        """The cost and the squares from a pose to the nearest goal, if no figure were in the way."""
        weight = int(self._field(goals, doors)[self._index[pose]])
        return None if weight == FAR else (weight // _COST, weight % _COST // _STEP)

    def paths(self, start: Pose, goals: tuple[Goal, ...], doors: Doors, blocked: Collection[str] = ()) -> list[Path]:
        """Cheapest paths to a goal that tie on cost and squares moved, the most natural first. Empty if none."""
        field, first = self._field(goals, doors), self._index[start]
        ends, settled = self._ends(goals, doors), 0
        if field[first] == FAR or (blocked and all(self._poses[end][0] in blocked for end in ends)):
            return []
        best, came_from, rivals = {first: 0}, {first: first}, {}
        arrivals: list[tuple[int, int]] = []
        queue, limit = [(field[first], 0, first)], FAR
        while queue and queue[0][0] < limit:
            _, weight, here = heappop(queue)
            if weight > best[here]:
                continue
            if (settled := settled + 1) == _UNCHECKED and not self._connected(start[0], goals, doors, blocked):
                return []
            if here in ends and (total := weight + ends[here]) < limit:
                arrivals.append((total, here))
                limit = (total // _STEP + 1) * _STEP
            for to, step in self._moves(here, doors, blocked):
                total, known = weight + step, best.get(to, FAR)
                if total // _STEP == known // _STEP:
                    rivals[to] = came_from[to] if total < known else here
                elif total < known:
                    rivals.pop(to, None)
                if total < known and field[to] != FAR:
                    best[to], came_from[to] = total, here
                    heappush(queue, (total + field[to], total, to))
        trails = [_trail(came_from, end) for total, end in sorted(arrivals) if total < limit]
        for position, node in enumerate(trails[0] if trails else ()):
            if node in rivals and node not in (detour := _trail(came_from, rivals[node])):
                trails.append(detour + trails[0][position:])
        return [self._path(trail, doors, goals) for trail in trails]

    def within(self, start: Pose, budget: int, doors: Doors, blocked: Collection[str] = ()) -> Reach:
        """Every pose that can be reached for `budget` or less."""
        first, limit = self._index[start], (budget + 1) * _COST
        best, came_from, queue = {first: 0}, {first: first}, [(0, first)]
        while queue:
            weight, here = heappop(queue)
            if weight == best[here]:
                for to, step in self._moves(here, doors, blocked):
                    if weight + step < best.get(to, limit):
                        best[to], came_from[to] = weight + step, here
                        heappush(queue, (weight + step, to))
        return Reach(self, doors, best, came_from)

    def variants(
        self, start: Pose, goals: tuple[Goal, ...], budget: int, doors: Doors, blocked: Collection[str] = ()
    ) -> Iterator[Path]:
        """Every path to a goal that costs `budget` or less and enters no square twice, cheapest first."""
        field, ends, first = self._field(goals, doors), self._ends(goals, doors), self._index[start]
        queue, limit = [(field[first], 0, [first])], (budget + 1) * _COST
        while queue:
            _, negative_weight, trail = heappop(queue)
            if trail[-1] in ends:
                yield self._path(trail, doors, goals)
                continue
            left = {self._poses[node][0] for node in trail} - {self._poses[trail[-1]][0]}
            for to, step in self._moves(trail[-1], doors, blocked):
                weight = step - negative_weight
                if weight + field[to] < limit and to not in trail and self._poses[to][0] not in left:
                    heappush(queue, (weight + field[to], -weight, [*trail, to]))

    def _moves(self, here: int, doors: Doors, blocked: Collection[str]) -> list[tuple[int, int]]:
        moves = []
        for to, weight, square, flanks, door, opening in self._out[here]:
            if square in blocked or (flanks and flanks[0] in blocked and flanks[1] in blocked):
                continue
            if door and door in doors.closed:
                if opening is None or door in doors.locked:
                    continue
                weight += opening
            moves.append((to, weight))
        return moves

    def _find_ends(self, goals: tuple[Goal, ...], doors: Doors) -> dict[int, int]:
        """Each goal's node, and the weight still to pay on arrival."""
        ends = {}
        for square, facing, door in goals:
            if door not in doors.closed:
                ends[self._index[square, facing]] = 0
            elif self._opening is not None and door not in doors.locked:
                ends.setdefault(self._index[square, facing], self._opening)
        return ends

    def flood(self, goals: tuple[Goal, ...], doors: Doors) -> list[float]:
        """The weight from every pose to the nearest goal. It ignores figures, so all who chase one target share it.

        The weights are whole, but Python adds floats much faster than integers of their size.
        """
        field, into = [float(FAR)] * len(self._poses), self._edges_into(doors)
        settled, waiting = field.copy(), [list[int]() for _ in range(self._dearest + 1)]
        for node, weight in self._ends(goals, doors).items():
            field[node] = float(weight)
            waiting[weight // _COST].append(node)
        # `waiting` is by the cost over the present one. Poses of one cost may come in any order: one that a free turn
        # betters is simply taken again.
        while any(waiting):
            for here in waiting[0]:
                if (onward := field[here]) < settled[here]:
                    settled[here] = onward
                    for origin, step, price in into[here]:
                        if onward + step < field[origin]:
                            field[origin] = onward + step
                            waiting[price].append(origin)
            del waiting[0]
            waiting.append([])
        return field

    def _find_edges_into(self, doors: Doors) -> list[list[tuple[int, float, int]]]:
        """Each one's origin, weight and cost, with the doors as they are."""
        into = [*self._into]
        for node, edges in self._through_doors.items():
            for origin, step, door, opening in edges:
                if door not in doors.closed or (opening is not None and door not in doors.locked):
                    weight = step + (opening or 0) * (door in doors.closed)
                    into[node] = [*into[node], (origin, float(weight), weight // _COST)]
        return into

    def _connected(self, start: str, goals: Iterable[Goal], doors: Doors, blocked: Collection[str]) -> bool:
        """A cheap test on squares alone, which spares a hopeless search of every pose when figures queue."""
        frontier = list({goal.square for goal in goals if goal.square not in blocked})
        seen = set(frontier)
        for square in frontier:
            if square == start:
                return True
            for beyond, door in self._around[square].items():
                if beyond not in seen and beyond not in blocked and door not in doors.locked:
                    seen.add(beyond)
                    frontier.append(beyond)
        return False

    def _path(self, trail: list[int], doors: Doors, goals: Iterable[Goal] = ()) -> Path:
        legs, here = [], trail[0]
        opening = (self._opening or 0) // _COST
        for to in trail[1:]:
            leg, door = self._legs[here, to]
            if door in doors.closed:
                legs.append(Leg("open", *self._poses[here], opening, door))
            legs.append(leg)
            here = to
        square, facing = self._poses[here]
        needed = [door for at, way, door in goals if at == square and way == facing]
        if needed and all(door in doors.closed for door in needed):
            legs.append(Leg("open", *self._poses[here], opening, needed[0]))
        return Path(tuple(legs), sum(leg.cost for leg in legs), sum(leg.do == "move" for leg in legs))


class Reach:
    """The result of `PoseTable.within`."""

    def __init__(self, table: PoseTable, doors: Doors, best: dict[int, int], came_from: dict[int, int]) -> None:
        self._table, self._doors, self._best, self._came_from = table, doors, best, came_from

    def costs(self) -> dict[Pose, int]:
        return {self._table._poses[node]: weight // _COST for node, weight in self._best.items()}

    def tree(self) -> list[tuple[Pose, int, Pose]]:
        """Each pose, its cost, and the pose before it, which is listed earlier. The start comes first, after itself."""
        poses, before = self._table._poses, self._came_from
        ranked = sorted(self._best.items(), key=itemgetter(1))
        return [(poses[node], weight // _COST, poses[before[node]]) for node, weight in ranked]

    def path(self, pose: Pose) -> Path:
        return self._table._path(_trail(self._came_from, self._table._index[pose]), self._doors)


def _trail(came_from: Mapping[int, int], end: int) -> list[int]:
    trail = [end]
    while came_from[trail[-1]] != trail[-1]:
        trail.append(came_from[trail[-1]])
    return trail[::-1]
