"""The keys that this game adds to a mission's file."""

from collections.abc import Sequence
from types import MappingProxyType

from opfor.engine.content.mission_spec import MissionSpec
from opfor.engine.core.sources import PRINTED, Source
from opfor.maps.formats.files import Schema


class Purchase(Schema):
    """The force that the player buys in a cinematic mission."""

    rp: int
    entry: str
    types: list[str]
    suggested: list[list[str]]


class Muster(Schema):
    """A `[muster.SIDE]` table. Places may be patterns, such as "entry-*"."""

    rp: int = 0
    """To spend."""
    level: int = 0
    """The RP that its CP and its hand go by, if not those."""
    rosters: Sequence[str] = ()
    """By default, both of the Allies' or the Germans' one."""
    named: bool = True
    barred: Sequence[str] = ()
    """Types that it may not buy."""
    given: Sequence[str] = ()
    """Models that it has besides. One of a roster that it has not bought from is left out."""
    wants: Sequence[str] = ()
    """What the forces that we offer start with, since the mission calls for them."""
    entry: str = ""
    at: str = ""
    """The rooms that it starts in, in place of entering."""
    start_source: Source = PRINTED
    """The source mark of `entry` or `at`. It is "stand-in" where only the book's map says how the side starts."""
    each: bool = False
    """Whether each room needs a model or, with an `entry`, the `given` models must each take a different one."""
    pickets: str = ""
    """Where its first Sturmzombies may start."""
    exit: str = ""
    keeps_off: str = ""
    """Places that its models may not enter."""
    cp: int = 0
    hand: int = 0
    """These two are for a mission that prints them."""


_NO_MUSTER = Muster.model_construct(rp=0)


class IncursionSpec(MissionSpec):
    owners_settings = MappingProxyType(
        {"cp": 4, "arrivals": 0, "flips": 2, "first_flip": 2, "hand": 2, "initiative": 6, "initiative_with_sight": 5}
        | {"intelligence": True, "bonus_ap": "never", "bonus_ap_for": "any"}
    )
    owners_places = MappingProxyType({"entry-*": {"label": "entry #", "mark": "+#"}})

    muster: dict[str, Muster] = {}
    """In a two-player mission, each side's force. The usual player's comes first."""
    budget: Purchase | None = None
    blast_targets: str = ""
    """The places that a grenade or a launcher may be aimed at, though no model can stand there."""

    def muster_of(self, side: str) -> Muster:
        """A side's muster. That of a cinematic mission, or of a third side, is empty."""
        return self.muster.get(side, _NO_MUSTER)
