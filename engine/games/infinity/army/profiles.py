"""A trooper's profile as the rules read it: its attributes, the features that its skills give, and its weapons."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from opfor.engine.games.infinity.army.table import HEIGHTS, Card
from opfor.engine.games.infinity.army.weapons import Weapon, read_weapon, split_list

_FILE = tomllib.loads(Path(__file__).with_name("skills.toml").read_text(encoding="utf-8"))
PAGES: dict[str, str] = {skill: title for title, page in _FILE["page"].items() for skill in page}
"""The page of the rules for each skill that OpFor applies."""
REMINDERS: Mapping[str, list[str]] = _FILE["remind"]
LEFT_TO_THE_PLAYER: Mapping[str, str] = _FILE["left"]


def _key(skill: str) -> str:
    return re.sub(r"[\s\u00b0\u00ba]", "", skill.replace("\u2212", "-").replace("\u201d", '"')).casefold()


_SKILLS = {_key(skill): gives for page in _FILE["page"].values() for skill, gives in page.items()}
_IN_PART = {_key(skill): gives for skill, gives in _FILE["in_part"].items()}
_NONE = {feature: 0 for gives in (*_SKILLS.values(), *_IN_PART.values()) for feature in gives}
_ADD_UP = "cc_bonus", "cc_burst", "cc_dice", "cc_opponent", "plus_arm", "plus_ph", "bs_burst"
_PRIVATE = "Lieutenant", "Chain of Command", "Counterintelligence", "Hidden Deployment"
_UPGRADE = "Upgrade: "

PLAIN: Card = {
    "name": "Trooper", "troop": "LI", "mov1": 4, "mov2": 4, "cc": 13, "bs": 12, "ph": 10, "wip": 12, "arm": 1, "bts": 0,
    "w": 1, "s": 2, "base": 25, "skills": "", "weapons": "Combi Rifle, Pistol, CC Weapon",
}  # fmt: skip
"""A Fusilier's numbers, which a typed profile starts from."""
DEPLOYABLE = "DEP"
"""The troop type of a mine, a turret or a repeater."""


def features_of(skill: str) -> tuple[Mapping[str, Any], bool]:
    """What a skill gives, and whether that is all of it."""
    number = re.search(r"\d+", skill)
    gives = _SKILLS.get(_key(skill)) or _SKILLS.get(_key(re.sub(r"\d+", "N", skill, count=1)))
    if gives:
        return {name: int(number[0]) if value == "N" and number else value for name, value in gives.items()}, True
    plain = _key(skill.partition("(")[0])
    return _SKILLS.get(plain) or _IN_PART.get(plain) or {}, False


def private_skills(card: Mapping[str, Any]) -> list[str]:
    return [skill for skill in split_list(card.get("skills", "")) if skill.startswith(_PRIVATE)]


def without_secrets(card: Mapping[str, Any]) -> Card:
    """The Open Information of a card."""
    skills = [skill for skill in split_list(card.get("skills", "")) if not skill.startswith(_PRIVATE)]
    shown = (key for key in card if key in PLAIN or key in ("structure", "hackable", "cube", "irregular", "character"))
    return {key: card[key] for key in shown if card[key] is not False and key != "name"} | {"skills": ", ".join(skills)}


class Profile:
    """A card, read once. `profile["mimetism"]` is a feature's value, or 0, as `skills.toml` gives them."""

    def __init__(self, card: Mapping[str, Any], chart: str) -> None:
        self.card = card
        self._features: dict[str, int] = dict(_NONE)
        self.skills = split_list(card.get("skills") or "")
        self.manual: list[str] = []
        """The skills, equipment and weapons that are left to the player, wholly or in part."""
        brought, upgrades = self._read_skills(chart)
        modes: dict[str, tuple[Weapon, ...]] = {}
        for text in (*brought, *split_list(card.get("weapons") or ""), *upgrades):
            found, is_understood = read_weapon(text, chart)
            self.manual += [text] * (not is_understood or text.startswith(("Dazer", "Disco Baller")))
            modes |= {found[0].name: found} if found else {}
        self.weapons = [self._as_used(mode) for found in modes.values() for mode in found]
        self.manual += ["Double Shot"] * any("Double Shot" in weapon.traits for weapon in self.weapons)
        self.ranged = [weapon for weapon in self.weapons if weapon.is_ranged]
        self.melee = [weapon for weapon in self.weapons if weapon.is_melee]
        self.programs = [weapon for weapon in self.weapons if "Program" in weapon.traits]
        self.thrown = [weapon for weapon in self.weapons if "Targetless" in weapon.traits]
        deployables = (weapon for weapon in self.weapons if "Deployable" in weapon.traits and weapon.name != "Dazer")
        self.deployables = list({weapon.name: weapon for weapon in deployables}.values())

        self.name, self.troop = str(card.get("name", "")), str(card.get("troop") or "LI")
        self.cc, self.bs = (self[f"new_{stat}"] or int(card.get(stat) or 0) for stat in ("cc", "bs"))
        self.wip, self.w, self.s = (int(card.get(stat) or 0) for stat in ("wip", "w", "s"))
        self.ph, self.arm, self.bts = (int(card.get(stat) or 0) + self[f"plus_{stat}"] for stat in ("ph", "arm", "bts"))
        self.mov: tuple[int, int] = (self["new_mov"], 4) if self["new_mov"] else (card["mov1"], card["mov2"])
        self.height = HEIGHTS[min(self.s, 8)] / 25.4
        self.structure = bool(card.get("structure"))
        self.hackable = bool(card.get("hackable") or self["hacker"])
        self.is_deployable = self.troop == DEPLOYABLE
        self.goes_prone = not (self.troop in ("TAG", "VH", DEPLOYABLE) or self["motorcycle"] or self["aerial"])

    def __getitem__(self, feature: str) -> int:
        return self._features[feature]

    def weapon(self, name: str) -> Weapon | None:
        """The mode that has this id or this name."""
        return next((weapon for weapon in self.weapons if name in (weapon.id, weapon.name)), None)

    def _read_skills(self, chart: str) -> tuple[list[str], list[str]]:
        """Add up the features. Return the weapons that skills bring, and the programs that upgrades do."""
        brought, upgrades = list[str](), list[str]()
        for skill in self.skills:
            plain = skill.removeprefix(_UPGRADE)
            gives, is_whole = features_of(plain)
            if plain != skill and not is_whole and read_weapon(plain, chart)[0]:
                upgrades.append(plain)
                continue
            self.manual += [skill] * (not is_whole)
            for name, value in gives.items():
                if name == "weapons":
                    brought += value
                else:
                    self._features[name] = self[name] + value if name in _ADD_UP else max(self[name], value)
        return brought, upgrades

    def _as_used(self, weapon: Weapon) -> Weapon:
        """A mode with what the trooper's BS Attack or CC Attack skills add to it."""
        if not (kind := "cc" if weapon.is_melee else "bs" if weapon.is_ranged else ""):
            return weapon
        for ammunition in ("ap", "shock", "t2"):
            if self[f"{kind}_{ammunition}"] and not (ammunition == "shock" and weapon.attribute == "wip"):
                weapon = weapon.with_ammunition(ammunition)
        added = {name: self[f"{kind}_{name}"] for name in ("burst", "dice", "opponent", "save", "continuous")}
        if not any(added.values()):
            return weapon
        return replace(
            weapon,
            burst=weapon.burst + added["burst"],
            dice=weapon.dice + added["dice"],
            opponent=weapon.opponent + added["opponent"],
            ps=weapon.ps - added["save"],
            traits=weapon.traits | ({"Continuous Damage"} if added["continuous"] else set()),
        )


def estimated_points(profile: Profile) -> int:
    """About what a trooper costs, for a side that may not know."""
    firepower = max((weapon.burst * (10 - weapon.ps) for weapon in profile.ranged if weapon.ps), default=0)
    toughness = profile.w + 0.5 * profile["no_wound_incapacitation"]
    body = (6 + 2.5 * profile.arm + profile.bts / 2) * toughness**0.7
    return max(3, round(body + 0.8 * firepower * profile.bs / 12 + 1.5 * profile["mimetism"] + len(profile.skills) - 4))
