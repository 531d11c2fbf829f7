"""Both sides open coffins until the VIP Executive is found. Then she, or the box that she leaves, is the game."""

from collections.abc import Iterator

from opfor.ai.games.infinity import flying
from opfor.ai.games.infinity.aiming import Aim, doing
from opfor.engine.core.figures import Figure
from opfor.engine.core.world import World
from opfor.engine.games.infinity.missions import flee_or_die as mission
from opfor.engine.games.infinity.missions.flee_or_die import ATTACKER, DEFENDER, VIP
from opfor.engine.games.infinity.rules import civilians, core, moving, rolls, skills
from opfor.engine.games.infinity.rules.special import data_boxes, dropships
from opfor.engine.games.infinity.rules.special.data_boxes import MAIN, SECONDARY

BETTER_SECOND = True

pick = flying.sabotage


def aims(world: World, trooper: Figure) -> Iterator[Aim]:
    defends, box = trooper.side == DEFENDER, data_boxes.box_of(trooper)
    precious = box == MAIN or civilians.led_by(world, trooper)
    if value := 7 if precious else _worth_of_flying_data(world) * (defends and box == SECONDARY):
        for ship in core.of_type(world, dropships.DROPSHIP):
            yield from flying.departing(world, trooper, "launch", ship, value)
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


def _worth_of_flying_data(world: World) -> float:
    """Before the last round it costs a trooper's orders, and a Dropship that the VIP Executive may need."""
    settled = core.has(world, DEFENDER, "vip-evacuated")
    return 1 if world.turn >= core.ROUNDS else 0.6 * settled


def _strike(world: World, trooper: Figure, vip: Figure) -> Iterator[Aim]:
    chance = 1 - rolls.blow(world, trooper, vip).wounds()[0]
    points, there = tuple(moving.beside(world, trooper, vip)), core.in_contact(world, trooper, vip)
    yield Aim(7, "neutralize the VIP Executive", points, skills.STRIKE, VIP, chance, reached=there)


def bounty(world: World, enemy: Figure) -> float:
    box = data_boxes.box_of(enemy)
    if box == MAIN or civilians.led_by(world, enemy):
        return 2.5
    return 0.8 * (box == SECONDARY and enemy.side != ATTACKER)
