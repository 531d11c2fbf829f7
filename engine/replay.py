"""Reading a log back: viewing it, which runs no rule, and following it with today's rules."""

from __future__ import annotations

import json
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from opfor.engine.draft import Draft
from opfor.engine.events import WORDING, Event
from opfor.engine.log import ANSWER, CHECKPOINT, CORRECTION, STEP, Entry, EntryMaker, Log, events_of, input_of
from opfor.engine.questions import PLAYER, Answer, Question
from opfor.engine.saves import MALFORMED
from opfor.engine.state import Answerer, Input, Pause, State
from opfor.engine.steps import advance
from opfor.engine.world import World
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
    timeline, side = log.since_checkpoint(since), log.setup.sheet.player
    over = is_over(log)
    world = World.blank(log.setup)
    for entry in timeline:
        try:
            changes = (
                entry["changes"] if entry["entry"] == STEP else entry.get("world") if entry is timeline[0] else None
            )
            world = world.changed(changes) if changes else world
            events = events_of(entry)
            check_figures(world)
        except MALFORMED as error:
            raise InputError(f"line {entry['id'] + 1} is damaged ({error}).") from None
        yield Frame(entry["id"], events if over else visible(events, side), world if over else world.seen_by(side))


def check_figures(world: World) -> None:
    """Raises an error if a logged world has a figure somewhere that is not on its board."""
    if any(world.board.locate(at) != at for figure in world.figures.values() for at in figure.footprint):
        raise ValueError("a figure is off the board")


def is_over(log: Log) -> bool:
    last = next(log.backwards(), None)
    return last is not None and "result" in last.get("changes", {}).get("values", {})


def visible(events: Iterable[Event], side: str) -> list[Event]:
    return [event for event in events if event.seen_by in (None, side)]


class Disagreement(Exception):
    """Today's rules do not do what the log says."""

    def __init__(self, entry: Entry, what: str) -> None:
        super().__init__(f"line {entry['id'] + 1}: {what}")
        self.entry = entry


class Follower(EntryMaker):
    """Answers from logged entries, and holds what the rules do to them. Raises `Disagreement`."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.left = deque(entries)
        self._unfinished: Entry | None = None
        """The last entry taken from the log, if it was a correction."""

    def answer(self, question: Question, draft: Draft) -> Input | None:
        if not self.left:
            return None
        entry = self.left[0]
        if entry["entry"] not in (ANSWER, CORRECTION) or entry["key"] != question.key:
            raise Disagreement(entry, f"the rules now ask something else here: {question.prompt}")
        given = input_of(entry)
        if isinstance(given, Answer):
            try:
                question.check(given.option, reported=given.by == PLAYER)
            except InputError as error:
                raise Disagreement(entry, f"the answer {given.option.name!r} is no longer legal: {error}") from None
        return given

    def entry(self, kind: str, fields: dict[str, Any]) -> None:
        if not self.left:
            return
        logged = self.left[0]
        if logged["entry"] != kind or _substance(logged) != _substance(fields):
            raise Disagreement(logged, f"the rules now give another result for {logged.get('step', 'this entry')!r}.")
        self._unfinished = logged if kind == CORRECTION else None
        self.left.popleft()

    def run(self, state: State, answerer: Answerer | None = None) -> Pause:
        """Advance from `state`. An entry that the rules choke on is a disagreement too."""
        try:
            pause = advance(state, answerer or self.answer, self)
        except MALFORMED as error:
            if not (blamed := self._unfinished or next(iter(self.left), None)):
                raise
            raise Disagreement(blamed, f"the rules cannot follow the log here ({error}).") from None
        if self.left:
            raise Disagreement(self.left[0], "the rules now end the game before this.")
        return pause


def _substance(entry: Entry) -> str:
    """What must match. Wording may change from release to release, but for the reason that a result stores."""
    events = [{key: value for key, value in event.items() if key not in WORDING} for event in entry.get("events", ())]
    changes = dict(entry.get("changes") or entry.get("world") or {})
    if "result" in changes.get("values", {}):
        changes["values"] = changes["values"] | {"result": changes["values"]["result"][0]}
    return json.dumps([events, changes], sort_keys=True)


def checkpoint_state(log: Log, entry: Entry | None) -> State:
    """The state at a checkpoint, or at the start. Facts and labels that today's rules have added are filled in."""
    setup, today = log.setup, log.setup.mission
    if not today.data.facts.keys() <= setup.data.facts.keys():
        setup = replace(setup, data=today.data.with_facts(setup.data.facts))
    if setup.sheet != today.sheet:
        setup = replace(setup, sheet=today.sheet)
    world = World.blank(setup)
    if entry is None or entry["entry"] != CHECKPOINT:
        return State(world)
    try:
        return State(world.changed(entry["world"]))
    except MALFORMED as error:
        raise Disagreement(entry, f"this checkpoint is damaged ({error}).") from None


def verify(log: Log) -> Disagreement | None:
    """Play the whole log again by today's rules, and return the first disagreement."""
    try:
        Follower(log.timeline()).run(checkpoint_state(log, None))
    except Disagreement as disagreement:
        return disagreement
    return None
