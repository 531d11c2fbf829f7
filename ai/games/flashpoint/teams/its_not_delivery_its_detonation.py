"""It's Not Delivery, It's Detonation: ride in without a shot, and prime the bomb only when all can get clear."""

from opfor.ai.games.flashpoint.team import Errand, Team, leave
from opfor.ai.view import View
from opfor.engine.core.figures import Figure
from opfor.engine.core.world import World
from opfor.engine.games.flashpoint.missions.its_not_delivery_its_detonation import PRIMED, bomb, driver, has_arrived
from opfor.engine.games.flashpoint.rules import core, roads
from opfor.engine.games.flashpoint.rules.deeds import MOVEMENT_TOKEN, tokens_left


class Operatives(Team):
    def errand(self, view: View, operative: Figure) -> Errand | None:
        world, truck, at_the_wheel = view.world, bomb(view.world), driver(view.world)
        if truck is None or world[PRIMED]:
            return leave(world)
        if at_the_wheel is None:
            return Errand("It takes over the wheel.", truck.footprint, [("cab", "")])
        if not has_arrived(world):
            if operative.id != at_the_wheel.id:
                riding = operative in roads.riders(world, truck)
                return None if riding else Errand("It follows the truck.", truck.footprint)
            if core.CAB not in operative.marks:
                return Errand("It gets back behind the wheel.", truck.footprint, [("cab", "")])
            return Errand("It makes the delivery.", world.place("destination")) if world.turn > 1 else None
        if operative.id != at_the_wheel.id:
            return None
        inside = (friend for friend in core.operatives(world) if friend.at in world.place("blast"))
        can_run = all(tokens_left(world, friend, MOVEMENT_TOKEN) for friend in inside)
        return Errand("It primes the bomb.", truck.footprint, [("prime", "")] * can_run)

    def worth(self, world: World, operative: Figure, target: Figure) -> float:
        return super().worth(world, operative, target) * core.is_aware(world, target)
