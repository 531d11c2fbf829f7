"""The overseer's plan for one phase, which it keeps in its memo."""

from typing import Any, NamedTuple

from opfor.ai.view import View


class Style(NamedTuple):
    """How it means to play the phase. `standard` always has the default, and `hard` tries others."""

    focus: str = ""
    """A commando whose wounds count for more than the others'."""
    thrift: float = 1.0
    """How much more than usual it values energy saved."""
    numbers: float = 1.0
    """How much more than usual it values new figures."""
    lurk: bool = False
    """Whether an enemy that cannot attack keeps out of sight, however slow that makes it."""
    told: str = ""
    """What the player is told of it."""


class Plan(NamedTuple):
    turn: int
    style: Style = Style()
    queue: tuple[tuple[str, int], ...] | None = None
    """Once the Activate Enemies step has begun: the enemies in their order, each with the energy set aside for it."""
    price: float = 0.0
    """What the last energy that it budgeted was expected to bring, for each token."""

    @property
    def memo(self) -> list[Any]:
        return [self.turn, list(self.style), self.queue and [list(entry) for entry in self.queue], self.price]


def plan_of(view: View) -> Plan:
    """A plan of an earlier round, or a memo of some other policy's, counts for nothing."""
    match view.memo:
        case (int(turn), (str(), _, _, _, str()) as style, queue, price) if turn == view.turn:
            return Plan(turn, Style(*style), queue, price)
    return Plan(view.turn)
