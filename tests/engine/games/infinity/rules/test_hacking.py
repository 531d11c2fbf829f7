"""Hacking Programs, Repeaters, Firewalls and Supportware."""

import pytest

from opfor.engine.games.infinity.rules import core
from support.infinity import FAIL, PASS, A, B
from support.skirmish import WALL, armed, aros, dice, fight, saves, state, unopposed

HACKER = {"skills": "Hacker, Hacking Device", "wip": 13}
KILLER = {"skills": "Hacker, Killer Hacking Device", "wip": 13}
HEAVY = {"troop": "HI", "hackable": True, "wip": 13, "bts": 6}
TAG = HEAVY | {"troop": "TAG", "structure": True, "w": 3, "bs": 15}
REMOTE = {"troop": "REM", "hackable": True, "structure": True}
APART = "a1 10,38", "b1 10,31"
"""In each other's Zone of Control, on either side of the WALL."""


def test_carbonite_in_aro_against_a_reset():
    scene = fight(*APART, a1=HEAVY, b1=HACKER, terrain=[WALL]).type("a1 11,38", "hack carbonite", "reset")
    assert dice(scene) == "1x13 1x13"
    assert saves(scene.roll(3, 7).go_on()) == [13, 13]
    assert scene.roll(14, 2).go_on().refusal("a1", "move", "10,38") == "it is Immobilized"


@pytest.mark.parametrize(
    ("program", "target", "asked", "needs", "mark"),
    [
        ("carbonite", HEAVY, "2x13", [13, 13], "immobilized_b"),
        ("oblivion", HEAVY, "2x13", [7], "isolated"),
        ("spotlight", {"bts": 3}, "2x13", [7], "targeted"),
        ("total", TAG, "1x13", [10, 10], "possessed"),
        ("trinity", HACKER, "3x16", [6], "unconscious"),
    ],
)
def test_each_program(program, target, asked, needs, mark):
    scene = unopposed(*APART, a1=KILLER if program == "trinity" else HACKER, b1=target, terrain=[WALL])
    assert dice(scene.type(f"a1 hack b1 {program}")) == asked
    assert saves(scene.roll(2, *[FAIL] * (int(asked[0]) - 1)).go_on()) == needs
    assert mark in scene.roll(*[FAIL] * len(needs)).go_on()["b1"].marks


def test_trinity_is_only_for_hackers():
    assert unopposed(*APART, a1=KILLER, b1=HEAVY).refusal("a1", "hack", "b1")


def test_a_dodge_is_no_help_against_a_program_and_a_shot_is_face_to_face_with_it():
    assert dice(fight(*APART, a1=HACKER, b1=HEAVY).type("a1 hack b1 oblivion", "dodge")) == "2x13"
    assert dice(fight(*APART, a1=HACKER, b1=HEAVY).type("a1 hack b1 oblivion", "shoot")) == "2x13 1x15"


@pytest.mark.parametrize(
    ("node", "hacker", "reaches"),
    [("", "", True), ("unconscious=1", "", False), ("isolated=1", "", False), ("", "isolated=1", False)],
)
def test_a_repeater_extends_the_hacking_area_while_both_work(node, hacker, reaches):
    scene = unopposed(f"a1 40,45 N {hacker}", f"a2 10,38 N {node}", "b1 10,31", a1=HACKER, a2="Repeater")
    assert (not scene.refusal("a1", "hack", "b1")) == reaches


def test_hacking_through_a_repeater_is_answered_through_it_against_its_firewall():
    figures = "a1 10,38", "a2 30,10", "a3 13,38", "b1 34,10 E", "b2 30,6 N"
    scene = fight(*figures, a1=HACKER, a2="Repeater", b1=HACKER, b2=HEAVY, terrain=[(2, 34, 46, 35)])
    assert scene.type("a1 idle").question.figure == "b1"
    assert aros(scene.type("hack oblivion", "hack b1 carbonite b2:1")) == "dodge reset done"
    assert dice(scene.type("reset")) == "1x13 1x10"
    assert saves(scene.roll(FAIL, 2).go_on()) == [4 + 3]
    assert dice(scene.roll(PASS).go_on()) == "1x13 1x13"


def test_an_enemy_repeater_reaches_only_hackers():
    scene = unopposed(*APART, "b2 40,5", "b3 44,5", a1=HACKER, b1="Repeater", b2=HEAVY, b3=HACKER)
    assert (bool(scene.refusal("a1", "hack", "b2")), scene.refusal("a1", "hack", "b3")) == (True, None)


@pytest.mark.parametrize(
    ("skills", "marks", "asked", "needs"),
    [
        ("Firewall (-6)", "", "2x7", [10]),
        ("Firewall (-3), TinBot: Firewall (-6)", "", "2x7", [10]),
        ("TinBot: Firewall (-6)", "isolated=1", "2x13", [7]),
        ("ECM: Hacker (-3)", "", "2x10", [7]),
        ("", "targeted=1", "2x16", [7]),
    ],
)
def test_only_the_best_firewall_counts(skills, marks, asked, needs):
    scene = unopposed("a1 10,38", f"b1 10,31 S {marks}", a1=HACKER, b1=HEAVY | {"skills": skills})
    assert dice(scene.type("a1 hack b1 oblivion")) == asked
    assert saves(scene.roll(2, FAIL).go_on()) == needs


@pytest.mark.parametrize(("mark", "need"), [("targeted", 9), ("immobilized_b", 9), ("isolated", 3)])
def test_a_reset_shakes_off_a_state(mark, need):
    scene = unopposed(f"a1 10,40 {mark}=1 own_orders=1").type("a1 reset")
    assert (dice(scene), scene.roll(need).go_on()["a1"].marks) == (f"1x{need}", {})


def test_a_possessed_tag_fights_for_its_captor_with_poorer_numbers_until_a_token_frees_it():
    scene = unopposed(*APART, "b2 14,20 N", a1=HACKER, b1=TAG, tokens_b=1, turn=2, first_player=B, lieutenant_b=("b2",))
    scene.roll(2, FAIL, FAIL, FAIL, FAIL, FAIL).type("a1 hack b1 total", "done", "b1 shoot b2 combi")
    assert (scene["b1"].side, "3d20 needing 15" in scene.told) == (A, True)
    assert (scene.play_round().type("yes")["b1"].side, scene.value("orders")) == (B, 2)


def test_a_pitcher_lands_a_repeater():
    scene = unopposed("a1 10,46", "b1 10,26 N", a1=armed("Pitcher", "Hacker, Hacking Device"))
    assert scene.refusal("a1", "hack", "b1")
    assert scene.roll(2).type("a1 throw 12,32").refusal("a1", "hack", "b1") is None


def test_a_jammer_needs_no_sight():
    scene = unopposed(*APART, a1=armed("Jammer"), terrain=[WALL]).roll(2, FAIL).type("a1 shoot b1")
    assert (core.ISOLATED in scene["b1"].marks, state(scene, "b1")) == (True, "unhurt")


def test_white_noise_must_be_wholly_in_the_hacking_area():
    scene = unopposed("a1 10,40", a1="Hacker, Hacking Device Plus")
    assert scene.refusal("a1", "white-noise", "10,33")
    assert [cloud.at for cloud in scene.roll(12).type("a1 white-noise 10,35").of_type("white-noise")] == ["10,35"]


def supported(program):
    figures = "a1 10,40", "a2 14,44", "b1 10,33"
    cast = {
        "a1": REMOTE,
        "a2": "Hacker, EVO Hacking Device",
        "b1": HACKER | {"skills": "Hacker, Hacking Device, Nanoscreen"},
    }
    return unopposed(*figures, **cast).type(f"a2 support {program}")


def test_supportware_runs_one_program_at_a_time():
    scene = supported("assisted-fire/a1")
    assert dice(scene.type("a1 shoot b1")) == "3x15"
    assert dice(scene.roll(*[FAIL] * 3).go_on().type("a2 support enhanced-reaction/a1", "a1 shoot b1")) == "3x12"


def test_enhanced_reaction_gives_burst_two_and_fairy_dust_a_firewall():
    assert (
        dice(supported("enhanced-reaction/a1").with_aros().orders(B).type("b1 10,32", "shoot", "nothing", "")) == "2x12"
    )
    assert dice(supported("fairy-dust/REM").orders(B).type("b1 hack a1 oblivion")) == "2x10"
