"""How far win rates can be trusted: confidence intervals, and a test of the difference between two policies."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Self

Z95 = 1.959964


class Comparison(NamedTuple):
    """Two policies on the same seeds. Only the games that exactly one of them won tell them apart."""

    games: int
    wins: tuple[int, int]
    only: tuple[int, int]
    """How many games each won that the other did not."""

    @classmethod
    def of(cls, first: Sequence[bool], second: Sequence[bool]) -> Self:
        """Compare two policies, given whether each won each game."""
        pairs = list(zip(first, second, strict=True))
        return cls(len(pairs), (sum(first), sum(second)), (pairs.count((True, False)), pairs.count((False, True))))

    @property
    def difference(self) -> float:
        return (self.wins[0] - self.wins[1]) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Agresti and Min's 95% interval for a difference of paired proportions."""
        total, (ahead, behind) = self.games + 2, (count + 0.5 for count in self.only)
        centre = (ahead - behind) / total
        spread = Z95 * math.sqrt(ahead + behind - (ahead - behind) ** 2 / total) / total
        return max(-1.0, centre - spread), min(1.0, centre + spread)

    @property
    def p_value(self) -> float:
        """McNemar's exact test, two-sided."""
        split = sum(self.only)
        tail: float = sum(math.comb(split, count) for count in range(min(self.only) + 1)) / 2**split
        return min(1.0, 2 * tail)

    @property
    def real(self) -> bool:
        return self.p_value < 0.05


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval for a proportion."""
    if not trials:
        return 0.0, 1.0
    centre, total = successes + Z95**2 / 2, trials + Z95**2
    spread = Z95 * math.sqrt(successes * (trials - successes) / trials + Z95**2 / 4)
    return max(0.0, (centre - spread) / total), min(1.0, (centre + spread) / total)
