"""Starting, resuming and listing the player's games, each of which has a save."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from datetime import datetime
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from opfor.ai.loading import bundled_names, quick_seat, seat_for
from opfor.ai.seats import STANDARD, Seat, Seats
from opfor.ai.trees.tree import TreePolicy
from opfor.app.service import armies, campaigns, positions, sharing
from opfor.app.service.errors import explaining_failure
from opfor.app.service.game_in_play import GameInPlay
from opfor.app.service.visibility import HUMAN, NEUTRALS_ONLY, new_seed
from opfor.app.storage import campaign_files
from opfor.app.storage.disk import editing, free_path, write_whole
from opfor.app.storage.saves import Save, latest_save, saves_elsewhere, saves_folder
from opfor.engine.content import catalogue
from opfor.engine.content.campaigns import Campaign, Played
from opfor.engine.content.filling_in import filled_in, first_checkpoint
from opfor.engine.content.mission import Mission, mission_of
from opfor.engine.content.owner import data_path, owner_facts
from opfor.engine.content.positions import Position, lay_out
from opfor.engine.core import YOURS, Mode, Setup, trackers
from opfor.engine.core.data import Fact, read_facts
from opfor.engine.record.header import POSITION
from opfor.engine.record.log import Log, Writer
from opfor.engine.record.session import Session
from opfor.maps.errors import InputError, located
from opfor.maps.names import file_name, slug

_SETTINGS = "settings"
"""In a log's header: the numbers that were given for this game alone."""


def start(
    setup: Setup,
    *,
    policy: str = STANDARD,
    seed: int | None = None,
    path: Path | None = None,
    position: Position | None = None,
    paced: bool = False,
) -> GameInPlay:
    """Start a game from its set-up, or from a position. A `paced` one gives the opponent's orders a few at a time."""
    game = _start(setup, _seat(policy, setup), seed, path, position, paced)
    game.notices += armies.keep_from_settings(setup)
    return game


def _start(
    setup: Setup, seat: Seat, seed: int | None, path: Path | None, position: Position | None, paced: bool
) -> GameInPlay:
    mission, notices = mission_of(setup), list[str]()
    usual = positions.usual_data(mission).facts
    settings = {key: fact for key, fact in setup.data.facts.items() if fact.source is YOURS and fact != usual.get(key)}
    details: dict[str, Any] = {_SETTINGS: settings} | ({POSITION: position.table} if position else {})
    log = Log.new(setup, **_header_fields(seat, seed), **details)
    if position:
        given, warnings = lay_out(position, setup)
        both = setup.info.player, setup.info.opponent
        people = {trackers.PEOPLE.name: both} if seat.name in (HUMAN, NEUTRALS_ONLY) else {}
        world, left_out = filled_in(given.with_values(people | {trackers.REAL.name: setup.real}), log.header["seed"])
        Writer(log).checkpoint(first_checkpoint(world, given))
        notices = warnings + left_out
    game = _create(log, seat, path, paced)
    game.notices += notices + _misspelt_missions(mission)
    return game


def restart(old: GameInPlay) -> GameInPlay:
    """Start a game's mission again with the same options, new dice, and the owner's numbers as they are now.

    The old game is kept, and stays open. A campaign in which it was the latest goes on with the new one.
    """
    log, mission = old.log, old.log.mission
    with explaining_failure("started again"):
        data = mission.data.with_facts(owner_facts(mission) | (settings := _settings(log)))
        data = data.with_facts({**mission.game.complete_facts(mission.spec, mission.name, data), **settings})
        setup = replace(log.playable_setup, data=data, real=old.world[trackers.REAL])
        position = Position(mission, log.header[POSITION]) if POSITION in log.header else None
        game = _start(setup, old.seat or _logged_seat(log, (), []), None, None, position, old.session.paced)
    try:
        followed = _follow_in_campaigns(old.path, game.path)
    except BaseException:
        game.discard()
        raise
    game.notices[:0] = ["The mission starts again. The game that you left is kept.", *followed]
    return game


def _settings(log: Log) -> dict[str, Fact]:
    """The numbers that were given for a game alone. An early log does not tell them from the owner's own."""
    if _SETTINGS in log.header:
        given = read_facts(log.header[_SETTINGS])
    else:
        own = owner_facts(log.mission)
        given = {key: fact for key, fact in log.setup.data.facts.items() if fact.source is YOURS and key not in own}
    if log.header.get("rules", 1) < log.mission.game.edition:
        return {key: fact for key, fact in given.items() if key.startswith("rules.") and key in log.mission.data.facts}
    return given


def _follow_in_campaigns(old: Path, new: Path) -> list[str]:
    """Put a new game in the place of a campaign's latest. A loss stays on the record, and a win is taken off it."""

    def with_the_new_game(campaign: Campaign) -> Campaign:
        last = campaign.played[-1]
        again = Played(mission=last.mission, log=campaign_files.log_name(new))
        return (campaign.undone() if last.won else campaign).with_next(again)

    told = []
    for campaign in campaigns.readable():
        last = campaign.played[-1] if campaign.played else None
        if last and last.log and campaign_files.log_name(campaign_files.log_path(last)) == campaign_files.log_name(old):
            campaign_files.change(campaign.name, with_the_new_game)
            instead = ", in place of your win" if last.won else ""
            told.append(f"The campaign follows this new game{instead}.")
    return told


def play_on(log: Log, entry: int, policy: str = STANDARD, *, paced: bool = False) -> GameInPlay:
    """Start a new game, with new dice, from one of a log's entries."""
    seat, log = _seat(policy, log.playable_setup), sharing.branch(log, entry)
    return _create(log.branch(log.head, **_header_fields(seat, None)), seat, None, paced)


def resume(
    path: Path | None = None, policy: str | None = None, trusted: Sequence[str] = (), *, paced: bool = False
) -> GameInPlay:
    """Open a save; by default, the latest.

    With no `policy`, the game's own is used if it is bundled, a tree, or one of those `trusted` by the user.
    """
    save, log = Save.open(path := sharing.playable(path or latest_save()))
    with save.closing_on_error():
        if save.path != path:
            campaign_files.follow_recovery(path, save.path)
        with located(path):
            if slug(log.mission.id) != slug(log.setup.info.id):  # it was found by a part of its name
                raise InputError(f"its mission, {log.setup.info.id}, is gone. Put the file back to resume it.")
        seat = _seat(policy, log.playable_setup) if policy else _logged_seat(log, trusted, save.notices)
        return _open(log, seat, save, paced)


def paths() -> list[Path]:
    """The files in the folder of saves, and the latest save wherever it is."""
    found = list(saves_folder().glob("*.jsonl"))
    with suppress(InputError):
        found.append(latest_save())
    return found


def every_path() -> list[Path]:
    """Like `paths`, with every other game that was played in a file of the player's own choosing."""
    return [*paths(), *saves_elsewhere()]


def add(log: Log) -> Path:
    """Put a log from elsewhere in the folder of saves."""
    with editing():
        write_whole(path := new_save_path(log), log.lines())
    return path


def new_save_path(log: Log) -> Path:
    name = file_name(log.setup.info.id.rpartition("/")[2].strip() or "game")
    return free_path(saves_folder() / f"{name}-{datetime.now():%Y%m%d-%H%M%S}.jsonl")


def _create(log: Log, seat: Seat, path: Path | None, paced: bool) -> GameInPlay:
    with nullcontext() if path else editing():  # or two games started in the same second would take the same name
        save = Save.create(path or new_save_path(log), log)
    try:
        return _open(log, seat, save, paced)
    except BaseException:
        save.discard()
        raise


def _open(log: Log, seat: Seat, save: Save, paced: bool) -> GameInPlay:
    def warn(fault: str) -> None:
        if fault not in save.notices:
            save.notices.append(fault)

    seats = {} if seat.name in (HUMAN, NEUTRALS_ONLY) else {log.setup.info.opponent: seat}
    game = GameInPlay(Session(log, Seats(seats, log.header["seed"], warn), save, paced=paced and bool(seats)))
    game.seat = seat
    game.notices += sharing.notices(log)
    return game


def _misspelt_missions(mission: Mission) -> list[str]:
    """Warnings about names in the owner's numbers that are probably this mission's, misspelt."""
    return [
        f"{data_path(mission.game)}: there is no mission {name!r}, so its numbers are not used. "
        f"Did you mean {mission.name!r}?"
        for name in catalogue.unknown_missions_in_numbers(mission.game)
        if get_close_matches(slug(name), [mission.name], cutoff=0.8)
    ]


def _seat(policy: str, setup: Setup) -> Seat:
    mission = mission_of(setup)
    if setup.mode is Mode.QUICK:
        return quick_seat(policy, setup)
    if policy not in (HUMAN, NEUTRALS_ONLY):
        return seat_for(policy, mission, mission.info.opponent)
    if policy == NEUTRALS_ONLY and not mission.spec.neutrals_only:
        raise InputError(f"{mission.title} has no neutrals to run. For a person as the opponent, use --policy human.")
    return seat_for(STANDARD, mission, mission.info.opponent)._replace(name=policy)


def _header_fields(seat: Seat, seed: int | None) -> dict[str, Any]:
    own = seat.policy if seat.policy is not seat.standard else None
    return {
        "seed": new_seed() if seed is None else seed,
        "started": datetime.now().astimezone().isoformat(timespec="seconds"),
        "policy": seat.name,
        **({"tree": own.text} if isinstance(own, TreePolicy) else {}),
    }


def _logged_seat(log: Log, trusted: Sequence[str], notices: list[str]) -> Seat:
    """The opponent that a log names. A log may come from anyone, so it cannot have code of its choosing run."""
    mission, side, name = log.mission, log.setup.info.opponent, str(log.header.get("policy", STANDARD))
    if isinstance(tree := log.header.get("tree"), str):
        if log.setup.mode is Mode.QUICK:
            return quick_seat(f"{Path(name).stem}.toml", log.playable_setup, tree)
        return seat_for(f"{Path(name).stem}.toml", mission, side, tree, log.setup.data)
    if spec := next((spec for spec in trusted if Path(spec).name == name), None):
        return _seat(spec, log.playable_setup)
    if name in (*bundled_names(mission), HUMAN, NEUTRALS_ONLY):
        return _seat(name, log.playable_setup)
    notices.append(
        f"This game was played against {name!r}. OpFor runs no code that a log names, so the standard policy takes "
        "over. To keep yours, resume with --policy."
    )
    return _seat(STANDARD, log.playable_setup)
