"""The loop that runs steps until nobody can answer a question."""

from collections.abc import Sequence

from opfor.engine.core.draft import Answerer, Draft, Run, Stop, Wait, later
from opfor.engine.core.events import Event, TurnStarted
from opfor.engine.core.gate import Unconfirmed
from opfor.engine.core.questions import PLAYER, Answer, Choose, Correction, Option
from opfor.engine.core.rules import DEPLOYMENT, SET_UP, TURN_END, TURN_PLAY, TURN_RESUME, TURN_START, Hook
from opfor.engine.core.state import TURN_SCOPE, Pause, Recorder, State, Step
from opfor.engine.core.trackers import RESUME_AT, TURN
from opfor.engine.core.world import IN_PLAY, RESULT, World

STEP_BUDGET = 50_000
"""More steps than this in one turn are taken for a loop."""


class RulesError(RuntimeError):
    """A fault in a game's rules, not in what a user gave."""


def advance(
    state: State,
    answerer: Answerer,
    recorder: Recorder | None = None,
    last_turn: int | None = None,
    *,
    gated: bool = True,
) -> Pause:
    """Play on until a question goes unanswered, the game ends, or `last_turn` is over.

    A game that is only imagined is not `gated`: its stand-ins act unasked.
    """
    run, taken = Run(state, answerer, recorder or Recorder(), gated), 0
    while not run.world.values.get(RESULT.name):
        if not run.steps:
            if last_turn is not None and run.world.turn >= last_turn:
                break
            run.recorder.checkpoint(run.world)
            run.steps.append(later(_next_turn))
            run.asked, taken = {}, 0
        draft = Draft(run)
        if (taken := taken + 1) > STEP_BUDGET:
            raise RulesError(
                f"turn {draft.turn} took {STEP_BUDGET} steps, and is looping at {draft.step.run.__name__}."
            )
        try:
            draft.step.run(draft, *draft.step.args)
        except Stop:
            pass
        except Wait as wait:
            return Pause(run.state(), draft.frozen(), wait.question, draft.events, draft.times_asked(wait.question))
        except Unconfirmed as unconfirmed:
            if pause := _ask_to_confirm(run, draft, unconfirmed.key):
                return pause
            continue
        _commit(run, draft)
    return Pause(run.state(), run.world)


def _ask_to_confirm(run: Run, draft: Draft, key: str) -> Pause | None:
    """Ask about a stand-in that a step has read, or else pause. The step keeps its answers, and will run again."""
    (world, told), rules = draft.last_shown, draft.rules
    assert rules.ask_to_confirm, "only a mission's rules can be played"
    question, draft.data = rules.ask_to_confirm(world, key), draft.data.unguarded
    del run.inputs[draft.inputs_used :]
    if (given := run.answerer(question, draft)) is None:
        return Pause(run.state(), world, question, draft.events[:told])
    run.recorder.given(question, given)
    if isinstance(given, Answer):
        confirming = Draft(run)
        rules.corrections[given.option.do](confirming, *given.option.args)
        before, run.world = run.world, confirming.frozen()
        run.recorder.stepped(later(_confirm), before, run.world, ())
    elif run.inputs:  # the correction is made at the step's last question, which is then asked afresh
        run.inputs[len(run.inputs) - isinstance(run.inputs[-1], Answer) :] = [given]
    else:
        run.steps.append(Step(_correct, (given,), draft.step.depth + 1))
    return None


def _confirm(draft: Draft) -> None:
    """The name under which the log keeps the numbers that the player confirmed."""


def _correct(draft: Draft, correction: Correction) -> None:
    draft.rules.corrections[correction.do](draft, *correction.args)


def _react_if_due(draft: Draft, hook: Hook, event: Event) -> None:
    if hook.when and hook.when(draft, event):
        draft.then(hook.run, event)


def _commit(run: Run, draft: Draft) -> None:
    before, run.world = run.world, draft.frozen()
    run.inputs = []
    for key in draft.asked:
        run.asked[key] = run.asked.get(key, 0) + 1
    run.recorder.stepped(draft.step, before, run.world, draft.events)

    interrupts, reactions = [], draft.setup.rules.reactions
    for event in draft.events:
        for hook in reactions.get(type(event), ()):
            try:
                if hook.when is None or hook.when(draft, event):
                    interrupts.append(Step(hook.run, (event,), draft.step.depth + 1))
            except Unconfirmed:
                interrupts.append(Step(_react_if_due, (hook, event), draft.step.depth + 1))
    run.steps[-1:] = (interrupts + draft.queued)[::-1]
    if draft.ending:
        _end_scope(run.steps, *draft.ending)


def _end_scope(steps: list[Step], scope: str, afterwards: Sequence[Step]) -> None:
    """With no such scope open, only the current step has stopped."""
    for index in reversed(range(len(steps))):
        if (close := steps[index]).closes == scope:
            kept = [step for step in steps[index + 1 :] if step.depth > close.depth or step.closes]
            steps[index:] = [*(step._replace(depth=close.depth) for step in reversed(afterwards)), close, *kept]
            return


def _next_turn(draft: Draft) -> None:
    if draft.turn == 0 and not draft[RESUME_AT]:
        draft.reach(SET_UP)
        draft.reach(DEPLOYMENT)
    play_a_turn(draft)


def play_a_turn(draft: Draft, rest: Step | None = None) -> None:
    """Queue the next turn or, with a step for the `rest` of it, one that has begun."""
    draft.within(TURN_SCOPE, rest or later(_start_turn), clean_up=later(_end_turn))


def _start_turn(draft: Draft) -> None:
    # The nameless dead are kept until now so that this turn's rules, and corrections, can still refer to them.
    carrying = {figure for _, figure, _ in draft[IN_PLAY]}
    draft.forget(*(f.id for f in draft.figures.values() if f.gone and not f.name and f.id not in carrying))
    draft.add(TURN, 1)
    draft.emit(TurnStarted(draft.turn))
    for moment in (TURN_RESUME,) if draft[RESUME_AT] else (TURN_START, TURN_PLAY):
        draft.reach(moment)


def _end_turn(draft: Draft) -> None:
    draft.reach(TURN_END)
    draft.then(_wait_if_idle)


def _wait_if_idle(draft: Draft) -> None:
    """Corrections can leave the player with nothing to decide. The turns must not then run on without them."""
    if PLAYER not in draft.run.asked:
        draft.ask(_go_on)


def _go_on(world: World) -> Choose:
    info, option = world.setup.info, Option("next", label=f"play the next {world.setup.info.turn}")
    prompt = f"You had nothing to decide in this {info.turn}. Go on, correct the board, or end the game with 'result'."
    return Choose("idle", info.player, prompt, [option], default=option)
