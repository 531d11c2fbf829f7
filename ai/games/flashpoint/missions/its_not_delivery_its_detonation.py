"""It's Not Delivery, It's Detonation: ride in without a shot, and prime the bomb only when all can get clear."""

from opfor.ai.games.flashpoint.team import Job, Team, leave
from opfor.engine.core import Figure, World
from opfor.engine.games.flashpoint.missions.its_not_delivery_its_detonation import PRIMED, bomb, driver, has_arrived
from opfor.engine.games.flashpoint.rules import core, roads
from opfor.engine.games.flashpoint.rules.action_tokens import MOVEMENT_TOKEN, tokens_left


class Operatives(Team):
    def job(self, world: World, operative: Figure) -> Job | None:
        truck, at_the_wheel = bomb(world), driver(world)
        if truck is None or world[PRIMED]:
            return leave(world)
        if at_the_wheel is None:
            return Job("It takes over the wheel.", truck.footprint, [("cab", "")])
        if not has_arrived(world):
            if operative.id != at_the_wheel.id:
                riding = operative in roads.riders(world, truck)
                return None if riding else Job("It follows the truck.", truck.footprint)
            if core.CAB not in operative.marks:
                return Job("It gets back behind the wheel.", truck.footprint, [("cab", "")])
            return Job("It makes the delivery.", world.place("destination")) if world.turn > 1 else None
        if operative.id != at_the_wheel.id:
            return None
        inside = (friend for friend in core.operatives(world) if friend.at in world.place("blast"))
        can_run = all(tokens_left(world, friend, MOVEMENT_TOKEN) for friend in inside)
        return Job("It primes the bomb.", truck.footprint, [("prime", "")] * can_run)

    def priority(self, world: World, target: Figure) -> float:
        return super().priority(world, target) * core.is_aware(world, target)
