"""Exfiltration: the Allies fight their way to a lift."""

from opfor.engine.core import PRINTED, RULING, Draft, Figure, Rules, World
from opfor.engine.core.events import Corrected, Event, Killed
from opfor.engine.core.rules import TURN_END
from opfor.engine.games.incursion.rules.core import ALLIES, GERMANS
from opfor.engine.games.incursion.rules.two_player.deploying import USE_ENTRY

mission = Rules()

NEEDED, LATE_TURN = 2, 5

mission.note("Any of the first turn's Sturmzombies may start anywhere in the picket zone.", PRINTED)
mission.note("The Generator Control Panels block movement and sight, and cannot be leapt.", PRINTED)


@mission.forbid(USE_ENTRY, source=PRINTED)
def late_arrivals(world: World, figure: Figure, entry: str) -> str | None:
    """One German entry is shut until turn 5."""
    return f"it opens on turn {LATE_TURN}" if entry == "entry-late" and world.turn < LATE_TURN else None


@mission.at(TURN_END, source=PRINTED)
def the_lift_leaves(draft: Draft) -> None:
    """The Allies win if two of their models are in the lift room as a turn ends."""
    if sum(figure.at in draft.place("lift") for figure in draft.on_board(ALLIES)) >= NEEDED:
        draft.finish(ALLIES, "Two of them are in the lift.")


@mission.on(Killed, Corrected, source=RULING)
def too_few_are_left(draft: Draft, event: Event) -> None:
    """The book gives the Germans no way to win. They win once the Allies have fewer than two models."""
    if draft.turn and len(draft.in_play(ALLIES)) < NEEDED:
        draft.finish(GERMANS, "The Allies have fewer than two models left.")
