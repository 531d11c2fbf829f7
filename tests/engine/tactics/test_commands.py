"""The same words mean the same in every game."""

import re

import pytest

from opfor.ai.loading import seat_for
from opfor.ai.seats import Seats
from opfor.engine.content.catalogue import games
from opfor.engine.content.mission import bundled_missions
from opfor.engine.core import Mode
from opfor.engine.record.log import Log
from opfor.engine.record.session import Session
from opfor.engine.tactics.commands import Commands, Deploying
from opfor.maps import InputError
from support.effort import set_up
from support.playing import play_on


def pauses(game, most=150):
    """The player's command questions in a game at the table."""
    mission = bundled_missions(game)[0]
    opponent = mission.info.opponent
    session = Session(
        Log.new(set_up(mission, Mode.TABLE), 1), Seats({opponent: seat_for("standard", mission, opponent)}, 1)
    )
    for _ in range(most):
        if isinstance(question := session.question, Commands) and not isinstance(question, Deploying) and question.team:
            yield question
        play_on(session, 1)


@pytest.fixture(params=games().values(), ids=games())
def game(request):
    return request.param


def test_an_unknown_command_lists_the_commands_that_the_prompt_shows(game):
    question = next(pauses(game))
    with pytest.raises(InputError) as error:
        question.read("xyzzy")
    listed = re.findall(r"[\w-]+", str(error.value).partition("Choose from:")[2])
    assert set(listed) == {form.split()[0] for form, _ in question.usage} - question.world.figures.keys()


def test_a_move_reads_the_same_however_it_is_put(game):
    question = next(pauses(game))
    figure = question.team[0].id
    to = next(iter(question.reach(figure)))
    forms = f"{figure} {to}", f"move {figure} {to}", f"go {figure} to {to}", f"{figure.upper()} move {to.lower()}"
    assert {question.read(form).args[:2] for form in forms} == {(figure, to)}


@pytest.mark.parametrize("game", ["incursion", "level7", "flashpoint"])
def test_a_bare_hit_is_one_wound(game):
    """The other two games ask for an attack's dice once the opponent has responded."""
    game = games()[game]
    attacks = (
        (question, f"{offer.option.do} {figure} {offer.target}")
        for question in pauses(game)
        for figure in question.actors()
        for offer in question.offers(figure)
        if offer.reports and not offer.option.then and question.verbs[offer.option.do].wounding
    )
    question, attack = next(attacks)
    outcomes = [question.read(f"{attack} {said}").args[-1] for said in ("hit", "hit 1", "hit 2", "miss", "killed")]
    assert outcomes == ["1", "1", "2", "miss", "dead"]
