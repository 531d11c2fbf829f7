"""A game in play, as the terminal and the server see it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from opfor.app.service import visibility
from opfor.app.service.board_changes import put_back
from opfor.app.service.real_values import keep_real_values
from opfor.engine.core.events import Event
from opfor.engine.core.questions import Option, Question
from opfor.engine.core.world import World
from opfor.engine.record.log import REWIND, Entry, is_players
from opfor.engine.record.session import Session


class News(NamedTuple):
    """The events that the player has not yet seen, and the world before them."""

    events: Sequence[Event]
    before: World


class GameInPlay:
    """Takes the player's inputs, and shows only what the screen may show. An input that raises changes nothing."""

    def __init__(self, session: Session) -> None:
        self.session, self.log, self.side = session, session.log, session.side
        self.opening = News(visibility.shown_events(self.log, session.opening), World.blank(self.log.playable_setup))
        self.notices = session.notices
        """Warnings that have arisen since the last input."""
        self.put_back: list[str] = []
        """What to change on the real board, if the last input was an undo, a redo or a tied option."""

    @property
    def path(self) -> Path:
        assert self.session.save, "this game is kept only in memory"
        return self.session.save.path

    @property
    def world(self) -> World:
        return self.session.world.seen_by(visibility.audience(self.log))

    @property
    def question(self) -> Question | None:
        """None once the game is over."""
        return self.session.question

    @property
    def pending_events(self) -> list[Event]:
        """The events of the step that is waiting for an answer. They are not in the log yet."""
        return visibility.shown_events(self.log, self.session.pause.events)

    @property
    def version(self) -> int:
        """A number that rises with every input, undo and redo, and survives a restart. It betrays no secret step."""
        return sum(is_players(entry) or entry["entry"] == REWIND for entry in self.log.entries)

    @property
    def can_undo(self) -> bool:
        return self.session.can_undo

    @property
    def hand_over_to(self) -> str | None:
        """The side that must have the screen to itself to answer. Both people may still see the question's prompt."""
        question = self.question
        if question and question.secret and (visibility.two_people(self.log) or question.side != self.side):
            return question.side
        return None

    def secrets_of(self, side: str) -> list[str]:
        """A person's own secrets, in words. Raises `InputError` for a side that OpFor plays."""
        return visibility.secrets_in_words(self.log, self.session.pause.world, side)

    def answer(self, option: Option) -> News:
        return self._apply(lambda: self.session.answer(option))

    def correct(self, text: str) -> News:
        return self._apply(lambda: self.session.correct(text))

    def leave_to_chance(self) -> News:
        """Have the app roll or draw, this once."""
        return self._apply(self.session.leave_to_chance)

    def undo(self) -> None:
        self._rewind(self.session.undo)

    def redo(self) -> None:
        self._rewind(self.session.redo)

    def take_tie(self, entry: Entry, name: str) -> None:
        """Go back to the policy's answer in a log entry, and play an option that tied with it instead."""
        self._rewind(lambda: self.session.overrule(entry, name))

    def close(self) -> None:
        """Let other processes open the save."""
        self.session.close()

    def discard(self) -> None:
        """Close the game and delete its save."""
        if self.session.save:
            self.session.save.discard()

    def _apply(self, act: Callable[[], list[Event]]) -> News:
        before = self.world
        self.notices.clear()
        events = act()
        self.put_back = []
        keep_real_values(self.session, before)
        return News(visibility.shown_events(self.log, events), before)

    def _rewind(self, act: Callable[[], list[Event]]) -> None:
        before = self._apply(act).before
        self.put_back = list(put_back(before, self.world))
