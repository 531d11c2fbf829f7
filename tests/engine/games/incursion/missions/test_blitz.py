import pytest

from opfor.engine.core.rules import TURN_START
from opfor.engine.games.incursion.rules.core import REINFORCEMENTS
from opfor.engine.games.incursion.rules.two_player.deploying import reinforce
from support.regular import Stage

GUARD = "a1 ape-grunt Y10 S"
HELD_BACK = "b1 bomberzombie entry-1 N", "d1 drohne entry-2 N"


def germans_phase(*figures, **values):
    return Stage("blitz", GUARD, *figures, side="germans", **values).phase()


def test_13_rp_start_in_the_armory_against_four_bomberzombies_and_two_drohnes():
    scene = Stage("blitz").set_up()
    assert scene.question.budget.rp == 13
    scene.type("4 grunt", "end")
    assert [grunt.at in scene.world.place("armory") for grunt in scene.of_type("ape-grunt")] == [True] * 4
    assert [model.type for model in scene.world.in_play("germans")] == ["bomberzombie"] * 4 + ["drohne"] * 2
    assert scene.value("zombies") == 0


def test_the_germans_have_7_cp_and_3_cards():
    scene = Stage("blitz", GUARD, *HELD_BACK).moment(TURN_START)
    assert (scene.value("enemy-cp"), scene.world.setting("germans_hand")) == (7, 3)


@pytest.mark.parametrize(("square", "winner"), [("X6", "germans"), ("X5", None)])
def test_only_a_mine_inside_the_armory_wins(square, winner):
    scene = germans_phase(f"b1 bomberzombie {square} S", "b2 bomberzombie C2 E")
    assert scene.type("detonate b1").winner == winner


def test_reaching_the_armory_is_not_enough_without_an_ap_to_detonate():
    scene = germans_phase("b1 bomberzombie X5 S ap=1").type("b1 X6")
    assert (scene.winner, "detonate b1" in scene.options) == (None, False)


def test_the_allies_win_when_the_last_bomberzombie_is_gone_even_if_it_kills_the_last_of_them():
    scene = Stage("blitz", "a1 ape-grunt X6 N dp=1", "b1 bomberzombie X5 S", "d1 drohne C2 E", side="germans")
    scene.phase().roll(*[6] * 6).type("detonate b1")
    assert (scene["a1"].gone, scene.winner) == ("dead", "allies")


def test_brainwurst_is_in_the_deck_and_does_nothing():
    scene = germans_phase("b1 bomberzombie C2 E", hand_germans=("brainwurst",)).type("play brainwurst")
    assert scene.world.data["deck.brainwurst"]
    assert (scene.value("due"), scene.value("hand-germans")) == ((), ())


@pytest.mark.parametrize(("face", "gone"), [(4, ""), (5, "dead")])
def test_rackley_can_be_played_but_raises_no_sturmzombie(face, gone):
    scene = germans_phase("b1 bomberzombie C2 E", hand_germans=("rackley-hated-his-mask",))
    scene.roll(face).type("play rackley a1")
    assert (scene["a1"].gone, scene.of_type("sturmzombie")) == (gone, [])


def test_with_every_ally_dead_a_bomberzombie_must_still_detonate_in_the_armory():
    scene = germans_phase("b1 bomberzombie X5 S").type("kill a1")
    assert (scene.winner, scene.type("b1 X6", "detonate b1").winner) == (None, "germans")


@pytest.mark.parametrize(("answer", "winner"), [("yes", "germans"), ("no", "allies")])
def test_a_bomberzombie_reported_dead_in_the_armory_is_asked_about(answer, winner):
    scene = germans_phase("b1 bomberzombie X6 S", at_table=True).type("kill b1")
    assert (scene.winner, scene.type(answer).winner) == (None, winner)


def test_one_reported_dead_outside_it_is_not():
    assert germans_phase("b1 bomberzombie X5 S", at_table=True).type("kill b1").winner == "allies"


def test_a_model_must_enter_each_turn():
    scene = germans_phase(*HELD_BACK).type("end")
    assert scene.options == ["enter b1", "enter d1"]
    scene.type("enter d1")
    assert (scene["b1"].at, scene["d1"].at, scene["d1"].mark("reaction_fire")) == (None, "F13", 1)


def test_the_rest_may_be_held_back_once_one_has_entered():
    scene = germans_phase(*HELD_BACK).type("enter b1", "end")
    assert (scene.question, scene["d1"].at) == (None, None)


def test_nobody_is_forced_through_a_blocked_entry():
    assert germans_phase(HELD_BACK[0], "a2 ape-grunt F1 S").type("end").question is None


def test_a_model_that_is_held_back_may_change_its_entry():
    scene = Stage("blitz", GUARD, HELD_BACK[0], turn=2).moment(REINFORCEMENTS).run(reinforce, "germans")
    assert scene.type("gap")["b1"].entry == "entry-gap"


def test_the_terminal_puts_out_every_fire_for_1_ap_each_time():
    scene = germans_phase("b1 bomberzombie S2 N", fire=("C2", "C2", "U8")).type("douse b1")
    assert (scene.value("fire"), scene["b1"].mark("spent")) == ((), 1)
    scene.type("set fire D2", "douse b1")
    assert (scene.value("fire"), scene["b1"].mark("spent")) == ((), 2)


@pytest.mark.parametrize(("model", "reason"), [("T2 W", "next to"), ("S3 W knocked_down=1", "stand up")])
def test_the_terminal_needs_an_upright_model_next_to_it(model, reason):
    assert reason in Stage("blitz", f"a1 ape-grunt {model}", fire=("C2",)).refusal("a1", "douse")


def test_the_control_panels_block_and_the_gap_does_not():
    board = Stage("blitz").world.board
    assert not board.has("W7")
    assert not board.sees("V7", "X7")
    assert board.route("J5", "J7").cost == 2
