"""Where the owner's own dashboard pieces, room cards and door markers go in a mission."""

from collections.abc import Iterable
from itertools import chain

from opfor.engine.core.data import Data
from opfor.engine.games.level7.rules.spec import Level7Spec

_OBJECTIVES = ("control-panel", "cronos-card", "passkey-a", "passkey-b", "passkey-c")
"""The cards and markers that a mission's own rules look for."""


def is_piece(data: Data, card: str) -> bool:
    """True for a dashboard piece. It is told by having a refresh, since its kind may be a stand-in."""
    return "refresh" in data.under(f"card.{card}")


def replaceable(spec: Level7Spec, data: Data, section: str, entry: str) -> list[str]:
    """The pieces, room cards or door markers of a mission that an own one of their kind may take the place of."""
    listed: Iterable[str] = spec.doors if section == "door" else ()
    if section == "card" and data[f"card.{entry}.use"] != "kit":
        listed = spec.dashboard if is_piece(data, entry) else chain(*spec.stacks, spec.extras)
    return [other for other in listed if other not in _OBJECTIVES]


def in_use(data: Data, section: str, listed: Iterable[str]) -> list[str]:
    """The cards or markers that a mission lists, with the owner's own in the places that they take."""
    return [data.in_use(section, entry) for entry in listed]


def dashboard(data: Data) -> list[str]:
    """The pieces that the mission lists and the owner adds, which are its `deck`."""
    held = (card for card, copies in data.under("deck").items() if copies and is_piece(data, card))
    return list(dict.fromkeys(in_use(data, "card", held)))
