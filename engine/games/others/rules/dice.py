"""Sin dice and hero dice: rolling them, and their exact odds."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from opfor.engine.core import Draft
from opfor.engine.core.data import Data
from opfor.engine.core.dice import Die, Roll, faces_of

HIT, EXPLODING, CORRUPTION, SHIELD, EYE, BLANK = "hit", "exploding", "corruption", "shield", "eye", "blank"
_MOST_EXTRA = 60
"""Extra dice beyond this many are too unlikely to show in a float."""

Odds = NDArray[np.float64]


class Faces(NamedTuple):
    """How many of a die's faces show each symbol."""

    hit: int = 0
    exploding: int = 0
    corruption: int = 0
    shield: int = 0
    eye: int = 0
    blank: int = 0

    @classmethod
    def of(cls, data: Data, die: str) -> Faces:
        line = data.under(f"die.{die}")
        return cls(*(line.get(symbol, 0) for symbol in cls._fields))

    @property
    def symbols(self) -> list[str]:
        """The symbol on each face, in the order of the numbers that the app rolls."""
        return [symbol for symbol, count in zip(self._fields, self, strict=True) for _ in range(count)]


class _SymbolRoll(Roll):
    """A roll that is always the app's, since a player with real dice reports the whole result instead."""

    kind, pips = "symbols", False


def roll(draft: Draft, die: str, count: int, key: str) -> Counter[str]:
    """Roll Sin or hero dice, and count the symbols. An exploding face counts as a hit, and adds a die."""
    symbols, shown = Faces.of(draft.data, die).symbols, Counter[str]()
    while count > 0:
        question = _SymbolRoll(f"{die}:{key}", Die(len(symbols)), count, lambda: f"Roll {die} dice.")
        faces = [symbols[face - 1] for face in faces_of(draft.ask(question))]
        shown.update(HIT if face == EXPLODING else face for face in faces)
        count = faces.count(EXPLODING)
    return shown


def in_words(shown: Counter[str]) -> str:
    names = {HIT: ("hit", "hits"), CORRUPTION: ("corruption",) * 2, SHIELD: ("shield", "shields"), EYE: ("eye", "eyes")}
    return ", ".join(f"{shown[s]} {words[shown[s] > 1]}" for s, words in names.items() if shown[s]) or "nothing"


@lru_cache(512)
def _joint_odds(faces: Faces, count: int, first: str, second: str) -> Odds:
    """The chance of each count of two symbols.

    Every die ends on a face that does not explode, and how many explode on the way is independent of which.
    """
    ends, (one, other) = sum(faces) - faces.exploding, (getattr(faces, symbol) for symbol in (first, second))
    odds = np.zeros((count + 1, count + 1))
    for a in range(count + 1):
        for b in range(count + 1 - a):
            ways = comb(count, a) * comb(count - a, b)
            odds[a, b] = ways * one**a * other**b * (ends - one - other) ** (count - a - b) / ends**count
    if first != HIT or not count:
        return odds
    again = faces.exploding / sum(faces)
    extra = [comb(count + n - 1, n) * again**n * (1 - again) ** count for n in range(_MOST_EXTRA + 1)]
    return np.stack([np.convolve(column, extra) for column in odds.T], axis=1)


@lru_cache(512)
def hits(faces: Faces, count: int) -> tuple[float, ...]:
    """The chance of each number of hits."""
    return tuple(_joint_odds(faces, max(0, count), HIT, BLANK).sum(axis=1).tolist())


@lru_cache(512)
def eyes(faces: Faces, count: int) -> tuple[float, ...]:
    return tuple(_joint_odds(faces, max(0, count), EYE, BLANK).sum(axis=1).tolist())


class Harm(NamedTuple):
    wounds: tuple[float, ...]
    """The chance of each number of wounds, up to the number that kills."""
    corruption: float
    """The expected gain in corruption."""


@lru_cache(2**14)
def harm(sin: Faces, sin_dice: int, hero: Faces, hero_dice: int, defense: int, room: int, left: int) -> Harm:
    """The harm that a Fight does to a hero who can take `room` more corruption, and has `left` wounds left."""
    blows, guards = (
        _joint_odds(sin, max(0, sin_dice), HIT, CORRUPTION),
        _joint_odds(hero, max(0, hero_dice), SHIELD, EYE),
    )
    hit, taint = np.indices(blows.shape)
    wounds, gained = np.zeros(left + 1), 0.0
    for shields, eyes_shown in zip(*np.nonzero(guards), strict=True):
        chance, corruption = blows * guards[shields, eyes_shown], np.maximum(0, taint - eyes_shown)
        taken = np.maximum(0, hit - defense - shields) + np.maximum(0, corruption - room)
        wounds += np.bincount(np.minimum(taken, left).ravel(), chance.ravel(), left + 1)
        gained += float((np.minimum(corruption, room) * chance).sum())
    return Harm(tuple(wounds.tolist()), gained)
