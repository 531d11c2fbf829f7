"""Infinity's army lists as the commands and the page see them."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from opfor.engine.content.armies import Armies, Army, list_key
from opfor.engine.core import PUBLIC, Option, Question
from opfor.engine.core.data import Data
from opfor.engine.games.infinity.army import building, choosing, compiling
from opfor.engine.games.infinity.army.lists import USUAL_POINTS, ArmyList, faults, from_document, places_taken
from opfor.engine.games.infinity.army.table import Card, Entry, Table, army_table, packed, refreshed_path

LIST = "list"
"""The verb of an answer that holds a whole list."""


class InfinityArmies(Armies):
    def saved(self) -> Mapping[str, Callable[[], Army]]:
        def shown(read: Callable[[], choosing.Found]) -> Army:
            return _shown(*read())

        return {name: partial(shown, read) for name, read in choosing.saved_lists(army_table()).items()}

    def factions(self) -> Mapping[str, str]:
        return {faction.slug: faction.name for faction in army_table().playable}

    def find(self, text: str, points: int = 0, seed: int = 0, likes: Mapping[str, str] | None = None) -> Army:
        army, document = choosing.find(text, table := army_table())
        more: dict[str, Any] = {"points": points} if points else {}
        if not army.groups:
            built = building.build(table, army.faction, points or army.limit or USUAL_POINTS, Random(seed))
            troopers = [{"like": e.id, "group": n} for n, group in enumerate(built.groups, 1) for e in group]
            more = {"points": built.limit, "trooper": troopers}
        if likes:
            typed = [{"entry": entry} | choosing.typed_trooper(line) for entry, line in likes.items()]
            others = [trooper for trooper in document.get("trooper", ()) if trooper.get("entry") not in likes]
            more["trooper"] = [*others, *typed]
        if more:
            army = from_document(document := {**document, **more}, table, army.name)
        return _shown(army, document)

    def setting_for(self, path: Path) -> str:
        return choosing.setting_for(path, army_table())

    def pasted_in_settings(self, data: Data) -> list[Army]:
        given = (fact.value for key, fact in data.facts.items() if key.startswith(list_key("side")))
        return [_shown(army, {"code": army.pasted}) for army in map(ArmyList.from_text, given) if army.pasted]

    def pasted_in_answer(self, question: Question, option: Option) -> list[Army]:
        given = option.args if option.do == LIST and question.key.startswith(list_key("side")) else ()
        return [_shown(army, {"code": army.pasted}) for army in map(ArmyList.from_word, given) if army.pasted]

    @property
    def table_path(self) -> Path:
        return refreshed_path()

    def table_credit(self) -> str:
        return f"{army_table().credit} Version {army_table().version}."

    def compile_table(self, files: Mapping[str, Any], *, alone: bool = False) -> bytes:
        fresh = compiling.compile_table(files)
        return packed(fresh if alone else compiling.filled_in(fresh))


def _shown(army: ArmyList, document: Mapping[str, Any]) -> Army:
    table = army_table()
    faction = table.factions[army.faction].name if army.faction in table.factions else army.faction or "No faction"
    swc, manual = sum(max(0, entry.swc) for entry in army.entries), army.manual(table)
    summary = f"{faction}, {army.points} of {army.limit} points, {swc:g} SWC, {places_taken(army.entries)} troopers"
    warnings = [*warnings_of(army, table)] if army.groups else []
    return Army(
        name=army.name or f"{army.faction or 'army'} {army.limit}",
        summary=summary if army.groups else f"{faction}, built for each game",
        groups={f"Combat Group {n}": [*map(_row, group)] for n, group in enumerate(army.groups, 1)},
        warnings=warnings,
        notes=[f"Left to you: {', '.join(manual)}."] if manual else [],
        fields={
            "faction": army.faction,
            "name": army.name,
            "points": army.points,
            "limit": army.limit,
            "swc": swc,
            "groups": [
                [{"id": e.id, "name": e.name if e.cards else None, "points": e.points} for e in group]
                for group in army.groups
            ],
            "manual": manual,
            "warnings": warnings,
            "data": {"source": PUBLIC, "version": table.version, "credit": table.credit},
        },
        document={"format": 1} | {key: value for key, value in document.items() if key != "name"},
        identity=(army.faction, army.limit, [[entry.id for entry in group] for group in army.groups])
        if "code" in document
        else army._replace(name="").to_text(),
    )


def warnings_of(army: ArmyList, table: Table) -> Iterator[str]:
    yield from (f"OpFor's data lacks the entry {entry}. A game asks what it is like." for entry in army.unknown)
    yield from (f"The list is illegal. {fault}" for fault in faults(army, table))
    yield from army.notes


def _row(entry: Entry) -> tuple[str, str, str]:
    if not entry.cards:
        return f"Unknown entry {entry.id}", "", ""
    swc = f", {'+' * (entry.swc < 0)}{abs(entry.swc):g} SWC" if entry.swc else ""
    named = len(entry.cards) > 1
    profiles = "\n".join(f"{card['name']}: " * named + _profile(card) for card in entry.cards)
    return entry.name, f"{entry.points} points{swc}", profiles


def _profile(card: Card) -> str:
    stats = " ".join(f"{stat.upper()} {card[stat]}" for stat in ("cc", "bs", "ph", "wip", "arm", "bts"))
    health = "STR" if card.get("structure") else "VITA"
    numbers = f"{card['troop']}, MOV {card['mov1']}-{card['mov2']} {stats} {health} {card['w']} S {card['s']}"
    parts = numbers, "Irregular" * bool(card.get("irregular")), card["weapons"], card["skills"]
    return " ".join(f"{part}." for part in parts if part)
