"""Flashpoint in quick play: what the player reports."""

from opfor.engine.core import Draft, Figure, World
from opfor.engine.games.flashpoint.rules import alarm, core, spawning
from opfor.engine.games.flashpoint.rules.action_tokens import Task
from opfor.engine.games.flashpoint.rules.core import DOWNED, OPERATIVES, XETHAN, rules
from opfor.engine.games.flashpoint.rules.objectives import check_for_mission_end
from opfor.engine.tactics import reports
from opfor.engine.tactics.actions import actions_in


def operative_phase(draft: Draft) -> None:
    reports.lose_track_of(draft, draft.in_play(OPERATIVES))
    draft.then(reports.take_reports, "reports", "Play the Operative Phase, and report what happens.")


def _killable(world: World) -> list[Figure]:
    return [figure for figure in reports.fighters(world) if figure.side != OPERATIVES and not core.is_blip(figure)]


rules.report(reports.KILL, "{} is killed", each=_killable)(reports.kill)
rules.report("spawn", "{} spawns", each=lambda world: list(filter(core.is_blip, world.on_board(XETHAN))))(
    spawning.spawn
)


@rules.report("down", "{} is downed", each=core.operatives)
def _an_operative_is_downed(draft: Draft, operative_id: str) -> None:
    reports.kill(draft, operative_id)
    draft.then(check_for_mission_end)


@rules.report(
    "revive", "{} is revived", each=lambda world: [f for f in world.on_board() if DOWNED in f.marks], own_phase=True
)
def _an_operative_is_revived(draft: Draft, operative_id: str) -> None:
    actions_in(draft)["revive"].perform(draft, draft.figures[operative_id], operative_id)


@rules.report(
    reports.EXIT, "{} extracts", each=core.operatives, when=lambda world: world.setting("exit_by"), own_phase=True
)
def _an_operative_extracts(draft: Draft, operative_id: str) -> None:
    actions_in(draft)["extract"].perform(draft, draft.figures[operative_id], "")
    draft.then(check_for_mission_end)


@rules.report("escalate", "A token goes on the Escalation Track")
def _escalate(draft: Draft) -> None:
    alarm.escalate(draft, 1, "A token goes on the Escalation Track")


@rules.report("alarm", "The alarm is triggered", when=lambda world: not world[core.ALARM])
def _sound_the_alarm(draft: Draft) -> None:
    alarm.trigger_alarm(draft, "By your report:")


def _open_tasks(world: World) -> dict[str, Task]:
    """The mission's actions that have somewhere to be done, and that could be done now."""
    tasks = {name: action for name, action in actions_in(world).items() if isinstance(action, Task)}
    team = core.operatives(world)
    return {
        n: task
        for n, task in tasks.items()
        if task.zones(world) and any(not task.unavailable(world, op) for op in team)
    }


@rules.report(
    "task", "An Operative {}", each=lambda world: {n: t.does for n, t in _open_tasks(world).items()}, own_phase=True
)
def _a_task_is_done(draft: Draft, name: str) -> None:
    task = _open_tasks(draft)[name]
    able = [operative for operative in core.operatives(draft) if not task.unavailable(draft, operative)]
    operative = reports.who(draft, f"Who {task.does}?", able) if task.is_personal else able[0]
    task.perform(draft, draft.update(operative.id, at=task.zones(draft)[0]), "")
    reports.lose_track_of(draft, [draft.figures[operative.id]])
