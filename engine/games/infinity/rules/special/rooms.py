"""For the missions with an Objective Room."""

from opfor.engine.core.draft import Draft
from opfor.engine.games.infinity.rules import rolls, setting_up

ROOM = 20, 20, 28, 28
"""Its west, north, east and south edges."""
CORNERS = {"north-west": "20.8,20.8", "north-east": "27.2,20.8", "south-east": "27.2,27.2", "south-west": "20.8,27.2"}


def in_a_random_corner(draft: Draft, civilian_id: str, name: str) -> None:
    """The corners are numbered clockwise from the north-west, and each has five faces of a d20."""
    table = ", ".join(f"{5 * n + 1}-{5 * n + 5} {corner}" for n, corner in enumerate(CORNERS))
    at = list(CORNERS.values())[(draft.roll(rolls.D20, f"the corner of the {name}", detail=table) - 1) // 5]
    setting_up.announce(draft, setting_up.set_down(draft, "civilian", at, civilian_id, name))
