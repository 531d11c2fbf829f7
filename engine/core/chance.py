"""The answerer that rolls dice and draws cards for the player, from a seed."""

from collections import deque
from collections.abc import Iterable
from hashlib import blake2b

from opfor.engine.core.dice import Draw, Roll, rolled
from opfor.engine.core.draft import Draft
from opfor.engine.core.questions import CHANCE, Answer, Option, Question
from opfor.maps.errors import InputError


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
