"""Finding and reading the files in the owner's folder. `app.storage` writes them."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from opfor.engine.content.data_files import BLANK, DataFile
from opfor.engine.content.game import Game
from opfor.engine.content.mission import Mission
from opfor.engine.content.paths import files_in, is_taken
from opfor.engine.content.rosters import NONE
from opfor.engine.core.data import Fact
from opfor.engine.core.sources import YOURS
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import read_text
from opfor.maps.names import file_name, pick, same_name

MAX_DATA_BYTES = 2**20

_OVERRIDE: ContextVar[Path | None] = ContextVar("home", default=None)


@contextmanager
def override_data_dir(folder: Path) -> Iterator[None]:
    """Use another folder as the owner's for a while, in this thread."""
    token = _OVERRIDE.set(folder)
    try:
        yield
    finally:
        _OVERRIDE.reset(token)


def home() -> Path:
    if scratch := _OVERRIDE.get():
        return scratch
    if folder := os.environ.get("OPFOR_HOME"):
        return Path(folder).expanduser()
    from platformdirs import user_data_path

    return user_data_path("opfor", appauthor=False)


def own_files(folder: str, suffix: str = ".toml") -> list[Path]:
    """The owner's files of one kind, such as "boards". Any of them may be damaged."""
    return files_in(home() / folder, suffix)


def own_file(folder: str, name: str) -> Path:
    """The owner's file for a name: the one that has that name already, however it is spelt, or else a new one."""
    same = [path for path in own_files(folder) if same_name(path.stem, name)]
    exact = [path for path in same if path.stem == name]
    return next(iter(exact + same), None) or home() / folder / f"{file_name(name)}.toml"


def data_path(game: Game) -> Path:
    return home() / "data" / f"{game.id}.toml"


def read_data_file(game: Game) -> DataFile:
    path = data_path(game)
    text = read_text(path, MAX_DATA_BYTES) if is_taken(path) else BLANK
    return DataFile(path, text, [own.stem for own in own_files("missions")])


def owner_facts(mission: Mission) -> dict[str, Fact]:
    """What the owner has entered for the whole game, and under `[mission.NAME]` for this mission."""
    return with_trees(mission, read_data_file(mission.game).facts(mission))


def with_trees(mission: Mission, given: Mapping[str, Fact]) -> dict[str, Fact]:
    """The owner's facts, and the text of each tree that they name as "tree.NAME", so that a game's log keeps it."""
    facts = dict(given)
    for key in [key for key, fact in facts.items() if key.endswith(".tree") and fact.value != NONE]:
        with located(f"{data_path(mission.game)}: {key}"):
            path = tree_path(facts[key].value)
        name = file_name(path.stem)
        facts |= {key: Fact(name, YOURS), f"tree.{name}": Fact(read_text(path), None)}
    return facts


def tree_path(name: str) -> Path:
    """The file of trees with that name in the owner's `policies` folder."""
    paths = {path.stem: path for path in own_files("policies")}
    try:
        return paths[pick("tree", name.removesuffix(".toml"), paths)]
    except InputError as error:
        raise InputError(f"{error} Trees are kept in {home() / 'policies'}.") from None


def own_types(mission: Mission) -> list[str]:
    """The types that the owner has added. There are none while their file cannot be read."""
    with suppress(InputError):
        return mission.data.with_facts(read_data_file(mission.game).facts(mission)).owners("type")
    return []
