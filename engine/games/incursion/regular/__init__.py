"""The two-player missions, in which both sides buy a force, bid, spend CP and hold cards.

Such a mission's file has a `[muster.SIDE]` table for each side, the usual player's first; see `mustering.Muster`.
"""

from collections.abc import Sequence

from opfor.engine.games.incursion import bait
from opfor.engine.games.incursion.regular import deploying, hands, turns
from opfor.engine.games.incursion.regular.deploying import set_up
from opfor.engine.games.incursion.regular.mustering import briefing, completed
from opfor.engine.games.incursion.regular.turns import play_turn
from opfor.engine.rules import Rules

__all__ = ["briefing", "completed", "play_turn", "rules_for", "set_up"]


def rules_for(sides: Sequence[str]) -> Rules:
    rules = turns.rules + hands.rules + deploying.rules + bait.rules
    for side in sides:
        for tracker in (hands.hand(side), turns.bid_of(side)):
            rules.track(tracker)
    return rules
