"""Playing a log's turns again, for what it does not hold: each attack's odds, and the state at each decision."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import NamedTuple

from opfor.engine.core import Answer, Draft, Question, World
from opfor.engine.core.dice import Roll, faces_of
from opfor.engine.core.events import Event, Weighed
from opfor.engine.core.questions import CHANCE
from opfor.engine.core.state import Input, Recorder, State, Step
from opfor.engine.core.steps import advance
from opfor.engine.record.following import Disagreement, checkpoint_state, is_legal, this_turn
from opfor.engine.record.log import CHECKPOINT, CORRECTION, Entry, Log, input_of
from opfor.engine.record.migrations import migrated
from opfor.engine.record.reading import MALFORMED
from opfor.engine.record.replay import world_after
from opfor.engine.record.resuming import is_of_an_earlier_edition

_REPORTS = "kill", "wound", "put", "add", "remove"


class Given(NamedTuple):
    """A logged answer. `side` is None for a roll or a draw."""

    entry: int
    key: str
    side: str | None
    answer: Answer


class Turn(Recorder):
    """One turn of a log, as today's rules play it from its checkpoint with the logged answers."""

    weighs_luck = True

    def __init__(self, log: Log, entries: Sequence[Entry]) -> None:
        self.start, self.first_entry = checkpoint_state(log, entries[0]), int(entries[0]["id"])
        """The state at the turn's first question, and the entry before that. In turn 1 that is after the set-up."""
        self.number = self.start.world.turn + 1
        self.attacks: list[tuple[int, Weighed]] = []
        """Each with the entry of the last answer before it."""
        self.faces: list[tuple[int, int]] = []
        """The sides and the face of each die that the app rolled for those attacks."""
        self.given_so_far: list[Given] = []
        self.decisions: dict[int, State] = {}
        """The state before each answer of the player's that began a step, by the answer's entry."""
        self.has_begun = False
        self.has_reports = any(entry["entry"] == CORRECTION and entry["do"] in _REPORTS for entry in entries)
        """True if the player reported or corrected something that changes the figures."""
        self._log, self._inputs = log, deque(entry for entry in entries if "key" in entry)
        self._rolled, self._last = list[tuple[int, int]](), self.first_entry
        self.is_followed = False
        """False if the rules did not give the logged board, as when they have changed or its secrets are left out."""
        recorded = deque(accumulate(entries, lambda world, e: world_after(e, world), initial=self.start.world), 1)[0]
        with suppress(*MALFORMED):
            reached = advance(self.start, self._answer, self, this_turn(self.start)).state.world
            self.is_followed = not self._inputs and _pieces(reached) == _pieces(recorded)
        if not self.is_followed:
            self.attacks, self.faces, self.decisions, self.given_so_far = [], [], {}, []

    def _answer(self, question: Question, draft: Draft) -> Input | None:
        entry, begins_a_step = next(iter(self._inputs), None), not draft.run.inputs
        if draft.turn and begins_a_step and not self.has_begun:
            self.has_begun, self.number, self.start = True, draft.turn, draft.run.state()
            self.first_entry = self._log.parent(entry) if entry else self._log.head
        if not entry or entry["key"] != question.key or not is_legal(question, given := input_of(entry)):
            return None
        self._last = self._inputs.popleft()["id"]
        if self.has_begun and isinstance(given, Answer):
            self.given_so_far.append(Given(self._last, question.key, question.side, given))
            if question.side == draft.setup.info.player and begins_a_step:
                self.decisions[self._last] = draft.run.state()
            if isinstance(question, Roll) and given.by == CHANCE:
                self._rolled += [(question.die.sides, face) for face in faces_of(given.option)]
        return given

    def stepped(self, step: Step, before: World, after: World, events: Sequence[Event]) -> None:
        weighed = [event for event in events if isinstance(event, Weighed)]
        self.attacks += [(self._last, attack) for attack in weighed if max(attack.odds) < 1 - 1e-9]
        self.faces += self._rolled if weighed else ()  # any other roll may have been a secret
        self._rolled = []


def _pieces(world: World) -> dict[str, object]:
    """Only the figures in play count, since the unnamed dead are forgotten between turns."""
    return {figure.id: (figure.at, figure.wounds) for figure in world.in_play()}


def turns_of(log: Log) -> list[Turn]:
    """The turns that today's rules can start from. Raises `InputError` if the log's mission is gone."""
    entries, game, turns = migrated(log.timeline(), log.setup, log.playable_setup), log.mission.game, []
    starts = [index for index, entry in enumerate(entries) if entry["entry"] == CHECKPOINT]
    for start, end in pairwise([*starts, len(entries)]):
        if not is_of_an_earlier_edition(entries[start], game):
            with suppress(Disagreement):
                turns.append(Turn(log, entries[start:end]))
    return [turn for turn in turns if turn.has_begun or turn.start.world.turn]
