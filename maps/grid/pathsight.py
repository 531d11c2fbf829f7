"""Sight that is traced along a path of squares, and not by a straight line.

The path is a shortest one whose diagonals all head the same way, with no two in a row unless every step is one. One
clear path is enough.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from opfor.maps.grid.bits import DIAGONAL

if TYPE_CHECKING:
    from opfor.maps.grid.board import GridBoard

_NO_PATH = -999


def spaces(dx: int, dy: int, *, one_diagonal: bool) -> int:
    """A distance in squares, whatever is in the way."""
    dx, dy = abs(dx), abs(dy)
    return dx + dy - bool(dx and dy) if one_diagonal else max(dx, dy)


class PathSight:
    def __init__(self, board: GridBoard) -> None:
        self._board, self._bits = board, board.bits
        self.seen_from = lru_cache(2**15)(self._trace)
        self.within = lru_cache(2**14)(self._measure)

    def _trace(self, origin: str, closed: frozenset[str]) -> int:
        """The squares in sight."""
        bits, ways = self._bits, self._bits.ways(closed)
        seen = start = bits.bit[origin]
        for dx, dy in DIAGONAL:
            here = start
            while here & ways[dx, dy]:
                seen |= (here := bits.shift(here, dx, dy))
            # For each square of a row: the most diagonals on a clear path to it, and on one that ends straight.
            row, down = {0: (start, 0, 0)}, 0
            while row:
                below: dict[int, tuple[int, int, int]] = {}
                across = min(row)
                while across <= max(row):
                    if across in row:
                        here, most, straight = row[across]
                        if most >= min(across, down, (across + down + 1) // 3) and (across != down or not down):
                            seen |= here
                        if here & ways[dx, 0]:
                            _offer(row, across + 1, bits.shift(here, dx, 0), most, most)
                        if here & ways[0, dy]:
                            _offer(below, across, bits.shift(here, 0, dy), most, most)
                        if here & ways[dx, dy] and straight >= 0:
                            _offer(below, across + 1, bits.shift(here, dx, dy), straight + 1, _NO_PATH)
                    across += 1
                row, down = below, down + 1
        return seen

    def _measure(self, origin: str, distance: int, one_diagonal: bool) -> int:
        """The squares that are no further off than this, in sight or not."""
        span = range(-distance, distance + 1)
        near = (
            self._board.shifted(origin, dx, dy)
            for dx in span
            for dy in span
            if spaces(dx, dy, one_diagonal=one_diagonal) <= distance
        )
        return self._bits.mask(filter(None, near))


def _offer(row: dict[int, tuple[int, int, int]], across: int, square: int, most: int, straight: int) -> None:
    _, old_most, old_straight = row.get(across, (square, _NO_PATH, _NO_PATH))
    row[across] = square, max(most, old_most), max(straight, old_straight)
