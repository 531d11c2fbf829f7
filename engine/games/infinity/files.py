"""Troopers in users' files: a position's `profile`, and the slots of format 1 in positions, missions and logs."""

from collections.abc import Iterable, Mapping
from typing import Any

from opfor.engine.core import YOURS
from opfor.engine.core.data import Fact
from opfor.engine.games.infinity.army import choosing, slots
from opfor.engine.games.infinity.army.profiles import PLAIN
from opfor.engine.games.infinity.army.table import army_table
from opfor.maps.errors import located
from opfor.maps.names import slug

_STATS = *PLAIN, "points", "structure", "hackable", "cube", "irregular", "character"


def _trooper_type(slot: str) -> str:
    return f"trooper-{slug(slot)[0]}"


def complete_position(document: Mapping[str, Any]) -> Mapping[str, Any]:
    tables = {key: document[key] for key in document if slug(key) in ("figure", "numbers", "rules")}
    found = dict(document)
    numbers: Any = next((table for key, table in tables.items() if slug(key) == "numbers"), {})
    given = slots.overlaid(choosing.owners_slots(str(document["mission"]).rpartition("/")[2]), numbers)
    for key, table in tables.items():
        if slug(key) == "figure" and isinstance(table, list):
            found[key] = [
                _figure(line, given, n) if isinstance(line, dict) else line for n, line in enumerate(table, 1)
            ]
        elif isinstance(table, dict):
            found[key] = (
                slots.without_slots(table) if slug(key) == "numbers" else slots.without_slots({"rules": table})["rules"]
            )
    return found


def _figure(written: Mapping[str, Any], tables: slots.Tables, number: int) -> Mapping[str, Any]:
    line = {slug(key).replace("-", "_"): value for key, value in written.items()}
    if "profile" in line:
        with located(f"figure {number}: profile"):
            card = army_table().profile(str(line.pop("profile"))).cards[0]
        line = {"type": _trooper_type(str(line.get("side", ""))[-1:] or str(line.get("id", "a")))} | line
    elif slots.is_slot(line.get("type")):
        with located(f"figure {number}"):
            card = slots.slot_card(
                slug(line["type"]), tables, {key: value for key, value in line.items() if key != "name"}
            )
        line = {key: value for key, value in line.items() if key not in slots.GONE} | {
            "type": _trooper_type(line["type"])
        }
    else:
        return {key: value for key, value in written.items() if slug(key) != "discovered"} | (
            {"marks": {"marker": 0}} if line.get("discovered") else {}
        )
    return (
        {key: card[key] for key in _STATS if key in card}
        | {"name": f"{card['name']} {str(line.get('id', '')).upper()}"}
        | line
    )


def slot_types(names: Iterable[str]) -> dict[str, Fact]:
    """A type for each slot that an owner's mission names."""
    tables = choosing.owners_slots()
    cards = {slug(name): slots.slot_card(slug(name), tables, {}) for name in names if slots.is_slot(name)}
    return {
        f"type.{slot}.{key}": Fact(value, YOURS)
        for slot, card in cards.items()
        for key, value in (card | {"like": _trooper_type(slot)}).items()
    }


def migrate_facts(facts: Mapping[str, Fact]) -> Mapping[str, Fact]:
    """The facts of a log of the third edition, in which each slot stays a type, with its profile in N5's terms."""
    if "type.trooper.name" not in facts:
        return facts
    tables: dict[str, dict[str, dict[str, Any]]] = {"type": {}, "weapon": {}}
    for (section, entry, key), fact in (
        (name.split("."), fact) for name, fact in facts.items() if name.startswith(("type.", "weapon."))
    ):
        tables[section].setdefault(entry, {})[key] = fact.value
    found = {
        name: fact for name, fact in facts.items() if not name.startswith(("type.", "weapon.", "rules.mine_damage"))
    }
    if damage := facts.get("rules.mine_damage"):
        found["rules.mine_ps"] = damage._replace(value=20 - damage.value)
    for kind, line in tables["type"].items():
        like = line.get("like", "")
        if slots.is_slot(kind) or slots.is_slot(like):
            slot = kind if slots.is_slot(kind) else like
            card = slots.slot_card(slot, tables, line) | {
                "group": 1,
                "side": f"side-{slot[0]}",
                "glyph": line.get("glyph", "T"),
            }
            source = facts[f"type.{kind}.name"].source
            found |= {f"type.{kind}.{key}": Fact(value, source) for key, value in card.items()}
        elif kind != "trooper":
            own = {key: facts[f"type.{kind}.{key}"] for key in line if key not in slots.GONE}
            found |= {f"type.{kind}.{key}": fact for key, fact in own.items() if fact.source is YOURS}
    return found


def migrate_world(stored: dict[str, Any]) -> None:
    """Drop the order that was under way, as the third edition's rules kept it."""
    for name in ("order", "wounds-due", "dodged", "posts", "out-of-reach", "set-off-at"):
        stored.get("values", {}).pop(name, None)
