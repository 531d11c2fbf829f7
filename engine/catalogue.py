"""The installed games and their missions."""

from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from opfor.engine.game import Game
from opfor.engine.homebrew import load_mission
from opfor.engine.mission import Mission
from opfor.engine.owner import home
from opfor.maps.errors import InputError, pick, slug


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="opfor.games")}


@cache
def games() -> dict[str, Game]:
    found = [(name, point.load()) for name, point in _installed().items()]
    return dict(sorted(found, key=lambda named: (named[1].number, named[0])))


def find_game(text: str) -> Game:
    return games()[pick("game", text, games(), partial=True)]


def missions() -> list[Mission]:
    """The bundled missions, and those of the owner's that can be read."""
    found = [mission for game in games().values() for mission in game.missions]
    for path in sorted(home().glob("missions/*.toml")):
        with suppress(InputError):
            found.append(load_mission(path, games()))
    return found


def find_mission(text: str) -> Mission:
    """The mission with that id, with any unambiguous part of it, or with that number in its book."""
    own = home() / "missions" / f"{slug(text.rpartition('/')[2])}.toml"
    if own in home().glob("missions/*.toml"):
        return load_mission(own, games())  # which says what is wrong with it, if anything is
    game_id, _, name = text.partition("/")
    if name and game_id in _installed():  # so that resuming a game loads no other
        game: Game = _installed()[game_id].load()
        if exact := next((mission for mission in game.missions if mission.name == name), None):
            return exact
    by_id = {mission.id: mission for mission in missions()}
    wanted = slug(text).removeprefix("the-").replace("-the-", "-")
    found = [mission for mission in by_id.values() if wanted in (slug(mission.id), mission.name, *mission.aliases)]
    found = found or [
        mission for mission in by_id.values() if wanted and wanted in slug(mission.id).replace("-the-", "-")
    ]
    if len(found) > 1:
        raise InputError(f"{text!r} could be {' or '.join(mission.id for mission in found)}.")
    if found:
        return found[0]
    by_name = {mission.name: mission for mission in by_id.values()}
    return by_id[pick("mission", text, by_id)] if "/" in text else by_name[pick("mission", text, by_name)]
