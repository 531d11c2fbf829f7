"""Each figure's kills and wounds, and where the wounds were taken. They come from the log alone."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from opfor.app.review import parts
from opfor.app.service.visibility import shown_frames
from opfor.engine.core import Figure, World
from opfor.engine.core.events import Killed, Wounded
from opfor.engine.core.world import MAP
from opfor.engine.record.log import Log


class _Harm(NamedTuple):
    world: World
    victim: Figure
    by: Figure | None
    at: str | None
    wounds: int
    is_fatal: bool


def _harms(log: Log) -> Iterator[_Harm]:
    before = World.blank(log.setup)
    for _, events, world in shown_frames(log):
        told = Counter[str]()
        for event in events:
            if isinstance(event, Wounded | Killed) and (victim := world.figures.get(event.figure)):
                was, by = before.figures.get(victim.id, victim), world.figures.get(event.by)
                if isinstance(event, Wounded):
                    told[victim.id] += event.wounds
                    yield _Harm(world, victim, by, victim.at or was.at, event.wounds, False)
                else:  # the fatal wounds have no event of their own
                    yield _Harm(world, victim, by, event.at, max(1, victim.wounds - was.wounds - told[victim.id]), True)
        before = world


def casualties(log: Log) -> tuple[list[parts.FigureRecord], list[parts.HotSpot]]:
    """The figures that dealt or took any harm, the player's first and the deadliest first; and the hot spots."""
    counts, heat = defaultdict[tuple[str, str], Counter[str]](Counter), Counter[tuple[int, str, str]]()
    for world, victim, by, at, wounds, is_fatal in _harms(log):
        counts[victim.side, world.title(victim)].update(taken=wounds, deaths=is_fatal)
        if by and by.side != victim.side:
            counts[by.side, world.title(by)].update(dealt=wounds, kills=is_fatal)
        if at and not world.is_quick:
            heat[world[MAP], at, victim.side] += wounds
    figures: list[parts.FigureRecord] = [
        {
            "name": name,
            "side": side,
            "kills": +n["kills"],
            "dealt": n["dealt"],
            "taken": n["taken"],
            "deaths": +n["deaths"],
        }
        for (side, name), n in counts.items()
    ]
    figures.sort(key=lambda one: (one["side"] != log.setup.info.player, one["side"], -one["kills"], -one["dealt"]))
    return figures, [{"map": on, "at": at, "side": side, "wounds": n} for (on, at, side), n in heat.most_common()]
