"""The named weights by which a game's words evaluate a position.

They travel in the side's memo, so that one set of trees serves several strengths and the look-ahead can try others.
"""

from dataclasses import replace
from typing import NamedTuple, TypeVar

from opfor.ai.policy import Choice, Policy
from opfor.ai.view import View
from opfor.engine.core import Question

D = TypeVar("D", bound=NamedTuple)
_KEY = "doctrine"  # saved games hold this string


def weights_of(view: View, usual: D) -> D:
    """Return the `usual` weights, overridden by any in the memo. A user's policy may keep a memo of another kind."""
    memo = view.memo.get(_KEY) if isinstance(view.memo, dict) else None
    return usual._replace(**{k: v for k, v in memo.items() if k in usual._fields}) if isinstance(memo, dict) else usual


class WeightedPolicy(Policy):
    """A wrapper that gives a policy some weights, unless the side already has a memo."""

    def __init__(self, policy: Policy, **weights: float) -> None:
        self.policy, self.memo = policy, {_KEY: weights}

    def choose(self, view: View, question: Question) -> Choice | None:
        if view.memo is not None:
            return self.policy.choose(view, question)
        choice = self.policy.choose(view.with_memo(self.memo), question)
        return choice and replace(choice, memo=self.memo)
