"""Mission 18: carry the Devastator past the Turrets to the generator, against the clock."""

from opfor.engine.core import PRINTED, RULING, Draft, Figure, Rules, World
from opfor.engine.core.events import Corrected, Event
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.action_tokens import Task
from opfor.engine.games.flashpoint.rules.alarm import AlarmTriggered, end_operative_phase, trigger_alarm
from opfor.engine.games.flashpoint.rules.objectives import achieve
from opfor.engine.games.flashpoint.rules.real_table import leave_to_the_player
from opfor.engine.games.flashpoint.rules.special import devastator, turrets
from opfor.engine.games.flashpoint.rules.special.devastator import EXPLODED, PLACED

mission = Rules() + turrets.rules + devastator.rules

mission.note("The number of rounds that this mission takes is carried into Mission 19.", PRINTED)
mission.note("The Close Air Support Training Room card may not be used until the generator is destroyed.", PRINTED)
mission.note(
    "The Turrets work as in Mission 16b, alarm or no alarm: as each Operative Phase starts, each attacks the nearest "
    "Operative in its range and sight, or else gains an Overwatch token.",
    RULING,
)
leave_to_the_player(mission, "Close Air Support may not be used until the generator is destroyed.")
mission.note("The Devastator hurts no figure here, and the rounds are counted until the team is out.", RULING)


@mission.action
class Trigger(Task):
    """Once the Devastator is placed, any Operative on its tile may detonate it as an Order. That destroys the generator
    and triggers the alarm."""

    name, source, does = "trigger", PRINTED, "detonates the Devastator"
    report = "An Operative on the Devastator's tile detonates it (an Order)"

    def zones(self, world: World) -> tuple[str, ...]:
        return (*world[PLACED], *core.marked(world, "generator-tile"))

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        if world[PLACED] and figure.at not in self.zones(world):
            return "it is not on the Devastator's tile"
        return super().impossible(world, figure, target)

    def unavailable(self, world: World, figure: Figure) -> str | None:
        if world[EXPLODED]:
            return "the generator is destroyed already"
        return None if world[PLACED] else "the Devastator has not been placed"

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        devastator.set_off(draft)
        _the_generator_is_destroyed(draft)


@mission.on(Corrected, source=PRINTED, when=lambda world, _: world[EXPLODED] and not world[core.ACHIEVED])
def _the_generator_is_destroyed(draft: Draft, event: Event | None = None) -> None:
    achieve(draft, "The generator is destroyed, and Close Air Support may be used again.")
    trigger_alarm(draft, "The generator is down.")


@mission.on(AlarmTriggered, source=PRINTED)
def rapid_response(draft: Draft, alarm: AlarmTriggered) -> None:
    """If the alarm is triggered in the Operative Phase, that phase ends at once, and the Enemy Phase starts."""
    end_operative_phase(draft)
