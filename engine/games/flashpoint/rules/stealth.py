"""Sight checks after anything moves: blips in sight spawn, and Operatives who are newly seen make Stealth checks."""

from collections.abc import Iterator

from opfor.engine.core import PRINTED, STAND_IN, Draft, Figure, Tracker, World, later
from opfor.engine.core.events import Acted, Corrected, DoorOpened, Event, Killed, Noted, Placed
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.alarm import escalate, investigate, leave_posts, make_aware
from opfor.engine.games.flashpoint.rules.checks import check
from opfor.engine.games.flashpoint.rules.core import ALARM, CAMERAS, XETHAN, rules
from opfor.engine.games.flashpoint.rules.sight import Sight
from opfor.engine.games.flashpoint.rules.spawning import Pulled, spawn
from opfor.maps.zones.parts import WATER

STEALTH_CHECK = "stealth-check"
"""A mission forbids this to excuse an Operative from Stealth checks. The target, if any, is the watcher."""
_CAMERA = "camera at "
_WATCHED = Tracker[tuple[tuple[str, str], ...]]("watched", ())
"""Pairs of an unaware watcher and a figure in its sight that has already made its check."""

rules.note("An Operative who enters the sight of an unaware enemy or a camera makes a Stealth check.", PRINTED)
rules.note("A figure in water has cover, and a red die for Stealth checks.", PRINTED)
rules.note(
    "One check covers all who newly see it, and holds until it leaves their sight. A Careful Move adds a red die. A "
    "camera that catches it places an Investigate token there, and one on the track.",
    STAND_IN,
)


def watchers(sight: Sight, intruder: Figure) -> Iterator[str]:
    """The ids of the unaware enemy figures that see an intruder, and the cameras that do."""
    world = sight.world
    if world[ALARM] or core.EXPOSED in intruder.marks or world.ban(intruder, STEALTH_CHECK):
        return
    for enemy in world.on_board(XETHAN):
        looking = not (core.is_blip(enemy) or enemy.type == core.TURRET or {core.AWARE, core.STUN} & enemy.marks.keys())
        if looking and sight.sees(enemy, intruder) and not world.ban(intruder, STEALTH_CHECK, enemy.id):
            yield enemy.id
    for zone in world[CAMERAS]:
        if sight.shot(Figure("", "", XETHAN, zone), intruder, 0, world.setting("camera_range")):
            yield _CAMERA + zone


def blips_in_sight(sight: Sight, operative: Figure) -> Iterator[Figure]:
    return (enemy for enemy in sight.world.on_board(XETHAN) if core.is_blip(enemy) and sight.sees(operative, enemy))


@rules.on(Acted, Placed, Pulled, DoorOpened, Corrected, source=PRINTED, when=lambda world, _: world.turn)
def check_sight(draft: Draft, event: Event | None = None) -> None:
    if draft.is_quick:
        return
    sight, team = Sight(draft), core.operatives(draft)
    if blip := next((blip for operative in team for blip in blips_in_sight(sight, operative)), None):
        draft.then(spawn, blip.id)
        draft.then(check_sight)
        return
    _record_sightings(draft, sight, team)
    intruders = [*team, *core.of_type(draft, core.PRISONERS)]
    pairs = [(watcher, intruder.id) for intruder in intruders for watcher in watchers(sight, intruder)]
    fresh = [pair for pair in pairs if pair not in draft[_WATCHED]]
    seen = [watcher for watcher, intruder in fresh if intruder == fresh[0][1]]
    draft.set(_WATCHED, tuple(pair for pair in pairs if pair not in fresh or pair[1] == fresh[0][1]))
    if fresh:
        draft.then(_make_check, fresh[0][1], tuple(seen))
        draft.then(check_sight)


def _record_sightings(draft: Draft, sight: Sight, team: list[Figure]) -> None:
    """Record where enemies see an Operative that they are aware of, and make those enemies leave their posts."""
    for enemy in draft.on_board(XETHAN):
        if core.is_blip(enemy) or enemy.type in (core.TURRET, core.TECHNICIAN):
            continue
        if seen := next((op for op in team if core.is_aware_of(draft, enemy, op) and sight.sees(enemy, op)), None):
            draft.set(core.LAST_SEEN, seen.location)
            leave_posts(draft, [enemy])


def _make_check(draft: Draft, intruder_id: str, seen_by: tuple[str, ...]) -> None:
    intruder = draft.figures[intruder_id]
    enemies = [enemy for name in seen_by if (enemy := draft.standing(name))]
    cameras = [name for name in seen_by if name.startswith(_CAMERA)]
    if not intruder.at or not (enemies or cameras):
        return
    why = f"In sight of {', '.join([*map(draft.who, enemies), *(f'the {name}' for name in cameras)])}:"
    passed = intruder.type != core.PRISONERS
    if not passed:
        draft.emit(Noted(f"{why} the prisoners always fail their Stealth check.", PRINTED))
    else:
        with draft.depending_on(intruder_id, *(enemy.id for enemy in enemies), afresh=later(_look_again, intruder_id)):
            passed = stealth_check(draft, intruder_id, "stealth_tn", why)
    if passed:
        return
    draft.set(core.INTERRUPTED, True)
    make_aware(draft, (enemy for name in seen_by if (enemy := draft.standing(name))))
    if cameras and not draft.setting("cameras_escalate"):
        draft.emit(Noted("A camera has caught it. Resolve that by your book, and report any change."))
    elif cameras:
        investigate(draft, intruder.at)
        escalate(draft, 1, "A camera has caught it, so add a token to the Escalation Track", STAND_IN)


def _look_again(draft: Draft, intruder_id: str) -> None:
    """Work out who sees an intruder afresh, after a correction during its check."""
    draft.set(_WATCHED, tuple(pair for pair in draft[_WATCHED] if pair[1] != intruder_id))
    check_sight(draft)


def stealth_check(draft: Draft, operative_id: str, tn: int | str, why: str = "") -> bool:
    operative = draft.figures[operative_id]
    red_dice = (core.zones(draft).terrain(operative.location) == WATER) + (core.CAREFUL in operative.marks)
    return check(draft, operative_id, "Stealth", tn, red_dice=red_dice, why=why)


def _in_the_control_room(world: World, killed: Killed) -> bool:
    return world.figures[killed.figure].type == core.TECHNICIAN and killed.at in core.marked(world, "control-room")


@rules.on(Killed, source=PRINTED, when=_in_the_control_room)
def cameras_go_dark(draft: Draft, killed: Killed) -> None:
    """Killing the control room's Technicians turns off every camera."""
    if draft[CAMERAS] and not core.of_type(draft, core.TECHNICIAN, "control-room"):
        draft.set(CAMERAS, ())
        draft.emit(Noted("The control room is dark: every camera is off. Take their tokens off the board.", PRINTED))
