"""The pack format: a zip of TOML and JPEG files in the owner's folders, with a manifest, and nothing else."""

import io
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import PurePosixPath

from opfor.engine.content.paths import is_litter
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import check_format, decode, parse_toml
from opfor.maps.names import file_name, is_portable

FORMAT, MANIFEST = 1, "pack.toml"
MAX_BYTES, MAX_FILES = 64 * 2**20, 500
FOLDERS = {
    "boards": (".toml", ".jpg"),
    "missions": (".toml",),
    "layouts": (".toml",),
    "armies": (".toml",),
    "data": (".toml",),
    "policies": (".toml",),
}
"""The folders that a pack holds, and the endings of their files. A file may refer to those in earlier folders."""
TOO_LARGE = f"over the limit of {MAX_FILES} files or {MAX_BYTES // 2**20} MB"
_MAX_MANIFEST_BYTES = 2**16
_UTF_8_NAME = 0x800


def portable_names(names: Iterable[str]) -> dict[str, str]:
    """A name for each file that is valid, and unlike every other, on any system. Most files keep their own."""
    paths = {name: PurePosixPath(name) for name in names}
    stems: dict[tuple[PurePosixPath, str], str] = {}  # a board and its photo share one
    taken_stems, found = set[str](), dict[str, str]()
    # Of two names that differ only in case, the plain one is kept, since that is the one that layouts refer to.
    for name, path in sorted(paths.items(), key=lambda item: item[1].stem != item[1].stem.lower()):
        if (key := (path.parent, path.stem)) not in stems or stems[key] + path.suffix.lower() in found.values():
            stem = path.stem if is_portable(path.stem) else file_name(path.stem.strip() or "unnamed")
            numbered = (f"{path.parent}/{stem}" + f"-{number}" * (number > 1) for number in count(1))
            chosen = next(each for each in numbered if folded(each) not in taken_stems)
            taken_stems.add(folded(chosen))
            stems[key] = chosen
        found[name] = stems[key] + path.suffix.lower()
    return {name: found[name] for name in paths}


def folded(name: str) -> str:
    """A name as macOS and Windows compare it."""
    return unicodedata.normalize("NFD", name).casefold()


def zipped(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, f"format = {FORMAT}\n")
        for name, raw in files.items():
            archive.writestr(name, raw)
    if packed.tell() > MAX_BYTES:
        raise InputError(f"the pack would be {TOO_LARGE}.")
    return packed.getvalue()


def unpack(raw: bytes) -> dict[str, bytes]:
    """A pack's files by name, such as "boards/crypt.toml". It may have been unzipped, and zipped again in a folder."""
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            members = _members(archive)
            manifest = _read(archive, members.pop(MANIFEST), _MAX_MANIFEST_BYTES)
            with located(MANIFEST):
                check_format(parse_toml(decode(manifest)), FORMAT)
            if len(members) > MAX_FILES or sum(member.file_size for member in members.values()) > MAX_BYTES:
                raise InputError(f"is {TOO_LARGE} unpacked.")
            for name in members:
                folder, _, file = name.partition("/")
                if "/" in file or PurePosixPath(file).suffix.lower() not in FOLDERS.get(folder, ()):
                    raise _foreign(name)
            return {name: _read(archive, member, MAX_BYTES) for name, member in members.items()}
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OverflowError, OSError):
        raise InputError("is not an OpFor pack, or is damaged.") from None


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """The files that matter, by their names below the folder that holds the manifest."""
    members: dict[str, zipfile.ZipInfo] = {}
    for member in archive.infolist():
        name = _name(member).removeprefix("./")
        if not name.rpartition("/")[2] or any(map(is_litter, name.split("/"))):
            continue
        if members.setdefault(name, member) is not member:
            raise InputError(f"holds {name!r} twice.")
    if not (manifests := [name for name in members if name.rpartition("/")[2] == MANIFEST]):
        raise InputError(f"is not an OpFor pack: it has no {MANIFEST}.")
    root = min(manifests, key=lambda name: name.count("/")).removesuffix(MANIFEST)
    if outside := [name for name in members if not name.startswith(root)]:
        raise _foreign(outside[0])
    return {name.removeprefix(root): member for name, member in members.items()}


def _name(member: zipfile.ZipInfo) -> str:
    """A zipped file's name. Finder writes UTF-8 without saying so, and some Windows tools write backslashes."""
    name = member.filename
    if not member.flag_bits & _UTF_8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo, limit: int) -> bytes:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("is compressed in a way that OpFor does not use.")
    with archive.open(member) as file:
        return file.read(min(member.file_size, limit))  # the stated size may be false, so no more is ever unpacked


def _foreign(name: str) -> InputError:
    return InputError(f"holds {name!r}. A pack may hold only OpFor's own data files.")
