"""Playing on from a point of a logged game, many times over and on every core, to see how often the player wins."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import joblib

from opfor.ai.loading import bundled_names
from opfor.ai.playbook import playbook_for, tactics_for
from opfor.ai.policy import Policy
from opfor.ai.search.weights import WeightedPolicy
from opfor.ai.seats import STANDARD
from opfor.ai.view import as_guessed_by
from opfor.app.memory import seldom_collecting
from opfor.app.review.turns import Given, Turn, turns_of
from opfor.app.service.autoplay import AutoPlayer, seats_for
from opfor.engine.content.owner import home, override_data_dir
from opfor.engine.core import Answer, Draft, Mode, Question, World
from opfor.engine.core.chance import digest
from opfor.engine.core.state import State
from opfor.engine.core.steps import RulesError, advance
from opfor.engine.core.trackers import REAL
from opfor.engine.record.following import is_legal
from opfor.engine.record.log import Log
from opfor.engine.record.reading import MALFORMED, parse_log

_BATCH = 4


class Trial(NamedTuple):
    """Where imagined games start, and what is held fixed in them."""

    turn: int
    """The index of a turn in `turns_of`."""
    decision: int | None = None
    """The entry of an answer of the player's to start before, in place of the turn's start."""
    move: Sequence[tuple[str, Answer]] = ()
    """The player's first answers, each with its question's key."""
    repeats: tuple[str | None, ...] = ()
    """The sides that answer as they did in this turn, wherever they are asked the same. None stands for the dice."""


class Outcome(NamedTuple):
    won: bool | None
    """None if the rules could not play that game out."""
    decisions: int


class _Replayer(AutoPlayer):
    """Plays an imagined game. In its first turn it gives the `fixed` answers wherever they are legal."""

    def __init__(self, log: Log, seed: int, turn: int, fixed: Iterable[tuple[str, Answer]]) -> None:
        info = log.setup.info
        super().__init__(seats_for(log.mission, {info.opponent: opponent_of(log)}), seed, on_fault=lambda _: None)
        self.decisions, self._turn, self._fixed = 0, turn, defaultdict[str, deque[Answer]](deque)
        for key, answer in fixed:
            self._fixed[key].append(answer)

    def answer(self, question: Question, draft: Draft) -> Answer | None:
        self.decisions += question.side is not None
        while draft.turn == self._turn and self._fixed.get(question.key):
            # As the policy's answer, and no report, it has to keep to the rules.
            if is_legal(question, answer := self._fixed[question.key].popleft()._replace(by="review")):
                return answer
        return super().answer(question, draft)


def opponent_of(log: Log) -> str | Policy:
    """The game's own opponent if it is a bundled one, and else the standard one. `hard` goes without its look-ahead."""
    name, mission = log.header.get("policy"), log.mission
    search = playbook_for(mission.game.id).search
    if name == "hard" and search and (tactics := tactics_for(mission, mission.info.opponent)):
        return WeightedPolicy(tactics, **search.weights)
    return str(name) if name in bundled_names(mission) else STANDARD


def on_screen(state: State) -> State:
    """A state between two steps as it would be on screen, where the rules resolve everything."""
    world = state.world
    setup = replace(world.setup, mode=Mode.SCREEN, real=())
    return state._replace(world=World(setup, world.data, world.figures, {**world.values, REAL.name: ()}, world.closed))


def play_out(log: Log, turn: Turn, trial: Trial, number: int) -> Outcome:
    """Play one imagined game to its end. Games with the same `number` from the same point have the same dice."""
    state, player = turn.decisions[trial.decision] if trial.decision else turn.start, log.setup.info.player
    seed = digest("review", turn.number, number)  # never the game's own seed, which would foretell its dice
    repeated: Iterable[Given] = (given for given in turn.given_so_far if given.side in trial.repeats)
    replayer = _Replayer(log, seed, turn.number, [*trial.move, *((given.key, given.answer) for given in repeated)])
    try:
        start, cap = as_guessed_by(player, on_screen(state), Random(seed)), turn.number + log.mission.spec.turn_cap
        result = advance(start, replayer.answer, last_turn=cap, gated=False).world.result
    except (*MALFORMED, RulesError):  # corrections can leave a board that no rule expects
        return Outcome(None, replayer.decisions)
    return Outcome(bool(result and result.winner == player), replayer.decisions)


@lru_cache(1)
def _followed(text: str) -> tuple[Log, list[Turn]]:
    return (log := parse_log(text.encode()).log), turns_of(log)


@seldom_collecting()
def _play_batch(text: str, folder: Path, trial: Trial, numbers: Sequence[int]) -> list[Outcome]:
    with override_data_dir(folder):
        log, turns = _followed(text)
        return [play_out(log, turns[trial.turn], trial, number) for number in numbers]


class Playouts:
    """Plays imagined games for one log, and counts their decisions against a budget."""

    def __init__(self, log: Log, budget: float, parallel: joblib.Parallel, progress: Callable[[float], None]) -> None:
        self.budget, self.spent = budget, 0
        self._text, self._parallel, self._progress = log.lines(), parallel, progress

    def play(self, trials: Sequence[Trial], numbers: range) -> list[list[Outcome]]:
        """The outcomes of each trial's games with some numbers."""
        size = min(max(1, len(trials) * len(numbers) // 8), _BATCH)
        batches = [(i, numbers[n : n + size]) for i in range(len(trials)) for n in range(0, len(numbers), size)]
        jobs = (joblib.delayed(_play_batch)(self._text, home(), trials[index], some) for index, some in batches)
        found: list[list[Outcome]] = [[] for _ in trials]
        for outcomes, (index, _) in zip(self._parallel(jobs), batches, strict=True):
            found[index] += outcomes
            self.spent += sum(outcome.decisions for outcome in outcomes)
            self._progress(min(1, self.spent / self.budget))
        return found


@contextmanager
def playing_out(log: Log, seconds: float, jobs: int, progress: Callable[[float], None]) -> Iterator[Playouts]:
    """The budget is the decisions that one core makes in about so many `seconds`. As a count, it repeats anywhere."""
    with joblib.Parallel(jobs, return_as="generator") as parallel:
        yield Playouts(log, seconds * playbook_for(log.mission.game.id).pace(log.mission), parallel, progress)
