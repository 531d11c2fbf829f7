"""The Apocalypse Track, the Demon deck and Apocalypse's card, from the Apocalypse rulebook."""

import pytest

from support.others import BLANK, HIT, Stage

ALL = {f"{column}{row}" for column in "ABCDEFG" for row in "12"}


def offered(stage):
    return {option.args[0] for option in stage.question.options}


def test_levels_1_3_and_5_summon_a_demon_and_no_other_does():
    stage, summons = Stage("leader G2", "apocalypse A1").draw("war", "death", "famine", "pestilence"), []
    for level in range(1, 8):
        if stage.advance_the_track().question:
            summons.append(level)
            stage.order(stage.options[0])
    assert summons == [1, 3, 5]
    assert len(stage.world.on_board("sins")) == 4


@pytest.mark.parametrize(("level", "stat"), [(0, 3), (1, 3), (2, 5), (3, 5), (4, 7), (5, 7), (6, 7), (7, 10)])
def test_apocalypse_becomes_5_at_level_2_then_7_at_4_and_10_at_7(level, stat):
    stage = Stage("leader A1", "apocalypse A1", "a acolyte B1", level=level)
    assert (stage.stats("apocalypse"), stage.stats("a")) == ((stat, stat), (2, 2))
    stage.after_the_turn_of("leader").order("activate apocalypse", "attack apocalypse leader")
    assert stage.question.count == stat


def test_the_track_stops_at_level_7():
    assert Stage("leader G2", "apocalypse A1", level=7).advance_the_track().value("level") == 7


def test_the_sins_player_draws_two_demons_keeps_one_and_puts_the_other_at_the_bottom():
    stage = Stage("leader G2", "apocalypse A1").draw("death", "war", "famine", "pestilence").advance_the_track()
    assert offered(stage) == {"death", "war"}
    stage.order("place death A1").advance_the_track().advance_the_track()
    assert offered(stage) == {"famine", "pestilence"}
    stage.order("place famine A1").advance_the_track().advance_the_track()
    assert offered(stage) == {"war", "pestilence"}
    stage.order("place war B1")
    assert {figure.type for figure in stage.world.on_board("sins")} == {"apocalypse", "death", "famine", "war"}


def moves(stage):
    stage.after_the_turn_of("leader").order("activate apocalypse")
    return stage.spaces("move")


WALK = {"B1", "C1", "A2", "B2"}


@pytest.mark.parametrize(("level", "more"), [(5, set()), (6, {"G1"}), (7, {"G1"})])
def test_from_level_6_apocalypse_may_teleport_to_a_district_with_corruption_but_not_a_street(level, more):
    assert moves(Stage("leader G2", "apocalypse A1", level=level, corruption=("G1", "F2"))) == WALK | more


def test_no_other_monster_teleports():
    stage = Stage("leader G2", "war A1", level=6, corruption=("G1",)).after_the_turn_of("leader")
    assert stage.order("activate war").spaces("move") == WALK


def test_a_hero_in_its_space_stops_a_teleport():
    assert moves(Stage("leader A1", "apocalypse A1", level=6, corruption=("G1",))) == set()


def test_a_teleport_may_be_the_move_before_a_dominate():
    stage = Stage("leader G2", "apocalypse A1", level=6, corruption=("G1",)).after_the_turn_of("leader")
    stage.order("dominate", "dominate apocalypse G1")
    assert (stage["apocalypse"].at, stage.value("dominated")) == ("G1", ("G1",))
    assert "teleports to G1 (Docks)" in stage.told


def test_a_defeated_apocalypse_goes_at_once_to_a_different_monster_free_space():
    stage = Stage("leader A1", "fixer-a G2", "apocalypse A1", "a acolyte D2").heroes_turns()
    stage.roll(*[BLANK] * 3, *[HIT] * 3).type("leader fight")
    assert stage.spaces("place") == ALL - {"A1", "D2"}
    assert stage.order("place apocalypse G2")["apocalypse"].at == "G2"


def test_at_level_2_four_hits_no_longer_defeat_apocalypse():
    stage = Stage("leader A1 fight=4", "apocalypse A1", level=2).heroes_turns()
    stage.roll(*[BLANK] * 5, *[HIT] * 4).type("leader fight")
    assert (stage.question.key, stage["apocalypse"].at) == ("hero turn", "A1")


def test_a_corrected_level_brings_what_was_skipped_and_no_demon_comes_twice_for_one_level():
    stage = Stage("leader G2", "apocalypse A1").draw("death", "war").heroes_turns()
    stage.type("set level 2").order("place death A1").type("set level 0", "set level 2")
    assert (stage.question.key, stage.stats("apocalypse")) == ("hero turn", (5, 5))
    assert len(stage.world.on_board("sins")) == 2
