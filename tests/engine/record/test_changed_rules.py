"""A save outlives changes to the rules that the player cannot see. Each test reopens one under a changed copy."""

import json

import pytest

from opfor.engine.content.mission import mission_of
from opfor.engine.core import D6, Choose, Option, Rules
from opfor.engine.core.trackers import Counter
from opfor.engine.core.world import TRACKER_NAMES
from opfor.engine.record.log import Log
from opfor.engine.record.migrations import rename_tracker
from opfor.engine.record.reading import parse_log
from opfor.engine.record.resuming import repaired
from opfor.engine.record.session import Session
from support.toy import toy_setup

WALK = "B1", "C1", "D1", "A2", "B1", "A2", "B2", "C1"
"""Two whole turns of three moves, and two moves of the third."""


def rules(counter, *, unused=None, split=False, migrations=()):
    """The hero walks three times a turn, and a counter adds up a die for each move."""

    def move(draft):
        draft.update("hero", at=draft.ask(Choose("walk", "good", "Where?", [Option(at) for at in WALK])).do)
        draft.then(count) if split else count(draft)

    def count(draft):
        draft.add(counter, draft.roll(D6, "noise"))
        if unused:
            draft.add(unused, 1)

    def turn(draft):
        for _ in range(3):
            draft.then(move)

    declared = Rules()
    if counter.label:
        declared.track(counter)
    setup = toy_setup(turn, declared)
    mission_of(setup).game.migrations = migrations
    return setup


def played(setup):
    session = Session(Log.new(setup, 1), lambda *_: None)
    for square in WALK:
        session.answer(Option(square))
    return session


def reopened(text, setup):
    reading = parse_log(text.encode())
    reading.log.playable_setup = setup
    log = repaired(reading.log, reading.rest)
    log.playable_setup = setup
    return Session(log, lambda *_: None)


def standing(session, counter):
    return session.world.turn, session.world.figures["hero"].at, session.world[counter]


NOISE, SHOWN_NOISE = Counter("toy-noise"), Counter("toy-noise", label="Noise")
DIN, SHOWN_DIN = Counter("toy-din"), Counter("toy-din", label="Noise")
CHANGES = {
    "an added counter": (NOISE, NOISE, {"unused": Counter("toy-steps")}),
    "a step split in two": (NOISE, NOISE, {"split": True}),
    "a renamed tracker that keeps its label": (SHOWN_NOISE, SHOWN_DIN, {}),
    "a renamed private tracker": (NOISE, DIN, {}),
    "a renamed tracker with a migration": (NOISE, DIN, {"migrations": [rename_tracker(NOISE.name, DIN.name)]}),
}


@pytest.fixture
def forget():
    """Makes a tracker unknown, as it is to rules that no longer have it."""
    known = set(TRACKER_NAMES)
    yield TRACKER_NAMES.discard
    TRACKER_NAMES.update(known)


@pytest.mark.parametrize(("old", "new", "change"), CHANGES.values(), ids=CHANGES)
def test_no_input_is_lost_and_no_value_is_reset(old, new, change, forget):
    before = played(rules(old))
    saved, wanted = before.log.lines(), standing(before, old)
    before.undo()
    if new != old:
        forget(old.name)
    session = reopened(saved, changed := rules(new, **change))
    assert (standing(session, new), session.notices) == (wanted, [])
    assert wanted[2] >= len(WALK)

    session.answer(Option("D1"))
    session = reopened(session.log.lines(), changed)
    assert (standing(session, new)[:2], session.notices) == ((4, "D1"), [])
    session.undo()
    session.undo()
    assert standing(session, new) == standing(before, old)


def test_a_log_names_the_version_of_its_rules():
    for migrations, version in ((), 1), ([rename_tracker("a", "b")], 2):
        assert played(rules(NOISE, migrations=migrations)).log.header["rules"] == version


def test_a_damaged_line_costs_at_most_the_input_that_it_held():
    before = played(setup := rules(NOISE))
    lines = before.log.lines().splitlines(keepends=True)
    last_input = max(number for number, line in enumerate(lines) if json.loads(line).get("by") == "player")
    for number in range(1, last_input):
        session = reopened("".join([*lines[:number], "{oops\n", *lines[number + 1 :]]), setup)
        assert standing(session, NOISE) == standing(before, NOISE), lines[number]
