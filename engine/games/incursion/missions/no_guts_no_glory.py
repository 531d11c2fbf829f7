"""No Guts, No Glory: the Allies hunt a Panzeraffe in the dark."""

from collections.abc import Sequence

from opfor.engine.core import PRINTED, RULING, Draft, Figure, Rules, World
from opfor.engine.core.events import Corrected, Event, Killed, Noted
from opfor.engine.core.rules import TURN_START
from opfor.engine.games.incursion.rules.core import ALLIES, GERMANS, PHASE_START, grid
from opfor.engine.games.incursion.rules.points import Purse
from opfor.engine.games.incursion.rules.sight import SIGHT_LIMIT, squares_apart
from opfor.engine.games.incursion.rules.two_player.by_eye import Announced
from opfor.engine.games.incursion.rules.two_player.deploying import Mustered, WipedOut, set_out
from opfor.engine.games.incursion.rules.two_player.hands import Resolving
from opfor.engine.tactics.positions import CATCH_UP

mission = Rules()

PANZERAFFE, POWER_SURGE = "panzeraffe", "power-surge"
LAUNCHERS = ("bazooka-ape", "grenadier")
DARKNESS = 4

mission.track(Purse("launcher-cp", label="Launcher CP", side=ALLIES, types=LAUNCHERS))

mission.note("Each Allied entry must take one of the two Bazooka APEs or Grenadiers.", PRINTED)
mission.note("To The Last: those models share 4 more CP each turn, which nothing else may use or save.", PRINTED)
mission.note("The models that a side is given count toward the RP that its CP and its hand go by.", RULING)
mission.note("Any of the first turn's Sturmzombies may start anywhere in the picket zone.", PRINTED)
mission.note("No German model may set foot on an Allied entry.", PRINTED)
mission.note("The Generator Control Panels block movement and sight, and cannot be leapt.", PRINTED)
mission.note("The book's map covers two walls with empty spaces. On a board of your own, make them floor.", PRINTED)


def panzeraffe(world: World) -> Figure | None:
    return next((figure for figure in world.in_play(GERMANS) if figure.type == PANZERAFFE), None)


@mission.on(Mustered, source=PRINTED, when=lambda _, mustered: mustered.side == GERMANS)
def into_its_room(draft: Draft, mustered: Mustered) -> None:
    """The Panzeraffe starts in either of its two rooms."""
    if beast := panzeraffe(draft):
        set_out(draft, GERMANS, [beast.id], "lair-*")


@mission.at(TURN_START, source=PRINTED)
def darkness(draft: Draft) -> None:
    """Darkness: no model sees, shoots or throws a grenade further than 4 squares, though a blast may reach beyond."""
    draft.set(SIGHT_LIMIT, DARKNESS)


@mission.at(CATCH_UP, source=PRINTED)
@mission.at(PHASE_START, source=PRINTED)
def _dark_unless_said_otherwise(draft: Draft) -> None:
    # A position begins in the middle of a turn.
    if SIGHT_LIMIT.name not in draft.values:
        darkness(draft)


@mission.reminder
def _in_the_dark(world: World, models: Sequence[Figure], step: str) -> str | None:
    dark = f"In the dark it sees only {DARKNESS} squares. " * bool(world[SIGHT_LIMIT] or not world.turn)
    return (dark + "It never steps on an Allied entry." * (models[0].side == GERMANS)).strip()


@mission.on(Announced, source=PRINTED, when=lambda world, told: told.side == ALLIES and world.turn == 1)
def _a_launcher_by_each(draft: Draft, told: Announced) -> None:
    draft.emit(Noted("Each Allied entry must take a Bazooka APE or a Grenadier.", PRINTED))


@mission.forbid("flashbang", source=RULING)
def flashbangs_are_grenades(world: World, figure: Figure, target: str) -> str | None:
    """The darkness limits a flashbang as it does any grenade."""
    too_far = figure.at and target and 0 < world[SIGHT_LIMIT] < squares_apart(grid(world), figure.at, target)
    return f"{target} is lost in the dark" if too_far else None


@mission.instead(Resolving, source=PRINTED)
def power_surge(draft: Draft, resolving: Resolving) -> bool:
    """Power Surge loses its usual effect, and lifts the darkness for the turn."""
    if draft.data.behaves_as("card", resolving.card) != POWER_SURGE:
        return False
    draft.set(SIGHT_LIMIT, 0)
    draft.emit(Noted("The lights come on: sight has no limit until this turn ends.", PRINTED))
    return True


@mission.on(Killed, Corrected, source=PRINTED)
def the_panzeraffe_falls(draft: Draft, event: Event) -> None:
    """The Allies win as soon as the Panzeraffe is destroyed, and the Germans when every Allied model is dead."""
    if draft.turn and not panzeraffe(draft):
        draft.finish(ALLIES, "The Panzeraffe is destroyed.")


@mission.instead(WipedOut, source=RULING)
def taking_it_with_them(draft: Draft, wiped_out: WipedOut) -> bool:
    """A blast that kills both the Panzeraffe and the last Allied model wins for the Allies."""
    return not panzeraffe(draft)
