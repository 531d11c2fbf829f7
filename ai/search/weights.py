"""The named weights by which a game's words evaluate a position.

They travel in the side's memo, so that one set of trees serves every strength, style and plan.
"""

from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from opfor.ai.policy import Choice, Policy
from opfor.ai.view import View
from opfor.engine.core import Question

D = TypeVar("D", bound=NamedTuple)
WEIGHTS = "doctrine"  # saved games hold this string


def notes_of(view: View) -> dict[str, Any]:
    """What the bundled policies keep in a side's memo, by name. A user's policy may keep a memo of another kind."""
    return view.memo if isinstance(view.memo, dict) else {}


def weights_of(view: View, usual: D) -> D:
    """Return the `usual` weights, overridden by any in the memo."""
    given = notes_of(view).get(WEIGHTS)
    return (
        usual._replace(**{k: v for k, v in given.items() if k in usual._fields}) if isinstance(given, dict) else usual
    )


class WeightedPolicy(Policy):
    """A wrapper that gives a policy some weights, unless the side's memo has some already."""

    def __init__(self, policy: Policy, **weights: float) -> None:
        self.policy, self.weights = policy, weights

    def choose(self, view: View, question: Question) -> Choice | None:
        if WEIGHTS in (notes := notes_of(view)):
            return self.policy.choose(view, question)
        choice = self.policy.choose(view.with_memo(memo := {**notes, WEIGHTS: self.weights}), question)
        return choice and replace(choice, memo=choice.memo or memo)
