"""A truck that the enemy drives, for the missions that have one. Its driver has the mark `trucker`.

Such a mission calls `drive_on` as the Movement step starts. Its `force` lists the cargo, the truck and the driver in
that order, which is the order in which one blast reaches them: the truck is wrecked still loaded, and still moving.
"""

from opfor.engine.core import RULING, Draft, Figure, Rules, World
from opfor.engine.core.events import Wounded
from opfor.engine.games.flashpoint.rules import core, roads
from opfor.engine.games.flashpoint.rules.attacks import CAUGHT
from opfor.engine.games.flashpoint.rules.core import CAB, CARGO, MOVEMENT, OPERATIVES, XETHAN
from opfor.engine.games.flashpoint.rules.damage import EXPLOSIVE
from opfor.engine.games.flashpoint.rules.phases.enemies import give_orders
from opfor.engine.games.flashpoint.rules.spawning import Pulled
from opfor.engine.games.flashpoint.rules.special import trucks

rules = Rules()

TRUCKER, SCENERY = "trucker", "scenery"
"""The marks of the driver, in the cab or out of it, and of a truck that is printed on a tile."""


def token(world: World) -> Figure | None:
    """The Truck token, as opposed to a truck that is printed on a tile."""
    return next((truck for truck in roads.trucks(world) if SCENERY not in truck.marks), None)


def driver(world: World) -> Figure | None:
    return next((enemy for enemy in world.in_play(XETHAN) if {TRUCKER, CAB} & enemy.marks.keys()), None)


def _can_go(world: World) -> bool:
    return (truck := token(world)) is not None and roads.DISABLED not in truck.marks


def drive_on(draft: Draft) -> None:
    truck, trucker = token(draft), driver(draft)
    if not (truck and trucker and _can_go(draft)):
        return
    draft.mark(trucker.id, **{TRUCKER: 1})
    if truck.at and trucker.at not in truck.footprint:  # it was shoved as it got out
        draft.update(trucker.id, at=truck.at, entry="")
        draft.emit(Pulled(f"{draft.who(trucker)} returns to the truck at {truck.at}.", RULING))
    draft.then(give_orders, trucker.id, MOVEMENT)


def move_in_the_books(draft: Draft, truck: Figure, at: str) -> None:
    """In quick play, note that the truck and its riders are on the map, or at one of its places."""
    for figure in (truck, *roads.riders(draft, truck)):
        draft.update(figure.id, at=at, entry="")


@rules.forbid(core.ACT, source=RULING)
def the_truck_goes_first(world: World, figure: Figure, step: str) -> str | None:
    """The truck moves before any other enemy, even if its driver is aware or stunned."""
    return "it has already driven" if step == MOVEMENT and TRUCKER in figure.marks and _can_go(world) else None


@rules.on(trucks.Disabled, source=RULING)
def the_driver_climbs_out(draft: Draft, disabled: trucks.Disabled) -> None:
    """A driver who outlives the truck gets out, and acts like any other enemy."""
    for rider in roads.riders(draft, draft.figures[disabled.figure]):
        if rider.at and rider.side == XETHAN and CAB in rider.marks:
            trucks.unload_rider(draft, rider.id, rider.at)
            draft.emit(Pulled(f"{draft.who(rider)} climbs out of the cab.", RULING))


def _is_sheltered(world: World, figure: Figure) -> bool:
    """True if the cargo section shields a figure. At the table, the player says if the prisoners were hurt."""
    asked = figure.type == core.PRISONERS and world.setup.mode.at_table
    return CARGO in figure.marks and figure.side != OPERATIVES and not asked


@rules.forbid(CAUGHT, source=RULING)
def blasts_spare_the_cargo(world: World, attacker: Figure, target: str) -> str | None:
    """Blasts and Remote Explosives do not reach a blip in the cargo section."""
    return "it is in the cargo section" if _is_sheltered(world, world.figures[target]) else None


@rules.instead(Wounded, source=RULING)
def explosives_spare_the_cargo(draft: Draft, wounded: Wounded) -> bool:
    return wounded.cause == EXPLOSIVE and _is_sheltered(draft, draft.figures[wounded.figure])
