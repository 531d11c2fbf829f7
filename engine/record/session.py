"""A game in progress: it takes the player's inputs, keeps the log, and can undo, redo and resume."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

from opfor.engine.core import Answer, Draft, Option, Question, World
from opfor.engine.core.chance import AppDice
from opfor.engine.core.draft import Answerer
from opfor.engine.core.events import Event
from opfor.engine.core.questions import PLAYER, Correction
from opfor.engine.core.state import Input, Pause, State, Step
from opfor.engine.core.steps import advance
from opfor.engine.core.trackers import REAL
from opfor.engine.core.world import TRACKER_NAMES
from opfor.engine.record.following import (
    Disagreement,
    Follower,
    checkpoint_state,
    follow_from_the_start,
    follow_loosely,
)
from opfor.engine.record.log import ANSWER, REDO, UNDO, Entry, Log, Writer, input_of, is_players
from opfor.engine.record.migrations import migrated
from opfor.engine.record.reading import MALFORMED
from opfor.engine.record.replay import check_figures, visible
from opfor.engine.record.resuming import NEW_RULES, catch_up, split_by_rules
from opfor.engine.tactics import corrections
from opfor.maps.errors import InputError

RULES_CHANGED = "A rule has changed since this turn was saved. Play goes on from the board as you left it."


class Save(Protocol):
    """Where a session keeps its log."""

    path: Path
    notices: list[str]

    def sync(self, log: Log) -> None:
        """Store the log's new entries, all or none."""

    def close(self) -> None:
        """Let other processes open it."""

    def discard(self) -> None:
        """Delete it, and close it."""


class Session:
    """A player's game. `policies` answers for the other sides. With no `save`, the log stays in memory.

    Each method that changes the game returns the events that the player has not yet seen. If it raises, nothing
    has changed, in memory or on disk.
    """

    pause: Pause

    def __init__(self, log: Log, policies: Answerer, save: Save | None = None) -> None:
        self.log, self.save, self._policies = log, save, policies
        self.side = log.setup.info.player
        self.notices: list[str] = save.notices if save else []
        """Things to tell the player that are no part of the game."""
        self._dice = AppDice(log.header["seed"])
        self._caught_up_at: int | None = None
        """The id of the last entry that was written under other rules, if one of this turn's was."""
        self._told: set[str] = set()
        self.opening = self._atomically(self._restore)

    @property
    def world(self) -> World:
        """The world as the player may see it."""
        return self.pause.world.seen_by(self.side)

    @property
    def question(self) -> Question | None:
        """The question that awaits the player, or None once the game is over."""
        return self.pause.question

    @property
    def can_undo(self) -> bool:
        return any(map(is_players, self.log.backwards()))

    def answer(self, option: Option) -> list[Event]:
        self._pending().check(option, reported=True)
        return self.give(Answer(option, PLAYER))

    def correct(self, text: str) -> list[Event]:
        self._pending()
        return self.give(corrections.read(self.world, text))

    def leave_to_chance(self) -> list[Event]:
        """Have the app roll or draw, this once, what the player would have."""
        if (question := self._pending()).side is not None:
            raise InputError("there is nothing to roll or draw just now.")
        return self.give(Answer(self._dice.outcome(question, self.pause.world.turn, self.pause.times_asked), PLAYER))

    def undo(self) -> list[Event]:
        """Go back to just before the player's last input."""
        last = next(filter(is_players, self.log.backwards()), None)
        if last is None:
            raise InputError("there is nothing to undo.")
        return self._rewind(self.log.parent(last), UNDO)

    def redo(self) -> list[Event]:
        if not self.log.redoable:
            raise InputError("there is nothing to redo.")
        return self._rewind(self.log.redoable[-1], REDO)

    def overrule(self, entry: Entry, name: str) -> list[Event]:
        """Go back to a policy's answer, and give one that it tied with instead."""
        taken = input_of(entry) if entry["entry"] == ANSWER else None
        if not isinstance(taken, Answer) or name not in dict(taken.ties):
            raise InputError("that was not one of the tied options.")
        ties = (*(tie for tie in taken.ties if tie[0] != name), (taken.option.name, "the first choice"))
        why = f"You took another tied option: {dict(taken.ties)[name]}."
        return self._rewind(
            self.log.parent(entry), "tie", taken._replace(option=Option.named(name), by=PLAYER, why=why, ties=ties)
        )

    def close(self) -> None:
        if self.save:
            self.save.close()

    def _pending(self) -> Question:
        if self.pause.question is None:
            raise InputError("the game is over. Undo to go back into it.")
        return self.pause.question

    def give(self, given: Answer | Correction) -> list[Event]:
        """Take an input that has been checked."""
        seen = len(visible(self.pause.events, self.side))
        return self._atomically(lambda: self._run(self.pause.state, (), given))[seen:]

    def _rewind(self, to: int, why: str, given: Input | None = None) -> list[Event]:
        def rewind() -> list[Event]:
            self.log.rewind(to, why)
            return self._restore(given)

        return self._atomically(rewind)

    def _restore(self, given: Input | None = None) -> list[Event]:
        while True:
            try:
                return self._follow_the_log(given)
            except Disagreement as damage:
                if not (sound := self.log.parent(damage.entry)):
                    raise InputError(f"the log cannot be resumed: {damage}") from None
                self.notices.append(f"The log cannot be followed at {damage} Going on from just before.")
                self.log.rewind(sound, "rules")

    def _follow_the_log(self, given: Input | None) -> list[Event]:
        """Follow this turn's entries step by step or, failing that, by what the player saw and said.

        If today's rules give another game, play goes on from the board that the entries record.
        """
        log, self._caught_up_at = self.log, None
        entries = migrated(log.since_checkpoint(), log.setup, log.playable_setup)
        state, (*earlier, latest) = self._start_of_turn(entries), split_by_rules(entries)
        for part in earlier:
            state = self._catch_up(state, part)
        try:
            return self._run(state, latest, given)
        except Disagreement as disagreement:
            suspect = disagreement.entry
        if followed := follow_loosely(state, latest, log.setup):
            state, recorded, untold = followed
            if untold is not None:
                Writer(log).stepped(Step(Draft.emit), recorded, state.world, untold)
        else:
            state, self._caught_up_at = self._catch_up(state, latest, suspect), log.head
            self._tell_once(RULES_CHANGED)
        return self._run(state, (), given)

    def _start_of_turn(self, entries: Sequence[Entry]) -> State:
        """If the checkpoint has a tracker that today's rules do not know, the earlier turns are played again."""
        state = checkpoint_state(self.log, entries[0] if entries else None)
        if unknown_names := [name for name in state.world.values if name not in TRACKER_NAMES and ":" not in name]:
            try:
                return follow_from_the_start(self.log, list(self.log.backwards(self.log.parent(entries[0])))[::-1])
            except Disagreement:
                self._tell_once(
                    f"Today's rules no longer keep this game's {', '.join(unknown_names)}. Check the board."
                )
        return state

    def _tell_once(self, notice: str) -> None:
        self.notices += [notice] * (notice not in self._told)
        self._told.add(notice)

    def _catch_up(self, state: State, entries: Sequence[Entry], suspect: Entry | None = None) -> State:
        def improvise(question: Question, draft: Draft) -> Input | None:
            return self._dice(question, draft) or self._policies(question, draft)

        try:
            state = catch_up(state, entries, improvise)
            check_figures(state.world)
            advance(state, lambda *_: None)  # so that a board which the rules choke on is found out here
        except MALFORMED as error:
            raise Disagreement(suspect or entries[0], f"the rules cannot go on from there ({error}).") from None
        return state

    def _run(self, state: State, logged: Sequence[Entry], given: Input | None) -> list[Event]:
        """Follow the `logged` entries, then take `given`, then go on as far as the game can without the player."""
        recorder, waiting = _FollowerThenWriter(self.log, logged, self._caught_up_at), [given]

        def answerer(question: Question, draft: Draft) -> Input | None:
            if recorder.left:
                return recorder.answer(question, draft)
            if waiting[0] is not None:
                first, waiting[0] = waiting[0], None
                return first
            if question.side is None:
                return None if question.kind in draft[REAL] else self._dice(question, draft)
            return self._policies(question, draft)

        self.pause = recorder.run(state, answerer)
        return visible([*recorder.events, *self.pause.events], self.side)

    def _atomically(self, change: Callable[[], list[Event]]) -> list[Event]:
        pause, length = getattr(self, "pause", None), len(self.log.entries)
        try:
            events = change()
            if self.save:
                self.save.sync(self.log)
        except BaseException:
            self.log.forget_after(length)
            if pause:
                self.pause = pause
            raise
        return events


class _FollowerThenWriter(Follower):
    """A recorder that follows the logged entries while they last, and then appends new ones."""

    def __init__(self, log: Log, logged: Sequence[Entry], caught_up_at: int | None) -> None:
        super().__init__(logged)
        self.log, self.events, self._caught_up_at = log, list[Event](), caught_up_at

    def entry(self, kind: str, fields: dict[str, Any]) -> None:
        if self.left:
            super().entry(kind, fields)
        else:
            self.log.append(kind, fields | {NEW_RULES: True} if self.log.head == self._caught_up_at else fields)

    def stepped(self, step: Step, before: World, after: World, events: Sequence[Event]) -> None:
        if not self.left:
            self.events += events
        super().stepped(step, before, after, events)
