"""Going on with a turn that was logged under other rules, or that has a damaged line.

A log holds the boards and the answers, but not the steps that were still to run. To find those, today's rules are led
through the turn with the logged answers, and the board is put back to the recorded one as they go. What stands on the
player's table is the last recorded board, so play goes on from there.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate, takewhile
from typing import Any

from opfor.engine.content.game import Game
from opfor.engine.content.mission import mission_of
from opfor.engine.core import Answer, Draft, Question, World, later
from opfor.engine.core.draft import Answerer
from opfor.engine.core.gate import EVERYTHING, SHEET, uses_own_box
from opfor.engine.core.questions import PLAYER
from opfor.engine.core.state import Input, State
from opfor.engine.core.steps import advance
from opfor.engine.core.trackers import KEPT
from opfor.engine.core.world import RESULT
from opfor.engine.record.changes import apply_changes
from opfor.engine.record.following import Disagreement, Follower, checkpoint_state, is_legal, this_turn
from opfor.engine.record.log import ANSWER, CHECKPOINT, CORRECTION, STEP, Entry, Log, input_of, renumbered
from opfor.engine.record.reading import LOST
from opfor.engine.record.replay import world_after
from opfor.engine.tactics.commands import Commands
from opfor.engine.tactics.sheets import KEEP
from opfor.maps.errors import InputError

NEW_RULES = "new_rules"
"""The key that marks the first entry written after `catch_up`."""
_MOST_QUESTIONS = 5000
_ABOUT_STAND_INS = SHEET, "stand-in:"
"""How the keys start of questions that are not asked in catching up. A log in format 1 has the second kind."""


def split_by_rules(entries: Sequence[Entry]) -> list[list[Entry]]:
    """The entries, cut wherever play went on under new rules."""
    parts: list[list[Entry]] = [[]]
    for entry in entries:
        if entry.get(NEW_RULES) and parts[-1]:
            parts.append([])
        parts[-1].append(entry)
    return parts


def is_of_an_earlier_edition(entry: Entry, game: Game) -> bool:
    return bool(entry["entry"] == CHECKPOINT and entry.get("rules", 1) < game.edition)


def taken_up(state: State, entries: Sequence[Entry]) -> State | None:
    """The state in which a turn of an earlier edition goes on, if the game has its own way to take one up."""
    game = mission_of(state.world).game
    if not (entries and is_of_an_earlier_edition(entries[0], game)):
        return None
    worlds = list(accumulate(entries[1:], lambda world, entry: world_after(entry, world), initial=state.world))
    return State(worlds[-1], (step,)) if (step := game.take_up(worlds)) else None


def catch_up(state: State, entries: Sequence[Entry], improvise: Answerer) -> State:
    """The state after `entries`, with the board that they record.

    `improvise` answers for chance and for the opponent where today's rules ask something that the log does not hold.
    """
    recorded, unused = state.world, list[tuple[Entry, World]]()
    for entry in entries:
        if entry["entry"] == STEP:
            recorded = apply_changes(recorded, entry["changes"])
        elif entry["entry"] in (ANSWER, CORRECTION) and not entry["key"].startswith(_ABOUT_STAND_INS):
            unused.append((entry, recorded))
    step_was_finished = bool(entries) and entries[-1]["entry"] == STEP
    reached, got_there = _lead_through(state, [*unused], improvise, step_was_finished)
    if not got_there and uses_own_box(recorded):  # OpFor may have drawn cards that the player would draw today
        ours = {KEPT.name: (EVERYTHING,)}
        inputs = [(entry, board.with_values(ours)) for entry, board in unused]
        start = state._replace(world=state.world.with_values(ours))
        again, got_there = _lead_through(start, inputs, improvise, step_was_finished)
        reached = again if got_there else reached
    world = _as_recorded(reached.world.with_values({KEPT.name: recorded[KEPT]}), recorded)
    unfinished = [*takewhile(lambda entry: entry["entry"] != STEP, reversed(entries))][::-1]
    return reached._replace(world=_with_real_values(world, unfinished))


def _lead_through(
    state: State, unused: list[tuple[Entry, World]], improvise: Answerer, step_was_finished: bool
) -> tuple[State, bool]:
    """Give the rules some logged inputs, each on its recorded board. Also says whether they asked for the last."""
    last, restored = unused[-1:], set[int]()

    def unlogged(question: Question, draft: Draft) -> Input | None:
        """Answers a question that is new. Pauses at one that is logged, or that comes after the log's end."""
        at_the_end = not (unused and unused[-1:] == last) and not (step_was_finished and draft.run.inputs)
        if at_the_end or any(entry["key"] == question.key for entry, _ in unused):
            return None
        given = improvise(question, draft)
        finish = question.finish if isinstance(question, Commands) else None
        return given or Answer(question.default or finish or question.options[0], PLAYER)

    for _ in range(_MOST_QUESTIONS):
        pause = advance(state, unlogged, last_turn=this_turn(state), gated=False)
        state, question = pause.state, pause.question
        if question is None:
            if not state.steps or not unused:
                break
            state = state._replace(world=_as_recorded(state.world, unused[0][1]))  # the logged game did not end here
            continue
        if not (logged := next((pair for pair in unused if pair[0]["key"] == question.key), None)):
            break
        entry, board = logged
        if not state.inputs and entry["id"] not in restored:
            restored.add(entry["id"])
            state = state._replace(world=_as_recorded(state.world, board))
            continue
        unused.remove(logged)
        if is_legal(question, given := input_of(entry)):
            state = state._replace(inputs=(*state.inputs, given))
    return state, not unused or unused[-1:] != last


def _with_real_values(world: World, entries: Sequence[Entry]) -> World:
    """The world with what the player said when asked about stand-ins, in a step that the log does not finish."""
    for entry in (entry for entry in entries if entry.get("key", "").startswith(_ABOUT_STAND_INS)):
        given = input_of(entry)
        do, args = (given.option.do, given.option.args) if isinstance(given, Answer) else (given.do, given.args)
        if do == "value":
            do, args = "set", ("fact", entry["key"].partition(":")[2], *args)
        if do in world.rules.corrections and (do != KEEP or args):
            step = later(world.rules.corrections[do], *args)
            world = advance(State(world, (step,)), lambda *_: None, last_turn=world.turn, gated=False).world
    return world


def _as_recorded(world: World, recorded: World) -> World:
    """The recorded world, with any private notes that only today's rules keep."""
    shown = {RESULT.name, *recorded.setup.info.trackers}
    private = {name: value for name, value in world.values.items() if name not in shown}
    return World(world.setup, recorded.data, recorded.figures, private | dict(recorded.values), recorded.closed)


class _GapFiller(Follower):
    """A follower that fills in each lost entry which the rules can make again, and stops at a lost input."""

    lost_input: Entry | None = None

    def answer(self, question: Question, draft: Draft) -> Input | None:
        if self.left and self.left[0]["entry"] == LOST:
            self.lost_input = self.left[0]
            return None
        return super().answer(question, draft)

    def entry(self, kind: str, fields: dict[str, Any]) -> None:
        if self.left and self.left[0]["entry"] == LOST:
            self.left[0].update(fields, entry=kind)
        super().entry(kind, fields)


def repaired(log: Log, rest: Sequence[Entry]) -> Log:
    """A log with the entries that came after its damaged line, as far as their boards can be trusted.

    A lost step is played again. A lost input is left out, since the steps after it record what it did.
    """
    if not rest:
        return log
    turn, rest = log.since_checkpoint(), [dict(entry) for entry in rest]
    filler = _GapFiller([*turn, *rest])
    with suppress(Disagreement, InputError):
        filler.run(checkpoint_state(log, turn[0] if turn else None))
    kept = takewhile(lambda entry: entry["entry"] != LOST, (entry for entry in rest if entry is not filler.lost_input))
    return Log(log.header, renumbered([*log.timeline(), *kept]))
