"""Initiative, deployment, sides, and an owner's lists."""

import pytest

from opfor.engine.games.infinity.rules import core, setting_up, turns
from opfor.maps.errors import InputError
from support.infinity import A, B, Stage
from support.playing import run
from support.skirmish import skirmish


def begun(*dice, **more):
    return skirmish(**more).roll(1, *dice).next_turn()


@pytest.mark.parametrize(("dice", "winner"), [((9, 8), A), ((15, 2), B), ((13, 14), B), ((5, 5, 20, 19, 3, 2), A)])
def test_lieutenants_roll_face_to_face_for_the_initiative_until_one_wins(dice, winner):
    scene = begun(*dice)
    assert (scene.question.key, scene.question.side, list(scene.dice)) == ("initiative", winner, [])


@pytest.mark.parametrize(
    ("answers", "deploys", "plays"),
    [(["first"], A, A), (["second"], A, B), (["deploy", "first"], B, B), (["deploy", "second"], B, A)],
)
def test_the_winner_has_the_choice_of_turns_or_of_deployment_and_never_both(answers, deploys, plays):
    scene = begun(9, 8).type(*answers)
    assert (scene.question.side, scene.world.on_board(core.other(deploys))) == (deploys, [])
    assert scene.world[turns.FIRST] == plays


def test_each_side_deploys_300_points_in_its_zone():
    world = begun(9, 8).type("first", "end", "a1", "a4").world
    for side in core.SIDES:
        assert sum(world.base(trooper, "points") for trooper in world.on_board(side)) == 300
        assert [setting_up.why_cannot_deploy(world, trooper, trooper.at) for trooper in world.on_board(side)] == [
            None
        ] * 10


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
    assert "outside its Deployment Zone. Going by the table" in scene.told


def test_a_point_just_inside_terrain_is_not_moved_in_silence():
    scene = begun(9, 8, at_table=True, terrain=[(10, 40, 20, 44)]).type("first")
    assert scene.question.go("a1", "15,40.2").args == ("a1", "15,40.2")
    scene.type("a1 15,40.2")
    assert f"does not fit at 15,40.2, so it stands at {scene['a1'].at}." in scene.told
    assert setting_up.why_cannot_deploy(scene.world, scene["a1"], scene["a1"].at) is None


@pytest.mark.parametrize(
    ("mission", "banned", "allowed", "reason"),
    [
        ("train-rescue", "18,24", "18,27", "inside or in contact with the Mag-Lev Train"),
        ("train-rescue", "4,26.6", "4,27", "inside or in contact with the Mag-Lev Train"),
        ("fleeting-alliance", "22,22", "8,25", "inside or in contact with the Objective Room"),
        ("fleeting-alliance", "28.6,26", "29,26", "inside or in contact with the Objective Room"),
        ("fleeting-alliance", "24,33.3", "24,34", "in contact with South Generator"),
        ("dark-mist", "8,38.3", "8,25.3", "in contact with Antenna S1"),
        ("dark-mist", "24,25.3", "24,26", "in contact with Console"),
        ("flee-or-die", "16,28.3", "16,28.5", "within 4 inches of the centre line"),
        ("viral-outbreak", "22,28.6", "24,33.3", "inside or in contact with the Objective Room"),
        ("defiant-truth", "10,32.3", "10,32.5", "in the Exclusion Zone"),
        ("candy-cloud", "5,15.7", "5,15.5", "in the Exclusion Zone"),
        ("candy-cloud", "12,33.3", "12,34", "in contact with SW Console"),
    ],
)
def test_a_missions_ban_is_told_apart_from_an_infiltration(mission, banned, allowed, reason):
    scene = Stage(mission, "a9 30,45")
    assert reason in setting_up.why_cannot_deploy(scene.world, scene["a9"], banned)
    assert setting_up.why_cannot_deploy(scene.world, scene["a9"], allowed) == "that is outside its Deployment Zone"


@pytest.mark.parametrize(
    ("mission", "words"),
    [
        ("train-rescue", "Nobody deploys inside the train"),
        ("fleeting-alliance", "Airborne Deployment is not allowed"),
        ("viral-outbreak", "Nobody deploys inside the Objective Room"),
        ("defiant-truth", "Exclusion Zone"),
    ],
)
def test_the_briefing_gives_the_bans_as_printed(mission, words):
    (line,) = [line for line in run("brief", mission).stdout.splitlines() if words in line]
    assert line.endswith("[printed]")


def test_troopers_that_are_taken_off_before_or_during_deployment_stay_off():
    scene = begun(9, 8, at_table=True).type("first", "remove b3", "kill b2", *(f"remove a{n}" for n in range(1, 11)))
    assert (scene.question.step, scene.question.side) == (core.DEPLOY, B)
    assert (scene["b2"].at, scene["b3"].at) == (None, None)


def play(*options, typed=()):
    return run("play", "fleeting-alliance", "--dice", "real", *options, typed=["1", *typed])


def test_as_side_b_the_opponent_deploys_side_a_and_keeps_its_lieutenant_secret():
    told = play("--side", "b", typed=["wins side-a"]).stdout
    assert "You are Side B" in told
    assert "Place Officer A1, facing north" in told
    assert "Deploy Side B" in told
    assert "Lieutenant" not in told.partition("has the initiative")[2]


def test_with_neutrals_only_people_play_both_sides_and_their_word_counts():
    typed = ["wins side-b", "first", "end", "b1", "b4", "end", "a1", "a4", "set orders 0", "b4 shoot a4", "quit"]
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
    assert "B11 Night Watch: points (0 to leave it out) 34, weapon Carbine [yours]" in briefing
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
