"""Table games by a player's own box: its numbers, and a player who checks each card against it."""

from dataclasses import replace
from random import Random

from opfor.ai.loading import seat_for
from opfor.ai.seats import Seats
from opfor.engine.core import STAND_IN, Mode, Option
from opfor.engine.core.data import Fact
from opfor.engine.record.log import Log
from opfor.engine.record.session import Session
from opfor.engine.tactics.settings import written
from opfor.engine.tactics.sheets import Confirmation
from support.playing import view_of


def other_value(field, value):
    """A value for a field that differs from this one."""
    if field.kind == "effects":
        return [] if value else [{"do": "damage", "dice": 1}]
    if field.kind == "faces":
        return [min(field.high, face + 1) if face == min(value) else face for face in value]
    if field.kind == "order":
        return ",".join(reversed(value.split(",")))
    if field.kind == "choice":
        return field.choices[field.choices.index(value) - 1]
    if isinstance(value, bool):
        return not value if field.kind == "switch" else field.low
    return value + 1 if value < field.high else value - 1


def with_other_stand_ins(setup):
    """The set-up that OpFor would have if every stand-in had been made up differently."""
    data = setup.data
    ours = [key for key, fact in data.facts.items() if fact.source is STAND_IN and not data.field(key).each_game]
    return replace(setup, data=data.with_facts({k: Fact(other_value(data.field(k), data[k]), STAND_IN) for k in ours}))


def table_game(mission, seed=1, real=(), paced=False, facts=None):
    log = Log.new(mission.setup(Mode.TABLE, real=real, facts=facts), seed)
    return open_log(log, paced)


def open_log(log, paced=False):
    opponent = log.setup.info.opponent
    seats = Seats({opponent: seat_for("standard", log.mission, opponent)}, log.header["seed"])
    return Session(log, seats, paced=paced)


def next_answer(session, rng: Random, box=None, rolls_all=True):
    """What a player gives next, or None to have the app roll. They type each value of a sheet, from `box` if there."""
    question, pause = session.question, session.pause
    if isinstance(question, Confirmation):
        real = {key: (box or {}).get(key, value) for key, value in question.values.items()}
        return question.answer_with({key: written(question.world, key, value) for key, value in real.items()})
    if question.kind == "naming":
        return question.read(f"Real card {rng.randrange(4)}")
    if question.side is None:
        return rng.choice(question.options) if question.options and (rolls_all or rng.random() < 0.9) else None
    if Option("roll") in question.options and rolls_all and question.key != "bid":
        return rng.choice([option for option in question.options if option.do != "roll"])
    if question.key.startswith(("card:", "real-card", "next")):
        return question.default
    seat = seat_for("standard", session.log.mission, session.side)
    return seat.choose(view_of(pause.state, session.side, question.figure, pause.world), question).option


def play(session, rounds, seed=0, box=None, most=400, rolls_all=True):
    """Play some rounds, and return the questions that the player was asked, each with its round."""
    rng, asked = Random(seed), []
    while (question := session.question) and session.world.turn <= rounds and len(asked) < most:
        asked.append((max(1, session.world.turn), question))
        session.answer(option) if (option := next_answer(session, rng, box, rolls_all)) else session.leave_to_chance()
    return asked
