"""The Allies all make for the objective room, so that the carrier does not stand out. Both sides go for a Pinger that
is in the open."""

from collections.abc import Iterator

from opfor.ai.games.incursion.tactics.aiming import Aim, near, place, steps_to
from opfor.engine.core.figures import Figure
from opfor.engine.core.world import World
from opfor.engine.games.incursion.missions.hit_the_button import PINGER, PRESS
from opfor.engine.games.incursion.rules.core import ALLIES, grid
from opfor.engine.games.incursion.rules.movement import square_of
from opfor.engine.games.incursion.rules.phase.orders import ready
from opfor.engine.games.incursion.rules.sight import adjacent
from opfor.engine.games.incursion.rules.special.items import PASS, PICK_UP

_PATIENCE = 9
"""In turns."""


def aims(world: World, model: Figure) -> Iterator[Aim]:
    room, carrier = place(world, "objective"), next(iter(PINGER.carriers(world)), None)
    if world[PINGER]:
        yield Aim("pick up the Pinger", frozenset(world[PINGER]), value=10, do=PICK_UP, pull=0.4)
    elif carrier and carrier.side != model.side:
        yield Aim("stop the Pinger's carrier", near(world, [square_of(world, carrier)], 1), pull=0.35)
    elif model.side == ALLIES:
        # An escort has the carrier's own aim, though the rules refuse it the action, and it keeps the doorways clear.
        doorways = frozenset() if PINGER.held(world, model) else near(world, near(world, room, 1, least=1), 1)
        why = "see the Pinger activated in the objective room"
        yield Aim(why, room - doorways or room, value=30, do=PRESS, pull=0.35)
    elif carrier and carrier.id == model.id:
        yield Aim("carry the Pinger off the board", place(world, "entry-*"), value=30, do="exit", pull=0.8)
        yield from _relays(world, model)
    elif not world.on_board(ALLIES) and model.at in near(world, place(world, "start"), 8):
        # Standing on their entry would keep the last of them off the board, and alive, for ever.
        yield Aim("catch the Allies as they enter", near(world, place(world, "start"), 4, least=2), value=1)
    elif world.base(model, "rof") and _is_worth_guarding(world, room):
        yield Aim("guard the way to the objective room", near(world, room, 8), pull=0.2)


def _is_worth_guarding(world: World, room: frozenset[str]) -> bool:
    """Not once the Allies are at its door, nor if they have been so long in coming that they must be dug out."""
    return world.turn <= _PATIENCE and not any(enemy.at in near(world, room, 4) for enemy in world.on_board(ALLIES))


def _relays(world: World, carrier: Figure) -> Iterator[Aim]:
    """A friend that is ahead of it in a corridor can run on with the Pinger, where it would only be in the way."""
    steps, here = steps_to(grid(world), place(world, "entry-*")), square_of(world, carrier)
    for friend in ready(world, carrier.side):
        if adjacent(world, carrier, friend) and steps[square_of(world, friend)] < steps[here]:
            yield Aim("send the Pinger on ahead", frozenset([here]), value=3, do=PASS, target=friend.id)


def bounty(world: World, model: Figure) -> float:
    """By the public mark alone, since care for the secret carrier would point it out."""
    return 5 * model.mark(PINGER.name)
