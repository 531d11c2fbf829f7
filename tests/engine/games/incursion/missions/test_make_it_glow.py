import pytest

from opfor.engine.core.events import Warned
from opfor.engine.core.rules import TURN_END
from opfor.engine.games.incursion.rules.sight import sees
from support.regular import Stage

GRUNT = "a1 ape-grunt P7 E"


def stage(*figures, **values):
    return Stage("make-it-glow", *figures, zombies=3, **values)


def test_each_side_has_26_rp_and_the_three_generators_start_neutral():
    scene = Stage("make-it-glow").set_up()
    assert (scene.question.budget.rp, scene.type("8 grunt").question.budget.rp) == (26, 26)
    assert (len(scene.world.places("gcp-*")), scene.value("allied-gcps"), scene.value("german-gcps")) == (3, (), ())


def test_a_generator_is_switched_over_for_1_ap():
    scene = stage(GRUNT, german_gcps=("gcp-2", "gcp-3")).phase().type("switch a1")
    assert (scene.value("allied-gcps"), scene.value("german-gcps")) == (("gcp-2",), ("gcp-3",))
    assert scene["a1"].mark("spent") == 1
    assert "already" in scene.refusal("a1", "switch")


@pytest.mark.parametrize(
    ("model", "allowed"),
    [
        ("drohne R7 W", True),
        ("blitzhund Q6 S", True),
        ("drohne R6 W", False),
        ("drohne R7 N", False),
        ("drohne R7 W knocked_down=1", False),
        ("sturmzombie R7 W", False),
        ("bomberzombie R7 W", False),
    ],
)
def test_anyone_but_a_zombie_works_a_generator_from_straight_beside_it(model, allowed):
    assert (stage(f"g1 {model}").refusal("g1", "switch") is None) == allowed


def test_a_generator_blocks_movement_but_not_fire_or_a_leap():
    scene = stage(GRUNT, "z1 sturmzombie R7 W")
    assert (scene.refusal("a1", "move", "Q7"), scene.refusal("z1", "move", "Q7")) == ("it may not enter Q7",) * 2
    assert sees(scene.world, scene["a1"], "R7")
    assert stage("h blitzhund P7 E").refusal("h", "leap", "R7") is None


@pytest.mark.parametrize(
    ("before", "after", "winner"),
    [
        ((0, 0), (2, 1), None),
        ((7, 8), (9, 9), None),
        ((8, 8), (10, 9), "allies"),
        ((7, 9), (9, 10), "germans"),
        ((8, 9), (10, 10), None),
        ((10, 10), (12, 11), "allies"),
    ],
)
def test_each_generator_gives_a_point_a_turn_and_ten_win_unless_level(before, after, winner):
    held = {"allied_gcps": ("gcp-1", "gcp-2"), "german_gcps": ("gcp-3",)}
    scene = stage(GRUNT, allied_power=before[0], german_power=before[1], **held).moment(TURN_END)
    assert ((scene.value("allied-power"), scene.value("german-power")), scene.winner) == (after, winner)


def test_a_side_with_no_model_still_scores():
    scene = stage(GRUNT, allied_gcps=("gcp-1",), allied_power=9).phase().type("kill a1")
    assert scene.winner is None
    assert scene.moment(TURN_END).winner == "allies"


def test_killing_every_model_does_not_win_without_10_points():
    scene = stage(GRUNT, "d1 drohne R7 W", german_gcps=("gcp-2",), german_power=8).phase().type("kill a1")
    assert [scene.winner, scene.moment(TURN_END).winner, scene.moment(TURN_END).winner] == [None, None, "germans"]


def test_zombies_alone_with_no_generator_cannot_win():
    assert stage(GRUNT, "z1 sturmzombie R7 W").phase().type("kill a1").moment(TURN_END).world.result.winner is None


def test_a_tie_that_nobody_can_break_is_a_draw():
    scene = stage("z1 sturmzombie R7 W", allied_gcps=("gcp-1",), german_gcps=("gcp-2",)).moment(TURN_END)
    assert scene.world.result.winner is None


def test_a_correction_that_gives_a_generator_to_both_sides_is_warned_of():
    scene = stage(GRUNT, german_gcps=("gcp-2",)).phase().type("set allied-gcps gcp-2")
    assert "both sides" in scene.all(Warned)[0].text
