"""Who reacts and with what; the Dodge, Suppressive Fire, Guts and the Alert."""

import pytest

from opfor.engine.games.infinity.rules import core
from opfor.maps.errors import InputError
from support.infinity import FAIL, PASS
from support.skirmish import MISSES, NEAR, armed, aros, dice, fight, parapet, state, unopposed

HIT_AND_SAVED = 2, FAIL, FAIL, PASS


@pytest.mark.parametrize(
    ("reactor", "skills"),
    [
        ("10,20 S", "shoot dodge done"),
        ("10,20 N", ""),
        ("10,30.1 N", "shoot dodge done"),
        ("10,29.9 N", ""),
        ("10,20 S unconscious=1", ""),
        ("10,20 S immobilized=1", "dodge done"),
        ("10,20 S immobilized_b=1", "reset done"),
        ("10,20 S stunned=1", "dodge done"),
        ("10,38 S", "strike shoot dodge done"),
    ],
)
def test_an_aro_needs_sight_in_front_or_the_zone_of_control(reactor, skills):
    assert aros(fight("a1 10,40", f"b1 {reactor}").type("a1 10,39")) == skills


def test_each_weapon_is_offered_once_with_the_best_first():
    options = fight(*NEAR).type("a1 10,39").question.options
    assert [option.name for option in options] == ["shoot combi-rifle", "shoot pistol", "dodge", "done"]
    assert len({option.label for option in options}) == len(options)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("shoot", "shoot at Trooper A1 with Combi Rifle"),
        ("", "with Combi Rifle"),
        ("b1 shoot a1 with pistol", "with Pistol"),
        ("turn", "will dodge"),
        ("reset", "will reset"),
    ],
)
def test_an_aro_is_typed_in_few_words(typed, told):
    assert told in fight(*NEAR).type("a1 10,39", typed).told


@pytest.mark.parametrize("typed", ["strike", "shoot hmg", "throw 10,30", "dance"])
def test_an_aro_that_it_cannot_make_is_refused(typed):
    with pytest.raises(InputError):
        fight(*NEAR).type("a1 10,39", typed)


def test_a_trooper_seen_only_in_the_middle_of_its_move_draws_an_aro():
    scene = fight("a1 7,40", "b1 10,20", terrain=[(2, 38, 9, 39), (11, 38, 18, 39)])
    assert "shoot" in aros(scene.type("a1 13,40"))


@pytest.mark.parametrize("typed", ["none", "nothing", "no"])
def test_an_aro_not_taken_at_the_first_chance_is_lost(typed):
    assert fight(*NEAR).type("a1 10,38", typed, "10,36").question.step == core.FIRST


def test_the_second_skill_draws_aros_from_those_who_only_now_see():
    scene = fight("a1 8,38", "b1 14,20", terrain=[(4, 34, 12, 35)]).type("a1 9,38")
    assert scene.question.step == core.SECOND
    assert "shoot" in aros(scene.type("13,38"))


@pytest.mark.parametrize(("second", "asked"), [("13,36", "1x15"), ("", "")])
def test_a_shot_in_hope_of_the_second_skill_stands_only_if_that_comes_into_sight(second, asked):
    scene = fight("a1 8,36", "b1 13,32", terrain=[(4, 34, 12, 35)]).type("a1 9,36", "shoot", second)
    assert (dice(scene), "comes to nothing" in scene.told) == (asked, not asked)


def test_a_shot_from_behind_gives_no_aro_but_the_alert_turns_the_friends_of_its_victim():
    scene = fight("a1 10,45", "b1 10,30 N", "b2 13,30 N", "b3 30,20 N").roll(2, 2, FAIL, FAIL, FAIL)
    assert scene.type("a1 shoot b1").question.key == "alert:a1"
    assert (state(scene.type("yes"), "b1"), scene["b2"].facing, scene["b3"].facing) == ("dead", "S", "N")


def test_a_shooter_is_turned_to_a_target_behind_it():
    scene = unopposed("a1 10,40 S", "b1 17,33").roll(*MISSES).type("a1 shoot b1")
    assert "Turn Trooper A1 to face north-east" in scene.told


@pytest.mark.parametrize(
    ("typed", "reactor", "marks", "reacts"),
    [
        ("a1 10,39", "", "", False),
        ("a1 10,39", "Sixth Sense", "", True),
        ("a1 10,39", "Combat Instinct", "", True),
        ("a1 10,39", "", "targeted=1", True),
        ("a1 jump 10,39", "", "", True),
        ("a1 shoot b1", "", "", True),
    ],
)
def test_stealth_hides_only_a_plain_move_from_those_who_do_not_see_it(typed, reactor, marks, reacts):
    scene = fight(f"a1 10,40 N {marks}", "b1 10,34 N", a1="Stealth", b1=reactor)
    assert bool(aros(scene.type(typed))) == reacts


@pytest.mark.parametrize(("end", "reacts"), [("12,40", False), ("10.5,40", True)])
def test_cautious_movement_gives_no_aro_if_it_starts_and_ends_unseen(end, reacts):
    scene = fight("a1 8.1,40", "b1 10,20", terrain=[(2, 38, 9.2, 39), (10.8, 38, 18, 39)])
    assert bool(aros(scene.type(f"a1 cautious {end}"))) == reacts


@pytest.mark.parametrize("card", [{"troop": "TAG"}, {"troop": "REM"}, "Motorcycle"])
def test_some_troopers_cannot_move_cautiously(card):
    assert unopposed(*NEAR, a1=card).refusal("a1", "cautious", "12,40") == "it cannot move cautiously"


# Dodge


def test_a_reactor_that_wins_its_dodge_moves_two_inches():
    scene = fight(*NEAR).type("a1 shoot b1", "dodge")
    assert dice(scene) == "3x15 1x10"
    with pytest.raises(InputError, match="too far"):
        scene.roll(7, 3, FAIL, 8).go_on().type("12.2,30")
    assert (scene.type("2 east")["b1"].at, state(scene, "b1")) == ("12,30", "unhurt")


def test_a_dodge_that_is_beaten_neither_saves_nor_moves():
    scene = fight(*NEAR).roll(12, 3, FAIL, 9, FAIL).type("a1 shoot b1", "dodge")
    assert (state(scene, "b1"), scene.question.step) == ("unconscious", core.FIRST)


@pytest.mark.parametrize(("face", "facing"), [(7, "S"), (8, "N")])
def test_a_dodge_with_no_sight_of_the_enemy_is_at_minus_three_and_turns_the_trooper(face, facing):
    scene = fight("a1 10,40", "b1 10,34 N").roll(face).type("a1 10,39", "dodge", "", *["done"] * (face == 7))
    assert scene["b1"].facing == facing


@pytest.mark.parametrize(("second_shot", "fate"), [(9, "unhurt"), (10, "unconscious")])
def test_one_dodge_roll_opposes_every_attack(second_shot, fate):
    scene = fight(*NEAR, "b2 14,30").roll(9, 8, second_shot, FAIL).type("a1 10,39", "shoot", "shoot", "dodge")
    assert state(scene, "a1") == fate


def test_an_immobilized_trooper_dodges_at_minus_six_and_so_gets_free():
    scene = fight("a1 10,40", "b1 10,30 immobilized=1", a1=armed("Spitfire", bs=13), terrain=[parapet(30.6)])
    assert dice(scene.type("a1 shoot b1", "dodge")) == "4x13 1x4"
    assert scene.roll(1, 2, 3, 14, 4).go_on()["b1"].marks == {}


def test_a_bangbomb_helps_a_dodge_against_a_rifle_but_not_against_a_template():
    scene = fight("a1 10,40", "b1 10,30", "b2 14,36", a1={"skills": "Bangbomb (+4)", "ph": 13}, b2=armed("E/Marat"))
    assert dice(scene.type("a1 10,39", "shoot", "shoot", "dodge")) == "1x17 1x15"
    assert "PS 7, ARM" not in scene.roll(14, 13, PASS, PASS).go_on().told
    assert "BTS 0), rolling 1 1: saved" in scene.told


# Suppressive Fire


def test_suppressive_fire_is_a_long_skill_that_lasts_until_the_next_order():
    scene = unopposed(*NEAR).type("a1 suppress")
    assert (core.SUPPRESSIVE in scene["a1"].marks, scene.question.step) == (True, core.FIRST)
    assert scene.type("a1 10,41")["a1"].marks == {}


@pytest.mark.parametrize(
    ("y", "asked", "stays"), [(30, "3x12 3x12", True), (18, "3x6 3x9", True), (10, "3x9 1x9", False)]
)
def test_suppressive_fire_has_burst_three_and_takes_three_from_the_enemy_out_to_24_inches(y, asked, stays):
    scene = fight("a1 10,40", f"b1 10,{y} suppressive_fire=1").type("a1 shoot b1", "shoot")
    assert (dice(scene), core.SUPPRESSIVE in scene["b1"].marks) == (asked, stays)


def test_suppressive_fire_ends_with_another_aro_or_a_failed_guts_roll():
    figures = "a1 10,40", "b1 10,30 suppressive_fire=1"
    assert fight(*figures).type("a1 10,39", "dodge")["b1"].marks == {}
    assert unopposed(*figures).roll(*HIT_AND_SAVED).type("a1 shoot b1", "prone")["b1"].marks == {core.PRONE: 1}


# Guts


@pytest.mark.parametrize(("face", "step"), [(12, core.FIRST), (13, core.GUTS)])
def test_a_trooper_that_is_hit_and_stays_up_stands_its_ground_on_wip(face, step):
    assert unopposed(*NEAR).roll(*HIT_AND_SAVED, face).type("a1 shoot b1", "stand").question.step == step


@pytest.mark.parametrize(
    ("terrain", "asked"), [([(11, 31, 16, 33)], "that is out of its sight or range"), ([parapet(32)], "3x12")]
)
def test_falling_back_is_out_of_sight_or_else_into_cover(terrain, asked):
    scene = unopposed(*NEAR, terrain=terrain).roll(*HIT_AND_SAVED).type("a1 shoot b1")
    assert "prone" not in scene.options
    with pytest.raises(InputError, match="must get out of its attackers' sight"):
        scene.type("8.5,29")
    scene.type(scene.options[0])
    assert (scene.refusal("a1", "shoot", "b1") or dice(scene.type("a1 shoot b1"))) == asked


def test_with_nowhere_to_go_a_trooper_goes_prone_or_stays_so():
    assert unopposed(*NEAR).roll(*HIT_AND_SAVED).type("a1 shoot b1").options == ["prone", "stand"]
    scene = unopposed("a1 10,40", "b1 10,30 prone=1").roll(*HIT_AND_SAVED).type("a1 shoot b1")
    assert scene.options == ["done", "stand"]


@pytest.mark.parametrize(
    ("skills", "typed", "asked"),
    [("Courage", "stand", ""), ("Religious Troop", "stand", ""), ("Religious Troop", "prone", "1x12")],
)
def test_courage_stands_unrolled_and_a_religious_troop_rolls_to_fall_back(skills, typed, asked):
    assert dice(unopposed(*NEAR, b1=skills).roll(*HIT_AND_SAVED).type("a1 shoot b1", typed)) == asked


def test_stun_ammunition_fails_the_guts_roll_and_later_ones_are_at_minus_three():
    scene = unopposed(*NEAR, a1=armed("Flash Pulse, Combi Rifle")).roll(2, FAIL).type("a1 shoot b1 flash", "stand")
    assert scene.options == ["prone"]
    assert dice(scene.roll(*HIT_AND_SAVED).type("prone", "a1 shoot b1 combi", "stand")) == "1x9"


def test_a_command_token_passes_a_guts_roll_only_in_its_own_turn():
    scene = fight(*NEAR, tokens_a=1, tokens_b=1).roll(2, PASS, FAIL).type("a1 10,39", "shoot", "", "stand", "token")
    assert (scene["a1"].marks, scene.value("tokens-a")) == ({}, 0)
    assert scene.roll(*HIT_AND_SAVED, FAIL).type("a1 shoot b1", "nothing", "stand").options == ["prone"]


def test_an_aro_alerts_the_friends_of_the_active_trooper():
    scene = fight(*NEAR, "a2 13,40 S", "a3 30,40 S").roll(FAIL).type("a1 10,39", "shoot", "")
    assert (scene.question.key, scene.question.side) == ("alert:b1", "side-a")
    assert (scene.type("yes")["a2"].facing, scene["a3"].facing) == ("N", "S")


@pytest.mark.parametrize(("face", "facing"), [(7, "S"), (8, "N")])
def test_look_out_lets_a_friend_that_faces_away_turn_on_a_dodge_at_minus_three(face, facing):
    scene = fight(*NEAR, "b2 10,10 N").roll(face).type("a1 10,39", "look-out", "")
    assert (scene["b2"].facing, scene["b2"].at, scene.question.step) == (facing, "10,10", core.FIRST)


def test_a_warned_trooper_dodges_face_to_face_with_a_shot_in_its_back():
    assert dice(fight("a1 10,45", "b1 20,30", "b2 10,30 N").type("a1 10,44", "look-out", "shoot b2")) == "3x15 1x7"


def test_look_out_is_offered_only_while_a_friend_faces_away():
    offered = (aros(fight(*NEAR, f"b2 40,2 {facing}").type("a1 10,39")) for facing in "NS")
    assert ["look-out" in skills for skills in offered] == [True, False]


def test_reload_is_an_aro():
    scene = fight(*NEAR, "b2 10,25 N", b1=armed("Panzerfaust"), b2="Baggage")
    scene.roll(FAIL).type("a1 10,39", "shoot", "")
    assert "Baggage reloads the Panzerfaust" in scene.type("a1 10,40", "reload", "").told


def test_look_out_answers_a_marker_too():
    assert "look-out" in aros(fight("a1 10,40 marker=1", "b1 10,30", "b2 40,2 N", a1="Camouflage").type("a1 10,39"))


def test_the_players_word_that_there_is_no_line_of_fire_covers_the_whole_move():
    scene = fight("a1 10,44", "b1 10,30", at_table=True).type("a1 10,41", "shoot", "")
    assert scene.type("sight b1 a1 no").question.step == core.FIRST
