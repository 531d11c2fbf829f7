"""Following a log with today's rules, to see whether they give the game that it records."""

import json
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from opfor.engine.core import Answer, Draft, Question, Setup, World
from opfor.engine.core.draft import Answerer
from opfor.engine.core.events import Acted, Attacked, Decided, DoorOpened, Event, Exited, Killed, Placed, Wounded
from opfor.engine.core.questions import PLAYER
from opfor.engine.core.state import Input, Pause, Recorder, State, Step
from opfor.engine.core.steps import advance
from opfor.engine.core.world import RESULT
from opfor.engine.record.header import POSITION
from opfor.engine.record.log import ANSWER, CHECKPOINT, CORRECTION, STEP, Entry, EntryMaker, Log, events_of, input_of
from opfor.engine.record.migrations import migrated
from opfor.engine.record.reading import MALFORMED
from opfor.engine.record.replay import world_after
from opfor.maps.errors import InputError

WORDING = frozenset({"text", "who", "whom", "source", "verdict"})
"""The fields of an event that may be reworded without the rules having changed."""
_SEEN_EVENTS = Acted, Attacked, Wounded, Killed, Exited, Placed, DoorOpened


class Disagreement(Exception):
    """Today's rules do not do what the log says."""

    def __init__(self, entry: Entry, what: str) -> None:
        super().__init__(f"line {entry['id'] + 1}: {what}")
        self.entry = entry


class Follower(EntryMaker):
    """A recorder that answers from logged entries, and raises `Disagreement` if a step differs from the log."""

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
        if logged["entry"] != kind or _without_wording(logged) != _without_wording(fields):
            raise Disagreement(logged, f"the rules now give another result for {logged.get('step', 'this entry')!r}.")
        self._unfinished = logged if kind == CORRECTION else None
        self.left.popleft()

    def run(self, state: State, answerer: Answerer | None = None, last_turn: int | None = None) -> Pause:
        """Advance from `state`. An entry that the rules choke on is a disagreement too."""
        try:
            pause = advance(state, answerer or self.answer, self, last_turn)
        except MALFORMED as error:
            if not (blamed := self._unfinished or next(iter(self.left), None)):
                raise
            raise Disagreement(blamed, f"the rules cannot follow the log here ({error}).") from None
        if self.left:
            raise Disagreement(self.left[0], "the rules now end the game before this.")
        return pause


def _without_wording(entry: Entry) -> str:
    """The part of an entry that must match, which is all but its wording."""
    events = [{key: value for key, value in event.items() if key not in WORDING} for event in entry.get("events", ())]
    changes = dict(entry.get("changes") or entry.get("world") or {})
    if "result" in changes.get("values", {}):
        changes["values"] = changes["values"] | {"result": changes["values"]["result"][0]}
    return json.dumps([events, changes], sort_keys=True)


class _Spectator(Recorder):
    """A recorder of what a player would have seen: the events and the boards."""

    def __init__(self, look: Callable[[World], str]) -> None:
        self.look, self.events = look, list[Event]()
        self.boards: dict[str, int | None] = {}
        """Each board, and the number of events by the last step that ended on it."""

    def stepped(self, step: Step, before: World, after: World, events: Sequence[Event]) -> None:
        self.events += (event for event in events if not isinstance(event, Decided))
        self.boards[self.look(after)] = len(self.events)


class Followed(NamedTuple):
    state: State
    recorded: World
    """The last world in the entries."""
    untold: list[Event] | None
    """If a step has been split or joined, so that `state` has another board, the events in between."""


def follow_loosely(state: State, entries: Sequence[Entry], stored: Setup) -> Followed | None:
    """Follow one turn's entries, comparing only what the player said and saw: answers, boards and actions.

    Returns None if the game goes otherwise.
    """
    inputs, look = deque(entry for entry in entries if "key" in entry), _players_picture(stored, state.world.setup)
    spectator, recorded, boards = _Spectator(look), state.world, set[str]()

    def answer(question: Question, draft: Draft) -> Input | None:
        spectator.boards.setdefault(look(draft), None)
        fits = inputs and inputs[0]["key"] == question.key and is_legal(question, input_of(inputs[0]))
        return input_of(inputs.popleft()) if fits else None

    with suppress(*MALFORMED):
        spectator.boards[look(state.world)] = 0
        for entry in entries:
            boards |= {look(recorded)} if "key" in entry else set()
            recorded = world_after(entry, recorded)
        pause = advance(state, answer, spectator, last_turn=this_turn(state))
        logged = [event for entry in entries if entry["entry"] == STEP for event in events_of(entry)]
        same_events = _seen_events([*spectator.events, *pause.events])[: len(seen := _seen_events(logged))] == seen
        if same_events and not inputs and spectator.boards.keys() >= {*boards, last := look(recorded)}:
            told = spectator.boards[last]
            return Followed(
                pause.state,
                recorded,
                None if look(pause.state.world) == last else spectator.events[told:] * (told is not None),
            )
    return None


def _players_picture(stored: Setup, today: Setup) -> Callable[[World], str]:
    """A function that gives a world as the player sees it, leaving out what only one of the set-ups has a label for."""
    marks, labels = stored.info.marks.keys() & today.info.marks.keys(), set(stored.info.trackers.values())
    trackers = [today.rules.trackers[name] for name, label in today.info.trackers.items() if label in labels]

    def look(world: World) -> str:
        figures = {
            name: figure._replace(marks={mark: figure.marks[mark] for mark in marks & figure.marks.keys()})
            for name, figure in world.figures.items()
        }
        values = [world[tracker] for tracker in trackers]
        return json.dumps([figures, values, sorted(world.closed), world[RESULT][:1]], sort_keys=True)

    return look


def _seen_events(events: Iterable[Event]) -> list[str]:
    return [_without_wording({"events": [event.to_json()]}) for event in events if type(event) in _SEEN_EVENTS]


def is_legal(question: Question, given: Input) -> bool:
    try:
        if isinstance(given, Answer):
            question.check(given.option, reported=given.by == PLAYER)
    except InputError:
        return False
    return True


def this_turn(state: State) -> int:
    """The `last_turn` that makes `advance` play the turn under way or, between turns, the next."""
    return 0 if state.steps else state.world.turn + 1


def checkpoint_state(log: Log, entry: Entry | None) -> State:
    """The state at a checkpoint, or at the start."""
    world = World.blank(log.playable_setup)
    if entry is None or entry["entry"] != CHECKPOINT:
        return State(world)
    try:
        return State(world_after(entry, world))
    except MALFORMED as error:
        raise Disagreement(entry, f"this checkpoint is damaged ({error}).") from None


def follow_from_the_start(log: Log, entries: Sequence[Entry]) -> State:
    """The state after the first part of a timeline. Raises `Disagreement`."""
    entries = migrated(entries, log.setup, log.playable_setup)
    state = checkpoint_state(log, entries[0] if entries and POSITION in log.header else None)
    starts = [index for index, entry in enumerate(entries) if entry["entry"] == CHECKPOINT or not index]
    for start, end in pairwise([*starts, len(entries)]):
        try:
            state = Follower(entries[start:end]).run(state, last_turn=this_turn(state)).state
        except Disagreement:
            if not (followed := follow_loosely(state, entries[start:end], log.setup)):
                raise
            state = followed.state
    return state


def verify(log: Log) -> Disagreement | None:
    """Play the whole log again by today's rules, and return the first disagreement."""
    try:
        follow_from_the_start(log, log.timeline())
    except Disagreement as disagreement:
        return disagreement
    return None
