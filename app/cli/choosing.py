"""Finding the missions that a command for policies is about."""

from pathlib import Path

from opfor.ai.trees.files import mission_named_in
from opfor.engine.content import catalogue
from opfor.engine.content.mission import Mission, bundled_missions
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import read_text
from opfor.maps.names import slug


def mission_for(name: str | None, *specs: str) -> Mission:
    """The mission of that name. With none, the one that a policy's file of trees names, or else the first."""
    for spec in () if name else specs:
        if spec.lower().endswith(".toml") and (named := mission_named_in(read_text(Path(spec)))):
            with located(f"{spec}: mission"):
                return catalogue.find_mission(named)
    return catalogue.find_mission(name) if name else catalogue.missions()[0]


def missions_named(name: str) -> list[Mission]:
    """A game's bundled missions, given its id or title, or else the one mission of that name."""
    games = catalogue.games()
    for game in games.values():
        if slug(name).replace("-", "") in (slug(game.id).replace("-", ""), slug(game.title).replace("-", "")):
            return bundled_missions(game)
    try:
        return [catalogue.find_mission(name)]
    except InputError as error:
        raise InputError(f"{error} For a whole game, give one of: {', '.join(games)}.") from None
