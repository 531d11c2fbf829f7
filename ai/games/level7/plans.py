"""The overseer's weights, and its budget for one phase, which it keeps in its memo."""

from typing import Any, NamedTuple

from opfor.ai.search.weights import notes_of
from opfor.ai.view import View


class Weights(NamedTuple):
    """The weights of the overseer's evaluation. The unit is one wound on a fresh commando."""

    thrift: float = 1.3
    """The factor on the value of energy saved."""
    numbers: float = 0.85
    """The factor on the value of new figures."""
    downing: float = 2.0
    killing: float = 6.0
    """The values of downing and of killing a commando, shared among the wounds that it takes."""
    scatter: float = 0.6
    """The factor on wounds to a commando who is not among the weakest few, whose deaths would win the mission."""
    guard: float = 0.3
    """The value of killing a guard."""
    closing: float = 0.38
    """The share of an attack's value that a full move toward making it earns."""
    post: float = 0.55
    """The value of standing in the commandos' way."""
    alarm: float = 11
    """The steps within which they must be for that to count. It is twice as many for a way out with no passkeys."""
    chasing: float = 0.3
    """The share of its later value that a new figure has if it starts behind the commandos, who will leave it there."""
    cunning: float = 8
    """How strongly it leans to the best hiding places. At 1 it hides things at random."""
    shrewd: float = 0
    """With 1, it picks the stronger of two stat cards and the cheaper of two hazards, instead of either."""
    focus: float = 0
    """The number, from 1, of a commando whose wounds count for more than the others'."""
    lurk: float = 0
    """With 1, an enemy that cannot attack keeps out of sight, however slow that makes it."""


class Budget(NamedTuple):
    queue: tuple[tuple[str, int], ...] | None = None
    """Once the Activate Enemies step has begun: the enemies in their order, each with the energy set aside for it."""
    price: float = 0.0
    """The value for each token of the best purchase that the budget left out."""

    def memo(self, view: View) -> dict[str, Any]:
        return {**notes_of(view), "budget": [view.turn, *self]}


def budget_of(view: View) -> Budget:
    """Return this round's budget, or a blank one."""
    turn, *budget = notes_of(view).get("budget", (0,))
    return Budget(*budget) if turn == view.turn else Budget()
