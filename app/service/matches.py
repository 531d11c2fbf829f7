"""Games that a program steps through, one decision at a time."""

from pathlib import Path
from typing import Self

from opfor.ai.loading import seat_for
from opfor.ai.policy import Choice, Policy
from opfor.ai.seats import STANDARD, answer_for
from opfor.ai.view import Fork
from opfor.app.service import sharing
from opfor.app.service.errors import explaining_failure
from opfor.app.service.setups import Boards, prepare_by_name
from opfor.app.service.visibility import new_seed
from opfor.app.storage.saves import replace_log
from opfor.engine.content.overrides import Settings
from opfor.engine.core import Answer, Draft, Option, Question
from opfor.engine.core.draft import Answerer
from opfor.engine.core.questions import PLAYER
from opfor.engine.core.state import Input
from opfor.engine.record.log import Log
from opfor.engine.record.reading import read_log
from opfor.engine.record.resuming import repaired
from opfor.engine.record.session import Session
from opfor.engine.tactics.sheets import Confirmation
from opfor.maps.errors import located


class Match(Fork):
    """A game, stopped at a decision of either side's or at its end. It never changes, and its dice roll themselves."""

    def __init__(self, log: Log) -> None:
        self._log, info = log, log.setup.info
        self._answers: tuple[Answer, ...] = ()
        """The answers that the two sides have given since the end of the log."""
        find = seat_for(STANDARD, log.mission, info.player).find
        super().__init__(self._session().pause.state, log.header["seed"], find)

    def advice(self, policy: str | Policy = STANDARD) -> Choice:
        """What a policy would answer, for the side whose decision it is."""
        view = self.view
        return seat_for(policy, self._log.mission, view.side).choose(view, self._pending())

    def play(self, option: Option | Choice) -> Self:
        """The game after an answer. A whole `Choice` keeps its reason and its memo."""
        question, choice = self._pending(), option if isinstance(option, Choice) else Choice(option)
        self._check(choice.option)
        answer = answer_for(choice, "program")
        return self._after(answer._replace(by=PLAYER) if question.side == self._log.setup.info.player else answer)

    def save(self, path: str | Path) -> None:
        """Write the game as a log, which `opfor resume`, `opfor replay` and `load_game` open.

        A file that is there already is replaced only if it is a log, and is not open in another OpFor.
        """
        session = self._session()
        for answer in self._answers:
            while (question := session.question) and (question.side is None or isinstance(question, Confirmation)):
                # The log was of a game at the table, and the program has played on with the app's dice and numbers.
                session.answer(question.for_this_game) if isinstance(
                    question, Confirmation
                ) else session.leave_to_chance()
            session.give(answer)
        replace_log(Path(path), session.log)

    def _session(self) -> Session:
        return Session(Log(self._log.header, self._log.entries), lambda *_: None)

    def _after(self, answer: Answer, answerer: Answerer | None = None) -> Self:
        given = [answer]

        def noting(question: Question, draft: Draft) -> Input | None:
            found = answerer(question, draft) if answerer else None
            given.extend([found] if question.side and isinstance(found, Answer) else [])
            return found

        later = super()._after(answer, noting if answerer else None)
        later._answers = (*self._answers, *given)
        return later


def new_game(
    mission: str, *, seed: int | None = None, side: str | None = None, board: Boards = None, settings: Settings = ()
) -> Match:
    """Start a mission, as it is played on screen.

    `side` is the player's. `board` is a board or its file, or one for each map. `settings` are named as for `--set`.
    """
    setup = prepare_by_name(mission, side, board, settings)
    return Match(Log.new(setup, new_seed() if seed is None else seed, policy=STANDARD))


def load_game(path: str | Path) -> Match:
    """The game in a log, where it stopped. The file is only read."""
    reading = read_log(path := Path(path))
    with located(path), explaining_failure("played on from"):
        log = repaired(reading.log, reading.rest)
        return Match(sharing.branch(log, log.head) if log.header.get(sharing.SHARED) else log)
