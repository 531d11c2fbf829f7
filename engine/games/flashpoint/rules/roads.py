"""Where a truck can go, and who is in it. A truck stands at its nose, and covers the zones behind that."""

from collections.abc import Callable
from itertools import pairwise

from opfor.engine.core import PRINTED, Draft, Figure, World, declare_mark
from opfor.engine.core.events import Corrected
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.core import CAB, CARGO, TRUCK
from opfor.engine.games.flashpoint.rules.spec import FlashpointSpec
from opfor.engine.tactics.actions import actions_in
from opfor.maps.board import Board
from opfor.maps.zones.board import ZoneBoard
from opfor.maps.zones.parts import PAVED

DISABLED, DRIVER = map(declare_mark, ("disabled", "driver"))
"""Marks on a wrecked truck, and on the one Operative who has driven this round."""


def trucks(world: World) -> list[Figure]:
    return [figure for figure in world.in_play() if figure.type == TRUCK]


def truck_at(world: World, figure: Figure) -> Figure | None:
    """The truck that shares a zone with a figure, or waits with it off the map."""
    here = (t for t in trucks(world) if (figure.at in t.footprint if figure.at else t.entry == figure.entry))
    return next(here, None)


def driven_by(world: World, figure: Figure) -> Figure | None:
    return truck_at(world, figure) if CAB in figure.marks else None


def riders(world: World, truck: Figure) -> list[Figure]:
    return [f for f in world.in_play() if core.is_rider(f) and (ride := truck_at(world, f)) and ride.id == truck.id]


def whereabouts(world: World, truck: Figure) -> str:
    """Where a truck that has moved now is, in words, with those who ride in it."""
    aboard = ", ".join(world.title(rider) for rider in riders(world, truck))
    return f"now on {truck.pose}, nose first" + f", with {aboard} aboard" * bool(aboard)


def is_road(board: Board, zone: str) -> bool:
    paved = isinstance(board, ZoneBoard) and board.terrain(zone) == PAVED
    return paved and zone not in board.places.get("towers", ())


def board_problems(spec: FlashpointSpec, board: ZoneBoard) -> list[str]:
    """The reasons why a mission's truck cannot make its drive on a board."""
    parked = [place for place in spec.parked if place in board.places]
    if missing := [place for place in spec.parked if parked and place not in parked]:
        return [f"{parked[0]} needs {missing[0]} too, since the truck there covers both."]
    taken = {zone for place in parked for zone in board.places[place]}

    def touching(is_barred: Callable[[str], bool]) -> frozenset[str]:
        return frozenset(name for name, border in board.borders.items() if any(map(is_barred, border.between)))

    for start, stop in pairwise(spec.roads):
        here, there, why_cannot_drive = board.places[start][0], board.places[stop][0], frozenset[str]()
        obstacles = {
            "it needs paved zones, with no tower or fence": board.fences | touching(lambda z: not is_road(board, z)),
            f"the truck parked on {', '.join(sorted(taken))} is in the way": touching(taken.__contains__),
            "a closed door is in the way": board.closed if stop in spec.scripted_stops else frozenset(),
        }
        for why, borders in obstacles.items():
            if there not in board.steps_to([here], why_cannot_drive := why_cannot_drive | borders):
                return [f"A truck cannot drive from {here} to {there}: {why}."]
    return []


def next_zones(world: World, truck: Figure, zone: str | None) -> list[str]:
    """The zones that a truck's nose can enter next: paved, with no tower, and no fence or closed door between."""
    board = core.zones(world)
    if zone is None:
        return list(world.place(truck.entry)[:1])
    taken = {at for other in trucks(world) if other.id != truck.id for at in other.footprint}
    clear = (to for to, border in board.ways(zone).items() if border not in world.closed and border not in board.fences)
    return [beyond for beyond in clear if is_road(board, beyond) and beyond not in taken]


def routes(world: World, truck: Figure, allowed: Callable[[str], bool] = bool) -> dict[str, tuple[str, ...]]:
    """A shortest drive to each zone that the truck's nose can reach."""
    found: dict[str | None, tuple[str, ...]] = {truck.at: ()}
    for zone in (queue := [truck.at]):
        for beyond in next_zones(world, truck, zone):
            if beyond not in found and allowed(beyond):
                found[beyond] = (*found[zone], beyond)
                queue.append(beyond)
    return {zone: route for zone, route in found.items() if zone and route}


def why_cannot_drive(world: World, driver: Figure, zone: str) -> str | None:
    """The reason why a figure may not drive to a zone, apart from the road itself, or None."""
    truck = driven_by(world, driver)
    if truck is None or DISABLED in truck.marks:
        return "the truck is disabled" if truck else "it is not in a truck's cab"
    if any(DRIVER in rider.marks for rider in world.in_play() if rider.id != driver.id and rider.side == driver.side):
        return "there can be only one driver in a round"
    return world.ban(driver, "drive", zone)


def move_truck(draft: Draft, truck_id: str, zone: str) -> None:
    """Move a truck's nose one zone, with its riders. Figures that it leaves behind lose their side of it."""
    truck = draft.figures[truck_id]
    inside, trail = riders(draft, truck), [at for at in truck.footprint if at != zone]
    moved = draft.update(truck_id, at=zone, entry="", covers=tuple(trail[: draft.setting("truck_length") - 1]))
    for rider in inside:
        draft.put(seated(rider, moved))
    for figure in draft.on_board():
        if figure.at not in moved.footprint and figure.at in truck.footprint:
            draft.mark(figure.id, **{core.LEFT: 0, core.RIGHT: 0})


def seated(rider: Figure, truck: Figure) -> Figure:
    return rider._replace(at=truck.footprint[0 if CAB in rider.marks else -1], entry="")


def parked(world: World, truck: Figure) -> Figure:
    """Return a truck with its rear laid on the road behind its nose: back the way it came, if that is known."""
    board, zones = core.zones(world), [truck.location]
    if truck.covers and truck.covers[0] in board.ways(zones[0]):
        return truck
    behind = board.steps_to(truck.covers or core.marked(world, "truck-rear") or zones)
    while len(zones) < world.setting("truck_length"):
        free = [zone for zone in next_zones(world, truck, zones[-1]) if zone not in zones]
        if not free:
            break
        zones.append(min(free, key=behind.__getitem__))
    return truck._replace(covers=tuple(zones[1:]))


@core.rules.on(Corrected, source=PRINTED, when=lambda world, _: any(map(core.is_rider, world.in_play())), quick=False)
def riders_follow_their_truck(draft: Draft, corrected: Corrected) -> None:
    # In a mission without the trucks' rules, a truck that the player adds is only an obstacle.
    rideable = "dismount" in actions_in(draft)
    placed = core.of_type(draft, TRUCK) if rideable else []
    for rider in draft.in_play():
        if core.is_rider(rider) and not (rideable and truck_at(draft, rider)):
            truck = min(placed, key=lambda t: draft.board.distance(t.location, rider.at or t.location), default=None)
            draft.put(seated(rider, truck)) if truck else draft.mark(rider.id, **{CAB: 0, CARGO: 0})
