import pytest

from opfor.engine.core.rules import TURN_END
from opfor.engine.games.incursion.rules.two_player.deploying import reinforce
from support.regular import Stage

IN_THE_LIFT = "a1 ape-grunt U2 N", "a2 ape-grunt V2 N"


def test_the_forces_are_15_and_13_rp():
    scene = Stage("exfiltration").set_up()
    assert (scene.question.side, scene.question.budget.rp) == ("allies", 15)
    assert (scene.type("5 grunt").question.side, scene.question.budget.rp) == ("germans", 13)


@pytest.mark.parametrize(("second", "winner"), [(IN_THE_LIFT[1], "allies"), ("a2 ape-grunt T4 E", None)])
def test_two_models_in_the_lift_room_win_as_a_turn_ends(second, winner):
    assert Stage("exfiltration", IN_THE_LIFT[0], second).moment(TURN_END).winner == winner


def test_the_allies_lose_with_one_model_left():
    assert Stage("exfiltration", *IN_THE_LIFT, zombies=3).phase().type("kill a1").winner == "germans"


@pytest.mark.parametrize(("turn", "is_open"), [(4, False), (5, True)])
def test_the_late_entry_opens_on_turn_5(turn, is_open):
    scene = Stage("exfiltration", *IN_THE_LIFT, turn=turn, zombies=3).run(reinforce, "germans")
    assert ("entry-late" in scene.question.entries) == is_open


def test_pickets_start_in_their_zone_in_place_of_the_first_arrivals():
    scene = Stage("exfiltration").set_up().type("5 grunt", "3 sturmzombie", "yes", "end")
    assert [zombie.at in scene.world.place("pickets") for zombie in scene.of_type("sturmzombie")] == [True] * 3
    assert len(scene.run(reinforce, "germans").of_type("sturmzombie")) == 3
    assert len(scene.run(reinforce, "germans").type("1").of_type("sturmzombie")) == 6


@pytest.mark.parametrize("posted", [0, 1, 2, 3])
def test_any_number_of_the_first_sturmzombies_may_be_pickets_and_the_rest_enter(posted):
    scene = Stage("exfiltration").set_up().type("5 grunt", "3 sturmzombie", str(posted), *["end"] * bool(posted))
    scene.run(reinforce, "germans").type(*["1"] * (posted < 3))
    assert [bool(zombie.at) for zombie in scene.of_type("sturmzombie")] == [True] * posted + [False] * (3 - posted)


def test_the_control_panels_block_movement_and_sight():
    board = Stage("exfiltration").world.board
    assert not board.has("H6")
    assert not board.sees("G6", "I6")
