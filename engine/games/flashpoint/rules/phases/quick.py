"""Flashpoint in quick play: what the player reports, and the reminders on the enemy's cards."""

from collections.abc import Sequence
from functools import partial

from opfor.engine.core import RULING, Draft, Figure, Rules, World
from opfor.engine.core.events import Noted
from opfor.engine.core.rules import SET_UP
from opfor.engine.core.trackers import Flag
from opfor.engine.games.flashpoint.rules import alarm, core, spawning
from opfor.engine.games.flashpoint.rules.action_tokens import Task
from opfor.engine.games.flashpoint.rules.attacks import USING
from opfor.engine.games.flashpoint.rules.core import DOWNED, OPERATIVES, XETHAN, rules
from opfor.engine.games.flashpoint.rules.objectives import check_for_mission_end
from opfor.engine.games.flashpoint.rules.real_table import only_in_quick_play
from opfor.engine.tactics import reports
from opfor.engine.tactics.actions import actions_in
from opfor.maps.names import slug

_IN_A_BLAST = Flag("in-a-blast")
"""True while the player reports what a bomb has killed, which may be a blip."""
_PATROLS = {core.PATROL: "A Patrol blip", core.ELITE_PATROL: "An Elite Patrol blip"}


@only_in_quick_play(rules, SET_UP)
def _explain(draft: Draft) -> None:
    text = (
        "Resolve every check, attack and shove by your own book and cards, and keep damage, conditions, awareness, "
        "cameras and Investigate tokens on the table. Report a blip as it comes into an Operative's sight, and an "
        "enemy unit when its last figure dies."
    )
    draft.emit(Noted(text))


def operative_phase(draft: Draft) -> None:
    reports.lose_track_of(draft, draft.in_play(OPERATIVES))
    draft.then(reports.take_reports, "reports", "Play the Operative Phase, and report any of these as it happens.")


def report_casualties(draft: Draft, what: str) -> None:
    """The step that has the player report everything that a bomb kills. `what` says what it does."""
    draft.set(_IN_A_BLAST, True)
    draft.then(reports.take_reports, "casualties", f"{what} Report each.", (reports.DONE,))
    draft.then(Draft.set, _IN_A_BLAST, False)


# The enemy's figures


def _killable(world: World) -> dict[str, Figure]:
    """One of each sort that the player can tell apart, by its name."""
    others = core.TRUCK, core.TURRET, core.PRISONERS  # which have reports of their own
    found = (figure for figure in world.on_board() if figure.side != OPERATIVES and figure.type not in others)
    return {slug(world.title(figure)): figure for figure in found if world[_IN_A_BLAST] or not core.is_blip(figure)}


def _blips(world: World) -> list[Figure]:
    return [blip for blip in world.on_board(XETHAN) if core.is_blip(blip) and not core.is_rider(blip)]


def _guard_blips(world: World) -> list[Figure]:
    return [blip for blip in _blips(world) if core.GUARD in blip.marks and not world[core.ALARM]]


@rules.report(
    reports.KILL,
    "{} is killed",
    each=lambda world: {key: world.title(figure) for key, figure in _killable(world).items()},
)
def _an_enemy_is_killed(draft: Draft, key: str) -> None:
    if enemy := _killable(draft).get(key):
        reports.kill(draft, enemy.id)
        if enemy.type in core.PATROLS and draft.setting("patrols_return"):
            alarm.add_to_pool(draft, enemy.type, "Its blip has left the board", RULING)


rules.report("spawn", "{} comes into sight, and spawns", each=_blips)(spawning.spawn)


@rules.report("disturb", "{} hears a Noise or becomes aware, and so turns into a Patrol", each=_guard_blips)
def _a_guard_is_disturbed(draft: Draft, blip_id: str) -> None:
    alarm.leave_posts(draft, [draft.figures[blip_id]])


# The Operatives


@rules.report("down", "{} is downed", each=core.operatives)
def _an_operative_is_downed(draft: Draft, operative_id: str) -> None:
    reports.kill(draft, operative_id)
    draft.then(check_for_mission_end)


def _downed(world: World) -> list[Figure]:
    return [operative for operative in world.on_board(OPERATIVES) if DOWNED in operative.marks]


@rules.report("revive", "{} is revived", each=_downed, own_phase=True)
def _an_operative_is_revived(draft: Draft, operative_id: str) -> None:
    draft.emit(Noted(f"{draft.who(draft.mark(operative_id, **{DOWNED: 0}))} is up."))


def _free_to_leave(world: World) -> list[Figure]:
    team = core.operatives(world) if world.setting("exit_by") else ()
    return [operative for operative in team if not world.ban(operative, "extract")]


@rules.report(reports.EXIT, "{} leaves by the Extraction Point", each=_free_to_leave, own_phase=True)
def _an_operative_extracts(draft: Draft, operative_id: str) -> None:
    draft.emit(Noted(f"{draft.who(operative := draft.figures[operative_id])} is out."))
    actions_in(draft)["extract"].perform(draft, operative, "")
    draft.then(check_for_mission_end)


@rules.report(
    "out",
    "Every Operative who is standing leaves by the Extraction Point",
    when=lambda world: world[core.ACHIEVED] and _free_to_leave(world)[1:],
    own_phase=True,
)
def _the_team_extracts(draft: Draft) -> None:
    for operative in _free_to_leave(draft):
        draft.then(_an_operative_extracts, operative.id)


# What the player's own cards and checks bring about


@rules.report("escalate", "A token goes on the Escalation Track")
def _escalate(draft: Draft) -> None:
    alarm.escalate(draft, 1, "Add a token to the Escalation Track")


@rules.report("alarm", "The alarm is triggered", when=lambda world: not world[core.ALARM])
def _sound_the_alarm(draft: Draft) -> None:
    alarm.trigger_alarm(draft, "")


@rules.report("pool", "{} goes to the Deploy Pool, by a card", each=lambda _: _PATROLS)
def _a_blip_joins_the_pool(draft: Draft, kind: str) -> None:
    alarm.add_to_pool(draft, kind, "By your card")


@rules.report("blip", "{} goes on the map, by a card, a dashboard or a wave", each=lambda _: _PATROLS)
def _a_blip_is_placed(draft: Draft, kind: str) -> None:
    spawning.deploy(draft, kind, "the zone given")


# A mission's tasks


def task_reports(mission: Rules) -> Rules:
    """A report for each of a mission's tasks that has the words for one."""
    found = Rules()
    for name, task in mission.actions.items():
        if isinstance(task, Task) and task.report:
            found.report(name, task.report, when=partial(_able, task), own_phase=True)(partial(_do, task))
    return found


def _able(task: Task, world: World) -> list[Figure]:
    return [operative for operative in core.operatives(world) if task.may_be_reported(world, operative)]


def _do(task: Task, draft: Draft) -> None:
    if able := _able(task, draft):
        operative = reports.who(draft, f"Who {task.does}?", able) if task.is_personal else able[0]
        task.succeed(draft, operative._replace(at=task.zones(draft)[0]), "")


# Reminders


@rules.reminder
def _what_a_move_may_bring(world: World, enemies: Sequence[Figure], step: str) -> str | None:
    if step != core.MOVEMENT or all(enemy.type in core.GUARD_BLIPS and not world.turn for enemy in enemies):
        return None
    searching = not core.is_known_aware(world, enemies[0]) and alarm.tokens_stay_out(world)
    clears = "An unaware enemy that stops on an Investigate token removes it. " * (
        searching and world.setting("searches")
    )
    spawns = "A blip stops and spawns as it comes into an Operative's sight." * any(map(core.is_blip, enemies))
    return f"{clears}{spawns}".strip()


@rules.reminder
def _only_the_aware_activate(world: World, enemies: Sequence[Figure], step: str) -> str | None:
    fights = step == core.ACTIVATION and enemies[0].type not in (core.TECHNICIAN, core.TURRET)
    return "An unaware enemy does nothing." if fights and not core.is_known_aware(world, enemies[0]) else None


@rules.reminder
def _the_numbers_of_an_ability(world: World, enemies: Sequence[Figure], step: str) -> str | None:
    if not world[USING]:
        return None
    line = world.data.under(world[USING])
    if step == core.MOVEMENT:
        return f"It moves up to {line['move']} zone{'s' * (line['move'] > 1)}."
    inflicts = line.get("inflicts")
    numbers = [
        f"range {line.get('min_range', 0)} to {line['range']}" if line.get("range") else "its own zone only",
        f"{line['damage']} damage" + " to everything in the target's zone" * bool(line.get("blast")),
        *[f"+{line.get('aim')} to the roll"] * bool(line.get("aim")),
        *[f"inflicts {inflicts}"] * (inflicts in core.CONDITIONS),
    ]
    return f"{line['name']}: {', '.join(numbers)}."
