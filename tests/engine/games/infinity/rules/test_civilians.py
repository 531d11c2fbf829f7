import pytest

from opfor.engine.core.world import BOTH_LOSE
from opfor.engine.games.infinity.rules import civilians, core
from opfor.maps.errors import InputError
from support.infinity import FAIL, PASS, A, B
from support.squads import squads

TOGETHER = "a9 10,40", "officer civilian 10,39"
LINKED = {"links": (("officer", "a9"),)}
REMOTES = tuple(f"{way}-remote" for way in ("north", "south", "east", "west"))


def stage(*figures, **more):
    return squads("fleeting-alliance", *figures, without=REMOTES, **more)


@pytest.mark.parametrize(("face", "linked"), [(10, True), (11, False)])
def test_synchronizing_a_neutral_is_wip_less_three(face, linked):
    scene = stage(*TOGETHER).orders().roll(face, 1).type("a9 sync officer")
    assert civilians.is_with(scene.world, "officer", A) == linked


@pytest.mark.parametrize(("face", "at"), [(1, "12,24"), (11, "12,24"), (4, "9.4,25.9"), (20, "11.6,22.8")])
def test_after_a_failure_it_runs_two_inches_by_the_dies_last_digit_from_the_tables_centre(face, at):
    """The centre is due east of it, so direction 4 is 108 degrees clockwise of that, and 10 is 36 the other way."""
    scene = stage("a9 9,24", "officer civilian 10,24").orders().roll(FAIL, face)
    assert scene.type("a9 sync officer")["officer"].at == at


def test_a_civilian_with_a_wall_in_its_way_stays():
    scene = stage(*TOGETHER, terrain=[(5, 38, 15, 38.4)]).orders().roll(FAIL, 1).type("a9 sync officer")
    assert scene["officer"].at == "10,39"
    assert "has no room to run" in scene.told


def test_neither_a_remote_nor_a_rival_of_its_controller_may_synchronize_it():
    scene = stage(*TOGETHER, "a10 11.3,39", "b5 10,38", **LINKED)
    assert scene.refusal("b5", "sync", "officer") == "Trooper A9 has it"
    assert scene.orders().type("wound a9").refusal("b5", "sync", "officer") is None
    assert scene.refusal("a10", "sync", "officer") == "a Remote cannot"


def test_it_follows_its_controller():
    scene = stage(*TOGETHER, **LINKED).orders().type("a9 17,40")
    assert core.in_contact(scene.world, scene["a9"], scene["officer"])


def test_it_follows_a_move_made_in_the_order_that_synchronized_it():
    scene = stage(*TOGETHER).orders().roll(PASS).type("a9 14,40", "a9 sync officer")
    assert core.in_contact(scene.world, scene["a9"], scene["officer"])


def test_it_cannot_be_attacked():
    scene = stage(*TOGETHER)
    assert "nobody that it can" in scene.refusal("a9", "shoot", "officer")
    assert "nobody that it can" in scene.refusal("a9", "strike", "officer")


def test_at_the_table_taking_it_from_its_controller_is_only_warned_of():
    scene = stage(*TOGETHER, "b5 10,38", at_table=True, people=(A, B), **LINKED).orders(B).roll(PASS)
    scene.type("b5 sync officer")
    assert scene.world[civilians.LINKS] == (("officer", "b5"),)
    assert "Trooper A9 has it. Going by the table" in scene.told


def test_a_correction_leaves_it_where_it_is_within_its_controllers_zone_of_control():
    scene = stage(*TOGETHER, **LINKED).orders().type("put officer 14,40", "put a9 9,40", "set orders 3")
    assert (scene["officer"].at, "follows" in scene.told) == ("14,40", False)
    scene.type("put a9 40,40")
    assert core.in_contact(scene.world, scene["a9"], scene["officer"])
    assert "cannot be that far from Trooper A9" in scene.told


CIVILIANS = {
    "train-rescue": "angus angus 30,30",
    "fleeting-alliance": "officer civilian 21,21",
    "dark-mist": "comm-tech civilian 16,24",
    "viral-outbreak": "hazmat civilian 21,21",
    "defiant-truth": "stringer civilian 24,24",
    "candy-cloud": "candy civilian 24,24",
}


def harmed(mission="dark-mist", report="kill", turn_of=B, **more):
    scene = squads(mission, "a9 5,45", "b9 5,3", CIVILIANS[mission], at_table=True, score_a=3, **more).orders(turn_of)
    return scene.type(f"{report} {CIVILIANS[mission].split()[0]}")


@pytest.mark.parametrize("mission", CIVILIANS)
@pytest.mark.parametrize(("report", "turn_of"), [("kill", B), ("wound", A)])
def test_whoever_the_player_says_hurt_it_loses_the_game_and_every_point(mission, report, turn_of):
    scene = harmed(mission, report, turn_of)
    assert scene.world.result is None
    with pytest.raises(InputError, match="needs an answer"):
        scene.type("")
    assert (scene.type("side-a").world.result.winner, scene.value("score-a")) == (B, 0)


@pytest.mark.parametrize(("mission", "points"), [("dark-mist", 0), ("defiant-truth", 2)])
def test_the_rival_scores_two_only_where_the_sheet_has_no_rule_of_its_own(mission, points):
    assert harmed(mission).type("side-a").value("score-b") == points


def test_both_lose_if_both_hurt_it():
    assert harmed().type("both").world.result.winner == BOTH_LOSE


def test_the_game_goes_on_if_neither_side_hurt_it_and_the_player_is_asked_once():
    scene = squads("dark-mist", "a9 5,45", "b9 5,3", CIVILIANS["dark-mist"]).orders()
    assert scene.type("wound comm-tech 2", "neither").question.step == core.FIRST


def test_nobody_is_blamed_once_the_report_is_corrected():
    assert harmed().type("put comm-tech 16,24").question.step == core.FIRST
