"""The keys that this game adds to a mission's file."""

from functools import cached_property
from typing import Literal

from opfor.engine.content.mission_spec import MissionSpec
from opfor.engine.games.infinity.army.building import SPECIALISTS, Needs
from opfor.maps.formats.files import Schema
from opfor.maps.table.parts import BUILDING


class Scenery(Schema):
    """A piece of terrain that the mission lays out."""

    box: tuple[float, float, float, float]
    kind: str = BUILDING
    name: str = ""
    gate: bool = False
    height: float = 0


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
    factions: dict[str, str] = {}
    """The faction of each side in Narrative Mode, which is also the one that is built when none is chosen."""
    characters: dict[str, str] = {}
    """A word of the name of each side's character in Narrative Mode."""
    wanted: list[str] = []
    """A feature for each trooper that a list needs in particular, such as "doctor"."""
    airborne: bool = True
    """False if Airborne Deployment is not allowed."""
    landing_area: bool = False
    """True if Airborne Deployment may enter the enemy's Deployment Zone."""
    ends: Literal["retreat", "minimum", "wipe-out"] = "retreat"
    """What ends it early: a turn begun in Retreat!, with under a quarter of the points, or with no trooper left."""
    hides_score: bool = False
    """True if the score turns on troopers' costs, which are private, so that it is told only at the end."""
    open_lieutenants: bool = False
    """True if everyone knows the Lieutenants, and a lost one is replaced at once."""

    @cached_property
    def needs(self) -> Needs:
        usual = [kind for kind in SPECIALISTS if kind != "paramedic"]
        kinds = tuple(kind.replace("-", "_") for kind in self.specialists or usual)
        return Needs(kinds, tuple(self.wanted), airborne=self.airborne, narrow_gates=bool(self.objective_room))
