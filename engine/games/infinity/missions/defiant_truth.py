"""Dire Foes 6: both sides want the Freelance Stringer out of the Objective Room and aboard a Dropship."""

from functools import lru_cache

from opfor.engine.core import PRINTED, PUBLIC, RULING, Draft, Figure, Rules, World
from opfor.engine.core.events import Noted
from opfor.engine.games.infinity.rules import civilians, core, quick, rolls, scoring
from opfor.engine.games.infinity.rules.attempts import Attempt
from opfor.engine.games.infinity.rules.civilians import SYNC
from opfor.engine.games.infinity.rules.scoring import SCORE
from opfor.engine.games.infinity.rules.skills.skill import AUTOMATIC, Task
from opfor.engine.games.infinity.rules.special import deployment_bans, dire_foes, dropships
from opfor.engine.games.infinity.rules.special.dropships import Departure, LiftedOff
from opfor.maps.table import parts

mission = Rules() + dire_foes.rules + dropships.rules

STRINGER, FIRST_FLIGHT = "stringer", 2
_CENTRE, _INNER_AREA, _CORE = 24, 3.7, 3
"""The Objective Room's middle, and two distances from it."""

mission.note("Each side's Dropship 1 is on its right, and 2 on its left.", PRINTED)
mission.forbid(core.DEPLOY, source=PRINTED)(deployment_bans.exclusion_zone)
mission.note(
    "Hackers, Doctors, Engineers, Forward Observers, Paramedics, troops with Chain of Command and operatives are the "
    "Specialists, even if Disabled. No Repeater or Servant does a Specialist's task.",
    PRINTED,
)
mission.note(
    "In Narrative Mode, Side A is Yu Jing's Imperial Service with Xi Zhuang, and Side B Haqqislam with Leila Sharif.",
    PRINTED,
)


# The Objective Room


@lru_cache(4096)
def _passes_the_room(origin: str, target: str) -> bool:
    import shapely

    ends = [(x - _CENTRE, y - _CENTRE) for x, y in map(parts.xy, (origin, target))]
    # A line between two centres may cut a corner that the bases see round. One from gate to gate goes deeper.
    middle = shapely.box(-_CORE, -_CORE, _CORE, _CORE)
    return any(max(map(abs, end)) < _INNER_AREA for end in ends) or middle.intersects(shapely.LineString(ends))


mission.note("The Objective Room has four open Narrow Gates, and is a Saturation Zone.", PRINTED)


@mission.modify("burst", "Saturation Zone", source=PUBLIC)
def the_room_is_saturated(world: World, figure: Figure, target: Figure | None) -> int:
    """A shot into, out of or through a Saturation Zone has 1 less Burst, down to 1."""
    return -bool(figure.at and target and target.at and _passes_the_room(figure.at, target.at))


quick.leave_to_the_player(mission, "The Objective Room is a Saturation Zone.", PRINTED)


@mission.modify(SYNC, "Narrative Mode", source=PRINTED)
def the_stringer_takes_sides(world: World, figure: Figure, target: Figure | None) -> int:
    """The Freelance Stringer, a neutral civilian, starts in its middle. In Narrative Mode she is hostile to Side A, and
    either side's character synchronizes her with no roll."""
    if core.is_character(world, figure):
        return AUTOMATIC
    return int(world.setting("hostile_modifier")) if world.setting("narrative") and figure.side == core.SIDE_A else 0


# The evacuation


@mission.action
class Connect(Task):
    """A Specialist in contact connects a Console with a WIP roll, and each side connects only one. In Narrative Mode a
    character needs no roll."""

    name, source, kinds, does, help = "connect", PRINTED, ("console",), "connects {target}", "connect a Console"
    character_bonus, any_one = AUTOMATIC, "a Console"

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        return "its side has connected a Console" if core.has_done(world, figure.side, "console") else None

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        core.record_deed(draft, figure.side, "console")
        which = self.any_one if draft.is_quick else draft.who(thing)
        draft.emit(Noted(f"{core.side_name(draft, figure.side)} has connected {which}.", PRINTED))


mission.note("Both sides may connect the same Console.", RULING)


@mission.action
class Evacuation(Departure):
    """From the second round, once its side has connected a Console, a Specialist inside any Dropship evacuates with a
    Short Skill. If the enemy has sabotaged it, one enemy Specialist may oppose that as an ARO, with no line of fire.
    The pilot must then win a face-to-face WIP roll, and may try again. Those who fly out leave as the order ends, and
    give no more orders, but are no casualties."""

    name, source, does, help = "evacuate", PRINTED, "evacuates by {target}", "lift off in the Dropship that it is in"
    removal = PRINTED

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        if world.turn < FIRST_FLIGHT:
            return "no Dropship leaves before the second round"
        return None if core.has_done(world, figure.side, "console") else "its side has not connected a Console"

    def is_stopped(self, draft: Draft, figure: Figure, ship: Figure) -> bool:
        if not (
            saboteur := dropships.saboteur(
                draft, ship, dropships.specialists_with_an_aro(draft, core.other(figure.side))
            )
        ):
            return False
        pilot = Attempt(figure.id, "evacuates", 1, core.profile(draft, figure).wip)
        if pilot in rolls.contest(
            draft, pilot, Attempt(saboteur.id, "sabotages", 1, core.profile(draft, saboteur).wip)
        ):
            return False
        draft.emit(Noted(f"{draft.who(ship)} stays on the ground. Another order may try again.", PRINTED))
        return True


@mission.on(LiftedOff, source=PRINTED, when=lambda _, flight: STRINGER in flight.aboard)
def _credit_the_evacuation(draft: Draft, flight: LiftedOff) -> None:
    core.record_deed(draft, flight.credited(draft, STRINGER), "stringer-evacuated")


# The score


scoring.points_for_deed(mission, "Console", "console", 1, "Score 1 for connecting a Console.")


@mission.modify(SCORE, "Stringer in CivEvac", source=PRINTED)
def stringer_held(world: World, figure: Figure, target: Figure | None) -> int:
    """Score 3 for ending with the Stringer synchronized, on the table or flown out."""
    return 3 * civilians.is_with(world, STRINGER, figure.side)


scoring.points_for_deed(
    mission,
    "Stringer evacuated",
    "stringer-evacuated",
    3,
    "Score 3 for evacuating her. The Classified Objective is worth 1.",
)


@mission.modify(SCORE, "Specialists killed", source=PRINTED)
def killing(world: World, figure: Figure, target: Figure | None) -> int:
    """Score 2 for killing more Specialists than the enemy. One that ends unconscious, or never deploys, counts."""
    return 2 * (scoring.specialists_lost(world, core.other(figure.side)) > scoring.specialists_lost(world, figure.side))
