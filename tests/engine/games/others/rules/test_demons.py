"""The four Apocalypse Demons' cards."""

import pytest

from opfor.maps import InputError
from support.others import BLANK, CORRUPTION, Stage

ALL = {f"{column}{row}" for column in "ABCDEFG" for row in "12"}
DEMONS = "war", "pestilence", "famine", "death"


@pytest.mark.parametrize(("demon", "stat"), [("war", 4), ("famine", 4), ("death", 5)])
def test_the_printed_fight_and_defense(demon, stat):
    assert Stage(f"{demon} A1", stand_ins=True).stats(demon) == (stat, stat)


@pytest.mark.parametrize("demon", DEMONS)
def test_war_is_summoned_to_a_monster_free_space_and_the_others_to_a_space_with_a_monster(demon):
    stage = Stage("leader G2", "apocalypse A1", "a acolyte D2").draw(demon, next(d for d in DEMONS if d != demon))
    spaces = {option.args[1] for option in stage.advance_the_track().question.options if option.args[0] == demon}
    assert spaces == (ALL - {"A1", "D2"} if demon == "war" else {"A1", "D2"})


@pytest.mark.parametrize("demon", DEMONS)
def test_a_defeated_demon_returns_to_a_monster_free_space_at_the_end_of_the_round(demon):
    stage = Stage("leader G2", "apocalypse A1", f"{demon} D2", level=1).heroes_turns().type(f"kill {demon}")
    assert (stage[demon].at, stage.question.key) == (None, "hero turn")
    assert stage.end_of_round().spaces("place") == ALL - {"A1"}
    assert stage.order(f"place {demon} G2")[demon].at == "G2"


def sin_dice(*monsters):
    return Stage("leader A1", *monsters).heroes_turns().type("leader fight").question.count


def test_each_other_monster_in_a_space_with_war_gains_a_fight_die():
    assert sin_dice("war A1") == 4
    assert sin_dice("war A1", "a acolyte A1", "b abomination A1") == 4 + (2 + 1) + (3 + 1)
    assert sin_dice("war B1", "b abomination A1") == 3


def test_apocalypse_gains_nothing_from_war_while_it_keeps_out_of_the_fight():
    stage = Stage("leader A1", "war A1", "apocalypse A1").after_the_turn_of("leader")
    assert stage.order("activate war", "attack-apart war leader").question.count == 4


@pytest.mark.parametrize(("pestilence", "dice"), [("B1", 4), ("D2", 2)])
def test_each_corruption_token_in_a_space_with_pestilence_rolls_an_additional_die(pestilence, dice):
    stage = Stage("leader A1", f"pestilence {pestilence}", corruption=("B1", "B1")).heroes_turns()
    assert stage.type("leader B1").question.count == dice


def test_pestilence_adds_nothing_to_fire_or_where_there_is_no_token():
    stage = Stage("leader A1", "pestilence B1", fire=("B1",)).roll(BLANK, CORRUPTION).heroes_turns().type("leader B1")
    assert (list(stage.dice), stage["leader"].mark("corruption")) == ([CORRUPTION], 0)


def test_heroes_cannot_use_city_actions_in_famines_district_alone():
    stage = Stage("leader E1 wounds=1", "fixer-a A1", "famine E1").heroes_turns()
    with pytest.raises(InputError, match="Famine is in the District"):
        stage.type("leader city")
    assert stage.type("fixer city").value("used") == ("A1",)


def test_famine_does_not_hinder_a_dominate():
    stage = Stage("leader G2", "apocalypse A1", "famine A1").after_the_turn_of("leader").order("dominate")
    assert "A1" in stage.spaces("dominate")


@pytest.mark.parametrize(("start", "end", "more"), [("A1", "B1", 1), ("B1", "C1", 1), ("A1", "C1", 2), ("A1", "A2", 0)])
def test_a_hero_who_enters_or_leaves_deaths_space_takes_1_additional_wound(start, end, more):
    with_death, with_war = (
        Stage(f"leader {start}", f"{demon} B1").heroes_turns().type(f"leader {end}")["leader"].wounds
        for demon in ("death", "war")
    )
    assert with_death - with_war == more


def test_death_coming_to_a_hero_does_not_wound():
    stage = Stage("leader A1", "death B1").after_the_turn_of("leader").order("activate death", "move death A1")
    assert (stage["death"].at, stage["leader"].wounds) == ("A1", 0)


def test_a_demon_that_is_removed_does_not_return_and_can_be_drawn_again():
    stage = Stage("leader G2", "apocalypse A1").draw("death", "war", "death", "famine").heroes_turns()
    stage.type("set level 1").order("place death A1").type("set level 0")
    assert "remove death" in stage.told
    assert stage.type("remove death").end_of_round().question.key == "demon"
    assert [figure.id for figure in stage.order("place death A1").world.on_board("sins")] == ["apocalypse", "death"]


def test_another_correction_does_not_stop_a_defeated_demon_from_returning():
    stage = Stage("leader G2", "apocalypse A1", "war D2", "a acolyte B1", level=1).heroes_turns()
    assert stage.type("kill war", "remove a", "set reactions 2").end_of_round().question.key == "return:war"


def test_with_no_monster_free_space_the_player_is_told_that_nobody_moves():
    crowd = [f"m{space} acolyte {space}" for space in sorted(ALL)]
    stage = Stage("leader G2", "apocalypse A1", "war D2", *crowd, level=1).heroes_turns().type("kill apocalypse war")
    assert "Apocalypse is defeated, and stays where he is" in stage.told
    assert "War cannot return this round" in stage.end_of_round().told
