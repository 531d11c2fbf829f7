"""Trucks, for the missions that have one: getting in and out, driving, and wrecks."""

from collections.abc import Iterable

from opfor.engine.core import PRINTED, RULING, Draft, Figure, Rules, World
from opfor.engine.core.events import Killed, Noted
from opfor.engine.core.figures import EXITED
from opfor.engine.core.rules import TURN_END
from opfor.engine.games.flashpoint.rules import core, roads
from opfor.engine.games.flashpoint.rules.action_tokens import MOVEMENT_TOKEN, TokenAction
from opfor.engine.games.flashpoint.rules.core import CAB, CARGO, COVER, LEFT, MOVING, OPERATIVES, RIGHT, STRIDE, TRUCK
from opfor.engine.games.flashpoint.rules.damage import hurt
from opfor.engine.games.flashpoint.rules.moving import moved_to
from opfor.engine.games.flashpoint.rules.roads import DISABLED, DRIVER, truck_at
from opfor.engine.games.flashpoint.rules.special import truck_sides
from opfor.engine.tactics import harm
from opfor.engine.tactics.corrections import REPORTED

rules = Rules() + truck_sides.rules

SEATS = {CAB: 2, CARGO: 4}
CRASH_DAMAGE = 3

rules.note(
    "A truck blocks sight across it. The cab has cover, and sees all round but for the rear. The cargo section is "
    "hidden from unaware enemies, and has cover against aware ones.",
    PRINTED,
)
rules.note("Nobody sees out of the cargo section, and an enemy in a truck's zone is on neither side of it.", RULING)


class Disabled(Noted):
    figure: str = ""
    moving: bool = False


def drive_off(draft: Draft, truck_id: str) -> None:
    """Take a truck off the board. Operatives in it are set down where it was; anyone else goes with it."""
    for rider in roads.riders(draft, draft.figures[truck_id]):
        if rider.side == OPERATIVES:
            draft.mark(rider.id, **{CAB: 0, CARGO: 0, STRIDE: 0})
        else:
            draft.update(rider.id, at=None, gone=EXITED, marks={})
    draft.update(truck_id, at=None, covers=(), gone=EXITED, marks={})


def unload_rider(draft: Draft, rider_id: str, zone: str) -> None:
    """Take a rider out of its truck, into a zone."""
    rider = draft.mark(rider_id, **{CAB: 0, CARGO: 0, STRIDE: 0})
    draft.put(moved_to(draft, rider, zone))


class _Board(TokenAction):
    source, token, section = PRINTED, MOVEMENT_TOKEN, CAB

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        if reason := super().impossible(world, figure, target):
            return reason
        if core.is_rider(figure):
            return "it is already in the truck"
        return None if truck_at(world, figure) else "no truck is here"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        inside = roads.riders(world, truck) if (truck := truck_at(world, figure)) else []
        seats_taken = sum(self.section in rider.marks for rider in inside)
        return "there is no room" if seats_taken >= SEATS[self.section] else None

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return int(figure.side == OPERATIVES)

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        if truck := truck_at(draft, figure):
            rider = draft.mark(figure.id, **{self.section: 1, LEFT: 0, RIGHT: 0, COVER: 0})
            draft.put(roads.seated(rider, truck))


@rules.action
class BoardCab(_Board):
    """From one of a truck's zones, get in for a Movement token. The cab holds two figures, and the cargo section
    four."""

    name, side, steps, does = "cab", "", (core.MOVEMENT,), "gets into the truck's cab"
    help = "get into the truck's cab"

    def stride(self, world: World, figure: Figure, target: str) -> int:
        truck = truck_at(world, figure)
        return world.stat(truck, "speed") if truck and figure.side != OPERATIVES else 0


@rules.action
class BoardCargo(_Board):
    name, section, does = "cargo", CARGO, "gets into the truck's cargo section"
    help = "get into the truck's cargo section"


@rules.action
class Dismount(TokenAction):
    """Getting out is free, into any of the truck's zones."""

    name, source, aim, side, steps = "dismount", PRINTED, "square", "", (core.MOVEMENT,)
    help = "get out of the truck"
    does = "gets out of the truck at {target}"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return truck.footprint if core.is_rider(figure) and (truck := truck_at(world, figure)) else ()

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return super().impossible(world, figure, target) if core.is_rider(figure) else "it is not in a truck"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return None if target in self.targets(world, figure) else f"the truck is not in {target}"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        if (truck := roads.driven_by(draft, figure)) and (DRIVER in figure.marks or figure.side != OPERATIVES):
            draft.mark(truck.id, **{MOVING: 0})
        unload_rider(draft, figure.id, target)
        if truck and MOVING in truck.marks and figure.side != OPERATIVES:
            draft.emit(Noted(f"The truck is {roads.whereabouts(draft, truck)}."))
        truck_sides.choose_side(draft, figure.id, passing=truck_sides.order_continues(draft))


@rules.action
class Drive(TokenAction):
    """The one driver of the round moves the truck up to 4 zones for a Movement token, counted at its nose: on paved
    zones only, and never into a Guard Tower's."""

    name, source, aim, side, token, offered = "drive", PRINTED, "square", "", MOVEMENT_TOKEN, False
    steps, moves = (core.MOVEMENT,), True

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return roads.next_zones(world, truck, truck.at) if (truck := roads.driven_by(world, figure)) else ()

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        if core.DOWNED in figure.marks:
            return "it is downed"
        return None if roads.driven_by(world, figure) else "it is not in a truck's cab"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if (truck := roads.driven_by(world, figure)) and not world.stat(truck, "speed"):
            return "the truck's speed is 0"
        off_road = None if target in self.targets(world, figure) else f"the road does not go on to {target}"
        return roads.why_cannot_drive(world, figure, target) or off_road

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return int(not figure.mark(STRIDE))

    def stride(self, world: World, figure: Figure, target: str) -> int:
        truck = roads.driven_by(world, figure)
        return max(0, (figure.mark(STRIDE) or (world.stat(truck, "speed") if truck else 1)) - 1)

    def words(self, world: World, figure: Figure, target: str) -> str:
        return world.board.heading(figure.at, target) if figure.at else "onto the map"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        if truck := roads.driven_by(draft, figure):
            draft.mark(figure.id, **{DRIVER: 1})
            draft.mark(truck.id, **{MOVING: 1})
            roads.move_truck(draft, truck.id, target)


@rules.instead(Killed, source=PRINTED)
def trucks_are_disabled(draft: Draft, killed: Killed) -> bool:
    """A truck has Defense 7, or 9 on the move unless the attack has accuracy. It is Resilient 1, or 3 against blasts
    and Remote Explosives. At 6 damage it is disabled, and if it was moving each rider takes 3 that nothing reduces."""
    truck = draft.figures[killed.figure]
    if truck.type != TRUCK:
        return False
    if DISABLED not in truck.marks:
        draft.update(truck.id, wounds=draft.base(truck, "health"))
        draft.mark(truck.id, **{DISABLED: 1, MOVING: 0})
        draft.emit(Disabled(f"{killed.who} is disabled.", PRINTED, truck.id, MOVING in truck.marks))
    return True


def _running(world: World) -> list[Figure]:
    return [truck for truck in core.of_type(world, TRUCK) if DISABLED not in truck.marks]


@rules.report("wreck", "The truck is disabled, by its sixth damage", when=_running)
def _the_truck_is_wrecked(draft: Draft) -> None:
    for truck in _running(draft):
        harm.kill(draft, truck.id, REPORTED)


def _tell_of_the_crash(draft: Draft, disabled: Disabled) -> None:
    draft.emit(Noted(f"It was moving, so each figure in it takes {CRASH_DAMAGE} damage that nothing reduces.", PRINTED))
    for rider in roads.riders(draft, draft.figures[disabled.figure]):
        if rider.type == core.PRISONERS:
            hurt(draft, rider.id, CRASH_DAMAGE, "the crash")


@rules.on(Disabled, source=PRINTED, when=lambda _, disabled: disabled.moving, quick=_tell_of_the_crash)
def riders_are_thrown(draft: Draft, disabled: Disabled) -> None:
    for rider in roads.riders(draft, draft.figures[disabled.figure]):
        hurt(draft, rider.id, CRASH_DAMAGE, "the crash")


@rules.at(TURN_END, source=RULING)
def trucks_stop(draft: Draft) -> None:
    """A truck that an Operative drives counts as moving until the round ends, or its driver gets out."""
    for figure in draft.in_play():
        if DRIVER in figure.marks and figure.side == OPERATIVES and (truck := roads.driven_by(draft, figure)):
            draft.mark(truck.id, **{MOVING: 0})
        draft.mark(figure.id, **{DRIVER: 0})
