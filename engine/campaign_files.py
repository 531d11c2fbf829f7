"""Campaigns on disk, as TOML in the owner's folder. The last mission's result is read from its log."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from opfor.engine.campaigns import Campaign, Played, as_it_ended
from opfor.engine.catalogue import find_game, games
from opfor.engine.owner import home, write_whole
from opfor.engine.replay import frames
from opfor.engine.saves import free_path, read_log
from opfor.maps.errors import InputError, located, pick, slug
from opfor.maps.files import Schema, parse_toml, read_text, validated

FORMAT = 1
_EDITING = threading.RLock()


class CampaignFile(Schema):
    format: Literal[1] = 1
    game: str
    played: Annotated[list[Played], Field(max_length=1000)] = Field(default_factory=list)


def names() -> list[str]:
    """The owner's campaigns, the one that last changed first."""
    return [path.stem for path in sorted(home().glob("campaigns/*.toml"), key=lambda path: -path.stat().st_mtime_ns)]


def _path(name: str) -> Path:
    return home() / "campaigns" / f"{name}.toml"


def create(name: str = "", game_id: str = "") -> Campaign:
    """With no name, it is named after the game's campaign, and numbered if need be."""
    game = find_game(game_id) if game_id else next(game for game in games().values() if game.campaign)
    if not game.campaign:
        raise InputError(f"{game.title} has no campaign.")
    if name and not slug(name):
        raise InputError("a campaign needs a name with a letter or a digit in it.")
    with _EDITING:
        path = _path(slug(name)[:60]) if name else free_path(_path(slug(game.campaign)))
        if path.exists():
            raise InputError(f"there is already a campaign called {path.stem}. Give another name.")
        write_whole(path, f'format = {FORMAT}\ngame = "{game.id}"\n')
    return Campaign(path.stem, game)


def load(name: str = "") -> Campaign:
    """A campaign, or with no name the latest, brought into line with the game that it last started."""
    return change(name, lambda campaign: campaign)


def change(name: str, edit: Callable[[Campaign], Campaign]) -> Campaign:
    with _EDITING:
        if not (known := names()):
            raise InputError("there is no campaign yet. Start one with 'opfor campaign new'.")
        path = _path(pick("campaign", name, known, partial=True) if name else known[0])
        text = read_text(path)
        with located(path):
            stored = _read(path.stem, text)
        edited = edit(_following_the_log(stored))
        if edited != stored:
            write_whole(path, _written(text, edited))
        return edited


def log_path(played: Played) -> Path:
    return home() / played.log


def log_name(path: Path) -> str:
    """Relative to the owner's folder where it can be, so that the folder may be moved."""
    path, folder = path.resolve(), home().resolve()
    return path.relative_to(folder).as_posix() if path.is_relative_to(folder) else str(path)


def _read(name: str, text: str) -> Campaign:
    document = parse_toml(text)
    spec = validated(CampaignFile, document)
    campaign = Campaign(name, find_game(spec.game))
    if not campaign.game.campaign:
        raise InputError(f"game: {campaign.game.title} has no campaign.")
    for number, played in enumerate(spec.played, 1):
        with located(f"played {number}"):
            if played.won is None and (number < len(spec.played) or not played.log):
                raise InputError("'won' is missing.")
            played.mission = campaign.mission(played).name
    return replace(campaign, played=tuple(spec.played))


def _following_the_log(campaign: Campaign) -> Campaign:
    """A game may have been finished, or its end undone. If its log is gone, what was recorded stands."""
    if not campaign.played or not (last := campaign.played[-1]).log:
        return campaign
    with suppress(InputError, IndexError):
        log, mission = read_log(log_path(last)).log, campaign.mission(last)
        if log.setup.sheet.id == mission.id:
            world = [frame.world for frame in frames(log, log.head)][-1]
            return replace(campaign, played=(*campaign.played[:-1], as_it_ended(mission, world, last.log)))
    return campaign


def _written(text: str, campaign: Campaign) -> str:
    """What stands above the missions, such as the owner's comments, stays as it was written."""
    import tomlkit

    document = tomlkit.parse(text)
    document.pop("played", None)
    played = tomlkit.dumps({"played": [entry.model_dump(exclude_defaults=True) for entry in campaign.played]})
    return tomlkit.dumps(document).rstrip() + "\n" + f"\n{played}" * bool(campaign.played)
