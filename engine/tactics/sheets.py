"""The screen that the gate puts up: whole cards, with our stand-ins filled in, for the player to check once."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from opfor.engine.core import STAND_IN, YOURS, Choose, Draft, Option, Rules, World
from opfor.engine.core.data import Data, Fact
from opfor.engine.core.gate import SHEET, is_confirmed
from opfor.engine.tactics.settings import read_value, written
from opfor.maps.errors import InputError, located
from opfor.maps.names import pick, slug

CONFIRM, KEEP = "confirm", "keep"
ALL = Option("all", label="use OpFor's stand-ins for everything in this game, and stop asking")
rules = Rules()


class Sheet(NamedTuple):
    """What one screen asks for. Each of the `parts` is a key, or an entry such as "type.guard" for its whole card.

    With no `title`, it goes by the names of its cards.
    """

    title: str
    parts: Sequence[str]


class Confirmation(Choose):
    """The question of what the real cards say. The answer is `confirm`, and then "KEY=VALUE" for each that differs.

    `values` has our value for each key that is asked. What the player confirms is kept for later games. `keep` uses
    ours for this game alone.
    """

    kind = "sheet"

    def __init__(self, world: World, key: str) -> None:
        self.world, (self.title, self.values) = world, _contents(world, key)
        agree = Option(CONFIRM, (key,), label="that is what my game says")
        self.for_this_game = Option(KEEP, (key,), label="use ours in this game only")
        options = [agree, self.for_this_game, ALL]
        prompt = f"{self.title}: check our stand-ins against your game. You are asked once."
        super().__init__(SHEET + key, world.setup.info.player, prompt, options, default=agree)
        self._agree = agree

    @property
    def rows(self) -> list[tuple[str, str, str]]:
        """Each value's number, its label, and our value as it would be typed."""
        return [
            (str(n), self.world.data.label(key).removeprefix(f"{self.title}: "), written(self.world, key, value))
            for n, (key, value) in enumerate(self.values.items(), 1)
        ]

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        own = "N=VALUE ...", "those that differ, by number or by name; the rest are as shown"
        return [own, *((option.do, option.label) for option in self.options)]

    def check(self, option: Option, *, reported: bool = False) -> None:
        if option.then or (option.do, option.args[:1]) != (CONFIRM, self._agree.args):
            super().check(option)
        for key, typed in _changes(option.args[1:]):
            card = self.world.data.under(pick("key", key, self.values).rpartition(".")[0])
            with located(card.get("name", self.title)):
                read_value(self.world, key, typed)

    def read(self, text: str) -> Option:
        if text.strip().lower() in ("ok", "yes"):
            return self._agree
        main = [key for key in self.values if key.endswith(".effects")] or list(self.values)
        is_an_answer = text.lower().split()[:1] in ([], [CONFIRM], [KEEP], [ALL.do])
        if len(main) == 1 and "=" not in text and not is_an_answer:
            text = f"{list(self.values).index(main[0]) + 1}={text}"
        if "=" not in text:
            if any(map(str.isdigit, text)):
                raise InputError("write each value that differs as N=VALUE, such as 1=4 3=2.")
            return super().read(text)
        stray, *pairs = re.split(r"([\w.-]+)\s*=", text.strip().removeprefix(self._agree.name))
        if stray.strip():
            raise InputError(f"write {stray.strip()!r} as N=VALUE.")
        given = {self._key(name): value.strip(" ,") for name, value in zip(pairs[::2], pairs[1::2], strict=True)}
        self.check(option := self.answer_with(given))
        return option

    def answer_with(self, changes: dict[str, str]) -> Option:
        return Option(CONFIRM, (*self._agree.args, *(f"{key}={quote(typed)}" for key, typed in changes.items())))

    def _key(self, name: str) -> str:
        """The key that a number or a name stands for. A field's name will do where only one card has it."""
        keys = list(self.values)
        if name.isdecimal():
            if not 1 <= int(name) <= len(keys):
                raise InputError(f"the values are numbered from 1 to {len(keys)}, so there is no {name}.")
            return keys[int(name) - 1]
        found = [key for key in keys if f"-{slug(key)}".endswith(f"-{slug(name)}")]
        exact = [key for key in found if slug(key.rpartition(".")[2]) == slug(name)] or found
        if len(exact) > 1:
            raise InputError(f"several cards have {name!r}. Give its number.")
        return exact[0] if exact else pick("value", name, keys, partial=True)


rules.ask_to_confirm = Confirmation


def _changes(args: Iterable[str]) -> Iterator[tuple[str, str]]:
    return ((key, unquote(typed)) for key, _, typed in (arg.partition("=") for arg in args))


def _contents(world: World, key: str) -> tuple[str, dict[str, Any]]:
    """The title of the sheet that has a key, and our value for everything that it still has to ask."""
    world = world.with_data(data := world.data.unguarded)
    gathered = (gather(world, key) for gather in world.rules.sheets)
    title, parts = next(filter(None, gathered), None) or _usual_sheet(world, key)
    rolls_all = all(map(world.is_real, world.setup.info.rolls)) and not data.field(key).for_dice
    values: dict[str, Any] = {}
    for part in dict.fromkeys((*parts, key)):
        card = {part: data[part]} if part in data.facts else _card(data, part)
        asked = {k: v for k, v in card.items() if not (rolls_all and data.field(k).for_dice)}
        if not all(is_confirmed(world, k) for k in asked):
            values |= {k: v for k, v in asked.items() if k not in data.facts or not is_confirmed(world, k)}
    names = dict.fromkeys(data.under(k.rpartition(".")[0]).get("name", "") for k in values)
    return title or ", ".join(names), values


def _usual_sheet(world: World, key: str) -> Sheet:
    """A group of settings, a deck, the dice, or a card. A figure's card comes with its side's others in play."""
    data, entry, section = world.data, key.rpartition(".")[0], key.partition(".")[0]
    if entry == "rules":
        return Sheet(data.field(key).sheet or "Core rules", settings_like(world, key))
    if entry == "deck":
        return Sheet("Copies of each card in the deck", [f"deck.{card}" for card in data.under("deck")])
    if title := data.field(key).sheet:
        used = world.setup.info.roster if section == "type" else data.entries(section)
        keys = (f"{section}.{other}.{name}" for other in used for name in data.field_names(section))
        return Sheet(title, [other for other in keys if other in data.facts and data.field(other).sheet == title])
    if section == "die":
        return Sheet("The dice", [f"die.{die}" for die in data.entries("die")])
    friends = world.in_play(data.stats[entry.removeprefix("type.")]["side"]) if section == "type" else []
    return Sheet("", [entry, *(f"type.{figure.card}" for figure in friends)])


def settings_like(world: World, key: str) -> list[str]:
    """The keys of the settings that share a sheet with this one."""
    data = world.data
    keys = (f"rules.{name}" for name in data.field_names("rules") if name in data.rules)
    return [other for other in keys if data.field(other).sheet == data.field(key).sheet]


def _card(data: Data, entry: str) -> dict[str, Any]:
    """A card's values, with a blank for each that we have made up for several of its kind, and without its effects."""
    section, line = entry.partition(".")[0], data.under(entry)
    alike = [f"{section}.{other}" for other in data.entries(section)] if section != "card" else []
    alike = [other for other in alike if data.under(other).get("side") == line.get("side")]
    values = {}
    for name in data.field_names(section):
        field = data.field(key := f"{entry}.{name}")
        if field.sheet or field.kind == "effects":
            continue
        if name in line:
            values[key] = line[name]
        elif "like" in line and not data.is_owners(section, entry.partition(".")[2]):
            continue  # it takes the rest from the card that it is like
        elif sum(data.source(f"{other}.{name}") is STAND_IN for other in alike) > 1:
            values[key] = {"switch": False, "choice": next(iter(field.choices), "")}.get(field.kind, field.low)
    return values


def _confirm(draft: Draft, key: str, *changes: str) -> None:
    values = {k: value for k, value in _contents(draft, key)[1].items() if k in draft.data.facts}
    values |= {k: read_value(draft, k, typed) for k, typed in _changes(changes)}
    draft.set_facts({k: Fact(value, YOURS) for k, value in values.items()})


rules.corrections |= {CONFIRM: _confirm, KEEP: lambda draft, key: draft.keep(*_contents(draft, key)[1])}
