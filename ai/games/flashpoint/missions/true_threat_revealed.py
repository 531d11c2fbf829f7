"""The True Threat Revealed: unlock the door, gather at it, go in together, and kill one Overlord at a time."""

from opfor.ai.games.flashpoint.team import Job, Team, hunt, spread_out, task
from opfor.engine.core import Figure, World
from opfor.engine.games.flashpoint.missions.true_threat_revealed import ACTIVE, CHAMBER, PRISONER, doors, overlords
from opfor.engine.games.flashpoint.rules import core, moving
from opfor.engine.games.flashpoint.rules.action_tokens import MOVEMENT_TOKEN, tokens_left
from opfor.engine.games.flashpoint.rules.special.sealing import ARENA
from opfor.engine.tactics.actions import fault
from opfor.engine.tactics.harm import wounds_left

_DETOUR = 2
"""The prisoner is freed only by an Operative who passes within this many zones."""


class Operatives(Team):
    def job(self, world: World, operative: Figure) -> Job:
        chamber = world.place(CHAMBER)
        if operative.at in chamber:
            return self._battle(world, operative)
        near = operative.at and any(world.board.distance(operative.at, zone) <= _DETOUR for zone in world[PRISONER])
        if near and not world[ACTIVE]:
            return task(world, "free", "It frees the prisoner.")
        if not world[ARENA] and moving.locked_doors(world).issuperset(doors(world)):
            return task(world, "unlock", "It goes to unlock the door.")
        porch = [zone for door in doors(world) for zone in world.board.doors[door].between if zone not in chamber]
        if world[ACTIVE] or all(self._is_ready(world, friend, porch) for friend in core.operatives(world)):
            return Job("It goes in before the door is gone.", chamber)
        return Job("It waits at the door for the others.", porch)

    def priority(self, world: World, target: Figure) -> float:
        if not world.base(target, "overlord"):
            return super().priority(world, target)
        weakest = min(overlords(world), key=lambda overlord: wounds_left(world, overlord))
        return (2 if target == weakest else 1) * world[ACTIVE]

    def _is_ready(self, world: World, operative: Figure, porch: list[str]) -> bool:
        steps = core.zones(world).steps_to(porch).get(operative.at) if operative.at else None
        reach = tokens_left(world, operative, MOVEMENT_TOKEN) * moving.speed(world, operative)
        return steps is not None and steps < min(reach, 2)

    def _battle(self, world: World, operative: Figure) -> Job:
        if not fault(world, operative, "banish"):
            return task(world, "banish", "It closes the extra Portals.")
        job = hunt(world, operative, overlords(world), "It gets an Overlord in its sights.")
        return spread_out(world, operative, job, world.place(CHAMBER))
