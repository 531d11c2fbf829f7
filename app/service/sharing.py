"""Logs to share, which hold no secret of an unfinished game, and going on with one."""

import json
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

from opfor.app.service.visibility import audience, new_seed, two_people
from opfor.app.storage.disk import write_whole
from opfor.app.storage.saves import saves_folder
from opfor.engine.content.paths import is_taken
from opfor.engine.core.chance import AppDice, digest
from opfor.engine.core.dice import Draw
from opfor.engine.core.draft import Draft
from opfor.engine.core.questions import CHANCE, PLAYER, Answer, Question
from opfor.engine.core.state import Input, State
from opfor.engine.core.steps import advance
from opfor.engine.record.following import Disagreement, checkpoint_state, is_legal
from opfor.engine.record.log import (
    ANSWER,
    CHECKPOINT,
    CORRECTION,
    STEP,
    Entry,
    Log,
    Writer,
    input_of,
    is_players,
    read_event,
    renumbered,
)
from opfor.engine.record.reading import read_log
from opfor.engine.record.replay import is_over
from opfor.maps.errors import InputError, located

SHARED = "shared"
"""In a log's header: its seed and its secrets have been left out."""
BEGUN_AT = "begun_at"
"""In a log's header: the id of the last entry that it took from another log."""
DEALT_AT = "dealt_at"
"""In a log's header: the id of the checkpoint at which its secrets were dealt afresh. It has none before that."""
_WENT_BACK = "went_back"
_OF_ONE_COPY = ("started", SHARED, BEGUN_AT, DEALT_AT, _WENT_BACK)
_DEALS = 100
"""How many fresh deals are tried, in search of one that fits all that was seen in the log's last turn."""


def shared(log: Log) -> Log:
    """The log as it may be given to others. That of a finished game is whole."""
    if is_over(log):
        return log
    return Log(_header(log) | {"seed": 0, SHARED: True}, renumbered(_public(log, log.timeline())))


def _header(log: Log) -> dict[str, Any]:
    return {key: value for key, value in log.header.items() if key not in _OF_ONE_COPY}


def _hidden_trackers(log: Log) -> set[str]:
    return {name for name, owner in log.setup.info.secrets.items() if owner != audience(log)}


def _public(log: Log, entries: Sequence[Entry]) -> Iterator[Entry]:
    """Entries with their secrets left out. One that held nothing else leaves no trace."""
    secret_draws = _secret_draws(log, entries)
    for entry in entries:
        if entry["id"] not in secret_draws and (public := _without_secrets(log, entry)):
            yield public


def _secret_draws(log: Log, entries: Sequence[Entry]) -> set[int]:
    """The ids of the app's draws that may be secret: those of a step that deals in secrets, or that is unfinished.

    A log does not say which draws nobody saw, and no rule runs here to tell.
    """
    hidden, found = _hidden_trackers(log), set[int]()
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
    side = audience(log)
    if entry["entry"] == CHECKPOINT:
        return entry | {"world": _public_changes(log, entry["world"])}
    if entry["entry"] == STEP:
        events = [event for event in entry["events"] if event.get("seen_by") in (None, side)]
        if _hidden_trackers(log):  # a game's own kinds of event may carry more than they tell
            events = [read_event(event).to_json() for event in events]
        changes = _public_changes(log, entry["changes"])
        return entry | {"events": events, "changes": changes} if events or changes else None
    # A reason is told only with a figure's order.
    private = ("memo", "trace", "ties") + (() if entry.get("figure") else ("why", "source"))
    return {k: v for k, v in entry.items() if k not in private} if entry.get("seen_by") in (None, side) else None


def _public_changes(log: Log, changes: Mapping[str, Any]) -> dict[str, Any]:
    hidden = log.setup.info.hidden_from[audience(log)]
    values = {name: value for name, value in changes.get("values", {}).items() if name not in hidden}
    return {
        part: values if part == "values" else change for part, change in changes.items() if part != "values" or values
    }


# Going on


def lacks_secrets(log: Log) -> bool:
    """True if the rules cannot be followed through the whole log, since secrets are missing from some of it."""
    return bool(_hidden_trackers(log) and (log.header.get(SHARED) or log.header.get(DEALT_AT)))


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
        turn, unfollowed = _deal_afresh(log, entries[start:], Random(header["seed"]))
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


def _deal_afresh(log: Log, turn: Sequence[Entry], random: Random) -> tuple[list[Entry], int]:
    """A turn played again with new secrets, for as long as it goes as logged, and how many entries that leaves."""
    try:
        start, tries = checkpoint_state(log, turn[0] if turn else None), []
    except Disagreement as damage:
        raise InputError(f"the log cannot be played on from: {damage}") from None
    for _ in range(_DEALS):
        tries.append(_Retrial(log, turn, random).run(_with_guesses(log, start, random)))
        if not tries[-1][1]:
            break
    return min(tries, key=lambda tried: tried[1])


def _with_guesses(log: Log, state: State, random: Random) -> State:
    """Before the first turn there is nothing to guess, since the set-up is still to come."""
    world, hidden = state.world, _hidden_trackers(log) if state.world.turn else ()
    guesses = {name: t.guess(world, random) for name, t in world.rules.trackers.items() if name in hidden and t.guess}
    return State(world.with_values(guesses))


class _Diverged(Exception):
    """With these secrets, the turn does not go as it was logged."""


class _Retrial(Writer):
    """Plays a turn with its logged public answers and made-up secret ones, and writes a log of that."""

    def __init__(self, source: Log, turn: Sequence[Entry], random: Random) -> None:
        super().__init__(Log(source.header))
        self._source, self._random, self._dice = source, random, AppDice(random.getrandbits(63))
        self._left = deque(entry for entry in turn if entry["entry"] != STEP or entry["changes"])
        self._agreed = 0
        """How many of the entries written lead up to the last one that is as logged."""
        self._made_up = False

    def run(self, state: State) -> tuple[list[Entry], int]:
        with suppress(_Diverged):
            advance(state, self._answer, self)
        return self.log.entries[: self._agreed], len(self._left)

    def _answer(self, question: Question, draft: Draft) -> Input | None:
        if not self._left:
            return None
        logged = self._left[0]
        private = question.secret and question.side != audience(self._source)
        self._made_up = logged.get("key") != question.key or (private and logged["entry"] == ANSWER)
        if not self._made_up:
            return given if is_legal(question, given := input_of(logged)) else None
        if isinstance(question, Draw):
            return self._dice(question, draft)
        if not private:
            return None
        # Most secret questions are chances to respond, and are passed up.
        passes = question.default and self._random.random() < 0.7
        option = question.default if passes and question.default else self._random.choice(question.options)
        return Answer(option, PLAYER if two_people(self._source) else "policy:random")

    def entry(self, kind: str, fields: dict[str, Any]) -> None:
        super().entry(kind, fields)
        changes = _public_changes(self._source, fields.get("changes", {}))
        if (kind == STEP and not changes) or (kind in (ANSWER, CORRECTION) and self._made_up):
            return
        logged = [self._left[0]["entry"], self._left[0].get("changes", {})] if self._left else None
        if json.dumps(logged, sort_keys=True) != json.dumps([kind, changes], sort_keys=True):
            raise _Diverged
        self._left.popleft()
        self._agreed = len(self.log.entries)
