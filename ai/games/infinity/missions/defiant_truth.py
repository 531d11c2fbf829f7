"""The Stringer is six points of the ten, and the Console is the key to three of those."""

from opfor.ai.games.infinity.objectives import Objective, Objectives, departing, doing, sabotage
from opfor.engine.core import Figure, World
from opfor.engine.games.infinity.missions.defiant_truth import FIRST_FLIGHT, STRINGER
from opfor.engine.games.infinity.rules import civilians, core
from opfor.engine.games.infinity.rules.special import dropships

pick = sabotage


def objectives(world: World, trooper: Figure) -> Objectives:
    escort, specialist = civilians.leader(world, STRINGER), core.is_specialist(world, trooper)
    ours, leads = bool(escort and escort.side == trooper.side), bool(escort and escort.id == trooper.id)
    for console in core.of_type(world, "console"):
        yield from doing(world, trooper, "connect", console.id, 3 if ours else 1.5)
    if not (stringer := world.standing(STRINGER)):
        return
    yield from doing(world, trooper, civilians.SYNC, STRINGER, 4.5 if specialist else 3)
    can_fly = specialist and world.turn >= FIRST_FLIGHT and core.has_done(world, trooper.side, "console")
    for ship in core.of_type(world, dropships.DROPSHIP):
        aboard = dropships.is_inside(world, escort or stringer, ship)
        if can_fly and (leads or (aboard and (ours or not escort))):
            yield from departing(world, trooper, "evacuate", ship, 5)
        elif leads:
            why = f"get the Stringer aboard {world.who(ship)}"
            yield Objective(3, why, dropships.spots_aboard(world, trooper, ship), reached=aboard)


def extra_value(world: World, enemy: Figure) -> float:
    return 2.5 * bool(civilians.led_by(world, enemy)) + 0.3 * core.is_specialist(world, enemy)
