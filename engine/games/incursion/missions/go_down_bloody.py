"""Go Down Bloody: a lost squad, split between two rooms, must reach a third and last out."""

from opfor.engine.core import PRINTED, Draft, Rules
from opfor.engine.core.rules import TURN_END
from opfor.engine.games.incursion.rules.core import ALLIES
from opfor.engine.games.incursion.rules.two_player.turns import Bidding, go_first
from opfor.engine.tactics.reports import yes_or_no

mission = Rules()

FIRST_WINNING_TURN = 7

mission.note("The Germans win by killing every Allied model.", PRINTED)
mission.note("Each of the two set-up rooms starts with at least one Allied model.", PRINTED)
mission.note("One German entry is a gap in a wall. It is a clear square, which any model may cross.", PRINTED)
mission.note("The Generator Control Panels block movement and sight, and cannot be leapt.", PRINTED)


@mission.instead(Bidding, source=PRINTED)
def forewarning(draft: Draft, bidding: Bidding) -> bool:
    """Nobody bids on turn 1. The Allies go first, and keep their Allied Intelligence."""
    if draft.turn == 1:
        go_first(draft, ALLIES, "Forewarning")
    return draft.turn == 1


def _ask_who_holds_it(draft: Draft) -> None:
    if draft.turn >= FIRST_WINNING_TURN and yes_or_no(draft, "held", "Is an Allied model in the objective room?"):
        draft.finish(ALLIES, "They hold the objective room.")


@mission.at(TURN_END, source=PRINTED, quick=_ask_who_holds_it)
def the_room_is_held(draft: Draft) -> None:
    """From turn 7 on, the Allies win if a turn ends with one of their models in the objective room."""
    inside = [figure for figure in draft.on_board(ALLIES) if figure.at in draft.place("objective")]
    if inside and draft.turn >= FIRST_WINNING_TURN:
        draft.finish(ALLIES, f"{draft.who(inside[0])} holds the objective room.")
