"""A staged scene of one of Incursion's two-player missions."""

from opfor.engine.core import Mode
from opfor.engine.core.rules import DEPLOYMENT, SET_UP
from opfor.engine.games.incursion.rules.core import rival
from opfor.engine.games.incursion.rules.phase.activation import action_phase
from opfor.engine.tactics.actions import why_not
from support.boards import grid
from support.stage import Scene


class Stage(Scene):
    """Both sides' decisions are typed. `board` is a grid with spaces between rows; by default, the mission's.

    `table` has that grid's `doors`, `walls` and `places`. Other keywords are trackers: `hand_allies=("snafu",)`.
    """

    def __init__(self, mission, *figures, board=None, table=None, side=None, at_table=False, facts=None, **values):
        values = {"stand-ins-kept": ("*",)} | {name.replace("_", "-"): value for name, value in values.items()}
        mode, board = Mode.TABLE if at_table else Mode.SCREEN, board and grid(board, **table or {})
        super().__init__(f"incursion/{mission}", board, figures, mode=mode, values=values, facts=facts, side=side)

    def set_up(self):
        """Of an empty table, up to the first question."""
        return self.run(lambda draft: (draft.reach(SET_UP), draft.reach(DEPLOYMENT)))

    def phase(self, side=None):
        """The player's, unless a side is given."""
        return self.run(action_phase, side or self.world.setup.info.player)

    def enemy_phase(self):
        return self.phase(rival(self.world, self.world.setup.info.player))

    def refusal(self, figure_id, do, target=""):
        return why_not(self.world, self[figure_id], do, target)

    @property
    def options(self):
        return [option.name for option in self.question.options]

    @property
    def winner(self):
        return self.world.result and self.world.result.winner

    def _answer(self, question, draft):
        return super()._answer(question, draft) if question.side is None or question.kind == "sheet" else None
