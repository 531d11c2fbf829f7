"""Questions that accept more answers than they list: a purchase, and a typed value."""

from collections.abc import Sequence
from urllib.parse import quote, unquote

from opfor.engine.core import Choose, Option, Tally
from opfor.engine.core.data import Field
from opfor.maps.errors import InputError
from opfor.maps.names import pick, same_name, unknown


class Count(Choose):
    """A question that accepts any purchase within its `tally`. The player types "NAME NAME" or "2 NAME"."""

    tally: Tally

    def __init__(self, key: str, side: str, prompt: str, tally: Tally, options: Sequence[Option]) -> None:
        super().__init__(key, side, prompt, options, default=options[0])
        self.tally = tally

    def objection(self, names: Sequence[str]) -> str | None:
        """The reason that these items are not allowed, apart from their cost, or None."""
        return None

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        unit = self.tally.unit
        listed = ", ".join(f"{name} ({cost} {unit})" if unit else name for name, _, cost, _ in self.tally.items)
        is_a_census = self.tally.start and [option.do for option in self.options] == [self.tally.verb] and not unit
        offered = [("(Enter)", self.options[0].label)] if is_a_census else super().usage
        return [*offered, (f"{self.tally.verb} [N] NAME...", f"your own, from: {listed}")]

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


class Naming(Choose):
    """A choice among known things that also accepts a new one, as `new NAME` with the name percent-encoded."""

    kind = "naming"
    _NAME = Field("a name", "text")

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        return [("NAME", "the name of one that OpFor has not met"), *super().usage]

    def check(self, option: Option, *, reported: bool = False) -> None:
        if option.do == "new" and len(option.args) == 1 and not option.then:
            self._NAME.check(unquote(option.args[0]))
        else:
            super().check(option)

    def read(self, text: str) -> Option:
        text = text.removeprefix("drew ")
        known = (o for o in self.options if same_name(text, o.name.removeprefix("drew ")) or same_name(text, o.label))
        if not text.strip():
            return super().read(text)
        return next(known, None) or Option("new", (quote(self._NAME.check(text), safe=""),))
