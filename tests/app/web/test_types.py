"""The page's types are generated from the server's. `npm run types` runs this file to write them."""

import json
from pathlib import Path

from pydantic.json_schema import models_json_schema

from opfor.app.web.server import make_app
from opfor.maps.formats.grid import BoardSchema
from opfor.maps.formats.table import TableBoardSchema
from opfor.maps.formats.zones import ZoneBoardSchema

HEADER = "// Generated from the server's replies and requests by `npm run types`. Do not edit.\n"
FASTAPIS_OWN = {"HTTPValidationError", "ValidationError"}
BOARD_FILES = BoardSchema, ZoneBoardSchema, TableBoardSchema


def typescript(schema):
    """The TypeScript type for a JSON Schema."""
    match schema:
        case {"$ref": address}:
            return address.rpartition("/")[2]
        case {"anyOf": options}:
            return " | ".join(map(typescript, options))
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"prefixItems": items}:
            return f"[{', '.join(map(typescript, items))}]"
        case {"items": item}:
            return f"Array<{typescript(item)}>"
        case {"properties": fields}:
            required = schema.get("required", ())
            lines = (f"  {name}{'' if name in required else '?'}: {typescript(one)};\n" for name, one in fields.items())
            return f"{{\n{''.join(lines)}}}"
        case {"type": "object"}:
            return f"Record<string, {typescript(schema.get('additionalProperties'))}>"
        case {"type": kind}:
            return "number" if kind == "integer" else kind
    return "any"


def declaration(name, schema):
    comment = f"/** {' '.join(schema['description'].split())} */\n" if "description" in schema else ""
    return f"\n{comment}type {name} = {typescript(schema)};\n"


def generated():
    schemas = make_app()._app.openapi()["components"]["schemas"]
    schemas |= models_json_schema([(model, "validation") for model in BOARD_FILES])[1]["$defs"]
    return HEADER + "".join(declaration(name, schemas[name]) for name in sorted(schemas.keys() - FASTAPIS_OWN))


def test_the_pages_types_are_up_to_date(pytestconfig):
    written = (pytestconfig.rootpath / "app/web/static/server.d.ts").read_text(encoding="utf-8")
    assert written == generated(), "run `npm run types`"


if __name__ == "__main__":
    Path("app/web/static/server.d.ts").write_text(generated(), encoding="utf-8", newline="\n")
