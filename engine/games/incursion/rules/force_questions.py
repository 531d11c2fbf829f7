"""The questions of set-up and reinforcement: which models a side buys, and where they enter."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple

from opfor.engine.core import Choose, Option, Tally, World
from opfor.engine.games.incursion.rules.core import ENTRIES, FORCE, is_two_player
from opfor.maps.errors import InputError
from opfor.maps.names import pick, slug

ZOMBIE, ZOMBIE_CARD = "sturmzombie", 3
"""Sturmzombies are bought by the card: 3 RP brings three of them every turn."""


class Budget(NamedTuple):
    rp: int
    types: list[str]
    suggested: Sequence[Sequence[str]]
    had: Sequence[str] = ()
    """The models that the side has already, which count toward the limits."""
    zombies: bool = True
    """True if the force must include Sturmzombies, where they are for sale."""


class Force(Choose):
    """The question of which models to buy, answered by `force TYPE...`."""

    kind = "force"

    def __init__(self, world: World, side: str, budget: Budget) -> None:
        self.world, self.budget = world, budget
        forces = [tuple(self._trimmed(list(kinds))) for kinds in budget.suggested]
        options = [Option("force", kinds, label=self._label(kinds)) for kinds in dict.fromkeys(forces)]
        prompt = f"Choose your force, for up to {self.budget.rp} RP."
        super().__init__("force", side, prompt, options, default=options[0], step=FORCE)
        lines = {kind: world.data.under(f"type.{kind}") for kind in self.budget.types}
        items = [(kind, line["name"], line["rp"], ZOMBIE_CARD if kind == ZOMBIE else 1) for kind, line in lines.items()]
        self.tally = Tally("force", items, self.budget.rp, "RP")

    @property
    def usage(self) -> list[tuple[str, str]]:
        data = self.world.data
        prices = ", ".join(
            f"{kind} {data[key]} [{data.source(key)}]" for kind in self.budget.types for key in [f"type.{kind}.rp"]
        )
        numbered = [(str(number), option.label) for number, option in enumerate(self.options, 1)]
        return [*numbered, ("force [N] TYPE...", f"your own. RP: {prices}")]

    def check(self, option: Option, *, reported: bool = False) -> None:
        kinds, data = option.args, self.world.data
        if option.do != "force" or not kinds or not set(kinds) <= set(self.budget.types):
            raise InputError(f"a force is made of: {', '.join(self.budget.types)}.")
        if option in self.options:
            return
        if (cost := self._cost(kinds)) > self.budget.rp:
            raise InputError(f"that costs {cost} RP, and you have {self.budget.rp}. Wrong price? set TYPE.rp N")
        for kind, count in Counter(kinds).items():
            if count + self.budget.had.count(kind) > (data.under(f"type.{kind}").get("limit") or 999):
                raise InputError(f"the limit for {data[f'type.{kind}.name']} is {data[f'type.{kind}.limit']}.")
        if len({data.under(f"type.{kind}").get("roster") for kind in kinds}) > 1:
            raise InputError("a force is all Lucky Seventh or all MI-13.")
        lacking = self.budget.zombies and ZOMBIE in self.budget.types and ZOMBIE not in kinds
        if lacking or kinds.count(ZOMBIE) % ZOMBIE_CARD:
            raise InputError(f"a German force needs Sturmzombies, which come in groups of {ZOMBIE_CARD}.")

    def read(self, text: str) -> Option:
        words = re.findall(r"[^\s,]+", self._with_ids(text.lower().strip().removeprefix("force")))
        if len(words) <= 1 and (words or ["1"])[0] in map(str, range(1, len(self.options) + 1)):
            return self.options[int((words or ["1"])[0]) - 1]
        kinds, count = list[str](), 1
        for word in words:
            if re.fullmatch(r"[0-9]{1,2}x?", word):
                count = int(word.removesuffix("x"))
            elif word not in ("x", "ape", "apes", "and", "a", "turn"):
                singular = word if word in self.budget.types else word.removesuffix("s")
                name = ZOMBIE if singular == "zombie" else singular
                kinds += [self.world.data.find("type", name, self.budget.types, partial=True)] * count
                count = 1
        if count != 1:
            raise InputError(f"give a number from 1 to {len(self.options)}, or put each number before its model.")
        self.check(option := Option("force", tuple(kinds)))
        return option

    def _with_ids(self, text: str) -> str:
        """Replace each type's name by its id, so that a name of several words counts as one model."""
        for kind in sorted(self.budget.types, key=lambda kind: -len(self.world.data[f"type.{kind}.name"])):
            words = re.split("[ -]", self.world.data[f"type.{kind}.name"].lower())
            text = re.sub(rf"(?<![\w-]){'[ -]'.join(map(re.escape, words))}s?(?![\w-])", kind, text)
        return text

    def _cost(self, kinds: Sequence[str]) -> int:
        return sum(self.world.data[f"type.{kind}.rp"] for kind in kinds)

    def _trimmed(self, kinds: list[str]) -> list[str]:
        """Drop models from a suggested force until it fits the budget, which the player's real prices may break."""
        while len(kinds) > 1 and self._cost(kinds) > self.budget.rp:
            del kinds[-ZOMBIE_CARD if kinds[-1] == ZOMBIE and len(kinds) > ZOMBIE_CARD else -1 :]
        return kinds

    def _label(self, kinds: Sequence[str]) -> str:
        data = self.world.data
        parts = (
            f"{n} x " * (n > 1 or not is_two_player(self.world))
            + data[f"type.{kind}.name"]
            + " a turn" * (kind == ZOMBIE)
            for kind, n in Counter(kinds).items()
        )
        return f"{', '.join(parts)} ({self._cost(kinds)} RP)"


class Deployment(Choose):
    """The question of each model's entry or room, answered by `deploy ENTRY...`. `kinds` are the models' types.

    The first `spread` models must each take a different entry. With `anyone`, any `spread` of them will do.
    """

    def __init__(
        self,
        world: World,
        side: str,
        names: Sequence[str],
        entries: Sequence[str],
        kinds: Sequence[str] = (),
        spread: int = 0,
        anyone: bool = False,
    ) -> None:
        info, self.entries, self.count, self.kinds = world.setup.info, entries, len(names), kinds
        self.spread, self.anyone = min(spread, len(entries), len(names)), anyone
        first, labels = entries[: self.spread], [info.place_label(entry) for entry in entries]
        each = "".join(f"{name} at {label}, " for name, label in zip(names, labels[: self.spread], strict=False))
        rest, others = "the rest at " if each else "", self.count - self.spread
        options = [
            Option("deploy", (*first, *[entry] * others), label=f"{each}{rest}{label}")
            for entry, label in zip(entries, labels, strict=True)
        ]
        if self.spread < self.count and len(entries) > 1 < self.count and is_two_player(world):
            evenly = Option("deploy", tuple(islice(cycle(entries), self.count)), label="shared among them")
            options += [evenly] * (evenly not in options)
        listed = ", ".join(f"{n} x {name}" if n > 1 else name for name, n in Counter(names).items())
        noun = "room" if all(len(world.place(entry)) > 2 for entry in entries) else "entry"
        super().__init__("deploy", side, f"Which {noun} for {listed}?", options, default=options[0], step=ENTRIES)
        self.names, items = names, [(entry, label, 1, 1) for entry, label in zip(entries, labels, strict=True)]
        self._by_model = is_two_player(world) and len(set(names)) > 1
        if self._by_model:  # a count for each entry would not say who goes where
            items = [
                (f"{slug(name)}@{entry}", f"{name} at {label}", 1, 1)
                for name in dict.fromkeys(names)
                for entry, label, _, _ in items
            ]
        if self.count > 1:
            self.tally = Tally("deploy", items, self.count)

    @property
    def usage(self) -> list[tuple[str, str]]:
        each = [(name, option.label) for name, option in zip((*self._short_names, "all"), self.options, strict=False)]
        return each + [(" ".join(["N"] * self.count), "an entry for each")] * (self.count > 1)

    @property
    def _short_names(self) -> dict[str, str]:
        short = {entry.rpartition("-")[2]: entry for entry in self.entries}
        return short if len(short) == len(self.entries) else {entry: entry for entry in self.entries}

    def check(self, option: Option, *, reported: bool = False) -> None:
        chosen = entries_in(option, self.names) if self._by_model else option.args
        if option.do != "deploy" or len(chosen) != self.count or not set(chosen) <= set(self.entries):
            raise InputError(f"give one entry for all, or {self.count} entries.")
        if self.spread and len(set(chosen[: None if self.anyone else self.spread])) < self.spread:
            rule = "each needs a model" if self.anyone else f"the first {self.spread} must each take a different one"
            raise InputError(f"{rule}.")

    def read(self, text: str) -> Option:
        if "@" in text:
            self.check(named := Option.named(text))
            return named
        words = [word for word in re.findall(r"[^\s,]+", text.lower()) if word not in ("deploy", "entry", "room")]
        if len(self.options) > len(self.entries) and words == ["all"]:
            return self.options[-1]
        short = self._short_names
        entries = [
            word if word in self.entries else short[pick("entry", word.removeprefix("entry"), short)] for word in words
        ]
        if len(entries) <= 1 and (self.count > 1 or not entries):
            return self.options[self.entries.index(entries[0]) if entries else 0]
        self.check(option := Option("deploy", tuple(entries)))
        return option


def entries_in(option: Option, names: Sequence[str]) -> Sequence[str]:
    """Each model's entry, in order, from the answer to a `Deployment`. A touch screen gives MODEL@ENTRY."""
    if not any("@" in word for word in option.args):
        return option.args
    wanted: dict[str, list[str]] = {slug(name): [] for name in names}
    for model, _, entry in (word.partition("@") for word in option.args):
        wanted[pick("model", model, wanted)].append(entry)
    for name, count in Counter(names).items():
        if (given := len(wanted[slug(name)])) != count:
            raise InputError(f"{name} needs {count} {'entry' if count == 1 else 'entries'}, not {given}.")
    return [wanted[slug(name)].pop(0) for name in names]
