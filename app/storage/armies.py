"""Keeping the owner's army lists, and reading the publisher's files that the table of profiles is refreshed from."""

import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from pathlib import Path, PurePosixPath
from typing import IO, Any

from opfor.app.storage.disk import editing, write_new, write_whole, writing
from opfor.engine.content.armies import FOLDER, Armies, Army
from opfor.engine.content.owner import home
from opfor.engine.content.paths import is_litter, is_taken
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import MAX_FILE_BYTES, decode, over_the_limit, parse_json, read_bytes
from opfor.maps.names import file_name, same_name

MAX_BYTES, MAX_FILES = 128 * 2**20, 2000
"""The limits of all the publisher's files together."""


def _is_a_faction(armies: Armies, name: str) -> bool:
    return any(same_name(name, known) for pair in armies.factions().items() for known in pair)


def _saved_as(armies: Armies, army: Army) -> Iterator[str]:
    """The names that a list is already saved under."""
    for name, read in armies.saved().items():
        with suppress(InputError):
            if read().identity == army.identity:
                yield name


def _write(army: Army, name: str) -> None:
    import tomlkit

    write_new(home() / FOLDER / f"{name}.toml", f"# {army.summary}\n{tomlkit.dumps(army.document)}")


def save(armies: Armies, army: Army, name: str) -> str:
    """Save a list under a name, and return that as it is to be typed. A different list is never replaced."""
    name = file_name(name)
    if _is_a_faction(armies, name):
        raise InputError(f"{name} is a faction. Give the list another name.")
    with editing():
        if not (taken := next((other for other in armies.saved() if same_name(other, name)), None)):
            _write(army, name)
        elif armies.saved()[taken]().document != army.document:
            where = home() / FOLDER
            raise InputError(f"you have another list called {taken}. Give another name, or delete it in {where}.")
    return name


def keep(armies: Armies, army: Army) -> str | None:
    """Save a list under a free name that is like its own, and return that. None if the owner has it already."""
    with editing():
        if next(_saved_as(armies, army), None):
            return None
        taken, stem = armies.saved(), file_name(army.name)
        names = (file_name(f"{stem} {number}") if number > 1 else stem for number in count(1))
        name = next(n for n in names if not _is_a_faction(armies, n) and not any(same_name(n, t) for t in taken))
        _write(army, name)
    return name


def refresh(armies: Armies, source: Path, to: Path | None = None) -> None:
    """Make the owner's table of profiles from a folder or an archive. With `to`, write a table of those files alone."""
    with located(source):
        table = armies.compile_table(_json_files(source), alone=bool(to))
    write_whole(to or armies.table_path, table)


def use_the_bundled_table(armies: Armies) -> None:
    with writing(armies.table_path):
        armies.table_path.unlink(missing_ok=True)


def _json_files(source: Path) -> dict[str, Any]:
    """Each JSON file's contents, by its name without the ending."""
    found, size = {}, 0
    try:
        for number, (name, file) in enumerate(_opened(source)):
            path = PurePosixPath(name.replace("\\", "/"))
            if number >= MAX_FILES or size > MAX_BYTES:
                raise InputError(f"is over the limit of {MAX_FILES} files or {MAX_BYTES // 2**20} MB.")
            if path.suffix.lower() == ".json" and not any(map(is_litter, path.parts)):
                with located(name):
                    if len(raw := file.read(MAX_FILE_BYTES + 1)) > MAX_FILE_BYTES:
                        raise over_the_limit(MAX_FILE_BYTES)
                    found[path.stem.lower()], size = parse_json(decode(raw)), size + len(raw)
    except (tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError, zlib.error, EOFError, RuntimeError):
        raise InputError("should be a folder of JSON files, or a sound zip or tar archive of one.") from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}.") from None
    return found


def _opened(source: Path) -> Iterator[tuple[str, IO[bytes]]]:
    if source.is_dir():
        paths = islice(source.rglob("*.[jJ][sS][oO][nN]"), MAX_FILES + 1)
        for path in sorted(path for path in paths if path.is_file()):
            yield path.relative_to(source).as_posix(), io.BytesIO(read_bytes(path))
    elif is_taken(source) and zipfile.is_zipfile(source):
        with zipfile.ZipFile(source) as zipped:
            for member in zipped.infolist():
                with zipped.open(member) as file:
                    yield member.filename, file
    else:
        with tarfile.open(source) as archive:
            yield from ((each.name, read) for each in archive if each.isfile() and (read := archive.extractfile(each)))
