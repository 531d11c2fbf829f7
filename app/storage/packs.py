"""Exporting the owner's boards, numbers, missions and trees, and importing a pack, a mission or stat lines."""

import os
import shutil
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from opfor.app.storage import pack_checks
from opfor.app.storage.disk import backup_folder, editing, write_whole, writing
from opfor.app.storage.numbers import NumbersEdit, editing_numbers, undo_path
from opfor.app.storage.pack_files import FOLDERS, MAX_FILES, TOO_LARGE, folded, portable_names, unpack, zipped
from opfor.app.storage.pack_files import MAX_BYTES as MAX_BYTES
from opfor.app.storage.spreadsheets import StatLines, read_stat_lines
from opfor.app.storage.workbooks import is_zipped_workbook
from opfor.engine.content import catalogue
from opfor.engine.content.data_files import Slot
from opfor.engine.content.mission import bundled_missions
from opfor.engine.content.owner import home
from opfor.engine.content.paths import files_in, is_taken, read_or_none
from opfor.engine.core.data import Data, in_words
from opfor.maps.errors import InputError
from opfor.maps.formats.files import MAX_FILE_BYTES, read_bytes
from opfor.maps.names import file_name, same_name

_SPREADSHEETS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
_NOT_PACKED = (".py", ".png", ".jpeg")


class PackClash(InputError):
    """An import would change files that the owner already has."""


class Survey(NamedTuple):
    """The owner's files that another OpFor can import, why each other file is left out, and lesser warnings."""

    files: list[str]
    left_out: list[str]
    warnings: list[str]


def contents() -> dict[str, Path]:
    """The owner's files of the kinds that a pack holds, by their names in it."""
    paths = (path for folder, endings in FOLDERS.items() for path in files_in(home() / folder, *endings))
    return {f"{path.parent.name}/{path.name}": path for path in paths}


def survey() -> Survey:
    mine, left_out = contents(), {}
    names = portable_names(mine)
    with pack_checks.scratch_folder():
        for name, path in mine.items():
            try:
                pack_checks.put(names[name], read_bytes(path, MAX_BYTES))
            except InputError as error:
                left_out[name] = str(error).replace(str(path), name)
        faults = pack_checks.faults(names[name] for name in mine if name not in left_out)
    left_out |= {name: faults[new].replace(new, name, 1) for name, new in names.items() if new in faults}
    for path in (path for folder in FOLDERS for path in files_in(home() / folder, *_NOT_PACKED)):
        name = f"{path.parent.name}/{path.name}"
        left_out[name] = f"{name}: a pack holds only .toml files and boards' .jpg photos, and never code."
    for path in (home() / folder for folder in FOLDERS):
        if is_taken(path) and not (os.access(path, os.R_OK) and path.is_dir()):
            left_out[path.name] = f"{path.name}: is not a folder that can be read."
    warnings = [
        f"data/{game.id}.toml has numbers for {name!r}, but there is no such mission."
        for game in catalogue.games().values()
        for name in catalogue.unknown_missions_in_numbers(game)
    ]
    return Survey([name for name in mine if name not in left_out], list(left_out.values()), warnings)


def export_pack(found: Survey | None = None) -> bytes:
    """A pack of every file that can be used. `survey` says which cannot, and why."""
    found, mine = found or survey(), contents()
    if not found.files:
        advice = " ".join(found.left_out[:3]) or "Enter a board or a number first."
        raise InputError(f"there is nothing to pack in {home()}. {advice}")
    paths = {name: path for name, path in mine.items() if name in found.files}
    if len(paths) > MAX_FILES or sum(path.stat().st_size for path in paths.values()) > MAX_BYTES:
        raise InputError(f"your files are {TOO_LARGE} for a pack. Move some out of {home()} first.")
    names = portable_names(mine)
    return zipped({names[name]: read_bytes(path, MAX_BYTES) for name, path in paths.items()})


def size_limit(name: str) -> int:
    """The most bytes that `import_file` takes in a file of that name."""
    return MAX_FILE_BYTES if Path(name).suffix.lower() in (".toml", *_SPREADSHEETS) else MAX_BYTES


def import_file(raw: bytes, name: str = "", *, replace: bool = False, game: str | None = None) -> list[str]:
    """Take in a pack, a mission or stat lines, all or none, and say what was done. `name` is the file's."""
    path, suffix = Path(name), Path(name).suffix.lower()
    if suffix == ".toml":
        return install({f"missions/{file_name(path.stem.strip() or 'mission')}.toml": raw}, replace=replace)
    if (raw.startswith(b"PK") or suffix == ".zip") and suffix not in _SPREADSHEETS and not is_zipped_workbook(raw):
        return install(unpack(raw), replace=replace)
    return _import_spreadsheet(raw, game)


def install(files: Mapping[str, bytes], *, replace: bool = False) -> list[str]:
    """Add files to the owner's folder, all or none, and say what was done."""
    with editing():
        mine = contents()
        names = _destinations(files, mine)
        fresh = {
            names[name]: raw for name, raw in files.items() if read_or_none(home() / names[name], MAX_BYTES) != raw
        }
        clashes = [name for name in fresh if is_taken(home() / name)]
        _check_in_scratch_folder(mine, fresh)
        if clashes and not replace:
            raise PackClash(f"would change your {', '.join(clashes)}.")
        _write_all(fresh, clashes, backup := backup_folder())
    sent_as = {new: f", which the pack calls {old}" * (new != old) for old, new in names.items()}
    done = [f"{'Replaced' if name in clashes else 'Added'} {name}{sent_as[name]}." for name in fresh]
    return (done or ["You already have all of it."]) + [f"What was replaced is in {backup}."] * bool(clashes)


def _destinations(files: Mapping[str, bytes], mine: Mapping[str, Path]) -> dict[str, str]:
    """Where each file goes: over the owner's file of the same name, however that is spelt, or else to a new one."""
    names, known = portable_names(files), {folded(new): old for old, new in portable_names(mine).items()}
    found = {name: known.get(folded(new), new) for name, new in names.items()}
    for name, new in found.items():
        path = PurePosixPath(new)
        # Layouts and saves find boards and missions by name, so "Last Train" and "last-train" are the same one.
        if new not in mine and path.parent.name in ("boards", "missions", "armies"):
            others = (PurePosixPath(old) for old in mine if old not in found.values())
            alike = (old for old in others if (old.parent, old.suffix.lower()) == (path.parent, path.suffix))
            found[name] = next((str(old) for old in alike if same_name(old.stem, path.stem)), new)
    return found


def _check_in_scratch_folder(mine: Mapping[str, Path], fresh: Mapping[str, bytes]) -> None:
    """Raise unless each new file can be read, and each of the owner's layouts that could be read still can."""
    with pack_checks.scratch_folder():
        for name, path in mine.items():
            if path.suffix.lower() == ".toml" and (raw := read_or_none(path, MAX_BYTES)) is not None:
                pack_checks.put(name, raw)
        new_boards = any(name.startswith("boards/") for name in fresh)
        layouts = [name for name in contents() if name.startswith("layouts/") and name not in fresh and new_boards]
        broken = pack_checks.faults(layouts)
        for name, raw in fresh.items():
            pack_checks.put(name, raw)
        if faults := pack_checks.faults([*fresh, *(name for name in layouts if name not in broken)]):
            raise InputError(next(iter(faults.values())))


def _write_all(fresh: Mapping[str, bytes], clashes: list[str], backup: Path) -> None:
    originals, written = {name: read_or_none(home() / name, MAX_BYTES) for name in clashes}, []
    if unreadable := [name for name, raw in originals.items() if raw is None]:
        raise InputError(f"{home() / unreadable[0]} cannot be read, so no copy of it can be kept. Move it away first.")
    try:
        for name, original in originals.items():
            write_whole(backup / name, original or b"")
        for name, raw in fresh.items():
            write_whole(home() / name, raw)
            written.append(name)
    except BaseException:
        for name in written:
            with writing(path := home() / name):  # if this fails too, the copies are kept
                shutil.move(backup / name, path.resolve()) if name in originals else path.unlink()
        shutil.rmtree(backup, ignore_errors=True)
        raise
    for path in (undo_path(PurePosixPath(name).stem) for name in fresh if name.startswith("data/")):
        with suppress(OSError):
            path.unlink()  # the numbers now come from the pack, so no game's undo may change them


def _import_spreadsheet(raw: bytes, game: str | None) -> list[str]:
    """Keep the stat lines in a spreadsheet, all or none, and say what was done."""
    sheets, notes = read_stat_lines(raw, [catalogue.find_game(game)] if game else list(catalogue.games().values()))
    with ExitStack() as stack:
        edits = {each: stack.enter_context(editing_numbers(each)) for each in dict.fromkeys(s.game for s in sheets)}
        return [line for sheet in sheets for line in _keep_stat_lines(sheet, edits[sheet.game])] + notes


def _keep_stat_lines(sheet: StatLines, edit: NumbersEdit) -> list[str]:
    """Keep a sheet's stat lines: for the whole game, unless a figure is only in some missions."""
    game, usual = sheet.game, sheet.data.with_owners("type", sheet.game.data.entries("type"))
    replaced, overruled = dict[str, str](), dict[str, str]()
    for mission in bundled_missions(game):
        kinds, kept, changes = mission.data.entries("type"), edit.file.values(mission), {}
        for key, value in sheet.values.items():
            if sheet.data.behaves_as("type", kind := key.split(".")[1]) in kinds:
                changes[slot := Slot("" if kind in usual else mission.name, key)] = value
                if kept.get(slot, value) != value:
                    replaced[key] = f" It was {in_words(kept[slot])}."
                if not slot.mission and (own := kept.get(Slot(mission.name, key), value)) != value:
                    overruled[key] = f"{overruled.get(key, '')} In {mission.title} your {in_words(own)} still holds."
        edit.set(mission, changes)
    return [
        f"{_in_words(sheet.data, key, value)}.{replaced.get(key, '')}{overruled.get(key, '')}"
        for key, value in sheet.values.items()
        if not (key.endswith(".name") and sheet.data[key] == value)
    ]


def _in_words(data: Data, key: str, value: object) -> str:
    if key.endswith(".like"):
        return f"{data.stats[key.split('.')[1]]['name']} is your own figure, like {data.stats[str(value)]['name']}"
    return f"{data.label(key)} is {in_words(value)}"
