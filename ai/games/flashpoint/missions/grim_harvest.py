"""Grim Harvest: the data while the base is quiet, then the captives, and then walk the prisoners out."""

from opfor.ai.games.flashpoint.team import Job, Team, leave, task
from opfor.ai.games.flashpoint.walking import FAR
from opfor.engine.core import Figure, World
from opfor.engine.games.flashpoint.missions.grim_harvest import CAPTIVES, DATA, LED, prisoners_reach
from opfor.engine.games.flashpoint.rules import core, moving
from opfor.engine.games.flashpoint.rules.actions import extraction


class Operatives(Team):
    def job(self, world: World, operative: Figure) -> Job:
        team, prisoners = core.operatives(world), core.of_type(world, core.PRISONERS)
        if prisoners and operative.at and (move := _lead(world, operative, prisoners[0])):
            return move
        if world[DATA] and (not world[CAPTIVES] or not world[core.ALARM] or operative in team[:1]):
            return task(world, "data", "It goes for the data.")
        if world[CAPTIVES]:
            return task(world, "free", "It goes to free a captive.")
        return _escort(world, prisoners[0]) if prisoners else leave(world)


def _steps_out(world: World) -> dict[str, int]:
    barred = moving.uncut_fences(world) | moving.locked_doors(world)
    return dict(core.zones(world).steps_to(extraction(world), barred, world.setting("diagonals")))


def _lead(world: World, operative: Figure, prisoners: Figure) -> Job | None:
    steps = _steps_out(world)
    best = min((prisoners.location, *prisoners_reach(world)), key=lambda zone: steps.get(zone, FAR))
    if world[LED] or best == prisoners.at:
        return None
    return Job("It sends the prisoners on.", operative.footprint, [("lead", best)])


def _escort(world: World, prisoners: Figure) -> Job:
    """Return the job of keeping just ahead of the prisoners, and opening the doors on their way."""
    steps, here = _steps_out(world), prisoners.location
    for _ in range(2):
        ways, barred = moving.ways(world, here), moving.uncut_fences(world)
        ahead = [zone for zone in ways if steps.get(zone, FAR) < steps.get(here, FAR) and ways[zone] not in barred]
        if not ahead:
            break
        if (door := ways[ahead[0]]) in world.closed:
            return Job("It opens a door for the prisoners.", [here, ahead[0]], [("open", door), ("bypass", door)])
        here = ahead[0]
    beside = list(moving.ways(world, here)) if here in core.marked(world, "towers") else []
    return Job("It clears the prisoners' way.", [here, *beside])
