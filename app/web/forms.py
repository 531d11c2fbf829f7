"""The routes for the owner's numbers and cards, and for packs."""

from typing import Annotated, Any, NotRequired

from fastapi import FastAPI, Response
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from opfor.ai.own_trees import check_own_trees
from opfor.app.storage import own_entries, packs
from opfor.app.storage.numbers import editing_numbers
from opfor.app.web import naming, prompts, replies
from opfor.app.web.guard import UPLOADS
from opfor.app.web.routing import NamedMission, Upload
from opfor.engine.content.mission import Mission
from opfor.engine.content.overrides import checked
from opfor.engine.content.owner import own_files, read_data_file, with_trees
from opfor.engine.content.rosters import NONE
from opfor.engine.core import YOURS
from opfor.engine.core.data import Data
from opfor.maps.errors import InputError, located
from opfor.maps.names import pick

_HEADINGS = {
    "type": "Stat lines",
    "card": "Cards",
    "die": "Dice",
    "ability": "Abilities",
    "weapon": "Weapons",
    "rules": "Settings",
}
_COPIED = "copied"
"""In place of a source, for a value that an own entry takes from the one that it is like."""


class Form(TypedDict):
    """`entry` is such as "type.ID", or "" for the settings. `like` names the model of one that the owner added."""

    section: str
    title: str
    fields: list[replies.Setting]
    entry: str
    like: str
    renamed: bool
    copyable: bool


class FormsPage(replies.Vocabulary):
    """`spare` has the name of each card that the deck lacks and could hold, by the key for its copies."""

    title: str
    forms: list[Form]
    spare: dict[str, str]
    problem: NotRequired[str]


class EnteredValue(BaseModel):
    key: str
    value: Any
    """None goes back to the bundled value."""
    shown: Any = None
    """The value that the page was showing. If it is given and another is stored, nothing is changed."""


class NamedEntry(BaseModel):
    entry: str
    name: str = ""
    """The name for a copy of it."""


class Removed(BaseModel):
    removed: list[tuple[Annotated[tuple[str, ...], Field(min_length=2)], dict[str, Any] | int]]


def add_forms(app: FastAPI) -> None:
    @app.get("/api/missions/{game}/{name}/data")
    def forms(mission: NamedMission) -> FormsPage:
        return _forms(mission)

    @app.post("/api/missions/{game}/{name}/data")
    def enter(mission: NamedMission, body: EnteredValue) -> FormsPage:
        with editing_numbers(mission.game) as edit:
            data = mission.data.with_facts(edit.file.facts(mission))
            listed = [
                key for _, entry, keys in _entries(mission, data) for key in (*keys, *[f"{entry}.name"] * bool(entry))
            ]
            key = pick("key", body.key, dict.fromkeys([*listed, *_spare(mission, data)]))
            if "shown" in body.model_fields_set and body.shown != _shown(data, key):
                raise InputError(f"{data.label(key)} had been changed elsewhere, and stays as it is now shown.")
            value = None if body.value is None else checked(data.field(key), body.value)
            edit.set(mission, edit.file.changes_for(mission, {key: value}))
            facts = edit.file.facts(mission)
            if value is not None:  # an effect must name things that exist, and a tree must suit its figure
                check_own_trees(mission.setup(facts=with_trees(mission, facts) if key.endswith(".tree") else facts))
        return _forms(mission)

    @app.post("/api/missions/{game}/{name}/data/copy")
    def copy(mission: NamedMission, body: NamedEntry) -> str:
        """Returns the new entry."""
        return own_entries.copy(mission, body.entry, body.name)

    @app.post("/api/missions/{game}/{name}/data/remove")
    def remove(mission: NamedMission, body: NamedEntry) -> dict[str, Any]:
        """Returns what `restore` takes to undo it."""
        return {"removed": own_entries.remove(mission, body.entry)}

    @app.post("/api/missions/{game}/{name}/data/restore")
    def restore(mission: NamedMission, body: Removed) -> FormsPage:
        own_entries.restore(mission, body.removed)
        return _forms(mission)

    @app.get("/api/pack")
    def export() -> Response:
        headers = {"content-disposition": 'attachment; filename="opfor-pack.zip"'}
        return Response(packs.export_pack(), media_type="application/zip", headers=headers)

    @app.get("/api/pack/left-out")
    def left_out() -> list[str]:
        return packs.survey().left_out

    @app.post(f"{UPLOADS}pack")
    def upload(raw: Upload, name: str = "", replace: bool = False, game: str | None = None) -> list[str]:
        """`name` is the file's, which says what kind it is. `game` is the one that stat lines are for."""
        with located(name or "That file"):
            return packs.import_file(raw, name, replace=replace, game=game)


def _entries(mission: Mission, data: Data) -> list[tuple[str, str, list[str]]]:
    """Each form that the mission uses: its section, its entry and its keys."""
    used = {"type": mission.spec.roster or data.entries("type"), "card": []} | mission.spec.uses
    used["card"] = [*used["card"], *data.under("deck")]
    found = []
    for section in sorted(data.sections(), key=lambda section: section == "rules"):
        names, entries = data.field_names(section), data.entries(section)
        for entry in data.with_owners(section, used.get(section, entries)):
            line = data.under(prefix := f"{section}.{entry}")
            shared = "like" in line and not data.is_owners(section, entry)
            keys = [f"{prefix}.{name}" for name in names if name in line or not shared]
            found.append((section, prefix, [*_placing_keys(mission, data, section, entry), *keys]))
        if not entries:
            found.append((section, "", [f"{section}.{name}" for name in names if name in data.under(section)]))
    return found


def _placing_keys(mission: Mission, data: Data, section: str, entry: str) -> list[str]:
    """The keys that say how an entry comes into this mission, and who gives it orders."""
    game, prefix, own = mission.game, f"{section}.{entry}", data.is_owners(section, entry)
    figure = own and section == "type"
    offered = {
        f"deck.{entry}": section == "card" and game.most_in_deck(data, entry),
        f"{prefix}.replaces": own and game.replaceable(mission.spec, data, section, entry),
        f"{prefix}.joins": figure and game.may_join(mission.spec, data, entry),
        f"{prefix}.tree": figure and (f"{prefix}.tree" in data.facts or own_files("policies")),
    }
    return [key for key, applies in offered.items() if applies]


def _spare(mission: Mission, data: Data) -> dict[str, str]:
    listed = {entry for _, entry, _ in _entries(mission, data)}
    cards = (card for card in data.entries("card") if f"card.{card}" not in listed)
    return {f"deck.{card}": data[f"card.{card}.name"] for card in cards if mission.game.most_in_deck(data, card)}


def _shown(data: Data, key: str) -> Any:
    """The value in force. A stat that a line lacks is off or 0 where it can be, and otherwise blank."""
    if key in data.facts:
        return data[key]
    if key.endswith((".replaces", ".tree")):
        return NONE
    field = data.field(key)
    return False if field.kind == "switch" else 0 if field.kind == "number" and field.low <= 0 else ""


def _control(mission: Mission, data: Data, key: str) -> replies.Field:
    field, (section, entry, *_) = prompts.field(data, key), key.split(".")
    if section == "deck":
        return {**field, "high": mission.game.most_in_deck(data, entry)}
    if key.endswith(".replaces"):
        labels = {NONE: "Nothing", **mission.game.replaceable(mission.spec, data, section, entry)}
    elif key.endswith(".tree"):
        labels = {NONE: "The usual one", **{path.stem: path.stem for path in own_files("policies")}}
    else:
        return field
    return {**field, "kind": "choice", "choices": list(labels), "labels": labels}


def _forms(mission: Mission) -> FormsPage:
    """If the owner's numbers cannot be read there are no forms, since they could not show what is stored."""
    page: FormsPage = {
        "title": mission.title,
        "forms": [],
        "names": {},
        "effects": {},
        "spare": {},
    }
    try:
        data = mission.data.with_facts(given := read_data_file(mission.game).facts(mission))
    except InputError as error:
        return {**page, "problem": str(error)}

    def setting(key: str) -> replies.Setting:
        copied = data.source(key) is YOURS and key not in given and key.count(".") == 2
        source = _COPIED if copied else data.source(key)
        return {**_control(mission, data, key), "name": key, "value": _shown(data, key), "source": source}

    for section, entry, keys in _entries(mission, data):
        line, own = data.under(entry), data.source(f"{entry}.like") is YOURS
        page["forms"].append(
            {
                "section": _HEADINGS.get(section, section.title()),
                "title": line.get("name", entry.partition(".")[2]) if entry else "Core rules and weapons",
                "fields": list(map(setting, keys)),
                "entry": entry,
                "like": data[f"{section}.{line['like']}.name"] if own else "",
                "renamed": data.source(f"{entry}.name") is YOURS,
                "copyable": mission.game.may_copy(data, section, entry.partition(".")[2]),
            }
        )
    return {**page, **naming.vocabulary(mission.rules, data, mission.info), "spare": _spare(mission, data)}
