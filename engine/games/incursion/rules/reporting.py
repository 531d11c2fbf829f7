"""What missions share in quick play: who may be reported on, and things to tell the player."""

from collections.abc import Iterable

from opfor.engine.core import Draft, Figure, World
from opfor.engine.core.dice import OTHER_DRAWS
from opfor.engine.core.events import Noted
from opfor.engine.core.trackers import PHASE


def acting(world: World, side: str = "") -> list[Figure]:
    """The models whose phase it is. With a `side`, there are none in the other side's phase."""
    return world.in_play(world[PHASE]) if world[PHASE] and side in ("", world[PHASE]) else []


def labelled(world: World, places: Iterable[str]) -> dict[str, str]:
    """Some places, as the subjects of a report."""
    return {place: world.setup.info.place_label(place) for place in places}


def tell_who_draws(draft: Draft) -> None:
    """Warn that the face-down markers on the table are only counters, unless the player turns over real ones."""
    if not draft.is_real(OTHER_DRAWS):
        draft.emit(Noted("OpFor draws each marker's number when it is reported, so go by that and not by the token."))
