"""Figures, and the marks that they carry."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from opfor.engine.core.data import misspelt

DEAD, EXITED = "dead", "exited"
MARK_NAMES: set[str] = set()


def declare_mark(name: str) -> str:
    """Allow figures to carry a mark, and return its name. A game's and a mission's labelled `marks` need no call."""
    MARK_NAMES.add(name)
    return name


ACTIVATED = declare_mark("activated")
"""The mark of a figure that has had its go this turn."""
NEUTRAL = "neutral"
"""The side of a figure that is nobody's enemy, such as a vehicle or a bystander."""


class Figure(NamedTuple):
    id: str
    type: str
    side: str
    at: str | None = None
    """None while it waits at its `entry`, and once it is `gone`."""
    facing: str = ""
    name: str = ""
    """Empty unless the player can tell the figure from others of its type."""
    entry: str = ""
    gone: str = ""
    wounds: int = 0
    stats: Mapping[str, Any] = {}
    """The stats in which it differs from its type. The key `card` names another type whose stat line it uses."""
    marks: Mapping[str, int] = {}
    """Its tokens and the rules' notes on it. A mark of zero is left out."""
    covers: tuple[str, ...] = ()
    """The other locations that a large figure is on."""

    def mark(self, name: str) -> int:
        """How many of a mark it has. Raises `LookupError` if no rule has declared that mark."""
        if name not in MARK_NAMES:
            raise misspelt("mark", name, MARK_NAMES)
        return self.marks.get(name, 0)

    @property
    def card(self) -> str:
        """The type whose stat line it uses. An owner's own figure has its own card, and the `type` that it is like."""
        card: str = self.stats.get("card", self.type)
        return card

    @property
    def location(self) -> str:
        """The same as `at`, for a figure that must be on the board. Raises `ValueError` if it is not."""
        if self.at is None:
            raise ValueError(f"{self.id} is not on the board")
        return self.at

    @property
    def footprint(self) -> tuple[str, ...]:
        """Every location that it is on."""
        return (self.at, *self.covers) if self.at else ()

    @property
    def pose(self) -> str:
        """Where it stands, in words: "C4, facing N"."""
        return ", ".join((*self.footprint, *([f"facing {self.facing}"] if self.facing else [])))
