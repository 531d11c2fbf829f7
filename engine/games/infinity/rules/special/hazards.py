"""For the missions with something on the table that harms whoever acts near it."""

from collections.abc import Iterator

from opfor.engine.core.draft import Draft
from opfor.engine.core.figures import NEUTRAL, Figure
from opfor.engine.core.questions import Choose, Option
from opfor.engine.core.world import World
from opfor.engine.games.infinity.rules import aros, skills


def acting(world: World) -> Iterator[Figure]:
    """The active trooper, and those that have declared an ARO."""
    order = skills.current(world)
    names = (order.figure, *(name for name, aro, _ in order.aros if aro != aros.NOTHING))
    return (figure for name in names if (figure := world.standing(name)) and figure.side != NEUTRAL)


def caught(draft: Draft, trooper: Figure, hazard: Figure, prompt: str, *, ours: bool) -> bool:
    """The player's word on whether a hazard reaches a trooper, where our table cannot tell."""
    yes, no = Option("yes", label="yes"), Option("no", label="no")
    key, text = f"call:{hazard.id}:{trooper.id}", f"Too close to call. {prompt}"
    question = Choose(key, draft.setup.info.player, text, [yes, no], default=yes if ours else no)
    return (
        draft.ask(lambda world: question if world.standing(trooper.id) and world.standing(hazard.id) else None) == yes
    )
