"""Pools of a game's own dice, whose faces show hits. A die is the data entry "die.ID", with its `faces`."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from opfor.engine.core import Option
from opfor.engine.core.data import Data
from opfor.engine.core.dice import OTHER_ROLLS, Die, Roll, faces_of
from opfor.maps.errors import InputError

_FACES = {"blank": "0", "miss": "0", "single": "1", "double": "2"}


class Pool(NamedTuple):
    """Dice that are rolled together. `dice` has the name, the count and the faces of each kind."""

    dice: tuple[tuple[str, int, tuple[int, ...]], ...]

    @classmethod
    def of(cls, data: Data, **counts: int) -> Pool:
        return cls(tuple((die, n, tuple(data[f"die.{die}.faces"])) for die, n in counts.items() if n > 0))

    @property
    def faces(self) -> list[tuple[int, ...]]:
        """The faces of each die in turn."""
        return [faces for _, count, faces in self.dice for _ in range(count)]

    @property
    def odds(self) -> tuple[float, ...]:
        """The exact chance of no hit, one hit, and so on."""
        return _odds(self)

    def at_least(self, hits: int) -> float:
        return sum(_odds(self)[max(0, hits) :])

    def shown(self, answer: Option) -> tuple[int, ...]:
        """The hits on each die, or their total where that is all that was given. Empty for any other outcome."""
        if answer.do == "rolled":
            return tuple(faces[(n - 1) % len(faces)] for faces, n in zip(self.faces, faces_of(answer), strict=False))
        return faces_of(answer) if answer.do == "hits" else ()

    def __str__(self) -> str:
        return " + ".join(f"{count} {die}" for die, count, _ in self.dice) or "no dice"


@lru_cache(1024)
def _odds(pool: Pool) -> tuple[float, ...]:
    odds = [1.0]
    for faces in pool.faces:
        wider = [0.0] * (len(odds) + max(faces))
        for hits, chance in enumerate(odds):
            for face in faces:
                wider[hits + face] += chance / len(faces)
        odds = wider
    return tuple(odds)


class PoolRoll(Roll):
    """The app rolls a number for each die, which picks one of its faces. A player gives the `hits`, or an outcome."""

    pips = False

    def __init__(
        self,
        key: str,
        pool: Pool,
        text: Callable[[], str],
        outcomes: Callable[[], Sequence[Option]] | None = None,
        figure: str = "",
        topic: str = OTHER_ROLLS,
    ) -> None:
        sides = math.lcm(*(len(faces) for _, _, faces in pool.dice))
        super().__init__(key, Die(sides), len(pool.faces), text, outcomes or self._totals, figure, topic)
        self.pool = pool
        self._bare = not outcomes
        """True if the roll has no named outcomes. To one that has, the player's cards may have added dice."""

    @property
    def options(self) -> Sequence[Option]:
        return self.outcomes()

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        named = [(option.name, option.label) for option in self.outcomes() if option.do != "hits"]
        return [*named, *[("N", "the hits rolled in all")] * bool(self.count or not named)]

    def check(self, option: Option, *, reported: bool = False) -> None:
        if not (option.do == "hits" and len(option.args) == 1 and re.fullmatch(r"[0-9]{1,2}", option.args[0])):
            super().check(option)
        elif self._bare and int(option.args[0]) > (most := len(self.pool.odds) - 1):
            raise InputError(f"{self.pool} shows {most} hits at most.")

    def read(self, text: str) -> Option:
        said = text.strip().lower()
        if self._bare:
            said = _FACES.get(said.removesuffix(" hit"), said)
        if match := re.fullmatch(r"(?:hits )?([0-9]{1,2})(?: hits?)?", said):
            self.check(option := Option("hits", (str(int(match[1])),)))
            return option
        if text.strip()[:1].isdigit():
            raise InputError("give the hits in all, as one number.")
        return super().read(text)

    def _totals(self) -> Sequence[Option]:
        return hit_totals(len(self.pool.odds) - 1)


def hit_totals(most: int) -> list[Option]:
    return [Option("hits", (str(hits),), label=f"{hits} hit{'s' * (hits != 1)}") for hits in range(most + 1)]
