"""Spec Op 28: hack the database, and blow the factory up before its assembly line floods the map."""

from opfor.engine.core import PRINTED, RULING, STAND_IN, Draft, Figure, Rules, World
from opfor.engine.core.events import Corrected, Event, Noted
from opfor.engine.core.rules import SET_UP, TURN_END
from opfor.engine.core.trackers import Flag, Tokens
from opfor.engine.games.flashpoint.rules import core, objectives
from opfor.engine.games.flashpoint.rules.action_tokens import Task
from opfor.engine.games.flashpoint.rules.alarm import add_to_pool, trigger_alarm
from opfor.engine.games.flashpoint.rules.phases.quick import report_casualties
from opfor.engine.games.flashpoint.rules.real_table import at
from opfor.engine.games.flashpoint.rules.spawning import deploy, deploy_points
from opfor.engine.games.flashpoint.rules.special import devastator
from opfor.engine.games.flashpoint.rules.special.devastator import EXPLODED, PLACED
from opfor.engine.tactics import harm

mission = Rules() + devastator.rules

DATABASE = mission.track(Tokens("database", label='"?" token', mark="?"))
DATA = mission.track(Tokens("data", label="Data, dropped", mark="?d"))
COUNTDOWN = mission.track(Tokens("countdown", label='"X" token', mark="X"))
RUNNING = mission.track(Flag("running", label="Assembly line active"))
STOLEN = mission.track(Flag("stolen", label="Data stolen"))
STACK = 2

objectives.add_pick_up_action(mission, DATA, "take", "the data", STAND_IN)


def technicians(world: World) -> list[Figure]:
    """The Technicians on tile EX G."""
    return core.of_type(world, core.TECHNICIAN, "factory")


@mission.at(SET_UP, source=PRINTED)
def set_out_the_tokens(draft: Draft) -> None:
    objectives.place_tokens(draft, DATABASE, "database")
    objectives.place_tokens(draft, COUNTDOWN, "ground-zero", STACK)


# Intel


@mission.action
class Hack(Task):
    """A Sabotage action (TN 7) at the "?" token hacks the database, and that Operative takes the token."""

    name, source, tn, does, place = "hack", PRINTED, 7, "hacks the database", DATABASE
    report, is_personal = 'An Operative at the "?" token hacks the database (Sabotage, TN 7)', True

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.set(DATABASE, ())
        draft.mark(figure.id, **{DATA.name: 1})
        draft.emit(Noted(f'Put the "?" token on the dashboard of {draft.who(figure)}.', PRINTED))
        _check_the_objective(draft)


objectives.note_retrieval_ruling(mission, "The data")


@mission.on(objectives.PickedUp, Corrected, source=PRINTED)
@mission.at(core.OPERATIVE_PHASE, source=PRINTED)
def _check_the_objective(draft: Draft, event: Event | None = None) -> None:
    if objectives.carriers(draft, DATA):
        draft.set(STOLEN, True)
    if draft[STOLEN] and draft[EXPLODED]:
        objectives.achieve(draft, "The data is stolen, and the factory is destroyed.")


# Ground Zero


@mission.at(TURN_END, source=PRINTED)
def ground_zero(draft: Draft) -> None:
    """The Devastator is placed where the "X" tokens began, and explodes as that round ends. It kills everything in its
    zone, triggers the alarm, and removes the inactive Deploy Point."""
    if draft[PLACED]:
        _explode(draft)
        draft.then(objectives.check_for_mission_end)


@mission.instead(objectives.NobodyLeft, source=RULING)
def the_fuse_burns_on(draft: Draft, nobody: objectives.NobodyLeft) -> bool:
    """A placed Devastator explodes even if nobody is left on the map. It downs any Operative in its zone, and goes off
    before the assembly line's turn."""
    if draft[PLACED]:
        _explode(draft)
    return False


def _explode(draft: Draft) -> None:
    caught = [figure for zone in draft[PLACED] for figure in draft.at(zone)]
    devastator.set_off(draft)
    for figure in caught:
        harm.kill(draft, figure.id, "the Devastator")
        if figure.type in core.PATROLS and draft.setting("patrols_return"):
            add_to_pool(draft, figure.type, "Its blip is off the board", RULING)
    draft.set(COUNTDOWN, ())
    draft.set(RUNNING, False)
    draft.emit(Noted("The factory is destroyed. Remove the inactive Deploy Point.", PRINTED))
    if draft.is_quick and core.operatives(draft):
        draft.then(report_casualties, "Every enemy in the Devastator's zone dies, and any Operative there is downed.")
    trigger_alarm(draft, "The blast is heard everywhere.")
    _check_the_objective(draft)


# The assembly line


@mission.at(TURN_END, source=PRINTED)
def the_assembly_line_warms_up(draft: Draft) -> None:
    """As each round ends with the Technician on tile EX G alive, one "X" is removed. Once both are gone, a Patrol is
    placed at the inactive Deploy Point, and another as each later Enemy Phase starts."""
    if draft[EXPLODED] or draft[RUNNING] or not technicians(draft):
        return
    if draft[COUNTDOWN]:
        where = at(draft, draft[COUNTDOWN][0])
        draft.emit(Noted(f'The Technician on tile EX G works on: remove one "X"{where}.', PRINTED))
        draft.set(COUNTDOWN, draft[COUNTDOWN][1:])
    if not draft[COUNTDOWN]:
        draft.set(RUNNING, True)
        draft.emit(Noted("The assembly line becomes active.", PRINTED))
        _assemble_a_patrol(draft)


@mission.at(core.ENEMY_PHASE, source=PRINTED)
def _assemble_a_patrol(draft: Draft) -> None:
    if draft[RUNNING] and not draft[EXPLODED]:
        draft.emit(Noted("The assembly line turns out a Patrol.", PRINTED))
        for zone in deploy_points(draft, active=False):
            deploy(draft, core.PATROL, zone)


mission.note(
    "That Technician works until he is killed, so he stays after the alarm. Killing him does not stop a line that is "
    "already active.",
    RULING,
)


@mission.on(Corrected, source=RULING, when=lambda world, _: technicians(world))
def _mark_technicians_as_staying(draft: Draft, corrected: Corrected) -> None:
    for technician in technicians(draft):
        draft.mark(technician.id, **{core.STAYS: 1})
