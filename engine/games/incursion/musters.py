"""The player's choices at set-up and reinforcement: which models to buy, and where they enter."""

import re
from collections import Counter
from collections.abc import Sequence

from opfor.engine.questions import Choose, Option, Tally
from opfor.engine.world import World
from opfor.maps.errors import InputError, pick

ZOMBIE, ZOMBIE_CARD = "sturmzombie", 3
"""Sturmzombies are bought by the card: 3 RP brings three of them every turn."""


class Force(Choose):
    """Answered by `force TYPE...`. The mission's `[budget]` gives the `rp`, the `types` and some `suggested` forces."""

    kind = "force"

    def __init__(self, world: World) -> None:
        self.world, self.budget = world, world.setup.mission.spec["budget"]
        forces = [tuple(self._trimmed(list(kinds))) for kinds in self.budget["suggested"]]
        options = [Option("force", kinds, label=self._label(kinds)) for kinds in dict.fromkeys(forces)]
        prompt = f"Choose your force, for up to {self.budget['rp']} RP."
        super().__init__("force", world.setup.sheet.player, prompt, options, default=options[0])
        lines = {kind: world.data.table(f"type.{kind}") for kind in self.budget["types"]}
        items = [(kind, line["name"], line["rp"], ZOMBIE_CARD if kind == ZOMBIE else 1) for kind, line in lines.items()]
        self.tally = Tally("force", items, self.budget["rp"], "RP")

    @property
    def usage(self) -> list[tuple[str, str]]:
        data = self.world.data
        prices = ", ".join(
            f"{kind} {data[key]} [{data.source(key)}]" for kind in self.budget["types"] for key in [f"type.{kind}.rp"]
        )
        numbered = [(str(number), option.label) for number, option in enumerate(self.options, 1)]
        return [*numbered, ("force [N] TYPE...", f"your own. RP: {prices}")]

    def check(self, option: Option, *, reported: bool = False) -> None:
        kinds, data = option.args, self.world.data
        if option.do != "force" or not kinds or not set(kinds) <= set(self.budget["types"]):
            raise InputError(f"a force is made of: {', '.join(self.budget['types'])}.")
        if option in self.options:
            return
        if self._cost(kinds) > self.budget["rp"]:
            raise InputError(
                f"that costs {self._cost(kinds)} RP, and you have {self.budget['rp']}. Wrong price? set TYPE.rp N"
            )
        for kind, count in Counter(kinds).items():
            if count > (data.table(f"type.{kind}").get("limit") or count):
                raise InputError(f"the limit for {data[f'type.{kind}.name']} is {data[f'type.{kind}.limit']}.")
        if ZOMBIE in self.budget["types"] and (not kinds.count(ZOMBIE) or kinds.count(ZOMBIE) % ZOMBIE_CARD):
            raise InputError(f"a German force needs Sturmzombies, which come in groups of {ZOMBIE_CARD}.")

    def read(self, text: str) -> Option:
        words = re.findall(r"[^\s,]+", text.lower().removeprefix("force"))
        if len(words) <= 1 and (words or ["1"])[0] in map(str, range(1, len(self.options) + 1)):
            return self.options[int((words or ["1"])[0]) - 1]
        kinds, count = list[str](), 1
        for word in words:
            if re.fullmatch(r"[0-9]{1,2}x?", word):
                count = int(word.removesuffix("x"))
            elif word not in ("x", "ape"):
                kinds += [
                    self.world.data.find("type", word.removesuffix("s"), self.budget["types"], partial=True)
                ] * count
                count = 1
        self.check(option := Option("force", tuple(kinds)))
        return option

    def _cost(self, kinds: Sequence[str]) -> int:
        return sum(self.world.data[f"type.{kind}.rp"] for kind in kinds)

    def _trimmed(self, kinds: list[str]) -> list[str]:
        """An owner's real prices may put a suggested force over the budget."""
        while len(kinds) > 1 and self._cost(kinds) > self.budget["rp"]:
            del kinds[-ZOMBIE_CARD if kinds[-1] == ZOMBIE and len(kinds) > ZOMBIE_CARD else -1 :]
        return kinds

    def _label(self, kinds: Sequence[str]) -> str:
        data = self.world.data
        parts = (
            f"{n} x {data[f'type.{kind}.name']}{' a turn' * (kind == ZOMBIE)}" for kind, n in Counter(kinds).items()
        )
        return f"{', '.join(parts)} ({self._cost(kinds)} RP)"


class Deployment(Choose):
    """Answered by `deploy ENTRY...`, with an entry for each model."""

    def __init__(self, world: World, names: Sequence[str], entries: Sequence[str]) -> None:
        sheet, self.entries, self.count = world.setup.sheet, entries, len(names)
        options = [Option("deploy", (entry,) * len(names), label=sheet.place_label(entry)) for entry in entries]
        listed = ", ".join(f"{n} x {name}" if n > 1 else name for name, n in Counter(names).items())
        super().__init__("deploy", sheet.player, f"Which entry for {listed}?", options, default=options[0])
        if self.count > 1:
            self.tally = Tally("deploy", [(entry, sheet.place_label(entry), 1, 1) for entry in entries], self.count)

    @property
    def usage(self) -> list[tuple[str, str]]:
        each = [
            (entry.removeprefix("entry-"), option.label)
            for entry, option in zip(self.entries, self.options, strict=True)
        ]
        return each + [(" ".join(["N"] * self.count), "an entry for each")] * (self.count > 1)

    def check(self, option: Option, *, reported: bool = False) -> None:
        if option.do != "deploy" or len(option.args) != self.count or not set(option.args) <= set(self.entries):
            raise InputError(f"give one entry for all, or {self.count} entries.")

    def read(self, text: str) -> Option:
        short = {entry.removeprefix("entry-"): entry for entry in self.entries}
        words = re.findall(r"[^\s,]+", re.sub(r"(?i)deploy|entry[- ]?", " ", text)) or [next(iter(short))]
        entries = tuple(short[pick("entry", word, short)] for word in words)
        self.check(option := Option("deploy", entries * self.count if len(entries) == 1 else entries))
        return option
