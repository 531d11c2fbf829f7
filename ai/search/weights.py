"""A doctrine is a game's named weights, by which its trees' words size things up.

It travels in the side's memo, so that one set of trees serves several strengths and the look-ahead can try others.
"""

from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from opfor.ai.policy import Choice, Policy
from opfor.ai.view import View
from opfor.engine.core.questions import Question

D = TypeVar("D", bound=NamedTuple)
_KEY = "doctrine"


def as_memo(**weights: float) -> dict[str, Any]:
    return {_KEY: weights}


def weights_of(view: View, usual: D) -> D:
    """The usual one, with any weights that the memo holds. A user's policy may keep a memo of another kind."""
    memo = view.memo.get(_KEY) if isinstance(view.memo, dict) else None
    return usual._replace(**{k: v for k, v in memo.items() if k in usual._fields}) if isinstance(memo, dict) else usual


class WeightedPolicy(Policy):
    """Another policy, following some weights of its own unless the memo already has others."""

    def __init__(self, policy: Policy, **weights: float) -> None:
        self.policy, self.memo = policy, as_memo(**weights)

    def choose(self, view: View, question: Question) -> Choice | None:
        if view.memo is not None:
            return self.policy.choose(view, question)
        choice = self.policy.choose(view.remembering(self.memo), question)
        return choice and replace(choice, memo=self.memo)
