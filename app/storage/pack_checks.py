"""Reading the files of a pack as a game would, in a scratch folder, before they are exported or imported."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from opfor.ai.loading import users_trees
from opfor.ai.own_trees import check_own_trees
from opfor.ai.trees.files import mission_named_in
from opfor.app.storage.boards import JPEG
from opfor.app.storage.disk import make_folder, writing
from opfor.app.storage.layouts import laid_out, layout_path
from opfor.app.storage.pack_files import FOLDERS, MAX_BYTES
from opfor.engine.content import catalogue
from opfor.engine.content.owner import data_path, home, override_data_dir, owner_facts
from opfor.engine.content.owners_missions import load_mission
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import read_bytes, read_text, read_toml
from opfor.maps.formats.loading import load_board


@contextmanager
def scratch_folder() -> Iterator[None]:
    """Use an empty temporary folder as the owner's."""
    scratch = tempfile.TemporaryDirectory(prefix="opfor-", ignore_cleanup_errors=True)
    with scratch as folder, override_data_dir(Path(folder)):
        yield


def put(name: str, raw: bytes) -> None:
    """Add a file to the scratch folder."""
    with writing(path := home() / name):
        make_folder(path.parent)
        path.write_bytes(raw)


def faults(names: Iterable[str]) -> dict[str, str]:
    """What is wrong with each of these files in the scratch folder. Such a file is deleted, so others cannot use it."""
    found = {}
    for name in sorted(names, key=lambda name: list(FOLDERS).index(name.partition("/")[0])):
        try:
            _read(home() / name)
        except InputError as error:
            fault = str(error).replace(str(home() / name), name).replace(f"{home()}{os.sep}", "")
            found[name] = fault if fault.startswith(name) else f"{name}: {fault}"
            (home() / name).unlink(missing_ok=True)
    return found


def _read(path: Path) -> None:
    folder = path.parent.name
    if path.suffix == ".jpg":
        if not read_bytes(path, MAX_BYTES).startswith(JPEG):
            raise InputError("is not a JPEG picture.")
    elif folder == "boards":
        if isinstance(read_toml(path).get("board"), str):
            raise InputError("must hold its board, not name another file.")
        load_board(path)
    elif folder == "missions":
        names = (name for name, own in catalogue.own_missions().items() if own == path)
        load_mission(path, catalogue.games(), next(names, ""))
    elif folder == "policies":
        _read_trees(read_text(path))
    elif folder == "armies":
        for armies in filter(None, (game.armies for game in catalogue.games().values())):
            armies.setting_for(path)
    elif folder == "data":
        _read_numbers(path)
    else:
        _read_layout(path)


def _read_trees(text: str) -> None:
    """Check a file of trees. If it names no mission, it must suit at least one."""
    with located("mission"):
        named = mission_named_in(text)
        first, *others = [catalogue.find_mission(named)] if named else catalogue.missions()
    try:
        users_trees(text, first)
    except InputError:
        for mission in others:
            with suppress(InputError):
                users_trees(text, mission)
                return
        raise


def _read_numbers(path: Path) -> None:
    if not (missions := [mission for mission in catalogue.missions() if data_path(mission.game) == path]):
        raise InputError(f"should be named after a game: {', '.join(catalogue.games())}.")
    for mission in missions:
        check_own_trees(mission.setup(facts=owner_facts(mission)))


def _read_layout(path: Path) -> None:
    game, name, number, *extra = (*path.stem.split("."), "", "")
    if extra == ["", ""] and number.isdecimal() and len(number) < 3:
        mission = catalogue.find_mission(f"{game}/{name}")
        if layout_path(mission, int(number)) == path and int(number) and laid_out(mission, int(number)):
            return
    raise InputError("should be named GAME.MISSION.NUMBER.toml, after a mission that you have.")
