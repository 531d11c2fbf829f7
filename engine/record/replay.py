"""Viewing a log. No rule runs."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from opfor.engine.core import World
from opfor.engine.core.events import Event
from opfor.engine.record.changes import apply_changes
from opfor.engine.record.log import CHECKPOINT, Entry, Log, events_of
from opfor.engine.record.reading import MALFORMED
from opfor.maps.errors import InputError


class Frame(NamedTuple):
    """An entry's events, and the world after it."""

    entry: int
    events: list[Event]
    world: World


def frames(log: Log, since: int = 0) -> Iterator[Frame]:
    """The timeline as the player may see it, from the checkpoint before the entry `since`.

    Secrets are left out until the game is over.
    """
    timeline, side = log.since_checkpoint(since), log.setup.info.player
    over = is_over(log)
    world = World.blank(log.setup)
    for entry in timeline:
        try:
            world = world_after(entry, world)
            events = events_of(entry, log.setup.info.id.partition("/")[0])
            check_figures(world)
        except MALFORMED as error:
            raise InputError(f"line {entry['id'] + 1} is damaged ({error}).") from None
        yield Frame(entry["id"], events if over else visible(events, side), world if over else world.seen_by(side))


def world_after(entry: Entry, world: World) -> World:
    """The world after an entry, given the one before it."""
    if entry["entry"] == CHECKPOINT:
        return apply_changes(World.blank(world.setup), entry["world"])
    return apply_changes(world, entry["changes"]) if entry.get("changes") else world


def check_figures(world: World) -> None:
    """Raises an error if a logged world has a figure somewhere that is not on its board."""
    if any(world.board.locate(at) != at for figure in world.figures.values() for at in figure.footprint):
        raise ValueError("a figure is off the board")


def is_over(log: Log) -> bool:
    last = next(log.backwards(), None)
    return last is not None and "result" in last.get("changes", {}).get("values", {})


def visible(events: Iterable[Event], side: str) -> list[Event]:
    return [event for event in events if event.seen_by in (None, side)]
