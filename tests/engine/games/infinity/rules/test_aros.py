"""Who reacts, and the Dodge."""

import pytest

from opfor.engine.games.infinity.rules import core
from opfor.maps.errors import InputError
from support.infinity import FAIL, PASS
from support.skirmish import NEAR, skirmish, state, with_a_remote

WALL = (4, 34, 12, 35)


def reacting(*figures, **more):
    return skirmish(*figures, **more).with_aros().orders()


def offered(scene):
    return scene.options if scene.question.step == core.ARO else []


@pytest.mark.parametrize(
    ("reactor", "options"),
    [
        ("10,20 S", ["shoot", "dodge", "done"]),
        ("10,20 N", []),
        ("10,30.1 N", ["turn", "done"]),
        ("10,29.9 N", []),
        ("10,20 N visor=1", ["shoot", "dodge", "done"]),
        ("10,20 S unconscious=1", []),
        ("10,20 S immobilized=1", []),
        ("10,38 S", ["strike", "dodge", "done"]),
    ],
)
def test_an_aro_needs_sight_in_front_or_the_zone_of_control(reactor, options):
    assert offered(reacting("a9 10,40", f"b5 {reactor}").type("a9 10,39")) == options


def test_a_trooper_seen_only_in_the_middle_of_its_move_draws_an_aro():
    scene = reacting("a9 7,40", "b5 10,20", terrain=[(2, 38, 9, 39), (11, 38, 18, 39)])
    assert "shoot" in offered(scene.type("a9 13,40"))


def test_an_aro_not_taken_at_the_first_chance_is_lost():
    scene = reacting(*NEAR).type("a9 10,38", "nothing", "10,36")
    assert scene.question.step == core.FIRST


def test_the_second_skill_draws_aros_from_those_who_only_now_see():
    scene = reacting("a9 8,38", "b5 14,20", terrain=[WALL]).type("a9 9,38")
    assert scene.question.step == core.SECOND
    assert "shoot" in offered(scene.type("13,38"))


@pytest.mark.parametrize(("reactor", "dice"), [("b2", 1), ("b10", 4)])
def test_burst_is_one_in_aro_but_for_total_reaction(reactor, dice):
    scene = reacting("a9 10,40", f"{reactor} 10,20").type("a9 10,45", f"{reactor} shoot")
    assert scene.question.count == dice


def test_a_reactor_that_is_not_the_target_rolls_unopposed_and_wounds_land_together():
    scene = reacting(*NEAR, "b4 14,30").roll(15, FAIL, FAIL, 14, 2, PASS)
    scene.type("a9 shoot b5", "shoot", "shoot", "")
    assert (state(scene, "b5"), state(scene, "a9")) == ("unconscious", "unconscious")


@pytest.mark.parametrize(("face", "facing"), [(8, "S"), (9, "N")])
def test_change_facing_is_ph_less_three(face, facing):
    scene = reacting("a9 10,40", "b5 10,34 N").roll(face).type("a9 10,39", "turn", "")
    assert scene["b5"].facing == facing
    assert ("Turn Mechanic B5 to face south" in scene.told) == (facing == "S")


def test_a_shooter_is_turned_only_when_told_to():
    ahead = skirmish("a9 10,40", "b5 17,33").orders().roll(FAIL, FAIL, FAIL).type("a9 shoot b5", "")
    behind = skirmish("a9 10,40 S", "b5 17,33").orders().roll(FAIL, FAIL, FAIL).type("a9 shoot b5", "")
    assert (ahead["a9"].facing, behind["a9"].facing) == ("N", "NE")
    assert "Turn Rifleman A9 to face north-east" in behind.told


def test_a_reactor_that_wins_its_dodge_moves_two_inches():
    scene = reacting(*NEAR).roll(9, 3, FAIL, 10).type("a9 shoot b5", "dodge", "")
    with pytest.raises(InputError, match="too far"):
        scene.type("12.2,30")
    assert (scene.type("2 east")["b5"].at, state(scene, "b5")) == ("12,30", "unhurt")


def test_a_dodge_that_is_beaten_neither_saves_nor_moves():
    scene = reacting(*NEAR).roll(12, 3, FAIL, 10, PASS).type("a9 shoot b5", "dodge", "")
    assert (state(scene, "b5"), scene.question.step) == ("unconscious", core.FIRST)


def test_a_remote_dodges_at_minus_three():
    scene = reacting("a9 10,40", "b10 10,30").type("a9 shoot b10", "dodge", "")
    assert "dodges (1d20 needing 5: -3 Remote)" in scene.question.prompt


@pytest.mark.parametrize(("second_shot", "fate"), [(9, "unhurt"), (10, "unconscious")])
def test_one_dodge_roll_opposes_every_attack(second_shot, fate):
    scene = reacting(*NEAR, "b4 14,30").roll(9, 8, second_shot, PASS).type("a9 10,39", "shoot", "shoot", "dodge")
    assert state(scene, "a9") == fate


# The Electric Pulse


@pytest.mark.parametrize(
    ("face", "held", "remote"), [(6, True, "unhurt"), (7, False, "unhurt"), (8, False, "unconscious")]
)
def test_a_cc_attack_is_face_to_face_with_a_pulses_seven(face, held, remote):
    scene = with_a_remote("a9 8,27").orders().roll(face, PASS).type("a9 8,25", "strike west-remote")
    assert (core.IMMOBILIZED in scene["a9"].marks, state(scene, "west-remote")) == (held, remote)


@pytest.mark.parametrize(("face", "held"), [(6, True), (8, False), (12, True)])
def test_the_same_dodge_roll_opposes_a_pulse(face, held):
    scene = with_a_remote("a9 8,27").orders().roll(face).type("a9 8,25", "dodge")
    assert (core.IMMOBILIZED in scene["a9"].marks) == held


def test_a_pulse_lasts_until_the_next_player_turn_ends():
    scene = with_a_remote("a9 8,27").orders().roll(FAIL).type("a9 8,25", "")
    assert scene.moment(core.PLAYER_TURN_END).refusal("a9", "move", "8,27") == "it is immobilized"
    assert scene.moment(core.PLAYER_TURN_END).refusal("a9", "move", "8,27") is None
