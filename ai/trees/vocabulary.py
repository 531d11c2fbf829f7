"""The words that logic trees are written in. A word's docstring is its entry in `opfor policies words`."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from opfor.ai.view import View
from opfor.engine.core.figures import Figure
from opfor.engine.core.questions import Option, Question

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

CONDITION, TARGET, ACTION, ORDER = "condition", "target", "action", "order"


class Target(NamedTuple):
    label: str
    figure: Figure | None = None
    locations: tuple[str, ...] = ()
    facing: str = ""
    """The way to face on getting there, if it matters."""
    note: str = ""
    """A sentence to add to the branch's reason."""


class Plan(NamedTuple):
    option: Option
    note: str = ""
    """A sentence to add to the branch's reason."""
    memo: Any = None
    whole: bool = False
    """Whether the note is reason enough, and takes the place of the branch's."""


class Cannot(Exception):
    """A target word found nobody, or an action is not possible. The message says why, and the next branch is tried."""


class Situation:
    """A figure about to be given an order. For a side's own decision, the figure may be a blank one."""

    def __init__(self, view: View, question: Question, figure: Figure, cache: dict[Any, Any] | None = None) -> None:
        self.view, self.question, self.figure, self.world = view, question, figure, view.world
        self._cache = {} if cache is None else cache

    def once(self, key: object, work: Callable[[], T]) -> T:
        """Share a result among the words that are tried for one question."""
        if key not in self._cache:
            self._cache[key] = work()
        result: T = self._cache[key]
        return result

    def target(self, figure: Figure) -> Target:
        return Target(self.world.who(figure), figure)


class Word(NamedTuple):
    name: str
    run: Callable[..., Any]
    takes: tuple[str, ...]
    """Its arguments: each a "number", "place", "figure" (a type or an id), "flag", "mark", "token", "action" or
    "facing".

    "..." repeats the last.
    """
    needs_target: bool
    says: tuple[str, str] | None = None

    @property
    def help(self) -> str:
        return " ".join((inspect.getdoc(self.run) or "").split())

    @property
    def usage(self) -> str:
        return " ".join((self.name, *map(str.upper, self.takes))).replace(" ...", "...")


class Vocabulary:
    """Each kind of word is a function of a `Situation` and its own arguments.

    A condition returns a bool. A target returns the best `Target`s, several if they tie. An action also takes a
    target, and returns the best `Plan`s. An order returns a sort key: the figure with the lowest acts next.
    """

    def __init__(self, base: Vocabulary | None = None) -> None:
        kinds = (CONDITION, TARGET, ACTION, ORDER)
        self.words: dict[str, dict[str, Word]] = {kind: dict(base.words[kind]) if base else {} for kind in kinds}

    def condition(self, name: str, *takes: str, says: tuple[str, str] | None = None) -> Callable[[F], F]:
        """`says` is what the player reads when it is true, and when it is false. `{}` stands for its arguments."""
        return self._register(CONDITION, name, takes, says=says)

    def target(self, name: str, *takes: str) -> Callable[[F], F]:
        return self._register(TARGET, name, takes)

    def action(self, name: str, *takes: str, needs_target: bool = True) -> Callable[[F], F]:
        return self._register(ACTION, name, takes, needs_target)

    def order(self, name: str, *takes: str) -> Callable[[F], F]:
        return self._register(ORDER, name, takes)

    def _register(
        self,
        kind: str,
        name: str,
        takes: tuple[str, ...],
        needs_target: bool = False,
        says: tuple[str, str] | None = None,
    ) -> Callable[[F], F]:
        def register(function: F) -> F:
            self.words[kind][name] = Word(name, function, takes, needs_target, says)
            return function

        return register


def best(items: list[T], key: Callable[[T], Any], none: str) -> list[T]:
    """The items that tie for the lowest key. Raises `Cannot(none)` if there are none."""
    if not items:
        raise Cannot(none)
    keys = [key(item) for item in items]
    return [item for item, rank in zip(items, keys, strict=True) if rank == min(keys)]
