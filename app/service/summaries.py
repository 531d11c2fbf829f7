"""What tells one save or campaign from another in a list."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from opfor.app.service.errors import explaining_failure
from opfor.app.service.sharing import SHARED
from opfor.app.service.visibility import two_people
from opfor.app.storage import campaign_files
from opfor.app.storage.given_names import name_of
from opfor.engine.content.campaigns import Campaign
from opfor.engine.content.catalogue import full_title, games
from opfor.engine.content.paths import changed_at
from opfor.engine.core import Mode, World
from opfor.engine.core.world import BOTH_LOSE
from opfor.engine.record.header import POSITION
from opfor.engine.record.log import Log
from opfor.engine.record.progress import BEGUN_AT
from opfor.engine.record.reading import read_log
from opfor.engine.record.replay import frames
from opfor.maps.errors import InputError
from opfor.maps.names import file_name

WON, LOST, DRAWN, BOTH_LOST = "Won", "Lost", "Draw", "Both lost"


class Summary(NamedTuple):
    """`result` is empty while there is more to play. If the file cannot be read, `problem` says why."""

    title: str
    game: str = ""
    progress: str = ""
    mode: str = ""
    result: str = ""
    problem: str = ""
    opponent: str = ""
    """The opponent's policy, if a person played it from the set-up on. Only such a game counts for their record."""


def of_save(path: Path) -> Summary:
    size = 0
    with suppress(OSError):  # reading it will say what is wrong
        size = path.stat().st_size
    return _of_save(path, changed_at(path), size)


@lru_cache(1024)
def _of_save(path: Path, changed: int, size: int) -> Summary:
    """A log is read again only once its time or its size has changed."""
    try:
        log = read_log(path).log
        with explaining_failure():
            worlds = [frame.world for frame in frames(log, log.head)]
            info, turn = log.setup.info, worlds[-1].turn if worlds else 0
            game = games().get(info.id.partition("/")[0])
            return Summary(
                str(info.title),
                game.title if game else "",
                f"{info.turn.capitalize()} {turn}" if turn else "Set-up",
                {Mode.TABLE: "At the table", Mode.QUICK: "Quick play"}.get(log.setup.mode, "On screen"),
                _result(log, worlds[-1]) if worlds else "",
                opponent=_opponent(log),
            )
    except InputError as error:
        return _unreadable(path, error)


def _opponent(log: Log) -> str:
    is_practice = not log.header.keys().isdisjoint((POSITION, BEGUN_AT, SHARED))
    is_a_programs = "started" not in log.header
    return "" if is_practice or is_a_programs or two_people(log) else Path(str(log.header.get("policy"))).name


def _result(log: Log, world: World) -> str:
    if world.result is None:
        return ""
    info, winner = log.setup.info, world.result.winner
    if not winner or winner not in info.sides:
        return BOTH_LOST if winner == BOTH_LOSE else DRAWN
    return f"{info.sides[winner]} won" if two_people(log) else WON if winner == info.player else LOST


def of_campaign(path: Path) -> Summary:
    try:
        campaign = campaign_files.read(path)
    except InputError as error:
        return _unreadable(path, error)
    won = f"{sum(bool(played.won) for played in campaign.played)} won"
    if campaign.is_complete:
        return Summary(_title(campaign), campaign.game.title, won, result="Complete")
    story = " or ".join(full_title(mission) for mission in campaign.choices if not mission.spec.side_mission)
    going = campaign.under_way and f"{full_title(campaign.mission(campaign.under_way))} is under way"
    return Summary(_title(campaign), campaign.game.title, going or f"Next: {story}")


def campaign_label(campaign: Campaign) -> str:
    """What the page calls a campaign: the name that it was given there, or else its file's name in words."""
    return name_of(campaign_files.path_of(campaign.name)) or _title(campaign)


def _title(campaign: Campaign) -> str:
    usual = campaign.game.campaign
    start, _, number = campaign.name.rpartition("-")
    if campaign.name == file_name(usual):
        return f"{usual} campaign"
    if start == file_name(usual) and number.isdigit():
        return f"{usual} campaign {number}"
    return campaign.name[:1].upper() + campaign.name[1:].replace("-", " ")


def _unreadable(path: Path, error: InputError) -> Summary:
    return Summary(path.name, problem=str(error).removeprefix(f"{path}: "))
