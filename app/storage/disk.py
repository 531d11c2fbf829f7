"""Writing and locking files, in ways that hold on Linux, macOS and Windows."""

import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import datetime
from itertools import count
from pathlib import Path

from opfor.engine.content.owner import home
from opfor.engine.content.paths import is_taken
from opfor.maps.errors import InputError


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn the system's refusal to write into an `InputError` that names the file."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror or error}.") from None


def write_whole(path: Path, content: str | bytes) -> None:
    """Write a file so that a crash or a full disk leaves the old one intact. A link stays a link."""
    try:
        raw = content.encode() if isinstance(content, str) else content
        real = Path(os.path.realpath(path))
    except ValueError:
        raise InputError(f"{str(path)!r}: cannot be written: its name or its text has an invalid character.") from None
    scratch = real.parent / f".opfor-{secrets.token_hex(6)}.new"
    with writing(path):
        if real.exists() and not real.is_file():
            raise InputError(f"{path}: cannot be written: it is {'a folder' if real.is_dir() else 'not a file'}.")
        make_folder(path.parent)
        try:
            with scratch.open("xb") as file:
                file.write(raw)
                file.flush()
                flush_to_disk(file.fileno())
            if sys.platform != "win32":
                with suppress(OSError):
                    shutil.copymode(real, scratch)
            _replace(scratch, real)
        finally:
            scratch.unlink(missing_ok=True)
    _flush_folder(real.parent)


def write_new(path: Path, content: str | bytes) -> None:
    """Like `write_whole`, but raise `InputError` if the name is taken."""
    if is_taken(path):
        raise InputError(f"{path}: already exists. Give another name.")
    write_whole(path, content)


def check_is_free_for_a_page(path: Path) -> None:
    """Raise `InputError` if writing a web page there would replace a file of another kind, such as a save."""
    if is_taken(path) and path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{path}: already exists, and is not a web page. Give the page another name.")


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError as error:
        raise NotADirectoryError(error.errno, f"{error.filename} is not a folder") from None


def flush_to_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's cache. Some network drives can do no better.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _flush_folder(folder: Path) -> None:
    """Make a new name outlast a power cut. Windows cannot open a folder, and some file systems cannot flush one."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _replace(source: Path, target: Path) -> None:
    """Replace a file. Windows refuses while a reader or a virus scanner has it open, so there it waits a little."""
    for _ in range(40 if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(0.05)
    source.replace(target)


class Lock:
    """A lock between threads and between processes. Its file exists only while it is held.

    The system frees the lock of a process that dies. Raises `TimeoutError` if it is not free within `wait` seconds.
    """

    def __init__(self, path: Path, wait: float = 0) -> None:
        from filelock import FileLock

        make_folder(path.parent)
        self._path, self._lock = path, FileLock(path, thread_local=False)
        self._lock.acquire(timeout=wait, poll_interval=0.01)

    def release(self) -> None:
        # On Windows filelock deletes the file. Elsewhere it is deleted while still held: a process that had already
        # opened it then sees that it is gone, and makes a new one.
        if self._lock.is_locked and sys.platform != "win32":
            with suppress(OSError):
                self._path.unlink()
        self._lock.release()


def free_path(path: Path) -> Path:
    """`path`, numbered if need be so that nothing has the name."""
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


LOCK_SECONDS = 30
_EDITING: ContextVar[tuple[Path, ...]] = ContextVar("editing", default=())


@contextmanager
def editing() -> Iterator[None]:
    """Keep other threads and processes from changing the owner's files. Hold it from reading a file to writing it.

    It may be nested. Readers need no lock, since every file is replaced whole.
    """
    folder = home()
    if folder in _EDITING.get():
        yield
        return
    with writing(folder):
        try:
            lock = Lock(folder / ".opfor-edit.lock", LOCK_SECONDS)
        except TimeoutError:
            raise InputError(f"another OpFor is still changing the files in {folder}. Try again.") from None
    token = _EDITING.set((*_EDITING.get(), folder))
    try:
        yield
    finally:
        _EDITING.reset(token)
        lock.release()


class SaveError(InputError):
    """The log could not be written. What was saved before is intact."""


def backup_folder() -> Path:
    """A new folder's path, for copies of the owner's files that are about to be replaced."""
    return free_path(home() / f"replaced-{datetime.now():%Y%m%d-%H%M%S}")
