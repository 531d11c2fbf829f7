"""Look-ahead for any game: try a few plans or answers in imagined games, and keep the one that turns out best.

An imagined game starts from `view.fork()`, so it holds no secret and no real die. Every choice is tried on the same
few forks, each against a style of player, as often as the real player has played in that style. The budget is a count,
so that a seed repeats.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any, NamedTuple

from opfor.ai.policy import Choice, Policy
from opfor.ai.search.race import Race
from opfor.ai.search.styles import Habits
from opfor.ai.search.weights import WEIGHTS, notes_of
from opfor.ai.view import View
from opfor.engine.core import Question, World

Horizon = Callable[[World, Question], bool]


class Plan(NamedTuple):
    """A way for a whole side to play a turn: the weights that its standard policy then uses."""

    why: str
    """The sentence that tells the player of it."""
    weights: Mapping[str, float] = {}


@dataclass(frozen=True)
class LookAheadSpec:
    """A game's settings for the look-ahead."""

    race: Callable[[World, str], Race]
    """Returns how a side stands. The game may be over."""
    plans: Callable[[View, Question], Sequence[Plan]] = lambda *_: ()
    """Returns the plans to compare, the usual one first, if this is the question at which to plan the turn."""
    answers: Callable[[View, Question, Choice], Sequence[Choice]] = lambda *_: ()
    """Returns the answers to compare, given the standard one. With fewer than two, that is taken."""
    horizon: Callable[[World], Horizon] | None = None
    """Takes the world at the question, and returns a test that stops an imagined game before its end."""
    budget: int = 1000
    """About how many imagined decisions one question may take. Every choice is tried at least once."""
    margin: float = 0.0
    """The lead, in turns, by which another plan must beat the usual one or the one that it is following."""
    opponent_only: bool = True
    """False if `race` works for either side."""
    weights: Mapping[str, float] = field(default_factory=dict)
    """The weights that its side's standard policy uses in place of the usual ones, under any plan's."""
    most_decisions: int = 5000
    """The limit for one imagined game, which is scored there even if its horizon is still far off."""


class LookAhead(Policy):
    """A policy that tries its choices out. `own` plays its side, and `rivals` has the other side's policy by style."""

    def __init__(
        self, spec: LookAheadSpec, own: Policy, rivals: Mapping[str, Policy], budget: int | None = None
    ) -> None:
        self.spec, self.own, self.rivals, self.budget = spec, own, rivals, budget or spec.budget

    def choose(self, view: View, question: Question) -> Choice | None:
        notes = notes_of(view)
        if notes.get("planned") != view.turn and (plans := self.spec.plans(view, question)):
            return self._plan(view, question, plans, {**self._with_habits(view), "planned": view.turn})
        usual = self.own.choose(view, question)
        if usual is None or len(choices := self.spec.answers(view, question, usual)) < 2:
            return usual
        notes = {**(usual.memo or {}), **self._with_habits(view)}
        return self._best(view, [replace(choice, memo=notes) for choice in choices], [0.0] * len(choices))

    def _with_habits(self, view: View) -> dict[str, Any]:
        """The side's notes, with what the player has done since the last turn's look."""
        if (notes := notes_of(view)).get("looked") == view.turn:
            return notes
        standing = [figure.id for figure in view.world.on_board(view.side)]
        habits = Habits(*notes.get("habits", ())).after(self.spec.race(view.world, view.side).theirs, standing)
        return {**notes, "habits": list(habits), "looked": view.turn}

    def _plan(self, view: View, question: Question, plans: Sequence[Plan], notes: dict[str, Any]) -> Choice | None:
        choices, favour = [], []
        for plan in plans:
            memo = {**notes, "plan": plan.why, WEIGHTS: {**self.spec.weights, **plan.weights}}
            if choice := self.own.choose(view.with_memo(memo), question):
                choices.append(replace(choice, why=f"{plan.why} {choice.why}".strip(), memo=choice.memo or memo))
                favour.append(self.spec.margin * (plan == plans[0] or plan.why == notes.get("plan")))
        return self._best(view, choices, favour) if len(choices) > 1 else next(iter(choices), None)

    def _best(self, view: View, choices: Sequence[Choice], favour: Sequence[float]) -> Choice:
        """Successive halving: each round spends an equal share of the budget on the better half."""
        far_enough, decisions, last = self.spec.horizon and self.spec.horizon(view.world), 0, 0

        def stop(world: World, asked: Question) -> bool:
            nonlocal decisions
            decisions += 1
            return decisions > last or bool(far_enough and far_enough(world, asked))

        scores: list[list[float]] = [[] for _ in choices]
        alive, rounds, sides = list(range(len(choices))), (len(choices) - 1).bit_length(), self._sides(view, choices[0])
        alive[1:] = view.random.sample(alive[1:], len(alive) - 1)  # so that it varies between equally good choices
        for done in range(1, rounds + 1):
            while True:
                fork, policies, before = view.fork(), next(sides), decisions
                for index in alive:
                    last = decisions + self.spec.most_decisions
                    world = fork.play_out(choices[index].option, policies, stop, choices[index].memo).world
                    scores[index].append(self.spec.race(world, view.side).standing(world, view.side))
                    decisions += 1
                if decisions + (decisions - before) / 2 >= self.budget * done / rounds:
                    break
            alive = sorted(alive, key=lambda index: -fmean(scores[index]) - favour[index])[: (len(alive) + 1) // 2]
        best = choices[alive[0]]
        tried = f"{len(choices)} choices, in {sum(map(len, scores))} imagined games"
        return replace(best, trace=(*best.trace, ("Look-ahead", f"it did best of {tried}")), ties=())

    def _sides(self, view: View, choice: Choice) -> Iterator[dict[str, Policy]]:
        """Yield both sides' policies for each fork in turn."""
        info = view.world.setup.info
        other = info.player if view.side == info.opponent else info.opponent
        for style in Habits(*choice.memo["habits"]).likely_styles():
            yield {view.side: self.own, other: self.rivals[style]}
