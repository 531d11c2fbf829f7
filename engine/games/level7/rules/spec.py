"""The keys that Level 7 adds to a mission's file."""

from opfor.engine.content.mission_spec import MissionSpec


class Level7Spec(MissionSpec):
    borrowed = ("dashboard", "type")

    dashboard: list[str]
    stacks: list[list[str]] = []
    """The room stacks."""
    extras: list[str] = []
    """The cards that are added to the stacks of rooms with an objective zone."""
    doors: list[str] = []
    """The door markers."""
    doors_drawn: int | None = None
    """How many of the door markers are used, if not all."""
    needs: list[str] = []
    """The markers that the mission's map must start with."""
    modes: bool = False
    crisis: str = ""
    """What the Crisis Point brings, in words."""
    exit_completely: bool = False
