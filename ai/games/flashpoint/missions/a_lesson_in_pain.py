"""A Lesson in Pain: free the captive whose pain stuns, and any other on the way, and then all fire on the Flayer."""

from opfor.ai.games.flashpoint.team import Job, Team, hunt
from opfor.engine.core import Figure, World
from opfor.engine.games.flashpoint.missions.a_lesson_in_pain import FLAYER, FLAYER_ID, captives, conditions_at
from opfor.engine.games.flashpoint.rules import core

_ON_THE_WAY = 1


class Operatives(Team):
    def job(self, world: World, operative: Figure) -> Job | None:
        for zone in (captive.location for captive in captives(world) if operative.at):
            away = {op.id: world.board.distance(op.location, zone) for op in core.operatives(world)}
            worth_it = core.STUN in conditions_at(world, zone) or away[operative.id] <= _ON_THE_WAY
            if worth_it and operative.id == min(away, key=away.__getitem__):
                return Job("It goes to unhook a captive.", [zone], [("unhook", "")])
        if flayer := FLAYER.figure(world) or world.standing(FLAYER_ID):
            return hunt(world, operative, [flayer], "It hunts the Flayer.")
        return super().job(world, operative)

    def priority(self, world: World, target: Figure) -> float:
        if target.type == core.TECHNICIAN:
            return 0
        return super().priority(world, target) * (3 if FLAYER.is_(world, target) else 1)
