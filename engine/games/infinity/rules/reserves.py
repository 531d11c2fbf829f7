"""Troopers that the player takes off the table alive, and brings on later."""

from opfor.engine.core import PRINTED, PUBLIC, Draft
from opfor.engine.core.events import Corrected, Warned
from opfor.engine.games.infinity.rules import core
from opfor.engine.games.infinity.rules.core import rules
from opfor.engine.tactics.corrections import Removing, Returned

YET_TO_ARRIVE = "yet to arrive"
"""The value of `Figure.gone` while the player holds a trooper off the table."""


@rules.instead(Removing, source=PUBLIC)
def a_trooper_is_held_back(draft: Draft, removing: Removing) -> bool:
    """A trooper that is yet to arrive gives no order, but counts as alive for Retreat! It keeps what it carries."""
    figure = draft.figures[removing.figure]
    if figure.side not in core.SIDES or core.is_null(figure):
        return False
    text = f"{draft.who(figure)} is off the table, and alive. When it arrives: put {figure.id} POINT."
    draft.emit(Corrected(f"{text} If it is dead, undo this and use 'kill'."))
    draft.update(figure.id, at=None, gone=YET_TO_ARRIVE)
    draft.mark(figure.id, **dict.fromkeys((core.FIRETEAM, core.SUPPRESSIVE, core.PRONE), 0))
    return True


@rules.on(Returned, source=PRINTED, when=lambda _, returned: returned.was == YET_TO_ARRIVE)
def _check_arrival_point(draft: Draft, returned: Returned) -> None:
    figure = draft.figures[returned.figure]
    if figure.at and (reason := draft.ban(figure, core.DEPLOY, figure.at)):
        draft.emit(Warned(f"By our board {draft.who(figure)} could not deploy there: {reason}. Going by the table."))
