"""Aims for the missions with Dropships."""

from collections.abc import Iterator

from opfor.ai.games.infinity.aiming import Aim, doing
from opfor.ai.view import View
from opfor.engine.core.figures import Figure
from opfor.engine.core.questions import Option, Question
from opfor.engine.core.world import World
from opfor.engine.games.infinity.rules.special import dropships

_DESPITE_SABOTAGE = 0.4
"""About the chance of leaving in a Dropship that is known to be sabotaged."""


def departing(world: World, trooper: Figure, do: str, ship: Figure, value: float) -> Iterator[Aim]:
    for aim in doing(
        world, trooper, do, ship.id, value, dropships.spots_aboard(world, trooper, ship) or (ship.location,)
    ):
        stoppable = ship.id in world[dropships.SHOWN] and ship.id in dropships.FLEETS[trooper.side]
        yield aim._replace(chance=_DESPITE_SABOTAGE) if stoppable else aim


def sabotage(view: View, question: Question) -> Option | None:
    """Always, and by the best Specialist. The ship itself is picked at random, so that it cannot be guessed."""
    return question.options[0] if question.key == dropships.SABOTAGE_ARO else None
