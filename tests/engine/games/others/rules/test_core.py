"""The core game: turns, Reactions, Fights, tokens, City Actions, cards and the team."""

import pytest

from opfor.maps import InputError
from support.others import BLANK, CORRUPTION, EXPLODING, EYE, HIT, SHIELD, Stage


def set_up(*typed, **more):
    stage = Stage(settings={"city": 1, "story": "ours"}, **more).next_turn().type(*typed)
    return stage.order("pick pride", "pick nuns")


def test_apocalypse_starts_on_the_board_and_the_monsters_that_the_map_leaves_out_start_dead():
    stage = set_up("leader bruiser-a fixer-a")
    assert (stage["apocalypse"].at, stage.value("level"), stage.of_type("controller")) == ("D1", 0, [])
    assert "to start dead: 1 x Controller." in stage.told


@pytest.mark.parametrize("team", ["leader bruiser-a fixer-a", "leader bruiser-a fixer-a fixer-b"])
def test_the_sins_player_has_a_reaction_token_for_every_two_hero_turns(team):
    assert set_up(team).value("reactions") == len(team.split())


def test_a_round_ends_once_each_hero_has_had_two_turns_and_the_last_can_be_answered():
    stage = Stage("leader A1", "fixer-a A1", "a acolyte G2", reactions=1).heroes_turns()
    for hero in "leader", "leader", "fixer":
        stage.type(f"pass {hero}").order("done")
    with pytest.raises(InputError, match="has no turn left"):
        stage.type("pass leader")
    assert stage.type("pass fixer").order("activate a", "move a F2").question is None


def test_a_turn_is_a_move_of_2_spaces_and_one_action_in_either_order():
    stage = Stage("leader A1", "a acolyte A1", "b acolyte B2").roll(BLANK, BLANK, HIT, HIT, BLANK).heroes_turns()
    with pytest.raises(InputError, match="that is 3 Spaces"):
        stage.type("leader D1")
    stage.type("leader fight")
    with pytest.raises(InputError, match="cannot fight"):
        stage.type("fight b")
    assert (stage.type("leader B2").value("acted"), stage["leader"].mark("turns_used")) == ((), 1)


def test_a_monster_moves_up_to_2_spaces_stops_at_a_hero_and_cannot_leave_one():
    figures = "leader B1", "a acolyte A1", "b acolyte B1"
    assert Stage(*figures).after_the_turn_of("leader").order("activate a").spaces("move") == {"B1", "A2", "B2"}
    assert Stage(*figures).after_the_turn_of("leader").order("activate b").options == ["attack b leader", "done"]


def test_a_fight_is_started_only_against_the_hero_who_has_just_acted():
    stage = Stage("leader G2", "fixer-a A1", "a acolyte A1").after_the_turn_of("leader")
    assert stage.order("activate a").options == ["done"]


def test_one_monster_may_move_while_others_start_the_fight():
    stage = Stage("leader G2", "a acolyte A1", "abomination G2").after_the_turn_of("leader")
    assert stage.order("activate a", "move a B1; attack a leader").question.count == 3


def test_a_reaction_costs_one_token_and_keeping_it_none():
    stage = Stage("leader G2", "a acolyte A1", reactions=3)
    assert stage.after_the_turn_of("leader").order("done").value("reactions") == 3
    assert stage.after_the_turn_of("leader").order("activate a", "move a B1").value("reactions") == 2
    assert stage.question is None


def fought(sin, own, *figures, hero="leader A1", **more):
    stage = Stage(hero, *(figures or ["abomination A1"]), **more).roll(*sin, *own).heroes_turns().type("leader fight")
    assert not stage.dice
    return stage


@pytest.mark.parametrize(("own", "wounds"), [([BLANK] * 3, 2), ([SHIELD, BLANK, BLANK], 1), ([SHIELD] * 3, 0)])
def test_defense_and_shields_cancel_hits(own, wounds):
    assert fought([HIT] * 3, own)["leader"].wounds == wounds


def test_eyes_cancel_corruption_and_corruption_beyond_7_becomes_wounds():
    hero = fought([CORRUPTION] * 3, [EYE, BLANK, BLANK], hero="leader A1 corruption=6")["leader"]
    assert (hero.mark("corruption"), hero.wounds) == (7, 1)


def test_an_exploding_face_is_a_hit_and_another_die():
    assert fought([EXPLODING, BLANK, BLANK, EXPLODING, HIT], [BLANK] * 3)["leader"].wounds == 3 - 1


@pytest.mark.parametrize(("hits", "dies"), [(2, False), (3, True)])
def test_a_monster_dies_to_hits_equal_to_its_defense_and_keeps_no_damage(hits, dies):
    monster = fought([BLANK] * 3, [HIT] * hits + [BLANK] * (3 - hits))["abomination"]
    assert (bool(monster.gone), monster.wounds) == (dies, 0)


def test_monsters_pool_their_dice_and_the_hero_picks_which_die():
    stage = fought([BLANK] * 5, [HIT] * 3, "abomination A1", "a acolyte A1")
    assert stage.options == ["kill abomination", "kill a"]


def test_each_other_hero_in_the_space_adds_a_die():
    assert "Leader's 4 show" in fought([BLANK] * 3, [BLANK] * 4, "abomination A1", "fixer-a A1").told


def test_a_hero_with_range_is_not_hit_back():
    assert fought([], [HIT] * 3, "abomination B1", hero="leader A1 range=1")["abomination"].gone


def test_a_hero_may_take_corruption_for_a_die():
    stage = Stage("leader A1", "a acolyte A1", settings={"corruption_dice": 1}).roll(*[BLANK] * 6).heroes_turns()
    assert "Leader's 4 show" in stage.type("leader fight", "yes").told
    assert stage["leader"].mark("corruption") == 1


def test_a_hero_takes_a_wound_for_each_monster_left_and_dice_for_fire_and_corruption():
    stage = Stage("leader A1", "a acolyte A1", "b acolyte A1", fire=("B1",), corruption=("C1",))
    hero = stage.roll(HIT, CORRUPTION).heroes_turns().type("leader C1")["leader"]
    assert (hero.wounds, hero.mark("corruption")) == (3, 1)


def test_each_eye_cleanses_a_token():
    stage = Stage("leader A1", fire=("A1",), corruption=("A1",)).roll(EYE, BLANK).heroes_turns().type("leader cleanse")
    assert (stage.value("fire"), stage.value("corruption")) == ((), ("A1",))


def test_a_hero_uses_every_city_action_of_a_district_which_nobody_else_then_can():
    figures = "leader C1 wounds=2 corruption=3", "fixer-a C1", "abomination D2"
    stage = Stage(*figures, strikes=("C1",), upgrades=("armor",)).heroes_turns().type("leader city", "armor", "D2")
    hero = stage["leader"]
    assert (hero.wounds, hero.mark("corruption"), hero.mark("extra_turns"), stage.stats("leader")) == (1, 2, 1, (3, 2))
    assert stage["abomination"].gone
    with pytest.raises(InputError, match="a hero has used it"):
        stage.type("end", "fixer city")


def test_an_extra_turn_token_buys_a_third_turn_or_may_be_kept():
    def stage():
        return Stage("leader A1 turns_used=2 extra_turns=1").heroes_turns()

    assert stage().type("pass leader")["leader"].mark("extra_turns") == 0
    assert (kept := stage().type("end")).question is None
    assert kept["leader"].mark("extra_turns") == 1


@pytest.mark.parametrize(("heroes", "deaths"), [(3, 5), (4, 4)])
def test_five_wounds_kill_and_the_sins_win_when_no_replacement_is_left(heroes, deaths):
    stage = Stage(*[f"{hero} A1" for hero in ("leader", "fixer-a", "fixer-b", "shooter-a")[:heroes]]).heroes_turns()
    for _ in range(deaths - 1):
        stage.type(f"wound {stage.world.on_board('heroes')[0].id} 5", "")
        assert len(stage.world.on_board("heroes")) == heroes
    last = stage.world.on_board("heroes")[0].id
    assert not stage.type(f"wound {last} 4").winner
    assert stage.type(f"wound {last}").winner == "sins"


@pytest.mark.parametrize(("sin", "friends", "dice"), [("pride", 0, 3), ("pride", 1, 2), ("lust", 0, 2), ("lust", 1, 3)])
def test_pride_gains_against_a_lone_hero_and_lust_against_a_crowd(sin, friends, dice):
    facts = {"sin.pride.alone": 1, "sin.lust.together": 1}
    stage = Stage("leader A1", "a acolyte A1", *["fixer-a A1"] * friends, sin=(sin,), facts=facts)
    assert stage.heroes_turns().type("leader fight").question.count == dice


def test_sloth_makes_the_second_space_costly():
    stage = Stage("leader A1", sin=("sloth",), facts={"sin.sloth.haste": 2}).heroes_turns().type("leader B1")
    assert stage.question.key == "hero turn"
    assert stage.type("leader C1").question.count == 2


def test_the_acolytes_power_brings_a_dead_acolyte_into_a_fight_once_a_round():
    stage = Stage("leader E1 wounds=1", "abomination E1", acolytes=("doctors",)).heroes_turns().type("leader fight")
    assert stage.order("power").question.count == 3 + 2
    assert stage.roll(*[BLANK] * 8).go_on().type("city")["leader"].wounds == 1
    assert stage.type("end", "leader fight").question.count == 5


def test_one_sin_card_is_played_in_a_turn_and_lasts_for_that_fight():
    facts = {"card.onslaught.effects": [{"do": "stat", "stat": "menace", "by": 4}]}
    stage = Stage("leader A1", "a acolyte A1", hand=("onslaught",) * 2, settings={"sin_cards": True}, facts=facts)
    assert stage.heroes_turns().type("leader fight").order("play onslaught").question.count == 2 + 4
    stage.roll(*[BLANK] * 9).go_on().type("end", "leader fight")
    assert (stage.order("done").question.count, stage.value("hand")) == (2, ("onslaught",))


def chain(*figures, **more):
    return Stage(*figures, settings={"story": "ours"}, level=1, **more).heroes_turns()


def test_in_our_chain_a_monster_guards_an_objective():
    with pytest.raises(InputError, match="a monster is there"):
        chain("leader A1", "a acolyte A1", objectives=("A1",), task=1, to_clear=1).type("leader work")


def test_a_completed_mission_advances_the_track_and_the_last_one_wins():
    stage = chain("leader A1", "a acolyte G2", objectives=("A1",), task=1, to_clear=1).type("leader work")
    assert (stage.value("task"), stage.value("level"), stage.winner) == (2, 2, None)
    assert chain("leader A1", objectives=("A1",), task=3, to_clear=1).type("leader work").winner == "heroes"
