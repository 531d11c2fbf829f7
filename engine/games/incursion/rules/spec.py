"""The keys that Incursion adds to a mission's file."""

from collections.abc import Sequence
from types import MappingProxyType

from opfor.engine.content.mission_spec import MissionSpec
from opfor.engine.core import PRINTED
from opfor.engine.core.sources import Source
from opfor.maps.formats.files import Schema


class Purchase(Schema):
    """The force that the player buys in a cinematic mission."""

    rp: int
    entry: str
    types: list[str]
    suggested: list[list[str]]


class Muster(Schema):
    """A side's force and set-up: a `[muster.SIDE]` TOML table. Places may be patterns, such as "entry-*"."""

    rp: int = 0
    """The RP that the side may spend."""
    level: int = 0
    """The RP level that sets its CP and hand size, if that is not `rp`."""
    rosters: Sequence[str] = ()
    """The rosters that it buys from. By default the Allies have both of theirs, and the Germans their one."""
    named: bool = True
    barred: Sequence[str] = ()
    """Types that it may not buy."""
    given: Sequence[str] = ()
    """Models that it gets for free, unless they are of a roster that it has not bought from."""
    wants: Sequence[str] = ()
    """The types that the mission calls for. Every suggested force starts with them."""
    entry: str = ""
    at: str = ""
    """The rooms that it starts in, in place of entering."""
    start_source: Source = PRINTED
    """The source mark of `entry` or `at`. It is "stand-in" where only the book's map says how the side starts."""
    each: bool = False
    """True if each room needs a model or, with an `entry`, if the `given` models must each take a different entry."""
    pickets: str = ""
    """Where its first Sturmzombies may start."""
    exit: str = ""
    keeps_off: str = ""
    """Places that its models may not enter."""
    cp: int = 0
    hand: int = 0
    """The side's `cp` and `hand` size, where the mission prints them."""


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
    lettered: bool = False
    """True if quick play must tell the opponent's like models apart, and so gives each a letter."""
    blast_targets: str = ""
    """The places that a grenade or a launcher may be aimed at, though no model can stand there."""

    def muster_of(self, side: str) -> Muster:
        """A side's muster. It is empty in a cinematic mission, and for a third side."""
        return self.muster.get(side, _NO_MUSTER)
