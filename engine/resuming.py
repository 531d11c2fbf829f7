"""Going on with a turn that was logged under other rules.

A log holds the boards and the answers, but not the steps that were still to run. To find those, today's rules are led
through the turn with the logged answers, and the board is put back to the recorded one as they go. What stands on the
player's table is the last recorded board, so play goes on from there.
"""

from collections.abc import Sequence

from opfor.engine.draft import Draft
from opfor.engine.log import ANSWER, CORRECTION, STEP, Entry, input_of
from opfor.engine.questions import PLAYER, Answer, Commands, Question
from opfor.engine.state import Answerer, Input, State
from opfor.engine.steps import advance
from opfor.engine.trackers import RESULT
from opfor.engine.world import World
from opfor.maps.errors import InputError

NEW_RULES = "new_rules"
"""The key that marks the first entry written after `catch_up`."""
_MOST_QUESTIONS = 5000


def split_by_rules(entries: Sequence[Entry]) -> list[list[Entry]]:
    """The entries, cut wherever play went on under new rules."""
    parts: list[list[Entry]] = [[]]
    for entry in entries:
        if entry.get(NEW_RULES) and parts[-1]:
            parts.append([])
        parts[-1].append(entry)
    return parts


def catch_up(state: State, entries: Sequence[Entry], improvise: Answerer) -> State:
    """The state after `entries`, with the board that they record.

    `improvise` answers for chance and for the opponent where today's rules ask something that the log does not hold.
    """
    recorded, unused = state.world, list[tuple[Entry, World]]()
    for entry in entries:
        if entry["entry"] == STEP:
            recorded = recorded.changed(entry["changes"])
        elif entry["entry"] in (ANSWER, CORRECTION):
            unused.append((entry, recorded))
    last, restored = unused[-1:], set[int]()
    step_was_finished = bool(entries) and entries[-1]["entry"] == STEP

    def unlogged(question: Question, draft: Draft) -> Input | None:
        """Answers a question that is new. Pauses at one that is logged, or that comes after the log's end."""
        at_the_end = not (unused and unused[-1:] == last) and not (step_was_finished and draft.run.inputs)
        if at_the_end or any(entry["key"] == question.key for entry, _ in unused):
            return None
        given = improvise(question, draft)
        if given or (isinstance(question, Commands) and question.default is None):
            return given
        return Answer(question.default or question.options[0], PLAYER)

    for _ in range(_MOST_QUESTIONS):
        pause = advance(state, unlogged, last_turn=0 if state.steps else state.world.turn + 1)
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
        if _fits(question, given := input_of(entry)):
            state = state._replace(inputs=(*state.inputs, given))
    return state._replace(world=_as_recorded(state.world, recorded))


def _fits(question: Question, given: Input) -> bool:
    try:
        if isinstance(given, Answer):
            question.check(given.option, reported=given.by == PLAYER)
    except InputError:
        return False
    return True


def _as_recorded(world: World, recorded: World) -> World:
    """The recorded world, with any private notes that only today's rules keep."""
    shown = {RESULT.name, *recorded.setup.sheet.trackers}
    private = {name: value for name, value in world.values.items() if name not in shown}
    return World(world.setup, recorded.data, recorded.figures, private | dict(recorded.values), recorded.closed)
