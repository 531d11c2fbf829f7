import pytest

from opfor.engine.core.rules import TURN_END
from opfor.engine.games.incursion.rules.two_player.deploying import reinforce
from opfor.engine.games.incursion.rules.two_player.turns import play_turn
from support.regular import Stage

GRUNT = "a1 ape-grunt C3 E"


def test_each_side_has_14_rp_and_each_room_needs_an_allied_model():
    scene = Stage("go-down-bloody").set_up()
    assert scene.question.budget.rp == 14
    with pytest.raises(ValueError, match="each needs a model"):
        scene.type("3 grunt", "1 1 1")
    scene.type("2 1 2", "end")
    assert [grunt.at in scene.world.place("room-2") for grunt in scene.of_type("ape-grunt")] == [True, False, True]
    assert (scene.question.side, scene.question.budget.rp) == ("germans", 14)


@pytest.mark.parametrize(
    ("turn", "square", "winner"), [(6, "S7", None), (7, "S7", "allies"), (7, "R7", None), (9, "W8", "allies")]
)
def test_one_model_in_the_objective_room_wins_from_the_end_of_turn_7(turn, square, winner):
    assert Stage("go-down-bloody", f"a1 ape-grunt {square} E", turn=turn).moment(TURN_END).winner == winner


def test_the_germans_win_by_killing_every_ally():
    assert Stage("go-down-bloody", GRUNT, zombies=3).phase().type("kill a1").winner == "germans"


@pytest.mark.parametrize(("turn", "asked"), [(1, "activate:allies"), (2, "bid:germans")])
def test_forewarning_skips_the_first_bids_and_keeps_allied_intelligence(turn, asked):
    full = ("medic-kit", "snafu", "intel-briefing")
    scene = Stage("go-down-bloody", GRUNT, turn=turn, hand_allies=full, hand_germans=full).run(play_turn)
    assert (scene.question.key, scene.value("intelligence-used")) == (asked, False)


def test_the_gap_is_an_entry_that_any_model_may_cross():
    scene = Stage("go-down-bloody", "a1 ape-grunt L10 E", zombies=3)
    assert scene.phase().type("a1 N10")["a1"].at == "N10"
    assert "entry-gap" in scene.run(reinforce, "germans").question.entries


def test_the_control_panels_block_movement_and_sight():
    board = Stage("go-down-bloody").world.board
    assert not board.has("I6")
    assert not board.sees("H6", "J6")


def test_a_model_that_is_removed_while_its_room_is_chosen_is_not_set_out():
    scene = Stage("go-down-bloody").set_up().type("3 grunt", "remove grunt-3", "2 1 2", "end")
    assert [figure.id for figure in scene.world.on_board("allies")] == ["grunt-1", "grunt-2"]
