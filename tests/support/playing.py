"""Whole games, through a session or through the command."""

import random

from click.testing import CliRunner

from opfor.ai.loading import seat_for
from opfor.ai.view import View
from opfor.app.cli import opfor
from opfor.engine.content.mission import mission_of
from opfor.engine.record.log import is_players
from opfor.engine.tactics.sheets import ALL


def run(*args, typed=()):
    result = CliRunner().invoke(opfor, [str(arg) for arg in args], input="".join(f"{line}\n" for line in typed))
    if result.exception and not isinstance(result.exception, SystemExit):
        raise result.exception
    return result


def play_on(session, inputs=10**6, seed=0):
    """The standard policy gives the player's inputs, and real dice are reported at random."""
    policy, rng = seat_for("standard", session.log.mission, session.side).policy, random.Random(seed)
    cap = session.log.mission.spec.turn_cap
    for _ in range(inputs):
        question, pause = session.question, session.pause
        if question is None or pause.world.turn > cap:
            break
        if question.side is None and rng.random() < 0.5:
            session.leave_to_chance()
        elif question.side is None:
            session.answer(rng.choice(question.options))
        else:
            view = view_of(pause.state, session.side, question.figure, pause.world, seed)
            choice = policy.choose(view, question)
            session.answer(choice.option if choice else question.default or question.options[0])
    return session


def first_inputs(session, turns=4, most=30):
    """What a player would type to play as the standard policy does, with stand-ins for everything."""
    typed = []
    while (question := session.question) and session.world.turn <= turns and len(typed) < most:
        session.answer(ALL) if question.kind == "sheet" else play_on(session, 1)
        typed.append(next(entry["answer"] for entry in session.log.backwards() if is_players(entry)))
    session.close()
    return typed


def snapshot(session):
    world, question = session.pause.world, session.question
    return world.figures, world.values, world.closed, question and (question.key, question.prompt)


def view_of(state, side, figure="", world=None, seed=0):
    """What a side knows in a state, or at a pause in it."""
    find = seat_for("standard", mission_of(state.world), side).find
    return View(world or state.world, side, figure, lambda: state, (seed,), find)
