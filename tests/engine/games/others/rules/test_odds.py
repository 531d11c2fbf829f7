"""The exact odds, against every way that the dice can fall."""

from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from opfor.engine.games.others.rules import dice
from opfor.engine.games.others.rules.dice import Faces

SIN, HERO = Faces(hit=2, exploding=1, corruption=2, blank=1), Faces(hit=2, exploding=1, shield=1, eye=1, blank=1)
ODD_SIN, ODD_HERO = Faces(hit=1, exploding=3, corruption=1, blank=3), Faces(hit=3, shield=2, eye=1, blank=2)
ENOUGH = 9
"""More hits than this are counted as this many, which makes the chain of exploding dice finite."""


@cache
def falls(faces, count, hits=0):
    """The chance of each (hits, corruption, shields, eyes), a face at a time."""
    if not count:
        return {(hits, 0, 0, 0): Fraction(1)}
    found, sides = Counter(), [name for name, number in faces._asdict().items() for _ in range(number)]
    if hits == ENOUGH:  # an exploding face now changes nothing, and its die is as good as rolled again
        sides = [side for side in sides if side != "exploding"]
    for side in sides:
        after = min(ENOUGH, hits + (side in ("hit", "exploding")))
        for (h, c, s, e), chance in falls(faces, count - (side != "exploding"), after).items():
            found[h, c + (side == "corruption"), s + (side == "shield"), e + (side == "eye")] += chance / len(sides)
    return found


def chances(faces, count, index, size):
    return [float(sum(p for shown, p in falls(faces, count).items() if shown[index] == n)) for n in range(size)]


@pytest.mark.parametrize("faces", [SIN, HERO, ODD_SIN, ODD_HERO])
@pytest.mark.parametrize("count", [0, 1, 3])
def test_hits_and_eyes(faces, count):
    found = [*dice.hits(faces, count), *[0] * ENOUGH]
    assert found[:ENOUGH] == pytest.approx(chances(faces, count, 0, ENOUGH), abs=1e-12)
    assert sum(found) == pytest.approx(1)
    assert dice.eyes(faces, count) == pytest.approx(chances(faces, count, 3, count + 1), abs=1e-12)


@pytest.mark.parametrize(("sin", "hero"), [(SIN, HERO), (ODD_SIN, ODD_HERO)])
@pytest.mark.parametrize(
    ("sin_dice", "hero_dice", "defense", "room", "left"),
    [(3, 2, 1, 6, 5), (4, 2, 2, 1, 2), (2, 0, 0, 0, 3), (0, 2, 1, 3, 1)],
)
def test_a_fights_wounds_and_corruption(sin, hero, sin_dice, hero_dice, defense, room, left):
    assert defense + hero_dice + left <= ENOUGH
    guards, wounds, gained = Counter(), [Fraction(0)] * (left + 1), Fraction(0)
    for (_, _, shields, eyes), chance in falls(hero, hero_dice).items():
        guards[shields, eyes] += chance
    for (hits, corruption, _, _), theirs in falls(sin, sin_dice).items():
        for (shields, eyes), own in guards.items():
            taint = max(0, corruption - eyes)
            wounds[min(left, max(0, hits - defense - shields) + max(0, taint - room))] += theirs * own
            gained += min(taint, room) * theirs * own
    found = dice.harm(sin, sin_dice, hero, hero_dice, defense, room, left)
    assert [*found.wounds, found.corruption] == pytest.approx([*map(float, wounds), float(gained)], abs=1e-12)
