"""What quick play tells the player of a cinematic mission, since it cannot apply these rules for them."""

from collections.abc import Sequence

from opfor.engine.core import PRINTED, RULING, Figure, Rules, World
from opfor.engine.core.rules import SET_UP
from opfor.engine.core.sources import Source
from opfor.engine.games.incursion.rules.points import EXTRA

rules = Rules()


def tell_at_the_start(mission: Rules, text: str, source: Source = PRINTED) -> None:
    mission.instruct(SET_UP, text, source)


def number_the_entries(mission: Rules) -> None:
    text = "Entry 1 is the German entry with the lowest die roll on your map, entry 2 the next, and so on."
    tell_at_the_start(mission, text, RULING)


def remind_in_print(mission: Rules, text: str, *kinds: str) -> None:
    """Add a line to the printed cards of some types, for a roll that OpFor makes itself in a game."""
    mission.reminder(lambda world, models, _: text if not world.turn and models[0].type in kinds else None)


@rules.reminder
def _action_points(world: World, models: Sequence[Figure], step: str) -> str:
    rolled = [f"{f.mark(EXTRA)}{f' for {world.title(f)}' * (len(models) > 1)}" for f in models if f.mark(EXTRA)]
    extra = f", plus {', '.join(rolled)}" * bool(rolled)
    return f"It has the AP on its card{extra}. Routes are measured in AP, with turns and opening doors."
