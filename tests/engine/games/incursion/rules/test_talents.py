"""The abilities whose text is in the core book. The expected values are those of our stand-ins, as briefed."""

import pytest

from opfor.engine.games.incursion.rules.actions import exit_squares
from opfor.engine.games.incursion.rules.points import ap_left
from opfor.engine.games.incursion.rules.two_player.deploying import reinforce
from opfor.maps import InputError
from support import stage as cinematic
from support.encounter import encounter, struck
from support.regular import Stage
from support.stage import HALL
from support.stage import Stage as Cinematic


def test_a_blitzhund_leaps_over_a_model_to_a_free_square():
    stage = encounter("h blitzhund B2 E", "a ape-grunt C2 W", "b ape-grunt F2 W", "c ape-grunt E2 W", side="germans")
    assert (stage.phase().type("leap h D2")["h"].at, ap_left(stage.world, stage["h"])) == ("D2", 4)
    assert "in the way" in stage.refusal("h", "leap", "F2")


def test_no_leap_crosses_a_closed_door_or_an_impassable_square():
    doors = {"doors": [{"between": ["C2", "D2"]}]}
    assert encounter("h blitzhund B2 E", table=doors).refusal("h", "leap", "D2")
    assert encounter("h blitzhund B2 E", board="##### #.#.# #####").refusal("h", "leap", "D2")


def test_two_gun_gives_one_free_shot_for_each_paid_one_at_any_target():
    stage = encounter("k zip-kelly A3 E", "y sturmzombie C1 W", "z sturmzombie C5 W", board=HALL).phase()
    stage.roll(6, 1, 1, 1, 1, 1).type("shoot k y", "shoot k z")
    assert ap_left(stage.world, stage["k"]) == 4
    assert ap_left(stage.type("shoot k z").world, stage["k"]) == 3


@pytest.mark.parametrize(
    ("faces", "between", "left"), [((6, 1, 1), (), 2), ((1, 1, 1), (), 1), ((6, 1, 1), ("turn S",), 0)]
)
def test_an_hmg_that_kills_shoots_again_for_nothing_if_it_does_so_at_once(faces, between, left):
    stage = encounter("h hmg-ape A3 E", "y sturmzombie C1 W", "z sturmzombie C5 W", board=HALL).phase()
    stage.roll(*faces, 1, 1, 1).type("shoot h y", *between, "shoot h z")
    assert ap_left(stage.world, stage["h"]) == left


def test_at_the_table_two_gun_waits_for_the_players_word():
    figures = "k zip-kelly B2 E ap=5 rof=2 gun_bonus=0", "z sturmzombie F2 W fortitude=9 dp=9"
    kept = [f"rules.{name}" for name in ("turn", "diagonal", "sideways", "back", "door")]
    stage = encounter(*figures, at_table=True, stand_ins_kept=tuple(kept)).phase().type("shoot k z miss")
    assert stage.question.key == "sheet:type.zip-kelly.two_gun"
    assert ap_left(stage.type("two_gun=no", "all", "shoot k z miss").world, stage["k"]) == 3


def test_gretel_gives_her_ap_to_a_zombie_in_range():
    stage = encounter("g gretel B2 E", "y sturmzombie D2 E", "z sturmzombie K2 E", side="germans").phase()
    stage.type("command g y x2")
    assert [ap_left(stage.world, stage[name]) for name in "gy"] == [3, 6]
    assert "out of range" in stage.refusal("g", "command", "z")


@pytest.mark.parametrize(("rolls", "hit"), [((2, 6), ["y"]), ((1, 5, 6), ["z"])])
def test_with_scatter_a_grenade_may_land_one_square_off(rolls, hit):
    """The fifth of the eight squares round D3 is E3."""
    figures = "a ape-grunt A3 E", "y sturmzombie C2 W", "z sturmzombie F3 W"
    stage = encounter(*figures, board=HALL, facts={"rules.scatter": 1}).phase().roll(*rolls).type("grenade a D3")
    assert [target for target, _ in struck(stage)] == hit


def test_the_hidden_tunnel_is_a_new_german_entry_whose_arrivals_pick_their_facing():
    stage = Stage("hive", "a commando B3 E", side="germans", zombies=1, hand_germans=("hidden-tunnel",))
    stage.phase().type("play hidden-tunnel", "T7").run(reinforce, "germans").type("T7")
    stage.phase().type("enter T7", "face W")
    assert [zombie.pose for zombie in stage.of_type("sturmzombie")] == ["T7, facing W"]


def test_a_german_who_may_leave_by_any_entry_may_leave_by_the_tunnel():
    figures = "grunt-1 ape-grunt E6 N", "gretel gretel F12 E", "ilsa ilsa F11 S"
    stage = cinematic.Stage("sisterly", None, figures, values={"tunnel": ("F11",)})
    assert "F11" in exit_squares(stage.world, "germans")
    assert stage.world.rules.actions["exit"].refusal(stage.world, stage["ilsa"], "") is None


@pytest.mark.parametrize(
    ("mission", "answers", "bought"),
    [
        ("killing-jar", ["blazer, bazooka"], {"ape-blazer", "bazooka-ape"}),
        ("guns-of-gibraltar", ["blazer, bazooka"], {"ape-blazer", "bazooka-ape"}),
        ("sisterly-love", ["1", "3 sturmzombie, hans", "1"], {"hans"}),
        ("sisterly-love", ["1", "3 sturmzombie, hugo", "1"], {"hugo"}),
    ],
)
def test_a_cinematic_force_may_hold_any_model_that_the_mission_does_not_bar(mission, answers, bought):
    assert bought <= {figure.type for figure in Cinematic(mission).next_turn().type(*answers).world.in_play()}


def test_the_guns_of_gibraltar_bars_named_characters():
    with pytest.raises(InputError, match="unknown type"):
        Cinematic("guns-of-gibraltar").next_turn().type("slugger")


def test_a_bazooka_fires_in_a_cinematic_mission():
    stage = Cinematic("guns-of-gibraltar", HALL, ["b bazooka-ape A1 E", "d drohne F1 W", "e drohne F5 W"])
    assert stage.players_phase().roll(3).type("launch b F1")["d"].gone == "dead"
