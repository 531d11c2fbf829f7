"""A game in progress: it takes the player's inputs, keeps the log, and can undo, redo and resume."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice, takewhile
from pathlib import Path
from typing import Any, Protocol

from opfor.engine.core import Answer, Choose, Draft, Option, Question, World
from opfor.engine.core.chance import AppDice
from opfor.engine.core.draft import Answerer
from opfor.engine.core.events import Event, Reacted
from opfor.engine.core.questions import PLAYER, Correction
from opfor.engine.core.state import Input, Pause, State, Step
from opfor.engine.core.steps import advance
from opfor.engine.core.world import TRACKER_NAMES
from opfor.engine.record import progress
from opfor.engine.record.following import (
    Disagreement,
    Follower,
    checkpoint_state,
    follow_from_the_start,
    follow_loosely,
    is_legal,
)
from opfor.engine.record.log import ANSWER, CORRECTION, REDO, UNDO, Entry, Log, Writer, input_of, is_players
from opfor.engine.record.migrations import migrated
from opfor.engine.record.progress import Point
from opfor.engine.record.reading import MALFORMED
from opfor.engine.record.replay import check_figures, visible
from opfor.engine.record.resuming import NEW_RULES, catch_up, split_by_rules, taken_up
from opfor.engine.tactics import corrections, overruling
from opfor.engine.tactics.commands import END, Commands
from opfor.engine.tactics.put_back import put_back
from opfor.engine.tactics.sheets import Confirmation
from opfor.maps.errors import InputError

RULES_CHANGED = "A rule has changed since this turn was saved. Play goes on from the board as you left it."
NEXT = Option("next", label="next")
OVERRULED = "overruled"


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

    A `paced` game stops between the opponent's orders whenever there is enough to read, and its question is then
    `NEXT`. So the board is never ahead of the player, and the enemies still to act plan from what they correct.
    """

    pause: Pause

    def __init__(self, log: Log, policies: Answerer, save: Save | None = None, *, paced: bool = False) -> None:
        self.log, self.save, self._policies, self.paced = log, save, policies, paced
        self.side = log.setup.info.player
        self.notices: list[str] = save.notices if save else []
        """Things to tell the player that are no part of the game."""
        self.is_between_orders = False
        """True if the game has stopped only so that the player can carry out the orders so far."""
        self._dice = AppDice(log.header["seed"])
        self._caught_up_at: int | None = None
        """The id of the last entry that was written under other rules, if one of this turn's was."""
        self._told: set[str] = set()
        with self._atomically():
            self._restore()
            self._go_on()

    @property
    def world(self) -> World:
        """The world as the player may see it."""
        return self.pause.world.seen_by(self.side)

    @property
    def question(self) -> Question | None:
        """The question that awaits the player, or None once the game is over."""
        if self.is_between_orders:
            is_at_table = self.log.setup.mode.at_table
            return Choose(
                NEXT.do,
                self.side,
                "Carry that out on your board." if is_at_table else "Read that first.",
                [NEXT],
                default=NEXT,
            )
        return self.pause.question

    @property
    def can_undo(self) -> bool:
        return any(map(is_players, self.log.backwards()))

    @property
    def news(self) -> list[Event]:
        """The events that the player has not been shown."""
        return self._events_since(next(progress.points(self.log, passed=False)))

    def answer(self, option: Option) -> list[Event]:
        (question := self._pending()).check(option, reported=True)
        is_commanded = isinstance(question, Commands) and overruling.is_commanded(self.pause.world, question)
        if is_commanded and option == END:  # one order is the player's to give, and not the rest of the phase
            done = question.default if question.figure and question.default != END else None
            return self.give(Answer(done, PLAYER) if done else Correction(overruling.HAND_BACK))
        return self.move_on() if self.is_between_orders else self.give(Answer(option, PLAYER))

    def correct(self, text: str) -> list[Event]:
        self._pending()
        return self.give(corrections.read(self.world, text))

    def move_on(self) -> list[Event]:
        """Note that the player has read everything so far and, between orders, play the next ones."""
        with self._atomically():
            self._mark(passed=True)
            self._play_orders()
        return self.news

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

    def refuse(self, entry: Entry) -> list[Event]:
        """Go back to the order that begins with a policy's answer, and have the opponent take its next best."""
        refusal = overruling.refusal(self._figure_ordered(entry), self._events_from(entry), self.pause.world.figures)
        return self._rewind(self.log.parent(entry), OVERRULED, refusal)

    def command(self, entry: Entry, order: str = "") -> list[Event]:
        """Go back to the order that begins with a policy's answer, and ask the player for it instead.

        If they have typed an `order` already, and it cannot be read there, the game stays where it is.
        """
        self._figure_ordered(entry)
        return self._rewind(self.log.parent(entry), OVERRULED, Correction(overruling.COMMAND), order)

    def _events_from(self, entry: Entry) -> Iterator[Event]:
        start = Point(self.log.parent(entry))
        return (event for _, event in progress.events_since(self.log, start, self.pause.events))

    def _figure_ordered(self, entry: Entry) -> str:
        reactors = (event.figure for event in islice(self._events_from(entry), 2) if isinstance(event, Reacted))
        figure = entry.get("figure") or next(reactors, "")
        if entry["entry"] != ANSWER or not figure or entry.get("seen_by"):
            raise InputError("that is not an order of the opponent's.")
        return str(figure)

    def take_tie(self, entry: Entry, name: str) -> list[Event]:
        """Go back to a policy's answer, and give one that it tied with instead."""
        taken = input_of(entry) if entry["entry"] == ANSWER else None
        if not isinstance(taken, Answer) or name not in dict(taken.ties):
            raise InputError("that was not one of the tied options.")
        ties = (*(tie for tie in taken.ties if tie[0] != name), (taken.option.name, "the first choice"))
        why = f"You took another tied option: {dict(taken.ties)[name]}."
        return self._rewind(
            self.log.parent(entry), OVERRULED, taken._replace(option=Option.named(name), by=PLAYER, why=why, ties=ties)
        )

    def close(self) -> None:
        if self.save:
            self.save.close()

    def _pending(self) -> Question:
        if (question := self.question) is None:
            raise InputError("the game is over. Undo to go back into it.")
        return question

    def give(self, given: Input) -> list[Event]:
        """Take an input that has been checked."""
        moves_on = isinstance(given, Answer) and not isinstance(self.pause.question, Confirmation)
        with self._atomically():
            if not moves_on or self.pause.events or progress.put_backs(self.log):
                self._mark(passed=moves_on)
            self._run(self.pause.state, (), given)
            self._play_orders() if moves_on else self._go_on()
        return self.news

    def _rewind(self, to: int, why: str, given: Input | None = None, order: str = "") -> list[Event]:
        """Go back to an entry. Where the player overrules an order, the fixes that they have made since are kept."""
        shown, since = self.pause.world, [*takewhile(lambda entry: entry["id"] > to, self.log.backwards())]
        fixes = [input_of(e) for e in reversed(since) if e["entry"] == CORRECTION and why == OVERRULED]
        with self._atomically():
            self.log.rewind(to, why)
            self._restore(halt=True)
            for fix in fixes:
                if isinstance(fix, Correction) and overruling.outlasts_an_order(fix, self.pause.world):
                    self._run(self.pause.state, (), fix, halt=True)
            if isinstance(given, Answer) and not is_legal(self._pending(), given):
                raise InputError("since your corrections, that option is no longer possible.")
            self._mark(passed=False, lines=[*put_back(shown, self.pause.world)])
            self._run(self.pause.state, (), given)
            self._play_orders() if given else self._go_on()
            if order:
                self._pending().read(order)
        return self.news

    # Keeping pace with the player

    def _mark(self, *, passed: bool, lines: Sequence[str] = ()) -> None:
        progress.mark(self.log, progress.point_at(self.log, self.pause.events), passed=passed, put_back=lines)

    def _events_since(self, point: Point) -> list[Event]:
        return visible((event for _, event in progress.events_since(self.log, point, self.pause.events)), self.side)

    def _unread_orders(self) -> progress.Load:
        return progress.load_of(self._events_since(next(progress.points(self.log, passed=True))), self.pause.world)

    def _go_on(self) -> None:
        """Play the next orders, unless the player still has something on the screen to carry out."""
        if self.is_between_orders and not (self._unread_orders().orders or progress.put_backs(self.log)):
            self._play_orders()

    def _play_orders(self) -> None:
        """Play as many orders as fit on one screen. The first that does not fit is taken back, and waits."""
        while self.is_between_orders:
            before, pause, length = self._unread_orders(), self.pause, len(self.log.entries)
            self._run(pause.state, (), None, past_a_stop=True)
            after = self._unread_orders()
            asks_mid_order = not self.is_between_orders and progress.is_mid_order(self.log, self.pause.events)
            room = after.room + progress.QUESTION * asks_mid_order
            if 0 < before.orders < after.orders and room > progress.SCREENFUL:
                self.log.forget_after(length)
                self.pause, self.is_between_orders = pause, True
                return

    # Following the log

    def _restore(self, *, halt: bool = False) -> None:
        while True:
            try:
                return self._follow_the_log(halt)
            except Disagreement as damage:
                if not (sound := self.log.parent(damage.entry)):
                    raise InputError(f"the log cannot be resumed: {damage}") from None
                self.notices.append(f"The log cannot be followed at {damage} Going on from just before.")
                self.log.rewind(sound, "rules")

    def _follow_the_log(self, halt: bool) -> None:
        """Follow this turn's entries step by step or, failing that, by what the player saw and said.

        If today's rules give another game, play goes on from the board that the entries record.
        """
        log, self._caught_up_at = self.log, None
        entries = migrated(log.since_checkpoint(), log.setup, log.playable_setup)
        state, (*earlier, latest) = self._start_of_turn(entries), split_by_rules(entries)
        for part in earlier:
            state = self._catch_up(state, part)
        if not earlier and (ready := taken_up(state, latest)):
            self._caught_up_at = log.head
            return self._run(ready, (), None, halt=halt)
        try:
            return self._run(state, latest, None, halt=halt)
        except Disagreement as disagreement:
            suspect = disagreement.entry
        if followed := follow_loosely(state, latest, log.setup):
            state, recorded, untold = followed
            if untold is not None:
                Writer(log).stepped(Step(Draft.emit), recorded, state.world, untold)
        else:
            state, self._caught_up_at = self._catch_up(state, latest, suspect), log.head
            self._tell_once(RULES_CHANGED)
        return self._run(state, (), None, halt=halt)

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
            state = taken_up(state, entries) or catch_up(state, entries, improvise)
            check_figures(state.world)
            advance(state, lambda *_: None)  # so that a board which the rules choke on is found out here
        except MALFORMED as error:
            raise Disagreement(suspect or entries[0], f"the rules cannot go on from there ({error}).") from None
        return state

    def _run(
        self,
        state: State,
        logged: Sequence[Entry],
        given: Input | None,
        *,
        halt: bool = False,
        past_a_stop: bool = False,
    ) -> None:
        """Follow the `logged` entries, then take `given`, then go on as far as the game can without the player.

        With `halt` it goes no further than the first question. `past_a_stop` takes it past one stop between orders.
        """
        recorder, stops = _FollowerThenWriter(self.log, logged, self._caught_up_at), False

        def answerer(question: Question, draft: Draft) -> Input | None:
            nonlocal given, past_a_stop, stops
            if recorder.left:
                return recorder.answer(question, draft)
            if given is not None:
                first, given = given, None
                return first
            if halt or question.side == self.side or overruling.is_commanded(draft, question):
                return None
            if question.side is None:
                return None if draft.is_left_to_the_player(question) else self._dice(question, draft)
            is_an_order = self.paced and question.kind in overruling.ORDER_KINDS and not question.secret
            if is_an_order and not progress.is_mid_order(self.log, draft.events):
                stops, past_a_stop = not past_a_stop, False
            return None if stops else self._policies(question, draft)

        self.pause = recorder.run(state, answerer)
        self.is_between_orders = stops

    @contextmanager
    def _atomically(self) -> Iterator[None]:
        pause, between, length = getattr(self, "pause", None), self.is_between_orders, len(self.log.entries)
        try:
            yield
            if self.save:
                self.save.sync(self.log)
        except BaseException:
            self.log.forget_after(length)
            if pause:
                self.pause, self.is_between_orders = pause, between
            raise


class _FollowerThenWriter(Follower):
    """A recorder that follows the logged entries while they last, and then appends new ones."""

    def __init__(self, log: Log, logged: Sequence[Entry], caught_up_at: int | None) -> None:
        super().__init__(logged)
        self.log, self._caught_up_at = log, caught_up_at

    def entry(self, kind: str, fields: dict[str, Any]) -> None:
        if self.left:
            super().entry(kind, fields)
        else:
            self.log.append(kind, fields | {NEW_RULES: True} if self.log.head == self._caught_up_at else fields)
