"""The gate that keeps stand-ins off a real table.

In a game with the player's own box, a step sees the data through a guard. Reading a stand-in that the player has not
confirmed raises `Unconfirmed`. The engine then drops the draft, asks for the real card, and runs the step again. So no
rule has to remember to ask, and none can act on a number of our making.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any, TypeVar

from opfor.engine.core.data import Data
from opfor.engine.core.sources import STAND_IN
from opfor.engine.core.trackers import KEPT
from opfor.engine.core.world import World

T = TypeVar("T")

EVERYTHING = "*"
"""In `KEPT`: the player has chosen OpFor's stand-ins, so nothing is asked."""
SHEET = "sheet:"
"""The start of the key of each question that the gate asks."""


class Unconfirmed(Exception):
    """A rule has read a stand-in that the player has not confirmed."""

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.key = key


class _GuardedLine(Mapping[str, Any]):
    def __init__(self, key_of: Callable[[str], str], values: Mapping[str, Any], barred: frozenset[str]) -> None:
        self._key_of, self._values, self._barred = key_of, values, barred

    def __getitem__(self, name: str) -> Any:
        if (key := self._key_of(name)) in self._barred:
            raise Unconfirmed(key)
        return self._values[name]

    def __contains__(self, name: object) -> bool:
        return name in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


class _GuardedData(Data):
    """A game's data, in which the `barred` keys cannot be read."""

    def __init__(self, data: Data, kept: tuple[str, ...]) -> None:
        vars(self).update(vars(data))
        ours = (key for key, fact in data.facts.items() if fact.source is STAND_IN and key not in kept)
        self.barred = frozenset(key for key in ours if not data.field(key).each_game)
        self.rules = self.under("rules")
        lines = {
            kind: _GuardedLine(partial(data.stat_key, kind), line, self.barred) for kind, line in data.stats.items()
        }
        self.stats = defaultdict(lambda: data.stats[""], lines)

    def __getitem__(self, key: str) -> Any:
        if key in self.barred:
            raise Unconfirmed(key)
        return super().__getitem__(key)

    def under(self, prefix: str) -> Mapping[str, Any]:
        return _GuardedLine(lambda name: f"{prefix}.{name}", super().under(prefix), self.barred)


_guarded = lru_cache(64)(_GuardedData)


def uses_own_box(world: World) -> bool:
    """True in a table game, unless the player has chosen OpFor's stand-ins."""
    return world.setup.mode.at_table and EVERYTHING not in world[KEPT]


def guarded_data(world: World) -> Data:
    """The data as a step may read it."""
    is_gated = uses_own_box(world) and world.setup.info.confirms
    return _guarded(world.data.unguarded, world[KEPT]) if is_gated else world.data.unguarded


def is_confirmed(world: World, key: str) -> bool:
    """False for a stand-in that may not act yet."""
    data = guarded_data(world)
    return not (isinstance(data, _GuardedData) and key in data.barred)


def require(world: World, *keys: str) -> None:
    """Have the player confirm these now, where a policy is about to rely on them and no rule has read them."""
    for key in keys:
        if key in world.data.facts:
            world.data[key]


def if_confirmed(world: World, compute: Callable[[World], T]) -> T | None:
    """The result of `compute`, or None if it needs a stand-in. It is for odds, warnings and other words."""
    if not world.setup.mode.at_table:
        return compute(world)
    try:
        return compute(world.with_data(guarded_data(world)))
    except Unconfirmed:
        return None


def numbers_for(world: World, topic: str, compute: Callable[[World], T]) -> T | None:
    """The numbers of a roll, or None if they are stand-ins and the player, who rolls it, can give its outcome."""
    return if_confirmed(world, compute) if world.is_real(topic) else compute(world)
