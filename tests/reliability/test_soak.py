"""Games in which anything that a player can do is done at random."""

import faulthandler
from contextlib import suppress
from random import Random

import pytest

from opfor.ai.loading import quick_seat, seat_for
from opfor.ai.seats import Seats
from opfor.app.review.casualties import casualties
from opfor.app.review.turns import turns_of
from opfor.app.service.narration import narrate
from opfor.app.web import prompts, scenes
from opfor.engine.content.catalogue import missions
from opfor.engine.core import Mode
from opfor.engine.record.following import verify
from opfor.engine.record.log import Log
from opfor.engine.record.reading import parse_log
from opfor.engine.record.replay import frames
from opfor.engine.record.session import Session
from opfor.engine.tactics.commands import Commands
from opfor.maps import InputError
from support.effort import FULL, seeds, set_up, some_missions
from support.playing import play_on, snapshot

INPUTS, HANG = 100 if FULL else 30, 120
"""A game is left after so many inputs, and has hung after so many seconds."""


def somewhere(world, rng):
    if world.is_quick:
        return "anywhere"
    if world.board.free:
        return f"{rng.uniform(0, 48):.1f},{rng.uniform(0, 48):.1f}"
    return rng.choice(list(world.board.graph))


def correction(world, rng):
    info, figure = world.setup.info, rng.choice([*world.figures, "nobody"])
    return rng.choice(
        [
            f"kill {figure}",
            f"wound {figure} {rng.randint(1, 2)}",
            f"remove {figure}",
            f"put {figure} {somewhere(world, rng)}",
            f"put {figure} {somewhere(world, rng)}",
            f"add {rng.choice(world.data.entries('type'))} {somewhere(world, rng)}",
            f"door {' '.join(rng.choice([*world.board.doors.values(), [('', '')]])[0])}",
            f"set {figure}.{rng.choice(['wounds', *info.marks])} {rng.randint(0, 1)}",
            f"set {rng.choice(list(info.trackers))} {rng.choice(['0', '1', '3', 'yes', 'none', figure])}",
            f"set {rng.choice(list(info.trackers))} {somewhere(world, rng)}",
            f"set real {rng.choice(['none', 'dice', 'dice cards'])}",
        ]
    )


def report(question, world, rng):
    """A move to anywhere, or an action with its outcome, as the page would send them."""
    actor = rng.choice(list(question.actors()))
    offers = [option for offer in question.offers(actor) for option in (offer.option, *offer.reports)]
    return rng.choice(offers) if offers and rng.random() < 0.5 else question.go(actor, somewhere(world, rng))


def take_an_input(session, rng):
    """Only an answer from among the options may not be refused."""
    question, world, chance = session.question, session.world, rng.random()
    if question is None or chance < 0.08:
        return session.undo() if session.can_undo else []
    with suppress(InputError):
        if chance < 0.11:
            return session.redo()
        if chance < 0.26:
            return session.correct(correction(world, rng))
        if chance < 0.41 and isinstance(question, Commands) and question.actors():
            return session.answer(report(question, world, rng))
    if question.side is None and chance > 0.7:
        return session.leave_to_chance()
    if isinstance(question, Commands) and chance > 0.8:
        return session.answer(question.finish) if question.finish in question.options else []
    return session.answer(rng.choice(question.options))


@pytest.mark.parametrize("seed", seeds(1, 20))
@pytest.mark.parametrize("mission", some_missions(10), ids=lambda mission: mission.name)
def test_no_mix_of_answers_reports_corrections_and_undo_breaks_a_game_or_its_log(mission, seed):
    rng = Random(f"{mission.id} {seed}")
    mission = mission.played_as(rng.choice(mission.sides))
    mode = rng.choice([Mode.TABLE, Mode.TABLE, Mode.SCREEN, Mode.QUICK])
    setup, side = set_up(mission, mode, real=rng.choice([(), ("dice", "cards")])), mission.info.opponent
    seat = quick_seat("cards", setup) if mode is Mode.QUICK else seat_for("standard", mission, side)
    policies = Seats({side: seat}, seed)
    faulthandler.dump_traceback_later(HANG, exit=True)
    try:
        session = Session(Log.new(setup, seed), policies)
        for number in range(INPUTS):
            before = session.world
            narrate(take_an_input(session, rng), before)
            if number % 20 == 19 and session.question:
                scenes.scene(session.world), prompts.asked(session.question, session.world)
        log = parse_log(session.log.lines().encode()).log
        log.setup = setup  # which spares building the boards' tables again
        resumed = Session(log, policies)
        assert (snapshot(resumed), resumed.notices, session.notices) == (snapshot(session), [], [])
        assert verify(log) is None
        assert list(frames(log))[-1].world.figures == session.pause.state.world.figures
        casualties(log)
        assert all(turn.is_followed for turn in turns_of(log))
    finally:
        faulthandler.cancel_dump_traceback_later()


@pytest.mark.parametrize("mission", missions() if FULL else missions()[:1], ids=lambda mission: mission.name)
def test_a_game_goes_on_with_one_more_of_every_type(mission):
    rng, side = Random(mission.id), mission.info.opponent
    session = Session(Log.new(mission.setup(), 1), Seats({side: seat_for("standard", mission, side)}, 1, print))
    while session.world.turn < 1 or not session.world.on_board():
        play_on(session, 1)
    for kind in session.world.data.entries("type"):
        with suppress(InputError):
            session.correct(f"add {kind} {somewhere(session.world, rng)}")
    assert verify(play_on(session, 150).log) is None
