"""Questions for chance, and the answerers that roll and draw for the player."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import blake2b
from typing import TYPE_CHECKING, NamedTuple

from opfor.engine.questions import CHANCE, Answer, Option, Question
from opfor.maps.errors import InputError, pick

if TYPE_CHECKING:
    from opfor.engine.draft import Draft


class Die(NamedTuple):
    sides: int

    def __str__(self) -> str:
        return f"d{self.sides}"


D3, D6 = Die(3), Die(6)


class Roll(Question):
    """Answered by faces, or by one of the `outcomes`, which spare a player with real dice the typing.

    `text` and `outcomes` are called only if a person is asked.
    """

    kind = "dice"
    pips = True
    """Whether the real dice show the numbers from 1 up."""

    def __init__(
        self,
        key: str,
        die: Die,
        count: int,
        text: Callable[[], str],
        outcomes: Callable[[], Sequence[Option]] = tuple,
        figure: str = "",
    ) -> None:
        super().__init__(key, None)
        self.die, self.count, self.outcomes, self.figure, self._text = die, count, outcomes, figure, text

    @property
    def prompt(self) -> str:
        return self._text()

    @property
    def options(self) -> Sequence[Option]:
        faces = range(1, self.die.sides + 1)
        return [*self.outcomes(), *(rolled([face] * self.count) for face in faces)]

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        faces = " ".join(["N"] * self.count), f"the faces of {self.count}{self.die}"
        return [*((option.name, option.label) for option in self.outcomes()), faces]

    def check(self, option: Option, *, reported: bool = False) -> None:
        if option.do != "rolled":
            super().check(option)
        elif len(option.args) != self.count:
            raise InputError(f"give {self.count} {'face' if self.count == 1 else 'faces'}, not {len(option.args)}.")
        elif odd := [face for face in option.args if face not in map(str, range(1, self.die.sides + 1))]:
            raise InputError(f"a {self.die} has no {odd[0]}.")

    def read(self, text: str) -> Option:
        if not (match := re.fullmatch(r"(?:rolled )?([0-9][0-9, ]*)", text.strip())):
            if not self.outcomes():
                raise InputError(f"give the faces of {self.count}{self.die}, or type 'roll' to have them rolled.")
            return super().read(text)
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

    def __init__(self, key: str, prompt: str, pool: Sequence[str], names: Mapping[str, str]) -> None:
        super().__init__(key, None)
        self._prompt, self.pool, self.names = prompt, pool, names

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
        return Option("drew", (pick("card", text.strip().removeprefix("drew "), self.names, partial=True),))


class SecretDraw(Draw):
    """The app always draws it, since the player must not see it."""

    kind = "secret"

    def __init__(self, key: str, pool: Sequence[str]) -> None:
        super().__init__(key, "", pool, {name: name for name in pool})


def digest(*parts: object) -> int:
    """A large number that depends on the parts alone, on every machine and in every release."""
    return int.from_bytes(blake2b("|".join(map(str, parts)).encode(), digest_size=8).digest())


class AppDice:
    """Rolls and draws from a seed. Undo does not re-roll, and one extra roll does not shift the rest.

    `script` gives die faces to use first, in the order they are asked for.
    """

    def __init__(self, seed: int, script: Iterable[int] = ()) -> None:
        self.seed, self._script = seed, deque(script)

    def __call__(self, question: Question, draft: Draft) -> Answer | None:
        if question.side is not None:
            return None
        return Answer(self.outcome(question, draft.turn, draft.times_asked(question)), CHANCE)

    def outcome(self, question: Question, turn: int, times_asked: int) -> Option:
        stem = self.seed, turn, question.key, times_asked
        if isinstance(question, Roll):
            return rolled([self._face(question, (*stem, die)) for die in range(question.count)])
        if isinstance(question, Draw):
            return Option("drew", (question.pool[digest(*stem) % len(question.pool)],))
        return question.options[digest(*stem) % len(question.options)]

    def _face(self, roll: Roll, stem: tuple[object, ...]) -> int:
        if not self._script:
            return digest(*stem) % roll.die.sides + 1
        face = self._script.popleft()
        if not 1 <= face <= roll.die.sides:
            raise InputError(f"a {roll.die} has no {face}, but that is the next of the given rolls. ({roll.prompt})")
        return face


def share_faces(count: int) -> tuple[Die, list[tuple[int, ...]]]:
    """A die that picks fairly among `count` things, and the faces of each. Faces left over are rolled again."""
    die = D6 if count <= 6 else Die(count)
    each = die.sides // count
    return die, [tuple(range(first * each + 1, first * each + each + 1)) for first in range(count)]


def cast_lots(
    draft: Draft,
    purpose: str,
    labels: Sequence[str],
    count: int = 1,
    faces: Sequence[tuple[int, ...]] | None = None,
) -> list[int]:
    """Pick among `labels` by die, `count` times, and return the indexes. The odds are equal unless `faces` is given."""
    if len(labels) == 1:
        return [0] * count
    die, shares = (D6, faces) if faces else share_faces(len(labels))
    owners = {face: index for index, share in enumerate(shares) for face in share}
    spans = (f"{s[0]}-{s[-1]}" if len(s) > 1 and s[-1] - s[0] == len(s) - 1 else "/".join(map(str, s)) for s in shares)
    table = ", ".join(f"{span} {label}" for span, label in zip(spans, labels, strict=True))
    picked: list[int] = []
    while len(picked) < count:
        results = draft.rolls(die, count - len(picked), purpose, detail=table)
        picked += [owners[face] for face in results if face in owners]
    return picked
