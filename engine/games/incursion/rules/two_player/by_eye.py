"""Setting out and bringing in models in quick play, where the player finds the squares by eye."""

from collections.abc import Sequence
from dataclasses import KW_ONLY

from opfor.engine.core import STAND_IN, Choose, Draft, Figure, Option, World
from opfor.engine.core.events import Noted
from opfor.engine.games.incursion.rules.core import ENTRIES
from opfor.engine.games.incursion.rules.two_player.mustering import muster_of
from opfor.engine.tactics.behaviour_cards import title_of
from opfor.engine.tactics.reports import lose_track_of

NEAREST, EVERY = "nearest", 3
"""A side's arrivals share its 1 or 2 nearest entries or, with `EVERY`, all of them."""


class Announced(Noted):
    """The player has been told of a side's arrivals. A mission may add what it has to say about their entries."""

    _: KW_ONLY
    side: str


class WayIn(Choose):
    """The question of where the opponent's arrivals enter: `nearest N`, to the enemy, or `nearest N PLACE`."""

    def __init__(self, world: World) -> None:
        aims = [(), *((place,) for place in world.board.places)]
        options = [Option(NEAREST, (str(count + 1), *aim)) for aim in aims for count in range(EVERY)]
        super().__init__("way in", world.setup.info.opponent, "Which entries?", options, step=ENTRIES)


def _you(world: World) -> str:
    return "your models" if world.on_board(world.setup.info.player) else "your way in"


def _is_several(world: World, pattern: str) -> bool:
    return "#" in world.setup.info.places[pattern].label and "*" in pattern


def announce(draft: Draft, side: str, models: Sequence[Figure]) -> None:
    """Tell the player of some arrivals. The opponent says by which entries, and the player need not."""
    info, pattern, listed = draft.setup.info, muster_of(draft, side).entry, title_of(draft, models)
    wait = "They wait" if len(models) > 1 else "It waits"
    if side == info.player:
        draft.emit(Announced(f"Your arrivals: {listed}.", side=side))
    elif not _is_several(draft, pattern):
        draft.emit(
            Announced(f"Arriving for {info.called(side)}: {listed}. {wait} at {info.place_label(pattern)}.", side=side)
        )
    else:
        count, *place = draft.ask(WayIn).args
        aim = info.place_label(place[0]) if place else _you(draft)
        if count == "1" or len(models) == 1:
            where = f"{wait} at their entry nearest to {aim}"
        else:
            among = "their two entries" if count == "2" else "all their entries, starting with the one"
            where = f"Deal them out in turn to {among} nearest to {aim}"
        draft.emit(Announced(f"Arriving for {info.called(side)}: {listed}. {where}.", STAND_IN, side=side))


def set_out(draft: Draft, side: str, ids: Sequence[str], rooms: str) -> None:
    """Tell the player to stand some models in the rooms that match a pattern."""
    info, models = draft.setup.info, [draft.figures[name] for name in ids if not draft.figures[name].gone]
    listed, several = title_of(draft, models), _is_several(draft, rooms)
    room = info.places[rooms].label.removesuffix(" #")
    lose_track_of(draft, models)
    if side == info.player:
        where = room if not several else f"a {room}" if len(models) == 1 else f"the {room}s, at least one in each"
        draft.emit(Noted(f"Set up your models in {where}: {listed}."))
    elif len(models) == 1:
        where = f"the {room} nearest to {_you(draft)}" if several else room
        draft.emit(Noted(f"Set up {listed} in {where}, facing the nearest of your ways in.", STAND_IN))
    else:
        where = f"Deal them out in turn to the {room}s" if several else f"Stand them in {room}"
        how = "as far apart as they can be, each facing the nearest of your ways in"
        draft.emit(Noted(f"Set up {listed}. {where}, {how}.", STAND_IN))
