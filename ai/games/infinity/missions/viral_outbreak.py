"""Through the Gates to the Main Console, by way of the Chambers, keeping out of the Sources of Contagion."""

from collections.abc import Iterator

from opfor.ai.games.infinity.evaluation import price
from opfor.ai.games.infinity.objectives import Objectives, doing, holding
from opfor.engine.core import Figure, World
from opfor.engine.core.trackers import PHASE
from opfor.engine.games.infinity.missions import viral_outbreak as mission
from opfor.engine.games.infinity.missions.viral_outbreak import CONSOLE, HAZMAT, INFECTED
from opfor.engine.games.infinity.rules import core, moving, scoring, turns
from opfor.maps.table.parts import Point, location

_PRESSING = 2.5
"""The factor on a cure's value, since unlike other objectives it cannot wait for the next turn."""
_CURED = 0.6
"""The share of an infection's cost that the chance of a cure takes away."""


def objectives(world: World, trooper: Figure) -> Objectives:
    for chamber in mission.CHAMBERS:
        yield from doing(world, trooper, "activate", chamber, 1.6)
        if INFECTED in trooper.marks:
            yield from doing(world, trooper, "decontaminate", chamber, _PRESSING * _cost_of_infection(world, trooper))
    for patient in world.on_board(trooper.side):
        if INFECTED in patient.marks:
            yield from doing(world, trooper, "cure", patient.id, _PRESSING * _cost_of_infection(world, patient))
    gates = core.of_type(world, "gate")
    if gates and all(gate.id in world.closed for gate in gates):
        yield from _opening(world, trooper, min(gates, key=lambda gate: core.gap(world, trooper, gate)))
    else:
        yield from doing(world, trooper, "activate", CONSOLE, 4)
        yield from holding(world, trooper, CONSOLE, 3, [INFECTED])
        yield from holding(world, trooper, HAZMAT, 1, [INFECTED])


def _opening(world: World, trooper: Figure, gate: Figure) -> Objectives:
    """Yield the objective of opening a Gate, from against its outer side."""
    (x, y), out = core.point(gate), core.radius(world, trooper)
    dx, dy = round((x - 24) / 4), round((y - 24) / 4)
    places = ((x + dx * out + dy * aside, y + dy * out + dx * aside) for aside in (0, 1, -1))
    if free := next((at for at in places if not moving.obstruction(world, trooper, at)), None):
        yield from doing(world, trooper, "open", gate.id, 4, (location(*free),))


def _cost_of_infection(world: World, trooper: Figure) -> float:
    """Return the expected loss from dying of it, plus the control that an Infected Specialist loses."""
    rolls_left = 2 * max(0, core.ROUNDS - world.turn) + (world[PHASE] == world[turns.FIRST])
    cost = price(world, trooper) * (1 - (mission.resistance(world, trooper) / 20) ** rolls_left)
    if not core.is_specialist(world, trooper):
        return cost
    console = world.standing(CONSOLE)
    holds = console and scoring.controller(world, console) == trooper.side and core.in_contact(world, trooper, console)
    return cost + (3 if holds else 0.2)


def hazards(world: World, trooper: Figure) -> Iterator[tuple[Point, float, float]]:
    if mission.can_be_infected(world, trooper):
        cost = (1 - _CURED) * (1 - mission.resistance(world, trooper) / 20) * _cost_of_infection(world, trooper)
        for source in core.of_type(world, mission.SOURCE):
            yield core.point(source), core.radius(world, source) + core.radius(world, trooper) + 0.3, cost


def extra_value(world: World, enemy: Figure) -> float:
    """An enemy at the console either holds it or denies it, unless it is an Infected Specialist."""
    console = world.standing(CONSOLE) if scoring.counts_for_control(world, enemy, [INFECTED]) else None
    return (2 if world.turn >= core.ROUNDS else 0.5) * bool(console and core.in_contact(world, enemy, console))
