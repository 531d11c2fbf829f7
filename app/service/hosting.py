"""Starting and resuming a player's game: the save, the opponent's seat, and the owner's numbers."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from datetime import datetime
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from opfor.ai.loading import bundled_names, seat_for
from opfor.ai.seats import STANDARD, Seat, Seats
from opfor.ai.trees.tree import TreePolicy
from opfor.app.service import sharing
from opfor.app.service.secrecy import PEOPLE as PEOPLE
from opfor.app.service.secrecy import new_seed
from opfor.app.storage import campaign_files
from opfor.app.storage.disk import editing, free_path
from opfor.app.storage.layouts import laid_out
from opfor.app.storage.numbers import editing_data
from opfor.app.storage.saves import Save, saves_folder
from opfor.engine.content import catalogue
from opfor.engine.content.catalogue import find_mission
from opfor.engine.content.mission import Mission, mission_of
from opfor.engine.content.overrides import Settings, read_settings
from opfor.engine.content.owner import data_path, owner_facts
from opfor.engine.core.setup import Mode, Setup
from opfor.engine.core.sources import YOURS
from opfor.engine.core.world import World
from opfor.engine.record.log import REWIND, Log, is_players
from opfor.engine.record.session import Session
from opfor.maps.board import Board
from opfor.maps.errors import InputError, located
from opfor.maps.formats.loading import load_board
from opfor.maps.names import file_name, slug

BoardChoice = str | Path | Board


def prepare(
    mission: Mission, mode: Mode, boards: Sequence[BoardChoice] = (), settings: Settings = (), real: Sequence[str] = ()
) -> Setup:
    """A set-up with the owner's boards and numbers, and with `settings` for this game alone."""
    facts = owner_facts(mission) | read_settings(mission.data, settings)
    chosen = [board if isinstance(board, Board) else load_board(board) for board in boards]
    chosen += [laid_out(mission, n) or ours for n, ours in enumerate(mission.boards, 1) if n > len(boards)]
    return mission.setup(mode, boards=chosen, facts=facts, real=real)


def prepare_by_name(
    mission: str, side: str | None, board: BoardChoice | Sequence[BoardChoice] | None, settings: Settings
) -> Setup:
    """A set-up for play on screen, from the arguments that the Python API takes."""
    boards = [board] if isinstance(board, BoardChoice) else board or ()
    return prepare(find_mission(mission).played_as(side), Mode.SCREEN, boards, settings)


def start(setup: Setup, *, policy: str = STANDARD, seed: int | None = None, path: Path | None = None) -> Session:
    seat = _seat(policy, mission_of(setup))
    log = Log.new(setup, **_details(seat, seed))
    session = _host_new(log, seat, path)
    session.notices += _misspelt_tables(mission_of(setup))
    return session


def play_on(log: Log, entry: int, policy: str = STANDARD) -> Session:
    """A new game, with new dice, that begins as the logged one did, up to an entry."""
    seat = _seat(policy, log.mission)
    log = sharing.branch(log, entry)
    branch = log.branch(log.head, **_details(seat, None))
    return _host_new(branch, seat, None)


def _host_new(log: Log, seat: Seat, path: Path | None) -> Session:
    with nullcontext() if path else editing():  # or two games started in the same second would take the same name
        save = Save.create(path or new_save_path(log), log)
    try:
        return _host(log, seat, save)
    except Exception:
        save.discard()
        raise


def _misspelt_tables(mission: Mission) -> list[str]:
    """Warnings about tables in the owner's numbers that were probably meant for this mission."""
    with suppress(InputError):
        return [
            f"{data_path(mission.game)}: there is no mission {name!r}, so its numbers are not used. "
            f"Did you mean {mission.name!r}?"
            for name in catalogue.stray_tables(mission.game)
            if get_close_matches(slug(name), [mission.name], cutoff=0.8)
        ]
    return []


def _seat(policy: str, mission: Mission) -> Seat:
    if policy != PEOPLE:
        return seat_for(policy, mission, mission.info.opponent)
    if not mission.spec.neutrals_only:
        raise InputError(f"{mission.title} cannot be played by two people.")
    return seat_for(STANDARD, mission, mission.info.opponent)._replace(name=PEOPLE)


def _details(seat: Seat, seed: int | None) -> dict[str, Any]:
    own = seat.policy if seat.policy is not seat.standard else None
    return {
        "seed": new_seed() if seed is None else seed,
        "started": datetime.now().astimezone().isoformat(timespec="seconds"),
        "policy": seat.name,
        **({"tree": own.text} if isinstance(own, TreePolicy) else {}),
    }


def new_save_path(log: Log) -> Path:
    name = file_name(log.setup.info.id.rpartition("/")[2].strip() or "game")
    return free_path(saves_folder() / f"{name}-{datetime.now():%Y%m%d-%H%M%S}.jsonl")


def resume(path: Path, policy: str | None = None, trusted: Sequence[str] = ()) -> Session:
    """With no `policy`, the game's own is used if it is ours, a tree, or one of those `trusted` by the user."""
    save, log = Save.open(path := sharing.playable(path))
    try:
        if save.path != path:
            campaign_files.follow_recovery(path, save.path)
        with located(path):
            mission = log.mission
            if slug(mission.id) != slug(log.setup.info.id):  # it was found by a part of its name
                raise InputError(f"its mission, {log.setup.info.id}, is gone. Put the file back to resume it.")
        logged = [spec for spec in trusted if Path(spec).name == log.header.get("policy") and "tree" not in log.header]
        policy = policy or next(iter(logged), None)
        seat = _seat(policy, mission) if policy else _logged_seat(log, save.notices)
    except BaseException:
        save.close()
        raise
    return _host(log, seat, save)


def _logged_seat(log: Log, notices: list[str]) -> Seat:
    """A log may come from anyone, so the only policies taken from it are ours and trees, which are data."""
    mission, side, name = log.mission, log.setup.info.opponent, str(log.header.get("policy", STANDARD))
    if isinstance(tree := log.header.get("tree"), str):
        return seat_for(f"{Path(name).stem}.toml", mission, side, tree)
    if name in (*bundled_names(mission), PEOPLE):
        return _seat(name, mission)
    notices.append(
        f"This game was played against {name!r}. OpFor runs no code that a log names, so the standard policy takes "
        "over. To keep yours, resume with --policy."
    )
    return seat_for(STANDARD, mission, side)


def _host(log: Log, seat: Seat, save: Save) -> Session:
    def tell(fault: str) -> None:
        if fault not in save.notices:
            save.notices.append(fault)

    seats = {} if seat.name == PEOPLE else {log.setup.info.opponent: seat}
    try:
        return Session(log, Seats(seats, log.header["seed"], tell), save)
    except BaseException:
        save.close()
        raise


def keep_real_values(session: Session, before: World) -> None:
    """Bring the owner's numbers into line with any real value that the player has just given, undone or redone.

    Undo puts back what the owner's file held before, which is not always what the game held.
    """
    log, data, mission = session.log, session.world.data, session.log.mission
    keys = [key for key in {**data.facts, **before.data.facts} if data.facts.get(key) != before.data.facts.get(key)]
    if not (keys := [key for key in keys if not data.field(key).each_game]):
        return
    timeline = {entry["id"] for entry in log.backwards()}
    save = f"{log.header.get('started')} {session.save and campaign_files.log_name(session.save.path)}"
    entry = _new_input(log)
    given = {key: data[key] for key in keys if entry and data.source(key) is YOURS}
    try:
        with editing_data(mission.game) as edit:
            edit.change(mission, edit.given.follow(save, timeline, edit.values(mission)))
            changes = edit.changes_for(mission, given)
            edit.given.add(save, entry, changes, edit.values(mission))
            edit.change(mission, changes)
    except InputError as error:
        session.notices.append(f"That holds for this game only. {error}")


def _new_input(log: Log) -> int:
    """The id of the input that the player has just given, or 0 if they have just gone back or forward instead."""
    for entry in reversed(log.entries):
        if entry["entry"] == REWIND:
            break
        if is_players(entry):
            return 0 if log.entries[entry["id"] - 2].get("why") == "tie" else int(entry["id"])
    return 0
