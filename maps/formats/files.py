"""Reading the text files that users write, however their editor saved them."""

import errno
import json
import math
import os
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args

from charset_normalizer import from_bytes
from pydantic import BaseModel, ConfigDict, ValidationError

from opfor.maps.errors import InputError, located
from opfor.maps.names import unknown

MAX_FILE_BYTES = 16 * 2**20
MAX_TOML_ITEMS, MAX_KEY_PARTS = 500_000, 16
MAX_JSON_KEYS, MAX_JSON_VALUES = 4_000_000, 17_000_000

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_CONTROLS = bytes(code for code in range(32) if chr(code) not in "\t\n\r")
_TOML_TEXT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
"""TOML's four kinds of string, and its comments."""
_LONG_KEY = re.compile(rf"\.(?:[ \t]*+[\w-]++[ \t]*+\.){{{MAX_KEY_PARTS - 1}}}")


class Schema(BaseModel):
    """The schema of a TOML table in a user's file. Unknown keys are errors, since they are usually typos."""

    model_config = ConfigDict(extra="forbid", defer_build=True)


S = TypeVar("S", bound=BaseModel)


def over_the_limit(limit: int) -> InputError:
    return InputError(f"is over the limit of {limit // 2**20} MB.")


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            raw = b"" if size > limit else file.read(limit + 1)  # a pipe has no size
    except OSError as error:
        cause = "it is a link to a file that is gone" if error.errno == errno.ENOENT and path.is_symlink() else ""
        raise InputError(f"{path}: cannot be read: {cause or error.strerror}.") from None
    except ValueError:
        raise InputError(f"{str(path)!r} cannot be the name of a file.") from None
    if max(size, len(raw)) > limit:
        raise InputError(f"{path}: {over_the_limit(limit)}")
    return raw


def decode(raw: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with plain newlines."""
    readings = from_bytes(raw, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    if not readings:
        raise InputError("is not a text file. Save it as UTF-8.")
    # The library's own ranking is made for prose, and misreads short files of keys and numbers. Ours are mostly ASCII.
    return min(map(str, readings), key=_odd_characters).replace("\r\n", "\n").replace("\r", "\n")


def _odd_characters(text: str) -> int:
    return len(text) - len(text.encode("ascii", "ignore").translate(None, _CONTROLS))


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    raw = read_bytes(path, limit)
    with located(path):
        return decode(raw)


def parse_toml(text: str) -> dict[str, Any]:
    _check_toml_size(text)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        hint = ' Use straight quotes ("), not curly ones.' if "\u201c" in text or "\u201d" in text else ""
        hint = hint or (" Replace the no-break spaces with plain ones." if "\xa0" in text else "")
        hint = hint or (" Remove the ``` lines around it." if text.lstrip().startswith("```") else "")
        raise InputError(f"is not valid TOML: {error}.{hint}") from None
    except RecursionError:
        raise InputError("is nested too deeply.") from None


def _check_toml_size(text: str) -> None:
    """Refuse a file that is too large for tomllib, which takes a kilobyte a key and the square of a key's length."""
    structure = _TOML_TEXT.sub("x", text)
    if _LONG_KEY.search(structure):
        raise InputError(f"is nested too deeply: a key may have {MAX_KEY_PARTS} parts at most.")
    if sum(map(structure.count, ".,=[{")) > MAX_TOML_ITEMS:
        raise InputError(f"is over the limit of {MAX_TOML_ITEMS:,} keys and values.")


def toml_string(text: str) -> str:
    """Any text as a TOML value, with its quotes."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def parse_json(text: str) -> Any:
    if text.count("[") + text.count("{") + text.count('"') // 2 > MAX_JSON_KEYS or text.count(",") > MAX_JSON_VALUES:
        limits = f"{MAX_JSON_KEYS:,} strings, lists and objects, or {MAX_JSON_VALUES:,} values"
        raise InputError(f"is over the limit of {limits}.")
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
    """Refuse a file in a newer format. Do this first, since such a file may have keys that this version lacks."""
    version = document.get("format", known) if isinstance(document, dict) else known
    if type(version) is not int or version < 1:
        raise InputError(f"format: should be {known} (found {version!r:.60}).")
    if version > known:
        raise InputError(f"was written by a newer OpFor, in format {version}. This one reads {known}: upgrade it.")


def validated(schema: type[S], fields: object) -> S:
    """Return some data checked against a schema. The error names the field at fault."""
    if "format" in schema.model_fields:
        check_format(fields)
    try:
        return schema.model_validate(fields)
    except ValidationError as error:
        faults = error.errors(include_url=False, include_context=False)
    # A misspelt key is also a missing one, and the misspelling is the more useful half.
    fault = min(faults, key=lambda fault: fault["type"] != "extra_forbidden")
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
    """Return the keys that are allowed in the TOML table at `location`."""
    fields = {field.alias or name: field for name, field in schema.model_fields.items()}
    for depth, part in enumerate(location):
        if part in fields and (inner := _schema_in(fields[str(part)].annotation)):
            return _keys(inner, location[depth + 1 :])
    return list(fields)


def _schema_in(annotation: object) -> type[BaseModel] | None:
    if inner := get_args(annotation):
        return next(filter(None, map(_schema_in, inner)), None)
    return annotation if isinstance(annotation, type) and issubclass(annotation, BaseModel) else None
