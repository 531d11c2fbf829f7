"""Named values in the world: counters, flags and lists. One that is declared can be shown and corrected."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from opfor.engine.data import Field
from opfor.maps.errors import InputError, pick, slug

if TYPE_CHECKING:
    from random import Random

    from opfor.engine.world import World

T = TypeVar("T")

NOBODY = "nobody"
"""The owner of a secret that no side may see, such as a face-down marker."""


@dataclass(frozen=True)
class Tracker(Generic[T]):
    """A value that survives JSON. One with no `label` is the rules' own bookkeeping, and is never shown.

    One with an `owner` is that side's secret. `guess` then draws a value that fits what others know of the world.
    """

    name: str
    default: T
    label: str = ""
    owner: str | None = None
    guess: Callable[[World, Random], T] | None = None

    def read(self, value: object, world: World) -> T:
        """A user's value for this tracker, from a file or as typed."""
        raise InputError(f"{self.name} cannot be set.")


@dataclass(frozen=True)
class Counter(Tracker[int]):
    default: int = 0
    low: int = 0
    high: int = 999

    def read(self, value: object, world: World) -> int:
        return int(Field(self.label, low=self.low, high=self.high).check(value))


@dataclass(frozen=True)
class Flag(Tracker[bool]):
    default: bool = False

    def read(self, value: object, world: World) -> bool:
        return bool(Field(self.label, "switch").check(value))


@dataclass(frozen=True)
class Names(Tracker[tuple[str, ...]]):
    """A list of names. A user may set it only if `among` gives the names that are allowed."""

    default: tuple[str, ...] = ()
    among: Callable[[World], list[str]] | None = None

    def read(self, value: object, world: World) -> tuple[str, ...]:
        if self.among is None:
            return super().read(value, world)
        if isinstance(value, str):
            value = [word for word in value.replace(",", " ").split() if slug(word) != "none"]
        if not isinstance(value, list):
            raise InputError(f"{self.name} should be a list of names.")
        return tuple(pick("name", str(word), self.among(world)) for word in value)


@dataclass(frozen=True)
class Area(Names):
    """Locations that the board shows with a `mark`, such as those under gas."""

    mark: str = "~~"

    def read(self, value: object, world: World) -> tuple[str, ...]:
        words = value.replace(",", " ").split() if isinstance(value, str) else value
        if not isinstance(words, list):
            raise InputError(f"{self.name} should be a list of locations.")
        return tuple(world.board.locate(str(word)) for word in words if slug(str(word)) != "none")


@dataclass(frozen=True)
class Tokens(Area):
    """Locations that each hold a token. One that is listed twice holds two."""


TURN = Counter("turn", label="Turn", low=1)
PHASE = Tracker[str]("phase", "")
"""The side whose phase it is, if any."""
MAP = Tracker[int]("map", 0)
"""Which of the set-up's boards is on the table."""
RESULT = Tracker[tuple[str, ...]]("result", ())
"""Once the game is over: the winning side ("" for a draw, or "both-lose"), and why."""
IN_PLAY = Tracker[tuple[tuple[str, str, bool], ...]]("in-play", ())
"""Cards that last: the card, the figure that it is on (or ""), and whether we apply its effects or the player does."""
REAL = Names("real", label="Rolled or drawn at the table", among=lambda _: ["dice", "cards"])
KEPT = Names("stand-ins-kept")
"""The stand-ins that the player has agreed to in this game; "*" for all."""
SERIAL = Tracker[int]("serial", 0)

ENGINE_TRACKERS: tuple[Tracker[Any], ...] = (TURN, REAL)


def memo_of(side: str) -> Tracker[Any]:
    """What a side's policy wrote down for itself."""
    return Tracker(f"memo:{side}", None, owner=side)
