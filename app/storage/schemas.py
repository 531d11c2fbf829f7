"""JSON Schemas for the owner's files, for an editor to check them as they are typed."""

from functools import cache
from typing import Any

from opfor.app.storage.campaign_files import CampaignFile
from opfor.app.storage.layouts import LayoutFile
from opfor.engine.content import catalogue
from opfor.engine.content.data_files import whole_game
from opfor.engine.content.mission import bundled_missions
from opfor.engine.content.overrides import DECK, fields_of
from opfor.engine.content.owners_missions import MissionFile
from opfor.engine.core.data import COPIES, Data, Field
from opfor.engine.tactics.effect_schema import EFFECTS
from opfor.maps.formats.grid import BoardFile
from opfor.maps.formats.table import TableBoardFile
from opfor.maps.formats.zones import ZoneBoardFile

Json = dict[str, Any]
_DRAFT = "https://json-schema.org/draft/2020-12/schema"


def schemas() -> dict[str, Json]:
    found = {"board": BoardFile.model_json_schema(), "layout": LayoutFile.model_json_schema()}
    found["campaign"] = CampaignFile.model_json_schema()
    found["zone-board"] = ZoneBoardFile.model_json_schema()
    found["table-board"] = TableBoardFile.model_json_schema()
    found["mission"] = mission_file = MissionFile.model_json_schema()
    mission_file["$defs"] |= found["board"]["$defs"] | found["zone-board"]["$defs"] | found["table-board"]["$defs"]
    boards = [{"$ref": f"#/$defs/{kind}BoardSchema"} for kind in ("", "Zone", "Table")]
    mission_file["properties"]["board"] = {"anyOf": boards}
    for game in catalogue.games().values():
        missions = _object({mission.name: _object(_sections(mission.data)) for mission in bundled_missions(game)})
        general = _sections(whole_game(game), adds=True)
        found[f"{game.id}-data"] = _object({"format": {"const": 1}, **general, "mission": missions})
    return {name: {"$schema": _DRAFT, **schema} for name, schema in found.items()}


def _object(properties: Json) -> Json:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _sections(data: Data, *, adds: bool = False) -> Json:
    """With `adds`, an entry that is not bundled must say what it is `like`. A mission's may have been added above."""
    sections = {}
    for section in data.sections():
        if not (entries := data.entries(section)):
            sections[section] = _line(data, section, data.field_names(section))
            continue
        bundled, own = (_line(data, section, fields_of(data, section, own=own)) for own in (False, True))
        sections[section] = {
            "type": "object",
            "patternProperties": {f"^({'|'.join(entries)})$": bundled},
            "additionalProperties": own | ({"required": ["like"]} if adds else {}),
        }
    if "card" in sections:
        sections[DECK] = {"type": "object", "additionalProperties": _field(COPIES)}
    return sections


def _line(data: Data, section: str, names: list[str]) -> Json:
    return _object({name: _field(data.field(f"{section}.{name}")) for name in names})


@cache
def _effects() -> list[Json]:
    shapes = {do: model.model_json_schema() for do, model in EFFECTS.items()}
    return [shape | {"allOf": [{"properties": {"do": {"const": do}}}]} for do, shape in shapes.items()]


def _field(field: Field) -> Json:
    number = {"type": "integer", "minimum": field.low, "maximum": field.high}
    kinds: dict[str, Json] = {
        "number": {"anyOf": [number, {"const": False}]} if field.or_false else number,
        "count": {"anyOf": [number, {"type": "boolean"}]},
        "text": {"type": "string", "minLength": 1},
        "switch": {"type": "boolean"},
        "choice": {"enum": list(field.choices)},
        "order": {"type": ["string", "array"], "items": {"enum": list(field.choices)}},
        "faces": {"type": "array", "items": number, "minItems": 2},
        "effects": {"type": "array", "items": {"anyOf": _effects()}},
    }
    return {"title": field.label, **kinds[field.kind]}
