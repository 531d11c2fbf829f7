"""Steps from zone to zone: doors, fences, water, trees and towers."""

from collections.abc import Iterable

from opfor.engine.core import PRINTED, STAND_IN, Draft, Figure, World
from opfor.engine.core.events import DoorOpened, Event, Noted
from opfor.engine.core.trackers import Names
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.action_tokens import MOVEMENT_TOKEN, ORDER_TOKEN, TokenAction
from opfor.engine.games.flashpoint.rules.alarm import investigate
from opfor.engine.games.flashpoint.rules.checks import check, sabotage
from opfor.engine.games.flashpoint.rules.core import rules
from opfor.engine.games.flashpoint.rules.damage import hurt
from opfor.engine.games.flashpoint.rules.sight import Sight
from opfor.maps.zones.parts import FULL_TREES, INDOOR, TREES, WATER

GAPS = rules.track(Names("gaps", label="Fence cut", among=lambda world: sorted(core.zones(world).fences)))
UNLOCKED = rules.track(Names("unlocked", label="Unlocked", among=lambda world: list(world.board.doors)))
SEALED = rules.track(Names("sealed", label="Sealed", among=lambda world: list(world.board.doors)))


class Disengaging(Event):
    """An Operative has left a zone with enemies in it, and is about to make its check."""

    figure: str


def ways(world: World, zone: str) -> dict[str, str]:
    """The zones adjacent to a zone, each with the name of the border between."""
    return dict(core.zones(world).ways(zone, world.setting("diagonals")))


def locked_doors(world: World) -> frozenset[str]:
    """The closed doors that nobody can simply open."""
    doors, unlocked = world.board.doors, world[UNLOCKED]
    return frozenset(d for d in world.closed if d in world[SEALED] or (doors[d].secure and d not in unlocked))


def uncut_fences(world: World) -> frozenset[str]:
    return core.zones(world).fences.difference(world[GAPS])


def seal(draft: Draft, doors: Iterable[str]) -> None:
    """Close doors for the rest of the mission."""
    for door in doors:
        draft.set_door(door, open=False)
        draft.append(SEALED, door)


def speed(world: World, figure: Figure, base: int | None = None) -> int:
    """The number of zones in one move. A crippled figure has half, rounded up."""
    full = world.stat(figure, "speed") if base is None else base
    return -(-full // 2) if core.CRIPPLE in figure.marks else full


def is_slow(world: World, here: str, there: str) -> bool:
    """True if an Operative's step costs a whole Movement token."""
    board = core.zones(world)
    return WATER in (board.terrain(here), board.terrain(there)) or board.terrain(there) == FULL_TREES


def offers_cover(world: World, zone: str) -> bool:
    beside_a_truck = any(figure.type == core.TRUCK for figure in world.at(zone))
    return beside_a_truck or core.zones(world).terrain(zone) in TREES or zone in core.marked(world, "cover")


def moved_to(world: World, figure: Figure, zone: str, *, careful: bool = False, passing: bool = False) -> Figure:
    """Return a figure moved to a zone. An Operative takes cover in trees, and a truck's side that it came from."""
    if world.base(figure, "large"):
        return figure._replace(at=zone, covers=core.zones(world).footprints.get(zone, (zone,))[1:])
    if figure.side != core.OPERATIVES:
        return figure._replace(at=zone, entry="")
    side, sight = 0, Sight(world)
    if truck := next((truck for truck in sight.trucks if zone in truck.footprint), None):
        along = figure.mark(core.RIGHT) - figure.mark(core.LEFT) if figure.at in truck.footprint else 0
        side = along or (figure.at and sight.side_of(truck, figure.at)) or -1
    terrain = core.zones(world).terrain(zone)
    covered = terrain in TREES or zone in core.marked(world, "cover")
    careful = careful or terrain == FULL_TREES
    flags = {
        core.COVER: covered,
        core.LEFT: side < 0,
        core.RIGHT: side > 0,
        core.CAREFUL: careful,
        core.PASSING: passing,
    }
    marks = {name: int(value) for name, value in {**figure.marks, **flags}.items() if value}
    return figure._replace(at=zone, entry="", marks=marks)


def _step(draft: Draft, figure: Figure, zone: str, *, careful: bool = False, passing: bool = False) -> None:
    moved = draft.put(moved_to(draft, figure, zone, careful=careful, passing=passing))
    if figure.side != core.OPERATIVES:
        if not moved.covers and any(op.at == zone for op in core.operatives(draft)):
            draft.mark(figure.id, **{core.STRIDE: 0})
    elif engaged := engaging(draft, figure):
        draft.then(_disengage, figure.id, len(engaged))


def engaging(world: World, operative: Figure) -> list[Figure]:
    """The enemies in an Operative's zone that it must Disengage from."""
    harmless, unready = (core.TECHNICIAN, core.TURRET), {core.STUN, core.SURPRISE, core.CAB, core.CARGO}
    enemies = (f for f in world.on_board(core.XETHAN) if operative.at in f.footprint and f.type not in harmless)
    return [enemy for enemy in enemies if core.is_aware_of(world, enemy, operative) and unready.isdisjoint(enemy.marks)]


def _disengage(draft: Draft, operative_id: str, enemies: int) -> None:
    must_check = draft.standing(operative_id) and not draft.replaced(Disengaging(operative_id))
    if must_check and not check(draft, operative_id, "Disengage", "disengage_tn"):
        hurt(draft, operative_id, enemies * draft.setting("disengage_damage"), "disengaging")


class _Step(TokenAction):
    """One zone's movement."""

    aim, token, moves = "square", MOVEMENT_TOKEN, True

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return ways(world, figure.at) if figure.at else ()

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        if reason := super().impossible(world, figure, target):
            return reason
        return "it must get out of the truck first" if core.is_rider(figure) else None

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        border = ways(world, figure.location).get(target)
        if border is None:
            return f"{target} is not adjacent"
        if border in world.closed:
            return f"the door {border} is closed"
        return "a fence is in the way" if figure.side == core.OPERATIVES and border in uncut_fences(world) else None


@rules.action
class Move(_Step):
    """A Move takes an Operative up to its speed in zones, and an enemy that enters an Operative's zone stops. Leaving
    aware enemies takes a Disengage check, or 1 damage from each."""

    name, source, side, steps, offered = "move", STAND_IN, "", (core.MOVEMENT,), False
    help = "go or drive there; the route, its doors and its tokens are worked out"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        if figure.at and world.base(figure, "large"):
            return list(core.zones(world).footprint_graph.adj.get(figure.at, ()))
        return super().targets(world, figure)

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if core.POSTED in figure.marks:
            return "it never leaves its tower"
        if figure.side == core.OPERATIVES and not speed(world, figure):
            return "its speed is 0"
        if world.base(figure, "large"):
            return None if target in self.targets(world, figure) else f"its base cannot slide to {target}"
        return super().refusal(world, figure, target)

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return int(not figure.mark(core.STRIDE) or self._is_slow(world, figure, target))

    def stride(self, world: World, figure: Figure, target: str) -> int:
        if self._is_slow(world, figure, target):
            return 0
        return max(0, (figure.mark(core.STRIDE) or speed(world, figure)) - 1)

    def words(self, world: World, figure: Figure, target: str) -> str:
        return world.board.heading(figure.at or target, target)

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        _step(draft, figure, target, passing=target in core.marked(draft, "towers"))

    def _is_slow(self, world: World, figure: Figure, target: str) -> bool:
        return figure.side == core.OPERATIVES and is_slow(world, figure.at or target, target)


rules.note("A step into or out of water takes a Movement token, and one into full trees a Careful Move.", PRINTED)


@rules.action
class Sneak(_Step):
    """A Careful Move is one zone, for a Movement token."""

    name, source, does = "sneak", STAND_IN, "moves carefully to {target}"
    help = "make a Careful Move"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if target in core.marked(world, "towers"):
            return "it cannot stop under a Guard Tower"
        if WATER in map(core.zones(world).terrain, (figure.location, target)):
            return "a step into or out of water is no Careful Move"
        return super().refusal(world, figure, target)

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        _step(draft, figure, target, careful=True)


@rules.action
class Ascend(_Step):
    """Enter a Guard Tower from an adjacent zone, for a Movement token. An Operative may pass under one, but not stop
    there. Enemies come and go freely, but one that began in a tower never leaves."""

    name, source, offered, does = "ascend", PRINTED, False, "enters the Guard Tower at {target}"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return super().refusal(world, figure, target) if target in core.marked(world, "towers") else "no tower is there"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        _step(draft, figure, target)


class _AtAFence(_Step):
    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        if reason := super().impossible(world, figure, target):
            return reason
        return None if ways(world, figure.location).get(target) in uncut_fences(world) else "no fence is on that side"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return None


@rules.action
class Climb(_AtAFence):
    """Climb a fence, for a Movement token and 1 damage. Fences block no sight, and enemies cross them freely."""

    name, source, does = "climb", PRINTED, "climbs the fence to {target}"
    help = "climb the fence to that zone"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        _step(draft, figure, target)
        hurt(draft, figure.id, 1, "barbed wire")


@rules.action
class Cut(_AtAFence):
    """Cut a fence, for an Order token. Place an Investigate token, and an open door token that stays for good."""

    name, source, token, does, moves = "cut", PRINTED, ORDER_TOKEN, "cuts the fence toward {target}", False
    help = "cut the fence toward that zone"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.append(GAPS, ways(draft, figure.location)[target])
        draft.emit(Noted(f"Place an open door token at {figure.at}, on the fence toward {target}.", PRINTED))
        investigate(draft, figure.location)


@rules.action
class Enter(TokenAction):
    """An outdoor Insertion Point is entered from off the map in the first round, for a Movement token. With the Black
    Op Strategy, so is any zone with its icon."""

    name, source, aim, token, offered = "enter", PRINTED, "square", MOVEMENT_TOKEN, False
    does, moves = "enters at {target}", True

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return entrances(world, figure)

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return "it is already on the map" if figure.at else "it is in the truck" if core.is_rider(figure) else None

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return None if target in entrances(world, figure) else f"{target} is not a way in"

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return entry_cost(world, figure, target)

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        _step(draft, figure, target)


rules.note(
    "Until it enters, an Operative does nothing else, and gets no help from others' Tactics cards. Lights Out applies "
    "outdoors too. No free Movement action gets a figure into a Guard Tower, and Deep Cover cannot pick a blip in one.",
    PRINTED,
)


def strategy(world: World, operative: Figure) -> str:
    """An Operative's Strategy. One that the enemy is aware of from the start has Breach and Clear."""
    return "breach-and-clear" if core.EXPOSED in operative.marks else str(world.setting("strategy"))


def entrances(world: World, operative: Figure) -> tuple[str, ...]:
    if operative.at or not operative.entry:
        return ()
    return world.place(operative.entry) + core.marked(world, "black-op") * (strategy(world, operative) == "black-op")


def entry_cost(world: World, operative: Figure, zone: str) -> int:
    """The Movement tokens that entering costs: none at an indoor Insertion Point, which an Operative starts on."""
    return int(zone not in core.marked(world, operative.entry) or core.zones(world).terrain(zone) != INDOOR)


class _AtADoor(TokenAction):
    aim, needs_closed = "door", True

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        borders = ways(world, figure.at).values() if figure.at else ()
        return [border for border in borders if border in world.board.doors]

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        if (target in world.closed) != self.needs_closed:
            return f"the door is already {'closed' if target in world.closed else 'open'}"
        return super().impossible(world, figure, target)

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if figure.at not in world.board.doors[target].between or core.is_rider(figure):
            return "it is not at that door"
        return "the door is sealed" if target in world[SEALED] else None


@rules.action
class Open(_AtADoor):
    """Opening or closing a door is free. Enemies open any but a locked Security Door, and leave it open."""

    name, source, side, steps, does = "open", STAND_IN, "", (core.MOVEMENT,), "opens the door {target}"
    help = "open a door of its zone"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return super().refusal(world, figure, target) or ("it is locked" if target in locked_doors(world) else None)

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        open_door(draft, target)


def open_door(draft: Draft, door: str) -> None:
    if draft.board.doors[door].secure and door not in draft[UNLOCKED]:
        draft.append(UNLOCKED, door)
    if door in draft.closed:
        draft.set_door(door, open=True)
        draft.emit(DoorOpened(door))


@rules.action
class Close(_AtADoor):
    name, source, needs_closed, does = "close", STAND_IN, False, "closes the door {target}"
    help = "close a door of its zone"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.set_door(target, open=False)


@rules.action
class Bypass(_AtADoor):
    """Unlock a Security Door with a Sabotage action beside it."""

    name, source, token, does = "bypass", STAND_IN, ORDER_TOKEN, "tries to unlock the Security Door {target}"
    help = "unlock a Security Door by Sabotage"

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        is_locked = target in locked_doors(world)
        return super().impossible(world, figure, target) or (None if is_locked else "it is not locked")

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        if sabotage(draft, figure.id, "security_tn"):
            draft.append(UNLOCKED, target)
            draft.emit(Noted(f"The Security Door {target} is unlocked."))


@rules.action
class TakeCover(TokenAction):
    name, source = "cover", STAND_IN
    help = "take cover, or leave it"

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        bare = figure.at and (core.is_rider(figure) or not offers_cover(world, figure.at))
        return "there is no cover to take here" if bare else super().impossible(world, figure, target)

    def words(self, world: World, figure: Figure, target: str) -> str:
        return "leaves cover" if core.COVER in figure.marks else "takes cover"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.mark(figure.id, **{core.COVER: int(core.COVER not in figure.marks)})
