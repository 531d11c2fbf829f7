"""What the benchmarks share: their seed, and a game in which one side's thinking is timed."""

import time
from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from opfor.ai.loading import seat_for
from opfor.ai.playbook import look_ahead
from opfor.ai.seats import Seats
from opfor.app.memory import seldom_collecting
from opfor.engine.content.mission import Mission
from opfor.engine.core.chance import AppDice
from opfor.engine.core.draft import Draft
from opfor.engine.core.questions import Answer, Question
from opfor.engine.core.state import State
from opfor.engine.core.steps import advance
from opfor.engine.core.world import World

SEED = 20261225  # not used in tuning the policies or the stand-ins


class Timed(NamedTuple):
    winner: str | None
    """None for a draw, or a game that reached the turn cap."""
    seconds: list[float]
    """For each of the timed side's turns; in Infinity, each order; in The Others, each answer to a hero."""


@seldom_collecting()  # as the commands do
def timed_game(mission: Mission, policies: Mapping[str, str], side: str, seed: int, budget: int | None = None) -> Timed:
    """The processor time is all that the other side waits through: the policy's, and the rules' after its answers."""
    seats = {
        name: seat_for(
            (look_ahead(mission, name, budget) if budget and spec == "hard" else None) or spec, mission, name
        )
        for name, spec in policies.items()
    }
    dice, seated, waits = AppDice(seed), Seats(seats, seed), Counter[tuple[int, int]]()
    orders, since, involved = 0, time.process_time(), False

    def settle(turn: int) -> None:
        if involved and turn:
            waits[turn, orders] += time.process_time() - since

    def answerer(question: Question, draft: Draft) -> Answer | None:
        nonlocal orders, since, involved
        if question.key == "order" or question.side not in (None, side):
            settle(draft.turn)
            orders += question.key == "order" or mission.game.id == "others"
            since, involved = time.process_time(), False
        answer = dice(question, draft) or seated(question, draft)
        involved |= question.side == side
        since = since if question.side in (None, side) else time.process_time()
        return answer

    world = advance(State(World.blank(mission.setup())), answerer, last_turn=mission.turn_cap).world
    settle(world.turn)
    return Timed(world.result and world.result.winner, list(waits.values()))


def fastest(work: Callable[[], object], times: int = 3) -> float:
    """The least of some runs, in seconds by the clock."""
    runs = []
    for _ in range(times):
        started = time.perf_counter()
        work()
        runs.append(time.perf_counter() - started)
    return min(runs)
