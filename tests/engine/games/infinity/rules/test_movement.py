"""Moving, climbing, jumping and going Prone, and what height does to sight and cover."""

import pytest

from opfor.engine.games.infinity.rules import core
from opfor.maps.errors import InputError
from support.skirmish import MISSES, NEAR, WALL, aros, dice, fight, parapet, skirmish, unopposed

OUT_OF_SIGHT = "that is out of its sight or range"
FAST = {"mov1": 6, "mov2": 2}


def building(height, box=(6, 33, 14, 39.4)):
    """Its south wall touches a base at 10,40."""
    return {"box": box, "height": height}


def test_a_second_move_uses_the_second_mov():
    scene = unopposed("a1 10,45", a1=FAST).type("a1 10,39")
    with pytest.raises(InputError, match=r"that is 2\.2 inches, and it has 2"):
        scene.type("10,36.8")
    assert (scene.type("10,37")["a1"].at, scene.value("orders")) == ("10,37", 9)


def test_a_move_after_an_idle_uses_the_first_mov():
    assert unopposed("a1 10,45", a1=FAST).type("a1 idle", "10,39")["a1"].at == "10,39"


def test_a_long_move_is_both_skills():
    scene = unopposed(*NEAR)
    with pytest.raises(InputError, match=r"that is 8\.2 inches, and it has 8"):
        scene.type("a1 10,31.8")
    assert scene.type("a1 10,35").question.step == core.FIRST


def test_a_long_skill_cannot_be_the_second():
    with pytest.raises(InputError, match="must be an order's first skill"):
        unopposed(*NEAR).type("a1 10,39", "suppress")


def test_a_shot_may_come_from_any_point_of_the_move():
    scene = unopposed(*NEAR, terrain=[(11, 38, 17, 39)]).roll(*MISSES).type("a1 14,40", "shoot b1")
    assert "3d20 needing 15" in scene.told
    assert scene.refusal("a1", "shoot", "b1") == OUT_OF_SIGHT


def test_a_base_passes_through_a_friend_but_not_an_enemy_and_ends_on_neither():
    scene = skirmish("a1 10,40", "a2 10,38", "b1 8,40", terrain=[(12, 38, 17, 42)]).orders()
    refusals = [scene.refusal("a1", "move", at) for at in ("10,38.5", "11.8,40", "6,40", "10,36")]
    assert refusals == ["Trooper A2 is in the way", "its base does not fit there", "Trooper B1 is in the way", None]


def test_a_trooper_vaults_what_is_no_higher_than_itself():
    low, high = ({"box": (2, 38, 18, 38.5), "height": height} for height in (1.5, 1.75))
    assert unopposed("a1 10,40", terrain=[low]).type("a1 10,36.2").question.step == core.SECOND
    scene = unopposed("a1 10,40", terrain=[high])
    assert scene.refusal("a1", "move", "10,37.4")
    assert scene.type("a1 jump 10,37.4").question.step == core.FIRST


@pytest.mark.parametrize(("height", "can"), [(4, True), (7, False)])
def test_a_climb_is_a_long_skill_of_the_first_mov_and_two_inches(height, can):
    scene = unopposed("a1 10,40", terrain=[building(height)])
    assert scene.refusal("a1", "move", "10,38.8")
    assert (not scene.refusal("a1", "climb", "10,38.8")) == can
    assert not can or scene.type("a1 climb 10,38.8").question.step == core.FIRST


@pytest.mark.parametrize("typed", ["a1 climb 10,38.8", "a1 10,38.8"])
def test_with_climbing_plus_a_climb_leaves_a_second_skill(typed):
    scene = unopposed("a1 10,40", a1={"skills": "Climbing Plus", **FAST}, terrain=[building(2.5)]).type(typed)
    assert (scene.refusal("a1", "move", "10,37"), bool(scene.refusal("a1", "move", "10,36"))) == (None, True)


@pytest.mark.parametrize(("height", "can"), [(4, True), (10, False)])
def test_a_jump_down_is_six_inches_at_most(height, can):
    assert (not unopposed("a1 10,38.8", terrain=[building(height)]).refusal("a1", "jump", "10,40.2")) == can


@pytest.mark.parametrize(("end", "step"), [("10,34", core.SECOND), ("10,32", core.FIRST)])
def test_super_jump_is_half_an_order_or_else_goes_further(end, step):
    assert unopposed("a1 10,40", a1="Super-Jump").type(f"a1 jump {end}").question.step == step


def test_a_trooper_that_jumps_has_no_cover():
    scene = fight(*NEAR, terrain=[parapet(38.9)])
    assert dice(scene.type("a1 jump 12,40", "shoot")) == "1x15"


def test_a_motorcycle_neither_climbs_nor_jumps_up_nor_goes_prone():
    scene = unopposed("a1 10,40", a1="Motorcycle", terrain=[building(2)])
    assert all(scene.refusal("a1", do, "10,38.8") for do in ("climb", "jump"))
    with pytest.raises(InputError, match="cannot go Prone"):
        scene.type("a1 10,42 prone")


def test_a_crawl_is_half_as_far_and_a_plain_move_stands_up():
    scene = unopposed("a1 10,40 prone=1")
    assert scene.type("a1 10,38 crawl")["a1"].marks == {core.PRONE: 1}
    with pytest.raises(InputError, match="it has 4"):
        scene.type("10,35.8 crawl")
    assert scene.type("10,34")["a1"].marks == {}


@pytest.mark.parametrize(("marks", "typed", "is_seen"), [("", "prone", True), ("prone=1", "crawl", False)])
def test_a_trooper_that_runs_and_then_goes_prone_is_seen_on_the_way(marks, typed, is_seen):
    scene = fight(f"a1 10,40 N {marks}", "b1 10,20", terrain=[parapet(38.9)]).type(f"a1 11,40 {typed}")
    assert bool(aros(scene)) == is_seen


def test_behind_a_parapet_a_trooper_has_cover_and_prone_it_is_unseen():
    assert dice(unopposed(*NEAR, terrain=[parapet(30.6)]).type("a1 shoot b1")) == "3x12"
    scene = unopposed("a1 10,40", "b1 10,30 prone=1", terrain=[parapet(30.6)])
    assert scene.refusal("a1", "shoot", "b1") == OUT_OF_SIGHT


@pytest.mark.parametrize("y", [32, 28.9])
def test_cover_must_be_touched_and_between(y):
    assert dice(unopposed(*NEAR, terrain=[parapet(y)]).type("a1 shoot b1")) == "3x15"


def test_from_a_roof_a_trooper_sees_over_a_wall_and_the_range_is_the_slant():
    wall, tower = {"box": (4, 36, 16, 36.5), "height": 2.5}, building(9, (8, 39.3, 12, 43))
    assert unopposed("a1 10,40", "b1 10,24", terrain=[wall]).refusal("a1", "shoot", "b1") == OUT_OF_SIGHT
    assert dice(unopposed("a1 10,40", "b1 10,24", terrain=[wall, tower]).type("a1 shoot b1")) == "3x9"


def test_a_tag_shows_over_what_hides_a_trooper():
    wall = {"box": WALL, "height": 1.9}
    assert unopposed(*NEAR, terrain=[wall]).refusal("a1", "shoot", "b1") == OUT_OF_SIGHT
    assert unopposed(*NEAR, b1={"s": 7, "base": 55}, terrain=[wall]).refusal("a1", "shoot", "b1") is None


@pytest.mark.parametrize(("between", "blocks"), [("", True), ("prone=1", False), ("marker=1", False)])
def test_a_standing_model_blocks_a_line_of_fire(between, blocks):
    scene = unopposed(*NEAR, f"a2 10,35 N {between}", a2={"skills": "Camouflage", "base": 40})
    assert bool(scene.refusal("a1", "shoot", "b1")) == blocks


def zone(*effects):
    return {"box": (4, 32, 16, 37), "kind": "zone", "effects": list(effects)}


def test_difficult_terrain_stops_a_move_and_then_takes_an_inch():
    assert "Difficult Terrain" in unopposed("a1 10,40", terrain=[zone("difficult")]).refusal("a1", "move", "10,36")
    assert "it has 6" in unopposed("a1 10,36", terrain=[zone("difficult")]).refusal("a1", "move", "10,29")
    native = unopposed("a1 10,36", a1="Terrain (Jungle)", terrain=[zone("difficult", "jungle")])
    assert native.refusal("a1", "move", "10,27") is None


@pytest.mark.parametrize(
    ("effects", "skills", "asked"),
    [
        (["low-visibility"], "", "3x12"),
        (["low-visibility", "poor-visibility"], "", "3x9"),
        (["poor-visibility"], "Multispectral Visor L1", "3x12"),
        (["saturation"], "", "2x15"),
    ],
)
def test_a_shot_through_special_terrain(effects, skills, asked):
    assert dice(unopposed(*NEAR, a1=skills, terrain=[zone(*effects)]).type("a1 shoot b1")) == asked


# What is typed and told


def test_the_next_trooper_is_told_to_wait_for_the_second_skill():
    scene = unopposed("a1 10,40", "a2 15,40").type("a1 10,38")
    with pytest.raises(InputError, match="must wait for Trooper A1's second skill"):
        scene.type("a2 15,38")
    assert scene.type("", "a2 15,38")["a2"].at == "15,38"


@pytest.mark.parametrize(
    ("typed", "at"),
    [
        ("a1 12, 41", "12,41"),
        ("a1 4 north", "10,36"),
        ("move Trooper A1 west 2.5 inches", "7.5,40"),
        ("a1 8 se", "15.6,45.6"),
        ("a1 to b1", "13.9,40"),
    ],
)
def test_a_move_may_be_typed_as_it_is_measured(typed, at):
    assert unopposed("a1 10,40", "b1 15,40").type(typed)["a1"].at == at


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("a1 north", "give one distance"),
        ("a1 20 south", "off the table"),
        ("a1 60,3", "off the table"),
        ("a1 shoot b1 dead", "declare the skill before you roll"),
        ("a1 shoot b1 hmg", "may use: Combi Rifle, Pistol"),
        ("face", "face FIGURE FACING"),
        ("a1 face up", "not a facing"),
        ("a1 face e", "just had an order"),
    ],
)
def test_a_bad_line_says_what_is_wrong(typed, error):
    with pytest.raises(InputError, match=error):
        unopposed(*NEAR).type(typed)


def test_a_trooper_that_has_moved_turns_for_free():
    scene = unopposed(*NEAR).type("a1 10,38", "face north-east")
    assert (scene["a1"].facing, scene.question.step) == ("NE", core.SECOND)
    assert (scene.type("", "a1 face w")["a1"].facing, scene.value("orders")) == ("W", 9)


def test_a_move_is_told_by_distance_way_round_landmark_and_edges():
    hut = {"box": [8, 37, 11, 38], "name": "hut"}
    assert (
        "moves 5.5 inches north, round the north-east corner of the hut, ending touching the hut, "
        "on its north side; 10.5 from the west edge, 11.6 from the south, facing north"
    ) in unopposed("a1 10.5,41", terrain=[hut]).type("a1 10.5,36.4").told


def test_at_the_table_an_odd_report_stands_with_a_warning():
    scene = skirmish("a1 10,40", at_table=True).orders(count=0).type("a1 10,30")
    assert scene["a1"].at == "10,30"
    assert "had no order left" in scene.told
    assert "that is 10.0 inches, and it has 8" in scene.told
