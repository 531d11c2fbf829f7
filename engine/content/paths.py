"""Looking at files and folders, in ways that never raise."""

from contextlib import suppress
from pathlib import Path

from opfor.maps.errors import InputError
from opfor.maps.formats.files import MAX_FILE_BYTES, read_bytes

_LITTER_NAMES = (".ds_store", "__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", ".directory", "icon\r")
_LITTER_PREFIXES = ("._", ".#", ".~lock.", "~$", ".opfor-")


def is_taken(path: Path) -> bool:
    """True if anything has that name, even a folder or a broken link. Unlike `Path.exists`, it never raises.

    In a folder that may not be looked into, every name counts as taken, so that reading the file says what is wrong.
    """
    try:
        path.lstat()
    except (OSError, ValueError) as error:
        return isinstance(error, PermissionError)
    return True


def is_litter(name: str) -> bool:
    """True for the files that Finder, Explorer and editors leave beside a person's own."""
    return name.lower() in _LITTER_NAMES or name.startswith(_LITTER_PREFIXES)


def files_in(folder: Path, *suffixes: str) -> list[Path]:
    """A folder's files with those endings, by name. Broken ones are listed, so that reading one says what is wrong."""
    try:
        paths = sorted(path for path in folder.iterdir() if path.suffix.lower() in suffixes)
    except OSError:
        return []
    return [path for path in paths if not is_litter(path.name) and not _is_pipe(path)]


def _is_pipe(path: Path) -> bool:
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


def read_or_none(path: Path, limit: int = MAX_FILE_BYTES) -> bytes | None:
    with suppress(InputError, OSError):
        return read_bytes(path, limit) if path.is_file() else None
    return None
