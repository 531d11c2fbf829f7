"""Mission 14a: blow up the marked zones with barrels, and steal the truck."""

from opfor.engine.core import D6, PRINTED, RULING, Draft, Figure, Rules, World
from opfor.engine.core.events import Acted, Corrected, Event, Noted
from opfor.engine.core.rules import SET_UP
from opfor.engine.core.trackers import Flag, Tokens
from opfor.engine.games.flashpoint.rules import core, roads
from opfor.engine.games.flashpoint.rules.action_tokens import Task, TokenAction
from opfor.engine.games.flashpoint.rules.core import XETHAN
from opfor.engine.games.flashpoint.rules.damage import BARREL_BLAST, Exploded
from opfor.engine.games.flashpoint.rules.moving import locked_doors, open_door
from opfor.engine.games.flashpoint.rules.objectives import achieve, place_tokens
from opfor.engine.games.flashpoint.rules.real_table import at, leave_to_the_player
from opfor.engine.games.flashpoint.rules.spawning import Pulled
from opfor.engine.games.flashpoint.rules.special import barrels, trucks

mission = Rules() + trucks.rules + barrels.rules

TARGETS = mission.track(Tokens("targets", label='"X" token', mark="X"))
HOT_WIRED = mission.track(Flag("hot-wired", label="Truck hot-wired"))
DELIVERED = mission.track(Flag("delivered", label="Truck delivered"))
NORTHBOUND = mission.track(Flag("northbound", label="Sentry heading north"))
_GATE_OPEN = Flag("gate-open")
"""Quick play has no doors, so it keeps the gate here."""
WRECKED_ON = 5

leave_to_the_player(mission, "Here a barrel's explosion is also a Noise 3 check.")


def gates(world: World) -> list[str]:
    return core.security_doors(world, "gate")


def _is_shut(world: World) -> bool:
    return not world[_GATE_OPEN] if world.is_quick else bool(world.closed.intersection(gates(world)))


@mission.at(SET_UP, source=PRINTED)
def set_out_the_tokens(draft: Draft) -> None:
    place_tokens(draft, TARGETS, "targets")
    for zone in () if draft.is_quick else core.marked(draft, "truck")[:1]:
        draft.emit(Noted(f'"?" token: place one at {zone}, where the truck is hot-wired.'))


# The truck and the gate


@mission.action
class HotWire(Task):
    """Hot-wire the truck with a Sabotage action (TN 5) in the zone of the "?" token. Until then it cannot be driven."""

    name, source, place, tn, does = "hot-wire", PRINTED, "truck", 5, "hot-wires the truck"
    report = 'An Operative at the "?" token hot-wires the truck (Sabotage, TN 5)'

    def unavailable(self, world: World, figure: Figure) -> str | None:
        return "it is already running" if world[HOT_WIRED] else None

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return None  # it may be done from the cab

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.set(HOT_WIRED, True)
        if draft.is_quick:
            draft.emit(Noted("The truck can now be driven: up to 4 paved zones for a Movement token.", PRINTED))


@mission.forbid("drive", source=PRINTED)
def the_truck_needs_hot_wiring(world: World, figure: Figure, zone: str) -> str | None:
    return None if world[HOT_WIRED] else "the truck has not been hot-wired"


@mission.forbid("bypass", source=PRINTED)
def only_the_scanner_works_the_gate(world: World, figure: Figure, door: str) -> str | None:
    return "only the Security Scanner works the gate" if door in gates(world) else None


@mission.forbid("close", source=RULING)
def the_gate_stays_open(world: World, figure: Figure, door: str) -> str | None:
    """Ramming the gate costs no token. Once open, by either way, the gate cannot be closed."""
    return "the gate stays open" if door in gates(world) else None


def _open_the_gate(draft: Draft) -> None:
    if draft.is_quick:
        draft.set(_GATE_OPEN, True)
        draft.emit(Noted("Place a Door token on the gate, open side up.", PRINTED))
        return
    for gate in gates(draft):
        open_door(draft, gate)
    draft.emit(Noted(f"Place a Door token on the gate, open side up: {', '.join(gates(draft))}.", PRINTED))


@mission.action
class OpenGate(Task):
    """Open the gate with an Order at the Security Scanner. There is no check."""

    name, source, place, does = "gate", PRINTED, "scanner", "opens the gate"
    report = "An Operative at the Security Scanner opens the gate (an Order)"

    def unavailable(self, world: World, figure: Figure) -> str | None:
        return None if _is_shut(world) else "the gate is open"

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        _open_the_gate(draft)


@mission.action
class Ram(TokenAction):
    """The driver may ram the gate. On a d6 of 5 or more the truck is wrecked, and the mission fails."""

    name, source, does = "ram", PRINTED, "rams the gate"

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        if reason := super().impossible(world, figure, target) or roads.why_cannot_drive(
            world, figure, figure.location
        ):
            return reason
        ahead = (gate for gate in gates(world) if gate in world.closed and figure.at in world.board.doors[gate].between)
        return None if any(ahead) else "the truck's front is not at the closed gate"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        _ram(draft, figure.id)
        draft.mark(figure.id, **{roads.DRIVER: 1})


@mission.report(
    Ram.name, "The truck rams the gate", when=lambda world: world[HOT_WIRED] and _is_shut(world), own_phase=True
)
def _ram(draft: Draft, driver_id: str = "") -> None:
    face = draft.roll(D6, "ramming the gate", driver_id, f"{WRECKED_ON} or more wrecks the truck")
    if face >= WRECKED_ON:
        draft.finish(XETHAN, f"The truck is wrecked on the gate, with a roll of {face}.")
    draft.emit(Noted(f"With a roll of {face}, the gate gives way.", PRINTED))
    _open_the_gate(draft)


def _has_arrived(world: World, event: Event) -> bool:
    return any(truck.at in core.marked(world, "extraction") for truck in roads.trucks(world))


def _may_arrive(world: World) -> bool:
    return world[HOT_WIRED] and not _is_shut(world) and not world[DELIVERED]


@mission.report("deliver", "The truck's front reaches the Extraction Point", when=_may_arrive, own_phase=True)
@mission.on(Acted, Corrected, source=PRINTED, when=_has_arrived)
def the_truck_is_delivered(draft: Draft, event: Event | None = None) -> None:
    """The truck is taken off the board once its front is in the Extraction Point."""
    for truck in roads.trucks(draft):
        riders = [draft.title(rider) for rider in roads.riders(draft, truck)]
        trucks.drive_off(draft, truck.id)
        draft.set(DELIVERED, True)
        draft.emit(Noted("The truck has reached the Extraction Point. Take it off the board.", PRINTED))
        if riders:
            draft.emit(Pulled(f"Out of the truck, and still on the map: {', '.join(riders)}.", RULING))
    _check_the_objective(draft)


@mission.on(trucks.Disabled, source=RULING)
def the_truck_is_lost(draft: Draft, disabled: trucks.Disabled) -> None:
    """The mission fails if the truck is disabled. Those who ride it to the Extraction Point may stay on the map."""
    draft.finish(XETHAN, "The truck is disabled.")


# The targets and the sentry


@mission.on(
    Exploded, source=PRINTED, when=lambda world, blast: blast.cause == BARREL_BLAST and blast.zone in world[TARGETS]
)
def a_target_is_destroyed(draft: Draft, blast: Exploded) -> None:
    _destroy(draft, blast.zone)


@mission.report("destroy", 'A barrel explodes in a zone with an "X"', when=lambda world: world[TARGETS])
def _destroy(draft: Draft, zone: str = "") -> None:
    draft.take(TARGETS, zone or draft[TARGETS][0])
    left = f"there, which leaves {len(draft[TARGETS]) or 'none'}"
    draft.emit(Noted(f'Remove the "X"{at(draft, zone, left)}.', PRINTED))
    _check_the_objective(draft)


@mission.on(Corrected, source=PRINTED, when=lambda world, _: world[DELIVERED])
def _check_the_objective(draft: Draft, event: Event | None = None) -> None:
    if draft[DELIVERED] and not draft[TARGETS]:
        achieve(draft, 'Every "X" is destroyed, and the truck is delivered.')


@mission.at(core.MOVEMENT, source=PRINTED, quick=lambda draft: draft.set(NORTHBOUND, draft.turn % 2 == 0))
def the_sentry_turns_round(draft: Draft) -> None:
    """The Special Patrol outside the gate walks south in one round and back north in the next, until it is aware. It
    spawns as an Elite."""
    for sentry in draft.on_board(XETHAN):
        for end, northbound in (("sentry-north", False), ("sentry-south", True)):
            if "sentry" in sentry.marks and sentry.at in core.marked(draft, end):
                draft.set(NORTHBOUND, northbound)


@mission.modify("speed", "its beat", source=RULING)
def the_sentry_walks_its_whole_beat(world: World, figure: Figure, target: Figure | None) -> int:
    """The sentry walks from one end of its beat to the other in a round, whatever its speed."""
    ends = core.marked(world, "sentry-north") + core.marked(world, "sentry-south")
    if world.is_quick or "sentry" not in figure.marks or core.is_aware(world, figure) or len(ends) < 2:
        return 0
    steps = core.zones(world).steps_to(ends[:1], locked_doors(world), world.setting("diagonals"))
    return max(0, steps.get(ends[-1], 0) - int(world.base(figure, "speed")))
