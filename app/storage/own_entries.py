"""Adding the owner's own figures and cards to their numbers, and taking them out again."""

import re
from collections.abc import Sequence

from opfor.app.storage.numbers import editing_numbers
from opfor.engine.content import catalogue
from opfor.engine.content.data_files import DataFile, Edit, whole_game
from opfor.engine.content.mission import Mission
from opfor.engine.content.own_entries import id_for
from opfor.engine.core.data import ENTRY_FIELDS, Data
from opfor.maps.errors import InputError
from opfor.maps.names import pick, same_name


def copy(mission: Mission, entry: str, name: str) -> str:
    """Add an entry that is like another, such as "type.guard", and return it. A card goes once into the deck."""
    game, name = mission.game, ENTRY_FIELDS["name"].check(name)
    with editing_numbers(game) as edit:
        data = mission.data.with_facts(edit.file.facts(mission))
        everything = whole_game(game).with_facts(edit.file.general_facts(game))
        section, model = _named(data, entry)
        new = id_for(name)
        for known in (data, everything):
            if any(new == e or same_name(name, known[f"{section}.{e}.name"]) for e in known.entries(section)):
                raise InputError(f"there is already one called {name}. Give the copy another name.")
        where = () if everything.under(entry) else ("mission", [mission.name, *edit.file.tables_of(mission)][-1])
        edits: list[Edit] = [((*where, section, new), {"like": model, "name": name})]
        for part in _parts(data, game.parts, section, model):
            title = f"{name}, {data[f'{game.parts}.{part}.name'].rpartition(', ')[2]}"[-40:].strip()
            edits.append(((*where, game.parts, new + part.removeprefix(model)), {"like": part, "name": title}))
        edit.edit(edits)
        edit.file.facts(mission)  # says what is wrong, if anything is
        if section == "card" and game.most_in_deck(data, model):
            edit.set(mission, edit.file.changes_for(mission, {f"deck.{new}": 1}))
    return f"{section}.{new}"


def remove(mission: Mission, entry: str) -> list[Edit]:
    """Take out an own entry, unless something still needs it. Return what `restore` needs to bring it back."""
    game = mission.game
    with editing_numbers(game) as edit:
        data = mission.data.with_facts(edit.file.facts(mission))
        section, own = _named(data, entry)
        if not data.is_owners(section, own):
            raise InputError(f"{data[f'{entry}.name']} comes with OpFor, so it cannot be removed.")
        missions = [other for other in catalogue.missions() if other.game is game]
        if users := [name for other in missions for name in _needing(other, edit.file, section, own)]:
            raise InputError(f"{users[0]} needs {data[f'{entry}.name']}. Change or remove that first.")
        removed = edit.file.about(mission, section, own)
        for part in _parts(data, game.parts, section, own):
            removed += edit.file.about(mission, game.parts, part)
        edit.edit([(keys, None) for keys, _ in removed])
        edit.file.facts(mission)
    return removed


def restore(mission: Mission, removed: Sequence[Edit]) -> None:
    """Undo `remove`, unless another entry has taken the name since."""
    with editing_numbers(mission.game) as edit:
        if any(edit.file.has(keys) for keys, _ in removed):
            raise InputError("you have added another of that name since, so it was not brought back.")
        edit.edit(removed)
        mission.setup(facts=edit.file.facts(mission))


def _named(data: Data, entry: str) -> tuple[str, str]:
    known = [f"{section}.{name}" for section in data.sections() for name in data.entries(section)]
    section, name = pick("figure or card", entry, known).split(".")
    return section, name


def _parts(data: Data, parts: str, section: str, kind: str) -> list[str]:
    """The entries that belong to a type, such as a commando's stances."""
    return [part for part in data.entries(parts) if section == "type" and re.fullmatch(rf"{re.escape(kind)}-\d", part)]


def _needing(mission: Mission, file: DataFile, section: str, entry: str) -> list[str]:
    """The names of whatever needs an own entry in a mission: the mission itself, a copy, or a card that names it."""
    if mission.data.is_owners(section, entry):
        return [f"Your mission {mission.title}"]
    try:
        data = mission.setup(facts=file.facts(mission)).data
    except InputError:  # that mission's table is to be mended anyway
        return []
    users = [f"{section}.{other}" for other in data.owners(section) if data[f"{section}.{other}.like"] == entry]
    for card in data.entries("card") if section == "type" else ():
        if any(entry in (effect.get("type"), *effect.get("types", ())) for effect in data[f"card.{card}.effects"]):
            users.append(f"card.{card}")
    return [data[f"{user}.name"] for user in users]
