"""What a front end needs for a skirmish's form: the figures on offer, and keeping the result."""

from collections.abc import Mapping

from opfor.app.service.positions import usual_data
from opfor.app.storage import layouts
from opfor.app.storage.disk import editing, write_new
from opfor.engine.content import catalogue
from opfor.engine.content.game import Game
from opfor.engine.content.mission import Mission
from opfor.engine.content.owner import home
from opfor.engine.content.owners_missions import parse_mission
from opfor.engine.content.skirmish import Skirmish, mission_for, usual_form
from opfor.maps.errors import InputError
from opfor.maps.formats.files import validated
from opfor.maps.names import file_name, pick, slug


def types(game: Game, *, own: bool = False) -> dict[str, str]:
    """The name of each type of figure that the enemy may have or, with `own`, that the player may."""
    mission = mission_for(game, usual_form(game))
    data, side = usual_data(mission), mission.info.player if own else mission.info.opponent
    kinds = (kind for kind in data.entries("type") if game.may_skirmish(data, kind))
    return {kind: data.stats[kind]["name"] for kind in kinds if data.stats[kind]["side"] == side}


def find_type(kinds: Mapping[str, str], text: str) -> str:
    """The type that a user's text names, by its name or by any unambiguous part of its id, singular or plural."""
    by_name = {slug(name): kind for kind, name in reversed([*kinds.items()])} | {kind: kind for kind in kinds}
    if found := by_name.get(slug(text)) or by_name.get(slug(text).removesuffix("s")):
        return found
    return pick("type", text.removesuffix("s"), kinds, partial=True)


def keep(game: Game, form: Skirmish, title: str) -> Mission:
    """Store a skirmish as one of the owner's own missions, on the board that skirmishes have. No file is replaced."""
    skirmish = mission_for(game, validated(Skirmish, form.model_dump() | {"title": title.strip()}))
    text, name = skirmish.text, file_name(title.strip())
    kept = parse_mission(text, catalogue.games(), name)
    with editing():
        if name in catalogue.own_missions():
            raise InputError(f"you already have a mission called {title.strip()!r}. Give this one another title.")
        write_new(home() / "missions" / f"{name}.toml", text)
        layouts.copy_layout(skirmish, kept)
    return catalogue.find_mission(f"{game.id}/{name}")
