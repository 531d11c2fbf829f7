"""Inventing secrets for a shared log, so that its last turn goes as it was logged."""

import json
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any

from opfor.app.service import positions
from opfor.app.service.visibility import audience, hidden_trackers, public_changes, two_people
from opfor.engine.core import Answer, Draft, Question, World
from opfor.engine.core.chance import AppDice
from opfor.engine.core.dice import Draw
from opfor.engine.core.questions import PLAYER
from opfor.engine.core.state import Input, State
from opfor.engine.core.steps import advance
from opfor.engine.core.trackers import RESUME_AT, TURN
from opfor.engine.record.following import Disagreement, checkpoint_state, is_legal
from opfor.engine.record.log import ANSWER, CHECKPOINT, CORRECTION, STEP, Entry, Log, Writer, input_of
from opfor.engine.record.migrations import migrated
from opfor.engine.record.replay import world_after
from opfor.maps.errors import InputError


def deal_afresh(log: Log, turn: Sequence[Entry], random: Random) -> tuple[list[Entry], int]:
    """Play a turn again with new secrets. Return the entries that go as logged, and how many logged ones are left."""
    try:
        start, tries = checkpoint_state(log, turn[0] if turn else None), []
    except Disagreement as damage:
        raise InputError(f"the log cannot be played on from: {damage}") from None
    if restarted := _restart(log, start.world, turn, random):
        return restarted
    for _ in range(log.mission.game.deals):
        tries.append(_Attempt(log, turn, random).run(_with_guesses(log, start, random)))
        if not tries[-1][1]:
            break
    return min(tries, key=lambda tried: tried[1])


def _restart(log: Log, start: World, turn: Sequence[Entry], random: Random) -> tuple[list[Entry], int] | None:
    """A checkpoint that takes the turn up from its last board that the game allows, and the changes left out."""
    game, entries = log.mission.game, migrated(turn, log.setup, log.playable_setup)
    worlds = [start]
    for entry in entries:
        worlds += [world_after(entry, worlds[-1])] if entry["entry"] == CHECKPOINT or entry.get("changes") else []
    if not (count := next((n for n in range(len(worlds), 2, -1) if game.can_restart_at(worlds[n - 1])), 0)):
        return None
    last = worlds[count - 1]
    stage = positions.stage_values(log, [world for world in worlds[:count] if world.turn == last.turn])
    world = _with_guesses(log, State(last), random).world.with_values(stage | {TURN.name: last.turn - 1})
    Writer(written := Log(log.header)).checkpoint(world)
    return written.entries, len(worlds) - count


def _with_guesses(log: Log, state: State, random: Random) -> State:
    """The state with a guess for each secret. Before the first turn there are none: the set-up is still to come."""
    world, hidden = state.world, hidden_trackers(log) if state.world.turn or state.world[RESUME_AT] else ()
    guesses = {name: t.guess(world, random) for name, t in world.rules.trackers.items() if name in hidden and t.guess}
    return State(world.with_values(guesses))


class _Diverged(Exception):
    """With these secrets, the turn does not go as it was logged."""


class _Attempt(Writer):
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
        default = question.default
        option = default if default and self._random.random() < 0.7 else self._random.choice(question.options)
        return Answer(option, PLAYER if two_people(self._source) else "policy:random")

    def entry(self, kind: str, fields: dict[str, Any]) -> None:
        super().entry(kind, fields)
        changes = public_changes(self._source, fields.get("changes", {}))
        if (kind == STEP and not changes) or (kind in (ANSWER, CORRECTION) and self._made_up):
            return
        logged = [self._left[0]["entry"], self._left[0].get("changes", {})] if self._left else None
        if json.dumps(logged, sort_keys=True) != json.dumps([kind, changes], sort_keys=True):
            raise _Diverged
        self._left.popleft()
        self._agreed = len(self.log.entries)
