import pytest

from opfor.ai import Choice, Policy
from opfor.ai.seats import Seat, Seats
from opfor.engine.core import D6, Choose, Option, Rules, Tracker, World
from opfor.engine.core.chance import AppDice
from opfor.engine.core.events import Noted
from opfor.engine.core.state import State
from opfor.engine.core.steps import advance
from opfor.engine.record.log import Log
from opfor.engine.record.replay import frames
from opfor.engine.record.session import Session
from support.toy import toy_setup

SQUARES = ["A2", "B2", "C2", "D2"]
NEST = Tracker("nest", "", "Nest", owner="evil", guess=lambda world, random: random.choice(SQUARES))
OPTIONS = [Option("at", (square,)) for square in SQUARES]


def hide(draft):
    (square,) = draft.ask(lambda _: Choose("hide", "evil", "Where?", OPTIONS, secret=True)).args
    draft.set(NEST, square)
    draft.emit(Noted(f"The nest is at {square}.", seen_by="evil"))
    draft.then(seek)


def seek(draft):
    found = draft.ask(lambda _: Choose("seek", "good", "Where?", OPTIONS)).args[0] == draft[NEST]
    draft.finish("good" if found and draft.roll(D6, "burn") > 1 else "evil", "Searched.")


def setup():
    rules = Rules()
    rules.track(NEST)
    return toy_setup(hide, rules)


class Hider(Policy):
    def __init__(self, index):
        self.index = index

    def choose(self, view, question):
        return Choice(question.options[self.index], f"{SQUARES[self.index]} is dark.", memo=[SQUARES[self.index]])


def seats(**policies):
    return Seats({side: Seat("test", policy, policy, None) for side, policy in policies.items()}, seed=1)


def test_a_view_and_its_forks_do_not_depend_on_secrets_or_on_the_dice_seed():
    def observed(index, dice_seed):
        seen = []

        class Seeker(Policy):
            def choose(self, view, question):
                forks = [view.fork() for _ in range(12)]
                seen.append((view.world.values, [(f.world[NEST], f.play(OPTIONS[0]).result) for f in forks]))
                return Choice(OPTIONS[0])

        dice, policies = AppDice(dice_seed), seats(evil=Hider(index), good=Seeker())
        advance(State(World.blank(setup())), lambda *asked: dice(*asked) or policies(*asked))
        return seen

    assert observed(0, 1) == observed(3, 2)
    assert len({nest for nest, _ in observed(0, 1)[0][1]}) > 1


@pytest.mark.parametrize("finished", [False, True])
def test_secrets_show_in_a_replay_only_once_the_game_is_over(finished):
    session = Session(Log.new(setup(), 1), seats(evil=Hider(3)))
    assert "D2" not in repr((session.news, session.world.values))
    if finished:
        session.answer(OPTIONS[0])
    shown = repr([(frame.events, frame.world.values) for frame in frames(session.log)])
    assert ("D2" in shown) == finished
