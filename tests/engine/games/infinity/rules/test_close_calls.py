"""At the table, what is within half an inch of changing is asked, and the answer stands."""

import pytest

from opfor.app.service.narration import narrate
from opfor.engine.core import Answer
from opfor.engine.games.infinity.rules import core, pools
from support.infinity import FAIL, PASS, B, Stage
from support.skirmish import MISSES, NEAR, armed, aros, skirmish, state


class Opposed(Stage):
    """A policy plays Side B, and shoots whenever it may. Its one line of fire is a close call."""

    def __init__(self):
        super().__init__("annihilation", *NEAR, terrain=wall(10.3), at_table=True)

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
    scene = skirmish(*NEAR, terrain=wall(east), at_table=True).orders().type("a1 10,41")
    assert asked(scene).startswith("Is there a line of fire between Trooper B1 and Trooper A1") == doubt


@pytest.mark.parametrize("how", [{}, {"at_table": True, "settings": {"close_calls": False}}])
def test_nothing_is_asked_on_screen_or_with_close_calls_off(how):
    assert skirmish(*NEAR, terrain=wall(10.3), **how).orders().type("a1 10,41").question.step == core.SECOND


@pytest.mark.parametrize(("east", "answer", "step"), [(10.3, "no", core.SECOND), (10.6, "yes", core.ARO)])
def test_the_players_word_on_sight_counts_over_ours(east, answer, step):
    scene = skirmish(*NEAR, terrain=wall(east), at_table=True).with_aros().orders()
    assert scene.type("a1 10,41", answer).question.step == step


@pytest.mark.parametrize("close_calls", [True, False])
def test_a_shot_that_the_player_declares_has_a_line_of_fire_both_ways(close_calls):
    scene = skirmish(*NEAR, terrain=wall(13), at_table=True, settings={"close_calls": close_calls})
    assert "shoot" in aros(scene.with_aros().orders().type("a1 shoot b1"))
    assert "Going by the table" in scene.told
    scene.type("shoot", *["no", "no"] * close_calls)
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
    scene = skirmish("a1 10,40", f"b1 10,{y}", at_table=True).orders().type("a1 shoot b1")
    assert asked(scene) == "Is Trooper B1 within 16 inches of Trooper A1?" * doubt


@pytest.mark.parametrize(("y", "answer", "need"), [(23.4, "no", 9), (22.6, "yes", 15)])
def test_the_answer_on_range_stands_until_one_of_them_moves(y, answer, need):
    scene = skirmish("a1 10,40", f"b1 10,{y}", at_table=True).orders().roll(*MISSES, *MISSES)
    scene.type("a1 shoot b1", answer, "a1 shoot b1")
    assert scene.told.count(f"needing {need}") == 2
    assert asked(scene.type("put a1 10.1,40", "a1 shoot b1")).startswith("Is Trooper B1 within 16")


@pytest.mark.parametrize(
    ("crate", "doubt"),
    [((8, 30.6, 12, 31.6), False), ((8, 31, 12, 32), True), ((8, 31.5, 12, 32), False), ((10.3, 30.5, 12, 32), True)],
)
def test_cover_is_asked_where_a_base_nearly_touches_terrain_or_is_barely_hidden(crate, doubt):
    scene = skirmish(*NEAR, terrain=[{"box": crate, "kind": "low"}], at_table=True).orders().type("a1 shoot b1")
    assert asked(scene) == "Does Trooper B1 have Partial Cover from Trooper A1?" * doubt


def test_the_answer_on_cover_stands():
    scene = skirmish(*NEAR, terrain=[{"box": (8, 31, 12, 32), "kind": "low"}], at_table=True).orders()
    scene.roll(*MISSES, *MISSES).type("a1 shoot b1", "yes", "a1 shoot b1")
    assert scene.told.count("needing 12: +3 range, -3 cover") == 2


def test_a_correction_at_a_close_call_may_take_the_target_away():
    assert Opposed().orders(B, 1).type("kill a1", "yes").world[pools.ORDERS] == 1


@pytest.mark.parametrize(("answer", "fate"), [("yes", "unconscious"), ("no", "unhurt")])
def test_the_edge_of_a_template_is_asked(answer, fate):
    scene = skirmish("a1 10,46", "b1 10,20", "b2 13,20", a1=armed("Heavy Rocket Launcher"), at_table=True).orders()
    assert asked(scene.type("a1 shoot b1 blast")) == "Does the template of Trooper A1 touch Trooper B2?"
    assert state(scene.roll(2, FAIL, PASS, FAIL, PASS).type(answer), "b2") == fate
