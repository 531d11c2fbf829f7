"""Holds the words of a game's orders to what the figures did."""

import re

from opfor.app.service.narration import ORDER, narrate
from opfor.engine.content.mission import mission_of
from opfor.engine.core.events import Attacked, Deactivated
from opfor.engine.record.replay import frames

_TWICE = re.compile(r"\bto ([A-Z]+\d+), [^,]*\bto \1\b")
_HIDES = re.compile(r"(?:keeps|stays|gets|and) out of (?:their |the enemy's )?sight")
_STAYS = re.compile(r"^It holds, |stays in place|stays where it is|is where it needs to be")
_AIMS = re.compile(r"\b(?:target|shot|shoots|attacks?|fires|strikes)\b")
_FAILED = re.compile(r"\b(?:WIP|Sabotage)\b.*\bfail")


def orders_in(log):
    """Each order that a policy gave, with the worlds before and after it."""
    events, before = [], None
    for frame in frames(log):
        events += frame.events
        before = before or frame.world
        if any(isinstance(event, Deactivated) for event in frame.events):
            for passage in narrate(events, before):
                if passage.kind == ORDER and passage.decisions and passage.side != log.setup.info.player:
                    yield passage, before, frame.world
            events, before = [], frame.world


def untruths(log):
    return [
        f"{fault}: {order.text} {order.why}"
        for order, before, after in orders_in(log)
        for fault in _faults(order, before, after)
    ]


def _faults(order, before, after):
    figure, moves = after.figures.get(order.figure), [act for act in order.acts if act.at != act.origin and act.at]
    attacks = [event for event in order.events if isinstance(event, Attacked) and event.figure == order.figure]
    attacks = [attack for attack in attacks if not attack.reaction and attack.target != order.figure]
    if _TWICE.search(order.text):
        yield "it names one place twice"
    if moves and not after.board.free and not re.search(rf"\b{re.escape(moves[-1].at)}\b", order.text):
        yield f"it does not say that the figure ends at {moves[-1].at}"
    if not all(decision.source for decision in order.decisions):
        yield "a reason has no source"
    if moves and all(_STAYS.search(decision.why) for decision in order.decisions):
        yield "it is said to stay, and moves"
    own = [result.text for result in order.results if figure and result.text.startswith(after.title(figure))]
    if any(map(_FAILED.search, own)) and "tries to" not in order.text:
        yield "a task that failed is told as done"
    aims = " ".join(filter(_AIMS.search, order.why.split(". ")))
    foes = (foe for foe in before.on_board() if foe.side != order.side and foe.type != "marker")  # it may be revealed
    named = [foe for foe in foes if _names(aims, before.title(foe))]
    if attacks and named and not any(_names(order.why, attack.whom.split(" at ")[0]) for attack in attacks):
        yield "the reason is about one target, and it attacks another"
    if figure and figure.at and _HIDES.search(order.decisions[-1].why if len(order.decisions) == 1 else order.why):
        watchers = [foe for foe in after.enemies(figure.side) if foe.side == after.setup.info.player]
        if any(mission_of(after).game.sees(after, foe, figure.at) for foe in watchers):
            yield "it is said to keep out of sight, and is seen"


def _names(text, title):
    return re.search(rf"\b{re.escape(title)}\b", text)
