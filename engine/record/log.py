"""The log, which is also the save: a header, then entries that are only ever appended.

Each entry follows the one before it, except that a rewind makes an earlier one the latest again. The entries that
lead to the latest are the timeline.
"""

from __future__ import annotations

import json
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from importlib.metadata import entry_points
from typing import Any

from pydantic import TypeAdapter

from opfor.engine.content.mission import Mission, mission_of
from opfor.engine.core import Answer, Option, Question, Setup, World
from opfor.engine.core.data import with_tuples
from opfor.engine.core.events import EVENT_KINDS, Decided, Event, Noted, decided
from opfor.engine.core.questions import PLAYER, Correction
from opfor.engine.core.state import Input, Recorder, Step
from opfor.engine.record.changes import changes_between
from opfor.engine.record.header import setup_from_json, setup_to_json, with_rules
from opfor.engine.record.migrations import rules_version

FORMAT = 2
CHECKPOINT, ANSWER, CORRECTION, STEP, REWIND = "checkpoint", "answer", "correction", "step", "rewind"
SHOWN = "shown"
"""The kind of entry that says how far the player has read. It is no part of the timeline."""
UNDO, REDO = "undo", "redo"

Entry = dict[str, Any]


class Log:
    def __init__(self, header: Mapping[str, Any], entries: Iterable[Entry] = ()) -> None:
        self.header = header
        self._start(entries)

    def _start(self, entries: Iterable[Entry]) -> None:
        self.entries: list[Entry] = []
        self.head = 0
        """The id of the timeline's latest entry."""
        self.redoable: list[int] = []
        self._parents = [0]
        for entry in entries:
            self._follow(entry)

    @classmethod
    def new(cls, setup: Setup, seed: int, **details: Any) -> Log:
        log = cls({"opfor": "log", "format": FORMAT, "mission": setup.info.id, "seed": seed, **details})
        log.header = {**log.header, "rules": rules_version(setup), **setup_to_json(setup)}
        log.setup = log.playable_setup = setup
        return log

    @cached_property
    def setup(self) -> Setup:
        """The set-up as it was stored, which is enough to view the game."""
        return setup_from_json(self.header)

    @cached_property
    def playable_setup(self) -> Setup:
        """The set-up with today's rules. Raises `InputError` if its mission is gone."""
        return with_rules(self.setup, self.header)

    @property
    def mission(self) -> Mission:
        return mission_of(self.playable_setup)

    def append(self, kind: str, fields: Mapping[str, Any]) -> None:
        self._follow({"id": len(self.entries) + 1, "entry": kind, **fields})

    def rewind(self, to: int, why: str) -> None:
        self.append(REWIND, {"to": to, "why": why})

    def forget_after(self, length: int) -> None:
        """Drop entries that could not be saved."""
        self._start(self.entries[:length])

    def parent(self, entry: Entry) -> int:
        return self._parents[int(entry["id"])]

    def backwards(self, head: int | None = None) -> Iterator[Entry]:
        """The timeline, latest first."""
        number = self.head if head is None else head
        while number:
            yield self.entries[number - 1]
            number = self._parents[number]

    def timeline(self) -> list[Entry]:
        return list(self.backwards())[::-1]

    def since_checkpoint(self, before: int | None = None) -> list[Entry]:
        """The timeline from its last checkpoint, or from the last that is not after the entry `before`."""
        entries = []
        for entry in self.backwards():
            entries.append(entry)
            if entry["entry"] == CHECKPOINT and (before is None or entry["id"] <= before):
                break
        return entries[::-1]

    def branch(self, at: int, **details: Any) -> Log:
        """A new log of the timeline up to an entry, with other `details` in its header."""
        kept = reversed(list(self.backwards(at)))
        header = {key: value for key, value in self.header.items() if key != "tree"}
        return Log(header | details, renumbered(kept))

    def lines(self, start: int = 0) -> str:
        """The file's text from line `start` on. Line 0 is the header."""
        items = [self.header, *self.entries] if start == 0 else self.entries[start - 1 :]
        return "".join(json.dumps(item, separators=(",", ":")) + "\n" for item in items)

    def _follow(self, entry: Entry) -> None:
        self.entries.append(entry)
        self._parents.append(self.head)
        if entry["entry"] == SHOWN:
            return
        if entry["entry"] != REWIND:
            self.head = entry["id"]
            if is_players(entry):
                self.redoable.clear()
            return
        if entry["why"] == UNDO:
            self.redoable.append(self.head)
        else:
            del self.redoable[-1 if entry["why"] == REDO else 0 :]
        self.head = entry["to"]


def renumbered(timeline: Iterable[Entry]) -> Iterator[Entry]:
    return (entry | {"id": number} for number, entry in enumerate(timeline, 1))


def is_players(entry: Entry) -> bool:
    return bool(entry["entry"] == CORRECTION or entry.get("by") == PLAYER)


def input_of(entry: Entry) -> Input:
    if entry["entry"] == CORRECTION:
        return Correction(entry["do"], tuple(entry["args"]))
    extras = {name: with_tuples(entry[name]) for name in Answer._field_defaults if name in entry}
    return Answer(Option.named(entry["answer"]), entry["by"], **extras)


def events_of(entry: Entry, game_id: str = "") -> list[Event]:
    if entry["entry"] == ANSWER and entry.get("why") and isinstance(answer := input_of(entry), Answer):
        return [decided(answer, entry.get("figure", ""), entry.get("seen_by"))]
    return [read_event(event, game_id) for event in entry.get("events", ())]


class EntryMaker(Recorder):
    """Turns what a run does into entries."""

    @abstractmethod
    def entry(self, kind: str, fields: dict[str, Any]) -> None:
        """Take the next entry."""

    def checkpoint(self, world: World) -> None:
        stored = changes_between(World.blank(world.setup), world)
        self.entry(CHECKPOINT, {"rules": rules_version(world.setup), "world": stored})

    def given(self, question: Question, given: Input) -> None:
        if isinstance(given, Correction):
            self.entry(CORRECTION, {"key": question.key, "do": given.do, "args": given.args})
            return
        fields = {"key": question.key, "answer": given.option.name, "by": given.by}
        fields |= {
            name: value for name, unset in Answer._field_defaults.items() if (value := getattr(given, name)) != unset
        }
        if given.why and (figure := question.about(given.option)):
            fields["figure"] = figure
        if question.secret and question.side:
            fields["seen_by"] = question.side
        self.entry(ANSWER, fields)

    def stepped(self, step: Step, before: World, after: World, events: Sequence[Event]) -> None:
        told, changes = [e.to_json() for e in events if not isinstance(e, Decided)], changes_between(before, after)
        if told or changes:
            self.entry(
                STEP, {"step": getattr(step.run, "__name__", "").lstrip("_"), "events": told, "changes": changes}
            )


class Writer(EntryMaker):
    def __init__(self, log: Log) -> None:
        self.log = log

    def entry(self, kind: str, fields: dict[str, Any]) -> None:
        self.log.append(kind, fields)


def read_event(saved: Mapping[str, Any], game_id: str = "") -> Event:
    """A logged event. One of a game's own kinds comes back as a note, unless that game is named and is loaded."""
    kinds = (kind for kind in EVENT_KINDS.get(saved["event"], ()) if kind.__module__.startswith(_homes(game_id)))
    if kind := next(kinds, None):
        try:
            return _adapter(kind).validate_python(saved)
        except ValueError:
            if kind.__module__ == Event.__module__:  # a game's own kinds may change from release to release
                raise
    return _adapter(Noted).validate_python({"text": "", **saved})


@cache
def _homes(game_id: str) -> tuple[str, ...]:
    return Event.__module__, *(point.module for point in entry_points(group="opfor.games", name=game_id))


@cache
def _adapter(kind: type[Event]) -> TypeAdapter[Event]:
    return TypeAdapter(kind)
