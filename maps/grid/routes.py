"""Shortest routes where facing is free: A* on flat lists compiled from a board's graph."""

from __future__ import annotations

import math
from collections.abc import Mapping
from heapq import heappop, heappush
from typing import TYPE_CHECKING

from opfor.maps.board import Route

if TYPE_CHECKING:
    import networkx as nx


class RouteTable:
    def __init__(self, graph: nx.Graph[str], xy: Mapping[str, tuple[int, int]], *, diagonals: bool) -> None:
        self._squares = list(graph)
        self._index = index = {square: number for number, square in enumerate(self._squares)}
        self._xy = [xy[square] for square in self._squares]
        self._saving = 2 - math.sqrt(2) if diagonals else 0
        self._edges = [
            [(index[beyond], data["weight"]) for beyond, data in around.items() if diagonals or "flanks" not in data]
            for _, around in graph.adjacency()
        ]

    def route(self, origin: str, target: str) -> Route | None:
        if origin not in self._index or target not in self._index:
            return None
        start, goal = self._index[origin], self._index[target]
        edges, xy, saving = self._edges, self._xy, self._saving
        goal_x, goal_y = xy[goal]
        best, came_from = {start: 0.0}, {start: start}
        queue = [(0.0, 0.0, start)]
        while queue:
            _, negative_cost, here = heappop(queue)  # of equal estimates, the one furthest along comes first
            cost = -negative_cost
            if here == goal:
                passed = [goal]
                while passed[-1] != start:
                    passed.append(came_from[passed[-1]])
                return Route(tuple(self._squares[number] for number in reversed(passed)), cost)
            if cost > best[here]:
                continue
            for beyond, weight in edges[here]:
                total = cost + weight
                if total + 1e-9 < best.get(beyond, math.inf):
                    best[beyond], came_from[beyond] = total, here
                    x, y = xy[beyond]
                    dx, dy = abs(x - goal_x), abs(y - goal_y)
                    heappush(queue, (total + dx + dy - saving * (dx if dx < dy else dy), -total, beyond))
        return None
