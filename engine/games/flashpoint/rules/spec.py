"""The keys that this game adds to a mission's file."""

from opfor.engine.content.mission_spec import MissionSpec
from opfor.engine.core.sources import Source


class FlashpointSpec(MissionSpec):
    borrowed = ("display", "empowered")

    display: list[str] | dict[str, list[str]]
    """The Display's enemies, or those for each branch of the campaign."""
    empowered: list[str] = []
    extinction: bool = False
    without: list[str] = []
    """The usual places that the mission lacks."""
    asks: list[str] = []
    """The settings that the player chooses as the mission starts."""
    retrieves: str = ""
    """The token that must be carried out."""
    roads: list[str] = []
    """The places that a truck drives through, in turn."""
    scripted_stops: list[str] = []
    """The places among `roads` that the truck drives to with nobody to open a door."""
    parked: list[str] = []
    """The places that a parked truck covers."""
    large: list[str] = []
    """The places that a large figure must fit on."""
    technicians_stay_in: str = ""
    target_with_nobody_in_sight: str = ""
    counted: dict[str, str] = {}
    """The places whose number only the map shows, so that quick play asks. Each has the plural of what is there."""
    roles: dict[str, str] = {}
    """By id or by place, the words with which quick play tells a figure from others of its type."""

    @property
    def display_source(self) -> Source:
        """A skirmish's Display is our guess."""
        return Source.STAND_IN if self.wants else Source.PRINTED
