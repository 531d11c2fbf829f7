"""How the base wakes up: awareness, noise, Investigate tokens, the Escalation Track and the alarm."""

from collections import Counter as Tally
from collections.abc import Iterable, Sequence

from opfor.engine.core import PRINTED, RULING, STAND_IN, Draft, Figure, Tracker, World
from opfor.engine.core.events import Corrected, Event, Noted
from opfor.engine.core.figures import EXITED
from opfor.engine.core.state import PHASE_SCOPE
from opfor.engine.core.trackers import PHASE, Counter, Flag
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.core import ALARM, AWARE, ESCALATION, GUARD, INVESTIGATE, POOL, XETHAN, rules
from opfor.engine.games.flashpoint.rules.sight import Sight
from opfor.engine.tactics.behaviour_cards import title_of
from opfor.engine.tactics.reports import HowMany, counts, yes_or_no

SOUNDED = Flag("alarm-sounded")
"""True once the rules have reacted to the alarm, so that setting `ALARM` by hand can be noticed."""
_STALE = Tracker[tuple[str, ...]]("stale", ())
"""The Investigate tokens that were on the map as the last Escalation step ended."""
_LAST_STIR = Counter("last-stir", default=-2)
"""In quick play, the round of the alarm, or any later one in which OpFor called for an Investigate token."""
_MOST_IN_A_STEP = 9


class AlarmTriggered(Noted):
    pass


class Investigating(Event):
    """An Investigate token is about to be placed."""

    zone: str


def make_aware(draft: Draft, enemies: Iterable[Figure]) -> None:
    """Make some enemies aware, along with every enemy that can see one of them."""
    if draft[ALARM] or draft.is_quick or not (first := [enemy for enemy in enemies if AWARE not in enemy.marks]):
        return
    sight = Sight(draft)
    others = (f for f in draft.on_board(XETHAN) if AWARE not in f.marks and f.type != core.TURRET and f not in first)
    woken = [*first, *(other for other in others if any(sight.sees(other, enemy) for enemy in first))]
    for enemy in woken:
        draft.mark(enemy.id, **{AWARE: 1})
    draft.emit(Noted(f"Now aware: {', '.join(map(draft.who, woken))}.", PRINTED))
    leave_posts(draft, woken)


def leave_posts(draft: Draft, enemies: Iterable[Figure]) -> None:
    """Make guards leave their posts, and turn guard blips into Patrols. A guard that began in a tower stays."""
    guards = [enemy for enemy in enemies if GUARD in enemy.marks and core.POSTED not in enemy.marks]
    for guard in guards:
        if guard.type in core.GUARD_BLIPS:
            draft.put(draft.as_kind(draft.figures[guard.id], core.GUARD_BLIPS[guard.type]))
        draft.mark(guard.id, **{GUARD: 0})
    for kind, patrol in core.GUARD_BLIPS.items():
        if spots := [guard.at for guard in guards if guard.type == kind and guard.at]:
            old, new = (draft.data[f"type.{name}.name"] for name in (kind, patrol))
            which = f"{'each' if spots[1:] else 'the'} {old}" if draft.is_quick else f"the {old} at {', '.join(spots)}"
            draft.emit(Noted(f"Swap {which} for {_with_article(new)}.", RULING))


def _with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'AEIOU' else 'a'} {noun}"


def make_noise(draft: Draft, zone: str, level: int) -> None:
    if draft[ALARM] or not level:
        return
    if not draft.setting("noise"):
        draft.emit(Noted(f"Make a Noise {level} check at {zone} by your book, and report any change."))
        return
    steps = core.zones(draft).steps_to([zone], corners=draft.setting("diagonals"))
    deaf = (core.TECHNICIAN, core.TURRET)
    hearing = [f for f in draft.on_board(XETHAN) if steps[f.location] <= level and f.type not in deaf]
    if unaware := [enemy for enemy in hearing if AWARE not in enemy.marks]:
        draft.emit(Noted(f"Noise {level} at {zone} is heard by {', '.join(map(draft.who, unaware))}.", STAND_IN))
        leave_posts(draft, hearing)
        if zone not in draft[INVESTIGATE]:
            investigate(draft, zone)


def investigate(draft: Draft, zone: str) -> None:
    if not draft.replaced(Investigating(zone)):
        draft.set(_LAST_STIR, draft.turn) if draft.is_quick else draft.append(INVESTIGATE, zone)
        draft.emit(Noted(f"Place an Investigate token at {zone}."))


def tokens_stay_out(world: World) -> bool:
    """False while a mission sends every Investigate token straight to the Escalation Track."""
    return not world.ban(core.NOBODY, core.INVESTIGATING)


def is_unsettled(world: World) -> bool:
    """In quick play, True while Surprise or Investigate tokens are likely to be out: until a round after the alarm."""
    return not (world[ALARM] or core.starts_alarmed(world)) or world.turn <= world[_LAST_STIR] + 1


def straight_to_the_track(draft: Draft) -> bool:
    """Put a new Investigate token on the Escalation Track. For a mission's hook on `Investigating`."""
    escalate(draft, 1, "An Investigate token goes straight to the Escalation Track", PRINTED)
    return True


def _tokens_at(zones: Sequence[str]) -> str:
    many = f"{len(zones)} Investigate tokens" if len(zones) > 1 else "Investigate token"
    return f"the {many} at {', '.join(dict.fromkeys(zones))}"


def sweep_to_the_track(draft: Draft) -> None:
    """Move the map's Investigate tokens to the Escalation Track. For a mission's hook on `Corrected`."""
    if zones := draft[INVESTIGATE]:
        draft.set(INVESTIGATE, ())
        why = f"Move {_tokens_at(zones)} straight to the Escalation Track"
        escalate(draft, len(zones), why, PRINTED)


def escalate(draft: Draft, tokens: int, why: str, source: str | None = None) -> None:
    """Put tokens on the Escalation Track. `why` is the start of a sentence."""
    draft.set(ESCALATION, min(draft.setting("track_length"), draft[ESCALATION] + tokens))
    draft.emit(Noted(f"{why}: it now holds {draft[ESCALATION]}.", source))
    check_the_track(draft)


def check_the_track(draft: Draft) -> None:
    if draft[ESCALATION] >= draft.setting("alarm_at"):
        trigger_alarm(draft, f"The Escalation Track has reached {draft.setting('alarm_at')}.")


def trigger_alarm(draft: Draft, why: str) -> None:
    if not draft[ALARM]:
        draft.set(ALARM, True)
        draft.set(SOUNDED, True)
        draft.emit(AlarmTriggered(f"{why} The alarm is triggered: every enemy is aware.".strip()))


def start_with_the_alarm_on(draft: Draft) -> None:
    """Set the alarm without raising `AlarmTriggered`, so that guards keep their posts until they see someone."""
    draft.set(ALARM, True)
    draft.set(SOUNDED, True)


def end_operative_phase(draft: Draft) -> None:
    """End the Operative Phase at once, if it is under way. That stops the step that calls this."""
    if draft[PHASE] == core.OPERATIVES:
        draft.emit(Noted("The Operative Phase ends at once.", PRINTED))
        draft.end(PHASE_SCOPE)


@rules.on(Corrected, source=STAND_IN, when=lambda world, _: world[ALARM] != world[SOUNDED])
def _react_to_corrected_alarm(draft: Draft, corrected: Corrected) -> None:
    draft.set(SOUNDED, draft[ALARM])
    if draft[ALARM]:
        draft.emit(AlarmTriggered("The alarm is triggered: every enemy is aware."))


@rules.on(AlarmTriggered, source=RULING)
def the_base_wakes(draft: Draft, alarm: AlarmTriggered) -> None:
    """Once the alarm is triggered every enemy is aware, guards become Patrols, and Technicians leave the board."""
    leave_posts(draft, draft.on_board(XETHAN))
    if draft.is_quick:
        draft.set(_LAST_STIR, draft.turn)
    leaving = [tech for tech in core.of_type(draft, core.TECHNICIAN) if core.STAYS not in tech.marks]
    if leaving and not draft.setting("technicians_stay"):
        names = title_of(draft, leaving) if draft.is_quick else ", ".join(map(draft.who, leaving))
        draft.emit(Noted(f"Take off the board: {names}.", RULING))
        for technician in leaving:
            draft.update(technician.id, at=None, gone=EXITED, marks={})
    for enemy in draft.on_board(XETHAN):
        draft.mark(enemy.id, **{AWARE: 0})
    if cameras := draft[core.CAMERAS]:
        draft.emit(Noted(f"The cameras matter no more. Take their tokens off {', '.join(cameras)}.", RULING))
    draft.set(core.CAMERAS, ())


def add_to_pool(draft: Draft, kind: str, why: str, source: str | None = None) -> None:
    if has_reserves(draft, kind):
        draft.append(POOL, kind)
        draft.emit(Noted(f"{why}: add {_with_article(draft.data[f'type.{kind}.name'])} to the Deploy Pool.", source))


def has_reserves(world: World, kind: str) -> bool:
    most = world.data.under(f"type.{kind}").get("reserves", 0)
    return not most or world[POOL].count(kind) + sum(figure.card == kind for figure in world.in_play()) < most


def escalation_step(draft: Draft) -> None:
    if draft[ALARM] and draft.setting("elite_each_round"):
        add_to_pool(draft, core.ELITE_PATROL, "The alarm is on", RULING)
    if draft.is_quick:
        _ask_how_it_escalates(draft)
    else:
        _escalate_by_the_board(draft)
    if draft[ESCALATION] >= draft.setting("track_length"):
        draft.then(_resolve_full_track)


def _ask_how_it_escalates(draft: Draft) -> None:
    """Ask about old Investigate tokens and aware enemies, as far as there can be any."""
    are_out = is_unsettled(draft) and tokens_stay_out(draft) and not draft.ban(core.NOBODY, core.USE_TOKEN)
    figures = (enemy for enemy in draft.on_board(XETHAN) if not core.is_blip(enemy) and enemy.type != core.TURRET)
    may_call = not draft[ALARM] and any(figures)
    aware = "aware" + " of the Covert team" * core.has_two_teams(draft)
    if are_out and draft.turn > 1:
        prompt = (
            "Escalation step: how many tokens go on the track? Count each Investigate token that was placed before "
            "this round, and take it off the map." + f" Count one more if any enemy figure is {aware}." * may_call
        )
        options = counts("tokens", _MOST_IN_A_STEP)
        tokens = int(draft.ask(HowMany("escalation", core.OPERATIVES, prompt, options, default=options[0])).args[0])
    else:
        tokens = may_call and yes_or_no(draft, "escalation", f"Escalation step: is any enemy figure {aware}?")
    if tokens:
        escalate(draft, tokens, f"Put {tokens:d} on the Escalation Track", STAND_IN)


def _escalate_by_the_board(draft: Draft) -> None:
    lain = (Tally(draft[INVESTIGATE]) & Tally(draft[_STALE])).elements()
    if stale := [zone for zone in lain if not draft.ban(core.NOBODY, core.USE_TOKEN, zone)]:
        for zone in stale:
            draft.take(INVESTIGATE, zone)
        escalate(draft, len(stale), f"Move {_tokens_at(stale)} to the Escalation Track", STAND_IN)
    draft.set(_STALE, draft[INVESTIGATE])
    aware = (f for f in draft.on_board(XETHAN) if AWARE in f.marks and not core.is_blip(f))
    callers = (f for f in aware if not draft.ban(f, core.ACT, core.ESCALATION_STEP))
    if not draft[ALARM] and (caller := next(callers, None)):
        escalate(draft, 1, f"{draft.who(caller)} is aware, so add a token to the Escalation Track", STAND_IN)


def _resolve_full_track(draft: Draft) -> None:
    if draft[ESCALATION] < draft.setting("track_length"):
        return
    if draft.setting("track_full") == "mission-fails":
        draft.finish(XETHAN, "The Escalation Track is full.")
    elif draft.setting("track_full") == "a-patrol" and draft.setting("patrols_return"):
        add_to_pool(draft, core.PATROL, "The Escalation Track is full", STAND_IN)


rules.note("A failed Stealth check makes its watchers aware, and every enemy that can see one of them.", RULING)
rules.note(
    "Noise N carries N zones, through doors but not walls. Guards that hear it become Patrols, and an Investigate "
    "token marks the spot.",
    STAND_IN,
)
rules.note(
    "In the Escalation step, Investigate tokens that have lain a whole round go to the track. Before the alarm, any "
    "aware figure adds one more. Enough of them trigger the alarm, and so does an aware Technician when it activates.",
    STAND_IN,
)
