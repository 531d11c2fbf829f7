"""The keys that this game adds to a mission's file."""

from typing import Literal

from opfor.engine.content.mission_spec import MissionSpec
from opfor.maps.formats.files import Schema
from opfor.maps.table.parts import BUILDING


class Scenery(Schema):
    """A piece of terrain that the mission lays out."""

    box: tuple[float, float, float, float]
    kind: str = BUILDING
    name: str = ""
    gate: bool = False


class InfinitySpec(MissionSpec):
    terrain: list[Scenery] = []
    objective_room: Literal["open", "closed"] | None = None
    deeds: list[str] = []
    """The objectives that a side can be credited with."""
    specialists: list[str] | None = None
    """The kinds of Specialist, if not the usual ones."""
    initiative: str = ""
    """The side that has the initiative with no roll."""
    may_be_struck: list[str] = []
    """The civilians that may be attacked in close combat."""
    classified: int = 1
    """The points for a Classified Objective."""
