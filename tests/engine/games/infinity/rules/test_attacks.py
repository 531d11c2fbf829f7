"""Shooting: face-to-face rolls, modifiers, Burst, ammunition and wounds. Many numbers are the rules' own examples."""

import pytest

from opfor.engine.games.infinity.rules import core
from opfor.maps.errors import InputError
from support.infinity import FAIL, PASS
from support.skirmish import MISSES, NEAR, armed, dice, fight, parapet, saves, state, unopposed, verdicts

BOTH_IN_COVER = parapet(30.6), parapet(38.9)
SENKU = {"bs": 11}


def hit(weapon, face=2, skills="", at="10,34", **target):
    """One die of a weapon's Burst has the `face`, and the rest miss."""
    scene = unopposed("a1 10,40", f"b1 {at}", a1=armed(weapon.partition("/")[0], skills), b1=target)
    scene.type(f"a1 shoot b1 {weapon.partition('/')[2]}")
    if "saves on" in scene.question.prompt:
        return scene
    count, need = map(int, dice(scene).split("x"))
    return scene.roll(need if face == "critical" else face, *[FAIL] * (count - 1)).go_on()


# Rolls


@pytest.mark.parametrize(
    ("active", "reactive", "results"),
    [
        ((2, 5, 6), 7, ["no effect", "1 hit"]),
        ((4, 9, 16), 5, ["1 hit", "no effect"]),
        ((9, 3, 16), 9, ["no effect", "no effect"]),
        ((2, 3, 20), 16, ["2 hits", "no effect"]),
        ((11, 11, 11), 11, ["no effect", "1 critical"]),
        ((12, 11, 2), 10, ["1 critical and 1 hit", "no effect"]),
        ((12, 12, 4), 11, ["no effect", "no effect"]),
    ],
)
def test_a_success_stands_only_above_the_other_sides_best_and_the_active_dice_come_first(active, reactive, results):
    scene = fight(*NEAR, b1=SENKU, terrain=BOTH_IN_COVER).type("a1 shoot b1", "shoot")
    assert dice(scene) == "3x12 1x11"
    assert verdicts(scene.roll(*active, reactive).go_on()) == results


def test_a_split_burst_makes_two_face_to_face_rolls():
    scene = fight(*NEAR, "b2 12,30", b1=SENKU, b2=SENKU, terrain=BOTH_IN_COVER)
    scene.roll(4, 9, 5, PASS, 11, 11).type("a1 shoot b1 b2:1", "shoot", "shoot")
    assert verdicts(scene) == ["1 hit", "no effect", "no effect", "1 critical"]
    assert saves(scene) == [11, 11]


@pytest.mark.parametrize("split", ["b2:3", "b1:1"])
def test_a_split_must_leave_a_die_for_the_main_target(split):
    with pytest.raises(InputError, match="Burst"):
        unopposed(*NEAR, "b2 12,30").type(f"a1 shoot b1 {split}")


def test_a_split_burst_is_fired_from_one_point_of_the_move():
    """Only the start is within 16 inches of B1, and only the end of B2."""
    scene = unopposed("a1 20,40", "b1 4,38", "b2 40,38").type("a1 24,40", "shoot b1 b2:1")
    assert (dice(scene), dice(scene.roll(FAIL, FAIL).go_on())) == ("2x15", "1x9")
    scene = unopposed("a1 8,40", "b1 6,30", "b2 14,30", terrain=[(8.3, 28, 11.7, 39.4)]).type("a1 12,40")
    with pytest.raises(InputError, match="no one point"):
        scene.type("shoot b1 b2:1")


def test_a_reactor_that_is_not_the_target_rolls_unopposed_and_wounds_land_together():
    scene = fight(*NEAR, "b2 14,30").roll(14, FAIL, FAIL, 13, FAIL, 2, FAIL).type("a1 shoot b1", "shoot", "shoot")
    assert (state(scene, "a1"), state(scene, "b1")) == ("unconscious", "unconscious")


def test_a_special_die_is_rolled_and_the_worst_is_discarded():
    scene = unopposed(*NEAR, a1="BS Attack (+1 SD)").type("a1 shoot b1")
    assert dice(scene) == "4x15"
    assert verdicts(scene.roll(2, 3, 4, 15).go_on()) == ["1 critical and 2 hits"]


def test_a_special_die_goes_to_one_target_of_a_split_burst():
    scene = unopposed(*NEAR, "b2 12,30", a1="BS Attack (+1 SD)").type("a1 shoot b1 b2:1")
    assert (dice(scene), dice(scene.roll(*MISSES).go_on())) == ("3x15", "1x15")


@pytest.mark.parametrize(
    ("typed", "fate"), [("none", "unhurt"), ("wounds b1 1", "unconscious"), ("wounds b1 2", "dead")]
)
def test_real_dice_may_be_reported_by_their_outcome(typed, fate):
    assert state(unopposed(*NEAR, at_table=True).type("a1 shoot b1", typed), "b1") == fate


# Modifiers


@pytest.mark.parametrize(
    ("weapon", "inches", "asked"),
    [
        ("Combi Rifle", 15.9, "3x15"),
        ("Combi Rifle", 16.1, "3x9"),
        ("Combi Rifle", 32.1, "3x6"),
        ("Heavy Machine Gun", 7, "4x9"),
        ("Heavy Machine Gun", 20, "4x15"),
        ("Grenades", 7, "1x13"),
        ("Flash Pulse", 20, "1x15"),
        ("Carbine [B5 PS6 AP 8:0 24:+3]", 20, "5x15"),
    ],
)
def test_range_is_measured_between_bases_and_each_weapon_has_its_bands_and_attribute(weapon, inches, asked):
    scene = unopposed("a1 10,46", f"b1 10,{45 - inches:.1f}", a1=armed(weapon))
    assert dice(scene.type("a1 shoot b1")) == asked


def test_nothing_is_shot_beyond_its_last_band():
    assert unopposed("a1 1,47", "b1 47,1").refusal("a1", "shoot", "b1") == "that is out of its sight or range"


def test_modifiers_come_to_twelve_at_most():
    scene = unopposed("a1 10,46", "b1 10,6", a1={"bs": 13}, b1="Mimetism (-6)", terrain=[parapet(6.6)])
    assert dice(scene.type("a1 shoot b1")) == "3x1"


def test_partial_cover_takes_three_from_the_shot_and_adds_three_to_the_save():
    scene = unopposed(*NEAR, terrain=[parapet(30.6)]).type("a1 shoot b1")
    assert (dice(scene), saves(scene.roll(2, FAIL, FAIL).go_on())) == ("3x12", [11])


@pytest.mark.parametrize(
    ("typed", "asked", "needs"),
    [("ap", "3x15", [9]), ("shock", "3x15", [11]), ("anti", "1x15", [11, 11])],
)
def test_a_multi_rifle_is_fired_in_the_mode_that_is_named(typed, asked, needs):
    scene = unopposed(*NEAR, a1=armed("MULTI Rifle"), b1={"arm": 4}).type(f"a1 shoot b1 multi {typed}")
    assert dice(scene) == asked
    assert saves(scene.roll(2, *MISSES[: int(asked[0]) - 1]).go_on()) == needs


def test_a_disposable_weapon_runs_out():
    scene = unopposed(*NEAR, a1=armed("Panzerfaust")).roll(FAIL, FAIL).type("a1 shoot b1", "a1 shoot b1")
    assert "has no Panzerfaust left" in scene.told
    assert scene.refusal("a1", "shoot", "b1")


def test_more_burst_uses_more_of_a_disposable_weapon():
    scene = unopposed(*NEAR, a1=armed("Panzerfaust", "BS Attack (+1B)")).roll(FAIL, FAIL).type("a1 shoot b1")
    assert "has no Panzerfaust left" in scene.told


def test_a_shot_into_close_combat_is_at_minus_six_and_each_miss_hits_the_friend():
    scene = unopposed(*NEAR, "a2 11,30").type("a1 shoot b1")
    assert dice(scene) == "3x9"
    assert scene.roll(10, 11, 12).go_on().question.key == "save:a2"
    assert saves(scene) == [8, 8, 8]


def test_an_aro_at_a_trooper_that_is_seen_only_once_it_is_engaged_is_into_close_combat():
    scene = fight("a1 8,32", "b1 12.9,32", "b2 12,10", terrain=[(2, 26, 11.4, 30)], b2=armed("Sniper Rifle"))
    assert "-6 close combat" in scene.type("a1 11.9,32", "nothing", "shoot", "").question.prompt


# Ammunition


@pytest.mark.parametrize(
    ("weapon", "face", "needs"),
    [
        ("Combi Rifle", 2, [12]),
        ("Combi Rifle", "critical", [12, 12]),
        ("AP Rifle", 2, [10]),
        ("Breaker Combi Rifle", 2, [9]),
        ("K1 Combi Rifle", 2, [7]),
        ("MULTI Rifle/multi anti", "critical", [12, 12, 12]),
        ("Panzerfaust", 2, [9, 9, 9]),
        ("Panzerfaust", "critical", [9, 9, 9, 9]),
        ("Plasma Carbine/plasma hit", "critical", [11, 9, 11]),
        ("Blitzen", 2, [8, 8]),
        ("Adhesive Launcher Rifle", "critical", [6, 6]),
        ("Viral Combi Rifle", 2, [10, 10]),
    ],
)
def test_each_ammunition_has_its_saves(weapon, face, needs):
    assert saves(hit(weapon, face, arm=5, bts=3, ph=12)) == needs


@pytest.mark.parametrize(
    ("weapon", "target", "rolled", "fate", "marks"),
    [
        ("Combi Rifle", {}, [8], "unhurt", ""),
        ("Combi Rifle", {}, [9], "unconscious", ""),
        ("Combi Rifle", {"w": 2}, [9], "wounded", ""),
        ("Panzerfaust", {}, [FAIL, FAIL, PASS], "dead", ""),
        ("Shock Marksman Rifle", {}, [FAIL], "dead", ""),
        ("Shock Marksman Rifle", {"skills": "No Wound Incapacitation"}, [FAIL], "dead", ""),
        ("Shock Marksman Rifle", {"w": 2}, [FAIL], "wounded", ""),
        ("Shock Marksman Rifle", {"structure": True}, [FAIL], "unconscious", ""),
        ("T2 Rifle", {"w": 2}, [FAIL], "unconscious", ""),
        ("Viral Combi Rifle", {}, [FAIL, PASS], "dead", ""),
        ("Viral Combi Rifle", {"structure": True}, [FAIL], "unconscious", ""),
        ("Light Flamethrower", {"w": 3}, [FAIL, FAIL, PASS], "wounded", ""),
        ("Light Flamethrower", {}, [FAIL, FAIL, PASS], "dead", ""),
        ("Blitzen", {}, [PASS, FAIL], "unhurt", "isolated"),
        ("Blitzen", {"troop": "HI"}, [PASS, FAIL], "unhurt", "immobilized_b isolated"),
        ("Heavy Riotstopper", {"ph": 12}, [6], "unhurt", ""),
        ("Heavy Riotstopper", {"ph": 12}, [7], "unhurt", "immobilized"),
        ("Heavy Riotstopper", {"ph": 0}, [], "unhurt", ""),
        ("Flash Pulse", {}, [FAIL], "unhurt", "stunned"),
        ("Flash Pulse", {"skills": "Immunity (BTS)"}, [FAIL], "unhurt", "stunned"),
        ("Forward Observer", {}, [], "unhurt", "targeted"),
        ("Missile Launcher/missile hit", {"skills": "Immunity (ARM)"}, [FAIL], "unconscious", ""),
    ],
)
def test_what_failed_saves_do(weapon, target, rolled, fate, marks):
    scene = unopposed("a1 10,40", "b1 10,34", a1=armed(weapon.partition("/")[0]), b1=target)
    scene.type(f"a1 shoot b1 {weapon.partition('/')[2]}")
    if asked := dice(scene):
        scene.roll(2, *[FAIL] * (int(asked[0]) - 1))
    scene.roll(*rolled).go_on()
    assert (scene.question.side is not None, list(scene.dice)) == (True, [])
    assert (state(scene, "b1"), sorted(scene["b1"].marks.keys() - {"unconscious", "prone"})) == (fate, marks.split())


@pytest.mark.parametrize(("rolled", "wounds"), [((FAIL, PASS), 2), ((PASS, FAIL), 1)])
def test_the_further_save_of_a_t2_critical_deals_one_wound(rolled, wounds):
    assert hit("T2 Rifle", "critical", w=4).roll(*rolled).go_on()["b1"].wounds == wounds


def test_the_further_save_of_a_critical_is_not_continuous():
    scene = hit("Combi Rifle", "critical", "BS Attack (Continuous Damage)", w=4).roll(PASS, FAIL).go_on()
    assert (scene["b1"].wounds, scene.question.step) == (1, core.GUTS)


def test_ap_halves_arm_rounding_up_but_not_cover():
    scene = unopposed(*NEAR, a1=armed("AP Rifle"), b1={"arm": 3}, terrain=[parapet(30.6)])
    assert saves(scene.roll(2, FAIL, FAIL).type("a1 shoot b1")) == [7 + 2 + 3]


def test_a_sepsitor_takes_over_only_a_trooper_with_a_cube():
    assert unopposed("a1 10,40", "b1 10,34", a1=armed("Sepsitor")).refusal("a1", "shoot", "b1")
    assert hit("Sepsitor", cube=True).roll(FAIL).go_on()["b1"].side == core.SIDE_A


# Wounds


@pytest.mark.parametrize(
    ("target", "fates"),
    [
        ({}, ["unconscious", "dead"]),
        ({"w": 2}, ["wounded", "unconscious", "dead"]),
        ({"skills": "No Wound Incapacitation"}, ["wounded", "dead"]),
        ({"skills": "Remote Presence", "structure": True}, ["unconscious", "unconscious", "dead"]),
        ({"skills": "Exrah"}, ["dead"]),
    ],
)
def test_wounds_come_to_the_same_one_by_one_or_all_at_once(target, fates):
    one_by_one = unopposed(*NEAR, b1=target)
    assert [state(one_by_one.type("wound b1"), "b1") for _ in fates] == fates
    for wounds, fate in enumerate(fates, 1):
        scene = unopposed(*NEAR, b1=target).roll(2, 2, 2, *[FAIL] * wounds, *[PASS] * (3 - wounds))
        assert state(scene.type("a1 shoot b1"), "b1") == fate


@pytest.mark.parametrize(("troop", "is_prone"), [("LI", True), ("TAG", False)])
def test_the_unconscious_fall_prone_if_they_can(troop, is_prone):
    assert (core.PRONE in hit("Combi Rifle", troop=troop).roll(FAIL).go_on()["b1"].marks) == is_prone


def test_a_roll_that_needs_less_than_one_fails_with_no_dice():
    scene = unopposed("a1 10,44", "b1 10,4", b1="Mimetism (-6)").type("a1 shoot b1")
    assert (verdicts(scene), scene.question.step) == (["no effect"], core.FIRST)


def test_of_two_rolls_only_the_one_that_can_succeed_is_asked_for():
    scene = fight("a1 10,44", "b1 10,4", a1="Mimetism (-6)").type("a1 shoot b1", "shoot")
    assert (dice(scene), scene.question.count) == ("3x6", 3)
