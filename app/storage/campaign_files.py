"""Campaigns on disk, as TOML in the owner's folder. The last mission's result is read from its log."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from opfor.app.storage.disk import editing, free_path, write_whole
from opfor.app.storage.given_names import give_name
from opfor.engine.content.campaigns import Campaign, Played, attempt_from
from opfor.engine.content.catalogue import find_game, games
from opfor.engine.content.owner import MAX_DATA_BYTES, home, own_file, own_files
from opfor.engine.content.paths import changed_at, is_taken
from opfor.engine.record.reading import MALFORMED, read_log
from opfor.engine.record.replay import frames
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import Schema, parse_toml, read_text, validated
from opfor.maps.names import pick, same_name

MAX_ATTEMPTS = 1000
_Attempts = Annotated[list[Played], Field(max_length=MAX_ATTEMPTS)]


class CampaignFile(Schema):
    format: Literal[1] = 1
    game: str
    played: _Attempts = Field(default_factory=list)
    taken_back: _Attempts = Field(default_factory=list)


def names() -> list[str]:
    """The owner's campaigns, the one that last changed first."""
    return list(_paths())


def read(path: Path) -> Campaign:
    """The campaign in a file, as the file has it."""
    return _read(path, named=True)[1]


def _paths() -> dict[str, Path]:
    return {path.stem: path for path in sorted(own_files("campaigns"), key=changed_at, reverse=True)}


def create(name: str = "", game_id: str = "") -> Campaign:
    """Start a campaign. With no name, it is named after the game's campaign, and numbered if need be."""
    game = find_game(game_id) if game_id else next(game for game in games().values() if game.campaign)
    if not game.campaign:
        raise InputError(f"{game.title} has no campaign.")
    with editing():
        path = own_file("campaigns", name) if name.strip() else free_path(own_file("campaigns", game.campaign))
        if is_taken(path):
            raise InputError(f"there is already a campaign called {path.stem}. Give another name.")
        campaign = Campaign(path.stem, game)
        give_name(path, "")  # one may be left from a file that the owner removed
        write_whole(path, _to_toml("format = 1\n", campaign))
    return campaign


def load(name: str = "") -> Campaign:
    """A campaign, or with no name the latest, brought into line with the game that it last started."""
    path = path_of(name)
    _, stored = _read(path, named=bool(name))
    if (current := _with_logged_result(stored)) != stored:
        with suppress(InputError):  # a folder that cannot be written to can still be read
            return change(path.stem, lambda campaign: campaign)
    return current


def change(name: str, edit: Callable[[Campaign], Campaign], seen: str | None = None) -> Campaign:
    """Edit a campaign and save it. `seen` is the version that the player was looking at, if any."""
    with editing():
        text, stored = _read(path := path_of(name), named=bool(name))
        current = _with_logged_result(stored)
        current.check_version(seen)
        edited = _with_logged_result(edit(current))  # again, since another mission may now be the last
        if len(edited.played) > MAX_ATTEMPTS:
            raise InputError(f"a campaign holds {MAX_ATTEMPTS} attempts at most.")
        if edited != stored:
            write_whole(path, _to_toml(text, edited))
        return edited


def follow_recovery(damaged: Path, recovered: Path) -> None:
    """Point each campaign in which a damaged log's game is under way at the log's recovered copy."""

    def moved(played: Played) -> Played:
        is_affected = played.won is None and log_name(log_path(played)) == log_name(damaged)
        return played.model_copy(update={"log": log_name(recovered)}) if is_affected else played

    def in_the_copy(old: Campaign) -> Campaign:
        return replace(old, played=tuple(map(moved, old.played)), taken_back=tuple(map(moved, old.taken_back)))

    for name in reversed(names()):
        with suppress(ValueError):
            change(name, in_the_copy)


def log_path(played: Played) -> Path:
    return home() / played.log


def log_name(path: Path) -> str:
    """A log's path as it is stored: relative to the owner's folder if possible, so that the folder may be moved."""
    path, folder = Path(os.path.realpath(path)), home().resolve()
    return path.relative_to(folder).as_posix() if path.is_relative_to(folder) else str(path)


def path_of(name: str) -> Path:
    """The file of the campaign with that name or a part of it. With no name, it is the latest's."""
    if not (paths := _paths()):
        raise InputError("there is no campaign yet. Start one with 'opfor campaign new'.")
    if not name:
        return next(iter(paths.values()))
    same = [stem for stem in paths if same_name(stem, name)]
    return paths[same[0] if len(same) == 1 else pick("campaign", name, paths, partial=True)]


def _read(path: Path, *, named: bool) -> tuple[str, Campaign]:
    try:
        text = read_text(path, MAX_DATA_BYTES)
        return text, _parsed(path, text)
    except InputError as error:
        if named or len(_paths()) == 1:
            raise
        raise InputError(f"{error} That is your latest campaign. For another, give its --name.") from None


def _parsed(path: Path, text: str) -> Campaign:
    with located(path):
        spec = validated(CampaignFile, parse_toml(text))
        campaign = Campaign(path.stem, find_game(spec.game))
        if not campaign.game.campaign:
            raise InputError(f"game: {campaign.game.title} has no campaign.")
        for key, attempts in (("played", spec.played), ("taken_back", spec.taken_back)):
            for number, played in enumerate(attempts, 1):
                with located(f"{key} {number}"):
                    if played.won is None and (not played.log or (key == "played" and number < len(attempts))):
                        raise InputError("'won' is missing.")
                    played.mission = campaign.mission(played).name
    return replace(campaign, played=tuple(spec.played), taken_back=tuple(spec.taken_back))


def _with_logged_result(campaign: Campaign) -> Campaign:
    """The campaign with its last result as the log now has it. If the log is gone or damaged, the record stands."""
    if not campaign.played or not (last := campaign.played[-1]).log or not changed_at(log_path(last)):
        return campaign
    with suppress(*MALFORMED):
        reading, mission = read_log(log_path(last)), campaign.mission(last)
        log = reading.log
        if log.setup.info.id == mission.id and not (last.won is not None and (reading.damage or reading.torn)):
            world = [frame.world for frame in frames(log, log.head)][-1]
            return replace(campaign, played=(*campaign.played[:-1], attempt_from(mission, world, last.log)))
    return campaign


def _to_toml(text: str, campaign: Campaign) -> str:
    """The file's new text. What comes before the missions, such as the owner's comments, stays as it was."""
    import tomlkit

    document, parts = tomlkit.parse(text), []
    document.setdefault("game", campaign.game.id)
    for key, attempts in (("played", campaign.played), ("taken_back", campaign.taken_back)):
        document.pop(key, None)
        if attempts:
            parts.append(tomlkit.dumps({key: [played.model_dump(exclude_defaults=True) for played in attempts]}))
    return "\n".join([tomlkit.dumps(document).rstrip() + "\n", *parts])
