"""The installed games and their missions."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from itertools import count
from pathlib import Path

from opfor.engine.content.game import Game
from opfor.engine.content.mission import Mission, bundled_missions
from opfor.engine.content.owner import own_files, read_data_file
from opfor.engine.content.owners_missions import load_mission
from opfor.engine.content.paths import is_taken
from opfor.engine.content.skirmish import SKIRMISH, mission_for, usual_form
from opfor.maps.errors import InputError
from opfor.maps.names import file_name, pick, same_name, slug


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="opfor.games")}


@cache
def games() -> dict[str, Game]:
    found = [(name, point.load()) for name, point in _installed().items()]
    return dict(sorted(found, key=lambda named: (named[1].number, named[0])))


def find_game(text: str) -> Game:
    return games()[pick("game", text, games(), partial=True)]


def own_missions() -> dict[str, Path]:
    """The owner's mission files, by the missions' names. Files that would have the same name are numbered."""
    found: dict[str, Path] = {}
    for path in sorted(own_files("missions"), key=lambda path: path.stem != _name_of(path)):
        names = (f"{_name_of(path)}-{number}" if number > 1 else _name_of(path) for number in count(1))
        found[next(name for name in names if name not in found)] = path
    return dict(sorted(found.items()))


def _name_of(path: Path) -> str:
    """The name of the mission in a file. OpFor 0.1 used the `slug`, which stays if the file or a layout has it."""
    old, new = slug(path.stem), file_name(path.stem.strip() or "mission").rstrip("_")
    if old in (path.stem, new):
        return old
    in_use = old and any(f".{old}." in layout.name for layout in own_files("layouts"))
    return old if in_use and not is_taken(path.with_stem(old)) else new


def missions(on_error: Callable[[InputError], None] = lambda _: None) -> list[Mission]:
    """The bundled missions, and those of the owner's that can be read."""
    found = [mission for game in games().values() for mission in bundled_missions(game)]
    for name, path in own_missions().items():
        try:
            found.append(load_mission(path, games(), name))
        except InputError as error:
            on_error(error)
    return found


def unknown_missions_in_numbers(game: Game) -> list[str]:
    """Each NAME of a `[mission.NAME]` in the owner's numbers that is misspelt, or whose mission has been removed."""
    known = {slug(name) for name in (*(mission.name for mission in bundled_missions(game)), *own_missions())}
    with suppress(InputError):  # a file that cannot be read is reported where its numbers are needed
        return [name for name in read_data_file(game).by_mission if slug(name) not in known]
    return []


def find_mission(text: str) -> Mission:
    """The mission with that id, with any unambiguous part of it, or with that number in its book."""
    game_id, _, name = text.rpartition("/")
    if game_id in _installed():  # so that resuming a game loads no other
        game: Game = _installed()[game_id].load()
        if exact := next((mission for mission in bundled_missions(game) if mission.name == name), None):
            return exact
    if (own := _own_mission(name)) and (game_id not in _installed() or own.game.id == game_id):
        return own
    if slug(name) == SKIRMISH:
        if not game_id:
            raise InputError(f"say of which game, as in {next(iter(games()))}/{SKIRMISH}.")
        return mission_for(game := find_game(game_id), usual_form(game))
    by_id = {mission.id: mission for mission in missions()}
    found = _matching(text, list(by_id.values()))
    if len(found) > 1:
        raise InputError(f"{text!r} could be {' or '.join(mission.id for mission in found)}.")
    if found:
        return found[0]
    by_name = {mission.name: mission for mission in by_id.values()}
    return by_id[pick("mission", text, by_id)] if "/" in text else by_name[pick("mission", text, by_name)]


def _own_mission(text: str) -> Mission | None:
    """The owner's mission of just that name. Raises if its file is damaged, unless the name is also a bundled one's."""
    own = own_missions()
    named = [text] if text in own else [name for name, path in own.items() if same_name(path.stem, text)]
    try:
        return load_mission(own[named[0]], games(), named[0]) if named else None
    except InputError:
        bundled = [mission for game in games().values() for mission in bundled_missions(game)]
        if any(slug(text) in (mission.name, *mission.aliases) for mission in bundled):
            return None
        raise


def _matching(text: str, among: list[Mission]) -> list[Mission]:
    """The missions that a text names, or failing that, those whose ids it is a part of."""
    if not (wanted := slug(text).removeprefix("the-").replace("-the-", "-")):
        return []
    named = [mission for mission in among if wanted in (slug(mission.id), slug(mission.name), *mission.aliases)]
    return named or [mission for mission in among if wanted in slug(mission.id).replace("-the-", "-")]


def full_title(mission: Mission) -> str:
    return f"{mission.label}: {mission.title}" if mission.label else mission.title
