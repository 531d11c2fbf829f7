"""How far the player has read. The log keeps it, so that no instruction is skipped or is shown as new twice.

A `SHOWN` entry marks a point of the timeline that was on the screen. It is `passed` once the player has moved on from
it. An answer of the player's passes everything before it, and needs no mark.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice, takewhile
from typing import NamedTuple

from opfor.engine.core import World
from opfor.engine.core.events import (
    Acted,
    Activated,
    Attacked,
    Deactivated,
    Decided,
    Event,
    Killed,
    Noted,
    PhaseStarted,
    Placed,
    Remarked,
    TurnStarted,
    Wounded,
)
from opfor.engine.core.gate import SHEET
from opfor.engine.core.questions import PLAYER
from opfor.engine.record.log import ANSWER, CHECKPOINT, SHOWN, Log, events_of

BEGUN_AT = "begun_at"
"""The key in the header of a game that was played on from another: the last entry that it took over."""
SCREENFUL = 306
"""The room for orders on a phone, in pixels. The sizes below are what the page gives each thing, or near it."""
QUESTION = 170
"""A question about a roll, with its answers."""
_ORDER, _CARD, _COMMENT, _LINE = 48, 29, 21, 17
_LETTERS = 34
"""About how many fit on a line."""


class Point(NamedTuple):
    """A point of the timeline: after an entry, and after some `events` of the step that was waiting there."""

    entry: int = 0
    events: int = 0


def point_at(log: Log, pending: Sequence[Event]) -> Point:
    """The end of the timeline. A policy's reasons are not counted, since they are logged with its answers."""
    return Point(log.head, sum(not isinstance(event, Decided) for event in pending))


def mark(log: Log, point: Point, *, passed: bool, put_back: Sequence[str] = ()) -> None:
    log.append(SHOWN, {"to": point.entry, "beyond": point.events, "passed": passed, "put_back": [*put_back]})


def points(log: Log, *, passed: bool) -> Iterator[Point]:
    """The points that the player has been shown or, with `passed`, has moved on from. The latest comes first."""
    marks: dict[int, set[Point]] = {}
    for entry in log.entries:
        if entry["entry"] == SHOWN and (entry["passed"] or not passed):
            marks.setdefault(entry["to"], set()).add(Point(entry["to"], entry["beyond"]))
    after_an_answer = False
    for entry in log.backwards():
        here = marks.get(entry["id"], set())
        # A simulated game has no inputs, so only its last turn is news.
        starts = entry["id"] == log.header.get(BEGUN_AT) or ("player" in log.header and entry["entry"] == CHECKPOINT)
        yield from sorted(here or ({Point(entry["id"])} if after_an_answer or starts else ()), reverse=True)
        after_an_answer = entry["entry"] == ANSWER and entry["by"] == PLAYER and not entry["key"].startswith(SHEET)
    yield Point()


def events_since(log: Log, point: Point, pending: Sequence[Event]) -> list[tuple[int, Event]]:
    """The events after a point, secret ones too, each with the id of its entry. Those still `pending` have 0."""
    return events_between(log, point, None, pending)


def events_between(log: Log, start: Point, end: Point | None, pending: Sequence[Event]) -> list[tuple[int, Event]]:
    entries = reversed(list(takewhile(lambda entry: entry["id"] > start.entry, log.backwards())))
    game = log.setup.info.id.partition("/")[0]
    found = [(entry["id"], event) for entry in entries for event in events_of(entry, game)]
    found += [(0, event) for event in pending if not isinstance(event, Decided)]

    def before(point: Point) -> set[int]:
        logged = {index for index, (entry, _) in enumerate(found) if 0 < entry <= point.entry}
        later = (
            index for index, (_, event) in enumerate(found) if index not in logged and not isinstance(event, Decided)
        )
        return logged.union(islice(later, point.events))

    wanted = (before(end) if end else set(range(len(found)))) - before(start)
    return [found[index] for index in sorted(wanted)]


def put_backs(log: Log) -> list[list[str]]:
    """The lists of what to put back that the player has been given since their last input or Next, in order."""
    lists = []
    for entry in reversed(log.entries):
        if entry["entry"] == SHOWN and entry["passed"]:
            break
        if entry["entry"] == SHOWN and entry["put_back"]:
            lists.append(entry["put_back"])
    return lists[::-1]


def is_mid_order(log: Log, pending: Sequence[Event]) -> bool:
    """True if a figure has begun to act, and has not finished."""
    kinds = {Acted.__name__, Activated.__name__, Deactivated.__name__}
    logged = (event["event"] for entry in log.backwards() for event in reversed(entry.get("events", ())))
    names = chain((type(event).__name__ for event in reversed(pending)), logged)
    return next((name for name in names if name in kinds), "") == Acted.__name__


class Load(NamedTuple):
    """How much there is to read: the number of the enemy's orders, and about how much room it all takes."""

    orders: int
    room: int


def load_of(events: Sequence[Event], world: World) -> Load:
    """An order's attacks on one target share a line, and so do the wounds that they deal.

    An attack that the player has reported takes no room, since the page may leave it out.
    """

    def is_an_enemy(figure: str) -> bool:
        return getattr(world.figures.get(figure), "side", "") != world.setup.info.player

    orders: list[list[Acted]] = []
    shared: dict[tuple[object, ...], int] = {}
    acting, rest = "", 0
    for event in _up_to_the_next_turn(events):
        if isinstance(event, Acted) and is_an_enemy(event.figure):
            orders, acting = orders + [[]] * (event.figure != acting), event.figure
            orders[-1].append(event)
        elif isinstance(event, Deactivated):
            holds = not acting and not event.idle and is_an_enemy(event.figure)
            acting, rest = "", rest + _ORDER * holds
        elif isinstance(event, Attacked):
            shared[len(orders), event.figure, event.target] = _COMMENT * bool(event.told and event.faces)
        elif isinstance(event, Wounded | Killed):
            shared[len(orders), type(event), event.figure] = _CARD
        elif isinstance(event, Placed):
            shared[len(orders), event.who, event.text] = _CARD + _LINE * (not event.at)
        elif isinstance(event, Noted) and event.text:
            rest += (_COMMENT if isinstance(event, Remarked) else _CARD) + _LINE * (len(event.text) // (_LETTERS + 10))
        elif isinstance(event, TurnStarted | PhaseStarted):
            rest += _COMMENT
    return Load(len(orders), sum(map(_room_for, orders)) + sum(shared.values()) + rest)


def _up_to_the_next_turn(events: Sequence[Event]) -> Sequence[Event]:
    """A turn in which nobody has acted yet is left out, since its cards and rolls go with the question that follows."""
    last = max((index for index, event in enumerate(events) if isinstance(event, Acted | TurnStarted)), default=0)
    return events[:last] if events and isinstance(events[last], TurnStarted) else events


def _room_for(order: Sequence[Acted]) -> int:
    """Steps in one direction, or like attacks, make one phrase, which also has a count and a square."""
    told = (act.text for act in order if act.do != "turn" or act is order[-1])
    phrases = [text for text, _ in groupby(told)]
    lines = 1 + sum(len(f"2 {text} to A1") for text in phrases) // _LETTERS
    return max(_ORDER, 8 + _LINE * (1 + lines))
