"""The overseer's plan for one phase, which it keeps in its memo."""

from typing import Any, NamedTuple

from opfor.ai.view import View


class Style(NamedTuple):
    """The overseer's style of play for a phase. "standard" always has the default, and "hard" tries others."""

    focus: str = ""
    """A commando whose wounds count for more than the others'."""
    thrift: float = 1.0
    """The factor on the value of energy saved."""
    numbers: float = 1.0
    """The factor on the value of new figures."""
    lurk: bool = False
    """True if an enemy that cannot attack keeps out of sight, however slow that makes it."""
    description: str = ""
    """The sentence that tells the player of this style."""


class Plan(NamedTuple):
    turn: int
    style: Style = Style()
    queue: tuple[tuple[str, int], ...] | None = None
    """Once the Activate Enemies step has begun: the enemies in their order, each with the energy set aside for it."""
    price: float = 0.0
    """The value for each token of the best purchase that the budget left out."""

    @property
    def memo(self) -> list[Any]:
        return [self.turn, list(self.style), self.queue and [list(entry) for entry in self.queue], self.price]


def plan_of(view: View) -> Plan:
    """Return the plan in the memo, or a blank one if the memo is an earlier round's or another policy's."""
    match view.memo:
        case (int(turn), (str(), _, _, _, str()) as style, queue, price) if turn == view.turn:
            return Plan(turn, Style(*style), queue, price)
    return Plan(view.turn)
