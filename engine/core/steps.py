"""The loop that runs steps until nobody can answer a question."""

from collections.abc import Sequence

from opfor.engine.core.draft import Answerer, Draft, Run, Stop, Wait, later
from opfor.engine.core.events import TurnStarted
from opfor.engine.core.questions import PLAYER, Choose, Option
from opfor.engine.core.rules import DEPLOYMENT, SET_UP, TURN_END, TURN_PLAY, TURN_START
from opfor.engine.core.state import TURN_SCOPE, Pause, Recorder, State, Step
from opfor.engine.core.trackers import TURN
from opfor.engine.core.world import IN_PLAY, RESULT, World

STEP_BUDGET = 50_000
"""More steps than this in one turn are taken for a loop."""


class RulesError(RuntimeError):
    """A fault in a game's rules, not in what a user gave."""


def advance(state: State, answerer: Answerer, recorder: Recorder | None = None, last_turn: int | None = None) -> Pause:
    """Play on until a question goes unanswered, the game ends, or `last_turn` is over."""
    run, taken = Run(state, answerer, recorder or Recorder()), 0
    while not run.world[RESULT]:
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
        _commit(run, draft)
    return Pause(run.state(), run.world)


def _commit(run: Run, draft: Draft) -> None:
    before, run.world = run.world, draft.frozen()
    run.inputs = []
    for key in draft.asked:
        run.asked[key] = run.asked.get(key, 0) + 1
    run.recorder.stepped(draft.step, before, run.world, draft.events)

    interrupts = []
    for event in draft.events:
        for hook in draft.setup.rules.reactions.get(type(event), ()):
            if hook.when is None or hook.when(run.world, event):
                interrupts.append(Step(hook.run, (event,), draft.step.depth + 1))
    run.steps[-1:] = reversed(interrupts + draft.queued)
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
    if draft.turn == 0:
        draft.reach(SET_UP)
        draft.reach(DEPLOYMENT)
    draft.within(TURN_SCOPE, later(_start_turn), clean_up=later(_end_turn))


def _start_turn(draft: Draft) -> None:
    # The nameless dead are kept until now so that this turn's rules, and corrections, can still refer to them.
    carrying = {figure for _, figure, _ in draft[IN_PLAY]}
    draft.forget(*(f.id for f in draft.figures.values() if f.gone and not f.name and f.id not in carrying))
    draft.add(TURN, 1)
    draft.emit(TurnStarted(draft.turn))
    draft.reach(TURN_START)
    draft.reach(TURN_PLAY)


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
