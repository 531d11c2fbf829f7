"""Looking back over a game: its turns as passages, and the reasons for an order."""

from contextlib import suppress
from itertools import accumulate, groupby
from typing import NamedTuple

from opfor.app.service.errors import explaining_failure
from opfor.app.service.game_in_play import GameInPlay
from opfor.app.service.narration import TURN, Passage, narrate
from opfor.app.service.visibility import shown_events, shown_frames
from opfor.engine.core import World
from opfor.engine.core.events import CardDealt, Event
from opfor.engine.record.log import Entry, Log, events_of
from opfor.engine.tactics.naming import find_figure
from opfor.maps.errors import InputError


class LoggedTurn(NamedTuple):
    number: int
    passages: list[Passage]
    after: World


def logged_turns(log: Log) -> list[LoggedTurn]:
    """The whole game, turn by turn, with the set-up as part of the first. No rule runs."""
    turns, before = [], World.blank(log.setup)
    for number, run in groupby(shown_frames(log), key=lambda frame: max(frame.world.turn, 1)):
        shown = list(run)
        turns.append(LoggedTurn(number, narrate([e for frame in shown for e in frame.events], before), shown[-1].world))
        before = shown[-1].world
    return turns


def _recent(game: GameInPlay, turns: int) -> tuple[list[Event], dict[int, Entry]]:
    """The events of the last few turns, and the entry that each came from, by the event's `id`."""
    entries = game.log.since_checkpoint()
    for _ in range(turns - 1):
        entries = game.log.since_checkpoint(entries[0]["id"] - 1) if entries else []
    with explaining_failure():
        pairs = [(event, entry) for entry in entries for event in events_of(entry)]
    events = shown_events(game.log, (event for event, _ in pairs)) + game.pending_events
    return events, {id(event): entry for event, entry in pairs}


def recent_passages(game: GameInPlay, turns: int) -> list[Passage]:
    return narrate(_recent(game, turns)[0], game.world)


def latest_card(game: GameInPlay) -> CardDealt:
    """In quick play, the behaviour card that was dealt last."""
    if not (cards := [event for event in _recent(game, 2)[0] if isinstance(event, CardDealt)]):
        raise InputError("the enemy has had no card lately.")
    return cards[-1]


def latest_orders(game: GameInPlay, name: str = "") -> tuple[list[Passage], dict[int, Entry]]:
    """The last order or reaction with a reason, or the last ones of the figure called `name`, and their log entries.

    `name` may also be the location at which an order began or ended.
    """
    if game.world.is_quick:
        raise InputError("in quick play you carry the cards out yourself, so pass over any line that is not possible.")
    events, entries = _recent(game, 2)
    passages = [part for told in narrate(events, game.world, idle=True) for part in (told, *told.results)]
    orders = [passage for passage in passages if passage.decisions]
    turn_of = dict(zip(map(id, passages), accumulate(passage.kind == TURN for passage in passages), strict=True))
    if not orders:
        raise InputError("the enemy has had no orders lately.")
    if not name:
        return ([order for order in orders if not order.idle] or orders)[-1:], entries
    with suppress(InputError):
        figure = find_figure(game.world, name)
        if found := [order for order in orders if getattr(order.about, "figure", order.figure) == figure.id]:
            # The enemy may have had two phases running, and a tie in the first is still worth taking.
            turn = [order for order in found if turn_of[id(order)] == turn_of[id(found[-1])]]
            return [order for order in found if order.ties or order in turn], entries
    if found := [order for order in orders if name.upper() in order.route[:1] + order.route[-1:]]:
        return found[-1:], entries
    raise InputError(f"{game.world.who(find_figure(game.world, name))} has had no orders lately.")
