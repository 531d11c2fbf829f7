"""Spec Op 30: wreck a truck as it drives through, and kill the Elites who spill out of it."""

from opfor.engine.core import PRINTED, RULING, Draft, Figure, Rules, World
from opfor.engine.core.events import Acted, Attacked, Corrected, Deactivated, Event, Killed, Noted, Wounded
from opfor.engine.core.rules import SET_UP
from opfor.engine.games.flashpoint.rules import core, roads
from opfor.engine.games.flashpoint.rules.action_tokens import MOVEMENT_TOKEN, TokenAction
from opfor.engine.games.flashpoint.rules.alarm import trigger_alarm
from opfor.engine.games.flashpoint.rules.core import CARGO, OPERATIVES, XETHAN
from opfor.engine.games.flashpoint.rules.damage import hurt
from opfor.engine.games.flashpoint.rules.objectives import win_at_once
from opfor.engine.games.flashpoint.rules.phases.enemies import resolve_shoves
from opfor.engine.games.flashpoint.rules.real_table import only_in_quick_play
from opfor.engine.games.flashpoint.rules.spawning import Pulled
from opfor.engine.games.flashpoint.rules.special import convoy, trucks
from opfor.engine.tactics.actions import fault
from opfor.engine.tactics.executor import perform
from opfor.engine.tactics.reports import yes_or_no
from opfor.maps.no_board import ANYWHERE

mission = Rules() + trucks.rules + convoy.rules

mission.note(
    "There is no Threat deck. No Patrol returns to the Deploy Pool, and the alarm adds no Elite Patrol to it.", PRINTED
)


@mission.at(SET_UP, source=PRINTED)
def the_truck_is_loaded(draft: Draft) -> None:
    draft.emit(Noted("The Awakened is in the truck's cab, and the Elite Guard blips are in its cargo.", PRINTED))


# Armored Transport


def _have_the_player_drive(draft: Draft) -> None:
    if not (truck := convoy.token(draft)) or roads.DISABLED in truck.marks:
        return
    way = "4 zones down the road" if truck.at else "in from the left edge, and 4 zones down the road"
    draft.emit(Noted(f"Move the truck {way}.", PRINTED))
    if truck.at and yes_or_no(draft, "escaped", "Has the truck's front left the map?"):
        _escape(draft, truck)
    convoy.move_in_the_books(draft, truck, ANYWHERE)


@mission.at(core.MOVEMENT, source=PRINTED, quick=_have_the_player_drive)
def the_truck_moves(draft: Draft) -> None:
    """As each Movement step starts, the truck drives 4 zones down the road, alarm or no alarm, until it is disabled or
    leaves the map."""
    if convoy.driver(draft):
        convoy.drive_on(draft)
    elif (truck := convoy.token(draft)) and roads.DISABLED not in truck.marks:
        _roll_on_with_no_driver(draft, truck)


mission.note("The book makes no exception for a dead driver, so the truck drives on without one.", RULING)


def _roll_on_with_no_driver(draft: Draft, truck: Figure) -> None:
    ends, speed = core.marked(draft, "road-end"), draft.stat(truck, "speed")
    routes = roads.routes(draft, truck) | dict.fromkeys(truck.footprint[:1], ())
    if (route := min((routes[zone] for zone in ends if zone in routes), key=len, default=None)) is None:
        draft.emit(Noted(f"The road is blocked, so {draft.who(truck)} stays where it is.", RULING))
        return
    for zone in route[:speed]:
        roads.move_truck(draft, truck.id, zone)
    if len(route) < speed:
        _escape(draft, truck)
    else:
        draft.emit(Pulled(f"The truck drives on, and is {roads.whereabouts(draft, draft.figures[truck.id])}.", PRINTED))


def _escape(draft: Draft, truck: Figure) -> None:
    trucks.drive_off(draft, truck.id)
    draft.finish(XETHAN, "The truck has left the map, and the enemy has escaped.")


@mission.action
class Escape(TokenAction):
    """The mission fails if the truck's front leaves the map at the road's far end."""

    name, source, side, token, steps = "escape", PRINTED, XETHAN, MOVEMENT_TOKEN, (core.MOVEMENT,)
    does = "drives the truck off the map"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        at_the_end = figure.at in core.marked(world, "road-end")
        return roads.why_cannot_drive(world, figure, "") or (
            None if at_the_end else "the truck is not at the road's end"
        )

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return int(not figure.mark(core.STRIDE))

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        if truck := roads.driven_by(draft, figure):
            _escape(draft, truck)


def _has_speed_to_spare(world: World, acted: Acted) -> bool:
    return acted.do == "drive" and not fault(world, world.figures[acted.figure], Escape.name)


@mission.on(Acted, source=PRINTED, when=_has_speed_to_spare)
def the_truck_runs_on(draft: Draft, acted: Acted) -> None:
    perform(draft, acted.figure, ((Escape.name, ""),))


@mission.forbid("drive", source=RULING)
def the_truck_keeps_its_course(world: World, figure: Figure, zone: str) -> str | None:
    """An Operative may get into the truck, but cannot drive it."""
    return "this truck drives only by the mission's script" if figure.side == OPERATIVES else None


# The ambush


def _strikes_the_truck(world: World, event: Attacked | Wounded | trucks.Disabled) -> bool:
    return world.figures[event.target if isinstance(event, Attacked) else event.figure].type == core.TRUCK


@mission.report(
    "attack",
    "The truck is attacked, hit or miss",
    when=lambda world: core.of_type(world, core.TRUCK) and not world[core.ALARM],
)
@mission.on(Attacked, Wounded, trucks.Disabled, source=PRINTED, when=_strikes_the_truck)
def high_alert(draft: Draft, event: Event | None = None) -> None:
    """Any attack on the truck triggers the alarm, hit or miss."""
    trigger_alarm(draft, "The truck is under attack.")


@mission.on(trucks.Disabled, source=PRINTED)
def the_vips_get_out(draft: Draft, disabled: trucks.Disabled) -> None:
    """When the truck is disabled its four Elite Guard blips get out at the rear, each with 3 damage from the crash, and
    shoves are resolved."""
    truck = draft.figures[disabled.figure]
    vips = [rider for rider in roads.riders(draft, truck) if rider.side == XETHAN and CARGO in rider.marks]
    if vips:
        rear = (truck.footprint or draft.place(truck.entry))[-1]
        for vip in vips:
            trucks.unload_rider(draft, vip.id, rear)
            if not disabled.moving:  # a position or a correction left the mark off, but this truck never stops
                hurt(draft, vip.id, trucks.CRASH_DAMAGE, "the crash")
            draft.mark(vip.id, **{core.GUARD: 0})  # the alarm is on, so they keep no post
        where = "its rear zone, with any shoves" if draft.is_quick else rear
        text = f"Move the Elite Guard blips out of the truck to {where}, each with {trucks.CRASH_DAMAGE} damage."
        draft.emit(Pulled(text, PRINTED))
        draft.then(resolve_shoves)


def _is_cleared(world: World, event: Event | None) -> bool:
    wrecked = all(roads.DISABLED in truck.marks for truck in roads.trucks(world))
    return bool(world.turn) and wrecked and not world.on_board(XETHAN)


# A blip that finds no figure in the Reserves goes without dying, hence the check after every order.
@only_in_quick_play(mission, core.OPERATIVE_PHASE_END)
@mission.on(Killed, trucks.Disabled, Corrected, Deactivated, source=PRINTED, when=_is_cleared)
def kill_them_all(draft: Draft, event: Event | None = None) -> None:
    """The mission is won as the last enemy dies, with the truck destroyed. A downed Operative is not captured, but
    gains an Injury token."""
    if _is_cleared(draft, event):
        win_at_once(draft, "The truck is destroyed, and every enemy is dead.")
