"""A mission that is won by killing its one mini-Overlord."""

from collections.abc import Mapping
from typing import NamedTuple

from opfor.engine.core import PRINTED, STAND_IN, Draft, Figure, Rules, World
from opfor.engine.core.events import Corrected, Learned, Noted
from opfor.engine.games.flashpoint.rules import core


class MiniOverlord(NamedTuple):
    """A mission's boss. `kind` is its card's type, and `stats` are what the mission changes besides Health."""

    name: str
    kind: str
    stats: Mapping[str, int] = {}
    changes: str = ""
    """The `stats` in words."""

    def figure(self, world: World) -> Figure | None:
        """The boss on the board: the figure with its name or, failing that, the first of its type."""
        return min(core.of_type(world, self.kind), key=lambda figure: figure.name != self.name, default=None)

    def is_(self, world: World, figure: Figure) -> bool:
        """True if a figure is the boss, even if it has just died."""
        standing = self.figure(world)
        return figure.type == self.kind and (figure.name == self.name or not standing or standing.id == figure.id)

    @property
    def health_keys(self) -> tuple[str, ...]:
        """The data keys that the boss's Health is worked out from."""
        return f"type.{self.kind}.health", "rules.empowered_health", "rules.hq_level"


def promote(draft: Draft, overlord: MiniOverlord) -> None:
    # Two steps, so that its Health is told once, after the player's answers.
    draft.then(_apply_promotion, overlord)


def _apply_promotion(draft: Draft, overlord: MiniOverlord) -> None:
    """Give the boss its name, its card's Health times the HQ Level, and the mission's other changes."""
    if not (figure := overlord.figure(draft)):
        return
    if draft.is_quick:
        draft.update(figure.id, name=overlord.name)
        text = f"The {overlord.name} has its card's Health times the HQ Level, which is {draft.setting('hq_level')}."
        draft.emit(Noted(text + f" {overlord.changes}".rstrip(), PRINTED))
        return
    empowered = draft.setting("empowered_health") * (core.EMPOWERED in figure.marks)
    health = (draft.data[f"type.{figure.card}.health"] + empowered) * draft.setting("hq_level")
    draft.update(figure.id, name=overlord.name, stats={**overlord.stats, **figure.stats, "health": health})
    guessed = any(draft.data.source(key) is STAND_IN for key in overlord.health_keys)
    draft.emit(Noted(f"{overlord.name} is at {figure.at}, with {health} Health.", STAND_IN if guessed else PRINTED))


def promote_after_corrections(mission: Rules, overlord: MiniOverlord) -> None:
    """Add hooks that promote a boss that is added by hand, and update its Health when its numbers change."""

    def is_due(world: World, event: Corrected | Learned) -> bool:
        if (figure := overlord.figure(world)) is None:
            return False
        promoted = figure.name == overlord.name
        return promoted and event.key in overlord.health_keys if isinstance(event, Learned) else not promoted

    @mission.on(Corrected, Learned, source=PRINTED, when=is_due)
    def promote_it(draft: Draft, event: Corrected | Learned) -> None:
        if is_due(draft, event):
            promote(draft, overlord)
