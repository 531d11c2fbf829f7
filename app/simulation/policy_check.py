"""Checking a policy for illegal answers, crashes and non-determinism."""

import json
from typing import NamedTuple

from joblib.externals.loky import ProcessPoolExecutor

from opfor.ai.loading import seat_for
from opfor.app.service.autoplay import AutoPlayer, seats_for
from opfor.app.simulation.simulator import game_seed, load_setup
from opfor.engine.content.mission import mission_of
from opfor.engine.core import Answer, Draft, Question, Setup
from opfor.engine.record.header import setup_to_json

_ADVICE = "Keep nothing on self, take randomness from view.random, and do not depend on the order of a set."


class _Decision(NamedTuple):
    where: str
    answer: str
    own: bool
    """True if the policy gave the answer, and did not leave it to the standard one."""


def check_policy(setup: Setup, policy: str, side: str, games: int = 3, seed: int = 0) -> tuple[int, list[str]]:
    """Play a policy. Return how many decisions it took itself, and the problems that were found."""
    seeds, saved = [game_seed(seed, number) for number in range(games)], json.dumps(setup_to_json(setup))
    seat_for(policy, mission_of(setup), side)  # so that a bad one fails here, and not in the other process
    with ProcessPoolExecutor(1) as pool:  # another process has its own hash order and its own global state
        rerun = pool.submit(_play, saved, policy, side, seeds, False)
        decisions, problems = _play(saved, policy, side, seeds, True)
        again, _ = rerun.result()
    differing = next(((one, other) for one, other in zip(decisions, again, strict=False) if one != other), None)
    if differing and not any("not deterministic" in problem for problem in problems):
        one, other = differing
        both = f"{one.answer!r}, and on a rerun {other.answer!r}"
        problems.append(f"{policy} is not deterministic: {one.where}, it gave {both}. {_ADVICE}")
    return sum(decision.own for decision in decisions), problems


def _play(saved: str, policy: str, side: str, seeds: list[int], ask_twice: bool) -> tuple[list[_Decision], list[str]]:
    """Return the side's decisions in these games, and one problem of each kind."""
    setup = load_setup(saved)
    seats, decisions, problems = seats_for(mission_of(setup), {side: policy}), [], dict[str, str]()

    def note(problem: str) -> None:
        kind = problem.partition(": ")[0]
        problems.setdefault(kind, problem.removesuffix(" The standard policy took this decision."))

    class Checker(AutoPlayer):
        def answer(self, question: Question, draft: Draft) -> Answer | None:
            answer = super().answer(question, draft)
            if answer and question.side == side:
                where = f"in turn {draft.turn} of seed {self.seed}, asked {question.key!r}"
                decisions.append(_Decision(where, answer.option.name, answer.by == f"policy:{seats[side].name}"))
                other = super().answer(question, draft) if ask_twice else answer
                if other and (other.option, other.memo) != (answer.option, answer.memo):
                    both = f"{answer.option.name!r} and then {other.option.name!r}"
                    note(f"{policy} is not deterministic: {where}, it gave {both}. {_ADVICE}")
            return answer

    for seed in seeds:
        Checker(seats, seed, on_fault=note).play_game(setup)
    return decisions, list(problems.values())
