"""Sets of squares as the bits of an integer, for games that ask about whole areas many times a turn.

A square's bit is at its cell number, which counts every square of the grid in reading order from 0.
"""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial, reduce
from operator import and_
from typing import overload

from opfor.maps.grid.lookups import Computed, cache_size
from opfor.maps.grid.model import Grid

STRAIGHT = (1, 0), (0, 1), (-1, 0), (0, -1)
DIAGONAL = (1, 1), (-1, 1), (-1, -1), (1, -1)
AROUND = (-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (0, 1), (-1, 1), (1, 1)
"""The order in which a square's neighbours are listed. It settles ties between routes."""
FLAG = {way: 1 << place for place, way in enumerate(AROUND)}
"""Each direction's bit in a byte of `Bits.exits`."""
WAYS_OUT = tuple(tuple(way for way in AROUND if exits & FLAG[way]) for exits in range(256))
"""The directions that each such byte allows."""

Ways = dict[tuple[int, int], int]
"""For each direction, the squares from which a step that way is clear."""

_RINGS_BYTES = 48 * 2**20


class Bits:
    """A board's squares as bit masks. A diagonal step is clear if both ways round its corner are."""

    def __init__(self, board: Grid) -> None:
        self.width, self.height, self._board = board.width, board.height, board
        self.mask_bytes = board.width * board.height // 7 + 32
        """About how much memory one set of squares takes."""
        bit = Computed(board.xy, lambda square: 1 << board.cell(square))
        self.bit: Mapping[str, int] = dict(bit) if board.small else bit
        self.floor = self.mask(board.xy)
        self._open = self.straight_ways((*board.walls, *board.windows))
        self.ways = lru_cache(cache_size(256, 8 * self.mask_bytes))(partial(self.closing, self._open))
        # An open board has no more rings than its width and height. A maze may have one for each square.
        self._most_rings = min(2 * (self.width + self.height), _RINGS_BYTES // self.mask_bytes)
        self.rings = lru_cache(cache_size(4096, self._most_rings * self.mask_bytes // 2))(self._find_rings)

    @cached_property
    def in_the_open(self) -> int:
        """The squares with no wall or door at any side or corner."""
        return reduce(and_, self.ways(frozenset(self._board.doors)).values())

    def mask(self, squares: Iterable[str]) -> int:
        if not self._board.small:
            return mask_of(list(map(self._board.cell, squares)))
        found = 0
        for square in squares:
            found |= self.bit[square]
        return found

    def squares(self, mask: int) -> Iterator[str]:
        """Yield the squares of a mask, in reading order."""
        names = self._board.cells
        if not self._board.small:
            yield from (names[cell] for cell in _cells_of(mask))
            return
        while mask:
            lowest = mask & -mask
            yield names[lowest.bit_length() - 1]
            mask ^= lowest

    def first(self, mask: int) -> str:
        if not mask:
            raise KeyError("the set has no square")
        return self._board.cells[(mask & -mask).bit_length() - 1]

    def shift(self, mask: int, dx: int, dy: int) -> int:
        by = dy * self.width + dx
        return mask << by if by > 0 else mask >> -by

    def beside(self, mask: int, ways: Ways) -> int:
        """The squares one straight step away."""
        width = self.width
        across = (mask & ways[1, 0]) << 1 | (mask & ways[-1, 0]) >> 1
        return across | (mask & ways[0, 1]) << width | (mask & ways[0, -1]) >> width

    def diagonally(self, mask: int, ways: Ways) -> int:
        """The squares one diagonal step away."""
        width = self.width
        down = (mask & ways[1, 1]) << width + 1 | (mask & ways[-1, 1]) << width - 1
        return down | (mask & ways[1, -1]) >> width - 1 | (mask & ways[-1, -1]) >> width + 1

    def around(self, mask: int, closed: frozenset[str]) -> int:
        """The squares themselves, and those adjacent to them."""
        ways = self.ways(closed)
        return mask | self.beside(mask, ways) | self.diagonally(mask, ways)

    def steps(self, mask: int, targets: int, closed: frozenset[str]) -> int | None:
        """The fewest straight steps between two sets of squares, or None if there is no way."""
        return next((count for count, ring in enumerate(self.rings(targets, closed)) if ring & mask), None)

    def _find_rings(self, targets: int, closed: frozenset[str]) -> Sequence[int]:
        """The squares at each number of straight steps from the targets, whatever stands in the way."""
        ways, rings, seen = self.ways(closed), [targets], targets
        while ring := self.beside(rings[-1], ways) & ~seen:
            if len(rings) > self._most_rings and not self._board.small:
                return _PackedRings.spreading(targets, self.exits(ways), self.width)
            rings.append(ring)
            seen |= ring
        return tuple(rings)

    # Which steps are clear

    @cached_property
    def graph_ways(self) -> Ways:
        """The edges of the board's `graph`: a step may go through a door, but no diagonal passes beside one."""
        return self.ways(frozenset(self._board.doors)) | self._open

    def straight_ways(self, walls: Iterable[tuple[str, str]]) -> Ways:
        """The straight steps from floor to floor that none of these walls stops."""
        has_east = int(("0" + "1" * (self.width - 1)) * self.height, 2)
        east, south = self.floor & self.floor >> 1 & has_east, self.floor & self.floor >> self.width
        return self._without({(1, 0): east, (0, 1): south}, walls)

    def closing(self, straight: Ways, closed: Iterable[str]) -> Ways:
        """The steps in all eight directions, from the straight ones, once some doors are closed."""
        ways = self._without(straight, (self._board.doors[door].between for door in closed))
        for dx, dy in DIAGONAL:
            across_first = ways[dx, 0] & self.shift(ways[0, dy], -dx, 0)
            ways[dx, dy] = across_first & ways[0, dy] & self.shift(ways[dx, 0], 0, -dy)
        return ways

    def exits(self, ways: Ways) -> bytes:
        """A byte for each cell, with the `FLAG` of every step that is clear from it."""
        cells, flags = self.width * self.height, 0
        for way, mask in ways.items():
            digits = f"{mask:b}".encode().translate(bytes.maketrans(b"01", bytes([0, FLAG[way]])))
            flags |= int.from_bytes(digits, "big")
        return flags.to_bytes(cells, "little")

    def _without(self, ways: Ways, barriers: Iterable[tuple[str, str]]) -> Ways:
        """Return the straight steps less some barriers, each a pair of squares with the western or northern first."""
        board = self._board
        stopped: dict[tuple[int, int], list[str]] = {(1, 0): [], (0, 1): []}
        for one, other in barriers:
            if one in board.xy and other in board.xy:
                stopped[board.offset(one, other)].append(one)
        east, south = (ways[way] & ~self.mask(squares) for way, squares in stopped.items())
        return {(1, 0): east, (0, 1): south, (-1, 0): east << 1, (0, -1): south << self.width}


def mask_of(cells: Sequence[int]) -> int:
    """Return the mask of some cells. The time taken follows their number, however large the board."""
    lowest = min(cells, default=0)
    packed = bytearray((max(cells, default=0) - lowest) // 8 + 1)
    for cell in cells:
        packed[(cell - lowest) >> 3] |= 1 << ((cell - lowest) & 7)
    return int.from_bytes(packed, "little") << lowest


def _cells_of(mask: int) -> Iterator[int]:
    return (digit.start() for digit in re.finditer("1", f"{mask:b}"[::-1]))


class _PackedRings(Sequence[int]):
    """Rings that are too many to keep as masks, as in a huge maze. Each is made from its cells when asked for."""

    def __init__(self, cells: Sequence[int], starts: Sequence[int], numbers: range) -> None:
        self._cells, self._starts, self._numbers = cells, starts, numbers

    @classmethod
    def spreading(cls, targets: int, exits: bytes, width: int) -> _PackedRings:
        cells, starts, seen = array("i", _cells_of(targets)), array("i", [0]), bytearray(len(exits))
        steps = [(FLAG[dx, dy], dy * width + dx) for dx, dy in STRAIGHT]
        for cell in cells:
            seen[cell] = True
        while ring := cells[starts[-1] :]:
            starts.append(len(cells))
            for cell in ring:
                for flag, step in steps:
                    if exits[cell] & flag and not seen[cell + step]:
                        seen[cell + step] = True
                        cells.append(cell + step)
        return cls(cells, starts, range(len(starts) - 1))

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[int]: ...
    def __getitem__(self, index: int | slice) -> int | Sequence[int]:
        if isinstance(index, slice):
            return _PackedRings(self._cells, self._starts, self._numbers[index])
        number = self._numbers[index]
        return mask_of(self._cells[self._starts[number] : self._starts[number + 1]])


class BitGrid(Grid):
    """A grid with its squares as bits, which the searches are built on."""

    @cached_property
    def bits(self) -> Bits:
        return Bits(self)

    @cached_property
    def exits(self) -> bytes:
        """For each cell, a byte that says which steps lead from it. See `Bits.exits`."""
        return self.bits.exits(self.bits.graph_ways)
