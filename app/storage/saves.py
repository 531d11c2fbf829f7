"""Logs on disk, as JSON Lines: locked while in use, and synced once an input."""

import errno
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Self

from opfor.app.storage.disk import Lock, SaveError, flush_to_disk, free_path, write_whole
from opfor.app.storage.given_names import give_name, name_of
from opfor.engine.content.owner import home, own_files
from opfor.engine.content.paths import changed_at, is_taken
from opfor.engine.core.chance import digest
from opfor.engine.record.log import Log
from opfor.engine.record.reading import MAX_LOG_BYTES, read_log
from opfor.engine.record.resuming import repaired
from opfor.maps.errors import InputError
from opfor.maps.formats.files import read_bytes
from opfor.maps.names import file_name

LATEST = "latest"
"""The file in the owner's folder that holds the latest save's path."""
_ELSEWHERE = "elsewhere"
"""The folder beside it, with such a file for each save outside the folder of saves."""
_LONGEST_LOCK_NAME = 240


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
    def create(cls, path: Path, log: Log) -> Self:
        save = cls(path)
        with save.closing_on_error(), _saving(path):
            if path.is_file() and path.stat().st_size:
                raise InputError(f"{path}: already exists. Resume it, or save the new game under another name.")
            write_whole(path, log.lines())
        save._lines = len(log.entries) + 1
        remember_latest(path)
        return save

    @classmethod
    def open(cls, path: Path) -> tuple[Self, Log]:
        """Lock and read a save. A damaged one is never written to: the game goes on in a mended copy."""
        if not changed_at(path):
            read_log(path)  # raises, with the cause, before a lock is made beside nothing
        save = cls(path)
        with save.closing_on_error():
            log, torn, damage, pristine, rest = read_log(path)
            if damage or not pristine:
                save.close()
                save = cls.create(free_path(path.with_stem(f"{path.stem}-recovered")), log := repaired(log, rest))
                with suppress(InputError):
                    give_name(save.path, name_of(path))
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
    def closing_on_error(self) -> Iterator[None]:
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
        cause = error.strerror or error
        raise SaveError(f"{path}: cannot be saved: {cause}. Everything saved before is safe.") from None


def saves_folder() -> Path:
    return home() / "saves"


def remember_latest(path: Path) -> None:
    with suppress(InputError):  # only a convenience: the game must not fail for it
        write_whole(home() / LATEST, os.fsencode(real := path.resolve()))
        pointer = home() / _ELSEWHERE / f"{digest(real.as_uri()):x}"
        if real.parent != saves_folder().resolve() and not is_taken(pointer):
            write_whole(pointer, os.fsencode(real))


def saves_elsewhere() -> list[Path]:
    """The games that were played outside the folder of saves, and are still there."""
    return list(filter(None, map(pointed_at, (home() / _ELSEWHERE).glob("*"))))


def pointed_at(pointer: Path) -> Path | None:
    """The save whose path a file holds, if it is still there."""
    with suppress(ValueError):
        if changed_at(pointer) and changed_at(path := Path(os.fsdecode(read_bytes(pointer)))):
            return path
    return None


def latest_save() -> Path:
    """The game last started or resumed, wherever it was saved."""
    if path := pointed_at(home() / LATEST):
        return path
    if saved := list(filter(changed_at, own_files("saves", ".jsonl"))):
        return max(saved, key=changed_at)
    raise InputError(f"there is no saved game in {saves_folder()}. Start one with 'opfor play'.")


def replace_log(path: Path, log: Log) -> None:
    """Write a whole log, over an earlier one if need be. Any other file is left alone, with an error."""
    with closing(Save(path)):
        if changed_at(path) and path.stat().st_size:
            read_log(path)
        write_whole(path, log.lines())
