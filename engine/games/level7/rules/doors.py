"""Doors, their hidden markers, and opening them. Doors that stand side by side are one doorway, with one marker."""

from collections.abc import Mapping
from functools import lru_cache
from random import Random

import networkx as nx

from opfor.engine.core import PRINTED, PUBLIC, STAND_IN, Choose, Draft, Option, Tracker, World
from opfor.engine.core.events import DoorOpened, Noted
from opfor.engine.core.trackers import Names
from opfor.engine.games.level7.rules import attacks, core, own_cards, quick, rooms
from opfor.engine.games.level7.rules.core import OVERSEER, rules
from opfor.engine.games.level7.rules.ground import Ground, grid
from opfor.engine.games.level7.rules.spec import Level7Spec
from opfor.maps.grid.board import GridBoard

Pairs = tuple[tuple[str, str], ...]
SHOWN = Tracker[Pairs]("doors-shown", ())
"""Each doorway whose marker has been turned over, and the marker. An ordinary door's is ""."""
KEYS = Names("passkeys", label="Passkeys", among=lambda _: ["passkey-a", "passkey-b", "passkey-c"])
"""The markers of the doors that the commandos can simply open."""

rules.note(
    "The overseer may swap one listed door marker for its alternate: Wrecked, Encrypted or Electrified.", PRINTED
)
rules.note("A door's marker is secret until a commando tries it. Once it is open, it is gone for good.", PUBLIC)


class Opened(Noted):
    doorway: str = ""


@lru_cache(32)
def doorways(board: GridBoard) -> Mapping[str, tuple[str, ...]]:
    """The doors of each doorway. A doorway has the name of its first door."""
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(board.doors)
    for name, door in board.doors.items():
        dx, dy = board.offset(*door.between)
        one, other = (board.shifted(square, dy, dx) for square in door.between)
        if one and other and (beside := board.door_between(one, other)) and board.edge(door.between[0], one) == "":
            graph.add_edge(name, beside)
    groups = (tuple(door for door in board.doors if door in group) for group in nx.connected_components(graph))
    return {group[0]: group for group in groups}


def doorway_of(world: World, door: str) -> str:
    return next(name for name, group in doorways(grid(world)).items() if door in group)


def closed_doorways(world: World) -> list[str]:
    return [name for name in doorways(grid(world)) if name in world.closed]


@lru_cache(1024)
def doorway_squares(board: GridBoard, doorway: str) -> int:
    """The squares on both sides of a doorway."""
    return board.bits.mask(square for door in doorways(board)[doorway] for square in board.doors[door].between)


def opened(world: World) -> int:
    return sum(name in world.board.closed and name not in world.closed for name in doorways(grid(world)))


def allowed(world: World, marker: str) -> list[str]:
    """The doorways that a marker may go on, whatever else is there. A passkey door's are in a passkey zone."""
    return [name for name in closed_doorways(world) if "passkey" not in marker or zone_of(world, name)]


def zone_of(world: World, doorway: str) -> str:
    board = grid(world)
    return next(
        (z for z in world.places("zone-*") if board.bits.mask(world.place(z)) & doorway_squares(board, doorway)), ""
    )


def _guess(world: World, random: Random) -> Pairs:
    seen, guessed = dict(world[SHOWN]), dict[str, str]()
    left = own_cards.in_use(world.data, "door", Level7Spec.of(world).doors)
    for marker in seen.values():
        if marker in left:
            left.remove(marker)
    hidden = (Level7Spec.of(world).doors_drawn or 99) - sum(map(bool, seen.values()))
    for marker in random.sample(left, max(0, hidden)) if hidden < len(left) else left:
        if free := [name for name in allowed(world, marker) if name not in seen and name not in guessed]:
            guessed[random.choice(free)] = marker
    return (*world[SHOWN], *guessed.items())


MARKERS = rules.track(Tracker[Pairs]("door-markers", (), owner=OVERSEER, guess=_guess))


def known_obstacle(world: World, doorway: str) -> Mapping[str, object]:
    """The data of the marker that the commandos have found on a doorway. Empty if they hold its passkey."""
    marker = dict(world[SHOWN]).get(doorway, "")
    return {} if marker in world[KEYS] else world.data.under(f"door.{marker}")


def try_door(draft: Draft, commando_id: str, doorway: str) -> None:
    marker = dict(draft[MARKERS]).get(doorway, "")
    if doorway not in dict(draft[SHOWN]):
        draft.set(SHOWN, (*draft[SHOWN], (doorway, marker)))
        if marker:
            draft.emit(Noted(f"Its marker: {draft.data[f'door.{marker}.name']}."))
    draft.then(_overcome_marker, commando_id, doorway, "" if marker in draft[KEYS] else marker)


def _overcome_marker(draft: Draft, commando_id: str, doorway: str, marker: str) -> None:
    line = f"door.{marker}"
    if marker:
        skill = draft.data[f"{line}.skill"]
        if skill != "none" and not attacks.challenge(draft, commando_id, skill, draft.data[f"{line}.need"]):
            return
    if shock := draft.data.under(line).get("shock"):
        draft.then(attacks.hazard, commando_id, shock, 0, f"The {draft.data[f'{line}.name']}")
    draft.then(open_up, doorway)


rules.note("A marked door takes a challenge, or shocks whoever opens it, or both.", STAND_IN)


def open_up(draft: Draft, doorway: str) -> None:
    for door in doorways(grid(draft))[doorway]:
        draft.set_door(door, open=True)
    draft.emit(Opened(f"The door {doorway} is open: discard its marker.", None, doorway))
    draft.then(rooms.reveal)


@rules.on(DoorOpened, source=STAND_IN)
def _a_door_is_reported_open(draft: Draft, event: DoorOpened) -> None:
    doorway = doorway_of(draft, event.door)
    if (marker := dict(draft[MARKERS]).get(doorway)) and doorway not in dict(draft[SHOWN]):
        draft.set(SHOWN, (*draft[SHOWN], (doorway, marker)))
        draft.emit(Noted(f"Its marker was: {draft.data[f'door.{marker}.name']}."))
    open_up(draft, doorway)


def into_hidden_rooms(ground: Ground) -> dict[str, str]:
    """Each closed doorway between the revealed map and a hidden room, and the room."""
    world, found = ground.world, dict[str, str]()
    for doorway in closed_doorways(world):
        if (squares := doorway_squares(ground.board, doorway)) & ground.revealed:
            found.update((doorway, room) for room in world[rooms.HIDDEN] if squares & ground.place(room))
    return found


def overseer_opens(draft: Draft, *, must: bool, cost: int = 0) -> None:
    """After the Crisis Point, let the overseer open a hidden room. The door's marker has no effect."""

    def question(world: World) -> Choose | None:
        ways = into_hidden_rooms(Ground(world)) if world[core.CRISIS] and world[core.ENERGY] >= cost else {}
        options = [Option("open", (way, room, str(cost)), label=f"open {way}") for way, room in ways.items()]
        leave = None if must else Option("done", label="open none")
        options += [leave] if options and leave else []
        return Choose("open", OVERSEER, "Which door?", options, default=leave, step=core.OPEN) if options else None

    if draft.is_quick:
        quick.overseer_opens(draft, must=must, cost=cost)
    elif (answer := draft.answer_to(question)) and answer.option.args:
        draft.add(core.ENERGY, -cost)
        paying = f"pays {cost}, and " * bool(cost)
        draft.emit(Noted(f"The overseer {paying}opens the door {answer.option.args[0]}.", PRINTED))
        draft.give_reason(answer)
        open_up(draft, answer.option.args[0])
