"""The routes for the owner's numbers and cards, and for packs."""

from typing import Any, NotRequired

from fastapi import FastAPI, Response
from pydantic import BaseModel
from typing_extensions import TypedDict

from opfor.app.storage import packs
from opfor.app.storage.disk import editing
from opfor.app.storage.numbers import remember
from opfor.app.web import prompts, replies
from opfor.app.web.guard import UPLOADS
from opfor.app.web.routing import NamedMission, Upload
from opfor.engine.content.mission import Mission
from opfor.engine.content.overrides import checked
from opfor.engine.content.owner import owner_facts
from opfor.engine.core import YOURS
from opfor.engine.core.data import Data, Fact
from opfor.engine.tactics.effect_schema import EFFECTS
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


class Form(TypedDict):
    section: str
    title: str
    fields: list[replies.Setting]


class FormsPage(TypedDict):
    """`effects` has the keys of each kind of effect, and `names` what each key may name."""

    title: str
    forms: list[Form]
    effects: dict[str, list[str]]
    names: dict[str, list[str]]
    problem: NotRequired[str]


class EnteredValue(BaseModel):
    key: str
    value: Any
    """None goes back to the bundled value."""
    shown: Any = None
    """The value that the page was showing. If it is given and another is stored, nothing is changed."""


def add_forms(app: FastAPI) -> None:
    @app.get("/api/missions/{game}/{name}/data")
    def forms(mission: NamedMission) -> FormsPage:
        return _forms(mission)

    @app.post("/api/missions/{game}/{name}/data")
    def enter(mission: NamedMission, body: EnteredValue) -> FormsPage:
        key = pick("key", body.key, [key for _, _, keys in _entries(mission, mission.data) for key in keys])
        value = None if body.value is None else checked(mission.data.field(key), body.value)
        if value is not None:
            mission.setup(facts={key: Fact(value, YOURS)})  # an effect must name things that exist
        with editing():
            data = mission.data.with_facts(owner_facts(mission))
            if "shown" in body.model_fields_set and body.shown != _shown(data, key):
                raise InputError(f"{data.label(key)} had been changed elsewhere, and stays as it is now shown.")
            remember(mission, {key: value})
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
    """Each form that the mission uses: its section, its title and its keys."""
    used = {"type": mission.spec.roster or data.entries("type"), "card": list(data.under("deck"))}
    used |= mission.spec.uses
    found = []
    for section in sorted(data.sections(), key=lambda section: section == "rules"):
        names, entries = data.field_names(section), data.entries(section)
        for entry in used.get(section, entries):
            line = data.under(f"{section}.{entry}")
            keys = [f"{section}.{entry}.{name}" for name in names if name in line or "like" not in line]
            found.append((section, line.get("name", entry), keys))
        if not entries:
            keys = [f"{section}.{name}" for name in names if name in data.under(section)]
            found.append((section, "Core rules and weapons", keys))
    return found


def _shown(data: Data, key: str) -> Any:
    """The value in force. A stat that a line lacks is off or 0 where it can be, and otherwise blank."""
    if key in data.facts:
        return data[key]
    field = data.field(key)
    return False if field.kind == "switch" else 0 if field.kind == "number" and field.low <= 0 else ""


def _forms(mission: Mission) -> FormsPage:
    """If the owner's numbers cannot be read there are no forms, since they could not show what is stored."""
    page: FormsPage = {"title": mission.title, "forms": [], "names": mission.names, "effects": _effects(mission)}
    try:
        data = mission.data.with_facts(owner_facts(mission))
    except InputError as error:
        return {**page, "problem": str(error)}

    def setting(key: str) -> replies.Setting:
        return {**prompts.field(data.field(key)), "name": key, "value": _shown(data, key), "source": data.source(key)}

    for section, title, keys in _entries(mission, data):
        heading = _HEADINGS.get(section, section.title())
        page["forms"].append({"section": heading, "title": title, "fields": list(map(setting, keys))})
    return page


def _effects(mission: Mission) -> dict[str, list[str]]:
    """The keys of each kind of effect. A kind is left out if the mission has nothing for it to name."""
    kinds = {do: [name for name in model.model_fields if name != "do"] for do, model in EFFECTS.items()}
    return {do: keys for do, keys in kinds.items() if all(mission.names.get(key, True) for key in keys)}
