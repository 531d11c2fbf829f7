"""Look-ahead for any game: try a few answers in imagined games, and keep the one that turns out best.

An imagined game starts from `view.fork()`, so it holds no secret and no real die. Every answer is tried on the same
few forks, and the standard policies play on from there. The budget is a count, so that a seed repeats.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from opfor.ai.policy import Choice, Policy
from opfor.ai.view import View
from opfor.engine.core import Question, World

Horizon = Callable[[World, Question], bool]


@dataclass(frozen=True)
class LookAheadSpec:
    """A game's settings for the look-ahead."""

    evaluate: Callable[[World, str], float]
    """Returns how well a side stands. The game may be over."""
    candidates: Callable[[View, Question, Choice], Sequence[Choice]]
    """Returns the answers to compare, given the standard one. The first wins a tie.

    With fewer than two, the standard answer is taken. An answer may differ only in its `memo`, which is then a plan for
    the standard policy to follow.
    """
    horizon: Callable[[World], Horizon] | None = None
    """Takes the world at the question, and returns a test that stops an imagined game before its end."""
    budget: int = 1000
    """About how many imagined decisions one question may take. Every answer is tried at least once."""
    opponent_only: bool = True
    """False if `evaluate` works for either side."""
    weights: Mapping[str, float] = field(default_factory=dict)
    """The weights that its side's standard policy uses in place of the usual ones. See `WeightedPolicy`."""
    most_decisions: int = 5000
    """The limit for one imagined game, which is scored there even if its horizon is still far off."""


class LookAhead(Policy):
    """A policy that tries its answers out. `policies` play the imagined games, and `budget` overrides the spec's."""

    def __init__(self, spec: LookAheadSpec, policies: Mapping[str, Policy], budget: int | None = None) -> None:
        self.spec, self.policies, self.budget = spec, policies, budget or spec.budget

    def choose(self, view: View, question: Question) -> Choice | None:
        usual = self.policies[view.side].choose(view, question)
        if usual is None or len(choices := self.spec.candidates(view, question, usual)) < 2:
            return usual
        far_enough, decisions, last = self.spec.horizon and self.spec.horizon(view.world), 0, 0

        def stop(world: World, asked: Question) -> bool:
            nonlocal decisions
            decisions += 1
            return decisions > last or bool(far_enough and far_enough(world, asked))

        # Successive halving: each round spends an equal share of the budget on the better half.
        scores: list[list[float]] = [[] for _ in choices]
        alive, rounds = list(range(len(choices))), (len(choices) - 1).bit_length()
        for done in range(1, rounds + 1):
            while True:
                fork, before = view.fork(), decisions
                for index in alive:
                    last = decisions + self.spec.most_decisions
                    played = fork.play_out(choices[index].option, self.policies, stop, choices[index].memo)
                    scores[index].append(self.spec.evaluate(played.world, view.side))
                    decisions += 1
                if decisions + (decisions - before) / 2 >= self.budget * done / rounds:
                    break
            alive = sorted(alive, key=lambda index: -fmean(scores[index]))[: (len(alive) + 1) // 2]
        best = choices[alive[0]]
        tried = f"{len(choices)} choices, in {sum(map(len, scores))} imagined games"
        return replace(best, trace=(*best.trace, ("Look-ahead", f"it did best of {tried}")), ties=())
