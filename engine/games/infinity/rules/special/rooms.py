"""Helpers for missions with an Objective Room."""

from opfor.engine.core import Draft
from opfor.engine.games.infinity.rules import directions, rolls, setting_up

ROOM = 20, 20, 28, 28
"""The Objective Room's west, north, east and south edges."""
CORNERS = {"north-west": "20.8,20.8", "north-east": "27.2,20.8", "south-east": "27.2,27.2", "south-west": "20.8,27.2"}


def place_in_random_corner(draft: Draft, civilian_id: str, name: str) -> None:
    """Place a civilian in a corner of the room, by a d20: five faces each, clockwise from the north-west."""
    table = ", ".join(f"{5 * n + 1}-{5 * n + 5} {corner}" for n, corner in enumerate(CORNERS))
    corner, at = list(CORNERS.items())[(draft.roll(rolls.D20, f"the corner of the {name}", detail=table) - 1) // 5]
    civilian = setting_up.place_neutral(draft, "civilian", at, civilian_id, name)
    directions.announce(draft, civilian, f"in the {corner} corner of the Objective Room")
