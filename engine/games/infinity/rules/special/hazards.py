"""Helpers for missions with something on the table that harms whoever acts near it."""

from collections.abc import Iterator

from opfor.engine.core import Draft, Figure, World
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.games.infinity.rules import aros, core, sight, skills


def acting(world: World) -> Iterator[Figure]:
    """The active trooper, and the troopers that have declared an ARO."""
    order = skills.current_order(world)
    names = (order.figure, *(name for name, aro, _ in order.aros if aro != aros.NOTHING))
    return (figure for name in names if (figure := world.standing(name)) and figure.side != NEUTRAL)


def caught(draft: Draft, trooper: Figure, hazard: Figure, prompt: str, *, ours: bool) -> bool:
    """Ask the player if a hazard reaches a trooper. The step stops if a correction takes either off the table."""
    question = sight.close_call(draft, f"{hazard.id}:{trooper.id}", prompt, ours)
    answer = draft.ask(lambda world: question if world.standing(trooper.id) and world.standing(hazard.id) else None)
    return answer == core.YES
