"""Figures two squares across, which may squeeze through a narrower gap by overlapping the walls."""

from __future__ import annotations

from functools import cached_property
from heapq import heappop, heappush
from itertools import combinations, product
from typing import NamedTuple

import networkx as nx

from opfor.maps.grid.bits import DIAGONAL, STRAIGHT, BitGrid
from opfor.maps.grid.lookups import Memo
from opfor.maps.grid.reach import Obstacles, RouteStep
from opfor.maps.grid.routes import fitting

_CORNERS = (0, 0), (1, 0), (0, 1), (1, 1)
_NO_DOORS = frozenset[str]()


class Base(NamedTuple):
    """Where a base lies: the column and row of its top left, and the floor squares that are its own."""

    xy: tuple[int, int]
    squares: tuple[str, ...]


def base_graph(board: BitGrid) -> nx.Graph[Base]:
    """Return the graph of bases. Each node has its `footprint`, the `doors` under it, and whether it is `squeezed`.

    A squeezed base keeps two squares or more on one side of the walls, and moves only straight. Bases are joined if
    they are a step apart and share a square, so none passes through a wall.
    """
    import shapely

    from opfor.maps.grid.geometry import Geometry

    geometry = Geometry(board)
    corners = list(product(range(-1, board.width), range(-1, board.height)))
    boxes = [shapely.box(x, y, x + 2, y + 2) for x, y in corners]
    insides = shapely.buffer(boxes, -0.01)
    fits = shapely.covers(geometry.floor, boxes) & ~shapely.intersects(geometry.walls, insides)
    fits &= ~shapely.intersects(geometry.windows, insides)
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


def _parts(board: BitGrid, under: list[str]) -> list[tuple[tuple[str, ...], frozenset[str]]]:
    """The groups of two or more of these squares that no wall parts, each with its doors."""
    groups: list[tuple[set[str], set[str]]] = []
    for one, other in combinations(under, 2):
        if board.offset(one, other) in STRAIGHT and (edge := board.edge(one, other)) is not None:
            squares, doors = {one, other}, {edge} - {""}
            for joined in [group for group in groups if group[0] & squares]:
                squares, doors = squares | joined[0], doors | joined[1]
                groups.remove(joined)
            groups.append((squares, doors))
    return [(tuple(square for square in under if square in group), frozenset(doors)) for group, doors in groups]


class _Node(NamedTuple):
    base: Base
    doors: frozenset[str]
    squeezed: bool


class _Edge(NamedTuple):
    to: int
    way: tuple[int, int]
    entered: frozenset[str]
    doors: frozenset[str]
    squeezed: bool


class LargeFigures:
    """The bases of `graph` and the steps between them, each worked out when it is first needed.

    Bases are numbered by column, then row, then part; a wall may cut the squares under one into two parts.
    """

    def __init__(self, board: BitGrid) -> None:
        self._board, self.bits = board, board.bits
        self.fitting = fitting(board.bits, 2)
        """The top left squares of the bases that fit."""
        self._at = Memo(self._find_bases)
        self.edges = Memo(self._find_edges)
        self.nodes = Memo(self._find_node)
        self._footprints = Memo(self._find_footprint)

    @cached_property
    def graph(self) -> nx.Graph[Base]:
        return base_graph(self._board)

    def footprint(self, square: str) -> tuple[str, ...]:
        """The squares under a base that is set down there: as its top left if that fits, or else as any corner."""
        return self._footprints[square]

    def number(self, footprint: tuple[str, ...]) -> int | None:
        """The number of the base that has just these squares, if there is one."""
        found = (number for number, node in self._holding(footprint[0]) if node.base.squares == footprint)
        return max(found, default=None)

    def _find_footprint(self, square: str) -> tuple[str, ...]:
        nodes = [node for _, node in self._holding(square)]
        ranked = sorted(nodes, key=lambda node: (node.squeezed, node.squeezed or node.base.squares[0] != square))
        return ranked[0].base.squares if ranked else (square,)

    def _holding(self, square: str) -> list[tuple[int, _Node]]:
        x, y = self._board.xy[square]
        near = (self._at[corner] for corner in product((x - 1, x), (y - 1, y)))
        return [(number, node) for bases in near for number, node in bases.items() if square in node.base.squares]

    def _find_bases(self, corner: tuple[int, int]) -> dict[int, _Node]:
        """The bases with their top left at a column and row, by number."""
        board, (x, y) = self._board, corner
        under = [square for dx, dy in _CORNERS if (square := board.square_at.get((x + dx, y + dy)))]
        squeezed = len(under) < len(_CORNERS) or board.footprint(under[0], 2) is None
        parts = enumerate(_parts(board, under), 2 * ((x + 1) * (board.height + 1) + y + 1))
        return {number: _Node(Base(corner, squares), doors, squeezed) for number, (squares, doors) in parts}

    def _find_node(self, number: int) -> _Node:
        x, y = divmod(number // 2, self._board.height + 1)
        return self._at[x - 1, y - 1][number]

    def _find_edges(self, number: int) -> list[_Edge]:
        ((x, y), squares), _, squeezed = self.nodes[number]
        edges = []
        for dx, dy in STRAIGHT + DIAGONAL:
            flanks = [*self._at[x + dx, y].values(), *self._at[x, y + dy].values()] if dx and dy else []
            for to, other in self._at[x + dx, y + dy].items():
                if dx and dy:
                    joined = len(flanks) == 2 and not (squeezed or any(node.squeezed for node in (other, *flanks)))
                else:
                    joined = not set(squares).isdisjoint(other.base.squares)
                if joined:
                    entered = frozenset(other.base.squares).difference(squares)
                    doors = other.doors.union(*(flank.doors for flank in flanks)) or _NO_DOORS
                    edges.append(_Edge(to, (dx, dy), entered, doors, other.squeezed))
        return edges

    def corners(self, mask: int) -> int:
        """The top left squares from which a base would touch one of these squares."""
        across = mask | mask >> 1
        return across | across >> self.bits.width


_State = tuple[int, bool, bool]
"""A search state: a base, whether the move has used its diagonal, and whether it has paid for squeezing."""


class LargeReach:
    """The `Reach` of a large figure. Its first squeeze in a move costs 1 more, and it cannot end squeezed."""

    def __init__(self, large: LargeFigures, footprint: tuple[str, ...], points: int, going: Obstacles) -> None:
        self._large, self.by_cost = large, [large.bits.bit[footprint[0]]]
        self._ends: dict[str, _State] = {}
        self._came_from: dict[_State, tuple[_State | None, tuple[int, int]]] = {}
        blocked, slow = (set(large.bits.squares(mask & large.bits.floor)) for mask in (going.blocked, going.slow))
        queue: list[tuple[int, int, _State, _State | None, tuple[int, int]]] = []
        if (start := large.number(footprint)) is not None:
            queue.append((0, 0, (start, not going.diagonal, False), None, (0, 0)))
        while queue:
            cost, bends, state, previous, heading = heappop(queue)
            if state in self._came_from:
                continue
            self._came_from[state] = previous, heading
            here, slanted, paid = state
            node = large.nodes[here]
            if not node.squeezed and (corner := node.base.squares[0]) not in self._ends:
                self._ends[corner] = state
                self.by_cost += [0] * (cost + 1 - len(self.by_cost))
                self.by_cost[cost] |= large.bits.bit[corner]
            for there, way, entered, doors, squeezed in large.edges[here] if cost < points else ():
                slants = all(way)
                if (slants and slanted) or not (entered.isdisjoint(blocked) and doors.isdisjoint(going.closed)):
                    continue
                total = cost + 1 + (not entered.isdisjoint(slow)) + (squeezed and not paid)
                onward = there, slanted or slants, paid or squeezed
                if total <= points and onward not in self._came_from:
                    heappush(queue, (total, bends + (previous is not None and way != heading), onward, state, way))

    def route(self, square: str) -> list[RouteStep]:
        paces, state = [], self._ends.get(square)
        while state:
            node, (state, way) = self._large.nodes[state[0]], self._came_from[state]
            if state:
                paces.append(RouteStep(node.base.squares, way, node.squeezed))
        return paces[::-1]
