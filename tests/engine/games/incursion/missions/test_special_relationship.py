import pytest

from opfor.engine.core import STAND_IN
from opfor.engine.core.rules import TURN_START
from opfor.engine.games.incursion.rules.points import cp_left
from opfor.engine.games.incursion.rules.sight import sees
from opfor.engine.games.incursion.rules.two_player.deploying import reinforce
from opfor.engine.games.incursion.rules.two_player.turns import play_turn
from support.regular import Stage

BOTH = "a1 ape-grunt A2 E", "c1 commando A12 E"
PINGER = "pinger pinger U7 N"
NO_CARDS = {"rules.allies_hand": 0, "rules.germans_hand": 0}


def stage(*figures, **values):
    return Stage("special-relationship", *figures, **{"zombies": 3 * bool(figures)} | values)


def bidding(*figures, **values):
    rosters = (("allies", "lucky-seventh"), ("allies", "mi-13"))
    return stage(*figures, facts=NO_CARDS, rosters=rosters, cp=2, mi_13_cp=2, enemy_cp=7, **values).run(play_turn)


def test_the_forces_are_as_printed_and_each_command_has_its_entry():
    scene = stage().set_up().type("bait")
    assert (scene.question.side, scene.question.budget.rp) == ("germans", 16)
    scene.type("3 sturmzombie").run(reinforce, "allies")
    assert [(model.type, model.entry.removeprefix("start-")) for model in scene.world.in_play("allies")] == [
        ("slugger", "lucky-seventh"),
        ("ape-grunt", "lucky-seventh"),
        ("paddy-mayne", "mi-13"),
        *[("commando", "mi-13")] * 2,
    ]
    assert (scene["pinger"].at, scene["pinger"].side) == ("U7", "neutral")


def test_each_command_has_its_own_cp_with_its_own_leaders():
    scene = stage("s slugger A2 E cp=1", "p paddy-mayne A12 E cp=2").moment(TURN_START)
    assert (scene.value("cp"), scene.value("mi-13-cp"), scene.value("enemy-cp")) == (6, 7, 7)


def test_a_model_spends_only_its_own_commands_cp():
    scene = stage(BOTH[0], "c1 commando A12 E ap=1", cp=3, mi_13_cp=1).phase().type("c1 C12")
    assert (scene.value("cp"), scene.value("mi-13-cp")) == (3, 0)
    assert (cp_left(scene.world, scene["c1"]), cp_left(scene.world, scene["a1"])) == (0, 3)


def test_the_two_hands_are_pooled_and_that_is_marked_as_ours():
    data = stage().world.data
    assert (data["rules.allies_hand"], data.source("rules.allies_hand")) == (4, STAND_IN)


@pytest.mark.parametrize(("german_bid", "first"), [("3", "allies"), ("4", "allies"), ("5", "germans")])
def test_the_allied_bids_are_combined_and_win_a_tie(german_bid, first):
    scene = bidding(*BOTH).type(german_bid, "4")
    assert (scene.world.values["first"], scene.value("cp"), scene.value("mi-13-cp")) == (first, 0, 0)


def test_allied_intelligence_is_there_once():
    assert "first" in bidding(*BOTH).type("0").options
    assert "first" not in bidding(*BOTH, intelligence_used=True).type("0").options


def test_the_commands_combine_cp_to_kill_a_card():
    scene = stage(*BOTH, cp=1, mi_13_cp=1, in_play=(("minor-injury", "a1", True),)).phase().type("cancel minor")
    assert (scene.world.values["in-play"], scene.value("cp"), scene.value("mi-13-cp")) == ((), 0, 0)


def test_a_command_with_no_model_keeps_its_cp_and_only_the_last_death_loses():
    scene = stage(*BOTH).phase().type("kill c1").moment(TURN_START)
    assert (scene.winner, scene.value("mi-13-cp")) == (None, 5)
    assert scene.phase().type("kill a1").winner == "germans"


def test_ilsa_and_gretel_may_each_start_in_the_control_room():
    scene = stage().set_up().type("bait", "3 sturmzombie gretel ilsa blitzhund", "yes", "no", "end")
    assert scene["gretel"].at in scene.world.place("control-room")
    assert (scene["ilsa"].at, scene["blitzhund-1"].at, scene.question) == (None, None, None)


def test_so_may_hugo():
    scene = stage().set_up().type("bait", "3 sturmzombie hugo", "yes", "end")
    assert scene.of_type("hugo")[0].at in scene.world.place("control-room")


def test_the_pinger_has_fortitude_5_and_2_dp():
    scene = stage(PINGER, "a1 ape-grunt U9 N").phase().roll(4, 5).type("shoot a1 pinger")
    assert (scene["pinger"].wounds, scene.winner) == (1, None)
    assert scene.roll(5, 1).type("shoot a1 pinger").winner == "allies"


def test_the_pinger_and_the_control_panel_block_movement_and_sight():
    scene = stage("pinger pinger W8 N", "a1 ape-grunt V8 E")
    assert not sees(scene.world, scene["a1"], "X8")
    assert "in the way" in scene.refusal("a1", "move", "W8")
    assert not scene.world.board.has("V7")
    assert "cannot leap" in stage("pinger pinger W8 N", "h blitzhund V8 E").refusal("h", "leap", "X8")


def test_a_blast_that_takes_the_pinger_and_the_last_model_wins():
    scene = stage(f"{PINGER} wounds=1", "a1 ape-grunt U8 N wounds=1").phase().roll(6, 6).type("grenade a1 U7")
    assert (scene["a1"].gone, scene.winner) == ("dead", "allies")


def test_the_germans_cannot_aim_at_the_pinger_but_their_blasts_hurt_it():
    scene = stage(PINGER, *BOTH, "b1 bomberzombie U8 N", side="germans").phase()
    assert scene.refusal("b1", "melee", "pinger") == "the Pinger is theirs"
    assert scene.roll(6, 1).type("detonate b1")["pinger"].wounds == 1


@pytest.mark.parametrize(("typed", "left"), [("0", (0, 2)), ("2", (2, 0)), ("", (1, 1))])
def test_the_allies_say_who_pays_a_bid_before_they_see_the_german_one(typed, left):
    scene = bidding(*BOTH).type("5", "2")
    assert (scene.question.side, scene.value("enemy-cp")) == ("allies", 7)
    with pytest.raises(ValueError, match="from 0 to 2"):
        scene.type("3")
    assert (scene.type(typed).value("cp"), scene.value("mi-13-cp")) == left


def test_the_allies_say_who_pays_to_kill_a_card():
    scene = stage(*BOTH, cp=3, mi_13_cp=2, in_play=(("minor-injury", "a1", True),)).phase().type("cancel minor", "2")
    assert (scene.world.values["in-play"], scene.value("cp"), scene.value("mi-13-cp")) == ((), 3, 0)


def test_each_commands_cp_and_cards_go_by_the_owners_prices():
    # 11 RP give 5 CP and two cards, and 16 give 7 and three.
    prices = {"type.slugger.rp": 8, "type.paddy-mayne.rp": 8, "type.commando.rp": 4}
    world = stage(facts=prices).set_up().world
    assert [world.setting(name) for name in ("allies_cp", "mi_13_cp", "allies_hand")] == [5, 7, 5]
