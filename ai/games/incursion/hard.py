"""The "hard" policy of a cinematic mission: the two-player tactics, for each model that the rules leave free."""

from opfor.ai.games.incursion.tactics.objectives import module_of
from opfor.ai.policy import Choice, Policy
from opfor.ai.view import View
from opfor.engine.core import Question


class UnscriptedTactics(Policy):
    """A policy that leaves to the book the order of acting, and the models whose script the mission depends on."""

    def __init__(self, tactics: Policy, book: Policy) -> None:
        self.tactics, self.book = tactics, book

    def choose(self, view: View, question: Question) -> Choice | None:
        is_scripted = getattr(module_of(view.world), "is_scripted", lambda *_: False)
        if question.kind != "orders" or not view.figure or is_scripted(view.world, view.figure):
            return self.book.choose(view, question)
        return self.tactics.choose(view, question)
