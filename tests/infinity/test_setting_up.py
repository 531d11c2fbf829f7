"""Initiative, deployment, sides, and an owner's lists."""

import pytest

from opfor.engine.games.infinity import core, setting_up
from opfor.maps.errors import InputError
from support.infinity import A, B
from support.playing import run
from support.skirmish import skirmish


def begun(*dice, **more):
    return skirmish(**more).roll(1, *dice).next_turn()


@pytest.mark.parametrize(("dice", "winner"), [((9, 8), A), ((15, 2), B), ((13, 14), B), ((5, 5, 20, 19, 3, 2), A)])
def test_lieutenants_roll_face_to_face_for_the_initiative_until_one_wins(dice, winner):
    scene = begun(*dice)
    assert (scene.question.key, scene.question.side, list(scene.dice)) == ("initiative", winner, [])


def test_whoever_plays_first_deploys_first_with_300_points_in_its_zone():
    scene = begun(9, 8).type("second")
    assert (scene.question.side, scene.world.on_board(A)) == (B, [])
    world = scene.type("end", "b1").world
    for side in core.SIDES:
        assert sum(world.base(trooper, "points") for trooper in world.on_board(side)) == 300
        assert [setting_up.fault_at(world, trooper, trooper.at) for trooper in world.on_board(side)] == [None] * 10


def test_a_base_must_be_wholly_in_its_zone_and_clear_of_others():
    scene = begun(9, 8).type("first", "a1 10, 36.5")
    assert scene["a1"].at == "10,36.5"
    with pytest.raises(InputError, match="outside its Deployment Zone"):
        scene.type("a2 20,36.3")
    with pytest.raises(InputError, match="Officer A1 is in the way"):
        scene.type("a2 10.5,37")


def test_at_the_table_a_trooper_may_deploy_further_forward_with_a_warning():
    scene = begun(9, 8, at_table=True).type("first", "a1 10,26")
    assert scene["a1"].at == "10,26"
    assert "outside its Deployment Zone. Going by yours" in scene.told


def play(*options, typed=()):
    return run("play", "fleeting-alliance", "--dice", "real", *options, typed=["1", *typed])


def test_as_side_b_the_opponent_deploys_side_a_and_keeps_its_lieutenant_secret():
    told = play("--side", "b", typed=["wins side-a"]).stdout
    assert "You are Side B" in told
    assert "Place Officer A1, facing north" in told
    assert "Deploy Side B" in told
    assert "Lieutenant" not in told.partition("has the initiative")[2]


def test_with_neutrals_only_people_play_both_sides_and_their_word_counts():
    typed = ["wins side-b", "first", "end", "b1", "end", "a1", "a4", "b4", "set orders 0", "b4 shoot a4", "quit"]
    told = play("--neutrals-only", "--set", "close_calls=no", typed=typed).stdout
    assert "Place Commander B1" not in told
    assert "Surgeon B4 had no order left" in told
    assert "what does Doctor A4 do?" in told


def own(home, text):
    (home / "data").mkdir(parents=True)
    (home / "data" / "infinity.toml").write_text(text)


def test_an_owners_list_is_fielded_from_their_data_file(home):
    own(
        home,
        """
        [type.b3]
        points = 0
        [type.b11]
        name = "Night Watch"
        points = 34
        weapon = "own-1"
        [weapon.own-1]
        name = "Carbine"
        burst = 2
        """,
    )
    told, briefing = play(typed=["wins side-b"]).stdout, run("brief", "fleeting-alliance").stdout
    assert "Place Night Watch B11" in told
    assert "Marksman" not in told + briefing
    assert "B11 Night Watch: points (0 to leave it out) 34, weapon own-1 [yours]" in briefing
    assert "Carbine: Burst 2 [yours]" in briefing


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("[type.a1]\nweapon = 'laser'", "type.a1.weapon"),
        ("[type.a13]\npoints = 9", "a13"),
        ("[weapon.hmg]\nlimits = [8, 16]", "HMG has 2 limits and 4 mods"),
        ("[weapon.hmg]\nlimits = [48, 32, 16, 8]", "from the shortest to the longest"),
    ],
)
def test_a_fault_in_an_owners_list_is_named(home, text, error):
    own(home, text)
    result = play()
    assert (result.exit_code, error in result.stderr) == (2, True)


def test_the_briefing_says_where_the_terrain_goes():
    lines = run("brief", "fleeting-alliance").stdout
    assert "north crate (low): 10 to 13 inches from the west edge, 14 to 15 from the north. [stand-in]" in lines
