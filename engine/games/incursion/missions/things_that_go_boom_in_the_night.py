"""Things That Go Boom In The Night: the Allies bring the roof down on the German entries."""

from collections.abc import Sequence

from opfor.engine.core import PRINTED, RULING, Draft, Figure, Rules, World
from opfor.engine.core.events import Corrected, Event, Killed, Noted
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.core.rules import TURN_END
from opfor.engine.core.trackers import Area, Counter, Flag
from opfor.engine.games.incursion.rules import forces
from opfor.engine.games.incursion.rules.actions import Exploding, grenades_left
from opfor.engine.games.incursion.rules.attacks import DIRECT_HIT, LAUNCH, attack
from opfor.engine.games.incursion.rules.core import ALLIES, GERMANS, grid
from opfor.engine.games.incursion.rules.special.weapons import Phosphorus
from opfor.engine.games.incursion.rules.two_player.by_eye import Announced
from opfor.engine.games.incursion.rules.two_player.deploying import USE_ENTRY, WipedOut
from opfor.engine.tactics.stalling import concede_when_idle

mission = Rules()

ENTRY_AREA = "entry-area"
DESTROYED = mission.track(Area("destroyed", label="Destroyed entries", mark="XX"))
"""The squares of the destroyed entries, which the board shows."""
_TOLD = Flag("told-of-no-explosives")
_WEAPONS = "grenade", LAUNCH, Phosphorus.name

mission.note("The Germans win by killing every Allied model.", PRINTED)


def is_destroyed(world: World, entry: str) -> bool:
    return any(square in world[DESTROYED] for square in world.place(entry))


def entries_left(world: World) -> list[str]:
    return [entry for entry in forces.entries(world) if not is_destroyed(world, entry)]


def explosive(world: World, figure: Figure) -> str | None:
    """The action with which a model would best attack an entry, if it has any."""
    if world.base(figure, "anti_tank") or world.base(figure, "piat"):
        return LAUNCH
    return "grenade" if grenades_left(world, figure) > 0 else None


@mission.instead(Exploding, source=PRINTED)
def access_denied(draft: Draft, blast: Exploding) -> bool:
    """A German entry has Fortitude 5 and 1 DP. Only a grenade, a Bazooka, an Anti-Tank Gun or a PIAT-D can hurt it,
    each with its usual bonus. Critical Hit cannot help."""
    area = grid(draft).blast(blast.centre, draft.closed) if blast.do in _WEAPONS else []
    for entry in entries_left(draft):
        if caught := [square for square in draft.place(entry) if square in area]:
            # It is a figure only for the roll: one that stayed would block the way in, and draw bullets.
            name = draft.setup.info.place_label(entry)
            draft.put(Figure(entry, ENTRY_AREA, NEUTRAL, caught[0], "N", name))
            do = DIRECT_HIT if blast.do == LAUNCH and blast.centre in caught else blast.do
            attack(draft, blast.figure, entry, do)
            draft.forget(entry)
    return False


mission.note(
    "Any such blast that covers an entry attacks it, whoever fired. A PIAT-D's phosphorus attacks it once, with the "
    "dice of flame. A destroyed entry's square can still be walked on. A Hidden Tunnel is not one of the five, and "
    "cannot be destroyed.",
    RULING,
)


@mission.instead(Killed, source=PRINTED)
def _the_roof_falls(draft: Draft, killed: Killed) -> bool:
    if draft.figures[killed.figure].type != ENTRY_AREA:
        return False
    draft.append(DESTROYED, *draft.place(killed.figure))
    left = len(entries_left(draft))
    draft.emit(Noted(f"The roof falls in on {killed.who}. Entries left: {left}.", PRINTED))
    draft.then(all_are_sealed, killed)
    return True


@mission.report("destroy", "A German entry is destroyed")
def _an_entry_is_destroyed(draft: Draft) -> None:
    for entry in entries_left(draft)[:1]:  # Only their number matters to the books.
        draft.append(DESTROYED, *draft.place(entry))
    waiting = "Any model that waits there stays out this turn, and then joins the next arrivals."
    draft.emit(Noted(f"The roof falls in. Entries left: {len(entries_left(draft))}. {waiting}", PRINTED))
    all_are_sealed(draft, Corrected(""))


@mission.on(Announced, source=PRINTED, when=lambda world, told: told.side == GERMANS and world[DESTROYED])
def _only_by_those_that_stand(draft: Draft, told: Announced) -> None:
    draft.emit(Noted("A destroyed entry takes no arrivals.", PRINTED))


@mission.reminder
def _what_an_entry_takes(world: World, models: Sequence[Figure], step: str) -> str | None:
    if models[0].side != ALLIES or not explosive(world, models[0]):
        return None
    return "An entry has Fortitude 5 and 1 DP, and Critical Hit cannot help. Report each that is destroyed."


@mission.forbid(USE_ENTRY, source=PRINTED)
def sealed(world: World, figure: Figure, entry: str) -> str | None:
    """No model comes in by a destroyed entry. Those waiting there are given another with next turn's arrivals."""
    return "that entry is destroyed" if entry and is_destroyed(world, entry) and figure.side == GERMANS else None


@mission.forbid("enter", source=PRINTED)
def _shut_out(world: World, figure: Figure, square: str) -> str | None:
    return sealed(world, figure, figure.entry)


@mission.on(Corrected, source=PRINTED)
def all_are_sealed(draft: Draft, event: Event) -> None:
    """The Allies win once every German entry is destroyed."""
    if not entries_left(draft):
        draft.finish(ALLIES, "Every German entry is destroyed.")


@mission.instead(WipedOut, source=RULING)
def sealed_at_the_last(draft: Draft, wiped_out: WipedOut) -> bool:
    """A blast that destroys both the last entry and the last Allied model wins for the Allies."""
    return not entries_left(draft)


def _has_no_explosives(world: World) -> bool:
    return not any(explosive(world, figure) for figure in world.in_play(ALLIES))


concede_when_idle(mission, _has_no_explosives, "has no explosives", ALLIES, Counter("turns-without-explosives"))


@mission.at(TURN_END, source=PRINTED, quick=False)
def _tell_of_no_explosives(draft: Draft) -> None:
    none_left = _has_no_explosives(draft)
    if none_left and not draft[_TOLD] and draft.setup.info.player == ALLIES:
        draft.emit(
            Noted(
                "By our count you have no grenade or launcher left, so you can destroy no more entries. "
                "Correct a model's grenades if the count is wrong, or else you may concede."
            )
        )
    draft.set(_TOLD, none_left)
