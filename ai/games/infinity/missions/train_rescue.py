"""Each link of the chain is worth its own point, and a share of the rescue that it leads to."""

from itertools import islice

from opfor.ai.games.infinity.evaluation import best_spots
from opfor.ai.games.infinity.objectives import Objective, Objectives, doing
from opfor.engine.core import Figure, World
from opfor.engine.games.infinity.missions import train_rescue as mission
from opfor.engine.games.infinity.rules import civilians, core, moving
from opfor.maps.table import parts

_WELL_INSIDE = 1.5
"""Inches within the Deployment Zone, so that Angus is in it on whichever side of his leader he stands."""


def objectives(world: World, trooper: Figure) -> Objectives:
    angus = mission.angus(world)
    if core.is_specialist(world, trooper) and not _is_held_back(world, trooper):
        yield from _at_the_cabs(world, trooper, searching=not angus)
    if not angus:
        for container in core.of_type(world, "container"):
            yield from doing(world, trooper, "unlock", container.id, 3.5)
    elif civilians.leader(world, angus.id) == trooper:
        yield _homeward(world, trooper)
    else:
        yield from doing(world, trooper, "stabilize", angus.id, 4)
        yield from doing(world, trooper, civilians.SYNC, angus.id, 5)


def _is_held_back(world: World, trooper: Figure) -> bool:
    """True for a Doctor that leaves the cabs to other Specialists, since nobody else can open a Container."""
    is_doctor = mission.is_doctor(world, trooper)
    if not is_doctor or core.has_done(world, trooper.side, "codes") or world.turn >= core.ROUNDS:
        return False
    specialists = (friend for friend in core.troopers(world, trooper.side) if core.is_specialist(world, friend))
    return not mission.angus(world) and any(not mission.is_doctor(world, friend) for friend in specialists)


def suits_a_card(world: World, trooper: Figure, thing: Figure) -> bool:
    return not _is_held_back(world, trooper)


def hazards(world: World, trooper: Figure) -> list[tuple[parts.Point, float, float]]:
    """Keep a Doctor that is held back away from the train, and from the table beyond it."""
    beyond = 24, -16 if trooper.side == core.SIDE_A else 64
    return [(beyond, 48, 0.6)] if _is_held_back(world, trooper) else []


def _at_the_cabs(world: World, trooper: Figure, *, searching: bool) -> Objectives:
    side = trooper.side
    has_doctor = any(mission.is_doctor(world, friend) for friend in core.troopers(world, side))
    onward = 2 * (searching and has_doctor and not core.has_done(world, side, "codes"))
    for gate, console in mission.CABS.items():
        if not (marker := world.standing(gate)):
            yield from doing(world, trooper, "download", console, 1 + onward)
            continue
        # Opening the second cab too keeps its point from the enemy.
        denial = 0 if core.has_done(world, core.other(side), "gate") else 0.6
        if value := denial if core.has_done(world, side, "gate") else 1 + onward:
            wagon = abs(core.point(marker)[0] - 24)
            outside = tuple(at for at in moving.beside(world, trooper, marker) if abs(parts.xy(at)[0] - 24) < wagon)
            yield from (task._replace(points=outside) for task in doing(world, trooper, "open", gate, value, outside))


def _homeward(world: World, trooper: Figure) -> Objective:
    why = "get Angus to its Deployment Zone"
    if mission.is_secured(world, trooper.side):
        return Objective(3, why, (trooper.location,), reached=True)
    (north, south), rows = core.deployment_zone(world, trooper.side), core.table(world).spots[:, 1]
    area = (rows > north + _WELL_INSIDE) & (rows < south - _WELL_INSIDE)
    return Objective(3, why, tuple(islice(best_spots(world, trooper, area), 1)))


def extra_value(world: World, enemy: Figure) -> float:
    """Whoever leads Angus holds the game, and a Doctor with the Unlock Codes is about to."""
    if civilians.led_by(world, enemy):
        return 2.5
    angus = mission.angus(world)
    needed = not (angus and mission.STABILIZED in angus.marks)
    return 0.5 * (needed and mission.is_doctor(world, enemy) and core.has_done(world, enemy.side, "codes"))
