"""Troopers in users' files: a position's `profile`, and the third edition's slots in positions, missions and logs."""

from collections.abc import Iterable, Mapping
from typing import Any

from opfor.engine.content.armies import list_key
from opfor.engine.core import STAND_IN, YOURS
from opfor.engine.core.data import Fact, Field
from opfor.engine.games.infinity.army import choosing, slots
from opfor.engine.games.infinity.army.lists import ArmyList
from opfor.engine.games.infinity.army.profiles import PLAIN, without_secrets
from opfor.engine.games.infinity.army.table import Card, Entry, army_table
from opfor.engine.games.infinity.army.weapons import split_list
from opfor.engine.games.infinity.rules import core
from opfor.maps.errors import InputError, located
from opfor.maps.names import slug

_CARD_KEYS = *PLAIN, "points", "group", "structure", "hackable", "cube", "irregular", "character", "unit", "becomes"
_OLD_TRACKERS = "order", "wounds-due", "dodged", "posts", "out-of-reach", "set-off-at"
"""What the third edition's rules kept of an order that was under way."""


def _by_key(table: Mapping[str, Any]) -> dict[str, Any]:
    return {slug(key).replace("-", "_"): value for key, value in table.items()}


# Positions


def complete_position(document: Mapping[str, Any]) -> Mapping[str, Any]:
    owners = choosing.owners_slots(str(document["mission"]).rpartition("/")[2])
    numbers = _by_key(document).get("numbers")
    tables, found = slots.overlaid(owners, numbers if isinstance(numbers, dict) else {}), dict(document)
    rosters: dict[str, dict[str, Card]] = {}
    for key, value in document.items():
        if slug(key) == "figure" and isinstance(value, list) and all(isinstance(line, dict) for line in value):
            read = [_figure(line, tables, number) for number, line in enumerate(value, 1)]
            found[key] = [line for line, _ in read]
            for line, card in (pair for pair in read if pair[1]):
                rosters.setdefault(core.roster_name(line["type"]), {})[str(line.get("id")).strip()] = card
        elif slug(key) == "numbers" and isinstance(value, dict):
            with located(key):
                found[key] = slots.without_slots(value, owners)
        elif slug(key) == "rules" and isinstance(value, dict):
            found[key] = slots.migrated_rules(value)
    key = next((key for key in found if slug(key) == "notes"), "notes")
    if rosters and isinstance(notes := found.get(key, {}), dict):
        given = {name: cards if isinstance(cards := notes.get(name), dict) else {} for name in rosters}
        found[key] = notes | {name: given[name] | cards for name, cards in rosters.items()}
    return found


def _figure(written: Mapping[str, Any], tables: slots.Tables, number: int) -> tuple[Mapping[str, Any], Card]:
    """A figure's table with its Open Information and, if it has a profile or is a slot, its whole card."""
    line = _by_key(written)
    kind, name = str(line.get("type", "")), str(line.get("id", ""))
    with located(f"figure {number}" + f" ({name})" * bool(name)):
        if "profile" in line:
            with located("profile"):
                card = army_table().profile(Field("it", "text", longest=200).check(line.pop("profile"))).cards[0]
            side = slug(kind)[-1] if slug(kind) in core.TROOPER.values() else _side_of(line)
        elif (slot := slots.slot_named(kind)) and not _is_owners(kind, tables):
            card = slots.slot_card(slot, tables, {key: value for key, value in line.items() if key != "name"})
            line, side = {key: value for key, value in line.items() if key not in slots.GONE}, slots.side_of(slot)
        else:
            return _with_its_marker(slots.migrated_line(kind, dict(written), tables)), {}
        card = {key: (card | line)[key] for key in _CARD_KEYS if key in card | line} | {"name": card["name"]}
        card["title"], card["skills"] = line.get("name", f"{card['name']} {name.upper()}"), str(card["skills"])
        marks = line["marks"] if isinstance(line.get("marks"), dict) else {}
        is_a_marker = Field("marker", "count").check(line.get(core.MARKER) or marks.get(core.MARKER) or 0)
    shown = _as_a_marker(card, name) if is_a_marker else without_secrets(card) | {"name": card["title"]}
    others = {key: value for key, value in line.items() if key not in ("name", *_CARD_KEYS) or key == "group"}
    return shown | others | {"type": f"trooper-{side}"}, card


def _as_a_marker(card: Card, figure_id: str) -> Card:
    mimetism = [skill for skill in split_list(card["skills"]) if skill.startswith("Mimetism")]
    size = {key: card[key] for key in ("s", "base")}
    return size | {"name": f"Camouflage Marker {figure_id.upper()}", "skills": "".join(mimetism[:1])}


def _is_owners(kind: str, tables: slots.Tables) -> bool:
    line = tables["type"].get(slug(kind)) if isinstance(tables.get("type"), dict) else None
    return isinstance(line, dict) and "like" in line


def _side_of(line: Mapping[str, Any]) -> str:
    side = slug(str(line["side"]))[-1:] if "side" in line else slug(str(line.get("id", "")))[:1]
    if side not in ("a", "b"):
        raise InputError('say whose it is: give it an id such as a1 or b1, or side = "side-b".')
    return side


def _with_its_marker(line: Mapping[str, Any]) -> Mapping[str, Any]:
    """A Mine that the third edition marked as Discovered is one that is no Marker."""
    given = _by_key(line)
    marks = _by_key(given["marks"]) if isinstance(given.get("marks"), dict) else {}
    if "discovered" not in given | marks:
        return line
    is_found = Field("discovered", "count").check(given.pop("discovered", 0) or marks.pop("discovered", 0))
    return given | {"marks": marks | {"marker": int(not is_found)}}


# Missions


def slot_types(names: Iterable[str]) -> dict[str, Fact]:
    """A type for each slot that an owner's mission names."""
    tables = choosing.owners_slots()
    named = [slot for name in names if (slot := slots.slot_named(name)) and not _is_owners(name, tables)]
    cards = {slot: slots.slot_card(slot, tables) | {"like": f"trooper-{slots.side_of(slot)}"} for slot in named}
    return {f"type.{slot}.{key}": Fact(value, YOURS) for slot, card in cards.items() for key, value in card.items()}


# Logs


def migrate_facts(facts: Mapping[str, Fact]) -> Mapping[str, Fact]:
    """The facts of a log of the third edition, in which each slot stays a type, with its profile in N5's terms."""
    if "weapon.combi-rifle.name" not in facts:
        return facts
    tables: dict[str, dict[str, dict[str, Any]]] = {"type": {}, "weapon": {}}
    found = {}
    for name, fact in facts.items():
        section, *parts = name.split(".")
        if section in tables:
            tables[section].setdefault(parts[0], {})[parts[1]] = fact.value
        elif name == "rules.mine_damage":
            found["rules.mine_ps"] = fact._replace(value=20 - fact.value)
            found["type.mine.weapons"] = fact._replace(value=f"Shock Mine (PS={max(0, 20 - fact.value)})")
        else:
            found[name] = fact
    lines, plain = tables["type"], {"type": {slots.PLAIN_SLOT: tables["type"][slots.PLAIN_SLOT]}}
    tables = plain | {"weapon": tables["weapon"]}
    cards = {}
    for kind, line in lines.items():
        sources = {key: facts[f"type.{kind}.{key}"].source for key in line}
        if line.get("side") != "neutral":
            card = slots.slot_card(slots.PLAIN_SLOT, tables, line) | {"group": 1}
            cards[kind] = card = {key: value for key, value in card.items() if key != "like"}
            usual = YOURS if YOURS in sources.values() else STAND_IN
        else:
            own = {key: value for key, value in line.items() if sources[key] is YOURS}
            card, usual = slots.migrated_line(kind, own, tables), YOURS
        found |= {f"type.{kind}.{key}": Fact(value, sources.get(key, usual)) for key, value in card.items()}
    return found | {list_key(f"side-{side}"): Fact(_list_of(side, cards).to_text(), YOURS) for side in "ab"}


def _list_of(side: str, cards: Mapping[str, Any]) -> ArmyList:
    """A side's slots as a list, for a game that has yet to deploy them. Each keeps its id."""
    own = {kind: card for kind, card in cards.items() if slots.slot_named(kind) == kind and kind.startswith(side)}
    entries = [
        Entry("", card["name"], card["name"], card["points"], 0, 0, (card | {"id": slot},))
        for slot, card in own.items()
        if card["points"]
    ]
    return ArmyList("", "its slots", sum(entry.points for entry in entries), (tuple(entries),) * bool(entries))


def migrate_world(stored: dict[str, Any]) -> None:
    """Drop the order that was under way, and put the numbers that were changed during the game in N5's terms."""
    for name in _OLD_TRACKERS:
        stored.get("values", {}).pop(name, None)
    changed = stored.get("data", {})
    for name in list(changed):
        entry, _, key = name.rpartition(".")
        if name == "rules.mine_damage":
            value, source = changed.pop(name)
            changed["rules.mine_ps"] = 20 - value, source
        elif name.startswith("weapon.") or (name.startswith("type.") and key in slots.GONE):
            value, source = changed.pop(name)
            changed |= (
                {f"{entry}.weapons": (f"{slots.weapon_text(value, {})}, CC Weapon", source)} if key == "weapon" else {}
            )
