"""Lines of sight by an exact walk in integers. `geometry.Geometry.sees` is the model that it must equal."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from opfor.maps.grid.lookups import Memo
from opfor.maps.grid.model import Grid

_CACHED_RAYS = 2**17
_SQUARES_TO_A_RAY = 16
"""Toward the cache's limit, a ray counts as one more for each so many squares that it passes."""
_NO_DOORS = frozenset[str]()


class Way(NamedTuple):
    """One of the L-shaped ways round a corner: the square that it passes, and the doors."""

    square: str
    doors: frozenset[str]


class Ray(NamedTuple):
    """The doors and squares that could still block a line that no wall blocks. It holds for any state of the doors."""

    doors: frozenset[str]
    squares: frozenset[str]
    corners: tuple[tuple[Way, ...], ...]

    def clear(self, closed: frozenset[str], blockers: Collection[str]) -> bool:
        doors, squares, corners = self
        if (doors and not doors.isdisjoint(closed)) or (blockers and not squares.isdisjoint(blockers)):
            return False
        for ways in corners:
            for way in ways:
                if way.square not in blockers and way.doors.isdisjoint(closed):
                    break
            else:
                return False
        return True


class Rays(dict[str, Memo[str, Ray | None]]):
    """A cache of `rays[origin][target]`, each traced when it is first asked for. It is emptied when it is full."""

    def __init__(self, trace: Callable[[str, str], Ray | None]) -> None:
        self._trace, self._count = trace, 0

    def __missing__(self, origin: str) -> Memo[str, Ray | None]:
        return self.setdefault(origin, Memo(partial(self._add, origin)))

    def _add(self, origin: str, target: str) -> Ray | None:
        ray = self._trace(origin, target)
        self._count += 1 + ((len(ray.squares) + 8 * len(ray.corners)) // _SQUARES_TO_A_RAY if ray else 0)
        if self._count >= _CACHED_RAYS:
            self._count = 0
            self.clear()
        return ray


def trace(board: Grid, origin: str, target: str) -> Ray | None:
    """Walk from centre to centre. None if walls block the line."""
    origin, target = board.locate(origin), board.locate(target)
    dx, dy = board.offset(origin, target)
    sx, sy = (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)
    doors, passed, corners = set(), set(), []
    here, across, down = origin, 0, 0
    while here != target:
        # Which grid line comes first: the vertical (below zero), the horizontal, or both at a corner?
        lead = (2 * across + 1) * abs(dy) - (2 * down + 1) * abs(dx)
        beyond = board.shifted(here, sx if lead <= 0 else 0, sy if lead >= 0 else 0)
        if beyond is None:
            return None
        if lead == 0:
            sides = board.shifted(here, sx, 0), board.shifted(here, 0, sy)
            ways = tuple(way for side in sides if (way := _way(board, here, side, beyond)))
            if not ways:
                return None
            corners.append(ways)
        elif (edge := board.sight_edge(here, beyond)) is None:
            return None
        else:
            doors.add(edge)
        across, down, here = across + (lead <= 0), down + (lead >= 0), beyond
        passed.add(here)
    return Ray(frozenset(doors - {""}) or _NO_DOORS, frozenset(passed - {target}), tuple(corners))


def _way(board: Grid, here: str, side: str | None, beyond: str) -> Way | None:
    first, second = board.sight_edge(here, side), board.sight_edge(side, beyond)
    if side is None or first is None or second is None:
        return None
    return Way(side, frozenset({first, second} - {""}) if first or second else _NO_DOORS)
