"""Writing, locking and listing files, in ways that hold on Linux, macOS and Windows."""

import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from opfor.maps.errors import InputError

_LITTER_NAMES = (".ds_store", "__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", ".directory", "icon\r")
_LITTER_PREFIXES = ("._", ".#", ".~lock.", "~$", ".opfor-")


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
    """Windows refuses to replace a file while a reader or a virus scanner has it open, so there we wait a little."""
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


def is_taken(path: Path) -> bool:
    """True if anything has that name, even a folder or a broken link. Unlike `Path.exists`, it never raises.

    In a folder that may not be looked into, every name counts as taken, so that reading the file says what is wrong.
    """
    try:
        path.lstat()
    except (OSError, ValueError) as error:
        return isinstance(error, PermissionError)
    return True


def free_path(path: Path) -> Path:
    """`path`, numbered if need be so that nothing has the name."""
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def is_litter(name: str) -> bool:
    """True for the files that Finder, Explorer and editors leave beside a person's own."""
    return name.lower() in _LITTER_NAMES or name.startswith(_LITTER_PREFIXES)


def files_in(folder: Path, *suffixes: str) -> list[Path]:
    """A folder's files with those endings, by name. Broken ones are listed, so that reading one says what is wrong."""
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        return []
    return [path for path in paths if path.suffix.lower() in suffixes and not is_litter(path.name) and not _waits(path)]


def _waits(path: Path) -> bool:
    """True for a pipe, which would keep its reader waiting for ever."""
    with suppress(OSError):
        return path.is_fifo()
    return False


def changed_at(path: Path) -> int:
    """When a file last changed, in nanoseconds, or 0 if it is no file or cannot be reached."""
    try:
        return max(1, path.stat().st_mtime_ns) if path.is_file() else 0
    except (OSError, ValueError):
        return 0
