"""What a screen may show of an unfinished game: to one player, or to two people who share it."""

import secrets
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, takewhile
from typing import Any

from opfor.app.service.status import value_in_words
from opfor.engine.core import Tracker, World
from opfor.engine.core.events import Event
from opfor.engine.record.log import ANSWER, Entry, Log
from opfor.engine.record.progress import Point
from opfor.engine.record.replay import Frame, frames, is_over, visible
from opfor.maps.names import pick

HUMAN, NEUTRALS_ONLY = "human", "neutrals-only"
"""In place of a policy: a person plays the other side. The second is its name in a mission that has neutrals to run."""
ONLOOKERS = "onlookers"
"""In place of a side: those who may know only what both sides know."""


def new_seed() -> int:
    """A random seed: too large to be guessed from the dice in a shared log, and small enough for any JSON reader."""
    return secrets.randbits(52)


def two_people(log: Log) -> bool:
    return log.header.get("policy") in (HUMAN, NEUTRALS_ONLY)


def audience(log: Log) -> str:
    """The side whose secrets the screen may show. With two people at it, that is neither."""
    return ONLOOKERS if two_people(log) else log.setup.info.player


def shown_events(log: Log, events: Iterable[Event]) -> list[Event]:
    return visible(events, audience(log))


def shown_frames(log: Log, since: int = 0) -> Iterator[Frame]:
    """The timeline as the screen may show it, from the checkpoint before the entry `since`."""
    if not two_people(log) or is_over(log):
        return frames(log, since)
    return (Frame(f.entry, visible(f.events, ONLOOKERS), f.world.seen_by(ONLOOKERS)) for f in frames(log, since))


def world_at(log: Log, point: Point) -> World:
    """The board that the screen may show at a point of the timeline, but for a step that was unfinished there."""
    earlier = takewhile(lambda frame: frame.entry <= point.entry, shown_frames(log, point.entry))
    return next((frame.world for frame in deque(earlier, 1)), World.blank(log.setup))


def secret_keepers(log: Log) -> list[str]:
    """The sides that people play, and that may have secrets to be reminded of."""
    info = log.setup.info
    played = (info.player, info.opponent) if two_people(log) else (info.player,)
    return [side for side in played if _secret_trackers(log, side)]


def _secret_trackers(log: Log, side: str) -> list[Tracker[Any]]:
    """A side's secret trackers, without those that are only the rules' bookkeeping."""
    trackers = log.playable_setup.rules.trackers.values()
    return [tracker for tracker in trackers if tracker.owner == side and tracker.guess]


def secrets_in_words(log: Log, world: World, side: str) -> list[str]:
    lines = []
    for tracker in _secret_trackers(log, pick("side", side, secret_keepers(log))):
        if tracker.words:
            lines += tracker.words(world)
        elif value := world[tracker]:
            if isinstance(value, tuple):
                value = tuple(world.who(world.figures[item]) if item in world.figures else item for item in value)
            words = " ".join(word.upper() if len(word) == 1 else word for word in tracker.name.split("-"))
            lines.append(f"{tracker.label or words[0].upper() + words[1:]}: {value_in_words(world, value)}.")
    return lines or ["There is no secret to keep just now."]


def public_numbers(log: Log) -> list[int]:
    """For each entry's id, the number that a page is given in its place, since gaps between ids betray secrets.

    It counts the visible entries up to that one.
    """
    side = audience(log)
    return list(accumulate((_is_visible(entry, side) for entry in log.entries), initial=0))


def entry_numbered(log: Log, number: int) -> Entry | None:
    """The timeline's entry that has one of the `public_numbers`."""
    numbers = public_numbers(log)
    return next((entry for entry in log.timeline() if numbers[entry["id"]] == number > numbers[entry["id"] - 1]), None)


def _is_visible(entry: Entry, side: str) -> bool:
    if entry["entry"] == ANSWER:
        return bool(entry.get("figure") and entry.get("seen_by") in (None, side))
    return any(event.get("seen_by") in (None, side) for event in entry.get("events", ()))


def hidden_trackers(log: Log) -> set[str]:
    return {name for name, owner in log.setup.info.secrets.items() if owner != audience(log)}


def public_changes(log: Log, changes: Mapping[str, Any]) -> dict[str, Any]:
    hidden = log.setup.info.hidden_from[audience(log)]
    values = {name: value for name, value in changes.get("values", {}).items() if name not in hidden}
    public = {**changes, "values": values}
    return {part: change for part, change in public.items() if part != "values" or values}
