"""Shortest routes where facing is free, by A*. `GridBoard.footprint_graph` is the model that they must equal."""

import math
from collections.abc import Mapping
from heapq import heappop, heappush

from opfor.maps.board import Route
from opfor.maps.grid.bits import DIAGONAL, STRAIGHT, WAYS_OUT, BitGrid, Bits, Ways


def fitting(bits: Bits, size: int) -> int:
    """The top left squares at which a figure `size` squares across is wholly on floor, with no wall under it."""
    ways, fits = bits.graph_ways, bits.floor
    for way, columns, rows in ((1, 0), size - 1, size), ((0, 1), size, size - 1):
        fits &= _throughout(bits, ways[way], columns, rows)
    return fits


def _throughout(bits: Bits, mask: int, columns: int, rows: int) -> int:
    """The top left squares of the blocks of this size that lie wholly in a set."""
    in_rows = whole = -1
    for dx in range(columns):
        in_rows &= mask >> dx
    for dy in range(rows):
        whole &= in_rows >> dy * bits.width
    return whole


def _footprint_ways(bits: Bits, size: int) -> Ways:
    """Return a large figure's steps: those that each of its squares may take, if it fits at both ends and flanks."""
    fits, ways = fitting(bits, size), {}
    for (dx, dy), mask in bits.graph_ways.items():
        room = fits & bits.shift(fits, -dx, -dy) & bits.shift(fits, -dx, 0) & bits.shift(fits, 0, -dy)
        ways[dx, dy] = room & _throughout(bits, mask, size, size)
    return ways


def trail_to(came_from: Mapping[int, int], end: int) -> list[int]:
    """Return the nodes from a search's start, which comes from itself, to `end`."""
    trail = [end]
    while came_from[trail[-1]] != trail[-1]:
        trail.append(came_from[trail[-1]])
    return trail[::-1]


class RouteSearch:
    """The shortest routes for one size of figure."""

    def __init__(self, board: BitGrid, size: int, *, diagonals: bool) -> None:
        ways = _footprint_ways(board.bits, size)
        self._board, self._fits = board, fitting(board.bits, size)
        self._exits = board.bits.exits({way: ways[way] for way in STRAIGHT + DIAGONAL * diagonals})
        self._saving = 2 - math.sqrt(2) if diagonals else 0
        self._steps = {
            exits: [(dy * board.width + dx, math.sqrt(dx * dx + dy * dy)) for dx, dy in WAYS_OUT[exits]]
            for exits in set(self._exits)
        }

    def route(self, origin: str, target: str) -> Route | None:
        board, steps, exits, saving = self._board, self._steps, self._exits, self._saving
        start, goal, width = board.cell(origin), board.cell(target), board.width
        if not self._fits >> start & self._fits >> goal & 1:
            return None
        goal_x, goal_y = board.xy[target]
        best, came_from = {start: 0.0}, {start: start}
        queue = [(0.0, 0.0, start)]
        while queue:
            _, negative_cost, here = heappop(queue)  # of equal estimates, the one furthest along comes first
            cost = -negative_cost
            if here == goal:
                return Route(tuple(board.cells[cell] for cell in trail_to(came_from, goal)), cost)
            if cost > best[here]:
                continue
            for step, weight in steps[exits[here]]:
                beyond, total = here + step, cost + weight
                if total + 1e-9 < best.get(beyond, math.inf):
                    best[beyond], came_from[beyond] = total, here
                    dx, dy = abs(beyond % width - goal_x), abs(beyond // width - goal_y)
                    heappush(queue, (total + dx + dy - saving * (dx if dx < dy else dy), -total, beyond))
        return None
