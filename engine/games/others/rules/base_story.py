"""A story of the base game, which is what a skirmish is here. It has no Apocalypse, and the dead return each round."""

from opfor.engine.content.mission_spec import OBJECTIVE, MissionSpec
from opfor.engine.core import PUBLIC, YOURS, Draft, Rules
from opfor.engine.core.events import Noted
from opfor.engine.core.rules import SET_UP, TURN_END
from opfor.engine.games.others.rules import core, summoning

rules = Rules()

SETTINGS = {"summons": 2}
"""The stand-in settings that only such a story has."""


@rules.at(SET_UP, source=YOURS)
def _mark_the_objective(draft: Draft) -> None:
    has_one = MissionSpec.of(draft).wants != "hunt"
    if draft.is_quick:
        draft.set(core.UNMAPPED_OBJECTIVES, has_one)
        objective = " The objective is the Space that the story sends the heroes to." * has_one
        entries = "A monster goes where the story puts it. If it does not say, entries 1 and 2 are the two Nests"
        draft.emit(Noted(f"Set the city up by your story's map.{objective} {entries} farthest from the heroes' start."))
    elif has_one:
        draft.set(core.OBJECTIVES, core.marked(draft, OBJECTIVE))


@rules.at(TURN_END, source=PUBLIC)
def the_dead_return(draft: Draft) -> None:
    """Between rounds the Sins player summons dead monsters. At the table, you run the story's Apocalypse Track."""
    if summoning.dead(draft):
        for _ in range(draft.setting("summons")):
            draft.then(summoning.summon_any)
    if draft.setup.mode.at_table:
        draft.then(Draft.emit, Noted("Advance your story's Apocalypse Track, and resolve what it brings.", PUBLIC))
