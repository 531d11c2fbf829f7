"""The interface that every opponent implements, ours and users' alike."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from opfor.ai.view import View
from opfor.engine.core import Option, Question


@dataclass(frozen=True, slots=True)
class Choice:
    option: Option
    why: str = ""
    """The reason that the player is shown, in a short sentence."""
    memo: Any = None
    """A plan to keep: anything that JSON can hold. It comes back as `view.memo`, and is undone with the game."""
    source: str | None = None
    """The source mark of the rule that made this choice, such as "printed"."""
    trace: Sequence[tuple[str, str]] = ()
    """Each thing that was considered, with its outcome, for the player who asks why."""
    ties: Sequence[Option] = ()
    """Other answers that were just as good. The player may take one instead."""
    card: Any = None
    """In quick play, the behaviour card for the figures that the option names."""


class Policy:
    """The base class of policies.

    Keep nothing on `self`, and take any randomness from `view.random`, so that undo and seeds work.
    """

    plays: Collection[str] = ()
    """The types or ids of the figures that it takes over. Empty for the whole side."""

    def choose(self, view: View, question: Question) -> Choice | None:
        """An answer, or None to leave this question to the standard policy."""
        raise NotImplementedError(f"{type(self).__name__} has no choose() method")


class RandomPolicy(Policy):
    """A policy that takes any legal option, with equal odds."""

    def choose(self, view: View, question: Question) -> Choice:
        return Choice(view.random.choice(question.options), why="Picked at random.")
