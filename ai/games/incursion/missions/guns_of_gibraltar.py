"""The Drohnes need only live, so they wait on reaction fire, and leave the attacking to the zombies."""

from opfor.ai.games.incursion.tactics.objectives import Objective, Objectives, place
from opfor.engine.core import Figure, World


def objectives(world: World, model: Figure) -> Objectives:
    if model.type == "drohne":
        yield Objective("hold its post until time runs out", place(world, "drohne-*"), value=0.3, pull=0.2)
