"""The player's chance of winning as each turn starts, and the turns in which it swung the most."""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple, Self

from opfor.app.review import luck
from opfor.app.review.parts import Cause
from opfor.app.review.playouts import Outcome, Playouts, Trial
from opfor.app.review.turns import Turn

_FIRST_GAMES, _MOST_GAMES = 4, 100
_FOR_THE_CHART, _FOR_THE_CAUSES = 0.6, 0.15
"""The shares of the budget."""
_LEAST_SWING, _DEVIATIONS, _MOST_SWINGS = 0.15, 1.8, 3
"""A turning point moves the chance by at least so much, and by so many standard errors."""
_FEWEST_FOR_A_CAUSE, _PLAINLY_DICE = 6, 1.5
"""With fewer games than that, a swing is put down to the dice if the attacks went its way by so many standard
deviations."""


class Chance(NamedTuple):
    """The wins in some imagined games from one point."""

    wins: int
    games: int
    cost: float = 0
    """The decisions that one of them takes."""

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> Self:
        decided = [outcome.won for outcome in outcomes if outcome.won is not None]
        return cls(sum(decided), len(decided), fmean(outcome.decisions + 1 for outcome in outcomes))

    @property
    def value(self) -> float:
        """Half a game is added each way, since a few games never show that a result is certain."""
        return (self.wins + 0.5) / (self.games + 1)


class Swing(NamedTuple):
    """A change in the player's chance over the turn with this index."""

    turn: int
    before: float
    after: float
    cause: Cause = "dice"


def by_turn(playouts: Playouts, count: int) -> list[Chance]:
    """The chance as each of some turns starts. A few games from each show how many the budget allows."""
    trials = [Trial(index) for index in range(count)]
    first = playouts.play(trials, range(_FIRST_GAMES))
    games = min(_MOST_GAMES, int(_FOR_THE_CHART * playouts.budget / sum(Chance.of(some).cost for some in first)))
    more = playouts.play(trials, range(_FIRST_GAMES, games))
    return [Chance.of([*some, *others]) for some, others in zip(first, more, strict=True)]


def swings(chances: Sequence[Chance], has_won: bool | None) -> list[Swing]:
    """The largest changes that are beyond the noise, in the order of play. The last may be to the game's result."""
    points = [(chance.value, 1 / (chance.games + 1)) if chance.games else None for chance in chances]
    points += [] if has_won is None else [(float(has_won), 0.0)]
    found = []
    for index, (before, after) in enumerate(pairwise(points)):
        if before and after:
            middle = (before[0] + after[0]) / 2
            noise = math.sqrt(middle * (1 - middle) * (before[1] + after[1]))
            if abs(after[0] - before[0]) >= max(_LEAST_SWING, _DEVIATIONS * noise):
                found.append(Swing(index, before[0], after[0]))
    return sorted(sorted(found, key=lambda swing: -abs(swing.after - swing.before))[:_MOST_SWINGS])


def with_causes(
    playouts: Playouts, found: Sequence[Swing], turns: Sequence[Turn], chances: Sequence[Chance]
) -> list[Swing]:
    """Put each swing down to the dice, the player or the opponent.

    The turn is imagined again with its own dice, and then with the player's own answers too. The step that moves the
    chance the most in the swing's direction is its cause. What neither explains is the opponent's doing or,
    in a turn with reports that were no answers, theirs.
    """
    followed = [swing for swing in found if turns[swing.turn].is_followed]
    share = _FOR_THE_CAUSES * playouts.budget / max(1, len(followed))
    return [
        swing._replace(cause=_cause(playouts, swing, turns[swing.turn], int(share / 2 / chances[swing.turn].cost)))
        for swing in followed
    ]


def _cause(playouts: Playouts, swing: Swing, turn: Turn, games: int) -> Cause:
    player, way = turn.start.world.setup.info.player, math.copysign(1, swing.after - swing.before)
    fortune = luck.surprise((attack for _, attack in turn.attacks), player)
    if games < _FEWEST_FOR_A_CAUSE and way * fortune >= _PLAINLY_DICE:
        return "dice"
    trials = Trial(swing.turn, repeats=(None,)), Trial(swing.turn, repeats=(None, player))
    played = playouts.play(trials, range(max(3, min(_MOST_GAMES, games))))
    by_dice, by_both = (Chance.of(outcomes).value for outcomes in played)
    steps: dict[Cause, float] = {
        "dice": by_dice - swing.before,
        "player": by_both - by_dice,
        "reports" if turn.has_reports else "opponent": swing.after - by_both,
    }
    return max(steps, key=lambda cause: way * steps[cause])
