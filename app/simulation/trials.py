"""Putting policies on trial: is one sound, and is it really better than another?"""

import json
import math
from typing import NamedTuple

from opfor.ai.loading import seat_for
from opfor.ai.seats import STANDARD, Seats
from opfor.app.simulation.running import OPPONENT_WIN, PLAYER_WIN, Z95, Report, game_seed
from opfor.engine.content.mission import mission_of
from opfor.engine.core.chance import AppDice
from opfor.engine.core.draft import Draft
from opfor.engine.core.questions import Answer, Question
from opfor.engine.core.setup import Setup
from opfor.engine.core.state import State
from opfor.engine.core.steps import advance
from opfor.engine.core.world import World
from opfor.engine.record.header import setup_from_json, setup_to_json, with_rules

_ADVICE = "Keep nothing on self, take randomness from view.random, and do not depend on the order of a set."


class Checkup(NamedTuple):
    decisions: int
    """How many the policy took itself."""
    problems: list[str]


def check(setup: Setup, policy: str, side: str, games: int = 3, seed: int = 0) -> Checkup:
    """Play a policy, and collect its illegal answers, its crashes and any sign that a seed would not repeat."""
    from joblib.externals.loky import ProcessPoolExecutor

    seeds, saved = [game_seed(seed, number) for number in range(games)], json.dumps(setup_to_json(setup))
    seat_for(policy, mission_of(setup), side)
    with ProcessPoolExecutor(1) as pool:  # another process has its own hash order and its own global state
        override_data_dir = pool.submit(_trace, saved, policy, side, seeds, False)
        answers, problems = _trace(saved, policy, side, seeds, True)
        again, _ = override_data_dir.result()
    differing = next((pair for pair in zip(answers, again, strict=False) if pair[0] != pair[1]), None)
    if differing and not any("not deterministic" in problem for problem in problems):
        (where, first, _), (_, second, _) = differing
        problems.append(
            f"{policy} is not deterministic: {where}, it gave {first!r}, and on a rerun {second!r}. {_ADVICE}"
        )
    return Checkup(sum(own for _, _, own in answers), problems)


def _trace(
    saved: str, policy: str, side: str, seeds: list[int], twice: bool
) -> tuple[list[tuple[str, str, bool]], list[str]]:
    """Each of the side's answers (where, what, and whether the policy gave it), and one problem of each kind."""
    setup = with_rules(setup_from_json(json.loads(saved)))
    sides = setup.info.player, setup.info.opponent
    seats = {name: seat_for(policy if name == side else STANDARD, mission_of(setup), name) for name in sides}
    answers, problems = [], dict[str, str]()

    def note(problem: str) -> None:
        problems.setdefault(
            problem.partition(": ")[0], problem.removesuffix(" The standard policy took this decision.")
        )

    def play(seed: int) -> None:
        dice, policies = AppDice(seed), Seats(seats, seed, note)

        def answerer(question: Question, draft: Draft) -> Answer | None:
            answer = dice(question, draft) or policies(question, draft)
            if answer and question.side == side:
                where = f"in turn {draft.turn} of seed {seed}, asked {question.key!r}"
                answers.append((where, answer.option.name, answer.by == f"policy:{seats[side].name}"))
                other = policies(question, draft) if twice else answer
                if other and (other.option, other.memo) != (answer.option, answer.memo):
                    both = f"{answer.option.name!r} and then {other.option.name!r}"
                    note(f"{policy} is not deterministic: {where}, it gave {both}. {_ADVICE}")
            return answer

        advance(State(World.blank(setup)), answerer, last_turn=mission_of(setup).spec.turn_cap)

    for seed in seeds:
        play(seed)
    return answers, list(problems.values())


class Comparison(NamedTuple):
    """Two policies on the same seeds. Only the games that exactly one of them won tell them apart."""

    games: int
    wins: tuple[int, int]
    only: tuple[int, int]

    @classmethod
    def of(cls, first: Report, second: Report, *, as_player: bool = False) -> "Comparison":
        win = PLAYER_WIN if as_player else OPPONENT_WIN
        pairs = [(a == win, b == win) for a, b in zip(first.outcomes, second.outcomes, strict=True)]
        wins = sum(a for a, _ in pairs), sum(b for _, b in pairs)
        return cls(len(pairs), wins, (pairs.count((True, False)), pairs.count((False, True))))

    @property
    def difference(self) -> float:
        return (self.wins[0] - self.wins[1]) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Agresti and Min's 95% interval for a difference of paired proportions."""
        total, (ahead, behind) = self.games + 2, (count + 0.5 for count in self.only)
        centre = (ahead - behind) / total
        spread = Z95 * math.sqrt(ahead + behind - (ahead - behind) ** 2 / total) / total
        return max(-1.0, centre - spread), min(1.0, centre + spread)

    @property
    def p_value(self) -> float:
        """McNemar's exact test, two-sided."""
        split = sum(self.only)
        tail: float = sum(math.comb(split, count) for count in range(min(self.only) + 1)) / 2**split
        return min(1.0, 2 * tail)

    @property
    def real(self) -> bool:
        return self.p_value < 0.05
