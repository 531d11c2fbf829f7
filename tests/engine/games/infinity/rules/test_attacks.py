"""Rolls, range bands, cover, saves, wounds and Doctors."""

import pytest

from opfor.engine.games.infinity.rules import core, rolls, skills
from support.infinity import FAIL, PASS
from support.skirmish import NEAR, skirmish, state

CRATE = {"box": [8, 30.6, 12, 31.6], "kind": "low"}


def shot(scene, shooter="a9", target="b5"):
    return skills.best_shot(scene.world, scene[shooter], scene[target], aro=False)


def fired(*dice, target="b5", figures=NEAR, **more):
    scene = skirmish(*figures, **more).orders().roll(*dice).type(f"a9 shoot {target}", "")
    assert not scene.dice
    assert scene.question.step == core.FIRST
    return scene


@pytest.mark.parametrize(
    ("active", "reactive", "verdicts"),
    [
        ((14, 9, 3), 9, ("1 hit", "no effect")),
        ((9, 3, 16), 9, ("no effect", "no effect")),
        ((9, 3, 16), 10, ("no effect", "1 hit")),
        ((2, 3, 20), 16, ("2 hits", "no effect")),
        ((14, 14, 14), 15, ("no effect", "1 critical")),
        ((15, 14, 2), 13, ("1 critical and 1 hit", "no effect")),
        ((15, 15, 14), 15, ("no effect", "no effect")),
    ],
)
def test_face_to_face_a_success_stands_only_above_the_other_sides_best(active, reactive, verdicts):
    scene = skirmish(*NEAR).with_aros().orders().roll(*active, reactive).type("a9 shoot b5", "shoot", "")
    assert tuple(event.text.rpartition(": ")[2][:-1] for event in scene.all(rolls.Rolled)) == verdicts


@pytest.mark.parametrize(
    ("weapon", "bands"),
    [
        ("combi-rifle", {1: 3, 16: 3, 16.1: -3, 32: -3, 32.1: -6, 48: -6, 48.1: None}),
        ("hmg", {8: -3, 16: 0, 32: 3, 48: -3, 49: None}),
        ("rifle", {8: 0, 16: 3, 32: -3, 48: -6}),
        ("pistol", {8: 3, 16: 0, 24: -6, 25: None}),
        ("sniper-rifle", {8: -3, 16: 0, 48: 3, 96: -3}),
    ],
)
def test_a_range_band_includes_its_upper_limit(weapon, bands):
    table = skirmish().world.data.under(f"weapon.{weapon}")
    assert {inches: rolls.band(table, inches) for inches in bands} == bands


def test_range_is_measured_between_the_edges_of_bases():
    scene = skirmish("a9 10,40", "b5 10,23.1", "b4 27,40")
    assert (shot(scene).need, shot(scene, target="b4").need) == (15, 9)


def test_modifiers_come_to_twelve_at_most():
    scene = skirmish("a9 10,47 bs=15", "b5 10,5 mimetism=6", terrain=[{"box": [8, 5.6, 12, 6], "kind": "low"}])
    assert shot(scene).need == 3


def test_partial_cover_needs_contact_and_terrain_between():
    scene = skirmish(*NEAR, "b4 9,29", "a4 16,28", terrain=[CRATE])
    attacks = shot(scene), shot(scene, target="b4"), shot(scene, "a4"), shot(scene, "b5", "a9")
    assert [(attack.need, attack.arm) for attack in attacks] == [(12, 4), (15, 1), (15, 1), (15, 1)]


@pytest.mark.parametrize(
    ("between", "seen"),
    [("a4 10,35", False), ("b4 10,35", False), ("a4 10,35 unconscious=1", True), ("officer civilian 10,35", True)],
)
def test_a_standing_trooper_blocks_a_line_of_fire(between, seen):
    assert bool(shot(skirmish(*NEAR, between))) == seen


@pytest.mark.parametrize(("save", "fate"), [(12, "unconscious"), (13, "unhurt")])
def test_a_save_needs_the_die_and_arm_to_beat_the_damage(save, fate):
    assert state(fired(5, FAIL, FAIL, save), "b5") == fate


def test_a_critical_wounds_with_no_save():
    assert state(fired(15, FAIL, FAIL), "b5") == "unconscious"


@pytest.mark.parametrize(("criticals", "fate"), [(1, "wounded"), (2, "unconscious"), (3, "dead")])
def test_no_wounds_left_is_unconscious_and_fewer_is_dead(criticals, fate):
    scene = fired(*[15] * criticals, *[FAIL] * (3 - criticals), target="b2", figures=("a9 10,40", "b2 10,30"))
    assert state(scene, "b2") == fate
    assert scene.told.endswith({"wounded": "1 wound.", "unconscious": "unconscious.", "dead": "killed."}[fate])


def test_one_more_wound_kills_the_unconscious():
    assert state(fired(15, FAIL, FAIL, figures=("a9 10,40", "b5 10,30 wounds=1 unconscious=1")), "b5") == "dead"


def loaded(ammunition):
    return {"weapon.combi-rifle.ammunition": ammunition}


def test_ap_halves_arm_rounding_up_but_not_cover():
    assert shot(skirmish("a9 10,40", "b5 10,30 arm=5", terrain=[CRATE], facts=loaded("ap"))).arm == 3 + 3


@pytest.mark.parametrize(("ammunition", "face", "saves"), [("da", 5, 2), ("exp", 5, 3), ("da", 15, 1), ("exp", 15, 2)])
def test_da_and_exp_force_more_saves_and_a_critical_stands_for_the_first(ammunition, face, saves):
    scene = skirmish(*NEAR, facts=loaded(ammunition)).orders().roll(face, FAIL, FAIL).type("a9 shoot b5", "")
    assert scene.question.count == saves


@pytest.mark.parametrize(("target", "fate"), [("b5", "dead"), ("b2", "wounded"), ("b10", "unconscious")])
def test_shock_kills_only_the_living_with_one_wound(target, fate):
    scene = fired(5, FAIL, FAIL, PASS, target=target, figures=("a9 10,40", f"{target} 10,30"), facts=loaded("shock"))
    assert state(scene, target) == fate


def test_in_base_contact_a_trooper_strikes_with_cc_and_ph_and_cannot_shoot():
    scene = skirmish("a9 10,31", "b5 10,30").orders()
    assert scene.refusal("a9", "shoot", "b5") == "it is in close combat"
    assert state(scene.roll(12, 10).type("a9 strike b5", ""), "b5") == "unconscious"
    assert "1d20 needing 13" in scene.told
    assert "Damage 11" in scene.told


# Real dice


@pytest.mark.parametrize(
    ("typed", "fates"),
    [
        (["none"], ("unhurt", "unhurt")),
        (["wounds b5 2"], ("unhurt", "dead")),
        (["wounds a9 1"], ("unconscious", "unhurt")),
        (["14 3 20 9", "failed 1"], ("unhurt", "unconscious")),
        (["4 3 20 9", "13"], ("unhurt", "unhurt")),
    ],
)
def test_real_dice_are_reported_by_their_faces_or_their_outcome(typed, fates):
    scene = skirmish(*NEAR).with_aros().orders().type("a9 shoot b5", "shoot", "", *typed)
    assert (state(scene, "a9"), state(scene, "b5")) == fates
    assert scene.question is None or scene.question.step == core.FIRST


def test_one_die_with_da_ammunition_may_be_reported_as_two_wounds():
    scene = skirmish(*NEAR, facts=loaded("da")).with_aros().orders().type("a9 10,45", "shoot", "wounds a9 2")
    assert state(scene, "a9") == "dead"


# Doctors and Engineers

DOWN = "10,39 wounds=1 unconscious=1"


@pytest.mark.parametrize(("face", "fate"), [(13, "unhurt"), (14, "dead")])
def test_a_doctor_revives_on_wip_or_else_kills(face, fate):
    assert state(skirmish("a4 10,40", f"a9 {DOWN}").orders().roll(face).type("a4 treat a9", ""), "a9") == fate


def test_a_trooper_with_two_wounds_is_revived_with_one():
    scene = skirmish("a4 10,40", "a2 10,39 wounds=2 unconscious=1").orders().roll(PASS).type("a4 treat a2", "")
    assert (state(scene, "a2"), scene["a2"].wounds) == ("wounded", 1)


@pytest.mark.parametrize(
    ("helper", "patient", "may"), [("a4", "a10", False), ("a5", "a10", True), ("a5", "a9", False), ("a6", "a9", False)]
)
def test_a_remote_needs_an_engineer_and_the_living_a_doctor(helper, patient, may):
    assert (skirmish(f"{helper} 10,40.2", f"{patient} {DOWN}").refusal(helper, "treat", patient) is None) == may


@pytest.mark.parametrize(("face", "marks"), [(13, {}), (14, {"immobilized": 2})])
def test_an_engineer_frees_the_immobilized_at_no_risk(face, marks):
    scene = skirmish("a5 10,40", "a9 10,39 immobilized=2").orders().roll(face).type("a5 treat a9", "")
    assert (scene["a9"].marks, state(scene, "a9")) == (marks, "unhurt")


@pytest.mark.parametrize(("kind", "need"), [("ph=12", 12), ("ph=12 remote=1", 9), ("ph=12 structure=1", 6)])
def test_a_remote_dodges_at_minus_three_and_a_tag_at_minus_six(kind, need):
    scene = skirmish("a9 10,40", f"b5 10,30 {kind}")
    assert rolls.dodge(scene.world, scene["b5"]).need == need
