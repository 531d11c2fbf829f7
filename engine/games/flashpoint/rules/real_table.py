"""How the rules speak of a table that they cannot see, in quick play. On a board, the same calls name zones."""

from collections.abc import Callable, Sequence

from opfor.engine.core import PRINTED, Draft, Figure, Rules, Tracker, World
from opfor.engine.core.rules import SET_UP
from opfor.engine.core.sources import Source
from opfor.engine.games.flashpoint.rules import core

COUNTS = Tracker[tuple[tuple[str, int], ...]]("map-counts", ())
"""In quick play, the number of zones that the real map has for each place that may have several."""
_ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"


def spots(world: World, place: str) -> tuple[str, ...]:
    """The zones of a place. In quick play that is its label, once for each zone that the real map has."""
    return core.marked(world, place) * dict(world[COUNTS]).get(place, 1)


def at(world: World, zone: str | None, otherwise: str = "") -> str:
    """The words " at ZONE" or, in quick play, `otherwise`."""
    return f" {otherwise}".rstrip() if world.is_quick else f" at {zone}"


def zone_of(world: World, figure: Figure) -> str:
    return f"the zone of {world.who(figure)}" if world.is_quick else figure.location


def told_apart(world: World, zones: Sequence[str], noun: str) -> Sequence[str]:
    """The zones of some like tokens or, in quick play, words for each, such as 'the second "X" from your left'."""
    if not world.is_quick:
        return zones
    ranks = (*_ORDINALS, *(f"{number}th" for number in range(len(_ORDINALS) + 1, len(zones) + 1)))
    return [f"the {rank} {noun} from your left" if zones[1:] else f"the last {noun}" for rank in ranks[: len(zones)]]


def only_in_quick_play(rules: Rules, moment: str) -> Callable[[Callable[[Draft], None]], Callable[[Draft], None]]:
    """Register a hook for a moment of quick play alone."""

    def register(hook: Callable[[Draft], None]) -> Callable[[Draft], None]:
        rules.at(moment, source=PRINTED, quick=hook)(_nothing)
        return hook

    return register


def leave_to_the_player(rules: Rules, instruction: str, source: Source = PRINTED) -> None:
    """As a quick game is set up, tell the player of a rule that only they can apply."""
    rules.at(SET_UP, source=source, quick=instruction)(_nothing)


def _nothing(draft: Draft) -> None:
    pass
