"""MI-13 try the switches, and then screen Gracie on her way to the door. The Germans go for her."""

from opfor.ai.games.incursion.tactics.objectives import Objective, Objectives, near, overlooking, place
from opfor.engine.core import Figure, World
from opfor.engine.games.incursion.missions.let_the_mecha_in import DOOR, GRACIE, LIFT_CALLED, face_down, gracie
from opfor.engine.games.incursion.rules.attacks import LAUNCH
from opfor.engine.games.incursion.rules.core import ALLIES


def objectives(world: World, model: Figure) -> Objectives:
    door, mech = place(world, DOOR), gracie(world)
    # Sturmzombies never stop coming, so holding ground gets MI-13 nowhere.
    urge = 0.4 + 0.15 * max(0, world.turn - 5)
    if model.side != ALLIES:
        if mech and mech.at:
            yield Objective("destroy Gracie", frozenset([mech.at]), pull=0.25)
    elif model.type == GRACIE:
        for square in sorted(door):
            yield Objective("blow in the armored door", overlooking(world, square), 25, LAUNCH, square, pull=urge)
    elif mech or world[LIFT_CALLED]:
        yield Objective("keep the Germans off Gracie", near(world, place(world, "entry-*"), 2), pull=0.2)
    else:
        for panel in face_down(world):
            why = f"try the switch of {world.setup.info.place_label(panel)}"
            yield Objective(why, near(world, place(world, panel), 1, 1), value=8, do="switch", pull=urge)


def extra_value(world: World, model: Figure) -> float:
    return 12 * (model.type == GRACIE)
