"""A turn that was saved under other rules goes on from the board that it recorded."""

import json

import pytest

from opfor.engine.core import D6, Choose, Option
from opfor.engine.core.trackers import Counter
from opfor.engine.record.log import Log
from opfor.engine.record.session import RULES_CHANGED, Session
from opfor.engine.tactics import harm
from support.toy import toy_setup

NOTE = Counter("note")


def ask(draft, key, *names, default=None):
    options = [Option(name) for name in names]
    return draft.ask(lambda _: Choose(key, "good", key, options, default=default and Option(default))).do


def walk(draft):
    draft.update("hero", at=ask(draft, "walk", "A2", "B1", "C1", "D1"))


def rat_runs_to(square):
    return lambda draft: draft.update("rat", at=square)


def rules(*steps):
    def turn(draft):
        for step in steps:
            draft.then(step)

    return toy_setup(turn)


OLD = walk, rat_runs_to("E2"), walk, walk
CHANGES = {
    "another result": (walk, rat_runs_to("D2"), walk, walk),
    "a new roll": (walk, lambda draft: draft.roll(D6, "luck"), *OLD[1:]),
    "a new question": (lambda draft: ask(draft, "kit", "rope", "lamp"), *OLD),
    "a death": (walk, lambda draft: harm.kill(draft, "rat", "a trap"), walk, walk),
    "an end of the game": (walk, lambda draft: draft.finish("evil", "Too slow."), walk, walk),
}


def reopen(session, steps):
    header, *entries = map(json.loads, session.log.lines().splitlines())
    log = Log(header, entries)
    log.playable_setup = rules(*steps)
    return Session(log, lambda *_: None)


def squares(session):
    return session.world.turn, session.world.figures["hero"].at, session.world.figures["rat"].at


def old_game(*answers, steps=OLD):
    session = Session(Log.new(rules(*steps), 1), lambda *_: None)
    for answer in answers:
        session.answer(Option(answer))
    return session


@pytest.mark.parametrize("steps", CHANGES.values(), ids=CHANGES)
def test_play_goes_on_from_the_recorded_board_and_can_be_resumed_and_undone(steps):
    old = old_game("B1", "C1")
    session = reopen(old, steps)
    assert (squares(session), session.notices) == ((1, "C1", "E2"), [RULES_CHANGED])
    assert len(session.log.entries) == len(old.log.entries)

    session.correct("put rat D1")
    session = reopen(session, steps)
    assert (squares(session), session.question.key) == ((1, "C1", "D1"), "walk")
    session.undo()
    session.undo()
    assert squares(session) == (1, "B1", "E2")
    session.answer(Option("A2"))
    session = reopen(session, steps)
    assert squares(session) == (1, "A2", "E2")
    session.answer(Option("B1"))
    assert squares(session)[:2] == (2, "B1")


def test_an_answer_to_a_question_that_is_no_longer_asked_costs_no_later_input():
    old = old_game("rope", "B1", "C1", steps=CHANGES["a new question"])
    assert squares(reopen(old, OLD)) == (1, "C1", "E2")


def test_a_finished_game_keeps_its_result():
    old = old_game("B1", steps=CHANGES["an end of the game"])
    session = reopen(old, OLD)
    assert (session.question, session.world.result.winner) == (None, "evil")


def test_a_turn_with_nothing_for_the_player_to_decide_waits_for_them():
    session = old_game(steps=[rat_runs_to("E2")])
    assert (session.world.turn, session.question.key) == (1, "idle")
    session.answer(session.question.default)
    assert session.world.turn == 2
