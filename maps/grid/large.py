"""Figures two squares across, which may squeeze through a narrower gap by overlapping the walls."""

from __future__ import annotations

from heapq import heappop, heappush
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

import networkx as nx

from opfor.maps.grid.bits import DIAGONAL, STRAIGHT
from opfor.maps.grid.pacing import Going, Pace

if TYPE_CHECKING:
    from opfor.maps.grid.board import GridBoard

_CORNERS = (0, 0), (1, 0), (0, 1), (1, 1)


class Base(NamedTuple):
    """Where a base lies: the column and row of its top left, and the floor squares that are its own."""

    xy: tuple[int, int]
    squares: tuple[str, ...]


def base_graph(board: GridBoard) -> nx.Graph[Base]:
    """Each node has its shapely `footprint`, the `doors` under it, and whether it is `squeezed`.

    A squeezed base keeps two squares or more on one side of the walls, and moves only straight. Bases are joined if
    they are a step apart and share a square, so none passes through a wall.
    """
    import shapely

    corners = list(product(range(-1, board.width), range(-1, board.height)))
    boxes = [shapely.box(x, y, x + 2, y + 2) for x, y in corners]
    insides = shapely.buffer(boxes, -0.01)
    fits = shapely.covers(board.geometry.floor, boxes) & ~shapely.intersects(board.geometry.walls, insides)
    graph: nx.Graph[Base] = nx.Graph()
    by_corner: dict[tuple[int, int], list[Base]] = {}
    for (x, y), box, fit in zip(corners, boxes, fits, strict=True):
        under = [square for dx, dy in _CORNERS if (square := board.square_at.get((x + dx, y + dy)))]
        for squares, doors in _parts(board, under):
            graph.add_node(base := Base((x, y), squares), footprint=box, doors=doors, squeezed=not fit)
            by_corner.setdefault((x, y), []).append(base)

    def whole(x: int, y: int) -> Base | None:
        return next((base for base in by_corner.get((x, y), ()) if not graph.nodes[base]["squeezed"]), None)

    for base in list(graph):
        x, y = base.xy
        for dx, dy in STRAIGHT[:2]:
            shares = (other for other in by_corner.get((x + dx, y + dy), ()) if {*base.squares} & {*other.squares})
            graph.add_edges_from(((base, other) for other in shares), flanks=())
        for dx, dy in DIAGONAL[:2]:
            other, flanks = whole(x + dx, y + dy), (whole(x + dx, y), whole(x, y + dy))
            if whole(x, y) and other and all(flanks):
                graph.add_edge(base, other, flanks=flanks)
    nx.freeze(graph)
    return graph


def _parts(board: GridBoard, under: list[str]) -> list[tuple[tuple[str, ...], frozenset[str]]]:
    """The groups of two or more of these squares that no wall parts, each with its doors."""
    pairs = [
        (a, b) for a in under for b in under if board.offset(a, b) in STRAIGHT[:2] and board.edge(a, b) is not None
    ]
    groups = nx.connected_components(nx.Graph(pairs)) if pairs else ()
    return [
        (
            tuple(s for s in under if s in group),
            frozenset(d for a, b in pairs if a in group and (d := board.edge(a, b))),
        )
        for group in groups
    ]


class LargeTable:
    """`graph`, compiled for searching."""

    def __init__(self, board: GridBoard) -> None:
        self.graph = graph = base_graph(board)
        self.bits, self.bases = board.bits, list(graph)
        index = {base: number for number, base in enumerate(self.bases)}
        self.masks = [self.bits.mask(base.squares) for base in self.bases]
        self.squeezed: list[bool] = [graph.nodes[base]["squeezed"] for base in self.bases]
        self.whole = {base.squares[0]: index[base] for base in self.bases if not graph.nodes[base]["squeezed"]}
        """The bases that fit, by their top left squares."""
        self.fitting = self.bits.mask(self.whole)
        self.by_squares = {base.squares: index[base] for base in self.bases}
        self.edges = [
            [
                (
                    index[other],
                    bool(data["flanks"]),
                    frozenset().union(*(graph.nodes[part]["doors"] for part in (other, *data["flanks"]))),
                )
                for other, data in graph.adj[base].items()
            ]
            for base in self.bases
        ]

    def footprint(self, square: str) -> tuple[str, ...]:
        """The squares under a base that is set down there: as its top left if that fits, or else as any corner."""
        holding = (number for number, base in enumerate(self.bases) if square in base.squares)
        number = self.whole.get(square, min(holding, key=self.squeezed.__getitem__, default=None))
        return (square,) if number is None else self.bases[number].squares

    def corners(self, mask: int) -> int:
        """The top left squares from which a base would touch one of these squares."""
        across = mask | mask >> 1
        return across | across >> self.bits.width


_State = tuple[int, bool, bool]
"""A base, and whether the move has had its diagonal, and paid for squeezing."""


class LargeReach:
    """Squeezing costs 1 more, the first time in a move. A move cannot end squeezed."""

    def __init__(self, table: LargeTable, footprint: tuple[str, ...], points: int, going: Going) -> None:
        self._table, self.by_cost = table, [table.bits.bit[footprint[0]]]
        self._ends: dict[str, _State] = {}
        self._came_from: dict[_State, _State | None] = {}
        start = table.by_squares.get(footprint)
        queue: list[tuple[int, int, _State, _State | None]] = []
        if start is not None:
            queue.append((0, 0, (start, not going.diagonal, False), None))
        while queue:
            cost, bends, state, previous = heappop(queue)
            if state in self._came_from:
                continue
            self._came_from[state] = previous
            here, slanted, paid = state
            if not table.squeezed[here] and (corner := table.bases[here].squares[0]) not in self._ends:
                self._ends[corner] = state
                self.by_cost += [0] * (cost + 1 - len(self.by_cost))
                self.by_cost[cost] |= table.bits.bit[corner]
            for there, slants, doors in table.edges[here]:
                entered = table.masks[there] & ~table.masks[here]
                if entered & going.blocked or (slants and slanted) or (doors and not doors.isdisjoint(going.closed)):
                    continue
                total = cost + 1 + bool(entered & going.slow) + (table.squeezed[there] and not paid)
                onward = there, slanted or slants, paid or table.squeezed[there]
                if total <= points and onward not in self._came_from:
                    bent = previous is not None and self._way(previous[0], here) != self._way(here, there)
                    heappush(queue, (total, bends + bent, onward, state))

    def route(self, square: str) -> list[Pace]:
        paces, state = [], self._ends.get(square)
        while state and (previous := self._came_from[state]):
            way = self._way(previous[0], state[0])
            paces.append(Pace(self._table.bases[state[0]].squares, way, self._table.squeezed[state[0]]))
            state = previous
        return paces[::-1]

    def _way(self, one: int, other: int) -> tuple[int, int]:
        (x0, y0), (x1, y1) = self._table.bases[one].xy, self._table.bases[other].xy
        return x1 - x0, y1 - y0
