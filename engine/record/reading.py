"""Reading a log's file, which may be cut off or damaged."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from opfor.engine.record.log import ANSWER, CHECKPOINT, CORRECTION, FORMAT, REWIND, SHOWN, STEP, Entry, Log, renumbered
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import check_format, decode, read_bytes

MAX_LOG_BYTES = 32 * 2**20
LOST = "lost"
"""The kind of an entry whose line cannot be read."""
_MOST_LOST = 1000
_FIELDS: dict[str, dict[str, type]] = {
    CHECKPOINT: {"world": dict},
    ANSWER: {"key": str, "answer": str, "by": str},
    CORRECTION: {"key": str, "do": str, "args": list},
    STEP: {"events": list, "changes": dict},
    REWIND: {"to": int, "why": str},
    SHOWN: {"to": int, "beyond": int, "passed": bool, "put_back": list},
}
MALFORMED = (AttributeError, LookupError, TypeError, ValueError, RecursionError)
"""What using JSON of the wrong shape can raise."""


class Reading(NamedTuple):
    log: Log
    torn: bytes = b""
    """A last line that was cut off while it was being written."""
    damage: str = ""
    """Which line is damaged, if one is. `log` then lacks the rest of that line's turn."""
    pristine: bool = True
    """True if the file is still plain UTF-8 that can be appended to."""
    rest: Sequence[Entry] = ()
    """The rest of the last turn, from a damaged line on. `resuming.repaired` can often make use of it."""


def read_log(path: Path) -> Reading:
    raw = read_bytes(path, MAX_LOG_BYTES)
    with located(path):
        return parse_log(raw)


def parse_log(raw: bytes) -> Reading:
    pristine = raw.startswith(b'{"') and (b"\n" in raw or b"\r" not in raw)
    *lines, torn = (raw if pristine else decode(raw).encode()).split(b"\n")
    if _json(torn) is not None:  # whole, though its newline is missing
        lines, torn = [*lines, torn], b""
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    header = _json(next(numbered, (0, b""))[1])
    if not isinstance(header, dict) or header.get("opfor") != "log":
        raise InputError("is not an OpFor log: its first line is no log header.")
    check_format(header, FORMAT)
    entries, damaged = _entries([(number, _json(line)) for number, line in numbered])
    log, damage, rest = Log(header, entries), "", list[Entry]()
    if damaged:
        (sound, rest), damage = _without_damage(log.timeline()), f"line {damaged} is damaged."
        log = Log(header, renumbered(sound))
    try:
        whole = log.setup.boards[0] and type(header["seed"]) is int
    except MALFORMED as error:
        raise InputError(f"line 1: the header is damaged ({' '.join(str(error).split()):.120}).") from None
    if not whole:
        raise InputError("line 1: the header's seed is damaged.")
    return Reading(log, torn, damage, pristine, rest)


def _entries(lines: Sequence[tuple[int, Any]]) -> tuple[list[Entry], int]:
    """The entries, with a `LOST` one for each that cannot be read, and the number of the first damaged line or 0."""
    entries, damaged = list[Entry](), 0
    for index, (number, entry) in enumerate(lines):
        due = len(entries) + 1
        is_sound = _is_entry(entry) and due <= entry["id"] <= due + _MOST_LOST
        if is_sound and entry["id"] > due:  # lines are missing, or else this one's id is what is damaged
            is_sound = not any(_is_entry(e) and e["id"] <= entry["id"] for _, e in lines[index + 1 : index + 2])
        if not is_sound or entry["id"] > due:
            damaged = damaged or number
        if is_sound:
            entries += [*({"id": lost, "entry": LOST} for lost in range(due, entry["id"])), entry]
    return entries, damaged


def _without_damage(timeline: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
    """The entries that can be trusted, and those from the last turn's first lost one. A checkpoint stands alone."""
    sound, rest = list[Entry](), list[Entry]()
    for entry in timeline:
        rest = [] if entry["entry"] == CHECKPOINT else rest
        (rest if rest or entry["entry"] == LOST else sound).append(entry)
    return sound, rest


def _json(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _is_entry(entry: Any) -> bool:
    if not isinstance(entry, dict) or type(entry.get("id")) is not int or str(entry.get("entry")) not in _FIELDS:
        return False
    if not all(isinstance(entry.get(name), kind) for name, kind in _FIELDS[entry["entry"]].items()):
        return False
    return bool(entry["entry"] != REWIND or 0 < entry["to"] < entry["id"])
