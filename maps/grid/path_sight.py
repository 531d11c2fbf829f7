"""Sight that is traced along a path of squares, and not by a straight line.

The path is a shortest one whose diagonals all head the same way, with no two in a row unless every step is one. One
clear path is enough.
"""

from functools import lru_cache

from opfor.maps.grid.bits import DIAGONAL, FLAG, BitGrid, mask_of
from opfor.maps.grid.lookups import cache_size

_NO_PATH = -999


class PathSight:
    def __init__(self, board: BitGrid) -> None:
        self._board, self._bits = board, board.bits
        self._open = board.bits.straight_ways(board.walls)
        self._exits = lru_cache(cache_size(256, 4 * len(board.cells)))(self._find_exits)
        self.seen_from = lru_cache(cache_size(2**15, board.bits.mask_bytes))(self._trace)
        self.within = lru_cache(cache_size(2**14, board.bits.mask_bytes))(self._measure)

    def _find_exits(self, closed: frozenset[str]) -> bytes:
        return self._bits.exits(self._bits.closing(self._open, closed))

    def _trace(self, origin: str, closed: frozenset[str]) -> int:
        """Return the squares in sight."""
        exits, start = self._exits(closed), self._board.cell(origin)
        seen = [start]
        for dx, dy in DIAGONAL:
            onward, downward, slanting, step_down = FLAG[dx, 0], FLAG[0, dy], FLAG[dx, dy], dy * self._board.width
            here = start
            while exits[here] & slanting:
                seen.append(here := here + step_down + dx)
            # For each square of a row: the most diagonals on a clear path to it, and on one that ends straight.
            row, down = {0: (0, 0)}, 0
            while row:
                below: dict[int, tuple[int, int]] = {}
                across, last = min(row), max(row)
                while across <= last or across in row:
                    if across in row:
                        here, (most, straight) = start + down * step_down + across * dx, row[across]
                        if most >= min(across, down, (across + down + 1) // 3) and across != down:
                            seen.append(here)
                        if exits[here] & onward:
                            _offer(row, across + 1, most)
                        if exits[here] & downward:
                            _offer(below, across, most)
                        if exits[here] & slanting and straight >= 0:
                            below[across + 1] = straight + 1, _NO_PATH
                    across += 1
                row, down = below, down + 1
        return mask_of(seen)

    def _measure(self, origin: str, distance: int, one_diagonal: bool) -> int:
        """Return the squares that are no further off than `distance`, in sight or not."""
        board, found = self._board, 0
        x, y = board.xy[origin]
        for row in range(max(0, y - distance), min(board.height, y + distance + 1)):
            down = abs(row - y)
            reach = distance - down + 1 if one_diagonal and down else distance
            left, right = max(0, x - reach), min(board.width, x + reach + 1)
            found |= ((1 << (right - left)) - 1) << (row * board.width + left)
        return found & self._bits.floor


def _offer(row: dict[int, tuple[int, int]], across: int, most: int) -> None:
    old_most, old_straight = row.get(across, (_NO_PATH, _NO_PATH))
    row[across] = most if most > old_most else old_most, most if most > old_straight else old_straight
