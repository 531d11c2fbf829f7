import pytest

from opfor.engine.games.infinity import civilians, core
from support.infinity import FAIL, PASS, A, B
from support.skirmish import skirmish

TOGETHER = "a9 10,40", "officer civilian 10,39"
LINKED = {"links": (("officer", "a9"),)}


@pytest.mark.parametrize(("face", "linked"), [(10, True), (11, False)])
def test_synchronizing_a_neutral_is_wip_less_three(face, linked):
    scene = skirmish(*TOGETHER).orders().roll(face, 1).type("a9 sync officer", "")
    assert civilians.is_with(scene.world, "officer", A) == linked


@pytest.mark.parametrize(("face", "at"), [(1, "10,37"), (11, "10,37"), (4, "11.9,39.6"), (20, "8.8,37.4")])
def test_after_a_failure_it_runs_two_inches_by_the_dies_last_digit(face, at):
    assert skirmish(*TOGETHER).orders().roll(FAIL, face).type("a9 sync officer", "")["officer"].at == at


def test_a_civilian_with_a_wall_in_its_way_stays():
    scene = skirmish(*TOGETHER, terrain=[(5, 38, 15, 38.4)]).orders().roll(FAIL, 1).type("a9 sync officer", "")
    assert scene["officer"].at == "10,39"
    assert "has no room to run" in scene.told


def test_neither_a_remote_nor_a_rival_of_its_controller_may_synchronize_it():
    scene = skirmish(*TOGETHER, "a10 11.3,39", "b5 10,38", **LINKED)
    assert scene.refusal("b5", "sync", "officer") == "Rifleman A9 has it"
    assert scene.orders().type("wound a9").refusal("b5", "sync", "officer") is None
    assert scene.refusal("a10", "sync", "officer") == "a Remote cannot"


def test_it_follows_its_controller():
    scene = skirmish(*TOGETHER, **LINKED).orders().type("a9 17,40")
    assert core.in_contact(scene.world, scene["a9"], scene["officer"])


def test_it_follows_a_move_made_in_the_order_that_synchronized_it():
    scene = skirmish(*TOGETHER).orders().roll(PASS).type("a9 sync officer", "14,40")
    assert core.in_contact(scene.world, scene["a9"], scene["officer"])


def test_it_cannot_be_attacked():
    scene = skirmish(*TOGETHER)
    assert "nobody that it can" in scene.refusal("a9", "shoot", "officer")
    assert "nobody that it can" in scene.refusal("a9", "strike", "officer")


@pytest.mark.parametrize(("side", "rival", "scores"), [(A, B, (0, 2)), (B, A, (3, 0))])
def test_harming_it_loses_the_game_and_every_point_and_gives_the_rival_two(side, rival, scores):
    scene = skirmish(*TOGETHER, "b5 40,3", done_a=("generator",)).orders(side).type("wound officer")
    assert (scene.world.result.winner, (scene.value("score-a"), scene.value("score-b"))) == (rival, scores)
