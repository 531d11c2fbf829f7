"""Lookups and caches that are fast on a real board and stay within bounds on a huge one."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

SMALL_BOARD = 64 * 64
"""A board of up to this many squares, solid ones included, has its lookups filled in advance."""
_CACHE_BYTES = 64 * 2**20
_MEMO_ENTRIES = 2**15


def cache_size(most: int, entry_bytes: int) -> int:
    """Return the number of entries that a cache may keep: `most`, or fewer if they are large."""
    return max(4, min(most, _CACHE_BYTES // entry_bytes))


class Computed(Mapping[K, V]):
    """A mapping that stores no values. It works one out each time that it is asked for."""

    def __init__(self, keys: Collection[K], compute: Callable[[K], V]) -> None:
        self._keys, self._compute = keys, compute

    def __getitem__(self, key: K) -> V:
        if key not in self._keys:
            raise KeyError(key)
        return self._compute(key)

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[K]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)


class Memo(dict[K, V]):
    """A dictionary that works out each missing value and keeps it. When it is full it starts again."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> V:
        if len(self) >= _MEMO_ENTRIES:
            self.clear()
        value = self[key] = self._compute(key)
        return value


def lookup(keys: Iterable[K], compute: Callable[[K], V], *, small: bool) -> dict[K, V]:
    """Return a lookup for `keys`: a plain dictionary, which is fastest, if it is `small`, or else a `Memo`."""
    return {key: compute(key) for key in keys} if small else Memo(compute)
