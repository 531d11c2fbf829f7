"""Migrating format 1's twelve slots a side, from an owner's data file, a position or a log, to profiles of N5."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from opfor.engine.games.infinity.army.table import BASES, Card
from opfor.maps.errors import InputError
from opfor.maps.names import slug

Tables = Mapping[str, Any]
_USUAL = tomllib.loads(Path(__file__).with_name("slots.toml").read_text(encoding="utf-8"))
_SPECIALISTS = {
    "hacker": "Hacker, Hacking Device",
    "doctor": "Doctor",
    "engineer": "Engineer",
    "observer": "Forward Observer",
    "chain-of-command": "Chain of Command",
    "paramedic": "Paramedic",
    "operative": "Specialist Operative",
}
_SKILLS = {
    "lieutenant": "Lieutenant",
    "courage": "Courage",
    "remote_presence": "Remote Presence",
    "total_reaction": "Total Reaction",
    "visor": "360 Visor",
    "multiterrain": "Terrain (Total)",
}
GONE = "weapon", "specialist", "mimetism", "remote", *_SKILLS
"""The keys of a slot that a profile does not have."""
_KEPT = "name", "points", "mov1", "mov2", "cc", "bs", "ph", "wip", "arm", "bts", "w", "base", "irregular", "character"


def is_slot(name: object) -> bool:
    return slug(str(name)) in _USUAL["type"] and slug(str(name)) != "trooper"


def _table(value: object) -> dict[str, Any]:
    return {slug(key): item for key, item in value.items()} if isinstance(value, dict) else {}


def _line(tables: Tables, section: str, name: str) -> dict[str, Any]:
    """What the owner has given for a slot or a weapon, under its id or its name."""
    given, title = _table(_table(tables).get(section)), slug(_USUAL[section].get(name, {}).get("name", name))
    line = given.get(name) or (given.get(title) if section == "weapon" else None)
    return {key.replace("-", "_"): value for key, value in _table(line).items()}


def _is_on(value: object) -> bool:
    return str(value).lower() in ("true", "yes", "on", "1")


def _weapons(name: object, tables: Tables) -> str:
    if (name := slug(str(name))) not in _USUAL["weapon"]:
        return "CC Weapon"
    usual = _USUAL["weapon"][name] | {"ammunition": "normal"}
    weapon = usual | _line(tables, "weapon", name)
    if not name.startswith("own") and all(weapon[key] == usual[key] for key in usual if key != "name"):
        return f"{usual['name']}, CC Weapon"
    bands = " ".join(
        f"{limit}:{int(modifier):+}" for limit, modifier in zip(weapon["limits"], weapon["mods"], strict=False)
    )
    ammunition = slug(weapon["ammunition"]).replace("normal", "n").upper()
    title = re.sub(r"[,\[\]()]", " ", weapon["name"])
    return f"{title} [B{weapon['burst']} PS{20 - int(weapon['damage'])} {ammunition} {bands}], CC Weapon"


def as_card(line: Mapping[str, Any], tables: Tables) -> Card:
    """A whole stat line of format 1 as a card. `tables` may have the owner's weapons."""
    try:
        skills = [skill for key, skill in _SKILLS.items() if _is_on(line.get(key))]
        skills += filter(None, [_SPECIALISTS.get(slug(str(line.get("specialist"))))])
        skills += [f"Mimetism (-{line['mimetism']})"] if int(line.get("mimetism", 0)) else []
        is_remote, has_structure = _is_on(line.get("remote")), _is_on(line.get("structure"))
        wide = next((size for size in (2, 5, 7) if int(line.get("base", 25)) <= BASES[size]), 8)
        return {key: line[key] for key in _KEPT if key in line} | {
            "troop": "REM" if is_remote else "TAG" if has_structure else "LI",
            "s": {5: 3, 7: 4}.get(wide, wide) if is_remote else wide,
            "structure": is_remote or has_structure,
            "hackable": is_remote or has_structure,
            "skills": ", ".join(skills),
            "weapons": _weapons(line.get("weapon"), tables),
        }
    except (TypeError, ValueError):
        raise InputError(
            f"{line.get('name', 'a slot')}: it or its weapon has something else in place of a number."
        ) from None


def slot_card(slot: str, tables: Tables, changes: Mapping[str, Any]) -> Card:
    """The card of a slot, given the owner's `type` and `weapon` tables, and a position's `changes` to it."""
    line = _USUAL["type"]["trooper"] | _line(tables, "type", "trooper") | _USUAL["type"][slot]
    return as_card(line | _line(tables, "type", slot) | changes, tables)


def overlaid(*layers: Tables) -> dict[str, Any]:
    """Nested tables, each laid over those before it, however their keys are spelt."""
    found: dict[str, Any] = {}
    for key, value in ((slug(key), value) for layer in layers for key, value in layer.items()):
        below = found.get(key)
        found[key] = overlaid(below if isinstance(below, dict) else {}, value) if isinstance(value, dict) else value
    return found


def entered_sides(tables: Tables) -> list[str]:
    """The sides, "a" and "b", whose slots the owner has changed."""
    names = [name for name in _table(_table(tables).get("type")) if _is_a_troopers(name)]
    if "trooper" in names or (_table(_table(tables).get("weapon")) and not names):
        return ["a", "b"]
    return sorted({name[0] for name in names})


def _is_a_troopers(name: str) -> bool:
    return slug(name) in _USUAL["type"]


def list_document(side: str, tables: Tables) -> dict[str, Any]:
    """The file of a list that has one side's slots, "a" or "b"."""
    cards = [slot_card(f"{side}{number}", tables, {}) for number in range(1, 13)]
    cards = [card for card in cards if card["points"] not in (0, "0")]
    points = sum(int(card["points"]) for card in cards if str(card["points"]).isdecimal())
    return {"name": f"My Side {side.upper()}", "points": max(1, points), "trooper": cards}


def without_slots(tables: Tables) -> dict[str, Any]:
    """The owner's tables without the slots and their weapons, and with the rest in N5's terms."""
    found = {section: table for section, table in tables.items() if slug(section) != "weapon"}
    for section, table in found.items():
        if slug(section) == "type" and isinstance(table, dict):
            found[section] = {name: _neutral(line, tables) for name, line in table.items() if not _is_a_troopers(name)}
        elif slug(section) == "rules" and isinstance(table, dict):
            damage = {key for key, value in table.items() if slug(key) == "mine-damage" and isinstance(value, int)}
            found[section] = {
                "mine_ps" if key in damage else key: 20 - value if key in damage else value
                for key, value in table.items()
            }
    return found


def _neutral(line: Any, tables: Tables) -> Any:
    """The owner's line for a neutral or a figure of their own, with its weapon and switches as N5 has them."""
    if not isinstance(line, dict):
        return line
    like = slug(str(line.get("like", "")))
    if _is_a_troopers(like):
        card = slot_card(like if is_slot(like) else "a11", tables, line)
        return card | {"like": "trooper-b" if like.startswith("b") else "trooper-a"}
    if line.keys().isdisjoint(GONE):
        return line
    card = as_card({"total_reaction": "weapon" in line, "visor": "weapon" in line} | line, tables)
    changed = ["weapons"] * ("weapon" in line) + ["skills"] * bool(card["skills"])
    return {key: value for key, value in line.items() if key not in GONE} | {key: card[key] for key in changed}
