"""Troopers that are on the table as a Marker, such as a Camouflage Marker, and not as a model.

The player says which those are. Only the missions' own rules take notice: OpFor's opponent sees through a Marker.
"""

from opfor.engine.core import PRINTED, Draft, Figure, World
from opfor.engine.core.events import Acted, Noted
from opfor.engine.games.infinity.rules.core import rules
from opfor.engine.games.infinity.rules.rolls import Rolled

MARKER = "marker"
MARKS = {MARKER: "a Marker"}


def is_marker(trooper: Figure) -> bool:
    return MARKER in trooper.marks


def _uses_a_short_skill(world: World, event: Acted | Rolled) -> bool:
    moves = isinstance(event, Acted) and event.do == "walk"
    return not moves and is_marker(world.figures[event.figure])


@rules.on(Acted, Rolled, source=PRINTED, when=_uses_a_short_skill)
def a_short_skill_reveals(draft: Draft, event: Acted | Rolled) -> None:
    """A trooper that is a Marker is revealed when it uses a Short Skill."""
    if is_marker(trooper := draft.figures[event.figure]):
        draft.mark(trooper.id, **{MARKER: 0})
        draft.emit(Noted(f"{draft.who(trooper)} is revealed: replace its Marker with the model.", PRINTED))
