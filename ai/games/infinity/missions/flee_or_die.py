"""Both sides open coffins until the VIP Executive is found. Then she, or the box that she leaves, is the game."""

from opfor.ai.games.infinity.objectives import Objective, Objectives, departing, doing, sabotage
from opfor.engine.core import Figure, World
from opfor.engine.games.infinity.missions import flee_or_die as mission
from opfor.engine.games.infinity.missions.flee_or_die import ATTACKER, DEFENDER, VIP
from opfor.engine.games.infinity.rules import attacks, attempts, civilians, core, moving, orders
from opfor.engine.games.infinity.rules.special import data_boxes, dropships
from opfor.engine.games.infinity.rules.special.data_boxes import MAIN, SECONDARY

BETTER_SECOND = True

pick = sabotage


def objectives(world: World, trooper: Figure) -> Objectives:
    defends, box = trooper.side == DEFENDER, data_boxes.box_of(trooper)
    precious = box == MAIN or civilians.led_by(world, trooper)
    if value := 7 if precious else _value_of_flying_data(world) * (defends and box == SECONDARY):
        for ship in core.of_type(world, dropships.DROPSHIP):
            yield from departing(world, trooper, "launch", ship, value)
    for coffin in core.of_type(world, mission.COFFIN):
        if precious and core.gap(world, trooper, coffin) > 1:
            continue
        yield from doing(world, trooper, "open", coffin.id, 1.4 * defends if VIP in world.figures else 4.5)
        yield from doing(world, trooper, "beacon", coffin.id, 1.5)
        if defends and not box and mission.is_open(coffin):
            yield from doing(world, trooper, "download", coffin.id, 1.8)
    if precious:
        return
    if (vip := world.standing(VIP)) and not core.is_null(vip):
        yield from doing(world, trooper, civilians.SYNC, VIP, 7) if defends else _strike(world, trooper, vip)
    for loose in core.of_type(world, MAIN, *[SECONDARY] * defends):
        yield from doing(world, trooper, data_boxes.TAKE, loose.id, 5 if loose.type == MAIN else 2)


def _value_of_flying_data(world: World) -> float:
    """Return the value of flying data out. Before the last round that costs orders, and a Dropship the VIP may need."""
    settled = core.has_done(world, DEFENDER, "vip-evacuated")
    return 1 if world.turn >= core.ROUNDS else 0.6 * settled


def _strike(world: World, trooper: Figure, vip: Figure) -> Objectives:
    blows = (attacks.cc_attack(world, trooper, vip, weapon) for weapon in core.profile(world, trooper).melee)
    chance = max((1 - attempts.harm(world, blow)[0] for blow in blows if blow.hits[0][1].wounds), default=0)
    points, there = tuple(moving.beside(world, trooper, vip)), core.in_contact(world, trooper, vip)
    yield Objective(7, "neutralize the VIP Executive", points, orders.STRIKE, VIP, chance, reached=there)


def extra_value(world: World, enemy: Figure) -> float:
    box = data_boxes.box_of(enemy)
    if box == MAIN or civilians.led_by(world, enemy):
        return 2.5
    return 0.8 * (box == SECONDARY and enemy.side != ATTACKER)
