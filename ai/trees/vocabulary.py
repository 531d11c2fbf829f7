"""The words that logic trees are written in. A word's docstring is its entry in `opfor policies words`."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from opfor.ai.policy import Policy
from opfor.ai.view import View
from opfor.engine.core import Figure, Option, Question

F = TypeVar("F", bound=Callable[..., Any])
Q = TypeVar("Q", bound=Question)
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

    @property
    def footprint(self) -> tuple[str, ...]:
        return self.figure.footprint if self.figure else self.locations


class Plan(NamedTuple):
    option: Option
    note: str = ""
    """A sentence to add to the branch's reason."""
    memo: Any = None
    whole: bool = False
    """True if the note is the whole reason, and replaces the branch's."""


class Cannot(Exception):
    """A target word found nobody, or an action is not possible. The message says why, and the next branch is tried."""


class Situation:
    """A figure about to be given an order. For a side's own decision, the figure may be a blank one."""

    policy: Policy | None = None
    """For a side's own decision on a board, the policy that makes it."""

    def __init__(self, view: View, question: Question, figure: Figure, cache: dict[Any, Any] | None = None) -> None:
        self.view, self.question, self.figure, self.world = view, question, figure, view.world
        self._cache = {} if cache is None else cache

    @property
    def location(self) -> str:
        """Where the figure stands. Raises `Cannot` if it is not on the board."""
        return require(self.figure.at, "it is not on the board")

    def asked(self, kind: type[Q], otherwise: str) -> Q:
        """Return the question if it is of this class. Raises `Cannot(otherwise)` if it is not."""
        if not isinstance(self.question, kind):
            raise Cannot(otherwise)
        return self.question

    def options(self, *verbs: str) -> list[Option]:
        """Return the question's options that have one of these verbs."""
        return [option for option in self.question.options if option.do in verbs]

    def once(self, key: object, compute: Callable[[], T]) -> T:
        """Compute a result once, and share it among the words that are tried for this question."""
        if key not in self._cache:
            self._cache[key] = compute()
        result: T = self._cache[key]
        return result

    def target(self, figure: Figure, note: str = "") -> Target:
        return Target(self.world.who(figure), figure, note=note)

    def best_targets(self, figures: Iterable[Figure], key: Callable[[Figure], Any], none: str) -> list[Target]:
        """Return the figures that tie for the lowest key, as targets. Raises `Cannot(none)` if there are none."""
        return [self.target(figure) for figure in best(self.unrefused(figures), key, none)]

    def unrefused(self, figures: Iterable[Figure]) -> list[Figure]:
        """Return the figures that the player has not ruled out as this one's target."""
        refused = self.world.refused(self.figure)
        return [figure for figure in figures if figure.id not in refused]

    def range_to(self, other: Figure) -> float:
        """Return the straight distance to another figure, or infinity if either is off the board."""
        return self.world.board.distance(self.figure.at, other.at) if self.figure.at and other.at else float("inf")


class Reading(NamedTuple):
    """How a word reads on a behaviour card.

    `sentence` has `{}` for the word's arguments, and `{target}` in an action's. It may be a function of a `Situation`
    and the arguments, which can raise `Cannot` to leave the line out. A condition's function gives two sentences, for
    when it holds and for when it does not. A condition with none reads as it `says`.
    """

    sentence: str | Callable[..., str | tuple[str, str]]
    by_the_books: bool
    """True if OpFor works the word out with no board. If not, the player judges it at a glance."""
    attacks: bool
    final: bool
    """True for an action that can nearly always be done, so that a card need show no line after it."""
    is_fixed: Callable[[Situation], object] | None
    """True where a condition cannot change during the mission, so that even a printed card leaves it out."""


class Word(NamedTuple):
    name: str
    run: Callable[..., Any]
    takes: tuple[str, ...]
    """Each argument's kind: "number", "place", "figure" (a type or an id), "flag", "counter", "mark", "token",
    "action", "task" (an action that is done to a figure), "deed" or "facing". A "..." repeats the one before it."""
    needs_target: bool = False
    says: tuple[str, str] | None = None
    reading: Reading | None = None
    """None for a word that needs a board, and that a person could not judge."""

    @property
    def help(self) -> str:
        return " ".join((inspect.getdoc(self.run) or "").split())

    @property
    def usage(self) -> str:
        return " ".join((self.name, *map(str.upper, self.takes))).replace(" ...", "...")


class Vocabulary:
    """The words that a game's trees may use. Each is a function of a `Situation` and its own arguments.

    A condition returns a bool. A target returns the best `Target`s, several if they tie. An action also takes a target,
    and returns the best `Plan`s. An order returns a sort key: the figure with the lowest acts next.
    """

    def __init__(self, base: Vocabulary | None = None) -> None:
        kinds = (CONDITION, TARGET, ACTION, ORDER)
        self.words: dict[str, dict[str, Word]] = {kind: dict(base.words[kind]) if base else {} for kind in kinds}

    def condition(self, name: str, *takes: str, says: tuple[str, str] | None = None) -> Callable[[F], F]:
        """Add a condition. The player reads one of `says` if it is true or false, with `{}` for its arguments."""
        return self._register(CONDITION, name, takes, says=says)

    def target(self, name: str, *takes: str) -> Callable[[F], F]:
        return self._register(TARGET, name, takes)

    def action(self, name: str, *takes: str, needs_target: bool = True) -> Callable[[F], F]:
        return self._register(ACTION, name, takes, needs_target=needs_target)

    def order(self, name: str, *takes: str) -> Callable[[F], F]:
        return self._register(ORDER, name, takes)

    def on_card(
        self,
        kind: str,
        name: str,
        sentence: str | Callable[..., str | tuple[str, str]] = "",
        *,
        by_the_books: bool = False,
        attacks: bool = False,
        final: bool = False,
        is_fixed: Callable[[Situation], object] | None = None,
    ) -> None:
        """Let a word be used in quick play. `Reading` describes the arguments."""
        reading = Reading(sentence, by_the_books, attacks, final, is_fixed)
        self.words[kind][name] = self.words[kind][name]._replace(reading=reading)

    def _register(self, kind: str, name: str, takes: tuple[str, ...], **details: Any) -> Callable[[F], F]:
        def register(function: F) -> F:
            self.words[kind][name] = Word(name, function, takes, **details)
            return function

        return register


def require(value: T | None, otherwise: str) -> T:
    """Return a value, or raise `Cannot(otherwise)` if it is None, false or empty."""
    if not value:
        raise Cannot(otherwise)
    return value


def best(items: list[T], key: Callable[[T], Any], none: str) -> list[T]:
    """Return the items that tie for the lowest key. Raises `Cannot(none)` if there are none."""
    keys = [key(item) for item in require(items, none)]
    lowest = min(keys)
    return [item for item, rank in zip(items, keys, strict=True) if rank == lowest]
