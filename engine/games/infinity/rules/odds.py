"""Exact odds for N5's rolls: normal, face to face, and the Saving Rolls that follow."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import comb, prod
from typing import NamedTuple

CRITICAL, SIDES = 21, 20
"""A critical outranks every ordinary success."""
MOST_COUNTED = 6
"""More wounds than this are counted as this many."""

Successes = Mapping[tuple[int, int], float]
"""The chance of each count of criticals and of ordinary successes left standing, where there is any."""


class Dice(NamedTuple):
    burst: int = 0
    need: int = 0
    special: int = 0
    """The Special Dice, which are rolled too. As many of the worst are then discarded."""


class Hit(NamedTuple):
    """What one hit does to one target."""

    saves: tuple[int, ...] = ()
    """The Success Value of each Saving Roll. With none, its states follow at once."""
    critical: tuple[int, ...] = ()
    """That of the further Saving Roll for a critical."""
    wounds: int = 1
    """For each failed Saving Roll."""
    shock: bool = False
    """True if a failed Saving Roll kills outright."""
    continuous: bool = False
    states: tuple[str, ...] = ()
    """The marks that a failed Saving Roll gives."""
    against: str = ""
    """The Saving Roll in words, such as "PS 7, ARM 1"."""


def value(face: int, need: int) -> int:
    """A die's value in a roll, or 0 if it fails. Each point of a Success Value over 20 makes one more face critical."""
    is_critical = face == min(need, SIDES) or face <= need - SIDES
    return CRITICAL if is_critical else face if face < need else 0


def uncancelled(own: Sequence[int], other: Sequence[int], burst: int = SIDES) -> tuple[int, int]:
    """The numbers of criticals and ordinary successes in `own` that the `other` side's dice do not cancel."""
    best = max(other, default=0)
    if best == CRITICAL:
        return 0, 0
    criticals = min(burst, own.count(CRITICAL))
    return criticals, min(burst - criticals, sum(best < worth < CRITICAL for worth in own))


@lru_cache(2**11)
def successes(own: Dice, other: Dice = Dice()) -> Successes:  # noqa: B008
    """The chance of each result of a face-to-face roll or, with no other dice, of a normal one."""
    values, others = ([value(face, dice.need) for face in range(1, SIDES + 1)] for dice in (own, other))
    critical, rolled = values.count(CRITICAL) / SIDES, own.burst and own.burst + own.special
    found, below = dict[tuple[int, int], float](), 0.0
    for best in range(CRITICAL):
        at_most = (sum(worth <= best for worth in others) / SIDES) ** (other.burst and other.burst + other.special)
        chance, below = at_most - below, at_most
        hit = sum(best < worth < CRITICAL for worth in values) / SIDES if chance else 0
        for criticals in range(rolled + 1) if chance else ():
            for hits in range(not criticals, rolled + 1 - criticals):
                ways = comb(rolled, criticals) * comb(rolled - criticals, hits)
                share = (
                    ways * critical**criticals * hit**hits * max(0, 1 - critical - hit) ** (rolled - criticals - hits)
                )
                kept = min(criticals, own.burst), min(hits, max(0, own.burst - criticals))
                found[kept] = found.get(kept, 0.0) + chance * share
    return found


def beats_all(rolls: Sequence[tuple[Dice, Dice]]) -> float:
    """The chance that one throw wins several face-to-face rolls. Each pair is that throw in one roll, and its rival."""
    bests = {(0,) * len(rolls): 1.0}  # its best value so far in each roll
    for _ in range(rolls[0][0].burst + rolls[0][0].special):
        before, bests = bests, defaultdict(float)
        for held, chance in before.items():
            for face in range(1, SIDES + 1):
                better = tuple(max(best, value(face, own.need)) for best, (own, _) in zip(held, rolls, strict=True))
                bests[better] += chance / SIDES

    def stays_under(best: int, rival: Dice) -> float:
        share = sum(value(face, rival.need) < best for face in range(1, SIDES + 1)) / SIDES
        return share ** (rival.burst + rival.special) if rival.burst else float(best > 0)

    rivals = [rival for _, rival in rolls]
    return sum(chance * prod(map(stays_under, held, rivals)) for held, chance in bests.items())


def _added(one: Sequence[float], other: Sequence[float]) -> list[float]:
    """The odds of the sum of two counts."""
    found = [0.0] * min(len(one) + len(other) - 1, MOST_COUNTED + 1)
    for first, chance in enumerate(one):
        for second, further in enumerate(other):
            found[min(first + second, MOST_COUNTED)] += chance * further
    return found


def _one_save(need: int, wounds: int, continuous: bool) -> list[float]:
    fails, odds = min(1, max(0, 1 - need / SIDES)), [0.0] * (MOST_COUNTED + 1 if continuous else wounds + 1)
    rolls = MOST_COUNTED if continuous else 1
    for failed in range(rolls + 1):
        odds[min(failed * wounds, MOST_COUNTED)] += fails**failed * (1 - fails if failed < rolls else 1)
    return odds


@lru_cache(2**11)
def failures(hit: Hit, criticals: int, hits: int) -> Sequence[float]:
    """The chance of each number of wounds from some hits or, if they deal none, of failed Saving Rolls."""
    if not criticals + hits:
        return [1.0]
    odds = failures(hit, *((criticals, hits - 1) if hits else (criticals - 1, 0)))
    for need in hit.saves:
        odds = _added(odds, _one_save(need, hit.wounds or 1, hit.continuous))
    for need in () if hits else hit.critical:
        odds = _added(odds, _one_save(need, 1, False))
    return odds if hit.saves else [0.0, 1.0]


@lru_cache(2**12)
def harm(own: Dice, other: Dice, hit: Hit) -> tuple[float, ...]:
    """`failures`, over all the results of a roll."""
    odds = [0.0] * (MOST_COUNTED + 1)
    for kept, chance in successes(own, other).items():
        for number, share in enumerate(failures(hit, *kept)):
            odds[number] += chance * share
    while len(odds) > 2 and not odds[-1]:
        odds.pop()
    return 1 - sum(odds[1:]), *odds[1:]
