"""Sets of squares as the bits of an integer, for games that ask about whole areas many times a turn."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from operator import and_
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from opfor.maps.grid.board import GridBoard

STRAIGHT = (1, 0), (0, 1), (-1, 0), (0, -1)
DIAGONAL = (1, 1), (-1, 1), (-1, -1), (1, -1)

Ways = dict[tuple[int, int], int]
"""For each direction, the squares from which a step that way is clear."""


class Bits:
    """A diagonal step is clear if both ways round its corner are. An open door is no obstacle at all."""

    def __init__(self, board: GridBoard) -> None:
        self.width, self.height, self._board = board.width, board.height, board
        self.bit = {square: 1 << (y * board.width + x) for square, (x, y) in board.xy.items()}
        self._square = {bit.bit_length(): square for square, bit in self.bit.items()}
        self.floor = self.mask(board.xy)
        self._open = {
            way: self.mask(at for at in board.xy if board.edge(at, board.shifted(at, *way)) is not None)
            for way in STRAIGHT
        }
        self.ways = lru_cache(256)(self._find_ways)
        self.in_the_open = reduce(and_, self.ways(frozenset(board.doors)).values())
        """The squares with no wall or door at any side or corner."""
        self.rings = lru_cache(4096)(self._find_rings)

    def mask(self, squares: Iterable[str]) -> int:
        found = 0
        for square in squares:
            found |= self.bit[square]
        return found

    def squares(self, mask: int) -> Iterator[str]:
        """In reading order."""
        while mask:
            lowest = mask & -mask
            yield self._square[lowest.bit_length()]
            mask ^= lowest

    def first(self, mask: int) -> str:
        return self._square[(mask & -mask).bit_length()]

    def shift(self, mask: int, dx: int, dy: int) -> int:
        by = dy * self.width + dx
        return mask << by if by > 0 else mask >> -by

    def beside(self, mask: int, ways: Ways) -> int:
        """The squares one straight step away."""
        width = self.width
        across = (mask & ways[1, 0]) << 1 | (mask & ways[-1, 0]) >> 1
        return across | (mask & ways[0, 1]) << width | (mask & ways[0, -1]) >> width

    def aslant(self, mask: int, ways: Ways) -> int:
        """The squares one diagonal step away."""
        width = self.width
        down = (mask & ways[1, 1]) << width + 1 | (mask & ways[-1, 1]) << width - 1
        return down | (mask & ways[1, -1]) >> width - 1 | (mask & ways[-1, -1]) >> width + 1

    def around(self, mask: int, closed: frozenset[str]) -> int:
        """The squares themselves, and those adjacent to them."""
        ways = self.ways(closed)
        return mask | self.beside(mask, ways) | self.aslant(mask, ways)

    def steps(self, mask: int, targets: int, closed: frozenset[str]) -> int | None:
        """The fewest straight steps between two sets of squares, or None if there is no way."""
        return next((count for count, ring in enumerate(self.rings(targets, closed)) if ring & mask), None)

    def _find_rings(self, targets: int, closed: frozenset[str]) -> tuple[int, ...]:
        """The squares at each number of straight steps from the targets, whatever stands in the way."""
        ways, rings, seen = self.ways(closed), [targets], targets
        while ring := self.beside(rings[-1], ways) & ~seen:
            rings.append(ring)
            seen |= ring
        return tuple(rings)

    def _find_ways(self, closed: frozenset[str]) -> Ways:
        ways = dict(self._open)
        for door in closed:
            one, other = self._board.doors[door].between
            ways[self._board.offset(one, other)] &= ~self.bit[one]
            ways[self._board.offset(other, one)] &= ~self.bit[other]
        for dx, dy in DIAGONAL:
            across_first = ways[dx, 0] & self.shift(ways[0, dy], -dx, 0)
            ways[dx, dy] = across_first & ways[0, dy] & self.shift(ways[dx, 0], 0, -dy)
        return ways
