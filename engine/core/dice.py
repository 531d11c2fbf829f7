"""Questions for chance: rolls and draws."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from opfor.engine.core.questions import Option, Question
from opfor.maps.errors import InputError
from opfor.maps.names import pick, slug, unknown


class Die(NamedTuple):
    sides: int

    def __str__(self) -> str:
        return f"d{self.sides}"


D3, D6 = Die(3), Die(6)
OTHER_ROLLS, OTHER_DRAWS = "other-rolls", "other-draws"
ROLL_FOR_ME = Option("roll", label="have OpFor roll it")
"""The answer that leaves a roll to the app when its dice are not known yet. The player is then asked for them."""


class Roll(Question):
    """A dice roll. It is answered by the faces or, to save a player with real dice typing, by one of the `outcomes`.

    `text` and `outcomes` are called only if a person is asked. With a `count` of 0, the dice are for the player to
    work out from their own cards, and only an outcome will do.
    """

    kind = "dice"
    pips = True
    """True if the real dice show the numbers from 1 up."""

    def __init__(
        self,
        key: str,
        die: Die,
        count: int,
        text: Callable[[], str],
        outcomes: Callable[[], Sequence[Option]] = tuple,
        figure: str = "",
        topic: str = OTHER_ROLLS,
    ) -> None:
        super().__init__(key, None)
        self.topic = topic
        self.die, self.count, self.outcomes, self.figure, self._text = die, count, outcomes, figure, text

    @property
    def prompt(self) -> str:
        return self._text()

    @property
    def options(self) -> Sequence[Option]:
        faces = range(1, self.die.sides + 1) if self.count else ()
        return [*self.outcomes(), *(rolled([face] * self.count) for face in faces)]

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        faces = " ".join(["N"] * self.count), f"the faces of {self.count}{self.die}"
        return [*((option.name, option.label) for option in self.outcomes()), *[faces] * bool(self.count)]

    def check(self, option: Option, *, reported: bool = False) -> None:
        if option == ROLL_FOR_ME:
            return
        if option.do != "rolled":
            super().check(option)
        elif option.args and not self.count:
            raise InputError("say what happened, as OpFor does not know these dice yet. With 'roll', it asks for them.")
        elif len(option.args) != self.count:
            raise InputError(f"give {self.count} {'face' if self.count == 1 else 'faces'}, not {len(option.args)}.")
        elif odd := [face for face in option.args if face not in map(str, range(1, self.die.sides + 1))]:
            raise InputError(f"a {self.die} has no {odd[0]}.")

    def read(self, text: str) -> Option:
        if not (match := re.fullmatch(r"(?:rolled )?([0-9][0-9, ]*)", text.strip())):
            if not self.outcomes():
                raise InputError(f"give the faces of {self.count}{self.die}, or type 'roll' to have them rolled.")
            bare_hit = text.strip().lower() == "hit" and Option("hit", ("1",)) in self.outcomes()
            return super().read("hit 1" if bare_hit else text)
        option = Option("rolled", tuple(re.findall("[0-9]" if self.die.sides < 10 else "[0-9]+", match[1])))
        self.check(option)
        return option


def rolled(faces: Iterable[int]) -> Option:
    return Option("rolled", tuple(map(str, faces)))


def faces_of(option: Option) -> tuple[int, ...]:
    return tuple(map(int, option.args))


class Draw(Question):
    """One card or marker from `pool`. The player at the table may name any of `names`, left in the pool or not."""

    kind = "cards"

    def __init__(
        self, key: str, prompt: str, pool: Sequence[str], names: Mapping[str, str], topic: str = OTHER_DRAWS
    ) -> None:
        super().__init__(key, None)
        self._prompt, self.pool, self.names, self.topic = prompt, pool, names, topic

    @property
    def prompt(self) -> str:
        return self._prompt

    @property
    def options(self) -> Sequence[Option]:
        return [Option("drew", (card,), label=self.names[card]) for card in dict.fromkeys(self.pool)]

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        return [(option.args[0], "") for option in self.options]

    def check(self, option: Option, *, reported: bool = False) -> None:
        if not (reported and option.do == "drew" and len(option.args) == 1 and option.args[0] in self.names):
            super().check(option)

    def read(self, text: str) -> Option:
        name = text.strip().removeprefix("drew ")
        if not any(slug(name) in slug(card) for card in self.names):
            raise unknown("card", name, dict.fromkeys(self.pool))
        return Option("drew", (pick("card", name, self.names, partial=True),))


class RealDraw(Draw):
    """A draw that the player always makes, since the app does not know what is in the deck."""

    by_hand = True


class SecretDraw(Draw):
    """A draw that the player must not see, so the app always makes it."""

    kind = "secret"

    def __init__(self, key: str, pool: Sequence[str]) -> None:
        super().__init__(key, "", pool, {name: name for name in pool})
