"""A game in play, as the terminal and the server see it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from opfor.ai.seats import Seat
from opfor.app.service import armies, visibility
from opfor.app.service.visibility import world_at
from opfor.app.storage import campaign_files
from opfor.app.storage.numbers import editing_numbers
from opfor.engine.core import YOURS, Option, Question, World
from opfor.engine.core.data import Data
from opfor.engine.core.events import Event
from opfor.engine.record import progress
from opfor.engine.record.log import REWIND, SHOWN, Entry, is_players
from opfor.engine.record.session import Session
from opfor.maps.errors import InputError


class News(NamedTuple):
    """The events that the player has not yet seen, and the world before them."""

    events: Sequence[Event]
    before: World


class GameInPlay:
    """Takes the player's inputs, and shows only what the screen may show. An input that raises changes nothing."""

    seat: Seat | None = None
    """The opponent, which a restart keeps."""

    def __init__(self, session: Session) -> None:
        self.session, self.log, self.side = session, session.log, session.side
        self.notices = session.notices
        """Warnings that have arisen since the last input."""

    @property
    def opening(self) -> News:
        """What has happened in a new game."""
        return News(visibility.shown_events(self.log, self.session.news), World.blank(self.log.playable_setup))

    @property
    def put_back(self) -> list[str]:
        """What to change on the real board, if the last input went back to an earlier one."""
        return next((entry["put_back"] for entry in reversed(self.log.entries) if entry["entry"] == SHOWN), [])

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
        """A number that rises with every input, undo and Next, and survives a restart. It betrays no secret step."""
        return sum(is_players(entry) or entry["entry"] in (REWIND, SHOWN) for entry in self.log.entries)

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
        question, news = self.question, self._apply(lambda: self.session.answer(option))
        if question:
            self.notices += armies.keep_from_answer(self.log.playable_setup, question, option)
        return news

    def correct(self, text: str) -> News:
        return self._apply(lambda: self.session.correct(text))

    def leave_to_chance(self) -> News:
        """Have the app roll or draw, this once."""
        return self._apply(self.session.leave_to_chance)

    def move_on(self) -> News:
        """Note that the player has read everything so far and, between orders, play the next ones."""
        return self._apply(self.session.move_on)

    def note_as_read(self) -> None:
        """Note that a screen with no Next has shown everything so far. Nothing is lost if that cannot be saved."""
        if not self.session.is_between_orders and (self.session.news or progress.put_backs(self.log)):
            with suppress(InputError):
                self.session.move_on()

    def undo(self) -> News:
        return self._apply(self.session.undo, rewinds=True)

    def redo(self) -> News:
        return self._apply(self.session.redo, rewinds=True)

    def take_tie(self, entry: Entry, name: str) -> News:
        """Go back to the policy's answer in a log entry, and play an option that tied with it instead."""
        return self._apply(lambda: self.session.take_tie(entry, name), rewinds=True)

    def refuse(self, entry: Entry) -> News:
        """Go back to the order that begins in a log entry, and have the opponent take its next best."""
        return self._apply(lambda: self.session.refuse(entry), rewinds=True)

    def command(self, entry: Entry, order: str = "") -> News:
        """Go back to the order that begins in a log entry, and ask the player to give it."""
        return self._apply(lambda: self.session.command(entry, order), rewinds=True)

    def close(self) -> None:
        """Let other processes open the save."""
        self.session.close()

    def discard(self) -> None:
        """Close the game and delete its save."""
        if self.session.save:
            self.session.save.discard()

    def _apply(self, act: Callable[[], list[Event]], *, rewinds: bool = False) -> News:
        before = self.world
        self.notices.clear()
        events = act()
        self._keep_real_values(before.data, rewinds)
        start = world_at(self.log, next(progress.points(self.log, passed=False))) if rewinds else before
        return News(visibility.shown_events(self.log, events), start)

    def _keep_real_values(self, before: Data, rewinds: bool) -> None:
        """Bring the owner's numbers into line with any real value that the player has just given, undone or redone.

        Undo puts back what the owner's file held before, which is not always what the game held.
        """
        log, data = self.log, self.world.data
        keys = [key for key in {**data.facts, **before.facts} if data.facts.get(key) != before.facts.get(key)]
        if not (keys := [key for key in keys if not getattr(data.fields.get(key), "each_game", False)]):
            return
        save = f"{log.header.get('started')} {campaign_files.log_name(self.path)}"
        try:
            with editing_numbers(log.mission.game) as edit:
                edit.follow_undo(log.mission, save, {entry["id"] for entry in log.backwards()})
                if not rewinds:
                    given = {key: data[key] for key in keys if data.source(key) is YOURS}
                    edit.set_in_game(log.mission, given, save, next(filter(is_players, log.backwards()))["id"])
        except InputError as error:
            self.notices.append(f"That holds for this game only. {error}")
