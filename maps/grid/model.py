"""The squares of a grid board, and the thin walls, windows and doors between them."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import product
from types import MappingProxyType

from opfor.maps.board import Board, Door
from opfor.maps.errors import InputError
from opfor.maps.grid import lookups, squares
from opfor.maps.grid.limits import MAX_FLOOR_IN_PLAY
from opfor.maps.grid.lookups import Memo


class Grid(Board):
    """A grid. In `rows`, "#" is a solid square and "." is floor. The squares of `blocked` places are solid too.

    A window is a thin wall that does not block sight.
    """

    kind = "grid"
    facings = MappingProxyType({facing: 90 * quarters for quarters, facing in enumerate(squares.FACINGS)})

    def __init__(
        self,
        rows: Sequence[str],
        *,
        walls: Iterable[tuple[str, str]] = (),
        windows: Iterable[tuple[str, str]] = (),
        doors: Iterable[Door] = (),
        places: Mapping[str, tuple[str, ...]] | None = None,
        blocked: Iterable[str] = (),
        rolls: Mapping[str, tuple[int, ...]] | None = None,
        name: str = "",
    ) -> None:
        self.name = name
        self.rows = tuple(rows)
        self.extent = self.width, self.height = len(rows[0]), len(rows)
        self.places = dict(places or {})
        self.rolls = dict(rolls or {})
        self.blocked = tuple(dict.fromkeys(blocked))
        solid = {square for place in self.blocked for square in self.places[place]}
        for place in sorted(self.places.keys() - set(self.blocked)) if solid else ():
            self.places[place] = tuple(square for square in self.places[place] if square not in solid)
            if not self.places[place]:
                raise InputError(f"{self.name or 'board'}: the place {place!r} is wholly on impassable squares.")
        self.small = self.width * self.height <= lookups.SMALL_BOARD
        """True if its lookups are filled in advance. Those of a larger board are worked out as they are needed."""
        self.xy: dict[str, tuple[int, int]] = {}
        """The column and row of each floor square, from zero."""
        self.cells = [""] * (self.width * self.height)
        """The floor squares by `cell` number. A solid square has no name here."""
        columns = [(x, squares.column_name(x)) for x in range(self.width)]
        for y, row in enumerate(rows):
            for (x, column), char in zip(columns, row, strict=False):
                if char == "." and (square := f"{column}{y + 1}") not in solid:
                    self.xy[square], self.cells[y * self.width + x] = (x, y), square
        self.walls = tuple(dict.fromkeys(_ordered(wall) for wall in walls))
        self.windows = tuple(dict.fromkeys(_ordered(window) for window in windows))
        kept = (Door(_ordered(door.between), door.open) for door in doors if solid.isdisjoint(door.between))
        self.doors = {"-".join(door.between): door for door in kept}
        self.closed = frozenset(name for name, door in self.doors.items() if not door.open)

        self._edges: dict[tuple[str, str], str | None] = dict.fromkeys((*self.walls, *self.windows))
        self._edges |= {door.between: name for name, door in self.doors.items()}
        self._edges |= {(b, a): edge for (a, b), edge in self._edges.items()}
        clear = dict.fromkeys((pair for a, b in self.windows for pair in ((a, b), (b, a))), "")
        self._sight_edges = self._edges | clear if clear else self._edges
        self.inward = lru_cache(1024)(self._inward)

    def check_playable(self) -> None:
        if len(self.xy) > MAX_FLOOR_IN_PLAY:
            limit = f"Games are played on up to {MAX_FLOOR_IN_PLAY:,}, which is the limit"
            raise InputError(f"{self.name or 'the board'}: has {len(self.xy):,} floor squares. {limit}.")

    # Names

    @cached_property
    def square_at(self) -> dict[tuple[int, int], str]:
        """The floor square at each column and row."""
        return {xy: square for square, xy in self.xy.items()}

    def cell(self, square: str) -> int:
        """A floor square's number, counting every square of the grid in reading order from 0."""
        x, y = self.xy[square]
        return y * self.width + x

    def has(self, location: str) -> bool:
        return location in self.xy

    def locate(self, text: str) -> str:
        if text in self.xy:
            return text
        x, y = squares.square_xy(text)
        square = squares.square_name(x, y)
        if x >= self.width or y >= self.height:
            corner = squares.square_name(self.width - 1, self.height - 1)
            raise InputError(f"{square} is off the board, which runs from A1 to {corner}.")
        if square not in self.xy:
            raise InputError(f"{square} is solid wall, not floor.")
        return square

    def read_facing(self, text: str) -> str:
        return squares.read_facing(text)

    def facing_words(self, facing: str) -> tuple[str, str]:
        return squares.COMPASS[facing], "↑→↓←"[squares.FACINGS.index(facing)]

    def offset(self, origin: str, target: str) -> tuple[int, int]:
        (x0, y0), (x1, y1) = self.xy[origin], self.xy[target]
        return x1 - x0, y1 - y0

    def distance(self, origin: str, target: str) -> float:
        return math.hypot(*self.offset(origin, target))

    def heading(self, origin: str, target: str) -> str:
        return squares.heading(*self.offset(origin, target))

    # Neighbours

    def shifted(self, square: str, dx: int, dy: int) -> str | None:
        """The floor square at that offset, walls or no walls."""
        x, y = self.xy[square]
        return self.square_at.get((x + dx, y + dy))

    def ahead(self, square: str, facing: str) -> str | None:
        """The next square that way, unless a wall is in between. A door may be."""
        beyond = self.shifted(square, *squares.AHEAD[facing])
        return None if self.edge(square, beyond) is None else beyond

    def edge(self, one: str | None, other: str | None) -> str | None:
        """Return what is between two side-by-side squares: None for a wall or window, a door's name, or ""."""
        if one is None or other is None:
            return None
        return self._edges.get((one, other), "")

    def sight_edge(self, one: str | None, other: str | None) -> str | None:
        """Like `edge`, for a line of sight, to which a window is nothing."""
        return None if one is None or other is None else self._sight_edges.get((one, other), "")

    def door_between(self, one: str, other: str) -> str | None:
        return self.edge(one, other) or None

    def flanks(self, square: str, dx: int, dy: int) -> tuple[str, str] | None:
        """The two squares beside a diagonal, if both ways round it are free of walls and doors."""
        beyond, one, other = self.shifted(square, dx, dy), self.shifted(square, dx, 0), self.shifted(square, 0, dy)
        if not (beyond and one and other):
            return None
        edges = self._edges
        parted = (square, one) in edges or (square, other) in edges or (one, beyond) in edges
        return None if parted or (other, beyond) in edges else (one, other)

    def adjacent(self, one: str, other: str, closed: Collection[str]) -> bool:
        """True if two squares touch, diagonals included, with nothing in the way."""
        between = self._touching[one].get(other)
        return between is not None and between not in closed

    @cached_property
    def _touching(self) -> Mapping[str, Mapping[str, str]]:
        """For each square, those that it touches if no door is closed, each with the door in between, or ""."""

        def around(square: str) -> Iterator[tuple[str, str]]:
            for dx, dy in product((-1, 0, 1), repeat=2):
                beyond = self.shifted(square, dx, dy) if dx or dy else None
                between = ("" if self.flanks(square, dx, dy) else None) if dx and dy else self.edge(square, beyond)
                if beyond and between is not None:
                    yield beyond, between

        return Memo(lambda square: dict(around(square)))

    def _inward(self, square: str) -> str:
        """The way a figure faces on entering the board at a square: away from the nearest edge, or from a dead end."""
        x, y = self.xy[square]
        behind = {"N": self.height - 1 - y, "E": x, "S": y, "W": self.width - 1 - x}

        def unlikely(facing: str) -> tuple[bool, bool, int]:
            floor_behind = self.ahead(square, squares.turned(facing, 2)) is not None
            return self.ahead(square, facing) is None, floor_behind, behind[facing]

        return min(squares.FACINGS, key=unlikely)

    def footprint(self, corner: str, size: int) -> list[str] | None:
        """The squares under a figure `size` across with its top left on `corner`, or None if it does not fit."""
        under = [square for dy in range(size) for dx in range(size) if (square := self.shifted(corner, dx, dy))]
        split = any((one, other) in self._edges and not self._edges[one, other] for one in under for other in under)
        return under if len(under) == size * size and not split else None


def _ordered(pair: tuple[str, str]) -> tuple[str, str]:
    one, other = sorted(pair, key=squares.square_xy)
    return one, other
