"""Starting and resuming a player's game: the save, the opponent's seat, and the owner's numbers."""

import secrets
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path

from opfor.ai.loading import bundled_names, seat_for
from opfor.ai.seats import STANDARD, Seat, Seats
from opfor.ai.trees.tree import TreePolicy
from opfor.engine.data import Fact
from opfor.engine.events import Event, Learned
from opfor.engine.log import Log
from opfor.engine.mission import Mission
from opfor.engine.owner import owner_facts, remember
from opfor.engine.saves import Save, free_path, saves_folder
from opfor.engine.session import Session
from opfor.engine.setups import Mode, Setup
from opfor.engine.sources import YOURS
from opfor.maps.errors import InputError, located
from opfor.maps.loading import load_board


def prepare(
    mission: Mission, mode: Mode, boards: Sequence[Path] = (), settings: Iterable[str] = (), real: Sequence[str] = ()
) -> Setup:
    """A set-up with the owner's numbers, and with `settings` ("NAME=VALUE") for this game alone."""
    facts = owner_facts(mission)
    for setting in settings:
        with located(f"--set {setting}"):
            name, equals, value = setting.partition("=")
            if not equals:
                raise InputError("write it as NAME=VALUE.")
            key = mission.data.key_for(name.strip())
            facts[key] = Fact(mission.data.field(key).check(value.strip()), YOURS)
    return mission.setup(mode, boards=[load_board(path) for path in boards], facts=facts, real=real)


def start(setup: Setup, *, policy: str = STANDARD, seed: int | None = None, path: Path | None = None) -> Session:
    seat = seat_for(policy, setup.mission, setup.sheet.opponent)
    own_tree = {"tree": seat.policy.text} if isinstance(seat.policy, TreePolicy) and policy != STANDARD else {}
    now = datetime.now().astimezone()
    seed = secrets.randbelow(10**6) if seed is None else seed
    log = Log.new(setup, seed, started=now.isoformat(timespec="seconds"), policy=seat.name, **own_tree)
    path = path or free_path(saves_folder() / f"{setup.mission.name}-{now:%Y%m%d-%H%M%S}.jsonl")
    return _host(log, seat, Save.create(path, log))


def resume(path: Path, policy: str | None = None) -> Session:
    save, log = Save.open(path)
    try:
        with located(path):
            mission, side = log.setup.mission, log.setup.sheet.opponent
        seat = seat_for(policy, mission, side) if policy else _logged_seat(log, save.notices)
    except BaseException:
        save.close()
        raise
    return _host(log, seat, save)


def _logged_seat(log: Log, notices: list[str]) -> Seat:
    """A log may come from anyone, so the only policies taken from it are ours and trees, which are data."""
    mission, side, name = log.setup.mission, log.setup.sheet.opponent, str(log.header.get("policy", STANDARD))
    if isinstance(tree := log.header.get("tree"), str):
        return seat_for(f"{Path(name).stem}.toml", mission, side, tree)
    if name in bundled_names(mission):
        return seat_for(name, mission, side)
    notices.append(
        f"This game was played against {name!r}. OpFor runs no code that a log names, so the standard policy takes "
        "over. To keep yours, resume with --policy."
    )
    return seat_for(STANDARD, mission, side)


def _host(log: Log, seat: Seat, save: Save) -> Session:
    def tell(fault: str) -> None:
        if fault not in save.notices:
            save.notices.append(fault)

    try:
        return Session(log, Seats({log.setup.sheet.opponent: seat}, log.header["seed"], tell), save)
    except BaseException:
        save.close()
        raise


def keep_real_values(session: Session, events: Iterable[Event]) -> None:
    """Write any real number that the player has just given into the owner's data, for later games."""
    for event in events:
        if isinstance(event, Learned):
            try:
                remember(session.log.setup.mission, event.key, event.value)
            except InputError as error:
                session.notices.append(f"That value holds for this game only. {error}")
