"""Keeping the real numbers that the player gives during a game, for later games."""

from opfor.app.storage import campaign_files
from opfor.app.storage.numbers import editing_numbers
from opfor.engine.core.sources import YOURS
from opfor.engine.core.world import World
from opfor.engine.record.log import REWIND, Log, is_players
from opfor.engine.record.session import Session
from opfor.maps.errors import InputError


def keep_real_values(session: Session, before: World) -> None:
    """Bring the owner's numbers into line with any real value that the player has just given, undone or redone.

    Undo puts back what the owner's file held before, which is not always what the game held.
    """
    log, data, mission = session.log, session.world.data, session.log.mission
    keys = [key for key in {**data.facts, **before.data.facts} if data.facts.get(key) != before.data.facts.get(key)]
    if not (keys := [key for key in keys if not data.field(key).each_game]):
        return
    save = f"{log.header.get('started')} {session.save and campaign_files.log_name(session.save.path)}"
    entry = _new_input(log)
    given = {key: data[key] for key in keys if entry and data.source(key) is YOURS}
    try:
        with editing_numbers(mission.game) as edit:
            edit.follow_undo(mission, save, {logged["id"] for logged in log.backwards()})
            edit.set_in_game(mission, given, save, entry)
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
