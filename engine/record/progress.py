"""How far the player has read. The log keeps it, so that no instruction is skipped or is shown as new twice.

A `SHOWN` entry marks a point of the timeline that was on the screen. It is `passed` once the player has moved on from
it. An answer of the player's passes everything before it, and needs no mark.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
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
SCREENFUL = 16
"""The lines of small print that a phone has room for. The sizes below are in those lines too."""
QUESTION = 9
"""A question about a roll, with its answers."""
_ORDER, _WOUND, _LETTERS = 2.5, 1.45, 32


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
    """How much there is to read: the number of the enemy's orders, and about how many lines it all takes."""

    orders: int
    lines: float


def load_of(events: Iterable[Event], world: World) -> Load:
    """An order's attacks on one target take one line between them, and so do the wounds that they deal."""

    def is_an_enemy(figure: str) -> bool:
        return getattr(world.figures.get(figure), "side", "") != world.setup.info.player

    orders: list[list[Acted]] = []
    outcomes: dict[tuple[object, ...], float] = {}
    acting, notes = "", 0.0
    for event in events:
        if isinstance(event, Acted) and is_an_enemy(event.figure):
            orders, acting = orders + [[]] * (event.figure != acting), event.figure
            orders[-1].append(event)
        elif isinstance(event, Deactivated):
            notes += _ORDER * (not acting and not event.idle and is_an_enemy(event.figure))  # it holds
            acting = ""
        elif isinstance(event, Attacked):
            outcomes[len(orders), event.figure, event.target] = event.told
        elif isinstance(event, Wounded | Killed | Placed):
            outcomes[len(orders), type(event), event.who, getattr(event, "text", "")] = _WOUND
        elif isinstance(event, Noted) and event.text:
            notes += 1 if isinstance(event, Remarked) else 1 + len(event.text) // (1.5 * _LETTERS)
        elif isinstance(event, TurnStarted | PhaseStarted):
            notes += 1
    return Load(len(orders), sum(map(_lines, orders)) + sum(outcomes.values()) + notes)


def _lines(order: Sequence[Acted]) -> float:
    """Steps in one direction, or like attacks, make one phrase, which also has a count and a square."""
    phrases = [text for text, _ in groupby(act.text for act in order if act.do != "turn")]
    letters = sum(len(f"2 {text} to A1, ") for text in phrases)
    return max(_ORDER, 2.2 + 0.9 * (letters // _LETTERS))
