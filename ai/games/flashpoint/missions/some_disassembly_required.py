"""Some Disassembly Required: blow the targets up while the waves are thin, and then dig in together."""

from opfor.ai.games.flashpoint.explosives import barrel_job, barrel_priority
from opfor.ai.games.flashpoint.team import Job, Team
from opfor.engine.core import Figure, World
from opfor.engine.games.flashpoint.missions.some_disassembly_required import LEAST_BLAST, TARGETS
from opfor.engine.games.flashpoint.rules import core, moving
from opfor.engine.games.flashpoint.rules.actions import CHARGES, THROWN
from opfor.engine.games.flashpoint.rules.attacks import Weapon
from opfor.engine.games.flashpoint.rules.sight import Sight
from opfor.engine.tactics.actions import why_not


class Operatives(Team):
    def job(self, world: World, operative: Figure) -> Job | None:
        if not world[TARGETS]:
            return _dig_in(world)
        target = _target_of(world, operative)
        clear = not any(friend.at == target for friend in core.operatives(world))
        if target in world[CHARGES]:
            elsewhere = [zone for zone in world.board.graph if zone != target]
            return Job("It stands clear of the Remote Explosive.", elsewhere, [("detonate", target)] * clear)
        grenade = Weapon(world, operative, core.ability(world, "grenade"))
        if operative.mark(THROWN) < world.stat(operative, "grenades") and grenade.value("damage") >= LEAST_BLAST:
            return _throw(world, operative, target, clear)
        if operative.at and not why_not(world, operative, "plant"):
            return Job("It goes to plant a Remote Explosive.", [target], [("plant", "")])
        return barrel_job(world, operative, world[TARGETS]) or _dig_in(world)

    def priority(self, world: World, target: Figure) -> float:
        return barrel_priority(world, target, world[TARGETS]) or super().priority(world, target)


def _target_of(world: World, operative: Figure) -> str:
    """Return an Operative's target zone. Half of the team works from the west, and half from the east."""
    team = [friend.id for friend in world.in_play(core.OPERATIVES)]
    ordered = sorted(world[TARGETS], key=lambda zone: core.zones(world).geometry.centres[zone])
    return ordered[0 if operative.id in team[: len(team) // 2] else -1]


def _throw(world: World, operative: Figure, target: str, clear: bool) -> Job:
    sight, token = Sight(world, frozenset()), Figure("", "", "", target)
    throwers = (operative._replace(at=zone) for zone in world.board.graph)
    spots = [
        thrower.location
        for thrower in throwers
        if Weapon(world, thrower, core.ability(world, "grenade")).shot(sight, token)
    ]
    if operative.at in spots and why_not(world, operative, "grenade", target):
        spots = list(moving.ways(world, target))  # a closed door is in the way
    doors = [("open", border) for border in moving.ways(world, target).values() if border in world.closed]
    return Job("It goes to throw a grenade at a target.", spots, [("grenade", target)] * clear + doors)


def _dig_in(world: World) -> Job:
    """Return the job of taking the cover that is nearest to the team as a whole."""
    team = [friend.location for friend in core.operatives(world)]
    spots = core.marked(world, "cover") or team
    best = min(spots, key=lambda zone: sum(world.board.distance(zone, at) for at in team), default="")
    return Job("It digs in with the others.", [best] if best else [])
