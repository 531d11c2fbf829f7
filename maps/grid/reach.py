"""Moves that are counted in squares, with at most one diagonal and no facing."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import NamedTuple, Protocol

from opfor.maps.grid.bits import DIAGONAL, STRAIGHT, Bits


class Obstacles(NamedTuple):
    """The obstacles to a move. `blocked` squares cannot be entered, and `slow` ones cost 1 more."""

    closed: frozenset[str]
    blocked: int = 0
    slow: int = 0
    diagonal: bool = True


class RouteStep(NamedTuple):
    """One step of a route: the squares that the figure is then on, and the way that it went."""

    squares: tuple[str, ...]
    way: tuple[int, int]
    squeezed: bool = False


class Reach(Protocol):
    """Where a figure can get to. A large one is known by its top left square."""

    by_cost: list[int]
    """The squares first reached at each cost, from 0."""

    def route(self, square: str) -> list[RouteStep]: ...


class SmallReach:
    """The `Reach` of a figure that fills one square."""

    def __init__(self, bits: Bits, origin: int, points: int, going: Obstacles) -> None:
        self._bits, self._going, self._ways = bits, going, bits.ways(going.closed)
        ways, free, slow = self._ways, ~going.blocked, going.slow
        # Each layer is the squares reached with the diagonal still in hand, and those reached only by spending it.
        self._layers, self.by_cost = [(origin, 0)], [origin]
        plain = seen_plain = seen = origin
        spent = late_plain = late_spent = 0
        while len(self.by_cost) <= points and (plain or spent or late_plain or late_spent):
            spent = (bits.beside(spent, ways) | (bits.diagonally(plain, ways) if going.diagonal else 0)) & free
            plain = bits.beside(plain, ways) & free
            plain, late_plain = (plain & ~slow | late_plain) & ~seen_plain, plain & slow
            spent, late_spent = (spent & ~slow | late_spent) & ~(seen | plain), spent & slow
            self._layers.append((plain, spent))
            self.by_cost.append((plain | spent) & ~seen)
            seen_plain |= plain
            seen |= plain | spent

    def route(self, square: str) -> list[RouteStep]:
        """Return a cheapest route, with long straight runs, which are the easiest to follow."""
        bits, here, paces = self._bits, self._bits.bit[square], list[RouteStep]()
        cost = cost_to_reach(self, here)
        spent = not self._layers[cost or 0][0] & here
        while cost:
            cost -= 2 if here & self._going.slow else 1
            plain, already = self._layers[cost]
            keeping = [paces[-1].way] if paces and paces[-1].way in STRAIGHT else []
            tries = [(way, already if spent else plain) for way in (*keeping, *STRAIGHT)]
            tries += [(way, plain) for way in DIAGONAL if spent]
            way = next(w for w, layer in tries if bits.shift(layer & self._ways[w], *w) & here)
            paces.append(RouteStep((bits.first(here),), way))
            here, spent = bits.shift(here, -way[0], -way[1]), spent and way in STRAIGHT
        return paces[::-1]


def cost_to_reach(reach: Reach, square: int) -> int | None:
    return next((cost for cost, layer in enumerate(reach.by_cost) if layer & square), None)


def union_of(layers: Iterable[int]) -> int:
    return reduce(or_, layers, 0)
