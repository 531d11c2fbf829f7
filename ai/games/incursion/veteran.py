"""`hard` in a cinematic mission: the two-player tactics, for each model that the mission's rules leave free."""

from opfor.ai.games.incursion.tactics import aiming
from opfor.ai.policy import Choice, Policy
from opfor.ai.view import View
from opfor.engine.core.questions import Question


class OffScript(Policy):
    """The book still says who acts next, and has the models whose script the mission turns on."""

    def __init__(self, tactics: Policy) -> None:
        self.tactics = tactics

    def choose(self, view: View, question: Question) -> Choice | None:
        scripted = getattr(aiming.of_the_mission(view.world), "scripted", lambda *_: False)
        if question.kind != "orders" or not view.figure or scripted(view.world, view.figure):
            return None
        return self.tactics.choose(view, question)
