"""Everything that is not a rule is a question: a die, a card, a report, a decision."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from opfor.engine.data import Field
from opfor.maps.errors import InputError, pick, slug, unknown

PLAYER, CHANCE = "player", "chance"
"""Who gave an answer, where it was no policy."""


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
        """How the log keeps it, and one way to type it."""
        return "; ".join(" ".join((part.do, *part.args)) for part in (self, *self.then))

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


class Correction(NamedTuple):
    """The player's word on how the table stands. `corrections.read` makes one from typed text."""

    do: str
    args: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return " ".join((self.do, *self.args))


class Offer(NamedTuple):
    """An action for a touch screen to offer. `aim` and `target` say what is tapped for it, as for an `Action`."""

    option: Option
    verb: str
    aim: str = ""
    target: str = ""
    odds: Sequence[float] = ()
    reports: Sequence[Option] = ()
    """At the table, the same attack with its outcome already known."""


class Tally(NamedTuple):
    """An answer built by counting: `verb`, then each item's name as often as it is taken, for `budget` at most."""

    verb: str
    items: Sequence[tuple[str, str, int, int]]
    """Each one's name, label and cost, and how many are taken at a time."""
    budget: int
    unit: str = ""
    start: Sequence[int] = ()
    """The counts to begin from, where the answer corrects ours."""


class Question:
    """A choice among `options`. A subclass may work out its wording and options lazily, and may accept more.

    `side` is who decides; None leaves it to chance, or to the player at the table. `key` says what is asked, and of
    whom. `figure` is the one that it concerns. Only `side` may know the answer to a `secret` question.
    """

    kind = "choice"
    secret = False
    figure = ""
    step = ""
    """Which of the game's `steps` it belongs to, if it is the opponent's."""
    default: Option | None = None
    tally: Tally | None = None

    def __init__(self, key: str, side: str | None) -> None:
        self.key, self.side = key, side

    @property
    def prompt(self) -> str:
        raise NotImplementedError

    @property
    def options(self) -> Sequence[Option]:
        """Never empty, and all legal."""
        raise NotImplementedError

    def about(self, option: Option) -> str:
        """The figure whose order a policy's reason is told with."""
        return self.figure

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        """What to type, and what it does."""
        return [(option.name, option.label) for option in self.options]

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
    """Whether each typed word starts a later word of the name, beginning with the first."""
    rest = iter(words[1:])
    return words[0].startswith(typed[0]) and all(any(word.startswith(part) for word in rest) for part in typed[1:])


class Commands(Question):
    """A question that a touch screen answers on the board: any of a side's figures may be moved or told to act."""

    finish: Option
    """The answer that ends the side's go."""

    @property
    def title(self) -> str:
        """A few words to head the page's commands, where "Your move" would not say enough."""
        return ""

    def actors(self) -> Mapping[str, str]:
        """The figures that may act, each with what it has left to spend, in words."""
        raise NotImplementedError

    def reach(self, figure_id: str) -> Mapping[str, str]:
        """The locations that a figure can pay to reach, each with a short label for its cost."""
        raise NotImplementedError

    def go(self, figure_id: str, location: str) -> Option:
        """The answer that takes a figure to a location, facing the way that it travelled."""
        raise NotImplementedError

    def offers(self, figure_id: str) -> Sequence[Offer]:
        """Everything else that a figure can do."""
        raise NotImplementedError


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


class Count(Choose):
    """Takes any answer that its `tally` can build, besides its options. Typed, it is "NAME NAME" or "2 NAME"."""

    tally: Tally

    def __init__(self, key: str, side: str, prompt: str, tally: Tally, options: Sequence[Option]) -> None:
        super().__init__(key, side, prompt, options, default=options[0])
        self.tally = tally

    def objection(self, names: Sequence[str]) -> str | None:
        """Why these items will not do, their cost apart."""
        return None

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        unit = self.tally.unit
        listed = ", ".join(f"{name} ({cost} {unit})" if unit else name for name, _, cost, _ in self.tally.items)
        return [*super().usage, (f"{self.tally.verb} [N] NAME...", f"your own, from: {listed}")]

    def check(self, option: Option, *, reported: bool = False) -> None:
        if option.do != self.tally.verb or option.then:
            super().check(option)
            return
        costs = {name: cost for name, _, cost, _ in self.tally.items}
        if strange := [name for name in option.args if name not in costs]:
            raise unknown("name", strange[0], costs)
        if (spent := sum(costs[name] for name in option.args)) > self.tally.budget:
            raise InputError(f"that comes to {spent}, and the most is {self.tally.budget}.")
        if objection := self.objection(option.args):
            raise InputError(f"{objection}.")

    def read(self, text: str) -> Option:
        words = text.replace(",", " ").split()
        if not words or words[0].lower() in {option.do for option in self.options} - {self.tally.verb}:
            return super().read(text)
        names, times = list[str](), 1
        for word in words[words[0].lower() == self.tally.verb :]:
            if word.isdecimal() and len(word) < 3:
                times = int(word)
            else:
                names += [pick("name", word, [name for name, *_ in self.tally.items], partial=True)] * times
                times = 1
        if words[-1].isdecimal():
            raise InputError("put each number before the name that it counts.")
        self.check(option := Option(self.tally.verb, tuple(names)))
        return option


class Enter(Choose):
    """Takes any value that `spec` allows, as `value N`, besides its options."""

    kind = "value"

    def __init__(self, key: str, side: str, prompt: str, spec: Field, options: Sequence[Option]) -> None:
        super().__init__(key, side, prompt, options, default=options[0])
        self.spec = spec

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        between = ", " if self.spec.kind == "order" else " | "
        return [(between.join(self.spec.choices) or "NUMBER", "the real value, kept for later games"), *super().usage]

    def check(self, option: Option, *, reported: bool = False) -> None:
        if option.do == "value" and len(option.args) == 1:
            self.spec.check(option.args[0])
        else:
            super().check(option)

    def read(self, text: str) -> Option:
        try:
            return Option("value", (str(self.spec.check(text.removeprefix("value "))).lower(),))
        except InputError:
            if text.strip()[:1].isdigit() or "," in text:
                raise
        return super().read(text)
