"""The question of the Operative Phase: what does an Operative do next?"""

from collections.abc import Mapping

from opfor.engine.core import Figure, Option, World
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.action_tokens import ATTACK_TOKEN, MOVEMENT_TOKEN, ORDER_TOKEN, tokens_left
from opfor.engine.games.flashpoint.rules.core import OPERATIVES
from opfor.engine.games.flashpoint.rules.phases.journeys import Journey, Planner
from opfor.engine.tactics.actions import MOVE
from opfor.engine.tactics.commands import Commands
from opfor.engine.tactics.orders import acts_in
from opfor.maps.errors import InputError

_ANY_DISTANCE = 10**6
_ABBREVIATIONS = {MOVEMENT_TOKEN: "Mv", ORDER_TOKEN: "Ord", ATTACK_TOKEN: "Atk"}


class Operations(Commands):
    """The player's next command. The Operatives act in any order."""

    def __init__(self, world: World) -> None:
        super().__init__("operations", OPERATIVES, world)
        self._journeys = dict[str, dict[str, Journey]]()

    @property
    def prompt(self) -> str:
        if self.at_table:
            return "Report what your Operatives do. Type 'end' when they are done."
        tokens = "; ".join(f"{self.world.title(figure)} {self.left(figure)}" for figure in self.team)
        return f"Tokens left: {tokens}. Type 'end' when you are done."

    def journeys(self, figure: Figure) -> dict[str, Journey]:
        """The zones that an Operative can pay to reach."""
        if figure.id not in self._journeys:
            tokens = tokens_left(self.world, figure, MOVEMENT_TOKEN)
            self._journeys[figure.id] = Planner(self.world, figure).journeys(tokens)
        return self._journeys[figure.id]

    def can_act(self, figure: Figure) -> bool:
        return core.DOWNED not in figure.marks

    def excuse(self, figure: Figure) -> str:
        return f"is {figure.gone or 'downed'}"

    def left(self, figure: Figure) -> str:
        counts = (f"{tokens_left(self.world, figure, token)} {short}" for token, short in _ABBREVIATIONS.items())
        return "" if self.at_table else " ".join(counts)

    def reach(self, figure_id: str) -> Mapping[str, str]:
        return {zone: str(journey.tokens) for zone, journey in self.journeys(self.world.figures[figure_id]).items()}

    def check_acts(self, figure: Figure, option: Option, lenient: bool) -> None:
        super().check_acts(figure, option, lenient)
        if (last := acts_in(option)[-1])[0] == MOVE and last[1] in core.marked(self.world, "towers"):
            raise InputError("a move cannot end under a Guard Tower. Use 'go' to enter it.")

    def check_go(self, figure: Figure, option: Option, lenient: bool) -> None:
        who, zone = self.world.who(figure), option.args[-1]
        if len(option.args) != 2 or zone not in self.world.board.graph:
            raise InputError("write it as: go FIGURE ZONE")
        if zone == figure.at:
            raise InputError(f"{who} is already there.")
        if not lenient and zone in self.journeys(figure):
            return
        journey = Planner(self.world, figure, reported=lenient).journeys(_ANY_DISTANCE, goal=zone).get(zone)
        if journey is None:
            ban = self.world.ban(figure, "drive" if core.CAB in figure.marks else "move", zone)
            raise InputError(f"{who} cannot go there: {ban or 'a fence, a locked door or the truck is in the way'}.")
        if not lenient and journey.tokens > (left := tokens_left(self.world, figure, MOVEMENT_TOKEN)):
            raise InputError(f"that takes {journey.tokens} Movement tokens, and {who} has {left}.")
