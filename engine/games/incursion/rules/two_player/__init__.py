"""The two-player missions, in which both sides buy a force, bid, spend CP and hold cards.

Such a mission's file has a `[muster.SIDE]` table for each side, the usual player's first; see `spec.Muster`.
"""

from collections.abc import Sequence

from opfor.engine.core import Rules
from opfor.engine.games.incursion.rules.special import bait
from opfor.engine.games.incursion.rules.two_player import deploying, hands, turns
from opfor.engine.games.incursion.rules.two_player.mustering import briefing, completed
from opfor.engine.games.incursion.rules.two_player.turns import play_turn

__all__ = ["briefing", "completed", "play_turn", "rules_for"]


def rules_for(sides: Sequence[str]) -> Rules:
    rules = turns.rules + hands.rules + deploying.rules + bait.rules
    for side in sides:
        for tracker in (hands.hand(side), turns.bid_of(side)):
            rules.track(tracker)
    return rules
