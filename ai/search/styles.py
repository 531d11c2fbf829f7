"""Three styles of player, and which of them the real one has been most like."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

STYLES = RUSHER, CAMPER, FIGHTER = "rusher", "camper", "fighter"
"""A rusher makes for its objectives whatever the risk, a camper waits in safety, and a fighter kills first."""
_FAST, _SLOW = 0.7, 0.25
"""The turns that a player gains in the race in one turn: at least so many if it rushes, and fewer if it waits."""


class Habits(NamedTuple):
    """How many of the player's turns have been in each style, and where the player stood at the last look."""

    counts: Sequence[int] = (0, 0, 0)
    turns_to_win: float | None = None
    standing: Sequence[str] = ()
    """The ids of the opponent's figures that were then on the board."""

    def after(self, turns_to_win: float, standing: Sequence[str]) -> "Habits":
        """The habits once the player has had another turn."""
        if self.turns_to_win is None:
            return Habits(self.counts, turns_to_win, standing)
        gain, has_killed = self.turns_to_win - turns_to_win, not {*self.standing} <= {*standing}
        style = RUSHER if gain >= _FAST else FIGHTER if has_killed or gain >= _SLOW else CAMPER
        counts = [count + (name == style) for name, count in zip(STYLES, self.counts, strict=True)]
        return Habits(counts, turns_to_win, standing)

    def likely_styles(self) -> Iterator[str]:
        """Yield styles for ever, the likeliest first, and each as often as it is likely. None is ruled out."""
        shares, given = (
            {name: count + 1 for name, count in zip(STYLES, self.counts, strict=True)},
            dict.fromkeys(STYLES, 0),
        )
        while True:
            style = max(STYLES, key=lambda name: shares[name] / (2 * given[name] + 1))
            given[style] += 1
            yield style
