"""Each side's luck: what its attacks dealt, against their exact odds. And whether the app's dice fell evenly."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import reduce

import numpy as np

from opfor.app.review import parts
from opfor.app.service.narration import counted
from opfor.engine.core.events import Weighed

_NOTABLE, _MOST_NOTED = 0.2, 3
"""A roll is noted if a result as far out has no more than this chance. So many are noted each way."""
_UNUSUAL, _NOTICEABLE = 0.025, 0.15
"""The chances of a total as far out, in one direction, that are called unusual, and that are worth a word."""
_FEWEST_EACH, _SAMPLES = 5, 10_000
"""The rolls for each face without which a die is not judged, and the fair samples that it is set against."""


def _mean(odds: Sequence[float]) -> float:
    return sum(result * chance for result, chance in enumerate(odds))


def _variance(odds: Sequence[float]) -> float:
    return sum((result - _mean(odds)) ** 2 * chance for result, chance in enumerate(odds))


def surprise(attacks: Iterable[Weighed], side: str) -> float:
    """How far some attacks of both sides went in one side's favour, in standard deviations."""
    gain, variance = 0.0, 0.0
    for attack in attacks:
        gain += (attack.result - _mean(attack.odds)) * (1 if attack.side == side else -1)
        variance += _variance(attack.odds)
    return gain / math.sqrt(variance) if variance else 0.0


def _tails(odds: Sequence[float], result: int) -> tuple[float, float]:
    """The chances of so little or less, and of so much or more."""
    return min(1.0, sum(odds[: result + 1])), min(1.0, sum(odds[result:]))


def of_side(name: str, attacks: Sequence[tuple[parts.Moment, Weighed]]) -> parts.Luck:
    """A side's luck in its attacks, each of which comes with its moment."""
    total = reduce(np.convolve, (attack.odds for _, attack in attacks), np.ones(1)).tolist()
    actual, unit = sum(attack.result for _, attack in attacks), attacks[0][1].unit if attacks else "wound"
    less, more = _tails(total, actual)
    totals = f"{counted(actual, unit)} in {counted(len(attacks), 'attack')}, against {_mean(total):.1f} expected."
    if not attacks:
        verdict = "No attack was made whose odds are known."
    elif min(less, more) > _NOTICEABLE:
        verdict = "These dice were ordinary."
    else:
        way, tail = ("lucky", more) if more < less else ("unlucky", less)
        how, often = "unusually" if tail < _UNUSUAL else "a little", round(1 / max(tail, 1e-6))
        verdict = f"These dice were {how} {way}: about 1 game in {often:,} goes as far that way."
    return {
        "name": name,
        "unit": f"{unit}s",
        "attacks": len(attacks),
        "reported": sum(attack.reported for _, attack in attacks),
        "expected": round(_mean(total), 2),
        "actual": actual,
        "verdict": f"{totals * bool(attacks)} {verdict}".strip(),
        "luckiest": _noted(attacks, is_lucky=True),
        "unluckiest": _noted(attacks, is_lucky=False),
    }


def _noted(attacks: Sequence[tuple[parts.Moment, Weighed]], *, is_lucky: bool) -> list[parts.NotedRoll]:
    ranked = sorted((_tails(one.odds, one.result)[is_lucky], index) for index, (_, one) in enumerate(attacks))
    found: list[parts.NotedRoll] = []
    for chance, index in ranked[:_MOST_NOTED]:
        moment, attack = attacks[index]
        if 0 < chance <= _NOTABLE:  # with no chance at all, the table had a rule that OpFor does not know
            result = counted(attack.result, attack.unit) if attack.result else f"no {attack.unit}"
            text = f"{attack.text}: {result} ({f'{chance:.0%}' if chance >= 0.01 else 'under 1%'} likely)."
            found.append({**moment, "text": text, "chance": round(chance, 4)})
    return found


def of_dice(faces: Iterable[tuple[int, int]]) -> list[parts.DiceCount]:
    """For each kind of die, how often each face came up, with Pearson's chi-squared test against fair samples."""
    seen = Counter(faces)
    found: list[parts.DiceCount] = []
    for sides in sorted({sides for sides, _ in seen}):
        counts = [seen[sides, face] for face in range(1, sides + 1)]
        fair = np.random.default_rng(0).multinomial(sum(counts), [1 / sides] * sides, _SAMPLES)
        as_uneven = float(np.mean((fair**2).sum(axis=1) >= sum(count**2 for count in counts)))
        if sum(counts) < _FEWEST_EACH * sides:
            verdict = "Those are too few rolls to judge by."
        elif as_uneven >= 2 * _UNUSUAL:
            verdict = "That is as even as fair dice usually are."
        else:
            verdict = (
                f"That is uneven: fair dice are as uneven in about 1 game in {1 / max(as_uneven, 1 / _SAMPLES):,.0f}."
            )
        found.append({"sides": sides, "counts": counts, "verdict": verdict})
    return found
