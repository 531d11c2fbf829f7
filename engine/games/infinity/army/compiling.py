"""Making OpFor's table of profiles and weapons from the files of Corvus Belli's Infinity Army. Only numbers and names
are kept."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from opfor.engine.games.infinity.army.profiles import Profile
from opfor.engine.games.infinity.army.table import Table, army_table, bundled_table
from opfor.maps.errors import InputError

CREDIT = "Profiles and weapons are from Infinity Army, by Corvus Belli S.L., whose game Infinity is."
Json = Mapping[str, Any]
_Names = Mapping[str, Mapping[int, str]]

_CENTIMETRES = 2.5
_CUBE, _CUBE_2, _HACKABLE = 1, 20, 21
_SPELLINGS = {
    "Continous": "Continuous",
    "Immbolized": "Immobilized",
    "Comms. Attack": "Comms Attack",
    "Antimaterial": "Anti-materiel",
    "Anti-Material": "Anti-materiel",
    "Anti-Materiel": "Anti-materiel",
    "Ad. Launcher": "Adhesive Launcher",
    "Combi R.": "Combi Rifle",
    "Cybermines": "Cybermine",
    "Gizmokit": "GizmoKit",
    "Technical Weapon": "BS Weapon (WIP)",
    "Firewall -6": "UPGRADE: Firewall (-6)",
    "+1 B)": "+1B)",
    "º": "",
}
_INITIALS = {"TAG", "FTO", "REM", "EVO", "SAS", "MSV", "CSU", "II", "III"}
_PROGRAMS = {
    "Carbonite": ("DA", "BTS", 2, ("Non-lethal", "State: IMM-B", "Target (Hackable)")),
    "Oblivion": ("AP", "BTS/2", 1, ("Non-lethal", "State: Isolated", "Target (Hackable)")),
    "Spotlight": ("AP", "BTS/2", 1, ("Non-lethal", "State: Targeted")),
    "Total Control": ("DA", "BTS", 2, ("Non-lethal", "State: Possessed", "Target (TAG)")),
    "Trinity": ("N", "BTS", 1, ("Target (Hacker)",)),
}
"""What the Army data gives only in prose for each attack program: its ammunition, its saves and its traits."""


def compile_table(files: Mapping[str, Json]) -> dict[str, Any]:
    """The table, from Army's files by their names: the general one, and one for each faction's slug or id."""
    general = (file for file in files.values() if isinstance(file, dict) and file.keys() >= {"factions", "weapons"})
    if not (army := next(general, None)):
        raise InputError("has no army.json, which is Infinity Army's file of factions and weapons.")
    try:
        fields = _compile(army, files)
        _read_it_all(Table(fields))
    except InputError:
        raise
    except (KeyError, TypeError, ValueError, AttributeError, IndexError) as error:
        raise InputError(f"these are not laid out as Infinity Army's files are ({error!r:.80}).") from None
    return fields


def _read_it_all(table: Table) -> None:
    """Raise now whatever a game would raise on reading one of the profiles."""
    entries = {entry.id: entry for faction in table.factions.values() for entry in faction.entries.values()}
    for card in (card for entry in entries.values() for card in entry.cards):
        Profile(card, table.chart)


def filled_in(fresh: Json) -> dict[str, Any]:
    """A table with the factions and weapons that it lacks, as the one in use has them."""
    try:
        old = army_table().fields
    except InputError:
        old = bundled_table().fields
    units, factions = list(fresh["units"]), dict(fresh["factions"])
    for name, faction in old["factions"].items():
        if name not in factions:
            own = [[len(units) + number, most] for number, (_, most) in enumerate(faction["units"])]
            units += [old["units"][index] for index, _ in faction["units"]]
            factions[name] = faction | {"units": own}
    return {**fresh, "weapons": old["weapons"] | fresh["weapons"], "factions": factions, "units": units}


def _compile(army: Json, given: Mapping[str, Json]) -> dict[str, Any]:
    units, factions = dict[str, int](), dict[str, Any]()
    files = {each["slug"]: given.get(each["slug"]) or given.get(str(each["id"]), {}) for each in army["factions"]}
    listed = {faction["slug"]: faction for faction in army["factions"] if files[faction["slug"]].get("units")}
    if not listed:
        raise InputError("has no faction's file. Each is named after its slug or its id, as in nomads.json.")
    names = _names(army, [files[name] for name in listed])
    for name, faction in listed.items():
        own = files[name]
        factions[name] = {
            "id": faction["id"],
            "name": _tidy(faction["name"]),
            "reinforcements": own.get("reinforcements"),
            "units": [
                [units.setdefault(json.dumps(_unit(unit, names)), len(units)), _availability(unit)]
                for unit in own["units"]
            ],
            "exclusive": [
                [rule["max"], [unit["unit"] for unit in rule["units"]]]
                for rule in own.get("relations") or ()
                if rule.get("max") and all(unit.keys() == {"unit"} for unit in rule["units"])
            ],
            "fireteams": _fireteams(own.get("fireteamChart") or {}),
        }
    versions = [files[name]["version"] for name in listed]
    return {
        "format": 1,
        "version": max(versions, key=versions.count),
        "credit": CREDIT,
        "weapons": _weapons(army),
        "factions": factions,
        "units": [json.loads(unit) for unit in units],
    }


def _tidy(text: str) -> str:
    text = " ".join(text.split())
    for wrong, right in _SPELLINGS.items():
        text = text.replace(wrong, right)
    return text


def _title(name: str) -> str:
    """A name with its words in capitals, such as "FUSILIER", put in title case."""
    return re.sub(r"[^\W\d_]{2,}", lambda w: w[0].title() if w[0].isupper() and w[0] not in _INITIALS else w[0], name)


def _names(army: Json, factions: list[Json]) -> _Names:
    names: dict[str, dict[int, str]] = {kind: {} for kind in ("skills", "equip", "weapons", "extras", "type")}
    for source in (army | {"equip": army["equips"]}, *(faction["filters"] for faction in factions)):  # type: ignore[operator]
        for kind, known in names.items():
            for item in source.get(kind, ()):
                name = item["name"]
                if item.get("type") == "DISTANCE":
                    name = f'{"+" * name.startswith("+")}{float(name) / _CENTIMETRES:g}"'
                known[item["id"]] = _tidy(name)
    return names


def _items(holder: Json, kind: str, names: _Names) -> Iterator[tuple[str, list[str]]]:
    for item in holder.get(kind) or ():
        if item.get("id") in names[kind]:
            yield names[kind][item["id"]], [names["extras"][extra] for extra in item.get("extra") or ()]


def _skills(holder: Json, names: _Names) -> list[str]:
    """Skills and equipment, with an entry for each thing that stands in brackets after one."""
    found = []
    for name, extras in (*_items(holder, "skills", names), *_items(holder, "equip", names)):
        upgrades = [extra.partition(": ")[2] for extra in extras if extra.startswith("UPGRADE")]
        upgrades += [extra for extra in extras if name == "Hacker" and not extra.startswith("UPGRADE")]
        found += [name] if upgrades or not extras else [f"{name} ({extra})" for extra in extras]
        found += [f"Upgrade: {part}" for upgrade in upgrades for part in upgrade.split(", ")]
    return found


def _carried(holder: Json, names: _Names) -> list[str]:
    weapons = _items(holder, "weapons", names)
    return [name + f" ({', '.join(extras)})" * bool(extras) for name, extras in weapons]


def _profile(profile: Json, names: _Names) -> dict[str, Any]:
    first, second = (max(0, round(centimetres / _CENTIMETRES)) for centimetres in profile["move"] or (0, 0))
    return {
        "name": _title(_tidy(profile["name"])),
        "troop": names["type"].get(profile["type"], "LI"),
        "mov1": first,
        "mov2": second,
        **{stat: max(0, profile[stat]) for stat in ("cc", "bs", "ph", "wip", "arm", "bts", "w", "s")},
        "structure": profile["str"],
        "hackable": _HACKABLE in profile["chars"],
        "cube": _CUBE in profile["chars"] or _CUBE_2 in profile["chars"],
        "skills": _skills(profile, names),
        "weapons": _carried(profile, names),
    }


def _option(option: Json, names: _Names) -> dict[str, Any]:
    orders = {order["type"] for order in option.get("orders") or ()}
    found = {
        "name": _title(_tidy(option["name"])),
        "points": option["points"],
        "swc": -float(option["swc"]) if option["swc"].startswith("+") else float(option["swc"].strip("-") or 0),
        "irregular": "IRREGULAR" in orders,
        "disabled": option.get("disabled"),
        "skills": _skills(option, names),
        "weapons": _carried(option, names),
        "includes": [[part["group"], part["option"]] for part in option["includes"] for _ in range(part.get("q", 1))],
    }
    return {key: value for key, value in found.items() if value}


def _unit(unit: Json, names: _Names) -> dict[str, Any]:
    groups = {
        str(group["id"]): {
            "profiles": [_profile(profile, names) for profile in group["profiles"][:2]],
            "options": {str(option["id"]): _option(option, names) for option in group["options"]},
        }
        for group in unit["profileGroups"]
    }
    whole = {"profiles": [], "options": {str(option["id"]): _option(option, names) for option in unit["options"]}}
    return {"id": unit["id"], "slug": unit["slug"], "name": _tidy(unit["isc"]), "groups": {"0": whole, **groups}}


def _availability(unit: Json) -> dict[str, int]:
    groups = {str(group["id"]): group["profiles"][0]["ava"] for group in unit["profileGroups"]}
    return {"0": next(iter(groups.values())), **groups}


def _fireteams(chart: Json) -> dict[str, Any]:
    teams = [
        {
            "types": [kind.lower() for kind in team["type"]],
            "wildcards": "No Wildcards" not in (team.get("obs") or ""),
            "units": [
                [
                    unit["slug"],
                    unit["min"],
                    unit["max"],
                    bool(unit.get("required")),
                    _tidy(f"{unit['name']} {unit.get('comment') or ''}"),
                ]
                for unit in team["units"]
            ],
        }
        for team in chart.get("teams", ())
    ]
    return {"most": {kind.lower(): most for kind, most in chart.get("spec", {}).items()}, "teams": teams}


def _number(text: object) -> int:
    return int(found[0]) if (found := re.match(r"[+-]?\d+", str(text))) else 0


def _weapons(army: Json) -> dict[str, list[dict[str, Any]]]:
    """Each weapon's modes, with those of the attack programs."""
    ammunition, chart = {kind["id"]: kind["name"] for kind in army["ammunitions"]}, dict[str, list[dict[str, Any]]]()
    for weapon in army["weapons"]:
        bands = sorted((band["max"], band["mod"]) for band in (weapon.get("distance") or {}).values() if band)
        chart.setdefault(_tidy(weapon["name"]), []).append(
            {
                "mode": _tidy(weapon.get("mode") or "").removesuffix(" Mode"),
                "burst": _number(weapon.get("burst")),
                "ps": _number(weapon.get("damage")),
                "ammunition": ammunition.get(weapon.get("ammunition"), ""),
                "save": (weapon.get("saving") or "").strip("-*"),
                "saves": _number(weapon.get("savingNum")),
                "traits": [_tidy(trait) for trait in weapon.get("properties") or () if not trait.startswith("[")],
                "bands": [[round(limit / _CENTIMETRES), _number(modifier)] for limit, modifier in bands],
            }
        )
    for program in army["hack"]:
        if (name := _tidy(program["name"])) in _PROGRAMS:
            kind, save, saves, traits = _PROGRAMS[name]
            numbers = {"burst": program["burst"], "ps": program["damage"], "modifier": program["attack"]}
            shared = ["Program", "Comms Attack", "No LoF", "BS Weapon (WIP)"]
            mode = {"ammunition": kind, "save": save, "saves": saves, "traits": [*shared, *traits]}
            chart[name] = [mode | {key: _number(text) for key, text in numbers.items()}]
    return chart
