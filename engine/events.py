"""What happened. Rules react to events, screens narrate them, and the log keeps them.

An event carries the words for its figures (`who`, `whom`), so that a log reads the same with no rules to hand.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from opfor.engine.world import frozen

WORDING = frozenset({"text", "who", "whom", "source", "verdict"})
"""The fields that may be reworded without the rules having changed."""


@dataclass(frozen=True, slots=True)
class Event:
    seen_by: str | None = field(default=None, kw_only=True)
    """The only side that may know of it, if it is a secret."""

    def to_json(self) -> dict[str, Any]:
        values = ((spec, getattr(self, spec.name)) for spec in fields(self))
        return {"event": type(self).__name__} | {spec.name: value for spec, value in values if value != spec.default}


@dataclass(frozen=True, slots=True)
class Noted(Event):
    """Anything else that the player should hear. A game's own events extend this one."""

    text: str
    source: str | None = None


@dataclass(frozen=True, slots=True)
class Warned(Event):
    """A report was odd, and was accepted."""

    text: str


@dataclass(frozen=True, slots=True)
class Corrected(Event):
    text: str


@dataclass(frozen=True, slots=True)
class Learned(Event):
    """The player gave a real value in place of a stand-in."""

    key: str
    value: Any
    text: str


@dataclass(frozen=True, slots=True)
class TurnStarted(Event):
    turn: int


@dataclass(frozen=True, slots=True)
class PhaseStarted(Event):
    side: str
    text: str


@dataclass(frozen=True, slots=True)
class Activated(Event):
    figure: str
    who: str
    side: str


@dataclass(frozen=True, slots=True)
class Deactivated(Event):
    figure: str
    at: str | None
    facing: str
    idle: bool = False
    """It did nothing, which is told only to a player who asks."""


@dataclass(frozen=True, slots=True)
class Decided(Event):
    """A policy gave a reason for its answer. The log keeps it with the answer, not with the step."""

    figure: str
    answer: str
    why: str
    source: str | None = None
    trace: tuple[tuple[str, str], ...] = ()
    """Each branch that was tried, and how it went."""
    ties: tuple[tuple[str, str], ...] = ()
    """The other answers that were just as good: each one's name, and its label."""


@dataclass(frozen=True, slots=True)
class Withdrawn(Event):
    """The last decision about a figure cannot be carried out after all, so its reason is not told."""

    figure: str


@dataclass(frozen=True, slots=True)
class Acted(Event):
    """One square moved, quarter turn, door, blow, shot or other action. `at` and `facing` are as it ends."""

    figure: str
    do: str
    at: str | None
    facing: str
    target: str = ""
    text: str = ""
    """The action in words, such as "attacks Grunt 1"; for a move, its direction."""
    cost: int = 0
    origin: str | None = None
    rest: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    """What the figure means to do next, as actions and their targets. It is not logged."""
    passing: bool = False
    """True for a step that ends on no location that could be named to the player, as in a squeeze."""

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, value in Event.to_json(self).items() if key != "rest"}


@dataclass(frozen=True, slots=True)
class Attacked(Event):
    figure: str
    who: str
    target: str
    whom: str
    do: str
    wounds: int
    faces: tuple[int, ...] = ()
    """Empty if the player reported the outcome instead."""
    text: str = ""
    """What the dice needed, and why."""
    reaction: bool = False
    at: str | None = None
    origin: str | None = None
    verdict: str = ""
    """How it went, in a game where a count of hits would mislead."""
    told: bool = True
    """False where the game tells of it in its own words."""


@dataclass(frozen=True, slots=True)
class Wounded(Event):
    figure: str
    who: str
    wounds: int
    cause: str
    by: str = ""


@dataclass(frozen=True, slots=True)
class Killed(Event):
    figure: str
    who: str
    at: str | None
    facing: str
    cause: str
    by: str = ""


@dataclass(frozen=True, slots=True)
class Exited(Event):
    figure: str
    who: str


@dataclass(frozen=True, slots=True)
class Placed(Event):
    """A new figure was put on the board, or beside it at an entry, which `text` then names."""

    figure: str
    who: str
    at: str | None
    facing: str
    text: str = ""


@dataclass(frozen=True, slots=True)
class DoorOpened(Event):
    door: str


@dataclass(frozen=True, slots=True)
class GameEnded(Event):
    winner: str | None
    text: str


_TYPES: dict[str, Any] = {"str": str, "str | None": str | None, "int": int, "tuple[int, ...]": tuple}
_KINDS = {kind.__name__: kind for kind in Event.__subclasses__() if "__slots__" in vars(kind)}


def read_event(saved: Mapping[str, Any]) -> Event:
    """A logged event. One of a game's own kinds comes back as a note."""
    kind = _KINDS.get(saved["event"], Noted)
    known = {spec.name: frozen(saved[spec.name]) for spec in fields(kind) if spec.name in saved}
    for spec in fields(kind):
        if spec.name in known and not isinstance(known[spec.name], _TYPES.get(str(spec.type), object)):
            raise TypeError(f"an event's {spec.name} is of the wrong type")
    return kind(**({"text": ""} | known if kind is Noted else known))
