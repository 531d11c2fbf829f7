"""What stands in for the board in quick play, where OpFor knows no positions."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from opfor.maps.board import Board, Route
from opfor.maps.errors import InputError
from opfor.maps.names import pick

if TYPE_CHECKING:
    import networkx as nx

ANYWHERE = "its spot"
"""The location of a figure that is somewhere on the real board. It reads as in "Place a token at its spot"."""


class NoBoard(Board):
    """A mission's places, and nothing between them. Each is one location, which is named as a player would say it."""

    kind, noun, shared = "none", "place", True
    fences = frozenset[str]()

    def __init__(self, labels: Mapping[str, str]) -> None:
        self.name, self.doors, self.closed, self.rolls = "your own board", {}, frozenset(), {}
        self.places = {name: (label,) for name, label in labels.items()}

    @cached_property
    def graph(self) -> "nx.Graph[str]":
        import networkx as nx

        graph: nx.Graph[str] = nx.empty_graph([ANYWHERE, *(label for (label,) in self.places.values())])
        return graph

    def has(self, location: str) -> bool:
        return location == ANYWHERE or (location,) in self.places.values()

    def locate(self, text: str) -> str:
        if self.has(text) or text.lower() in ("", "anywhere", "board"):
            return text if self.has(text) else ANYWHERE
        return self.places[pick("place", text, self.places)][0]

    def entry(self, text: str) -> str:
        return pick("place", text, self.places)

    def distance(self, origin: str, target: str) -> float:
        raise _unknown()

    def heading(self, origin: str, target: str) -> str:
        raise _unknown()

    def sees(self, origin: str, target: str, closed: frozenset[str] | None = None) -> bool:
        raise _unknown()

    def route(self, origin: str, target: str, moves: str = "octile") -> Route | None:
        raise _unknown()

    def to_dict(self) -> dict[str, Any]:
        return {"places": {name: label for name, (label,) in self.places.items()}}


def _unknown() -> InputError:
    return InputError("in quick play OpFor does not know where anything stands.")
