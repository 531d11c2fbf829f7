"""The Guns of Gibraltar: kill two dug-in Drohnes against the clock."""

from opfor.engine.core import D6, PRINTED, RULING, Draft, Figure, Rules, World
from opfor.engine.core.events import Noted
from opfor.engine.games.incursion.rules import forces
from opfor.engine.games.incursion.rules.cinematic import flipping, table_notes
from opfor.engine.games.incursion.rules.core import ALLIES, GERMANS
from opfor.engine.games.incursion.rules.movement import square_of
from opfor.engine.games.incursion.rules.phase.activation import OutOfAp
from opfor.engine.games.incursion.rules.points import EXTRA, STOPPED, ap_left, grant_ap
from opfor.engine.games.incursion.rules.sight import visible_enemies

mission = Rules() + table_notes.rules

_SET_UP = "Both Drohnes start on reaction fire. The four Generator Control Panels block movement and sight."
mission.note(_SET_UP, PRINTED)
table_notes.tell_at_the_start(mission, f"{_SET_UP} Your models have no grenades.")
table_notes.number_the_entries(mission)


def drohnes(world: World) -> list[Figure]:
    return [figure for figure in world.in_play(GERMANS) if figure.type == "drohne"]


@mission.forbid("grenade", source=PRINTED)
def doing_it_the_hard_way(world: World, figure: Figure, target: str) -> str | None:
    """Your models have no grenades."""
    return "nobody has grenades in this mission" if figure.side == ALLIES else None


@mission.modify("initiative", "a Drohne's sight", source=PRINTED)
def drohnes_seize_the_initiative(world: World, figure: Figure, target: Figure | None) -> int:
    """The Germans go first on 4 or more if a Drohne sees one of your models."""
    return int(figure.type == "drohne")


@mission.instead(flipping.Aiming, source=PRINTED)
def cards_hit_the_model_closest_to_a_drohne(draft: Draft, aiming: flipping.Aiming) -> bool:
    """A hostile card hits the model closest to a Drohne that has not already had it."""
    flipping.aim_at_the_closest(draft, aiming.card, (square_of(draft, one) for one in drohnes(draft)), "a Drohne")
    return True


@mission.instead(forces.Arriving, source=PRINTED)
def one_zombie_to_each_entry(draft: Draft, arriving: forces.Arriving) -> bool:
    """One Sturmzombie comes by each entry, and the rest roll for theirs."""
    entries = forces.entries(draft)
    for kind, entry in zip(arriving.kinds, entries, strict=False):
        forces.arrive(draft, kind, entry)
    forces.arrive_at_random(draft, arriving.kinds[len(entries) :])
    return True


@mission.instead(OutOfAp, source=PRINTED)
def bonus_cp_until_overload(draft: Draft, spent: OutOfAp) -> bool:
    """Out of AP with a target in sight, a Drohne fires on bonus CP, one at a time. The first overloads it on a 1,
    the second on 1-2, and so on."""
    drohne = draft.figures[spent.figure]
    if drohne.type != "drohne" or ap_left(draft, drohne) or STOPPED in drohne.marks:
        return False
    if not visible_enemies(draft, drohne):
        return False
    number = drohne.mark(EXTRA) + 1
    face = draft.roll(D6, f"bonus CP {number}", drohne.id, f"{number} or less overloads it")
    draft.emit(Noted(f"Bonus CP {number}: it rolls {face} and {'fires again' if face > number else 'overloads'}."))
    grant_ap(draft, drohne.id, int(face > number))
    draft.mark(drohne.id, **{STOPPED: int(face <= number)})
    return face > number


mission.note(
    "The roll for overload comes before its shot, and replaces Tweaker. A Drohne stays where it stops.", RULING
)
mission.remind(
    "Out of AP with an enemy in sight, it rolls a die before each further shot. It overloads and stops on a 1 the "
    "first time, on 1-2 the second, and so on.",
    "drohne",
)
