"""Extinction Mode, for the missions that use it: waves of enemies until round 10.

Such a mission has `extinction = true` in its file, a hook on `StealthDrawn`, and its own verdict once `is_last_round`.
"""

from opfor.engine.core import RULING, STAND_IN, Draft, Rules, World
from opfor.engine.core.events import Event, Noted
from opfor.engine.core.rules import SET_UP, TURN_START
from opfor.engine.core.trackers import Counter
from opfor.engine.games.flashpoint.rules import core, threat
from opfor.engine.games.flashpoint.rules.spawning import deploy, deploy_points
from opfor.engine.tactics import positions
from opfor.engine.tactics.reports import DONE, take_reports

rules = Rules()

LAST_WAVE = 10
WAVE = rules.track(Counter("wave", label="Wave Tracker", low=1, high=LAST_WAVE))


class StealthDrawn(Noted):
    """A Threat Event has the Stealth icon, whose meaning is the mission's."""


class EliteDue(Event):
    """The Wave Tracker calls for an Elite Patrol in this zone."""

    zone: str


def is_last_round(world: World) -> bool:
    """True in the last round."""
    return world[WAVE] >= LAST_WAVE


@rules.at(SET_UP, source=STAND_IN)
def the_wave_tracker_starts(draft: Draft) -> None:
    draft.set(WAVE, draft.setting("first_wave"))


@rules.at(TURN_START, source=STAND_IN)
def the_wave_tracker_advances(draft: Draft) -> None:
    if draft.turn > 1:
        draft.set(WAVE, min(LAST_WAVE, draft[WAVE] + 1))


@rules.at(core.THREAT, source=STAND_IN, setting="threat_events")
def threat_events(draft: Draft) -> None:
    """Extinction Mode: the alarm is on from the start, and each Threat step draws a Threat Event."""
    for _ in range(threat.cards_this_round(draft)):
        draft.then(draw_threat_event)


def draw_threat_event(draft: Draft) -> None:
    if (event := threat.draw_event(draft)).stealth:
        draft.emit(StealthDrawn("Threat Event: the Stealth icon."))
    else:
        threat.resolve_event(draft, event)


def _take_reports_of_the_wave(draft: Draft) -> None:
    if not draft.setting("waves"):
        prompt = f"Resolve wave {draft[WAVE]} by your book, and report each blip that it puts on the map."
        draft.then(take_reports, "wave", prompt, (DONE,))


@rules.at(core.DEPLOY, source=RULING, quick=_take_reports_of_the_wave)
def _leave_the_wave_to_the_player(draft: Draft) -> None:
    if not draft.setting("waves"):
        threat.ask_about_real_card(draft, f"Resolve wave {draft[WAVE]} by your book, and add its blips.")


@rules.at(core.DEPLOY, source=STAND_IN, setting="waves")
def the_wave_arrives(draft: Draft) -> None:
    """Each Deploy step brings the Wave Tracker's blips, shared out among the active Deploy Points."""
    wave = f"wave.wave-{max(1, draft[WAVE])}"
    points, patrols = deploy_points(draft), draft.data[f"{wave}.patrols"]
    draft.emit(Noted(f"{draft.data[f'{wave}.name']} arrives.", draft.data.source(f"{wave}.patrols")))
    for number in range(patrols + draft.data[f"{wave}.elites"] if points else 0):
        zone = points[(draft.turn + number) % len(points)]
        if number < patrols or not draft.replaced(EliteDue(zone)):
            deploy(draft, core.PATROL if number < patrols else core.ELITE_PATROL, zone)


# Playing on from a position


@rules.at(positions.FILL_IN, source=RULING)
def _fill_in_the_wave(draft: Draft) -> None:
    draft.set(WAVE, min(LAST_WAVE, draft.setting("first_wave") + draft.turn - 1))
    draft.set(core.ALARM, bool(draft.setting("alarm_on")))
