"""Weapons: the modes that a name in a profile stands for, such as "MULTI Rifle (+1B)"."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from opfor.maps.errors import InputError
from opfor.maps.names import slug

SMALL, LARGE, CIRCULAR = "Small Teardrop", "Large Teardrop", "Circular"
_SAVES = {"da": 2, "exp": 3, "e/m": 2}
_AMMUNITION = "n", "ap", "da", "exp", "shock", "t2"
_SHORT = {"Heavy Machine Gun": "hmg", "Submachine Gun": "smg"}


@dataclass(frozen=True, eq=False)
class Weapon:
    """One mode of a weapon, of a piece of equipment, or of a Hacking Program."""

    name: str
    mode: str = ""
    burst: int = 1
    ps: int = 0
    ammunition: frozenset[str] = frozenset()
    save: str = ""
    """What its target saves with, as the weapon chart has it: "ARM", "BTS/2", "ARM=0", "PH-6" or "ARM and BTS"."""
    saves: int = 1
    traits: frozenset[str] = frozenset()
    bands: tuple[tuple[int, int], ...] = ()
    """Each range band's upper limit, and its modifier."""
    modifier: int = 0
    opponent: int = 0
    """What is taken from an opponent's roll, face to face."""
    dice: int = 0
    """Its Special Dice."""
    payload: str = ""
    """What a turret carries, or a dispenser lays."""

    @cached_property
    def title(self) -> str:
        return f"{self.name} ({self.mode})" if self.mode else self.name

    @cached_property
    def id(self) -> str:
        """The word that names it in an order."""
        return slug(self.title.replace("Heavy Machine Gun", "HMG").replace("Submachine Gun", "SMG"))

    def bracketed(self, trait: str) -> str:
        """What follows a trait, such as the "2" of "Disposable (2)", or "" if it lacks the trait."""
        return next((found[len(trait) :].strip(" :()") for found in self.traits if found.startswith(trait)), "")

    @cached_property
    def uses(self) -> int:
        """How often it can be used, or 0 for no limit."""
        return int(self.bracketed("Disposable") or 0)

    @cached_property
    def direct_template(self) -> str:
        return self.bracketed("Direct Template")

    @cached_property
    def has_impact_template(self) -> bool:
        return bool(self.bracketed("Impact Template"))

    @cached_property
    def attribute(self) -> str:
        return "cc" if self.is_melee else self.bracketed("BS Weapon").lower() or "bs"

    @cached_property
    def state(self) -> str:
        return self.bracketed("State")

    @cached_property
    def is_melee(self) -> bool:
        return "CC" in self.traits or self.mode == "CC"

    @cached_property
    def is_ranged(self) -> bool:
        """True if it makes a BS Attack on an enemy."""
        reaches = self.bands or self.direct_template or "Zone of Control" in self.traits
        others = {"Deployable", "Targetless", "Program"}
        return bool(reaches and (self.save or self.state) and others.isdisjoint(self.traits))

    def band(self, inches: float) -> int | None:
        """The modifier for a range, or None if it is too far."""
        return next((modifier for limit, modifier in self.bands if inches <= limit), None)

    def with_ammunition(self, kind: str) -> "Weapon":
        save = f"{self.save}/2" if kind == "ap" and self.save in ("ARM", "BTS") else self.save
        return replace(self, ammunition=self.ammunition | {kind}, save=save, saves=max(self.saves, _SAVES.get(kind, 1)))


def split_list(text: str) -> list[str]:
    """The items of a list that has commas between them, and perhaps within their brackets."""
    return [
        " ".join(item.split())
        for item in re.findall(r"(?:\[[^\]]*\]|\((?:[^()]|\([^)]*\))*\)|[^,])+", text)
        if item.strip()
    ]


@lru_cache(4)
def _chart(text: str) -> dict[str, tuple[Weapon, ...]]:
    found = {slug(name): tuple(_mode(name, mode) for mode in modes) for name, modes in json.loads(text).items()}
    short = {name.replace(slug(long), word): modes for name, modes in found.items() for long, word in _SHORT.items()}
    return short | found


def _mode(name: str, row: Mapping[str, Any]) -> Weapon:
    kinds, bands = row["ammunition"].lower().split("+"), tuple(map(tuple, row.get("bands", ())))
    return Weapon(name, **{**row, "ammunition": frozenset(kinds), "traits": frozenset(row["traits"]), "bands": bands})


@lru_cache(2048)
def read_weapon(text: str, chart: str) -> tuple[tuple[Weapon, ...], bool]:
    """A weapon's modes, and whether all that stands in its brackets was understood. One that is unknown has none."""
    if typed := re.fullmatch(r"(.+?) *\[(.*)\]", text):
        return (_typed(typed[1], typed[2]),), True
    name, _, extras = text.partition(" (")
    modes, understood = _chart(chart).get(slug(name), ()), True
    for extra in split_list(extras.removesuffix(")")):
        changed = [_with_extra(mode, extra) for mode in modes]
        understood &= all(changed)
        modes = tuple(new or old for new, old in zip(changed, modes, strict=True))
    return modes, understood and bool(modes)


def _with_extra(weapon: Weapon, extra: str) -> Weapon | None:
    form, number = re.sub(r"\d+", "N", extra.replace(" ", "")), int((re.findall(r"\d+", extra) or [0])[0])
    changes: dict[str, dict[str, Any]] = {
        "+NB": {"burst": weapon.burst + number},
        "+NSD": {"dice": weapon.dice + number},
        "PS=N": {"ps": number},
        "SR-N": {"ps": weapon.ps - number},
        "-N": {"opponent": number},
        "+NBS": {"modifier": weapon.modifier + number},
        "ContinuousDamage": {"traits": weapon.traits | {"Continuous Damage"}},
        "Viral": {"traits": weapon.traits | {"Bioweapon (DA+SHOCK)"}},
    }
    if form in changes:
        return replace(weapon, **changes[form])
    if weapon.name in ("Armed Turret", "Mine Dispenser"):
        return replace(weapon, payload=extra)
    return weapon.with_ammunition(extra.lower()) if extra.lower() in ("ap", "shock", "t2", "da", "exp") else None


def _typed(name: str, words: str) -> Weapon:
    """A weapon of the owner's own, as in "Carbine [B4 PS6 AP 8:0 24:+3]". With no range band it is a CC Weapon."""
    weapon = Weapon(name, save="ARM")
    for word in words.lower().replace(",", " ").replace("\u2212", "-").split():
        if band := re.fullmatch(r"(\d{1,3}):([+-]?\d\d?)", word):
            weapon = replace(weapon, bands=tuple(sorted((*weapon.bands, (int(band[1]), int(band[2]))))))
        elif number := re.fullmatch(r"b([1-9])|ps(-?\d\d?)", word):
            weapon = replace(weapon, burst=int(number[1])) if number[1] else replace(weapon, ps=int(number[2]))
        elif word in _AMMUNITION:
            weapon = weapon.with_ammunition(word)
        elif word == "bts":
            weapon = replace(weapon, save=weapon.save.replace("ARM", "BTS"))
        else:
            raise InputError(f"{name}: {word!r} means nothing here. Write a weapon as: Carbine [B3 PS7 AP 8:0 24:+3]")
    return weapon if weapon.bands else replace(weapon, traits=frozenset({"CC"}))
