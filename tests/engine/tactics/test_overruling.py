"""The player's last word: on an enemy's order, on a line of sight, and on a figure's tokens."""

from random import Random

import pytest

from opfor.app.service import saved_games, setups
from opfor.app.service.narration import ORDER, narrate
from opfor.engine import find_mission
from opfor.engine.core import Mode
from opfor.engine.core.events import Acted, Attacked
from opfor.engine.record import progress
from opfor.engine.record.following import verify
from opfor.engine.record.log import ANSWER
from opfor.engine.tactics.commands import END, Commands
from opfor.engine.tactics.overruling import ORDER_KINDS
from opfor.maps.errors import InputError
from support import own_box
from support.armies import squads
from support.playing import run, snapshot
from support.stage import BEND, Stage

MISSIONS = "zombie-country", "horse-of-a-different-color", "dawn-of-a-new-horror", "apocalypse", "flee-or-die"


def begin(mission, **how):
    setup = setups.prepare(find_mission(mission), Mode.TABLE, stand_ins=True, settings=squads(find_mission(mission)))
    return saved_games.start(setup, seed=1, paced=True, **how).session


def step(session, rng):
    question = session.question
    is_done = isinstance(question, Commands) and session.world.turn and question.finish and rng.random() < 0.5
    option = question.finish if is_done else own_box.next_answer(session, rng)
    return session.answer(option) if option else session.leave_to_chance()


def first_move(session):
    """Plays until an enemy is shown to move. Gives its order, and the entry in which the order begins."""
    rng, opponent = Random(0), session.log.setup.info.opponent
    while True:
        before, head = session.world, session.log.head
        for order in narrate(step(session, rng), before):
            if order.kind == ORDER and order.side == opponent and len(order.route) > 1 and order.decisions:
                entries = (entry for entry in session.log.timeline() if entry["id"] > head and entry["entry"] == ANSWER)
                return order, next(entry for entry in entries if entry.get("figure") == order.figure)


@pytest.mark.parametrize("mission", MISSIONS)
def test_a_refused_order_is_not_given_again_and_undo_brings_it_back(mission):
    order, entry = first_move(session := begin(mission))
    victims = [act.target for act in order.acts if act.target in session.world.figures]
    acts = [event for event in session.refuse(entry) if isinstance(event, Acted) and event.figure == order.figure]
    if victims:
        assert victims[0] not in [act.target for act in acts]
    else:
        assert session.world.figures[order.figure].at != order.route[-1]
    assert snapshot(own_box.open_log(session.log, paced=True)) == snapshot(session)
    assert verify(session.log) is None
    session.undo()
    assert session.is_between_orders
    again = next(passage for passage in narrate(session.move_on(), session.world) if passage.figure == order.figure)
    assert again.route == order.route


@pytest.mark.parametrize("mission", MISSIONS)
def test_the_player_gives_one_order_and_the_opponent_then_takes_over_again(mission):
    order, entry = first_move(session := begin(mission))
    session.command(entry)
    opponent, rng = session.log.setup.info.opponent, Random(1)
    assert (session.question.side, session.question.kind in ORDER_KINDS) == (opponent, True)
    assert session.world.figures[order.figure].at in (order.route[0], None)
    for _ in range(30):
        if session.question.side != opponent:
            break
        session.answer(session.question.default or rng.choice(session.question.options))
    assert session.question.side != opponent
    assert verify(session.log) is None


@pytest.mark.parametrize("mission", MISSIONS)
def test_a_person_can_take_the_opponents_side_throughout(mission):
    session, rng = begin(mission, policy="human"), Random(0)
    opponent, asked = session.log.setup.info.opponent, 0
    while session.question and asked < 6:
        if (question := session.question).side == opponent:
            asked += question.kind in ORDER_KINDS
            session.answer(rng.choice([*question.shortlist, *[question.default] * bool(question.default)]))
        else:
            step(session, rng)
    assert asked == 6 or (asked and session.world.result)  # three short rounds may hold fewer
    assert not [entry for entry in session.log.timeline() if str(entry.get("by")).startswith("policy")]


def test_an_order_is_replaced_in_the_players_own_words():
    typed = ["first", "put g1 I11", "put g2 K11", "add sturmzombie J11 E", "end", "instead sturmzombie-1 attack g1"]
    game = ["play", "zombie", "--box", "stand-ins", "--seed", 1, "--set", "arrivals=0", "--set", "flips=0"]
    first, _, second = run(*game, typed=typed).stdout.partition("> instead")
    assert ("attacks Grunt 2" in first, "attacks Grunt 1" in second, "attacks Grunt 2" in second) == (True, True, False)


def round_the_bend():
    figures = ["g ape-grunt B2 E", "z sturmzombie B4 E dp=9"]
    return Stage("zombie-country", BEND, figures, mode=Mode.TABLE, values={"stand-ins-kept": ("*",)}).players_phase()


def sees(stage):
    return find_mission("zombie-country").game.sees(stage.world, stage["g"], stage["z"].at)


def test_a_shot_that_only_the_table_sees_is_a_full_attack_and_its_sight_lasts_until_a_move():
    stage = round_the_bend()
    assert not sees(stage)
    stage.roll(1, 1).type("shoot g z")
    assert [(event.do, event.cost) for event in stage.all(Acted)] == [("shoot", 1)]
    assert (len(stage.all(Attacked)), sees(stage)) == (1, True)
    assert not sees(stage.type("g C2", "g B2"))


def test_a_lethal_number_of_wounds_kills():
    stage = round_the_bend()
    assert [stage.type(f"set z.wounds {wounds}")["z"].gone for wounds in (8, 9)] == ["", "dead"]


@pytest.mark.parametrize(("mission", "token"), [("rainbow", "adrenaline"), ("apocalypse", "corruption")])
def test_a_counted_token_is_set_to_any_number(mission, token):
    session, rng = begin(mission), Random(0)
    while not isinstance(session.question, Commands):
        step(session, rng)
    session.correct(f"set leader.{token} 3")
    assert session.world.figures["leader"].mark(token) == 3


def test_end_after_one_given_order_skips_no_other_enemy():
    order, entry = first_move(session := begin("zombie-country"))
    session.command(entry)
    orders = narrate(session.answer(END), session.world)
    while session.is_between_orders:
        orders += narrate(session.move_on(), session.world)
    assert {one.figure for one in orders if one.route and one.side == order.side} - {order.figure}


def test_a_fix_to_the_players_own_figure_outlasts_a_refusal():
    _, entry = first_move(session := begin("zombie-country"))
    session.correct("put g1 E11")
    session.refuse(entry)
    assert session.world.figures["grunt-1"].at == "E11"
    assert "Grunt 1" not in str(progress.put_backs(session.log))
    assert verify(session.log) is None


def test_a_fix_outlasts_taking_a_tied_option():
    session, rng = begin("dawn-of-a-new-horror"), Random(0)
    while not (tied := [entry for entry in session.log.timeline() if entry.get("ties") and entry.get("figure")]):
        step(session, rng)
    session.correct("wound op-1 1")
    wounds = session.world.figures["op-1"].wounds
    session.take_tie(tied[0], tied[0]["ties"][0][0])
    assert session.world.figures["op-1"].wounds == wounds > 0
    assert verify(session.log) is None


def test_a_mistyped_order_in_place_of_the_enemys_changes_nothing():
    _, entry = first_move(session := begin("zombie-country"))
    before = snapshot(session), len(session.log.entries)
    with pytest.raises(InputError):
        session.command(entry, "atack nobody")
    assert (snapshot(session), len(session.log.entries)) == before
