"""Mission 15a: bluff a truck bomb past two Technicians, prime it, and run."""

from itertools import pairwise

from opfor.engine.core import PRINTED, RULING, Choose, Draft, Figure, Option, Rules, Tracker, World
from opfor.engine.core.events import Acted, Corrected, Event, Noted
from opfor.engine.core.rules import SET_UP
from opfor.engine.core.trackers import RESUME_AT, Flag, Names, Tokens
from opfor.engine.games.flashpoint.rules import core, moving, roads
from opfor.engine.games.flashpoint.rules.action_tokens import Task
from opfor.engine.games.flashpoint.rules.alarm import (
    AlarmTriggered,
    add_to_pool,
    end_operative_phase,
    make_aware,
    trigger_alarm,
)
from opfor.engine.games.flashpoint.rules.core import ALARM, AWARE, CAB, CARGO, OPERATIVES, TECHNICIAN, XETHAN
from opfor.engine.games.flashpoint.rules.objectives import achieve, place_tokens
from opfor.engine.games.flashpoint.rules.phases.quick import report_casualties
from opfor.engine.games.flashpoint.rules.spawning import Pulled, deploy, deploy_points
from opfor.engine.games.flashpoint.rules.special import truck_sides, trucks
from opfor.engine.games.flashpoint.rules.stealth import STEALTH_CHECK, check_sight, stealth_check
from opfor.engine.tactics import harm, positions
from opfor.engine.tactics.reports import yes_or_no
from opfor.maps.no_board import ANYWHERE
from opfor.maps.zones.parts import INDOOR

mission = Rules() + trucks.rules

CHECKPOINT = mission.track(Tokens("checkpoint", label='"!" token', mark="!"))
PARKED = mission.track(Flag("parked", label="Truck checked in"))
PRIMED = mission.track(Flag("primed", label="Bomb primed"))
_LAST_DRIVER = Tracker[str]("wheel", "")
"""The Operative who drove last."""
_UNMASKED = Names("unmasked")
"""The drivers who have left the truck."""
ASSEMBLER, TN = "assembler", 7
_RIDE, _WALK = Option("cargo", label="in the cargo section"), Option("foot", label="on foot, by tile EX 5 or HALO")
_DRIVE = Option("cab", label="in the cab, as the driver instead")
_STAY_IN = Option("no", label="nobody does")


def bomb(world: World) -> Figure | None:
    return next(iter(roads.trucks(world)), None)


def driver(world: World) -> Figure | None:
    """The Operative in the cab or, with nobody standing there, the one who drove last."""
    team = sorted(core.operatives(world), key=lambda op: (CAB not in op.marks, op.id != world[_LAST_DRIVER]))
    return next((op for op in team if CAB in op.marks or op.id == world[_LAST_DRIVER]), None)


def has_arrived(world: World) -> bool:
    return (truck := bomb(world)) is not None and truck.at in core.marked(world, "destination")


# Getting in


_BOARDING = (
    "Put one Operative in the truck's cab. Each other rides in its cargo section, or comes by tile EX 5 or HALO. Until "
    "the driver gets out, it makes no Stealth check for being seen."
)


@mission.at(SET_UP, source=PRINTED, quick=_BOARDING)
def the_team_boards(draft: Draft) -> None:
    """One Operative starts in the cab. Each other rides in the cargo section, or comes by tile EX 5 or HALO."""
    place_tokens(draft, CHECKPOINT, "checkpoint")
    for rank, operative in enumerate(draft.in_play(OPERATIVES)):
        if rank:
            draft.then(_choose_a_way_in, operative.id)
        else:
            draft.set(_LAST_DRIVER, operative.id)
            _board(draft, operative.id, CAB)


def _choose_a_way_in(draft: Draft, operative_id: str) -> None:
    def question(world: World) -> Choose | None:
        operative = world.figures[operative_id]
        prompt = f"How does {world.title(operative)} come?"
        choice = Choose(f"way-in:{operative_id}", OPERATIVES, prompt, [_RIDE, _WALK, _DRIVE], default=_RIDE)
        return None if operative.gone else choice

    if (way := draft.ask(question)) == _RIDE:
        _board(draft, operative_id, CARGO)
    elif way == _DRIVE:
        relieved = draft.mark(draft[_LAST_DRIVER], **{CAB: 0})
        draft.update(relieved.id, at=None, entry="insertion")
        draft.set(_LAST_DRIVER, operative_id)
        _board(draft, operative_id, CAB)
        draft.then(_choose_a_way_in, relieved.id)


def _board(draft: Draft, operative_id: str, section: str) -> None:
    if truck := bomb(draft):
        rider = draft.mark(operative_id, **{section: 1})
        draft.put(roads.seated(rider, truck) if truck.at else rider._replace(at=None, entry=truck.entry))
        draft.emit(Noted(f"{draft.title(rider)} starts {core.MARKS[section]} of the truck.", PRINTED))


def _route_to_checkpoint(world: World) -> tuple[str, ...]:
    """The zones that the truck's front has still to enter on its way to the "!" token."""
    truck = bomb(world)
    routes = roads.routes(world, truck) if truck and roads.DISABLED not in truck.marks else {}
    return next((routes[zone] for zone in world[CHECKPOINT] if zone in routes), ())


def _have_the_player_drive_in(draft: Draft) -> None:
    if (truck := bomb(draft)) and not truck.at:
        draft.update(truck.id, at=ANYWHERE, entry="")
        text = (
            'Drive the truck in from tile EX 4 until its front is at the "!" token, and remove the token. It goes no '
            "further this round. Those in the back may jump out for free at any time, even while it moves."
        )
        draft.emit(Noted(text, PRINTED))


@mission.at(core.OPERATIVE_PHASE, source=PRINTED, quick=_have_the_player_drive_in)
def special_delivery(draft: Draft) -> None:
    """As the first Operative Phase starts, the truck drives in to the "!" token, and goes no further that round. Those
    in the back may jump out for free at any time in an Operative Phase, even while it moves."""
    if draft.turn == 1 and draft[CHECKPOINT]:
        draft.then(_offer_a_jump)


mission.note(
    "That first drive costs no token. To jump out during a later one, drive part of the way, dismount, and drive on "
    "with what is left of the move.",
    RULING,
)


def _offer_a_jump(draft: Draft) -> None:
    def question(world: World) -> Choose | None:
        riders = [op for op in world.in_play(OPERATIVES) if CARGO in op.marks and core.DOWNED not in op.marks]
        here = truck.footprint if (truck := bomb(world)) else ()
        passed = (*reversed(here), *_route_to_checkpoint(world))[: -world.setting("truck_length")]
        jumps = [Option("jump", (op.id, zone), label=f"{op.name} at {zone}") for op in riders for zone in passed]
        prompt = 'Does anyone jump out as the truck drives in to the "!" token? Give the earliest first.'
        return Choose("jump", OPERATIVES, prompt, [_STAY_IN, *jumps], default=_STAY_IN) if jumps else None

    answer, route = draft.answer_to(question), _route_to_checkpoint(draft)
    jump = answer.option.args if answer and answer.option != _STAY_IN else ()
    if jump:
        route = route[: route.index(jump[1]) + 1] if jump[1] in route else ()
    if route:
        draft.emit(Noted(f"The truck drives in: {', '.join(route)}.", PRINTED))
    for zone in route:
        draft.then(_drive_in, zone)
    if jump:
        draft.then(_jump, jump[0], jump[1])
    else:
        draft.then(_stop_at_checkpoint)


def _drive_in(draft: Draft, zone: str) -> None:
    if truck := bomb(draft):
        roads.move_truck(draft, truck.id, zone)
        draft.then(check_sight)


def _jump(draft: Draft, operative_id: str, zone: str) -> None:
    if operative := draft.standing(operative_id):
        trucks.unload_rider(draft, operative_id, zone)
        draft.emit(Pulled(f"{draft.who(operative)} jumps out at {zone}.", PRINTED))
        truck_sides.choose_side(draft, operative_id)
    draft.then(_offer_a_jump)


def _stop_at_checkpoint(draft: Draft) -> None:
    draft.set(CHECKPOINT, ())
    if truck := bomb(draft):
        draft.emit(Noted(f'The truck waits on {truck.pose}, nose first. Remove the "!" token.', PRINTED))


@mission.forbid("drive", source=PRINTED)
def the_truck_waits(world: World, figure: Figure, zone: str) -> str | None:
    if has_arrived(world):
        return 'the truck is parked at the "?" token'
    return "the truck waits at the checkpoint for this round" if world.turn == 1 else None


@mission.on(
    Acted, source=PRINTED, when=lambda world, acted: acted.do == "drive" and acted.figure != world[_LAST_DRIVER]
)
def the_wheel_changes_hands(draft: Draft, acted: Acted) -> None:
    draft.set(_LAST_DRIVER, acted.figure)


@mission.forbid(STEALTH_CHECK, source=PRINTED)
def undercover(world: World, figure: Figure, target: str) -> str | None:
    """Until it first leaves the truck, the driver makes no Stealth check for being seen by an enemy or a camera."""
    at_the_wheel = CAB in figure.marks and (found := driver(world)) is not None and found.id == figure.id
    return "it is undercover" if at_the_wheel and figure.id not in world[_UNMASKED] else None


@mission.on(
    Acted, source=PRINTED, when=lambda world, acted: acted.do == "dismount" and acted.figure == world[_LAST_DRIVER]
)
def _the_driver_gets_out(draft: Draft, acted: Acted) -> None:
    draft.append(_UNMASKED, acted.figure)


mission.note("Another Operative who takes the wheel is undercover in the same way.", RULING)


# The two Technicians


@mission.at(core.ENEMY_PHASE, source=PRINTED)
def the_driver_is_questioned(draft: Draft) -> None:
    """As the first Enemy Phase starts, a Technician steps out of the Control Room, and the driver makes a Stealth check
    (TN 7). On a success he goes back in and closes the door. On a failure he is aware, as are all who can see him."""
    if draft.turn == 1:
        _step_out(draft, "control-room", sounds_the_alarm=False)


@mission.on(Acted, Corrected, source=PRINTED, when=lambda world, _: not world[PARKED] and has_arrived(world))
def final_destination(draft: Draft, event: Event | None = None) -> None:
    """When the truck's front reaches the "?" token, that tile's Technician steps out for a second check (TN 7). On a
    success he goes back in and closes the door. A failure triggers the alarm."""
    if not draft[PARKED]:
        draft.set(PARKED, True)
        draft.set(core.INTERRUPTED, True)
        for truck in roads.trucks(draft):
            draft.mark(truck.id, **{core.MOVING: 0})
        _step_out(draft, "blast", sounds_the_alarm=True)


mission.note(
    "A Technician steps out as far as the first outdoor zone toward the truck. There is no check if he is dead, gone "
    "or already aware, or if the alarm is on. A driver who has got out still makes it.",
    RULING,
)


@mission.report(
    "park",
    'The truck\'s front reaches the "?" token',
    when=lambda world: world.turn > 1 and bomb(world) and not world[PARKED],
    own_phase=True,
)
def _park(draft: Draft) -> None:
    for truck in roads.trucks(draft):
        draft.update(truck.id, at=draft.place("destination")[0])
    final_destination(draft)


def _have_the_player_make_the_check(draft: Draft, *, sounds_the_alarm: bool) -> None:
    if draft[ALARM] or not core.of_type(draft, TECHNICIAN):
        return
    who = "the Technician on that tile" if sounds_the_alarm else "a Technician in the Control Room"
    text = (
        f"If {who} is alive and unaware, he steps out, and the driver makes a Stealth check (TN {TN}). On a success "
        "he goes back in, and closes the door."
    )
    failure = " On a failure he is aware, as is every enemy that can see him." * (not sounds_the_alarm)
    draft.emit(Noted(text + failure, PRINTED))
    if sounds_the_alarm and yes_or_no(draft, "checked-in", "Did the driver fail that check?"):
        trigger_alarm(draft, "The Technician sees through the driver.")


def _step_out(draft: Draft, room: str, *, sounds_the_alarm: bool) -> None:
    if draft.is_quick:
        _have_the_player_make_the_check(draft, sounds_the_alarm=sounds_the_alarm)
        return
    truck, board = bomb(draft), core.zones(draft)
    unaware = [technician for technician in core.of_type(draft, TECHNICIAN, room) if AWARE not in technician.marks]
    if draft[ALARM] or not (truck and truck.at and unaware):
        return
    steps = board.steps_to([truck.at])
    technician = min(unaware, key=lambda t: (ASSEMBLER in t.marks, steps.get(t.location, 0)))
    path = [technician.location]
    while board.terrain(path[-1]) == INDOOR and steps.get(path[-1]):
        path.append(min(board.ways(path[-1]), key=steps.__getitem__))
    doors = tuple(door for here, there in pairwise(path) if (door := board.door_between(here, there)))
    opening = "".join(f" opens the door {door} and" for door in doors if door in draft.closed)
    for door in doors:
        draft.set_door(door, open=True)
    draft.put(moving.moved_to(draft, technician, path[-1]))
    draft.emit(Pulled(f"{draft.who(technician)}{opening} steps out to {path[-1]}.", PRINTED))
    draft.then(_question_the_driver, technician.id, path[0], doors, sounds_the_alarm)


def _question_the_driver(
    draft: Draft, technician_id: str, post: str, doors: tuple[str, ...], sounds_the_alarm: bool
) -> None:
    technician, suspect = draft.standing(technician_id), driver(draft)
    if draft[ALARM] or not technician or AWARE in technician.marks:
        return
    passed = not suspect or stealth_check(draft, suspect.id, TN, "The Technician questions the driver.")
    if not (technician := draft.standing(technician_id)):
        return
    if passed:
        draft.update(technician_id, at=post)
        for door in doors:
            draft.set_door(door, open=False)
        closing = f", and closes the door {' and '.join(doors)}" * bool(doors)
        draft.emit(Pulled(f"The Technician goes back to {post}{closing}.", PRINTED))
    elif sounds_the_alarm:
        trigger_alarm(draft, "The Technician sees through the driver.")
    else:
        make_aware(draft, [technician])


# The bomb


@mission.action
class Prime(Task):
    """With the truck's front at the "?" token, its driver primes the bomb as an Order."""

    name, source, does = "prime", PRINTED, "primes the bomb"
    report = "The driver primes the bomb (an Order)"

    def zones(self, world: World) -> tuple[str, ...]:
        return truck.footprint if (truck := bomb(world)) else ()

    def unavailable(self, world: World, figure: Figure) -> str | None:
        if world[PRIMED]:
            return "it is already primed"
        return None if has_arrived(world) else 'the truck\'s front is not at the "?" token'

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return None if (found := driver(world)) and found.id == figure.id else "only the driver can"

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.set(PRIMED, True)
        draft.emit(Noted("The truck explodes as this Operative Phase ends. Get everyone off its tile.", PRINTED))


@mission.at(core.OPERATIVE_PHASE_END, source=PRINTED)
def the_truck_explodes(draft: Draft) -> None:
    """The truck explodes as the Operative Phase in which it was primed ends. Every enemy on its tile dies, every
    Operative there is downed, and the alarm is triggered."""
    if not (draft[PRIMED] and (truck := bomb(draft))):
        return
    tile, riders = core.marked(draft, "blast"), roads.riders(draft, truck)
    caught = [f for f in draft.on_board() if f.id != truck.id and (f.at in tile or f in riders)]
    trucks.drive_off(draft, truck.id)
    achieve(draft, "The truck explodes. Take it off the board.")
    if draft.is_quick:
        draft.then(report_casualties, "Every enemy on its tile dies, and every Operative there is downed.")
        draft.then(trigger_alarm, "The bomb has gone off.")
        return
    for figure in caught:
        harm.kill(draft, figure.id, "the bomb")
        if figure.type in core.PATROLS and draft.setting("patrols_return"):
            add_to_pool(draft, figure.type, "Its blip has left the board", RULING)
    trigger_alarm(draft, "The bomb has gone off.")


@mission.on(trucks.Disabled, source=RULING, when=lambda world, _: not has_arrived(world))
def the_bomb_is_stranded(draft: Draft, disabled: trucks.Disabled) -> None:
    """The mission fails if the truck is disabled short of the "?" token. Once there, a wreck can still be primed."""
    draft.finish(XETHAN, 'The truck is disabled, short of the "?" token.')


# The base's response


def _assembly_line_zones(world: World) -> list[str]:
    """The inactive Deploy Point's zone while the Technician at the "X" lives, and otherwise none."""
    posts = core.marked(world, "assembly")
    alive = any(ASSEMBLER in tech.marks or tech.at in posts for tech in core.of_type(world, TECHNICIAN))
    return deploy_points(world, active=False) if alive else []


@mission.at(core.ENEMY_PHASE, source=PRINTED)
def assembly_line(draft: Draft) -> None:
    """While the Technician at the "X" lives, each Enemy Phase starts with a Patrol at the inactive Deploy Point."""
    for zone in _assembly_line_zones(draft):
        draft.emit(Noted("The assembly line turns out a Patrol.", PRINTED))
        deploy(draft, core.PATROL, zone)


mission.note('The Technician at the "X" works until he is killed, so he stays on the board after the alarm.', RULING)


@mission.on(AlarmTriggered, source=PRINTED)
def response_teams(draft: Draft, alarm: AlarmTriggered) -> None:
    """The alarm puts an Elite Patrol at each active Deploy Point, and at the inactive one if that Technician lives. If
    it comes in the Operative Phase, that phase ends at once."""
    for zone in deploy_points(draft) + _assembly_line_zones(draft):
        deploy(draft, core.ELITE_PATROL, zone)
    end_operative_phase(draft)


# Playing on from a position

positions.keep(mission, _LAST_DRIVER, positions.if_there(positions.a_figure))
positions.keep(mission, _UNMASKED, positions.list_of(positions.a_figure))


@mission.at(positions.FILL_IN, source=RULING)
def _fill_in_the_driver_and_checkpoint(draft: Draft) -> None:
    if (truck := bomb(draft)) and truck.at:
        draft.set(CHECKPOINT, ())
    draft.set(_LAST_DRIVER, next((figure.id for figure in draft.in_play(OPERATIVES) if CAB in figure.marks), ""))


@mission.at(positions.CATCH_UP, source=RULING)
def _drive_in_if_still_waiting(draft: Draft) -> None:
    is_still_to_come = draft.turn == 1 and draft[RESUME_AT] == positions.START
    if (truck := bomb(draft)) and not truck.at and draft[CHECKPOINT] and not is_still_to_come:
        draft.then(_offer_a_jump)
