"""Order pools, Lieutenants, Retreat!, and the skills of an order."""

from random import Random

import pytest

from opfor.engine.games.infinity.rules import core, pools
from opfor.maps.errors import InputError
from support.infinity import FAIL, A, B
from support.skirmish import NEAR, skirmish

HIDDEN = "b1 40,3 N"
LED = {"lieutenant_a": ("a1",), "lieutenant_b": ("b1",)}


def orders(scene, *names):
    return [pools.orders_for(scene.world, scene[name]) for name in names]


def test_each_conscious_trooper_gives_an_order_even_if_immobilized():
    force = "a1 5,45", "a4 7,45 immobilized=2", "a5 9,45 unconscious=1", "a6 dead", "a9 11,45"
    assert skirmish(*force, HIDDEN, **LED).play_round().value("orders") == 3


def test_the_whole_pool_may_go_on_one_trooper_and_then_only_the_lieutenant_has_an_order():
    scene = skirmish("a1 5,45", "a9 11,45", HIDDEN, **LED).play_round().type("a9 11,40", "a9 11,45")
    assert orders(scene, "a1", "a9") == [1, 0]
    with pytest.raises(InputError, match="Rifleman A9 has no order to spend"):
        scene.type("a9 11,40")


def test_spending_the_lieutenants_order_reveals_the_lieutenant():
    scene = skirmish("a1 5,45", HIDDEN, **LED).play_round().type("a1 5,40")
    assert "Lieutenant" not in scene.told
    assert "Officer A1 is the Lieutenant" in scene.type("a1 5,45").told
    assert scene.question.side == B


def test_an_irregular_trooper_keeps_its_order_and_spends_it_first():
    scene = skirmish("a1 5,45", "a9 11,45 irregular=1", "a4 14,45", HIDDEN, **LED).play_round()
    assert orders(scene, "a4", "a9") == [2, 3]
    assert orders(scene.type("a9 11,40"), "a4", "a9") == [2, 2]


def test_unspent_orders_lapse():
    scene = skirmish("a1 5,45", "a9 11,45 irregular=1", HIDDEN, **LED).play_round().type("end")
    assert (scene.value("orders"), scene["a9"].marks) == (1, {})


@pytest.mark.parametrize("fate", ["dead", "exited", "5,45 unconscious=1"])
def test_without_a_lieutenant_everyone_is_irregular_and_another_is_named_as_the_turn_ends(fate):
    scene = skirmish(f"a1 {fate}", "a4 8,45", "a5 11,45", HIDDEN, **LED).play_round()
    assert (scene.value("orders"), orders(scene, "a4", "a5")) == (0, [1, 1])
    assert scene.type("end").options == ["name a4", "name a5"]
    assert scene.question.secret
    assert scene.type("a5").value("lieutenant-a") == ("a5",)


def test_the_enemy_cannot_see_who_the_lieutenant_is_and_guesses_among_those_who_may_be():
    world = skirmish("a1 5,45", "a9 8,45", "a4 11,45", HIDDEN, **LED).world
    assert (world.seen_by(A)[pools.LIEUTENANT[A]], world.seen_by(B)[pools.LIEUTENANT[A]]) == (("a1",), ())
    assert {pools.LIEUTENANT[A].guess(world.seen_by(B), Random(n)) for n in range(20)} == {("a1",), ("a9",)}


@pytest.mark.parametrize(
    ("points", "rest", "retreats"),
    [(75, "dead", True), (76, "dead", False), (75, "5,45 unconscious=1", True), (75, "exited", False)],
)
def test_a_force_retreats_at_75_points_of_300(points, rest, retreats):
    scene = skirmish(f"a9 10,40 points={points}", f"a1 {rest} points={300 - points}")
    assert pools.is_in_retreat(scene.world, A) == retreats


def test_in_retreat_a_trooper_only_moves_and_the_game_ends_with_the_turn():
    scene = skirmish(*NEAR, "a2 dead", lieutenant_a=("a9",)).play_round()
    assert orders(scene, "a9") == [1]
    with pytest.raises(InputError, match="in Retreat!"):
        scene.type("a9 shoot b5")
    assert "Side A is in Retreat!" in scene.type("a9 10,45").world.result.why


def test_courage_exempts_a_trooper_from_retreat():
    assert "shoot a9 b5" in skirmish("a9 10,40 courage=1", "b5 10,30", "a2 dead").play_round().options


# Skills


def test_a_second_move_uses_the_second_mov():
    scene = skirmish("a10 10,45").orders().type("a10 10,39")
    with pytest.raises(InputError, match=r"that is 4\.2 inches, and it has 4"):
        scene.type("10,34.8")
    assert (scene.type("10,35")["a10"].at, scene.value("orders")) == ("10,35", 9)


def test_a_long_move_is_both_skills():
    scene = skirmish(*NEAR).orders()
    with pytest.raises(InputError, match=r"that is 8\.2 inches, and it has 8"):
        scene.type("a9 10,31.8")
    assert scene.type("a9 10,35").question.step == core.FIRST


def test_a_move_after_a_short_skill_uses_the_first_mov():
    scene = skirmish("a10 10,40", "b5 10,30").orders().type("a10 shoot b5")
    assert (scene.refusal("a10", "move", "16,40"), scene.refusal("a10", "move", "16.5,40")) == (
        None,
        "that is 6.5 inches, and it has 6",
    )


def test_an_order_never_has_two_short_skills():
    with pytest.raises(InputError, match="one Short Skill at most"):
        skirmish(*NEAR).orders().type("a9 shoot b5", "shoot b5")


def test_a_shot_may_come_from_any_point_of_the_move():
    scene = skirmish(*NEAR, terrain=[(11, 38, 17, 39)]).orders().roll(FAIL, FAIL, FAIL).type("a9 14,40", "shoot b5")
    assert "3d20 needing 15" in scene.told
    assert scene.refusal("a9", "shoot", "b5") == "that is out of its sight or range"


def test_a_base_cannot_end_on_another_or_on_terrain():
    scene = skirmish("a9 10,40", "a4 10,38", terrain=[(12, 38, 17, 42)])
    refusals = [scene.refusal("a9", "move", at) for at in ("10,38.5", "11.8,40", "10,36")]
    assert refusals == ["Doctor A4 is in the way", "its base does not fit there", None]


def test_the_next_trooper_is_told_to_wait_for_the_second_skill():
    scene = skirmish("a9 10,40", "a4 15,40").orders().type("a9 10,38")
    with pytest.raises(InputError, match="must wait for Rifleman A9's second skill"):
        scene.type("a4 15,38")
    assert scene.type("", "a4 15,38")["a4"].at == "15,38"


@pytest.mark.parametrize(
    ("typed", "at"),
    [
        ("a9 12, 41", "12,41"),
        ("a9 4 north", "10,36"),
        ("move Rifleman A9 west 2.5 inches", "7.5,40"),
        ("a9 8 se", "15.6,45.6"),
        ("a9 to b5", "13.9,40"),
    ],
)
def test_a_move_may_be_typed_as_it_is_measured(typed, at):
    assert skirmish("a9 10,40", "b5 15,40").orders().type(typed)["a9"].at == at


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("a9 north", "give one distance"),
        ("a9 20 south", "off the table"),
        ("a9 60,3", "off the table"),
        ("a9 shoot b5 dead", "declare the skill before you roll"),
        ("face", "face FIGURE FACING"),
        ("a9 face up", "not a facing"),
        ("a9 face e", "only the trooper that has just had an order"),
    ],
)
def test_a_bad_line_says_what_is_wrong(typed, error):
    with pytest.raises(InputError, match=error):
        skirmish(*NEAR).orders().type(typed)


@pytest.mark.parametrize("typed", ["a4 activate", "activate a4"])
def test_a_task_need_not_name_the_one_thing_in_contact(typed):
    assert "tries to activate South Generator" in skirmish("a4 24,33.3", "a9 10,40").orders().type(typed).told


def test_a_trooper_that_has_moved_turns_for_free():
    scene = skirmish(*NEAR).orders().type("a9 10,38", "face north-east")
    assert (scene["a9"].facing, scene.question.step) == ("NE", core.SECOND)
    assert (scene.type("", "a9 face w")["a9"].facing, scene.value("orders")) == ("W", 9)


def test_a_move_is_told_by_distance_way_round_landmark_and_edges():
    crate = {"box": [8, 37, 11, 38], "kind": "low", "name": "crate"}
    assert (
        "moves 5.5 inches north, round the north-east corner of the crate, ending touching the crate, "
        "on its north side; 10.5 from the west edge, 11.6 from the south, facing north"
    ) in skirmish("a9 10.5,41", terrain=[crate]).orders().type("a9 10.5,36.4").told


@pytest.mark.parametrize(
    ("start", "typed", "told"),
    [
        ("22,18.5", "23,21", "through the north side of the Objective Room, ending inside the Objective Room"),
        ("4,20", "to elevator w1", "ending in Elevator W1"),
        ("24,37", "to south generator", "moves 3.5 inches north, ending touching South Generator, on its south side"),
    ],
)
def test_a_move_names_the_gate_and_the_thing_that_it_ends_at(start, typed, told):
    assert told in skirmish(f"a9 {start}").orders().type(typed).told


def test_at_the_table_an_odd_report_stands_with_a_warning():
    scene = skirmish("a9 10,40", at_table=True).orders(count=0).type("a9 10,30")
    assert scene["a9"].at == "10,30"
    assert "had no order left" in scene.told
    assert "that is 10.0 inches, and it has 8" in scene.told


def test_a_trooper_put_just_inside_a_wall_stands_beside_it_and_can_move():
    scene = skirmish(*NEAR, terrain=[(12, 28, 16, 32)], at_table=True).orders().type("put b5 11.8,30")
    assert scene.world.board.distance(scene["b5"].at, "11.8,30") < 0.6
    assert scene.refusal("b5", "move", "9,30") is None
