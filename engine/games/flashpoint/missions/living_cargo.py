"""Mission 14b: ambush a prison truck at its checkpoint, and walk the prisoners out."""

from opfor.engine.core import PRINTED, RULING, STAND_IN, Draft, Figure, Rules, World
from opfor.engine.core.events import Acted, Corrected, Event, Killed, Noted
from opfor.engine.core.rules import SET_UP, TURN_END
from opfor.engine.core.trackers import Flag
from opfor.engine.games.flashpoint.rules import alarm, core, moving, roads
from opfor.engine.games.flashpoint.rules.action_tokens import Task
from opfor.engine.games.flashpoint.rules.actions import extraction
from opfor.engine.games.flashpoint.rules.core import ACHIEVED, MOVING, OPERATIVES, PRISONERS, XETHAN
from opfor.engine.games.flashpoint.rules.objectives import achieve
from opfor.engine.games.flashpoint.rules.real_table import at, leave_to_the_player
from opfor.engine.games.flashpoint.rules.sight import Sight
from opfor.engine.games.flashpoint.rules.spawning import Pulled, deploy
from opfor.engine.games.flashpoint.rules.special import civilians, convoy, trucks
from opfor.engine.games.flashpoint.rules.special.convoy import SCENERY
from opfor.engine.games.flashpoint.rules.stealth import watchers
from opfor.engine.tactics import harm
from opfor.engine.tactics.reports import yes_or_no
from opfor.maps.no_board import ANYWHERE

mission = Rules() + trucks.rules + convoy.rules + civilians.rules

CHECKPOINT = "checkpoint"
STOPPING = mission.track(Flag("stopping"))
"""True if the truck is to stop at the barricade in this Movement step. The movement tree reads it."""
MISSED = mission.track(Flag("missed", label="Elite Patrols sent"))


def checkpoint_team(world: World) -> list[Figure]:
    return [enemy for enemy in world.in_play(XETHAN) if CHECKPOINT in enemy.marks]


def captives(world: World) -> list[Figure]:
    """The prisoners that are still in the truck."""
    return [figure for figure in world.in_play() if figure.type == PRISONERS and core.is_rider(figure)]


def on_foot(world: World) -> list[Figure]:
    return [figure for figure in core.of_type(world, PRISONERS) if not core.is_rider(figure)]


@mission.at(SET_UP, source=PRINTED)
def set_out_the_trucks(draft: Draft) -> None:
    if (transport := draft.standing("transport")) and (rear := core.marked(draft, "transport-rear")):
        draft.settle(transport._replace(covers=rear[:1]))
        draft.emit(Noted(f"The Armory tokens go in the Weapon Transport's cargo area, at {rear[0]}.", PRINTED))
    draft.emit(Noted("The Heavy is in the truck's cab. The prisoners are a Special Patrol blip in its cargo.", PRINTED))


# The truck


@mission.at(core.MOVEMENT, source=PRINTED)
def the_truck_moves(draft: Draft) -> None:
    """In round 1 the truck drives to the barricade, and the Heavy gets out. From round 2 he drives it 4 zones a round
    toward tile EX 4. If the checkpoint team is dead before it comes, it does not stop, and it triggers the alarm."""
    arriving = (truck := convoy.token(draft)) is not None and not truck.at and convoy.driver(draft) is not None
    if arriving and not checkpoint_team(draft):
        alarm.trigger_alarm(draft, "The truck finds the checkpoint team dead.")
    draft.set(STOPPING, arriving and bool(checkpoint_team(draft)))
    draft.then(_have_the_player_drive if draft.is_quick else convoy.drive_on)


def _have_the_player_drive(draft: Draft) -> None:
    truck, driver = convoy.token(draft), convoy.driver(draft)
    if not (truck and driver) or roads.DISABLED in truck.marks or _is_in_the_depot(draft):
        return
    if draft[STOPPING]:
        text = (
            "in from the left edge, until its front is at the barricade in the centre of tile EX 2. The Heavy gets out"
        )
    elif not truck.at:
        text = "in from the left edge to the barricade on tile EX 2, and on toward tile EX 4"
    else:
        text = "4 zones toward tile EX 4" + ", with the Heavy back in its cab" * (core.CAB not in driver.marks)
    draft.emit(Noted(f"Move the truck {text}.", PRINTED))
    if not (draft[STOPPING] or truck.at):
        draft.emit(Noted(f"It runs {draft.setting('run_on')} zones past the barricade.", STAND_IN))
    arrived = not draft[STOPPING] and yes_or_no(draft, "depot", "Is the truck now wholly on tile EX 4?")
    convoy.move_in_the_books(draft, truck, draft.place("depot")[0] if arrived else ANYWHERE)
    draft.mark(driver.id, **{core.CAB: int(not draft[STOPPING])})
    if draft[STOPPING]:
        draft.mark(truck.id, **{MOVING: 0})
    _update_moving_mark(draft)


@mission.modify("speed", "to the barricade", source=PRINTED)
def the_first_drive_has_no_limit(world: World, figure: Figure, target: Figure | None) -> int:
    if figure.type != core.TRUCK or not figure.entry or world.is_quick:
        return 0
    route = roads.routes(world, figure).get(next(iter(core.marked(world, "barricade")), ""))
    beyond = 0 if checkpoint_team(world) else int(world.setting("run_on"))
    return len(route) + beyond - int(world.base(figure, "speed")) if route else 0


def _is_in_the_depot(world: World) -> bool:
    return (truck := convoy.token(world)) is not None and truck.at in core.marked(world, "depot")


def _is_under_way(world: World) -> bool:
    driver = convoy.driver(world)
    return driver is not None and core.CAB in driver.marks and not _is_in_the_depot(world)


def _has_started_or_stopped(world: World, event: Event | None = None) -> bool:
    truck = convoy.token(world)
    return truck is not None and roads.DISABLED not in truck.marks and (MOVING in truck.marks) != _is_under_way(world)


@mission.on(Acted, Killed, Corrected, source=PRINTED, when=_has_started_or_stopped)
@mission.at(core.OPERATIVE_PHASE, source=PRINTED)
def _update_moving_mark(draft: Draft, event: Event | None = None) -> None:
    if not (_has_started_or_stopped(draft) and (truck := convoy.token(draft))):
        return
    draft.mark(truck.id, **{MOVING: int(_is_under_way(draft))})
    if _is_in_the_depot(draft):
        draft.emit(Noted("The truck is wholly on tile EX 4, and stops.", PRINTED))
    elif not _is_under_way(draft):
        draft.emit(Noted(f"{draft.who(truck)} halts.", PRINTED if convoy.driver(draft) else RULING))


mission.note("A driver who is killed at the wheel counts as out of the truck, so it halts, undamaged.", RULING)


@mission.at(TURN_END, source=PRINTED)
def the_prisoners_are_delivered(draft: Draft) -> None:
    """Once the truck is wholly on tile EX 4 it stops, and the mission fails as that round ends. Until then it counts as
    moving while its driver is in it. Disabling it on the move kills the prisoners, and the mission fails."""
    if _is_in_the_depot(draft) and captives(draft):
        for prisoners in captives(draft):
            harm.leave(draft, prisoners.id)
        draft.finish(XETHAN, "The truck has delivered the prisoners to tile EX 4.")


@mission.forbid("cab", "cargo", source=PRINTED)
def nobody_boards_the_prison_truck(world: World, figure: Figure, target: str) -> str | None:
    """Operatives may not enter the Truck token."""
    truck = roads.truck_at(world, figure)
    if figure.side != OPERATIVES:
        return "that is not its truck" if truck and SCENERY in truck.marks else None
    return "Operatives may not enter this truck" if truck and SCENERY not in truck.marks else None


@mission.forbid("drive", source=RULING)
def the_transport_stays_put(world: World, figure: Figure, zone: str) -> str | None:
    """The Weapon Transport is printed on its tile, and cannot be driven."""
    truck = roads.driven_by(world, figure)
    return "this truck is printed on its tile" if truck and SCENERY in truck.marks else None


mission.note("The Armory tokens can be searched only from the cargo area of the Weapon Transport on EX 4.", PRINTED)
leave_to_the_player(
    mission,
    "Operatives may not enter the Truck token. It counts as moving while its driver is in it, and disabling it then "
    "kills the prisoners. They can be let out once the driver and the checkpoint team are dead. The Armory tokens are "
    "searched from the cargo area of the truck on tile EX 4. Each Investigate token goes straight to the Escalation "
    "Track: report it.",
)


@mission.action
class Search(Task):
    """Searching the Armory tokens is an Order. What you find is yours to resolve."""

    name, source, does = "search", STAND_IN, "searches the Armory tokens"

    def zones(self, world: World) -> tuple[str, ...]:
        return tuple(zone for truck in roads.trucks(world) if SCENERY in truck.marks for zone in truck.footprint)

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return None if core.CARGO in figure.marks else "it must get into the cargo area first"

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.emit(Noted("Resolve an Armory token by your rulebook, if one is left."))


# The prisoners


@mission.action
class Unload(Task):
    """Once the driver and the checkpoint team are dead, an Order at the truck's rear lets the prisoners out there."""

    name, source, does = "unload", PRINTED, "lets the prisoners out"
    report = "An Operative at the truck's rear lets the prisoners out (an Order)"

    def zones(self, world: World) -> tuple[str, ...]:
        return tuple(prisoners.at for prisoners in captives(world) if prisoners.at)

    def unavailable(self, world: World, figure: Figure) -> str | None:
        if not captives(world):
            return "the prisoners are not in the truck"
        alive = [*filter(None, [convoy.driver(world)]), *checkpoint_team(world)]
        return f"{world.who(alive[0])} must be killed first" if alive else None

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        for prisoners in captives(draft):
            trucks.unload_rider(draft, prisoners.id, figure.location)
        where = at(draft, figure.at, "in the zone of the truck's rear")
        draft.emit(Pulled(f"Place the prisoners' Special Patrol blip{where}.", PRINTED))


def _have_the_player_walk_them(draft: Draft) -> None:
    if on_foot(draft):
        text = "Move the prisoners one zone toward the Extraction Point. They fail every Stealth check."
        draft.emit(Noted(text, PRINTED))
        draft.emit(Noted("Of equal ways, they take the one that the fewest enemies see, then the leftmost.", RULING))


@mission.at(core.OPERATIVE_PHASE, source=PRINTED, quick=_have_the_player_walk_them)
def the_prisoners_walk(draft: Draft) -> None:
    """As each later Operative Phase starts, the prisoners move one zone toward the Extraction Point, and there they
    leave the map. They fail every Stealth check, and any damage kills them."""
    for prisoners in on_foot(draft):
        if (zone := _next_zone(draft, prisoners)) is None:
            draft.emit(Noted(f"The prisoners have no way to the Extraction Point, and wait at {prisoners.at}.", RULING))
            continue
        door = moving.ways(draft, prisoners.location)[zone]
        opening = f" open the door {door} and" * (door in draft.closed)
        draft.update(prisoners.id, at=zone)
        text = f"The prisoners{opening} move from {prisoners.at} to {zone}."
        draft.emit(Pulled(text, RULING if opening else PRINTED))
        if opening:
            moving.open_door(draft, door)


def _next_zone(world: World, prisoners: Figure) -> str | None:
    board, here, sight = core.zones(world), prisoners.location, Sight(world)
    towers = set(core.marked(world, "towers")) - {here}
    barred = moving.locked_doors(world) | moving.uncut_fences(world)
    barred |= {border for tower in towers for border in moving.ways(world, tower).values()}
    steps = board.steps_to(extraction(world), barred, world.setting("diagonals"))
    ways = moving.ways(world, here) if here in steps else {}
    nearer = (zone for zone, border in ways.items() if border not in barred and steps[zone] < steps[here])
    return min(nearer, key=lambda zone: len([*watchers(sight, prisoners._replace(at=zone))]), default=None)


mission.note(
    "The prisoners open ordinary doors, and go round fences, locked doors and towers. Of equal steps they take the one "
    "that the fewest watch.",
    RULING,
)


def _at_the_exit(world: World) -> list[Figure]:
    return [prisoners for prisoners in on_foot(world) if prisoners.at in extraction(world)]


@mission.on(Pulled, Corrected, source=PRINTED, when=lambda world, _: _at_the_exit(world))
def the_prisoners_escape(draft: Draft, event: Event) -> None:
    for prisoners in _at_the_exit(draft):
        harm.leave(draft, prisoners.id)
        achieve(draft, "The prisoners have escaped. The Operatives may now leave.")


@mission.on(Killed, source=RULING, when=lambda world, killed: world.figures[killed.figure].type == PRISONERS)
def the_prisoners_die(draft: Draft, killed: Killed) -> None:
    """However the prisoners die, the mission fails at once."""
    draft.finish(XETHAN, "The prisoners are dead.")


@mission.forbid("extract", source=PRINTED)
def the_prisoners_leave_first(world: World, figure: Figure, target: str) -> str | None:
    """No Operative may leave until the prisoners have escaped."""
    waiting = not world[ACHIEVED] and (captives(world) or on_foot(world))
    return "the prisoners have not escaped yet" if waiting else None


# The enemy's response


@mission.instead(alarm.Investigating, source=PRINTED)
def nothing_is_investigated(draft: Draft, investigating: alarm.Investigating) -> bool:
    """There is no Threat deck, and every Investigate token goes straight to the Escalation Track."""
    return alarm.straight_to_the_track(draft)


@mission.forbid(core.INVESTIGATING, source=PRINTED)
def _no_token_stays_out(world: World, nobody: Figure, target: str) -> str | None:
    return "it goes straight to the Escalation Track"


@mission.on(Corrected, source=PRINTED, when=lambda world, _: world[core.INVESTIGATE])
def _escalate_reported_tokens(draft: Draft, corrected: Corrected) -> None:
    alarm.sweep_to_the_track(draft)


@mission.at(core.ENEMY_PHASE, source=PRINTED)
def failure_to_report(draft: Draft) -> None:
    """The first Enemy Phase after the prisoners are unloaded starts with an Elite Patrol at Deploy Points 1 and 2."""
    if not draft[MISSED] and (draft[ACHIEVED] or on_foot(draft)):
        draft.set(MISSED, True)
        draft.emit(Noted("The truck has failed to report, so Elite Patrols come looking.", PRINTED))
        for zone in core.marked(draft, "deploy-1")[:1] + core.marked(draft, "deploy-2")[:1]:
            deploy(draft, core.ELITE_PATROL, zone)
