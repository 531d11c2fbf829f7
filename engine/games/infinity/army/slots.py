"""The third edition's twelve slots a side, in an owner's data file, a position or a log, as profiles of N5."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from opfor.engine.core.data import Field
from opfor.engine.games.infinity.army.lists import GROUP_SIZE
from opfor.engine.games.infinity.army.table import BASES, Card
from opfor.maps.errors import InputError, located
from opfor.maps.names import pick, slug

Tables = Mapping[str, Any]
_USUAL = tomllib.loads(Path(__file__).with_name("slots.toml").read_text(encoding="utf-8"))
PLAIN_SLOT = "trooper"
"""The type that every slot takes its missing stats from."""
_SPECIALISTS = {
    "no": "",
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
_NUMBERS = "points", "mov1", "mov2", "cc", "bs", "ph", "wip", "arm", "bts", "w", "base", "mimetism", "damage", "burst"
_FIELDS = {
    **{key: Field("it", high=200) for key in _NUMBERS},
    **{key: Field("it", "switch") for key in (*_SKILLS, "remote", "structure", "irregular", "character")},
    "name": Field("it", "text"),
    "weapon": Field("it", "choice", choices=("none", *_USUAL["weapon"])),
    "specialist": Field("it", "choice", choices=tuple(_SPECIALISTS)),
    "limits": Field("it", "faces", low=1, high=200),
    "mods": Field("it", "faces", low=-12, high=12),
    "ammunition": Field("it", "choice", choices=("normal", "ap", "da", "exp", "shock")),
}
_IDS = {
    section: {slug(line["name"]): name for name, line in _USUAL[section].items()} | {n: n for n in _USUAL[section]}
    for section in ("type", "weapon")
}
"""Each slot's and each weapon's id, by itself or by its printed name."""


def slot_named(text: object) -> str:
    """The slot that an id or a printed name means, such as "a2" or "Heavy Gunner", or "" if it means none."""
    return str(_IDS["type"].get(slug(str(text)), ""))


def side_of(slot: str) -> str:
    """The side that a slot is on: "a" or "b"."""
    return "b" if slot.startswith("b") else "a"


def _table(value: object) -> dict[str, Any]:
    return {slug(key).replace("-", "_"): item for key, item in value.items()} if isinstance(value, dict) else {}


def _checked(line: object, where: str) -> dict[str, Any]:
    """A line with its values in their proper types. A key that the third edition lacked is left as it is."""
    found = _table(line)
    for key in found.keys() & _FIELDS.keys():
        with located(f"{where}.{key}"):
            found[key] = _FIELDS[key].check(found[key])
    return found


def _lines(tables: Tables, section: str) -> Iterator[tuple[str, Any]]:
    """Each slot or weapon that the owner's tables give a line for. A figure of their own is neither."""
    for name, line in _table(_table(tables).get(section)).items():
        if (entry := _IDS[section].get(slug(name))) and "like" not in _table(line):
            yield entry, line


def _given(tables: Tables, section: str, entry: str) -> dict[str, Any]:
    lines = (_checked(line, f"{section}.{entry}") for name, line in _lines(tables, section) if name == entry)
    return {key: value for line in lines for key, value in line.items()}


def weapon_text(name: str, tables: Tables) -> str:
    """A weapon as a profile names it: N5's own, or, if the owner has changed it, one with their numbers."""
    if name == "none":
        return ""
    usual = _USUAL["weapon"][name] | {"ammunition": "normal"}
    if "n5" in usual and usual | _given(tables, "weapon", name) == usual:
        return str(usual["n5"])
    weapon = usual | _given(tables, "weapon", name)
    bands = " ".join(f"{limit}:{modifier:+}" for limit, modifier in zip(weapon["limits"], weapon["mods"], strict=False))
    ammunition = weapon["ammunition"].replace("normal", "n").upper()
    title = " ".join(re.sub(r"[,\[\]()]", " ", weapon["name"]).split()) or usual["name"]
    return f"{title} [B{weapon['burst']} PS{20 - weapon['damage']} {ammunition} {bands}]"


def _skills(line: Mapping[str, Any]) -> str:
    skills = [skill for key, skill in _SKILLS.items() if line.get(key)]
    skills.append(_SPECIALISTS[line.get("specialist", "no")])
    skills += [f"Mimetism (-{line['mimetism']})"] if line.get("mimetism") else []
    return ", ".join(filter(None, skills))


def _weapons(line: Mapping[str, Any], tables: Tables) -> str:
    return ", ".join(filter(None, (weapon_text(line.get("weapon", "none"), tables), line.get("melee"))))


def slot_card(slot: str, tables: Tables, changes: Mapping[str, Any] | None = None) -> Card:
    """The card of a slot, given the owner's `type` and `weapon` tables, and a position's `changes` to it."""
    line = _USUAL["type"][PLAIN_SLOT] | _given(tables, "type", PLAIN_SLOT)
    line |= {} if slot == PLAIN_SLOT else _USUAL["type"][slot] | _given(tables, "type", slot)
    line |= _checked(changes, slot)
    is_remote, has_structure = line.get("remote", False), line.get("remote") or line.get("structure", False)
    size = next((size for size in (2, 5, 7) if line["base"] <= BASES[size]), 8)
    derived = {
        "troop": "REM" if is_remote else "TAG" if has_structure else "LI",
        "s": {5: 3, 7: 4}.get(size, size) if is_remote else size,
        "hackable": has_structure,
        "skills": _skills(line),
        "weapons": _weapons(line, tables),
    }
    kept = {key: value for key, value in line.items() if key not in (*GONE, "melee")}
    return derived | kept | {"structure": has_structure}


def overlaid(*layers: Tables) -> dict[str, Any]:
    """Nested tables, each laid over those before it, however their keys are spelt."""
    found: dict[str, Any] = {}
    for key, value in ((slug(key), value) for layer in layers for key, value in layer.items()):
        below = found.get(key)
        found[key] = overlaid(below if isinstance(below, dict) else {}, value) if isinstance(value, dict) else value
    return found


def entered_sides(tables: Tables) -> list[str]:
    """The sides, "a" and "b", whose slots the owner has changed."""
    slots = [slot for slot, _ in _lines(tables, "type")]
    if PLAIN_SLOT in slots or (any(_lines(tables, "weapon")) and not slots):
        return ["a", "b"]
    return sorted(set(map(side_of, slots)))


def cards_of(side: str, tables: Tables) -> dict[str, Card]:
    """The cards of a side's slots, but for those that are worth no points, and so stay at home."""
    cards = {slot: slot_card(slot, tables) for slot in _USUAL["type"] if slot.startswith(side)}
    return {slot: card for slot, card in cards.items() if card["points"]}


def list_document(side: str, tables: Tables) -> dict[str, Any]:
    """The file of a list that has one side's slots, "a" or "b"."""
    if not (cards := [*cards_of(side, tables).values()]):
        raise InputError(f"every slot of Side {side.upper()} is worth no points, so it has no list.")
    troopers = [card | {"group": 1 + place // GROUP_SIZE} for place, card in enumerate(cards)]
    points = min(1000, sum(card["points"] for card in cards))
    return {"name": f"My Side {side.upper()}", "points": points, "trooper": troopers}


def without_slots(tables: Tables, general: Tables) -> dict[str, Any]:
    """Some of the owner's tables without the slots and their weapons, and with the rest in N5's terms.

    `general` are the tables that these are laid over.
    """
    found, everything = {}, overlaid(general, tables)
    for section, table in tables.items():
        if not isinstance(table, dict) or slug(section) not in ("type", "weapon", "rules"):
            found[section] = table
        elif slug(section) == "type":
            others = {name: line for name, line in table.items() if "like" in _table(line) or not slot_named(name)}
            found[section] = {name: migrated_line(name, line, everything) for name, line in others.items()}
        elif slug(section) == "rules":
            found[section] = migrated_rules(table)
        for name in table if slug(section) == "weapon" and isinstance(table, dict) else ():
            with located(section):
                pick("weapon", name, _IDS["weapon"])
    return found


def migrated_rules(table: Mapping[str, Any]) -> dict[str, Any]:
    """Settings with a Mine's PS in place of its Damage."""
    found = {key: value for key, value in table.items() if slug(key) != "mine-damage"}
    if "mine_damage" in (given := _table(table)) and "mine_ps" not in given:
        found["mine_ps"] = 20 - _checked({"damage": given["mine_damage"]}, "rules.mine_damage")["damage"]
    return found


def migrated_line(kind: str, line: Any, tables: Tables) -> Any:
    """The owner's line for a neutral or a figure of their own, with its weapon and switches as N5 has them."""
    like = str((given := _table(line)).get("like", ""))
    is_own = "like" in _table(_table(_table(tables).get("type")).get(slug(like).replace("-", "_")))
    if (slot := slot_named(like)) and not is_own:
        card = slot_card(slot, tables, line) | {"like": f"trooper-{side_of(slot)}"}
        return {key: value for key, value in card.items() if key != "name" or "name" in given}
    if given.keys().isdisjoint(GONE):
        return line
    whole = _USUAL["neutral"].get(slug(like or kind), {}) | _checked(line, f"type.{kind}")
    changed = {"weapons": _weapons(whole, tables)} if "weapon" in given else {}
    changed |= {"skills": _skills(whole)} if given.keys() & {*GONE} - {"weapon", "remote"} else {}
    return changed | {key: value for key, value in given.items() if key not in GONE}
