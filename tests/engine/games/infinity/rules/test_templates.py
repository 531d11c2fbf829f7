"""Direct and Impact Templates, the attacks that need no sight, and smoke."""

import pytest

from opfor.engine.games.infinity.rules import core, states_phase
from support.infinity import FAIL, PASS
from support.skirmish import MISSES, NEAR, WALL, armed, aros, dice, fight, parapet, saves, state, unopposed

CHAIN, MISSILES, SMOKE = armed("Chain Rifle"), armed("Missile Launcher"), armed("Smoke Grenades, Pistol")
CLOUD = "smoke-1 smoke 10,35"


def test_a_direct_template_needs_no_roll_covers_a_group_and_gives_no_cover():
    scene = unopposed("a1 10,40", "b1 10,33", "b2 11,32", "b3 16,33", a1=CHAIN, terrain=[parapet(33.6)])
    assert saves(scene.type("a1 shoot b1")) == [8]
    scene.roll(FAIL, FAIL).go_on()
    assert [state(scene, name) for name in ("b1", "b2", "b3")] == ["unconscious", "unconscious", "unhurt"]


@pytest.mark.parametrize(("weapon", "reaches"), [("Chain Rifle", True), ("Nanopulser", False)])
def test_the_large_teardrop_reaches_further_than_the_small(weapon, reaches):
    assert (not unopposed(*NEAR, a1=armed(weapon)).refusal("a1", "shoot", "b1")) == reaches


@pytest.mark.parametrize("bystander", ["a2 10,35 unconscious=1", "c civilian 10,35", "a2 11,33"])
def test_a_template_is_not_laid_on_a_friend_or_a_civilian_or_a_close_combat(bystander):
    assert unopposed("a1 10,40", "b1 10,33", bystander, a1=CHAIN).refusal("a1", "shoot", "b1")


def test_a_shot_back_at_a_direct_template_is_a_normal_roll_and_both_are_hit():
    scene = fight(*NEAR, a1=CHAIN).roll(FAIL, 2, FAIL).type("a1 shoot b1", "shoot")
    assert (state(scene, "a1"), state(scene, "b1")) == ("unconscious", "unconscious")


@pytest.mark.parametrize(("facing", "need"), [("S", 10), ("N", 7)])
def test_a_template_is_dodged_on_a_normal_roll_at_minus_three_unseen(facing, need):
    scene = fight("a1 10,40", f"b1 10,30 {facing}", a1=CHAIN).type("a1 shoot b1", "dodge")
    assert dice(scene) == f"1x{need}"
    assert scene.roll(need).go_on().question.step == core.DODGE


def test_an_impact_template_is_face_to_face_with_each_victim_and_critical_only_on_the_main_target():
    scene = fight("a1 10,46", "b1 10,20", "b2 12,20", "b3 8,20", a1=MISSILES, terrain=[parapet(20.6)])
    assert dice(scene.type("a1 shoot b1 missile blast", "nothing", "dodge", "dodge")) == "1x12 1x10 1x10"
    assert saves(scene.roll(12, 9, 10).go_on()) == [7] * 4
    assert (saves(scene.roll(*[PASS] * 4).go_on()), scene.question.key) == ([7] * 3, "save:b2")
    assert scene.roll(*[PASS] * 3).go_on().question.key == "guts:b1"  # B3's critical cancelled the hit on it


def test_terrain_that_wholly_hides_a_trooper_from_the_blast_shields_it():
    scene = unopposed("a1 10,46", "b1 10,20", "b2 12,20", a1=MISSILES, terrain=[(10.8, 17, 11.2, 22)])
    assert "B2" not in scene.type("a1 shoot b1 missile blast").question.prompt


def test_a_speculative_attack_is_at_minus_six_with_no_other_penalty():
    scene = fight("a1 10,39", "b1 10,32", a1=armed("Grenades", ph=13), b1="Mimetism (-6)", terrain=[WALL])
    assert dice(scene.type("a1 speculative b1", "dodge")) == "1x10 1x7"


@pytest.mark.parametrize(("aro", "need"), [("dodge", 7), ("reset", 9)])
def test_a_guided_attack_has_plus_six_on_a_targeted_trooper_that_may_dodge_or_reset(aro, need):
    remote = armed("Missile Launcher", "BS Attack (Guided)")
    scene = fight(
        "a1 10,46", "b1 10,18 targeted=1", "b2 20,18", a1=remote, b1="Mimetism (-6)", terrain=[(4, 34, 18, 35)]
    )
    assert scene.refusal("a1", "guided", "b2") == "that is not Targeted"
    assert dice(scene.type("a1 guided b1", aro)) == f"1x18 1x{need}"


def test_a_side_makes_five_guided_attacks_in_a_turn():
    scene = unopposed("a1 10,46", "b1 10,18 targeted=1", a1=armed("Missile Launcher", "BS Attack (Guided)"))
    assert scene.roll(*[FAIL] * 5).type(*["a1 guided b1"] * 5).refusal("a1", "guided", "b1") == "five have been fired"


def test_an_intuitive_attack_is_a_wip_roll_that_cannot_be_tried_again_on_that_target():
    scene = unopposed("a1 10,40", "b1 10,33 marker=1", a1=CHAIN, b1="Camouflage, Mimetism (-6)").type("a1 intuitive b1")
    assert dice(scene) == "1x12"
    assert scene.roll(13).go_on().refusal("a1", "intuitive", "b1") == "it has failed at that in this turn"
    assert core.is_marker(scene["b1"])


def test_an_intuitive_attack_goes_through_smoke():
    scene = unopposed(*NEAR, CLOUD, a1=CHAIN)
    assert scene.refusal("a1", "shoot", "b1")
    assert saves(scene.roll(11).type("a1 intuitive b1")) == [8]
    assert unopposed(*NEAR, a1=CHAIN).refusal("a1", "intuitive", "b1") == "that is no Marker, and is not in smoke"


# Smoke


def test_smoke_is_face_to_face_only_with_the_shots_that_it_would_block():
    scene = fight(*NEAR, "b2 22,40 W", "b3 11.5,30", a1=SMOKE, b3="Multispectral Visor L2")
    scene.type("a1 throw 10,35", "shoot", "shoot", "shoot")
    assert dice(scene) == "1x10 1x15"
    scene.roll(9, 8, FAIL, FAIL).go_on()
    assert [cloud.at for cloud in scene.of_type("smoke")] == ["10,35"]


def test_smoke_that_loses_a_face_to_face_roll_is_not_placed():
    scene = fight(*NEAR, a1=SMOKE).roll(8, 9, FAIL).type("a1 throw 10,35", "shoot")
    assert (scene.of_type("smoke"), state(scene, "a1")) == ([], "unconscious")


def test_eclipse_is_face_to_face_with_a_visor_too():
    scene = fight(*NEAR, a1=armed("Eclipse Grenades"), b1="Multispectral Visor L3")
    assert dice(scene.type("a1 throw 10,35", "shoot")) == "1x10 1x15"


def test_smoke_may_be_an_aro_at_any_point():
    scene = fight(*NEAR, b1=SMOKE).roll(2, 3, 4, 5).type("a1 shoot b1", "throw 10,33")
    assert ([cloud.at for cloud in scene.of_type("smoke")], state(scene, "b1")) == (["10,33"], "unhurt")


@pytest.mark.parametrize(
    ("cloud", "skills", "asked"),
    [
        ("smoke", "", None),
        ("smoke", "Multispectral Visor L1", "3x9"),
        ("smoke", "Multispectral Visor L2", "3x15"),
        ("eclipse", "Multispectral Visor L3", None),
        ("white-noise", "", "3x15"),
        ("white-noise", "Multispectral Visor L2", None),
        ("white-noise", "Marksmanship", None),
    ],
)
def test_who_sees_through_each_cloud(cloud, skills, asked):
    scene = unopposed(*NEAR, f"cloud {cloud} 10,35", a1=skills)
    assert (None if scene.refusal("a1", "shoot", "b1") else dice(scene.type("a1 shoot b1"))) == asked


@pytest.mark.parametrize(("skills", "need"), [("", 9), ("Sixth Sense", 15)])
def test_a_trooper_that_is_shot_through_smoke_answers_at_minus_six(skills, need):
    scene = fight(*NEAR, CLOUD, a1="Multispectral Visor L2", b1=skills)
    assert aros(scene.type("a1 10,41")) == ""
    assert dice(scene.type("shoot b1", "shoot")) == f"3x15 1x{need}"


def test_smoke_clears_in_the_states_phase():
    scene = unopposed(*NEAR, CLOUD).run(states_phase.play).orders().roll(*MISSES)
    assert (scene.of_type("smoke"), scene.refusal("a1", "shoot", "b1")) == ([], None)


def test_a_trooper_with_explode_blows_up_as_it_falls():
    scene = unopposed("a1 10,40", "a2 12,30", "b1 10,30", b1="Explode").roll(2, FAIL, FAIL, FAIL, FAIL)
    assert (state(scene.type("a1 shoot b1"), "b1"), state(scene, "a2")) == ("dead", "dead")
