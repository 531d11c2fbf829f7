"""The conditions on Infinity's cards."""

from opfor.ai.games.infinity import objectives
from opfor.ai.games.infinity.words import WORDS
from opfor.ai.trees.vocabulary import CONDITION, Situation, require
from opfor.engine.games.infinity.rules import core, orders, pools, scoring


@WORDS.condition("done", "deed", says=("its side has the '{}' objective", "its side lacks the '{}' objective"))
def done(situation: Situation, deed: str) -> bool:
    """Its side has this objective to its credit."""
    return core.has_done(situation.world, situation.view.side, deed)


@WORDS.condition("behind", says=("it is behind on points", "it is not behind on points"))
def behind(situation: Situation) -> bool:
    """Its side has fewer Objective Points than the other so far."""
    world, side = situation.world, situation.view.side
    return world[scoring.SCORES[side]] < world[scoring.SCORES[core.other(side)]]


@WORDS.condition("marker", says=("it is a Marker", "it is no Marker"))
def marker(situation: Situation) -> bool:
    """It is a Camouflage or an Impersonation Marker."""
    return core.is_marker(situation.figure)


@WORDS.condition("side-a", says=("it plays Side A", "it plays Side B"))
def side_a(situation: Situation) -> bool:
    """Its side is Side A."""
    return situation.view.side == core.SIDE_A


@WORDS.condition("truce", says=("a side has yet to do its part", "both sides have done their part"))
def truce(situation: Situation) -> bool:
    """Both sides lose unless each does something, and one has yet to."""
    needs = getattr(objectives.module_of(situation.world), "needs_the_enemy", None)
    return any(needs(situation.world, side) for side in core.SIDES if needs)


@WORDS.condition("bloodied", says=("it has lost more figures than it has downed in this turn", "it is not bloodied"))
def bloodied(situation: Situation) -> bool:
    """In this turn it has lost more troopers than it has put down enemies and armed neutrals."""
    before = situation.world[pools.LEAD]
    return before is not None and pools.lead(situation.world, situation.view.side) < before


@WORDS.condition("orders-over", "number", says=("it has more than {} orders", "it has at most {} orders"))
def orders_over(situation: Situation, count: int) -> bool:
    """The pool had more than this many orders before the present one was taken from it."""
    return pools.regular_orders(situation.world) + bool(orders.current(situation.world).figure) > count


def _orders_over(situation: Situation, count: int) -> str:
    require(not situation.world.figures or orders_over(situation, count), "it has too few orders")
    return f"it has more than {count} orders in all"


def has_no_truce(situation: Situation) -> bool:
    return not hasattr(objectives.module_of(situation.world), "needs_the_enemy")


WORDS.on_card(CONDITION, "done", by_the_books=True)
WORDS.on_card(CONDITION, "marker", by_the_books=True)
WORDS.on_card(CONDITION, "behind", by_the_books=True)
WORDS.on_card(CONDITION, "side-a", by_the_books=True, is_fixed=lambda _: True)
WORDS.on_card(CONDITION, "truce", by_the_books=True, is_fixed=has_no_truce)
WORDS.on_card(CONDITION, "bloodied")
WORDS.on_card(CONDITION, "orders-over", _orders_over)


def is_pressed(situation: Situation) -> bool:
    """True if there will be no later turn to do something in."""
    return situation.world.turn >= core.ROUNDS or truce(situation)
