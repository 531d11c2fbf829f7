"""In every game, a question's figures are checked again when the player corrects one of them at the pause."""

from random import Random

import pytest

from opfor.ai.loading import seat_for
from opfor.ai.seats import Seats
from opfor.engine.core import World
from opfor.engine.core.chance import AppDice
from opfor.engine.core.dice import Roll
from opfor.engine.core.events import Acted, Attacked, Corrected, Wounded
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.core.state import Recorder, State
from opfor.engine.core.steps import advance
from opfor.engine.tactics import corrections
from support.effort import FULL, set_up, some_missions

SAMPLE = 20 if FULL else 6
"""How many pauses of each mission are corrected."""


class Game(Recorder):
    """The standard policies play both sides, and the app rolls."""

    def __init__(self, mission):
        sides = mission.info.player, mission.info.opponent
        self.seats = Seats({side: seat_for("standard", mission, side) for side in sides}, 1)
        self.dice, self.events, self.asked = AppDice(1), [], []

    def stepped(self, step, before, after, events):
        self.events += events

    def play(self, state, most, turns):
        """Play on until `most` questions have been answered. Each is noted in `asked`, with its state and world."""
        self.events, self.asked = [], []

        def answer(question, draft):
            if len(self.asked) == most:
                return None
            self.asked.append((question, draft.run.state(), draft.frozen(), question.prompt))
            return self.dice(question, draft) or self.seats(question, draft)

        advance(state, answer, self, last_turn=turns)
        return self

    def after(self, state, world, correction):
        """What follows a correction, as far as the next few questions."""
        self.play(state._replace(inputs=(*state.inputs, corrections.read(world, correction))), 4, world.turn)
        corrected = [number for number, event in enumerate(self.events) if isinstance(event, Corrected)]
        return self.events[corrected[0] :] if corrected else []


def far_from(game, world, figure, other):
    """A free location that the other figure cannot see, and that is a long way from both."""
    board, known = world.board, list(world.board.graph)
    free = [at for at in Random(0).sample(known, min(len(known), 60)) if at not in world.occupied]
    hidden = [at for at in free if not (game.sees(world, other, at) or board.sees(at, other.at))]
    return max(hidden, key=lambda at: min(board.distance(at, f.at) or 0 for f in (figure, other)), default=None)


def actors_and_targets(events):
    told = (event for event in events if isinstance(event, Acted | Attacked | Wounded))
    return {name for event in told for name in (event.figure, getattr(event, "target", ""))}


@pytest.mark.parametrize("mission", some_missions(19), ids=lambda mission: mission.name)
def test_a_figure_that_is_removed_or_moved_away_at_a_pause_takes_no_more_part(mission):
    game = Game(mission)
    asked = game.play(State(World.blank(set_up(mission))), 400, 6).asked
    kinds = {(type(q), q.key.partition(":")[0], len(q.figures)): (q, *rest) for q, *rest in asked if q.figures}
    pauses = sorted(kinds.values(), key=lambda pause: -len(pause[0].figures))[:SAMPLE]
    assert pauses
    for question, state, world, prompt in pauses:
        standing = list(filter(None, map(world.standing, question.figures)))
        for figure in standing:
            events = game.after(state, world, f"remove {figure.id}")
            assert figure.id not in actors_and_targets(events), prompt
            assert not any(figure.id in later.figures for later, *_ in game.asked), prompt

        for figure in standing:
            other = next((other for other in standing if other != figure), figure)
            if figure.side != NEUTRAL and (far := far_from(mission.game, world, figure, other)):
                game.after(state, world, f"put {figure.id} {far}")
                again = [q.key for q, _, now, _ in game.asked[:1] if now.figures[figure.id].at == far]
                # The other figure of an attack roll may have thrown a grenade, which has landed by now.
                if (
                    isinstance(question, Roll)
                    and other != figure
                    and figure.id == question.figure
                    and "Dodge" not in prompt
                ):
                    assert again != [question.key], prompt
