"""MI-13 try the switches, and then clear Gracie's way to the door. The Germans go for her as soon as she is there."""

from collections.abc import Iterator

from opfor.ai.games.incursion.tactics.aiming import Aim, near, overlooking, place
from opfor.engine.games.incursion.attacks import LAUNCH
from opfor.engine.games.incursion.core import ALLIES
from opfor.engine.games.incursion.missions.let_the_mecha_in import DOOR, GRACIE, LIFT_CALLED, face_down, gracie
from opfor.engine.world import Figure, World


def aims(world: World, model: Figure) -> Iterator[Aim]:
    door, mech = place(world, DOOR), gracie(world)
    if model.side != ALLIES:
        if mech and mech.at:
            yield Aim("destroy Gracie", frozenset([mech.at]), pull=0.25)
    elif model.type == GRACIE:
        for square in sorted(door):
            yield Aim("blow in the armored door", overlooking(world, square), 25, LAUNCH, square, pull=0.4)
    elif mech or world[LIFT_CALLED]:
        yield Aim("clear Gracie's way to the armored door", near(world, door, 8, 5), pull=0.15)
    else:
        for panel in face_down(world):
            why = f"try the switch of {world.setup.sheet.place_label(panel)}"
            yield Aim(why, near(world, place(world, panel), 1, 1), value=8, do="switch", pull=0.35)


def bounty(world: World, model: Figure) -> float:
    return 12 * (model.type == GRACIE)
