"""Named values in the world: counters, flags and lists. One that is declared can be shown and corrected."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from opfor.engine.core.data import Field
from opfor.engine.core.world import Tracker, World
from opfor.maps.errors import InputError
from opfor.maps.names import pick, slug

T = TypeVar("T")

NOBODY = "nobody"
"""The owner of a secret that no side may see, such as a face-down marker."""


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
REAL = Names(
    "real",
    label="Rolled or drawn at the table",
    among=lambda world: ["dice", "cards", *world.setup.info.rolls, *world.setup.info.decks],
)
KEPT = Names("stand-ins-kept")
"""The stand-ins that the player has agreed to in this game; "*" for all."""
SERIAL = Tracker[int]("serial", 0)
PEOPLE = Names("people")
"""The sides that people play, where that is both and OpFor runs only the neutrals."""
RESUME_AT = Tracker[str]("resume-at", "")
"""Until a game that began from a position has taken up its turn: the stage of the turn that it goes on from."""


@cache
def memo_of(side: str) -> Tracker[Any]:
    """The tracker for the notes that a side's policy keeps for itself."""
    return Tracker(f"memo:{side}", None, owner=side)
