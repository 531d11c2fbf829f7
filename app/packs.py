"""The owner's boards, numbers, missions and trees as one file to share: a zip of TOML and JPEG, and nothing else."""

import io
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from opfor.ai.loading import users_trees
from opfor.ai.trees.files import mission_named_in
from opfor.engine import catalogue
from opfor.engine.homebrew import load_mission
from opfor.engine.layouts import laid_out
from opfor.engine.owner import elsewhere, home, owner_facts, remember, write_whole
from opfor.engine.saves import free_path
from opfor.engine.spreadsheets import read_stat_lines
from opfor.maps.errors import InputError, located, slug
from opfor.maps.files import check_format, decode, parse_toml, read_bytes, read_text
from opfor.maps.loading import load_board

FORMAT, MANIFEST = 1, "pack.toml"
MAX_BYTES, MAX_FILES = 64 * 2**20, 500
JPEG = b"\xff\xd8\xff"
_MEMBER = re.compile(r"(data|boards|layouts|missions|policies)/\w[\w .-]{0,120}\.toml|boards/\w[\w-]{0,120}\.jpg")


class PackClash(InputError):
    """An import would change files that the owner already has. `names` lists them, as in "boards/crypt.toml"."""

    def __init__(self, names: list[str]) -> None:
        super().__init__(f"would change your {', '.join(names)}.")
        self.names = names


def contents() -> dict[str, Path]:
    """The owner's files that a pack can hold, by their names in it."""
    paths = {path.relative_to(home()).as_posix(): path for path in sorted(home().glob("*/*")) if path.is_file()}
    return {name: path for name, path in paths.items() if _MEMBER.fullmatch(name)}


def export_pack() -> bytes:
    if not (files := contents()):
        raise InputError(f"there is nothing to pack yet in {home()}. Enter a board or a number first.")
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, f"format = {FORMAT}\n")
        for name, path in files.items():
            archive.writestr(name, read_bytes(path))
    return packed.getvalue()


def unpack(raw: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            if len(members) > MAX_FILES or sum(member.file_size for member in members) > MAX_BYTES:
                raise InputError(f"is over the limit of {MAX_FILES} files or {MAX_BYTES // 2**20} MB unpacked.")
            for member in members:
                if member.filename != MANIFEST and not _MEMBER.fullmatch(member.filename):
                    raise InputError(f"holds {member.filename!r}. A pack may hold only OpFor's own data files.")
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise InputError("is compressed in a way that OpFor does not use.")
            # A member's stated size may be false, so no more than that is ever unpacked.
            files = {member.filename: archive.open(member).read(member.file_size) for member in members}
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OverflowError, OSError):
        raise InputError("is not an OpFor pack, or is damaged.") from None
    if MANIFEST not in files:
        raise InputError(f"has no {MANIFEST}.")
    check_format(parse_toml(decode(files.pop(MANIFEST))), FORMAT)
    return files


def install(files: Mapping[str, bytes], *, replace: bool = False) -> list[str]:
    """Add files to the owner's folder, all or none, and say what was done."""
    mine = contents()
    fresh = {name: raw for name, raw in files.items() if name not in mine or mine[name].read_bytes() != raw}
    clashes = [name for name in fresh if name in mine]
    if clashes and not replace:
        raise PackClash(clashes)
    _try_out(mine, fresh)
    backup = free_path(home() / f"replaced-{datetime.now():%Y%m%d-%H%M%S}")
    originals, written = {name: mine[name].read_bytes() for name in clashes}, []
    try:
        for name, raw in originals.items():
            write_whole(backup / name, raw)
        for name, raw in fresh.items():
            write_whole(home() / name, raw)
            written.append(name)
    except BaseException:
        for name in written:
            (backup / name).replace(home() / name) if name in originals else (home() / name).unlink()
        shutil.rmtree(backup, ignore_errors=True)
        raise
    done = [f"{'Replaced' if name in clashes else 'Added'} {name}." for name in fresh] or [
        "You already have all of it."
    ]
    return done + [f"What was replaced is in {backup}."] * bool(clashes)


def _try_out(mine: Mapping[str, Path], fresh: Mapping[str, bytes]) -> None:
    """Read each new file, in a scratch copy of the folder, as a game would."""
    with tempfile.TemporaryDirectory() as scratch, elsewhere(Path(scratch)):
        for name, raw in {**{name: path.read_bytes() for name, path in mine.items()}, **fresh}.items():
            write_whole(home() / name, raw)
        layouts = [name for name in contents() if name.startswith("layouts/")]
        for name in dict.fromkeys([*fresh, *layouts * any(name.startswith("boards/") for name in fresh)]):
            try:
                _read(home() / name)
            except InputError as error:
                raise InputError(str(error).replace(f"{scratch}/", "")) from None


def _read(path: Path) -> None:
    folder, (first, *rest) = path.parent.name, path.stem.split(".")
    if path.suffix == ".jpg":
        if not read_bytes(path).startswith(JPEG):
            raise InputError(f"{path}: is not a JPEG picture.")
    elif folder == "boards":
        if isinstance(parse_toml(read_text(path)).get("board"), str):
            raise InputError(f"{path}: must hold its board, not name another file.")
        load_board(path)
    elif folder == "missions":
        load_mission(path, catalogue.games())
    elif folder == "policies":
        named, text = mission_named_in(read_text(path)), read_text(path)
        with located(path):
            users_trees(text, catalogue.find_mission(named) if named else catalogue.missions()[0])
    elif folder == "data":
        for mission in catalogue.find_game(first).missions:
            mission.setup(facts=owner_facts(mission))
    else:
        number = 0
        with suppress(ValueError, IndexError):
            number = int(rest[1])
        if not number or not laid_out(catalogue.find_mission(f"{first}/{rest[0]}"), number):
            raise InputError(f"{path}: should be named GAME.MISSION.NUMBER.toml.")


def import_file(raw: bytes, name: str = "", *, replace: bool = False, game: str | None = None) -> list[str]:
    """Take in a pack, a mission or stat lines, all or none, and say what was done. `name` is the file's."""
    path = Path(name)
    if path.suffix.lower() == ".toml":
        return install({f"missions/{slug(path.stem)}.toml": raw}, replace=replace)
    if raw.startswith(b"PK") or path.suffix.lower() == ".zip":
        return install(unpack(raw), replace=replace)
    return import_stat_lines(decode(raw), game)


def import_stat_lines(text: str, game: str | None = None) -> list[str]:
    """Keep the stat lines in a CSV, all or none, and say what was done."""
    errors = []
    for candidate in [catalogue.find_game(game)] if game else catalogue.games().values():
        try:
            values, notes = read_stat_lines(text, candidate.data)
        except InputError as error:
            errors.append(error)
            continue
        remember(candidate.missions[0], values)
        return [*(f"{candidate.data.label(key)} is {value}." for key, value in values.items()), *notes]
    raise errors[0]
