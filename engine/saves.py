"""Logs on disk, as JSON Lines: read with care, locked while in use, and synced once an input."""

from __future__ import annotations

import errno
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from opfor.engine.disk import Lock, changed_at, flush_to_disk, write_whole
from opfor.engine.disk import free_path as free_path
from opfor.engine.log import ANSWER, CHECKPOINT, CORRECTION, FORMAT, REWIND, STEP, Entry, Log
from opfor.engine.owner import home, own_files
from opfor.maps.errors import InputError, file_name, located
from opfor.maps.files import check_format, decode, read_bytes

MAX_LOG_BYTES = 32 * 2**20
_LONGEST_LOCK_NAME = 240
_FIELDS: dict[str, dict[str, type]] = {
    CHECKPOINT: {"world": dict},
    ANSWER: {"key": str, "answer": str, "by": str},
    CORRECTION: {"key": str, "do": str, "args": list},
    STEP: {"events": list, "changes": dict},
    REWIND: {"to": int, "why": str},
}
MALFORMED = (AttributeError, LookupError, TypeError, ValueError, RecursionError)
"""What using JSON of the wrong shape can raise."""


@contextmanager
def showing_a_log(done: str = "shown") -> Iterator[None]:
    """Around code that shows what a log holds, which may have been edited into any shape."""
    try:
        yield
    except InputError:
        raise
    except MALFORMED as error:
        raise InputError(f"the log is damaged: it holds something that cannot be {done} ({error!r}).") from None


class SaveError(InputError):
    """The log could not be written. What was saved before is intact."""


class Reading(NamedTuple):
    log: Log
    torn: bytes = b""
    """A last line that was cut off while it was being written."""
    damage: str = ""
    """Where the log stops making sense, if it does. `log` holds what came before."""
    pristine: bool = True
    """Whether the file is still plain UTF-8 that can be appended to."""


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
    entries: list[Entry] = []
    damage = ""
    for number, line in numbered:
        if not _is_entry(entry := _json(line), len(entries) + 1):
            damage = f"line {number} is damaged, so the log is read up to there."
            break
        entries.append(entry)
    log = Log(header, entries)
    try:
        whole = log.setup.boards[0] and type(header["seed"]) is int
    except MALFORMED as error:
        raise InputError(f"line 1: the header is damaged ({' '.join(str(error).split()):.120}).") from None
    if not whole:
        raise InputError("line 1: the header's seed is damaged.")
    return Reading(log, torn, damage, pristine)


def _json(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _is_entry(entry: Any, number: int) -> bool:
    if not isinstance(entry, dict) or entry.get("id") != number or str(entry.get("entry")) not in _FIELDS:
        return False
    if not all(isinstance(entry.get(name), kind) for name, kind in _FIELDS[entry["entry"]].items()):
        return False
    return bool(entry["entry"] != REWIND or 0 < entry["to"] < number)


class Save:
    """A log file that this process alone may append to, until `close`."""

    def __init__(self, path: Path) -> None:
        self.path, self.notices = path, list[str]()
        self._lines = 0
        real = Path(os.path.realpath(path))
        name = real.name if len(os.fsencode(real.name)) < _LONGEST_LOCK_NAME else file_name(real.name)
        with _saving(path):
            try:
                self._lock = Lock(real.parent / f".{name}.lock")
            except TimeoutError:
                raise InputError(f"{path}: this game is open in another OpFor. Quit that one first.") from None

    @classmethod
    def create(cls, path: Path, log: Log) -> Save:
        save = cls(path)
        with save._closing_on_error(), _saving(path):
            if path.is_file() and path.stat().st_size:
                raise InputError(f"{path}: already exists. Resume it, or save the new game under another name.")
            write_whole(path, log.lines())
        save._lines = len(log.entries) + 1
        remember_latest(path)
        return save

    @classmethod
    def open(cls, path: Path) -> tuple[Save, Log]:
        """A damaged file is never written to: the game goes on in a copy of its sound part."""
        if not changed_at(path):
            read_log(path)  # raises, with the cause, before a lock is made beside nothing
        save = cls(path)
        with save._closing_on_error():
            log, torn, damage, pristine = read_log(path)
            if damage or not pristine:
                save.close()
                save = cls.create(free_path(path.with_name(f"{path.stem}-recovered{path.suffix}")), log)
                problem = damage or "was saved again in another encoding."
                save.notices.append(f"{path}: {problem} It is left as it is, and the game goes on in {save.path}.")
                return save, log
            save._lines = len(log.entries) + 1
            save._mend_end(torn)
        remember_latest(path)
        return save, log

    def sync(self, log: Log) -> None:
        """Append the log's new entries, all or none."""
        if text := log.lines(self._lines):
            self._append(text.encode())
            self._lines = len(log.entries) + 1

    def close(self) -> None:
        self._lock.release()

    def discard(self) -> None:
        """Delete the save of a game that could not be started."""
        with suppress(OSError):
            self.path.unlink()
        self.close()

    def _append(self, raw: bytes) -> None:
        with _saving(self.path), self.path.open("r+b", buffering=0) as file:
            size = file.seek(0, os.SEEK_END)
            if size + len(raw) > MAX_LOG_BYTES:
                raise OSError(errno.EFBIG, f"it would be over the limit of {MAX_LOG_BYTES // 2**20} MB")
            try:
                while raw:
                    raw = raw[file.write(raw) :]
                flush_to_disk(file.fileno())
            except BaseException:
                file.truncate(size)
                raise

    def _mend_end(self, torn: bytes) -> None:
        with _saving(self.path):
            raw = self.path.read_bytes()
            if torn:
                aside = self.path.with_name(f"{self.path.name}.torn")
                with aside.open("ab") as file:
                    file.write(torn + b"\n")
                os.truncate(self.path, len(raw) - len(torn))
                self.notices.append(f"The log's last line was cut off. It has been set aside in {aside}.")
            elif not raw.endswith(b"\n"):
                self._append(b"\n")

    @contextmanager
    def _closing_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.close()
            raise


@contextmanager
def _saving(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SaveError(
            f"{path}: cannot be saved: {error.strerror or error}. Everything saved before is safe."
        ) from None


def saves_folder() -> Path:
    return home() / "saves"


def remember_latest(path: Path) -> None:
    with suppress(InputError):  # only a convenience: the game must not fail for it
        write_whole(home() / "latest", os.fsencode(path.resolve()))


def latest_save() -> Path:
    """The game last started or resumed, wherever it was saved."""
    with suppress(ValueError):
        if changed_at(pointer := home() / "latest") and changed_at(path := Path(os.fsdecode(read_bytes(pointer)))):
            return path
    if saved := list(filter(changed_at, own_files("saves", ".jsonl"))):
        return max(saved, key=changed_at)
    raise InputError(f"there is no saved game in {saves_folder()}. Start one with 'opfor play'.")
