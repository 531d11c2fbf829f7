"""Everything that is not a rule is a question: a die, a card, a report, a decision."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from opfor.maps.errors import InputError
from opfor.maps.names import pick, slug

PLAYER, CHANCE = "player", "chance"
"""Who gave an answer, if a policy did not."""


@dataclass(frozen=True, slots=True)
class Option:
    """An answer: a verb and its arguments, none of which holds a space. For an action, the figure comes first.

    `then` is what the same figure means to do next. It is carried out, with no new question, while it stays legal.
    """

    do: str
    args: tuple[str, ...] = ()
    then: tuple[Option, ...] = ()
    label: str = field(default="", compare=False)

    @property
    def name(self) -> str:
        """The answer as the log stores it. The player may also type this."""
        return "; ".join(" ".join((part.do, *part.args)) for part in (self, *self.then))

    @property
    def parts(self) -> tuple[Option, ...]:
        """Its actions in order, each as an option of its own. `do` and `args` are only the first one's."""
        return (Option(self.do, self.args), *self.then) if self.then else (self,)

    def part(self, *verbs: str) -> Option | None:
        """Its first part that has one of these verbs, or None."""
        return next((part for part in self.parts if part.do in verbs), None)

    @property
    def figure(self) -> str | None:
        """In an order, the id of the figure that acts. None if there are no arguments."""
        return self.args[0] if self.args else None

    @property
    def target(self) -> str | None:
        """In an order, what the last part is aimed at, such as a figure's id or a location. None if it has no aim."""
        args = (self.then[-1] if self.then else self).args
        return args[1] if len(args) > 1 else None

    @classmethod
    def named(cls, name: str) -> Option:
        parts = [Option(words[0], tuple(words[1:])) for part in name.split(";") if (words := part.split())]
        return cls.chain(parts) if parts else Option("")

    @classmethod
    def chain(cls, parts: Sequence[Option], label: str = "") -> Option:
        return Option(parts[0].do, parts[0].args, tuple(parts[1:]), label)

    def __str__(self) -> str:
        return self.label or self.name


class Answer(NamedTuple):
    option: Option
    by: str
    why: str = ""
    source: str | None = None
    trace: tuple[tuple[str, str], ...] = ()
    ties: tuple[tuple[str, str], ...] = ()
    memo: Any = None
    card: Any = None
    """In quick play, the `BehaviourCard` that goes with the answer."""


class Correction(NamedTuple):
    """A change that the player makes to match their table. `corrections.read` makes one from typed text."""

    do: str
    args: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return " ".join((self.do, *self.args))


class Tally(NamedTuple):
    """A form for buying items with a `budget`. Its answer is `verb`, then each item's name as often as it is taken."""

    verb: str
    items: Sequence[tuple[str, str, int, int]]
    """Each one's name, label and cost, and how many are taken at a time."""
    budget: int
    unit: str = ""
    start: Sequence[int] = ()
    """The counts to begin from, where the answer corrects ours."""
    ticks: bool = False
    """True if each item is simply taken or not."""


class Question:
    """A choice among `options`. A subclass may work out its wording and options lazily, and may accept more.

    `side` is who decides; None leaves it to chance, or to the player at the table. `key` says what is asked, and of
    whom. `figure` is the one that it concerns. Only `side` may know the answer to a `secret` question.
    """

    kind = "choice"
    is_reaction = False
    """True if a figure declares a reaction with it."""
    secret = False
    figure = ""
    others: Sequence[str] = ()
    """The figures besides `figure` that it depends on, such as an attack's target."""
    step = ""
    """Which of the game's `steps` it belongs to, if it is the opponent's."""
    default: Option | None = None
    tally: Tally | None = None
    free_text = ""
    """What may be typed or pasted, in a few words, if the options cannot hold every answer."""
    suggestions: Sequence[str] = ()
    """Some such texts."""
    topic = ""
    """For a roll or a draw, which of the mission's `rolls` or `decks` it is."""
    by_hand = False
    """True for a roll or a draw that the player makes whoever usually does, since it takes their own cards."""

    def __init__(self, key: str, side: str | None) -> None:
        self.key, self.side = key, side

    @property
    @abstractmethod
    def prompt(self) -> str:
        """The question in words."""

    @property
    @abstractmethod
    def options(self) -> Sequence[Option]:
        """The answers on offer. There is always one, and all are legal."""

    @property
    def shortlist(self) -> Sequence[Option]:
        """The options to show a person, where there are too many to show them all."""
        return self.options

    @property
    def figures(self) -> tuple[str, ...]:
        """The figures that it depends on. The engine checks them again after a correction."""
        return tuple(dict.fromkeys(filter(None, (self.figure, *self.others))))

    def about(self, option: Option) -> str:
        """The figure whose order a policy's reason is told with."""
        return self.figure

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        """What to type, and what it does."""
        return [(option.name, option.label) for option in self.options]

    def typed(self, option: Option) -> str:
        """What a person types for an option."""
        return option.name

    def check(self, option: Option, *, reported: bool = False) -> None:
        """Raise `InputError` unless the answer is legal. The player's `reported` one need only make sense."""
        if option not in self.options:
            raise InputError(f"{option.name!r} is not one of the options.")

    def read(self, text: str) -> Option:
        """The answer that typed text means. Any unambiguous part of an option's name will do."""
        if not text.strip():
            if self.default is None:
                raise InputError("this needs an answer.")
            return self.default
        by_name = {option.name: option for option in self.options}
        words = slug(text).split("-")
        abridged = [name for name in by_name if _abridges(words, slug(name).split("-"))]
        return by_name[abridged[0] if len(abridged) == 1 else pick("answer", text.strip(), by_name, partial=True)]


def _abridges(typed: list[str], words: list[str]) -> bool:
    """True if the typed words are the starts of a name's words, in order and beginning with its first."""
    rest = iter(words[1:])
    return words[0].startswith(typed[0]) and all(any(word.startswith(part) for word in rest) for part in typed[1:])


class Choose(Question):
    def __init__(
        self,
        key: str,
        side: str | None,
        prompt: str,
        options: Sequence[Option],
        *,
        default: Option | None = None,
        figure: str = "",
        secret: bool = False,
        step: str = "",
    ) -> None:
        super().__init__(key, side)
        self._prompt, self._options = prompt, options
        self.default, self.figure, self.secret, self.step = default, figure, secret, step

    @property
    def prompt(self) -> str:
        return self._prompt

    @property
    def options(self) -> Sequence[Option]:
        return self._options
