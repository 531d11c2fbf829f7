"""The Allies all make for the objective room, so that the carrier does not stand out. Both sides go for a Pinger that
is in the open."""

from opfor.ai.games.incursion.tactics.objectives import Objective, Objectives, near, place, stands_guard, steps_to
from opfor.engine.core import Figure, World
from opfor.engine.games.incursion.missions.hit_the_button import PINGER, PRESS
from opfor.engine.games.incursion.rules.core import ALLIES, grid
from opfor.engine.games.incursion.rules.movement import square_of
from opfor.engine.games.incursion.rules.phase.orders import ready
from opfor.engine.games.incursion.rules.sight import adjacent
from opfor.engine.games.incursion.rules.special.items import PASS, PICK_UP

_PATIENCE = 9
"""After this turn the Germans' guns go looking for Allies who hang back."""


def objectives(world: World, model: Figure) -> Objectives:
    room, carrier = place(world, "objective"), next(iter(PINGER.carriers(world)), None)
    if world[PINGER]:
        yield Objective("pick up the Pinger", frozenset(world[PINGER]), value=10, do=PICK_UP, pull=0.4)
    elif carrier and carrier.side != model.side:
        yield Objective("stop the Pinger's carrier", near(world, [square_of(world, carrier)], 1), pull=0.35)
    elif model.side == ALLIES:
        # An escort has the carrier's own aim, though the rules refuse it the action, and it keeps the doorways clear.
        doorways = frozenset() if PINGER.held(world, model) else near(world, near(world, room, 1, least=1), 1)
        why = "see the Pinger activated in the objective room"
        yield Objective(why, room - doorways or room, value=30, do=PRESS, pull=0.35)
    elif carrier and carrier.id == model.id:
        yield Objective("carry the Pinger off the board", place(world, "entry-*"), value=30, do="exit", pull=0.8)
        yield from _relays(world, model)
    elif not world.on_board(ALLIES) and model.at in near(world, place(world, "start"), 8):
        # Standing on their entry would keep the last of them off the board, and alive, for ever.
        yield Objective("catch the Allies as they enter", near(world, place(world, "start"), 4, least=2), value=1)
    elif stands_guard(world, model, room, until=_PATIENCE, alarm=4):
        yield Objective("guard the way to the objective room", near(world, room, 8), pull=0.2)


def _relays(world: World, carrier: Figure) -> Objectives:
    """Yield a pass to each friend that is ahead in a corridor, where it would otherwise only be in the way."""
    steps, here = steps_to(grid(world), place(world, "entry-*")), square_of(world, carrier)
    for friend in ready(world, carrier.side):
        if adjacent(world, carrier, friend) and steps[square_of(world, friend)] < steps[here]:
            yield Objective("send the Pinger on ahead", frozenset([here]), value=3, do=PASS, target=friend.id)


def extra_value(world: World, model: Figure) -> float:
    """Value only a carrier that everyone knows of, since care for the secret one would point it out."""
    return 5 * model.mark(PINGER.name)
