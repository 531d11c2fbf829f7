"""What the core scenarios share."""

from opfor.engine.core import PUBLIC, RULING, Draft, Mode, Rules, World
from opfor.engine.core.events import Warned
from opfor.engine.games.infinity.rules import core, directions, moving, setting_up
from opfor.maps.table import parts

rules = Rules()

rules.note(
    "The table is 24 by 32 inches for 150 points, with Deployment Zones of 8; 32 by 48 for 200 or 250; and 48 by 48 "
    "for more, with zones of 12. The game has three rounds. (N5: Scenarios)",
    PUBLIC,
)
rules.note(
    "Doctors, Engineers, Forward Observers, Hackers, Paramedics, Specialist Operatives and troopers with Chain of "
    "Command are the Specialists. No Peripheral does a Specialist's task. (N5: Domination)",
    PUBLIC,
)
rules.note("A game of other points is played as the nearest size that the scenario lists.", RULING)
ENDS_AT_THE_MINIMUM = "It ends early with the turn of a player who began it with less than a quarter of their points."
ENDS_WITH_THE_LAST_TROOPER = "It ends early with the turn of a player who began it with every trooper Null."


def table_size(world: World) -> parts.Point:
    return setting_up.size_for_the_points(world) if world.is_quick else core.table(world).size


def set_out(draft: Draft, kind: str, things: dict[str, tuple[str, parts.Point]]) -> None:
    """Place markers, given each one's name and point by its id. One that is there already is left."""
    for thing_id, (name, (x, y)) in things.items():
        if thing_id in draft.figures:
            continue
        thing = setting_up.place_neutral(draft, kind, parts.location(x, y), thing_id, name)
        if draft.setup.mode is not Mode.POSITION:
            directions.announce(draft, thing, f"{x:g} inches from the west edge, {y:g} from the north")
        if not (draft.is_quick or moving.fits(draft, thing, (x, y))):
            draft.emit(Warned(f"Scenery is in the way of {name}. Say where it stands: put {thing_id} POINT"))
