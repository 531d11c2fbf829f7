"""A mark or a Generator is worth its own point, and a share of the transmission that it leads to."""

from itertools import islice

from opfor.ai.games.infinity.evaluation import best_spots
from opfor.ai.games.infinity.objectives import Objectives, doing, holding
from opfor.engine.core import Figure, World
from opfor.engine.games.infinity.missions import dark_mist as mission
from opfor.engine.games.infinity.rules import core, sight
from opfor.maps.table.board import SMALL


def _is_observer(world: World, trooper: Figure) -> bool:
    return bool(core.profile(world, trooper)["observer"])


def _lacks_marks(world: World, side: str) -> bool:
    return mission.marked(world, side) < mission.marks_needed(world)


def objectives(world: World, trooper: Figure) -> Objectives:
    side = trooper.side
    yield from holding(world, trooper, mission.CONSOLE, 1)
    yield from holding(world, trooper, mission.COMM_TECH, 1)
    if not core.is_specialist(world, trooper):
        return
    mark_value = 2.2 if _lacks_marks(world, side) else 1.2
    for antenna in mission.TO_MARK[side]:
        for mark in doing(world, trooper, "mark", antenna, mark_value, (trooper.location,)):
            yield mark if mark.reached else mark._replace(points=_in_sight_of(world, trooper, world.figures[antenna]))
    may_transmit = not _lacks_marks(world, side) or any(_is_observer(world, t) for t in core.troopers(world, side))
    has_power = any(core.has_done(world, side, won) for won in (mission.POWER, mission.TRANSMITTED))
    power_value = (may_transmit and not has_power) * (1 if _lacks_marks(world, side) else 2.5)
    for generator in mission.GENERATORS:
        if value := (not core.has_done(world, side, generator)) + power_value:
            yield from doing(world, trooper, "activate", generator, value)
    yield from doing(world, trooper, "transmit", mission.CONSOLE, 4.5)


def _in_sight_of(world: World, observer: Figure, antenna: Figure) -> tuple[str, ...]:
    vista = core.table(world).sight(world.closed).from_point(core.body(world, antenna), SMALL)
    # Centre to centre, which leaves over an inch in hand for a real tape measure.
    area = vista.seen & (vista.centres <= (world.setting("sight_limit") or vista.centres))
    clear = (at for at in best_spots(world, observer, area) if sight.line(world, antenna, observer, target=at))
    return tuple(islice(clear, 1))


def extra_value(world: World, enemy: Figure) -> float:
    """A side that loses its Forward Observers too soon can never transmit."""
    return 0.3 if _is_observer(world, enemy) and _lacks_marks(world, enemy.side) else 0
