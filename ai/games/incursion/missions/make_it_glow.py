"""Whoever can work a GCP goes for one that its side lacks. The zombies go for the enemy."""

from opfor.ai.games.incursion.tactics.objectives import Objective, Objectives, place
from opfor.engine.core import Figure, World
from opfor.engine.games.incursion.missions.make_it_glow import HELD, POINTS_TO_WIN, POWER, can_switch, not_held
from opfor.engine.games.incursion.rules.core import rival
from opfor.engine.games.incursion.rules.movement import goals_facing


def objectives(world: World, model: Figure) -> Objectives:
    enemy = rival(world, model.side)
    theirs = world[HELD[enemy]]
    about_to_lose = world[POWER[enemy]] + len(theirs) >= POINTS_TO_WIN
    for panel in not_held(world, model.side) if can_switch(model) else ():
        beside = frozenset(goal.square for square in place(world, panel) for goal in goals_facing(world, square))
        value = 5 if panel not in theirs else 15 if about_to_lose else 7
        yield Objective(f"take {world.setup.info.place_label(panel)}", beside, value=value, do="switch", pull=0.3)
