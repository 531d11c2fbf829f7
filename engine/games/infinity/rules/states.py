"""Wounds, and the states that they and Electric Pulses lead to."""

from opfor.engine.core import PUBLIC, Draft, Tracker
from opfor.engine.core.events import Noted, Wounded
from opfor.engine.games.infinity.rules import core
from opfor.engine.games.infinity.rules.core import IMMOBILIZED, UNCONSCIOUS, rules
from opfor.engine.tactics import harm

DUE = Tracker[tuple[tuple[str, int, str, str], ...]]("wounds-due", ())
"""The figure, the wounds, the cause and the attacker of what an order has dealt. All of it lands as the order ends."""
CLOSE_COMBAT = "close combat"


class Downed(Noted):
    """A figure has fallen unconscious."""

    figure: str = ""
    cause: str = ""
    by: str = ""


@rules.instead(Wounded, source=PUBLIC)
def the_last_wound_downs(draft: Draft, wounded: Wounded) -> bool:
    """A trooper with no wounds left is unconscious, gives no order, and counts as lost. One more kills it."""
    figure = draft.figures[wounded.figure]
    if core.role(draft, figure) == core.PROP:
        return True
    if UNCONSCIOUS in figure.marks:
        harm.kill(draft, figure.id, wounded.cause, wounded.by)
    elif harm.wounds_left(draft, figure) <= 1:
        draft.update(figure.id, wounds=draft.base(figure, "w"))
        draft.mark(figure.id, **{UNCONSCIOUS: 1, core.OWN_ORDERS: 0})
        draft.emit(Downed(f"{wounded.who} falls unconscious.", None, figure.id, wounded.cause, wounded.by))
    else:
        return False
    return True


def apply_wounds_due(draft: Draft) -> None:
    due = draft[DUE]
    draft.set(DUE, ())
    for figure_id, wounds, cause, by in due:
        figure = draft.standing(figure_id)
        if figure and wounds > harm.wounds_left(draft, figure) and core.role(draft, figure) != core.PROP:
            harm.kill(draft, figure_id, cause, by)
        elif figure:
            # The wound that downs it is dealt apart, so that it is told last.
            downs = wounds == harm.wounds_left(draft, figure)
            harm.wound(draft, figure_id, wounds - downs, cause, by)
            harm.wound(draft, figure_id, downs, cause, by)


def immobilize(draft: Draft, figure_id: str) -> None:
    draft.mark(figure_id, **{IMMOBILIZED: 2})
    draft.emit(Noted(f"{draft.who(draft.figures[figure_id])} is immobilized until the next player turn ends.", PUBLIC))


@rules.at(core.PLAYER_TURN_END, source=PUBLIC)
def pulses_wear_off(draft: Draft) -> None:
    """An Electric Pulse counts as a successful 7. Its loser is immobilized until the end of the next player turn."""
    for figure in draft.on_board():
        if IMMOBILIZED in figure.marks:
            draft.mark(figure.id, **{IMMOBILIZED: figure.mark(IMMOBILIZED) - 1})
