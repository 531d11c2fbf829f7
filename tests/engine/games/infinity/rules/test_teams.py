"""Fireteams, Peripherals, Doctors and Engineers."""

import pytest

from opfor.engine.games.infinity.rules import core, fireteams, pools, roster, states_phase
from support.infinity import FAIL, PASS, A, B, card
from support.skirmish import MISSES, armed, aros, dice, fight, skirmish, state, unopposed

LINE = [f"a{n} {7 + 2 * n},40" for n in range(1, 6)]


def linked(size, *others, **more):
    """A1 leads a Fireteam of Fusiliers."""
    scene = skirmish(*LINE[:size], "b1 12,30", *others, **more)
    ids = [f"a{n}" for n in range(1, size + 1)]
    return scene.run(lambda draft: fireteams.form(draft, fireteams.as_reported(draft, ids))).orders()


def members(scene):
    return [figure.id for figure in scene.world.on_board(A) if core.FIRETEAM in figure.marks]


def test_a_fireteam_is_formed_by_its_factions_chart_for_a_token():
    cast = dict.fromkeys(("a1", "a2", "a3", "a4"), "fusilier combi")
    scene = unopposed(*LINE[:3], "a4 40,40", "b1 12,30", cast=cast, faction_a="neoterran-capitaline-army", tokens_a=1)
    assert scene.refusal("a1", "link", "a1+a2+a4")
    assert (members(scene.type("link a1 a2 a3")), scene.value("tokens-a")) == (["a1", "a2", "a3"], 0)


@pytest.mark.parametrize(("size", "shot", "dodge"), [(2, "4x15", "1x10"), (3, "4x15", "1x11"), (4, "4x16", "1x11")])
def test_the_bonuses_of_each_level(size, shot, dodge):
    assert (dice(linked(size).type("a1 shoot b1")), dice(linked(size).type("a1 dodge"))) == (shot, dodge)


def test_the_level_counts_troopers_of_one_unit():
    scene = linked(3, a2={"name": "Bolt"}, a3={"name": "Orc"})
    assert dice(scene.type("a1 shoot b1")) == "3x15"


def test_five_have_sixth_sense_and_three_a_bonus_to_discover():
    assert [fireteams.has_sixth_sense((scene := linked(n)).world, scene["a2"]) for n in (4, 5)] == [False, True]
    assert dice(linked(4, "b2 20,25 marker=1", b2="Camouflage").type("a1 discover b2", "")) == "1x15"


def test_one_order_moves_them_all_and_only_the_leader_shoots():
    scene = linked(3).roll(*MISSES, FAIL).type("a2 11,37", "", "shoot b1")
    assert [scene[name].at for name in members(scene)] == ["9,37", "11,37", "13,37"]
    assert (scene.value("orders"), scene.question.step) == (9, core.FIRST)


def test_a_member_that_strays_leaves_and_rejoins_in_the_states_phase():
    scene = linked(3).type("a1 9,41", "a3 17,40", "end", "", "a1 7,41", "a3 17,40", "end", "")
    assert members(scene) == ["a1", "a2"]
    assert members(scene.type("put a3 13,40").run(states_phase.play)) == ["a1", "a2", "a3"]


@pytest.mark.parametrize(("skills", "left"), [("", []), ("Number 2", ["a2", "a3"])])
def test_a_fireteam_ends_with_its_leader_unless_it_has_a_number_two(skills, left):
    scene = linked(3, a2=skills).with_aros().roll(*MISSES, FAIL, 2, FAIL).type("a1 shoot b1", "shoot a1")
    assert (state(scene, "a1"), members(scene)) == ("unconscious", left)


def test_a_member_that_declares_another_aro_leaves_before_the_roll():
    scene = linked(4).with_aros().orders(B).type("b1 12,31", "shoot", "shoot", "dodge", "nothing", "")
    assert (members(scene), dice(scene)) == (["a1", "a2", "a4"], "2x15")


def test_a_tinbot_shields_the_whole_fireteam():
    scene = linked(2, "b2 9,34", a2="TinBot: Firewall (-6)", b2="Hacker, Hacking Device").orders(B)
    assert dice(scene.type("b2 hack a1 spotlight")) == "2x6"


def test_a_member_that_spends_its_irregular_order_goes_alone():
    scene = linked(3).type("set a3.own_orders 1", "spend a3 irregular", "a3 13,39")
    assert (members(scene), scene.question.step) == (["a1", "a2"], core.SECOND)


# Peripherals

SYNCHRONIZED = armed("Chain Rifle", "Peripheral (Synchronized)", owner="a1")
SERVANT = armed("PARA CC Weapon", "Peripheral (Servant)", owner="a1")
DOWN = "unconscious=1 wounds=1"


def test_a_peripheral_gives_no_order_and_acts_on_its_controllers():
    scene = skirmish("a1 10,40", "a2 13,38", "b1 12,31", a2=SYNCHRONIZED, lieutenant_a=("a1",)).play_round()
    assert scene.value("orders") == 1
    assert scene.roll(*MISSES).type("a1 shoot b1").question.key == "save:b1"


@pytest.mark.parametrize(
    ("controller", "kind", "works"),
    [
        ("30,40", SYNCHRONIZED, False),
        ("30,40", SERVANT, True),
        (f"12,40 {DOWN}", SERVANT, False),
        ("12,40 isolated=1", SERVANT, False),
    ],
)
def test_a_peripheral_is_disconnected_without_its_controller(controller, kind, works):
    scene = fight(f"a1 {controller}", "a2 10,40", "b1 10,30", a2=kind, terrain=[(20, 20, 21, 48)])
    assert bool(pools.orders_for(scene.world, scene["a2"])) == works
    asked = scene.orders(B).type("b1 10,31", *["nothing"] * ("isolated" in controller)).question
    assert (asked.key == "aro:a2") == works


def test_a_peripherals_aro_is_the_same_as_its_controllers():
    scene = fight("a1 10,40", "a2 13,38", "b1 12,31", a2=SYNCHRONIZED).orders(B)
    assert aros(scene.type("b1 12,32", "dodge")) == "dodge done"


def test_an_ancillary_peripheral_is_put_down_and_then_shares_its_controllers_orders():
    carried = card(armed("Pistol", "Peripheral (Ancillary)", owner="a1", group=1, waiting=roster.CARRIED))
    scene = skirmish("a1 10,40").run(lambda draft: roster.note(draft, A, "a2", **carried)).orders()
    assert scene.type("a1 place 11,40")["a2"].at == "11,40"
    assert scene.type("a1 10,38").question.step == core.FOLLOW


def test_a_doctor_rolls_through_its_servant():
    scene = unopposed("a1 30,45", "a2 10,44", f"a3 10,40 {DOWN}", a1={"skills": "Doctor", "wip": 14}, a2=SERVANT)
    assert dice(scene.type("a2 to a3", "", "a2 treat a3")) == "1x14"


# Treatment

ROBOT = {"structure": True, "w": 2}


def treating(skills, marks=DOWN, at="10,39", patient=None, **more):
    return unopposed("a1 10,40", f"a2 {at} N {marks}", a1=skills, a2=patient or {}, **more)


@pytest.mark.parametrize(
    ("skills", "marks", "patient", "need", "passed", "failed"),
    [
        ("Doctor", DOWN, {}, 12, "unhurt", "dead"),
        ("Doctor (+3)", DOWN, {}, 15, "unhurt", "dead"),
        ("Doctor", "unconscious=1 wounds=2", {"w": 2}, 12, "wounded", "dead"),
        ("Doctor (2W)", "unconscious=1 wounds=2", {"w": 2}, 12, "unhurt", "dead"),
        ("Doctor", "nwi=1 wounds=1", {"skills": "No Wound Incapacitation"}, 12, "unhurt", "dead"),
        ("Doctor", DOWN, {"structure": True, "skills": "Technorganic"}, 12, "unhurt", "dead"),
        ("Paramedic", DOWN, {"ph": 11}, 11, "unhurt", "dead"),
        ("MediKit", DOWN, {"skills": "MediKit (PH=14)"}, 14, "unhurt", "dead"),
        ("Engineer", "wounds=1", ROBOT, 12, "unhurt", "unconscious"),
        ("Engineer (+3)", "unconscious=2 wounds=2", ROBOT | {"skills": "Remote Presence"}, 15, "wounded", "dead"),
        ("GizmoKit", "wounds=1", ROBOT | {"skills": "GizmoKit (PH=13)"}, 13, "unhurt", "unconscious"),
    ],
)
def test_a_treatment_heals_or_harms(skills, marks, patient, need, passed, failed):
    for face, fate in ((need, passed), (need + 1, failed)):
        assert state(treating(skills, marks, patient=patient).roll(face).type("a1 treat a2"), "a2") == fate


@pytest.mark.parametrize(
    ("skills", "marks", "patient"),
    [
        ("Doctor", DOWN, {"structure": True}),
        ("Engineer", DOWN, {}),
        ("Doctor", "wounds=1", {"w": 2}),
        ("Doctor", "dogged=1 wounds=1", {}),
    ],
)
def test_who_cannot_be_treated(skills, marks, patient):
    assert treating(skills, marks, patient=patient).refusal("a1", "treat", "a2")


@pytest.mark.parametrize(("face", "left"), [(PASS, 0), (FAIL, 3)])
def test_an_engineer_frees_a_trooper_from_its_states_at_no_risk(face, left):
    scene = treating("Engineer", "immobilized=1 isolated=1 targeted=1").roll(face).type("a1 treat a2")
    assert (len(scene["a2"].marks), state(scene, "a2")) == (left, "unhurt")


@pytest.mark.parametrize(("rolled", "fate"), [((16,), "unconscious"), ((15, 10), "unhurt"), ((15, 11), "dead")])
def test_a_medikit_may_be_shot(rolled, fate):
    assert state(treating("MediKit", at="10,34").roll(*rolled).type("a1 treat a2"), "a2") == fate


def test_a_token_rolls_again_for_a_cube_as_often_as_there_are_tokens():
    scene = (
        treating("Doctor", patient={"cube": True}, tokens_a=2).roll(FAIL, FAIL, PASS).type("a1 treat a2", "yes", "yes")
    )
    assert (state(scene, "a2"), scene.value("tokens-a")) == ("unhurt", 0)
    assert state(treating("Doctor", tokens_a=2).roll(FAIL).type("a1 treat a2"), "a2") == "dead"


def test_a_doctor_with_a_reroll_takes_it_at_its_penalty():
    assert dice(treating("Doctor (ReRoll -3)").roll(FAIL).type("a1 treat a2")) == "1x9"


def test_the_members_with_berserk_charge_with_their_leader_and_add_to_its_burst():
    scene = linked(3, "b2 10,34", a1="Berserk", a2="Berserk").type("a1 berserk b2")
    touching = [core.in_contact(scene.world, scene[name], scene["b2"]) for name in ("a1", "a2", "a3")]
    assert (touching, dice(scene)) == ([True, True, False], "2x13")


def test_an_ft_master_makes_its_fireteam_regular():
    scenes = (
        linked(2, a1=f"Lieutenant, {skill}", a2={"irregular": True, "points": 150})
        for skill in ("FT Master", "Courage")
    )
    assert [scene.run(pools.count_orders, A).value("orders") for scene in scenes] == [2, 1]
