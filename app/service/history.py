"""Looking back over a game: its turns as passages, the reasons for an order, and what an undo moved."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, groupby
from typing import NamedTuple

from opfor.app.service.narration import ORDER, TURN, Passage, narrate
from opfor.app.service.secrecy import shown_events, shown_frames
from opfor.engine.core.events import Event
from opfor.engine.core.world import World
from opfor.engine.record.log import CHECKPOINT, Entry, Log, events_of
from opfor.engine.record.reading import showing_a_log
from opfor.engine.record.session import Session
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


def _recent(session: Session, turns: int) -> tuple[list[Event], dict[int, Entry]]:
    """The events of the last few turns, and the entry that each came from, by the event's `id`."""
    entries = []
    for entry in session.log.backwards():
        entries.append(entry)
        if entry["entry"] == CHECKPOINT and not (turns := turns - 1):
            break
    with showing_a_log():
        pairs = [(event, entry) for entry in reversed(entries) for event in events_of(entry)]
    events = shown_events(session.log, [*(event for event, _ in pairs), *session.pause.events])
    return events, {id(event): entry for event, entry in pairs}


def recent_passages(session: Session, turns: int) -> list[Passage]:
    return narrate(_recent(session, turns)[0], session.world)


def latest_orders(session: Session, name: str = "") -> tuple[list[Passage], dict[int, Entry]]:
    """The last order with a reason, or the last for the figure that `name` points to, now or as the order began."""
    events, entries = _recent(session, 2)
    passages = narrate(events, session.world, idle=True)
    orders = [passage for passage in passages if passage.kind == ORDER and passage.decisions]
    turn_of = dict(zip(map(id, passages), accumulate(passage.kind == TURN for passage in passages), strict=True))
    if not orders:
        raise InputError("the enemy has had no orders lately.")
    if not name:
        return ([order for order in orders if not order.idle] or orders)[-1:], entries
    with suppress(InputError):
        figure = find_figure(session.world, name)
        if found := [order for order in orders if order.figure == figure.id]:
            # The enemy may have had two phases running, and a tie in the first is still worth taking.
            turn = [order for order in found if turn_of[id(order)] == turn_of[id(found[-1])]]
            return [order for order in found if order.ties or order in turn], entries
    if found := [order for order in orders if name.upper() in order.route[:1] + order.route[-1:]]:
        return found[-1:], entries
    raise InputError(f"{session.world.who(find_figure(session.world, name))} has had no orders lately.")


def put_back(before: World, after: World) -> Iterator[str]:
    """What to change on the real board, to make it go from one world to another."""
    if before.board is not after.board:
        yield f"Set out {after.board.name} again."
    for name in {**before.figures, **after.figures}:
        old, new = before.standing(name), after.standing(name)
        if old and not new:
            yield f"Take {before.who(old)} off the board."
        elif new and not old:
            yield f"Put {after.title(new)} at {new.pose}."
        elif old and new and old.type != new.type:
            yield f"Swap {before.who(old)} for {after.title(new)} at {new.pose}."
        elif old and new and old.pose != new.pose:
            yield f"Move {before.who(old)} to {new.pose}."
        if new and new.wounds != (old.wounds if old else 0):
            state = f"has taken {after.setup.info.wounds(new.wounds)}" if new.wounds else "is unhurt"
            yield f"{after.who(new)} {state}."
        for mark in after.setup.info.underfoot:
            if old and new and (mark in old.marks) != (mark in new.marks):
                yield f"{after.who(new)} is {'not ' * (mark in old.marks)}{after.setup.info.marks[mark]}."
    for name in after.setup.info.tokens:
        was, now = (Counter(world.values.get(name, ())) for world in (before, after))
        yield from (f"{after.setup.info.trackers[name]}: take one from {at}." for at in (was - now).elements())
        yield from (f"{after.setup.info.trackers[name]}: put one at {at}." for at in (now - was).elements())
    for door in sorted(before.closed ^ after.closed) if before.board is after.board else ():
        yield f"{'Close' if door in after.closed else 'Open'} the door {door}."
