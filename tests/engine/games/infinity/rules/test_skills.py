"""Each skill that counts as automated does what its page says. Those that need a longer scene are tested by topic."""

import re
from pathlib import Path

import pytest

from opfor.engine.games import infinity
from opfor.engine.games.infinity.army.profiles import PAGES, features_of
from opfor.engine.games.infinity.rules import core, pools
from opfor.maps.table.parts import TERRAIN_TYPES
from support.infinity import FAIL, PASS, A
from support.skirmish import NEAR, TOUCHING, armed, aros, dice, fight, parapet, saves, skirmish, state, unopposed

COVER = [parapet(30.6)]


def test_every_feature_is_read_by_a_rule():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(infinity.__file__).parent.rglob("*.py"))
    words = set(re.findall(r"\w+", source)) | set(TERRAIN_TYPES)
    features = {feature for skill in PAGES for feature in features_of(re.sub(r"(?<=[-+=( ])N", "1", skill))[0]}
    # Some families are read as f"immune_{what}".
    unread = [
        name for name in features if re.sub(r"^(bs|cc|immune|plus|new)_", "", name) not in words and name not in words
    ]
    assert (len(features) > 120, unread) == (True, [])


@pytest.mark.parametrize(
    ("shooter", "target", "asked"),
    [
        ("", "", "3x12 1x15"),
        ("BS Attack (+1B)", "BS Attack (+1B)", "4x12 1x15"),
        ("BS Attack (+1SD)", "BS Attack (+1SD)", "4x12 2x15"),
        ("BS Attack (-3)", "", "3x12 1x12"),
        ("BS Attack (-3)", "Warhorse", "3x12 1x15"),
        ("BS=14", "", "3x14 1x15"),
        ("Marksmanship", "", "3x15 1x15"),
        ("", "Mimetism (-6)", "3x6 1x15"),
        ("Multispectral Visor L1", "Mimetism (-6)", "3x9 1x15"),
        ("Multispectral Visor L2", "Mimetism (-6)", "3x12 1x15"),
        ("", "Albedo (-6)", "3x12 1x15"),
        ("Multispectral Visor L1", "Albedo (-6)", "3x6 1x15"),
        ("Marksmanship", "Albedo (-3)", "3x12 1x15"),
        ("Nanoscreen", "", "3x12 1x12"),
        ("", "Total Reaction, BS Attack (+1B)", "3x12 4x15"),
        ("Neurocinetics", "Neurocinetics", "1x12 3x15"),
    ],
)
def test_the_dice_of_a_firefight_with_a_target_in_cover(shooter, target, asked):
    assert dice(fight(*NEAR, a1=shooter, b1=target, terrain=COVER).type("a1 shoot b1", "shoot")) == asked


@pytest.mark.parametrize(("skill", "need", "save"), [("Limited Cover", 15, 11), ("No Cover", 15, 8)])
def test_some_troopers_get_less_from_cover(skill, need, save):
    scene = unopposed(*NEAR, b1=skill, terrain=COVER).type("a1 shoot b1")
    assert (dice(scene), saves(scene.roll(2, FAIL, FAIL).go_on())) == (f"3x{need}", [save])


@pytest.mark.parametrize(("kind", "ps"), [("BS", 7), ("CC", 8)])
@pytest.mark.parametrize(
    ("extra", "target", "arm", "rolled", "fate"),
    [
        ("SR-2", "", 2, [PASS], "unhurt"),
        ("AP", "", 2, [PASS], "unhurt"),
        ("AP", "Immunity (AP)", 4, [PASS], "unhurt"),
        ("AP", "Immunity (Enhanced)", 4, [PASS], "unhurt"),
        ("Shock", "", 4, [FAIL], "dead"),
        ("Shock", "Immunity (Shock)", 4, [FAIL], "unconscious"),
        ("T2", "", 4, [FAIL], "dead"),
        ("T2", "Immunity (ARM), +1 ARM", 5, [FAIL], "unconscious"),
        ("Continuous Damage", "", 4, [FAIL, FAIL, PASS], "dead"),
        ("Continuous Damage", "Immunity (Continuous Damage)", 4, [FAIL], "unconscious"),
    ],
)
def test_what_a_skill_adds_to_every_weapon_and_an_immunity_takes_away(kind, ps, extra, target, arm, rolled, fate):
    figures, typed, faces = (NEAR, "shoot", (2, FAIL, FAIL)) if kind == "BS" else (TOUCHING, "strike", (2,))
    scene = unopposed(*figures, a1=f"{kind} Attack ({extra})", b1={"skills": target, "arm": 4})
    assert saves(scene.roll(*faces).type(f"a1 {typed} b1")) == [ps + arm]
    assert state(scene.roll(*rolled).go_on(), "b1") == fate


@pytest.mark.parametrize(
    ("weapon", "face", "target", "needs"),
    [
        ("Combi Rifle", 15, "Immunity (Critical)", [8]),
        ("Combi Rifle", 2, "Nanoscreen", [11]),
        ("Viral Combi Rifle", 2, "Immunity (BTS), +6 BTS", [13]),
        ("Viral Combi Rifle", 2, "Immunity (Enhanced), Vulnerability (Viral)", [7, 7]),
    ],
)
def test_the_saves_of_a_target_with_a_skill(weapon, face, target, needs):
    assert saves(unopposed(*NEAR, a1=armed(weapon), b1=target).roll(face, FAIL, FAIL).type("a1 shoot b1")) == needs


@pytest.mark.parametrize(
    ("skill", "program", "rolled"),
    [
        ("Immunity (IMM-B)", "carbonite", (2, FAIL, FAIL, FAIL)),
        ("Immunity (Isolated)", "oblivion", (2, FAIL, FAIL)),
        ("Warhorse", "oblivion", (2, FAIL, FAIL)),
        ("Immunity (POS)", "total", (2, FAIL, FAIL)),
    ],
)
def test_immunity_to_a_state_holds_against_a_program(skill, program, rolled):
    tag = {"troop": "TAG", "hackable": True, "skills": skill}
    scene = unopposed("a1 10,40", "b1 10,34", a1="Hacker, Hacking Device", b1=tag).roll(*rolled)
    assert (scene.type(f"a1 hack b1 {program}").question.step, scene["b1"].marks) == (core.GUTS, {})


@pytest.mark.parametrize(
    ("skill", "asked"),
    [
        ("CC Attack (+3)", "1x16 1x13"),
        ("CC Attack (+1B)", "2x13 1x13"),
        ("CC Attack (+1SD)", "2x13 1x13"),
        ("CC Attack (-6)", "1x13 1x7"),
        ("CC=20", "1x20 1x13"),
        ("Martial Arts L1", "1x13 1x10"),
        ("Martial Arts L2", "1x16 1x10"),
        ("Martial Arts L5", "3x16 1x10"),
    ],
)
def test_the_dice_of_a_close_combat(skill, asked):
    assert dice(fight(*TOUCHING, a1=skill).type("a1 strike b1", "strike")) == asked


@pytest.mark.parametrize(
    ("skill", "asked"),
    [
        ("Dodge (+3)", "3x15 1x13"),
        ("Dodge (+1SD)", "3x15 2x10"),
        ("Dodge (-3)", "3x12 1x10"),
        ("Dodge (PH=14)", "3x15 1x14"),
        ("+3 PH", "3x15 1x13"),
    ],
)
def test_the_dice_of_a_dodge(skill, asked):
    assert dice(fight(*NEAR, b1=skill).type("a1 shoot b1", "dodge")) == asked


@pytest.mark.parametrize(
    ("skill", "do", "at"),
    [
        ("MOV 8-4", "move", "10,35"),
        ('Jump (4")', "jump", "10,38"),
        ('Super-Jump (6")', "jump", "10,36"),
        ('Climb (4")', "climb", "11.2,46"),
    ],
)
def test_a_skill_that_goes_further(skill, do, at):
    scenes = [unopposed("a1 10,46", a1=own, terrain=[{"box": (10.6, 44, 16, 48), "height": 6}]) for own in ("", skill)]
    assert [bool(scene.refusal("a1", do, at)) for scene in scenes] == [True, False]


def test_a_dodge_that_goes_further():
    assert unopposed(*NEAR, a1='Dodge (+2")').roll(PASS).type("a1 dodge", "4 east")["a1"].at == "14,40"


@pytest.mark.parametrize(("skill", "need"), [("Discover (+3)", 12), ("Sensor", 15), ("X Visor", 12)])
def test_discover_from_afar(skill, need):
    scene = unopposed("a1 10,46", "b1 10,6 marker=1", a1=skill, b1="Camouflage")
    assert dice(scene.type("a1 discover b1", "")) == f"1x{need}"


@pytest.mark.parametrize(
    ("hidden", "target", "need"),
    [
        ("Camouflage", "", 9),
        ("Camouflage", "Combat Instinct", 15),
        ("Camouflage", "Multispectral Visor L3", 15),
        ("Camouflage", "Biometric Visor", 9),
        ("Impersonation (IMP-2)", "Biometric Visor", 15),
    ],
)
def test_who_ignores_a_surprise_attack(hidden, target, need):
    scene = fight("a1 10,40 marker=1", "b1 10,30", a1=f"{hidden}, Surprise Attack (-6)", b1=target)
    assert dice(scene.type("a1 shoot b1", "wait", "shoot")) == f"3x15 1x{need}"


@pytest.mark.parametrize(("skill", "moving", "shot"), [("", 0, 0), ("360º Visor", 1, 1), ("Sixth Sense", 0, 1)])
def test_who_reacts_to_what_is_behind_it(skill, moving, shot):
    scenes = (fight("a1 10,40", "b1 10,20 N", b1=skill).type(typed) for typed in ("a1 10,39", "a1 shoot b1"))
    assert ["shoot" in aros(scene) for scene in scenes] == [moving, shot]


def test_triangulated_fire_has_no_modifiers():
    scene = unopposed("a1 10,46", "b1 10,6", a1="Triangulated Fire", b1="Mimetism (-6)")
    assert dice(scene.type("a1 triangulate b1")) == "3x12"


@pytest.mark.parametrize("skill", ["ECM: Guided (-6)", "TinBot: ECM Guided (-6)"])
def test_ecm_against_a_guided_attack(skill):
    scene = unopposed("a1 10,46", "b1 10,18 targeted=1", a1=armed("Missile Launcher", "BS Attack (Guided)"), b1=skill)
    assert dice(scene.type("a1 guided b1")) == "1x12"


@pytest.mark.parametrize(("journalist", "need"), [("b2", 15), ("a2", 9)])
def test_a_journalist_sways_guts_rolls(journalist, need):
    scene = unopposed(*NEAR, f"{journalist} 14,28", **{journalist: "Journalist"}).roll(2, FAIL, FAIL, PASS)
    assert dice(scene.type("a1 shoot b1", "stand")) == f"1x{need}"


@pytest.mark.parametrize(
    ("skills", "pool", "own"),
    [("Lieutenant", 2, 3), ("Lieutenant (+1 Order)", 2, 4), ("Lieutenant, Strategos L1", 3, 3)],
)
def test_a_lieutenants_orders(skills, pool, own):
    scene = skirmish(*NEAR, "a2 20,45", a1=skills, lieutenant_a=("a1",)).play_round()
    assert (scene.value("orders"), pools.orders_for(scene.world, scene["a1"])) == (pool, own)


def test_a_second_level_strategos_regroups_one_trooper_for_nothing():
    scene = skirmish(*NEAR, "a2 20,45", "a3 24,45", a1="Strategos L2", a3={"group": 2}, lieutenant_a=("a1",))
    assert scene.play_round().type("regroup a2 2").refusal("a1", "regroup", "2") == "its side has no Command Token left"


def test_a_shasvastii_embryo_counts_until_the_game_ends():
    world = skirmish("a1 10,40 unconscious=1 wounds=1", a1="Shasvastii").world
    assert [pools.victory_points(world, A, during_play=playing) for playing in (True, False)] == [10, 0]


def test_transmutation_brings_the_second_profile():
    second = {"name": "Husk", "skills": "", "arm": 0, "w": 2}
    scene = unopposed(*NEAR, b1={"skills": "Transmutation (1)", "arm": 4, "w": 2, "becomes": second})
    assert core.profile(scene.roll(2, FAIL, FAIL, FAIL).type("a1 shoot b1").world, scene["b1"]).arm == 0


@pytest.mark.parametrize(
    "skill",
    ["Doctor", "Engineer", "Hacker", "Forward Observer", "Paramedic", "Chain of Command", "Specialist Operative"],
)
def test_each_kind_of_specialist(skill):
    scene = skirmish(*NEAR, a1=skill, b1="Chain of Command (Non Specialist)")
    assert [core.is_specialist(scene.world, scene[name]) for name in ("a1", "b1")] == [True, False]


def test_a_skill_that_is_left_to_the_player_is_named_once_a_round():
    scene = unopposed(*NEAR, a1="Guard, Courage").type("a1 10,45", "a1 10,40")
    assert scene.told.count("Trooper A1 has Guard. OpFor leaves it to you") == 1
