"""The weapons of the two-player missions. Expected values are from the SNAFU book's Orders of Battle."""

import pytest

from opfor.engine.core.events import Attacked
from opfor.engine.core.rules import TURN_END
from opfor.engine.games.incursion.rules.points import ap_left
from opfor.maps import InputError
from support.encounter import encounter, struck
from support.stage import BEND, HALL

GUNNER, TOUGH = "u gut-gunner B2 E", "h blitzhund {} W ap=4 fortitude=9 dp=9"


# The Gut Gun


@pytest.mark.parametrize(("square", "dice", "down"), [("H2", (1, 4), 1), ("H2", (3, 3), 0), ("I2", (6, 6), 0)])
def test_a_gut_gun_knocks_down_on_a_4_within_6_squares_with_no_wound(square, dice, down):
    hound = encounter(GUNNER, TOUGH.format(square)).phase().roll(*dice).type("shoot h")["h"]
    assert (hound.mark("knocked_down"), hound.wounds) == (down, 0)


def test_a_model_that_is_knocked_down_first_pays_2_ap_to_stand():
    stage = encounter(GUNNER, TOUGH.format("F2") + " knocked_down=1").enemy_phase()
    allowed = {name.split()[0] for name in stage.type("activate h").options}
    assert allowed == {"stand", "done"}
    assert (ap_left(stage.world, stage.type("move E2")["h"]), stage["h"].mark("knocked_down")) == (1, 0)


def test_being_knocked_down_bars_every_action_but_standing():
    stage = encounter(GUNNER, TOUGH.format("F2") + " knocked_down=1")
    rules = stage.world.rules
    assert {do for do in rules.actions if not stage.world.ban(stage["h"], do)} == {"stand"}


def test_it_is_up_after_its_next_activation_even_if_it_did_not_pay():
    stage = encounter(GUNNER, TOUGH.format("F2") + " knocked_down=1").enemy_phase().type("activate h", "done")
    assert not stage["h"].mark("knocked_down")


def test_a_model_that_is_knocked_down_blocks_no_sight():
    stage = encounter(GUNNER, TOUGH.format("F2"), "z sturmzombie H2 W").phase()
    assert "cannot see" in stage.refusal("u", "shoot", "z")
    assert stage.roll(4, 4).type("shoot h").refusal("u", "shoot", "z") is None


def test_a_gut_gun_reacts_with_one_die_and_its_victim_is_still_down_at_its_next_activation():
    stage = encounter(GUNNER + " reaction_fire=1", TOUGH.format("H2")).enemy_phase().roll(4).type("move h D2")
    assert [attack.faces for attack in stage.all(Attacked)] == [(4,)]
    assert (stage["h"].at, stage["h"].mark("knocked_down")) == ("G2", 1)


@pytest.mark.parametrize(("fortitude", "asked"), [(4, True), (5, False)])
def test_a_reported_wound_knocks_down_unasked_only_if_it_took_a_4(fortitude, asked):
    stage = encounter(GUNNER, f"h blitzhund D2 W fortitude={fortitude} dp=3", at_table=True).phase().type("shoot h hit")
    assert ("4 or more" in stage.question.prompt, bool(stage["h"].mark("knocked_down"))) == (asked, not asked)


# Launchers

CROWD = "d1 drohne E3 W fortitude=6 dp=9", "d2 drohne F4 W fortitude=6 dp=9", "d3 drohne G3 W"


@pytest.mark.parametrize("kind", ["bazooka-ape", "gracie"])
@pytest.mark.parametrize(("dice", "wounds"), [((4, 5), [2, 1]), ((3, 4), [0, 0])])
def test_an_anti_tank_round_has_plus_2_and_2_dp_on_its_square_and_plus_1_around_it(kind, dice, wounds):
    stage = encounter(f"a {kind} A3 E", *CROWD, board=HALL).phase().roll(*dice).type("launch E3")
    assert struck(stage) == list(zip(("d1", "d2"), wounds, strict=True))


@pytest.mark.parametrize(("face", "wounds"), [(4, 1), (3, 0)])
def test_a_piat_has_plus_2_throughout_and_deals_1_dp(face, wounds):
    stage = encounter("a grenadier A3 E", *CROWD, board=HALL).phase().roll(face, face).type("launch E3")
    assert struck(stage) == [("d1", wounds), ("d2", wounds)]


def test_a_launcher_needs_sight_and_only_a_piat_has_phosphorus():
    stage = encounter("a bazooka-ape B2 E", "z sturmzombie B4 E", board=BEND)
    assert "cannot see" in stage.refusal("a", "launch", "B4")
    assert "not so equipped" in stage.refusal("a", "phosphorus", "H2")


def test_the_only_model_with_a_weapon_need_not_be_named():
    stage = encounter("g ape-grunt A1 E", "a bazooka-ape A3 E", *CROWD, board=HALL).phase().type("g B1")
    assert struck(stage.roll(1, 1).type("launch E3")) == [("d1", 0), ("d2", 0)]


def test_a_shot_at_an_empty_square_points_to_the_weapon_that_can():
    with pytest.raises(InputError, match="launch FIGURE SQUARE"):
        encounter("a bazooka-ape B2 E").phase().type("fire a F2")


# Fire


def test_phosphorus_sets_its_whole_blast_on_fire_and_attacks_as_flame_does():
    stage = encounter("a grenadier A3 E", *CROWD, board=HALL).phase().roll(5, 4).type("phosphorus E3")
    assert set(stage.value("fire")) == {column + row for column in "DEF" for row in "234"}
    assert struck(stage) == [("d1", 1), ("d2", 0)]


def test_a_grenadier_in_his_own_phosphorus_is_attacked_once():
    stage = encounter("a grenadier A3 E", board=HALL).phase().roll(1, 1, 1).type("phosphorus B3")
    assert struck(stage) == [("a", 0)]


def test_a_flame_has_a_range_and_spares_the_firer_and_what_walls_shelter():
    stage = encounter("a ape-blazer B2 E", board=BEND, facts={"rules.flame_range": 6}).phase()
    assert set(stage.type("flame C2").value("fire")) == {"C2", "D2"}
    assert set(stage.type("flame H2").value("fire")) == {"C2", "D2", "G2", "H2"}
    assert "out of range" in encounter("a ape-blazer B2 E").refusal("a", "flame", "H2")


def test_fire_goes_out_after_its_turns():
    stage = encounter("a ape-blazer B2 E", board=None, facts={"rules.fire_turns": 2}).phase().type("flame D2", "end")
    assert [bool(stage.moment(TURN_END).value("fire")) for _ in range(2)] == [True, False]


@pytest.mark.parametrize(("burning", "attacked"), [("D2", ["a"]), ("C2", ["a", "p"])])
def test_a_trample_burns_in_the_square_that_it_ends_in(burning, attacked):
    stage = encounter("a commando C2 E dp=1", "p panzeraffe D2 W", fire=(burning,)).enemy_phase().roll(6, 1)
    assert [target for target, _ in struck(stage.type("trample a", "yes"))] == attacked


# Zombie Bait


def baited(*zombies, count=6, **options):
    stage = encounter("a commando A1 S", *zombies, board=HALL, **options).phase().type("bait G1", "end")
    return stage.roll(count).enemy_phase()


def test_bait_costs_1_ap_needs_sight_and_is_thrown_once():
    stage = encounter("a commando B2 E ap=5", board=BEND).phase()
    assert "cannot see" in stage.refusal("a", "bait", "B4")
    assert ap_left(stage.type("bait H2").world, stage["a"]) == 4
    assert "no bait" in stage.refusal("a", "bait", "G2")


def test_the_allies_pick_d6_zombies_that_are_more_than_3_squares_away():
    zombies = "z1 sturmzombie A4 E", "z2 sturmzombie A5 E", "z3 sturmzombie G5 N ap=3", "h blitzhund F5 N"
    stage = baited(*zombies, count=1)
    assert (stage.question.side, stage.options) == ("allies", ["nearest", "lure G5", "lure A5", "stop"])
    assert (stage.type("lure G5", "")["z3"].at, stage["z2"].at, stage.question.side) == ("G2", "A5", "germans")


@pytest.mark.parametrize(
    ("route", "pose"), [("G4", "G4, facing N"), ("F4 F3 W", "F3, facing W"), ("stay", "G5, facing N")]
)
def test_the_allies_move_a_baited_zombie_by_their_own_route_with_up_to_its_base_ap(route, pose):
    assert baited("z sturmzombie G5 N ap=3", count=1).type("lure G5", route)["z"].pose == pose


@pytest.mark.parametrize(("route", "message"), [("F1 W", "takes 4 AP, and it has 3"), ("G5", "further from the bait")])
def test_a_baited_zombie_goes_no_further_than_its_ap_and_not_away_from_the_bait(route, message):
    stage = baited("z sturmzombie G4 N ap=3", count=1).type("lure G4")
    with pytest.raises(InputError, match=message):
        stage.question.check(stage.question.read(route))


def test_a_baited_zombie_may_still_spend_cp_but_no_ap_even_from_a_card():
    stage = baited("z sturmzombie G3 N ap=4", enemy_cp=1, hand_germans=("bucking-for-a-medal",)).type("nearest")
    with pytest.raises(InputError, match="has 1, CP included"):
        stage.type("play bucking z", "move z G2 S")
    assert (stage.type("turn z W")["z"].pose, stage.value("enemy-cp")) == ("G1, facing W", 0)


# Flashbangs

THROWER = "a commando B2 E ap=5 flashbangs=1"


def test_a_flashbang_costs_2_ap_and_goes_6_squares_over_models():
    stage = encounter(THROWER, "z sturmzombie C2 W").phase()
    assert "out of range" in stage.refusal("a", "flashbang", "I2")
    assert ap_left(stage.type("flashbang H2").world, stage["a"]) == 3
    assert "no flashbang" in stage.refusal("a", "flashbang", "H2")


@pytest.mark.parametrize(("face", "watching"), [(3, 1), (4, 0)])
def test_a_model_that_sees_a_flashbang_loses_reaction_fire_on_a_4(face, watching):
    watchers = "d1 drohne H4 N reaction_fire=1", "d2 drohne B4 E reaction_fire=1"
    stage = encounter(THROWER, *watchers, board=BEND).phase().roll(face, 6).type("flashbang H2")
    assert [stage[name].mark("reaction_fire") for name in ("d1", "d2")] == [watching, 1]


# The harpoon


def harpooned():
    return encounter("a ape-grunt G2 W", "n hans B2 E ap=4").enemy_phase().roll(1).type("harpoon a")


def test_the_harpoon_drags_a_survivor_to_hans():
    assert (harpooned()["a"].at, harpooned()["a"].mark("harpooned")) == ("C2", 1)


def test_the_harpoon_lets_go_when_hans_dies():
    assert not harpooned().type("kill n")["a"].mark("harpooned")


def test_a_closed_door_or_too_long_a_range_stops_the_harpoon():
    assert "out of range" in encounter("a ape-grunt I2 W", "n hans B2 E").refusal("n", "harpoon", "a")
    shut = encounter("a ape-grunt E2 W", "n hans B2 E", table={"doors": [{"between": ["C2", "D2"]}]})
    assert "cannot see" in shut.refusal("n", "harpoon", "a")


# Help


@pytest.mark.parametrize(
    ("model", "listed"),
    [
        ("grenadier", {"shoot", "launch", "phosphorus"}),
        ("ape-blazer", {"flame"}),
        ("commando", {"shoot", "grenade", "bait"}),
        ("gut-gunner B2 E bait=0 flashbangs=2 knocked_down=1", {"shoot", "flashbang", "stand"}),
        ("hans", {"harpoon"}),
        ("panzeraffe", {"shoot", "trample"}),
    ],
)
def test_help_lists_the_actions_that_the_sides_models_have(model, listed):
    stage = encounter(f"a {model}" + " B2 E" * (" " not in model))
    verbs = {form.split()[0] for form, _ in stage.phase(stage["a"].side).question.usage}
    assert verbs - {"move", "turn", "melee", "open", "close", "end"} == listed
