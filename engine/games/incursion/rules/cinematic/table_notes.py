"""What quick play tells the player as a cinematic mission starts, since it cannot apply those rules for them."""

from opfor.engine.core import PRINTED, RULING, Draft, Rules
from opfor.engine.core.events import Noted
from opfor.engine.core.rules import SET_UP
from opfor.engine.core.sources import Source


def tell_at_the_start(mission: Rules, text: str, source: Source = PRINTED) -> None:
    @mission.at(SET_UP, source=source)
    def _tell(draft: Draft) -> None:
        if draft.is_quick:
            draft.emit(Noted(text, source))


def number_the_entries(mission: Rules) -> None:
    text = "Entry 1 is the German entry with the lowest die roll on your map, entry 2 the next, and so on."
    tell_at_the_start(mission, text, RULING)
