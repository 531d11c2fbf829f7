"""Reading the text files that users write, however their editor saved them."""

import codecs
import json
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError

from opfor.maps.errors import InputError, located, unknown

MAX_FILE_BYTES = 16 * 2**20


class Schema(BaseModel):
    """The shape of a table in a user's file. Unknown keys are errors, since they are usually typos."""

    model_config = ConfigDict(extra="forbid", defer_build=True)


S = TypeVar("S", bound=BaseModel)


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from None
    except ValueError:
        raise InputError(f"{str(path)!r} cannot be the name of a file.") from None
    if len(raw) > limit:
        raise InputError(f"{path}: is over the limit of {limit // 2**20} MB.")
    return raw


def decode(raw: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with plain newlines."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in raw[:2]:
        encodings = ["utf-16-be" if raw[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            return raw.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeError:
            continue
    raise InputError("is not a text file. Save it as UTF-8.")


def read_text(path: Path) -> str:
    raw = read_bytes(path)
    with located(path):
        return decode(raw)


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except ValueError as error:
        hint = ' Use straight quotes ("), not curly ones.' if "\u201c" in text or "\u201d" in text else ""
        hint = hint or (" Replace the no-break spaces with plain ones." if "\xa0" in text else "")
        hint = hint or (" Remove the ``` lines around it." if text.lstrip().startswith("```") else "")
        raise InputError(f"is not valid TOML: {error}.{hint}") from None
    except RecursionError:
        raise InputError("is nested too deeply.") from None


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError as error:
        raise InputError(f"is not valid JSON: {error}.") from None
    except RecursionError:
        raise InputError("is nested too deeply.") from None


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    with located(path):
        return parse_toml(text)


def check_format(document: object, known: int = 1) -> None:
    """Do this before anything else, since a newer format may have keys that this one lacks."""
    version = document.get("format", known) if isinstance(document, dict) else known
    if type(version) is not int or version < 1:
        raise InputError(f"format: should be {known} (found {version!r:.60}).")
    if version > known:
        raise InputError(f"was written by a newer OpFor, in format {version}. This one reads {known}: upgrade it.")


def validated(schema: type[S], table: object) -> S:
    """`table` checked against `schema`. The error names the field at fault."""
    if "format" in schema.model_fields:
        check_format(table)
    try:
        return schema.model_validate(table)
    except ValidationError as error:
        # A misspelt key is also a missing one, and the misspelling is the more useful half.
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    *parents, last = fault["loc"] or ("",)
    if fault["type"] == "extra_forbidden":
        where, message = _field(parents), str(unknown("key", str(last), _keys(schema, parents)))
    elif fault["type"] == "missing" and isinstance(last, str):
        where, message = _field(parents), f"{last!r} is missing."
    else:
        wanted = "should be a table" if fault["type"] == "model_type" else fault["msg"].removeprefix("Input ")
        where, message = _field(fault["loc"]), f"{wanted} (found {fault['input']!r:.60})."
    raise InputError(f"{where}: {message}" if where else message)


def _field(location: Sequence[str | int]) -> str:
    named = (part for part in location if isinstance(part, int) or not (part in ("str", "int") or "[" in part))
    return "".join(f" {part + 1}" if isinstance(part, int) else f".{part}" for part in named).lstrip(".")


def _keys(schema: type[BaseModel], location: Sequence[str | int]) -> list[str]:
    """The keys allowed in the table at `location`."""
    fields = {field.alias or name: field for name, field in schema.model_fields.items()}
    for depth, part in enumerate(location):
        if part in fields and (inner := _schema_in(fields[str(part)].annotation)):
            return _keys(inner, location[depth + 1 :])
    return list(fields)


def _schema_in(annotation: object) -> type[BaseModel] | None:
    if inner := get_args(annotation):
        return next(filter(None, map(_schema_in, inner)), None)
    return annotation if isinstance(annotation, type) and issubclass(annotation, BaseModel) else None
