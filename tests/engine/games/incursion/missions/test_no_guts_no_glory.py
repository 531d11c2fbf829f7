import pytest

from opfor.engine.core.rules import TURN_START
from opfor.engine.core.trackers import TURN
from opfor.engine.games.incursion.rules.two_player.deploying import reinforce
from opfor.maps.errors import InputError
from support.regular import Stage
from support.stage import CORRIDOR

MISSION = "no-guts-no-glory"
BEAST = "p panzeraffe K2 W"


def corridor(*figures, **values):
    return Stage(MISSION, BEAST, *figures, board=CORRIDOR, **values)


@pytest.mark.parametrize(("bought", "given"), [("5 grunt", "bazooka-ape"), ("8 commando", "grenadier")])
def test_the_allies_get_two_launchers_of_their_roster_and_17_rp_without_gracie(bought, given):
    scene = Stage(MISSION).set_up()
    assert (scene.question.budget.rp, "gracie" in scene.question.budget.types) == (17, False)
    scene.type(bought)
    assert [figure.type for figure in scene.world.in_play() if figure.type in ("bazooka-ape", "grenadier")] == [
        given
    ] * 2


def test_the_germans_buy_17_rp_with_no_named_model_and_the_panzeraffe_starts_in_a_room():
    scene = Stage(MISSION).set_up().type("5 grunt")
    assert scene.question.budget.rp == 17
    assert {"gretel", "ilsa", "hans"}.isdisjoint(scene.question.budget.types)
    scene.type("3 sturmzombie", "2", "end", "yes", "end")
    assert scene["panzeraffe"].at in scene.world.place("lair-2")
    assert [zombie.at in scene.world.place("pickets") for zombie in scene.of_type("sturmzombie")] == [True] * 3


def test_each_allied_entry_takes_a_launcher():
    scene = Stage(MISSION).set_up().type("1 grunt", "3 sturmzombie", "1", "end", "no")
    scene.run(lambda draft: (draft.set(TURN, 1), reinforce(draft, "allies")))
    with pytest.raises(InputError, match="different one"):
        scene.type("1 1 2")
    assert scene.type("2 1 1")["bazooka-ape-1"].entry == "start-2"


@pytest.mark.parametrize(("square", "seen"), [("G2", True), ("F2", False)])
def test_nobody_sees_past_4_squares(square, seen):
    scene = corridor(f"a ape-grunt {square} E").moment(TURN_START)
    attacks = ("a", "shoot", "p"), ("p", "shoot", "a"), ("a", "grenade", "K2")
    assert [scene.refusal(*attack) is None for attack in attacks] == [seen] * 3


def test_a_flashbang_goes_no_further_than_4_squares():
    scene = corridor("a commando B2 E flashbangs=1").moment(TURN_START)
    assert [scene.refusal("a", "flashbang", square) for square in ("F2", "G2")] == [None, "G2 is lost in the dark"]


def test_a_blast_reaches_beyond_sight():
    assert corridor("a bazooka-ape F2 E").phase().roll(5).type("launch a J2")["p"].wounds == 1


def test_power_surge_lifts_the_darkness_for_one_turn_and_does_nothing_else():
    scene = corridor(
        "a ape-grunt B2 E", "d drohne entry-1 E", hand_allies=("power-surge",), table={"places": {"entry-1": "K2"}}
    )
    scene.phase().type("play power surge")
    assert (scene.refusal("a", "shoot", "p"), scene.world.stat(scene["d"], "ap")) == (None, 3)
    assert "cannot see" in scene.moment(TURN_START).refusal("a", "shoot", "p")


def test_germans_may_not_step_on_an_allied_entry():
    assert Stage(MISSION, "p panzeraffe B3 W").refusal("p", "move", "A3") == "it may not enter A3"


def test_launchers_alone_have_4_more_cp_which_are_not_saved():
    scene = corridor("a bazooka-ape B2 E ap=1", "b ape-grunt F2 E ap=1", launcher_cp=3).moment(TURN_START)
    cp = scene.value("cp")
    assert scene.value("launcher-cp") == 4
    scene.phase().type("move a E2", "move b H2")
    assert (scene.value("launcher-cp"), scene.value("cp")) == (2, cp - 1)


@pytest.mark.parametrize(("dead", "winner"), [("p", "allies"), ("a", "germans"), ("a p", "allies")])
def test_the_game_ends_with_the_panzeraffe_or_the_last_allied_model(dead, winner):
    assert corridor("a ape-grunt B2 E", zombies=3).phase().type(f"kill {dead}").winner == winner


def test_the_control_panels_block_movement_and_sight():
    board = Stage(MISSION).world.board
    assert not board.has("L8")
    assert not board.sees("K8", "M8")
