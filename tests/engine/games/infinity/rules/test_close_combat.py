"""Close combat, Martial Arts and the Engaged State."""

import pytest

from opfor.engine.games.infinity.rules import core
from support.infinity import FAIL, PASS
from support.skirmish import NEAR, TOUCHING, armed, aros, dice, fight, saves, state, unopposed, verdicts


def master(level, cc):
    return {"skills": f"Martial Arts L{level}", "cc": cc}


def test_an_engaged_trooper_only_strikes_dodges_or_resets():
    scene = unopposed(*TOUCHING, "b2 20,30")
    barred = [scene.refusal("a1", *deed) for deed in (("shoot", "b2"), ("move", "10,43"), ("suppress",))]
    assert barred == ["it is in close combat"] * 3
    assert [scene.refusal("a1", *deed) for deed in (("strike", "b1"), ("dodge",), ("reset",))] == [None] * 3


@pytest.mark.parametrize("mark", ["unconscious", "immobilized", "immobilized_b"])
def test_nobody_is_engaged_with_the_helpless(mark):
    assert unopposed("a1 10,40", f"b1 10,39 {mark}=1").refusal("a1", "move", "10,43") is None


def test_an_engaged_trooper_sees_nothing_outside_its_fight():
    assert aros(fight(*TOUCHING, "a2 30,46").type("a2 31,46")) == ""


def test_a_charge_may_be_shot_on_its_way_and_the_blow_is_face_to_face_with_the_shot():
    assert dice(fight("a1 10,40", "b1 10,36").type("a1 to b1", "shoot", "strike b1")) == "1x13 1x15"


def test_martial_arts_three_against_one():
    scene = fight(*TOUCHING, a1=master(3, 23), b1=master(1, 21)).type("a1 strike b1", "strike")
    assert dice(scene) == "2x23 1x18"
    assert verdicts(scene.roll(3, 19, 17).go_on()) == ["1 critical", "no effect"]


def test_of_two_in_a_fight_only_one_strikes_back_with_the_others_help():
    scene = fight(*TOUCHING, "b2 11,40", a1=master(4, 23), b1={"cc": 15}).type("a1 strike b1", "strike")
    assert aros(scene) == "dodge done"
    assert dice(scene.type("nothing")) == "2x26 2x12"


def test_a_friend_that_dodges_is_no_help():
    assert dice(fight(*TOUCHING, "b2 11,40").type("a1 strike b1", "strike", "dodge")) == "1x13 1x13"


@pytest.mark.parametrize(("friend", "asked"), [("", "2x13"), ("immobilized=1", "1x13"), ("unconscious=1", "1x13")])
def test_each_able_friend_that_touches_the_target_adds_to_burst(friend, asked):
    assert dice(unopposed(*TOUCHING, f"a2 11,39 W {friend}").type("a1 strike b1")) == asked


@pytest.mark.parametrize(("skills", "asked"), [("Martial Arts L4", "1x10 2x16"), ("CC Attack (+1B)", "1x13 1x13")])
def test_only_the_burst_of_martial_arts_counts_in_an_aro(skills, asked):
    assert dice(fight(*TOUCHING, b1=skills).type("a1 strike b1", "strike")) == asked


def test_a_natural_born_warrior_ignores_what_its_enemy_imposes():
    foe = armed("PARA CC Weapon (-3)", "Martial Arts L3, CC Attack (-3)")
    assert dice(fight(*TOUCHING, a1=foe).type("a1 strike b1", "strike")) == "2x16 1x4"
    assert dice(fight(*TOUCHING, a1=foe, b1="Natural Born Warrior").type("a1 strike b1", "strike")) == "2x16 1x13"


@pytest.mark.parametrize(("skills", "needs", "fate"), [("", [8], "dead"), ("Immunity (ARM)", [13], "wounded")])
def test_monofilament_ignores_armour_and_kills(skills, needs, fate):
    scene = unopposed(*TOUCHING, a1=armed("Monofilament CC Weapon"), b1={"skills": skills, "arm": 5, "w": 3})
    assert saves(scene.roll(2).type("a1 strike b1")) == needs
    assert state(scene.roll(FAIL).go_on(), "b1") == fate


def test_d_charges_are_improvised():
    assert dice(unopposed(*TOUCHING, a1=armed("D-Charges")).type("a1 strike b1")) == "1x7"


def test_nobody_rolls_guts_while_engaged():
    assert unopposed(*TOUCHING).roll(2, PASS).type("a1 strike b1").question.step == core.FIRST


def test_a_dodge_leaves_a_fight_or_joins_one():
    scene = unopposed(*TOUCHING).roll(5).type("a1 dodge", "2 south")
    assert scene.refusal("a1", "shoot", "b1") is None
    scene = fight("a1 10,40", "b1 10,36").roll(5).type("a1 10,38.5", "dodge", "", "10,37.5")
    assert scene.refusal("a1", "shoot", "b1") == "it is in close combat"


def test_protheion_feeds_on_a_wound_and_on_a_coup_de_grace_which_needs_no_roll():
    scene = unopposed(*TOUCHING, a1="Protheion").roll(2, FAIL).type("a1 strike b1")
    assert core.profile(scene.world, scene["a1"]).w == 2
    assert (state(scene.type("a1 strike b1"), "b1"), core.profile(scene.world, scene["a1"]).w) == ("dead", 3)


def test_berserk_is_both_moves_and_a_blow():
    assert unopposed(*NEAR, a1="Berserk (+3)").refusal("a1", "berserk", "b1") == "it cannot get there"
    scene = fight("a1 10,38.5", "b1 10,30", a1="Berserk (+3)").type("a1 berserk b1", "shoot")
    assert (dice(scene), core.in_contact(scene.world, scene["a1"], scene["b1"])) == ("1x16 1x15", True)


def test_a_chest_mine_hits_every_enemy_in_contact_and_is_not_used_beside_a_friend():
    scene = unopposed(*TOUCHING, "b2 11,40", a1=armed("Chest Mine")).roll(2, FAIL, FAIL).type("a1 strike b1")
    assert (state(scene, "b1"), state(scene, "b2"), state(scene, "a1")) == ("dead", "dead", "unhurt")
    assert unopposed(*TOUCHING, "a2 11,40", a1=armed("Chest Mine")).refusal("a1", "strike", "b1")


def test_d_charges_are_set_with_no_roll_on_an_immobilized_enemy_only():
    assert unopposed(*TOUCHING, a1=armed("D-Charges")).refusal("a1", "demolish", "b1")
    scene = unopposed("a1 10,40", "b1 10,39 immobilized=1", a1=armed("D-Charges"), b1={"arm": 4})
    assert saves(scene.type("a1 demolish b1")) == [8, 8, 8]
