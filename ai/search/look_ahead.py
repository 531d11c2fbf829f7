"""Look-ahead for any game: try a few answers in imagined games, and keep the one that turns out best.

An imagined game starts from `view.fork()`, so it holds no secret and no real die. Every answer is tried on the same
few forks, and the standard policies play on from there. The budget is a count, so that a seed repeats.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from opfor.ai.policy import Choice, Policy
from opfor.ai.view import View
from opfor.engine.core.questions import Question
from opfor.engine.core.world import World

Horizon = Callable[[World, Question], bool]


@dataclass(frozen=True)
class Judgement:
    """What a game tells the look-ahead."""

    evaluate: Callable[[World, str], float]
    """How well a side stands, in a game that may be over."""
    candidates: Callable[[View, Question, Choice], Sequence[Choice]]
    """The answers to weigh, given the standard one. The first wins a tie. With fewer than two, the standard stands.

    One may differ only in its `memo`: a plan, which the standard policy then follows.
    """
    horizon: Callable[[World], Horizon]
    """From the world at the question, a test of whether an imagined game has gone far enough."""
    budget: int = 1000
    """About how many imagined decisions one question may take. Every answer is tried at least once."""
    opponent_only: bool = True
    """False where it can judge for either side."""
    weights: Mapping[str, float] = field(default_factory=dict)
    """Weights that its side's standard policy follows in place of the usual ones. See `doctrines`."""
    longest: int = 5000
    """The most decisions in one imagined game. It is scored there, however far off its horizon still is."""


class LookAhead(Policy):
    """`policies` play each side in the imagined games. `budget` replaces the judgement's own."""

    def __init__(self, judgement: Judgement, policies: Mapping[str, Policy], budget: int | None = None) -> None:
        self.judgement, self.policies, self.budget = judgement, policies, budget or judgement.budget

    def choose(self, view: View, question: Question) -> Choice | None:
        usual = self.policies[view.side].choose(view, question)
        if usual is None or len(choices := self.judgement.candidates(view, question, usual)) < 2:
            return usual
        far_enough, decisions, last = self.judgement.horizon(view.world), 0, 0

        def stop(world: World, asked: Question) -> bool:
            nonlocal decisions
            decisions += 1
            return decisions > last or far_enough(world, asked)

        # Successive halving: each round spends an equal share of the budget on the better half.
        scores: list[list[float]] = [[] for _ in choices]
        alive, rounds = list(range(len(choices))), (len(choices) - 1).bit_length()
        for done in range(1, rounds + 1):
            while True:
                fork, before = view.fork(), decisions
                for index in alive:
                    last = decisions + self.judgement.longest
                    played = fork.play_out(choices[index].option, self.policies, stop, choices[index].memo)
                    scores[index].append(self.judgement.evaluate(played.world, view.side))
                    decisions += 1
                if decisions + (decisions - before) / 2 >= self.budget * done / rounds:
                    break
            alive = sorted(alive, key=lambda index: -fmean(scores[index]))[: (len(alive) + 1) // 2]
        best = choices[alive[0]]
        tried = f"{len(choices)} choices, in {sum(map(len, scores))} imagined games"
        return replace(best, trace=(*best.trace, ("Look-ahead", f"it did best of {tried}")), ties=())
