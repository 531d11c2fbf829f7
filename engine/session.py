"""A game in progress: it takes the player's inputs, keeps the log, and can undo, redo and resume."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from opfor.engine import corrections
from opfor.engine.dice import AppDice
from opfor.engine.draft import Draft
from opfor.engine.events import Event
from opfor.engine.log import ANSWER, REDO, UNDO, Entry, Log, input_of, is_players
from opfor.engine.questions import PLAYER, Answer, Correction, Option, Question
from opfor.engine.replay import Disagreement, Follower, checkpoint_state, visible
from opfor.engine.saves import Save
from opfor.engine.state import Answerer, Input, Pause, State, Step
from opfor.engine.trackers import REAL
from opfor.engine.world import World
from opfor.maps.errors import InputError


class Session:
    """`policies` answers for the sides that the player does not play. With no `save`, the log stays in memory.

    Each method that changes the game returns the events that the player has not yet seen. If it raises, nothing
    has changed, in memory or on disk.
    """

    pause: Pause

    def __init__(self, log: Log, policies: Answerer, save: Save | None = None) -> None:
        self.log, self.save, self._policies = log, save, policies
        self.side = log.setup.sheet.player
        self.notices: list[str] = save.notices if save else []
        """Things to tell the player that are no part of the game."""
        self._dice = AppDice(log.header["seed"])
        self.opening = self._atomically(self._restore)

    @property
    def world(self) -> World:
        """As the player may see it."""
        return self.pause.world.seen_by(self.side)

    @property
    def question(self) -> Question | None:
        """None once the game is over."""
        return self.pause.question

    @property
    def can_undo(self) -> bool:
        return any(map(is_players, self.log.backwards()))

    def answer(self, option: Option) -> list[Event]:
        self._pending().check(option, reported=True)
        return self._give(Answer(option, PLAYER))

    def correct(self, text: str) -> list[Event]:
        self._pending()
        return self._give(corrections.read(self.world, text))

    def leave_to_chance(self) -> list[Event]:
        """Have the app roll or draw, this once, what the player would have."""
        if (question := self._pending()).side is not None:
            raise InputError("there is nothing to roll or draw just now.")
        return self._give(Answer(self._dice.outcome(question, self.pause.world.turn, self.pause.times_asked), PLAYER))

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

    def _give(self, given: Answer | Correction) -> list[Event]:
        seen = len(visible(self.pause.events, self.side))
        return self._atomically(lambda: self._run(self.pause.state, (), given))[seen:]

    def _rewind(self, to: int, why: str, given: Input | None = None) -> list[Event]:
        def rewind() -> list[Event]:
            self.log.rewind(to, why)
            return self._restore(given)

        return self._atomically(rewind)

    def _restore(self, given: Input | None = None) -> list[Event]:
        while True:
            entries = self.log.since_checkpoint()
            try:
                return self._run(checkpoint_state(self.log, entries[0] if entries else None), entries, given)
            except Disagreement as disagreement:
                if not (agreed := self.log.parent(disagreement.entry)):
                    raise InputError(f"the log cannot be resumed: {disagreement}") from None
                self.notices.append(f"The rules disagree with the log at {disagreement} Going on from just before.")
                self.log.rewind(agreed, "rules")

    def _run(self, state: State, logged: Sequence[Entry], given: Input | None) -> list[Event]:
        """Follow the `logged` entries, then take `given`, then go on as far as the game can without the player."""
        scribe, waiting = _Scribe(self.log, logged), [given]

        def answerer(question: Question, draft: Draft) -> Input | None:
            if scribe.left:
                return scribe.answer(question, draft)
            if waiting[0] is not None:
                first, waiting[0] = waiting[0], None
                return first
            if question.side is None:
                return None if question.kind in draft[REAL] else self._dice(question, draft)
            return self._policies(question, draft)

        self.pause = scribe.run(state, answerer)
        return visible([*scribe.events, *self.pause.events], self.side)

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


class _Scribe(Follower):
    """Follows the log while it lasts, and writes it from there on."""

    def __init__(self, log: Log, logged: Sequence[Entry]) -> None:
        super().__init__(logged)
        self.log, self.events = log, list[Event]()

    def entry(self, kind: str, fields: dict[str, Any]) -> None:
        if self.left:
            super().entry(kind, fields)
        else:
            self.log.append(kind, fields)

    def stepped(self, step: Step, before: World, after: World, events: Sequence[Event]) -> None:
        if not self.left:
            self.events += events
        super().stepped(step, before, after, events)
