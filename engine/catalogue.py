"""The installed games and their missions."""

from functools import cache
from importlib.metadata import entry_points

from opfor.engine.game import Game
from opfor.engine.mission import Mission
from opfor.maps.errors import InputError, pick, slug


@cache
def games() -> dict[str, Game]:
    return {point.name: point.load() for point in sorted(entry_points(group="opfor.games"), key=lambda p: p.name)}


def find_game(text: str) -> Game:
    return games()[pick("game", text, games(), partial=True)]


def missions() -> list[Mission]:
    return [mission for game in games().values() for mission in game.missions]


def find_mission(text: str) -> Mission:
    """The mission with that id, or with any unambiguous part of it."""
    by_id = {mission.id: mission for mission in missions()}
    wanted = slug(text).removeprefix("the-").replace("-the-", "-")
    found = [mission for mission in by_id.values() if wanted in (slug(mission.id), mission.name)]
    found = found or [
        mission for mission in by_id.values() if wanted and wanted in slug(mission.id).replace("-the-", "-")
    ]
    if len(found) > 1:
        raise InputError(f"{text!r} could be {' or '.join(mission.id for mission in found)}.")
    if found:
        return found[0]
    by_name = {mission.name: mission for mission in by_id.values()}
    return by_id[pick("mission", text, by_id)] if "/" in text else by_name[pick("mission", text, by_name)]
