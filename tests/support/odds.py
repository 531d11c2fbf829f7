"""An oracle for odds: the engine's own rules, run on every way that the dice can fall."""

from collections import Counter, defaultdict
from itertools import product

from opfor.engine.core import Answer, later
from opfor.engine.core.dice import Roll, rolled
from opfor.engine.core.questions import CHANCE
from opfor.engine.core.state import State
from opfor.engine.core.steps import advance
from opfor.engine.tactics.dice_pools import PoolRoll


def exact_odds(world, step, measure, *, in_order=False):
    """The chance of each value of `measure(world)` after a step. A question that is no roll gets its default."""
    odds, waiting = defaultdict(float), [(State(world, (later(step),)), 1.0)]

    def usual(question, draft):
        return None if isinstance(question, Roll) else Answer(question.default or question.options[0], CHANCE)

    while waiting:
        state, chance = waiting.pop()
        pause = advance(state, usual, last_turn=0)
        if not (roll := pause.question):
            odds[measure(pause.world)] += chance
            continue
        throws = product(range(1, roll.die.sides + 1), repeat=roll.count)
        # The order of the faces matters only face to face, and in a pool, whose dice may differ.
        ordered = in_order or isinstance(roll, PoolRoll)
        for faces, ways in Counter(throws if ordered else map(tuple, map(sorted, throws))).items():
            share = ways / roll.die.sides**roll.count
            inputs = (*pause.state.inputs, Answer(rolled(faces), CHANCE))
            waiting.append((pause.state._replace(inputs=inputs), chance * share))
    return dict(odds)
