"""The characters of a board that is drawn as text."""

from typing import NamedTuple


class Mark(NamedTuple):
    """Up to two characters to show at a location in a text drawing, and the name of their style."""

    text: str
    style: str = ""


JOINTS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
"""The characters where walls meet, indexed by the sum of those that do: north 1, east 2, south 4, west 8."""


def stacked(marks: Mark | list[Mark]) -> list[Mark]:
    return [marks] if isinstance(marks, Mark) else marks
