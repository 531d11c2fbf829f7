"""Any number that is accepted, and any correction, leads to a question or a result."""

import faulthandler
from contextlib import suppress
from random import Random

import pytest

from opfor.ai.loading import seat_for
from opfor.ai.seats import Seats
from opfor.app.web import prompts, scenes
from opfor.engine.content.catalogue import find_mission
from opfor.engine.core import YOURS, Mode
from opfor.engine.core.data import Fact
from opfor.engine.core.trackers import Counter
from opfor.engine.record.log import Log
from opfor.engine.record.session import Session
from opfor.engine.tactics.commands import Commands
from opfor.maps import InputError
from support.armies import squads
from support.effort import FULL, seeds, some_missions
from support.playing import play_on

INPUTS, HANG = 25 if FULL else 10, 120


@pytest.fixture(autouse=True)
def _never_hang():
    faulthandler.dump_traceback_later(HANG, exit=True)
    yield
    faulthandler.cancel_dump_traceback_later()


def extremes(data, rng):
    """Some of the numbers, each at its least or its most."""
    share, most = rng.choice([0.05, 0.2, 0.6]), rng.choice([0, 0, 0.5, 1])
    fields = {}
    for key in (key for key, fact in data.facts.items() if type(fact.value) is int):
        with suppress(KeyError):  # a number that an owner cannot enter
            fields[key] = data.field(key)
    chosen = {key: field for key, field in fields.items() if field.kind in ("number", "count") and rng.random() < share}
    return {key: field.high if rng.random() < most else field.low for key, field in chosen.items()}


def start(mission, rng, numbers):
    mission = mission.played_as(rng.choice(mission.sides))
    facts = {key: Fact(value, YOURS) for key, value in numbers.items()}
    facts |= {} if FULL else {f"rules.{name}": Fact(text, YOURS) for name, text in squads(mission).items()}
    setup, side = mission.setup(rng.choice([Mode.TABLE, Mode.SCREEN]), facts=facts), mission.info.opponent
    return Session(Log.new(setup, 1), Seats({side: seat_for("standard", mission, side)}, 1))


def play(session, rng, inputs=INPUTS):
    """The player often ends a phase at once, so that the opponent has several turns."""
    for _ in range(inputs):
        if (question := session.question) is None:
            break
        if isinstance(question, Commands) and question.finish in question.options and rng.random() < 0.6:
            session.answer(question.finish)
        else:
            play_on(session, 1)
    if session.question:
        assert prompts.asked(session.question, session.world)
    assert scenes.scene(session.world)
    return session


def under_way(mission, rng):
    session = start(mission, rng, {})
    while session.world.turn < 1 or not isinstance(session.question, Commands):
        play_on(session, 1)
    return session


@pytest.mark.parametrize("seed", seeds(1, 10))
@pytest.mark.parametrize("mission", some_missions(8), ids=lambda mission: mission.name)
def test_a_game_plays_with_an_owners_numbers_at_their_limits(mission, seed):
    rng = Random(f"{mission.id} {seed}")
    try:
        session = start(mission, rng, extremes(mission.data, rng))
    except InputError as refusal:
        assert str(refusal)  # noqa: PT017
    else:
        assert play(session, rng).question or session.world.result


@pytest.mark.parametrize("seed", seeds(1, 10))
@pytest.mark.parametrize("mission", some_missions(8), ids=lambda mission: mission.name)
def test_a_game_goes_on_after_numbers_and_counters_are_set_to_their_limits(mission, seed):
    session = under_way(mission, rng := Random(f"{mission.id} {seed}"))
    counters = [t for t in mission.rules.trackers.values() if isinstance(t, Counter) and rng.random() < 0.3]
    numbers = list(extremes(session.world.data, rng).items())
    changes = [*rng.sample(numbers, min(len(numbers), 20)), *((t.name, rng.choice([t.low, t.high])) for t in counters)]
    for key, value in changes:
        with suppress(InputError):
            session.correct(f"set {key} {value}")
    assert play(session, rng).question or session.world.result


@pytest.mark.parametrize("verb", ["remove", "kill"])
@pytest.mark.parametrize("whose", ["player", *["opponent", "everyone"] * FULL])
@pytest.mark.parametrize("mission", some_missions(8), ids=lambda mission: mission.name)
def test_a_game_goes_on_when_a_whole_side_is_taken_off(mission, whose, verb):
    session = under_way(mission, rng := Random(mission.id))
    for figure in session.world.in_play(getattr(session.world.setup.info, whose, None)):
        with suppress(InputError):
            session.correct(f"{verb} {figure.id}")
    assert play(session, rng).question or session.world.result


@pytest.mark.parametrize(("name", "seed"), [("go-down-bloody", 0), ("grim-harvest", 3)])
def test_a_game_plays_with_more_models_than_fit_their_room_or_with_no_threat_card(name, seed):
    mission = find_mission(name)
    rng = Random(f"{mission.id} {seed}")
    session = play(start(mission, rng, extremes(mission.data, rng)), rng, 25)
    assert session.question or session.world.result
