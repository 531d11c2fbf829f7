"""Logs to share, which hold no secret of an unfinished game, and going on with one."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

from opfor.app.service.redealing import deal_afresh
from opfor.app.service.visibility import audience, hidden_trackers, new_seed, public_changes, two_people
from opfor.app.storage.disk import write_whole
from opfor.app.storage.saves import saves_folder
from opfor.engine.content.armies import list_key
from opfor.engine.content.paths import is_taken
from opfor.engine.core.chance import digest
from opfor.engine.core.questions import CHANCE
from opfor.engine.record.header import POSITION
from opfor.engine.record.log import ANSWER, CHECKPOINT, STEP, Entry, Log, is_players, read_event, renumbered
from opfor.engine.record.progress import BEGUN_AT
from opfor.engine.record.reading import read_log
from opfor.engine.record.replay import is_over
from opfor.maps.errors import located
from opfor.maps.names import slug

SHARED = "shared"
"""In a log's header: its seed and its secrets have been left out."""
DEALT_AT = "dealt_at"
"""In a log's header: the id of the checkpoint at which its secrets were dealt afresh. It has none before that."""
_WENT_BACK = "went_back"
_OF_ONE_COPY = ("started", SHARED, BEGUN_AT, DEALT_AT, _WENT_BACK)


def shared(log: Log) -> Log:
    """The log as it may be given to others. That of a finished game is whole."""
    if is_over(log):
        return log
    timeline = log.timeline()
    secret_draws = _secret_draws(log, timeline)
    public = (_without_secrets(log, entry) for entry in timeline if entry["id"] not in secret_draws)
    header = _header(log)
    if isinstance(position := header.get(POSITION), dict):
        hidden = {slug(name) for name in hidden_trackers(log)}
        header[POSITION] = position = {key: value for key, value in position.items() if slug(key) not in hidden}
        if isinstance(notes := position.get("notes"), dict):
            position["notes"] = {key: value for key, value in notes.items() if slug(key) not in hidden}
    lists = _private_lists(log)
    header["data"] = header["data"] | {"facts": _without(header["data"]["facts"], lists)}
    header |= {"settings": _without(header["settings"], lists)} if "settings" in header else {}
    return Log(header | {"seed": 0, SHARED: True}, renumbered(filter(None, public)))


def _private_lists(log: Log) -> tuple[str, ...]:
    """How the keys start of the facts and the answers that hold an army list which may not be shown."""
    return tuple(list_key(side) for side in log.setup.info.sides if side != audience(log))


def _without(facts: Mapping[str, Any], keys: Sequence[str]) -> dict[str, Any]:
    return {key: fact for key, fact in facts.items() if key not in keys}


def _header(log: Log) -> dict[str, Any]:
    return {key: value for key, value in log.header.items() if key not in _OF_ONE_COPY}


def _secret_draws(log: Log, entries: Sequence[Entry]) -> set[int]:
    """The ids of the app's draws that may be secret: those of a step that deals in secrets, or that is unfinished.

    A log does not say which draws nobody saw, and no rule runs here to tell.
    """
    hidden, found = hidden_trackers(log), set[int]()
    secret = bool(hidden)
    for entry in reversed(entries):
        if entry["entry"] == STEP:
            secret = not hidden.isdisjoint(entry["changes"].get("values", ()))
        elif entry.get("seen_by") not in (None, audience(log)):
            secret = True
        elif secret and entry.get("by") == CHANCE and not entry["answer"].startswith("rolled"):
            found.add(entry["id"])
    return found


def _without_secrets(log: Log, entry: Entry) -> Entry | None:
    """An entry with its secrets left out, or None if it held nothing else."""
    side = audience(log)
    if entry["entry"] == CHECKPOINT:
        return entry | {"world": public_changes(log, entry["world"])}
    if entry["entry"] == STEP:
        events = [event for event in entry["events"] if event.get("seen_by") in (None, side)]
        if hidden_trackers(log):  # a game's own kinds of event may carry more than they tell
            events = [read_event(event).to_json() for event in events]
        changes = public_changes(log, entry["changes"])
        return entry | {"events": events, "changes": changes} if events or changes else None
    if entry.get("key", "").startswith(_private_lists(log)) and entry["entry"] == ANSWER:
        return None
    # A reason is told only with a figure's order.
    private = ("memo", "trace", "ties") + (() if entry.get("figure") else ("why", "source"))
    return {k: v for k, v in entry.items() if k not in private} if entry.get("seen_by") in (None, side) else None


# Going on


def lacks_secrets(log: Log) -> bool:
    """True if the rules cannot be followed through the whole log, since secrets are missing from some of it."""
    return bool(hidden_trackers(log) and (log.header.get(SHARED) or log.header.get(DEALT_AT)))


def playable(path: Path) -> Path:
    """The save in which a logged game goes on: the file itself or, if it is a shared log, one made from it once."""
    log = read_log(path).log
    if not log.header.get(SHARED):
        return path
    save = saves_folder() / f"shared-{digest(log.lines()):016x}.jsonl"
    if not is_taken(save):
        with located(path):
            write_whole(save, branch(log, log.head).lines())
    return save


def branch(log: Log, at: int) -> Log:
    """A log to play on in, from one of this log's entries. Secrets that are missing there are dealt afresh."""
    entries = list(log.backwards(at))[::-1]
    header = _header(log) | {"seed": new_seed()}
    if lacks_secrets(log) and (log.header.get(SHARED) or at < log.header[DEALT_AT]):
        start = max((index for index, entry in enumerate(entries) if entry["entry"] == CHECKPOINT), default=0)
        # Earlier turns stay as a story. With no input left in them, undo cannot go back to where there is no deal.
        story = [entry for entry in entries[:start] if not is_players(entry)]
        turn, unfollowed = deal_afresh(log, entries[start:], Random(header["seed"]))
        entries, header = story + turn, header | {DEALT_AT: len(story) + 1, _WENT_BACK: bool(unfollowed)}
    elif DEALT_AT in log.header:
        header[DEALT_AT] = log.header[DEALT_AT]
    return Log(header | {BEGUN_AT: len(entries)}, renumbered(entries))


def notices(log: Log) -> list[str]:
    """What to tell someone who goes on with a shared log, until they have given an input."""
    inputs = (entry for entry in log.entries[log.header.get(BEGUN_AT, 0) :] if is_players(entry))
    if _WENT_BACK not in log.header or any(inputs):
        return []
    whose = "each side's, which you can look up," if two_people(log) else "the opponent's"
    told = f"This game was shared without its secrets, so {whose} have been dealt afresh, and the dice are new."
    if log.header[_WENT_BACK]:
        told += (
            f" The rest of this {log.setup.info.turn} does not fit the new deal, so play goes on from an earlier "
            "moment in it. Set your board as it is shown."
        )
    return [told]
