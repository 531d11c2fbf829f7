"""At the table, what is within half an inch of changing is asked, and the answer stands."""

import pytest

from opfor.app.service.narration import narrate
from opfor.engine.core import Answer
from opfor.engine.games.infinity.rules import core, pools
from support.infinity import FAIL, B, Stage
from support.skirmish import NEAR, REMOTES, skirmish

MISSES = FAIL, FAIL, FAIL


class Opposed(Stage):
    """A policy plays Side B, and shoots whenever it may. Its one line of fire is a close call."""

    def __init__(self):
        super().__init__("fleeting-alliance", *NEAR, without=REMOTES, terrain=wall(10.3), at_table=True)

    def _answer(self, question, draft):
        if question.side != B:
            return super()._answer(question, draft)
        return Answer(next((o for o in question.options if o.do == "shoot"), question.finish), "policy", "So.")


def wall(east):
    """Between the troopers of NEAR, whose bases' east rims are at 10.5."""
    return [(4, 34, east, 36)]


def asked(scene):
    return scene.question.prompt.removeprefix("Too close to call. ") if scene.question.key.startswith("call:") else ""


@pytest.mark.parametrize(("east", "doubt"), [(9, False), (10.3, True), (10.6, True), (11.5, False)])
def test_sight_is_asked_only_where_half_an_inch_would_change_it(east, doubt):
    scene = skirmish(*NEAR, terrain=wall(east), at_table=True).orders().type("a9 10,41")
    assert asked(scene).startswith("Is there a line of fire between Mechanic B5 and Rifleman A9") == doubt


@pytest.mark.parametrize("how", [{}, {"at_table": True, "settings": {"close_calls": False}}])
def test_nothing_is_asked_on_screen_or_with_close_calls_off(how):
    assert skirmish(*NEAR, terrain=wall(10.3), **how).orders().type("a9 10,41").question.step == core.SECOND


@pytest.mark.parametrize(("east", "answer", "step"), [(10.3, "no", core.SECOND), (10.6, "yes", core.ARO)])
def test_the_players_word_on_sight_counts_over_ours(east, answer, step):
    scene = skirmish(*NEAR, terrain=wall(east), at_table=True).with_aros().orders()
    assert scene.type("a9 10,41", answer).question.step == step


@pytest.mark.parametrize("close_calls", [True, False])
def test_a_shot_that_the_player_declares_has_a_line_of_fire_both_ways(close_calls):
    scene = skirmish(*NEAR, terrain=wall(13), at_table=True, settings={"close_calls": close_calls})
    assert scene.with_aros().orders().type("a9 shoot b5").options[0] == "shoot"
    assert "could not see Mechanic B5" in scene.told
    scene.type("shoot", "", *["no", "no"] * close_calls)
    assert scene.question.count == 4


def test_the_opponent_loses_neither_an_order_nor_a_die_to_a_shot_that_the_player_denies():
    scene = Opposed().orders(B, 1)
    assert asked(scene).startswith("Is there a line of fire")
    assert scene.type("no").question is None
    assert "Side B leaves 1 order unspent" in scene.told
    assert "shoots" not in scene.told
    assert not [passage for passage in narrate(scene.events, scene.world) if passage.decisions]


@pytest.mark.parametrize(("y", "doubt"), [(23.6, False), (23.4, True), (22.6, True), (22.4, False)])
def test_a_range_band_is_asked_within_half_an_inch_of_its_limit(y, doubt):
    scene = skirmish("a9 10,40", f"b5 10,{y}", at_table=True).orders().type("a9 shoot b5", "")
    assert asked(scene) == "Is Mechanic B5 within 16 inches of Rifleman A9?" * doubt


@pytest.mark.parametrize(("y", "answer", "need"), [(23.4, "no", 9), (22.6, "yes", 15)])
def test_the_answer_on_range_stands_until_one_of_them_moves(y, answer, need):
    scene = skirmish("a9 10,40", f"b5 10,{y}", at_table=True).orders().roll(*MISSES, *MISSES)
    scene.type("a9 shoot b5", "", answer, "a9 shoot b5", "")
    assert scene.told.count(f"needing {need}") == 2
    assert asked(scene.type("put a9 10.1,40", "a9 shoot b5", "")).startswith("Is Mechanic B5 within 16")


@pytest.mark.parametrize(
    ("crate", "doubt"),
    [((8, 30.6, 12, 31.6), False), ((8, 31, 12, 32), True), ((8, 31.5, 12, 32), False), ((10.3, 30.5, 12, 32), True)],
)
def test_cover_is_asked_where_a_base_nearly_touches_terrain_or_is_barely_hidden(crate, doubt):
    scene = skirmish(*NEAR, terrain=[{"box": crate, "kind": "low"}], at_table=True).orders().type("a9 shoot b5", "")
    assert asked(scene) == "Does Mechanic B5 have Partial Cover from Rifleman A9?" * doubt


def test_the_answer_on_cover_stands():
    scene = skirmish(*NEAR, terrain=[{"box": (8, 31, 12, 32), "kind": "low"}], at_table=True).orders()
    scene.roll(*MISSES, *MISSES).type("a9 shoot b5", "", "yes", "a9 shoot b5", "")
    assert scene.told.count("needing 12: +3 range, -3 cover") == 2


def test_a_correction_at_a_close_call_may_take_the_target_away():
    assert Opposed().orders(B, 1).type("kill a9", "yes").world[pools.ORDERS] == 1
