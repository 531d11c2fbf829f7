"""A mission that is won by killing its one mini-Overlord."""

from collections.abc import Mapping
from typing import NamedTuple

from opfor.engine.draft import Draft
from opfor.engine.events import Corrected, Learned, Noted
from opfor.engine.games.flashpoint import core
from opfor.engine.games.flashpoint.overlords import promote
from opfor.engine.rules import Rules
from opfor.engine.sources import PRINTED
from opfor.engine.standins import confirm
from opfor.engine.world import Figure, World


class MiniOverlord(NamedTuple):
    """`kind` is the type of its card, and `stats` are what the mission changes besides its Health."""

    name: str
    kind: str
    stats: Mapping[str, int] = {}

    def figure(self, world: World) -> Figure | None:
        """A position, or a correction, may give only a figure of its type. Any second one is an ordinary enemy."""
        return min(core.of_type(world, self.kind), key=lambda figure: figure.name != self.name, default=None)

    def is_(self, world: World, figure: Figure) -> bool:
        """It may have just died."""
        standing = self.figure(world)
        return figure.type == self.kind and (figure.name == self.name or not standing or standing.id == figure.id)

    @property
    def health_keys(self) -> tuple[str, ...]:
        """The facts that its Health is worked out from."""
        return f"type.{self.kind}.health", "rules.empowered_health", "rules.hq_level"


def rise(draft: Draft, overlord: MiniOverlord) -> None:
    # Two steps, so that its Health is told once, after the player's answers.
    confirm(draft, *overlord.health_keys)
    draft.then(_promote, overlord)


def _promote(draft: Draft, overlord: MiniOverlord) -> None:
    if figure := overlord.figure(draft):
        corrected = {stat: value for stat, value in figure.stats.items() if stat != "health"}
        promote(draft, figure.id, overlord.name, **{**overlord.stats, **corrected})


def follow_corrections(mission: Rules, overlord: MiniOverlord) -> None:
    """A figure that is added by hand in its place is promoted, and its Health follows the numbers behind it."""

    def is_due(world: World, event: Corrected | Learned) -> bool:
        if (figure := overlord.figure(world)) is None:
            return False
        promoted = figure.name == overlord.name
        return promoted and event.key in overlord.health_keys if isinstance(event, Learned) else not promoted

    @mission.on(Corrected, Learned, source=PRINTED, when=is_due)
    def promote_it(draft: Draft, event: Corrected | Learned) -> None:
        if is_due(draft, event):
            rise(draft, overlord)


def win(draft: Draft, overlord: MiniOverlord) -> None:
    for operative in core.team(draft):
        if core.DOWNED in operative.marks:
            draft.emit(Noted(f"{draft.who(operative)} is not captured, but gains an Injury token.", PRINTED))
    draft.finish(core.OPERATIVES, f"The {overlord.name} is dead.")
