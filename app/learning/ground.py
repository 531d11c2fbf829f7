"""Any kind of board as numbers: where a location lies, and how far it is from others."""

import math
from collections.abc import Callable
from functools import lru_cache

import networkx as nx

from opfor.maps.board import Board
from opfor.maps.grid.board import GridBoard
from opfor.maps.grid.squares import AHEAD, square_name, square_xy
from opfor.maps.table.board import TableBoard
from opfor.maps.table.parts import xy
from opfor.maps.zones.board import ZoneBoard

Point = tuple[float, float]
Distance = Callable[[str], float]


class Ground:
    """Points run from 0 to 1 along the board's longer edge, with x to the east and y to the south."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._points: dict[str, Point] = {}
        if isinstance(board, GridBoard):
            self._points = dict(board.xy)
        elif isinstance(board, ZoneBoard):
            self._points = dict(board.geometry.centres)
        corners = [(0.0, 0.0), *([board.size] if isinstance(board, TableBoard) else self._points.values())]
        self._low = min(map(min, corners))
        self._span = max(map(max, corners)) - self._low or 1
        self.distance_to = lru_cache(128)(self._distance_to)
        """For some locations, the distance from any other to the nearest of them."""

    def point(self, location: str) -> Point:
        x, y = xy(location) if self._board.free else self._points[location]
        return (x - self._low) / self._span, (y - self._low) / self._span

    def _distance_to(self, targets: frozenset[str]) -> Distance:
        """By the shortest route, whatever the doors and figures. On a free table, in a straight line."""
        board = self._board
        if board.free:
            return lambda location: min((board.distance(location, target) for target in targets), default=math.inf)
        sources = [source for target in targets for source in self._at_or_beside(target)]
        lengths = nx.multi_source_dijkstra_path_length(board.graph, sources) if sources else {}
        return lambda location: lengths.get(location, math.inf)

    def _at_or_beside(self, location: str) -> list[str]:
        """A place on a grid may be impassable, as a machine is. It is then reached from the squares beside it."""
        if location in self._board.graph:
            return [location]
        x, y = square_xy(location)
        beside = (square_name(x + dx, y + dy) for dx, dy in AHEAD.values() if x + dx >= 0)
        return list(filter(self._board.has, beside))

    def facing_toward(self, location: str, facing: str, targets: frozenset[str]) -> float:
        """1 for a figure that faces along the way to the nearest target, down to 0 for one with its back to it."""
        board = self._board
        if not targets or facing not in board.facings:
            return 0
        if board.free:
            ahead = min(sorted(targets), key=lambda target: board.distance(location, target))
        else:
            ahead = min(board.graph[location], key=self.distance_to(targets), default=location)
        (x, y), (to_x, to_y) = self.point(location), self.point(ahead)
        return (1 + math.cos(math.atan2(to_x - x, y - to_y) - math.radians(board.facings[facing]))) / 2


ground_of = lru_cache(8)(Ground)
