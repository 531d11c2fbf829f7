"""Exfiltration: the Allies fight their way to a lift."""

from opfor.engine.core import PRINTED, RULING, Draft, Figure, Rules, World
from opfor.engine.core.events import Corrected, Event, Killed, Noted
from opfor.engine.core.rules import TURN_START
from opfor.engine.games.incursion.rules.core import ALLIES, GERMANS
from opfor.engine.games.incursion.rules.two_player.by_eye import Announced
from opfor.engine.games.incursion.rules.two_player.deploying import USE_ENTRY

mission = Rules()

NEEDED, LATE_TURN = 2, 5

mission.note("Any of the first turn's Sturmzombies may start anywhere in the picket zone.", PRINTED)
mission.note("The Generator Control Panels block movement and sight, and cannot be leapt.", PRINTED)


@mission.forbid(USE_ENTRY, source=PRINTED)
def late_arrivals(world: World, figure: Figure, entry: str) -> str | None:
    """One German entry is shut until turn 5."""
    return f"it opens on turn {LATE_TURN}" if entry == "entry-late" and world.turn < LATE_TURN else None


@mission.on(Announced, source=PRINTED, when=lambda world, told: told.side == GERMANS and world.turn < LATE_TURN)
def _tell_of_the_late_entry(draft: Draft, told: Announced) -> None:
    draft.emit(Noted(f"The late entry takes none until turn {LATE_TURN}.", PRINTED))


mission.instruct(TURN_START, "The late entry is open from now on.", PRINTED, lambda world: world.turn == LATE_TURN)


@mission.on(Killed, Corrected, source=RULING)
def too_few_are_left(draft: Draft, event: Event) -> None:
    """The book gives the Germans no way to win. They win once the Allies have fewer than two models."""
    if draft.turn and len(draft.in_play(ALLIES)) < NEEDED:
        draft.finish(GERMANS, "The Allies have fewer than two models left.")
