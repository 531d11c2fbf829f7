"""Dominate, its limits, and the five City Actions as the Sins player uses them."""

import pytest

from opfor.app import play_turn
from opfor.engine.games.others.rules import dominating, summoning
from opfor.maps import InputError
from support.others import BLANK, HIT, Stage
from support.paths import GAME_TESTS

DISPLAY = ("blade", "armor", "toolkit", "relic", "heavy-weapon")


def test_the_books_example_of_dominating_the_amusement_park():
    heroes = "leah leader A1 wounds=3", "thorley bruiser-a F2", "karl shooter-a F2"
    monsters = "apocalypse A1", "abomination B2", "controller dead"
    stage = Stage(*heroes, *monsters, used=("A1",), nests=("B2", "F2"), strikes=("D2",), upgrades=DISPLAY)

    # Leah has finished her turn. The Sins player spends a token, and will Dominate afterwards.
    stage.after_the_turn_of("leah", tokens=2)
    stage.order("activate abomination", "move abomination A1; attack-apart abomination leah")
    assert (stage.value("reactions"), stage["abomination"].at) == (1, "A1")

    # Only the Abomination's 3 dice are rolled, and they kill her.
    assert stage.question.count == 3
    stage.roll(*[HIT] * 3, *[BLANK] * 3).go_on()
    assert stage["leah"].gone
    stage.type("fixer-a")

    # The Opera has been used, so Apocalypse moves 2 Spaces, and Marks the Amusement Park.
    assert stage.spaces("dominate") == {"C1"}
    stage.order("dominate apocalypse C1")
    assert (stage["apocalypse"].at, stage.value("dominated")) == ("C1", ("C1",))

    stage.draw("blade").order("inventory armor")
    assert stage.value("upgrades") == ("blade", "toolkit", "relic", "heavy-weapon", "blade")

    assert stage.spaces("heal") == {"B2"}
    stage.order("heal controller B2")
    assert [figure.at for figure in stage.of_type("controller")] == ["B2"]

    assert stage.order("repent A1").value("corruption") == ("A1",)

    assert stage.order("extra-turn").value("reactions") == 2

    stage.order("orbital-strike D2 F2")
    assert (stage.value("strikes"), stage["thorley"].wounds, stage["karl"].wounds) == (("F2",), 1, 1)

    # Play goes on to the next hero.
    assert stage.question is None


def test_apocalypse_reacts_like_any_monster_and_adds_its_dice():
    stage = Stage("leader B1", "apocalypse A2", "a acolyte B1").after_the_turn_of("leader")
    assert stage.order("activate apocalypse", "move apocalypse B1; attack apocalypse leader").question.count == 3 + 2


def test_it_moves_up_to_2_spaces_and_dominates_only_a_district():
    stage = Stage("leader G2", "apocalypse B2").after_the_turn_of("leader").order("dominate")
    assert stage.spaces("dominate") == {"A1", "C1"}


@pytest.mark.parametrize(("hero", "districts"), [("A1", {"A1"}), ("B1", {"A1"}), ("C1", {"A1", "C1"})])
def test_it_cannot_move_out_of_a_space_with_a_hero_but_may_dominate_there(hero, districts):
    stage = Stage(f"leader {hero}", "apocalypse A1").after_the_turn_of("leader").order("dominate")
    assert stage.spaces("dominate") == districts


@pytest.mark.parametrize("slot", ["used", "dominated"])
def test_it_cannot_dominate_a_district_with_a_heros_token_or_a_mark(slot):
    stage = Stage("leader G2", "apocalypse B1", **{slot: ("C1",)}).after_the_turn_of("leader").order("dominate")
    assert stage.spaces("dominate") == {"A1"}


def test_it_dominates_only_twice_a_round():
    stage = Stage("leader G2", "apocalypse A1", level=1, reactions=4)
    stage.after_the_turn_of("leader").order("dominate", "dominate apocalypse A1", "done", "done")
    stage.after_the_turn_of("leader").order("dominate", "dominate apocalypse C1", "done", "done")
    assert "dominate" not in stage.after_the_turn_of("leader").options
    assert stage.order("done").end_of_round().after_the_turn_of("leader", 1).order("dominate").spaces("dominate") == {
        "A1",
        "C1",
        "E1",
    }


def test_only_apocalypse_dominates():
    stage = Stage("leader G2", "war A1").after_the_turn_of("leader")
    assert "dominate" not in stage.options
    assert stage.order("activate war", "move war C1").question is None


def test_there_is_no_dominate_without_a_reaction():
    assert Stage("leader G2", "apocalypse A1").after_the_turn_of("leader", tokens=0).question is None
    assert Stage("leader G2", "apocalypse A1").after_the_turn_of("leader").order("done").question is None


def test_after_dominating_it_neither_moves_nor_adds_dice_nor_dominates_again():
    stage = Stage("leader A1", "apocalypse A1", "a acolyte B1").after_the_turn_of("leader", tokens=2)
    assert stage.order("dominate", "dominate apocalypse A1", "done").options == ["activate a", "done"]
    assert "move a A1; attack a leader" not in stage.order("activate a").options
    stage.roll(*[BLANK] * (2 + 3)).order("move a A1; attack-apart a leader")
    assert "2 Sin dice" in stage.told
    assert (stage.question, stage.value("reactions")) == (None, 1)


def test_it_dominates_once_for_a_reaction():
    stage = Stage("leader G2", "apocalypse A1", "a acolyte D2").after_the_turn_of("leader")
    assert stage.order("dominate", "dominate apocalypse A1", "done", "activate a", "move a E2").question is None


def test_it_cannot_dominate_after_moving_in_the_reaction():
    stage = Stage("leader G2", "apocalypse A1").after_the_turn_of("leader")
    assert stage.order("activate apocalypse", "move apocalypse C1").question is None


@pytest.mark.parametrize(("attack", "dice", "dominates"), [("attack", 5, False), ("attack-apart", 2, True)])
def test_it_may_dominate_after_a_fight_in_its_space_only_if_it_added_no_dice(attack, dice, dominates):
    stage = Stage("leader A1", "apocalypse A1", "a acolyte A1").roll(*[BLANK] * (dice + 3))
    stage.after_the_turn_of("leader").order("activate a", f"{attack} a leader")
    assert f"{dice} Sin dice" in stage.told
    assert bool(stage.question) == dominates


def test_rolling_in_a_heros_own_fight_does_not_bar_a_dominate():
    stage = Stage("leader A1", "apocalypse A1", reactions=1).roll(*[BLANK] * 6).heroes_turns()
    assert "dominate" in stage.type("leader fight", "end").options


def test_heroes_cannot_use_a_marked_district_until_the_round_ends():
    stage = Stage("leader A1", "apocalypse G1", dominated=("A1",), level=1).heroes_turns()
    with pytest.raises(InputError, match="Marked"):
        stage.type("leader city")
    assert stage.end_of_round().heroes_turns().type("leader city").value("used") == ("A1",)


def in_the_park(*figures, **more):
    stage = Stage("leader G2", "apocalypse C1", *figures, **more).after_the_turn_of("leader")
    return stage.order("dominate", "dominate apocalypse C1")


def verbs(stage):
    return {option.do for option in stage.question.options} - {"done"}


def test_it_may_use_each_action_of_that_district_once_and_no_other():
    stage = in_the_park(nests=("A2",), strikes=("A2",), upgrades=DISPLAY)
    assert verbs(stage) == {"heal", "repent", "extra-turn", "inventory", "orbital-strike"}
    assert verbs(stage.order("repent A1", "extra-turn")) == {"heal", "inventory", "orbital-strike"}
    opera = Stage("leader G2", "apocalypse A1", nests=("A2",)).after_the_turn_of("leader")
    assert verbs(opera.order("dominate", "dominate apocalypse A1")) == {"repent"}


def test_heal_summons_any_dead_monster_but_a_demon_to_an_unblocked_nest():
    stage = in_the_park("abomination A2", "war dead", nests=("A2", "G2"))
    assert [name for name in stage.options if name.startswith("heal")] == ["heal acolyte A2", "heal controller A2"]


def test_a_monster_summoned_before_the_reaction_may_make_it():
    stage = in_the_park(nests=("F2",)).order("heal controller F2", "done")
    assert stage.options == [f"activate {stage.of_type('controller')[0].id}", "done"]


def test_repent_puts_a_corruption_token_on_any_space():
    stage = in_the_park(corruption=("G2",))
    assert len(stage.spaces("repent")) == 14
    assert stage.order("repent G2").value("corruption") == ("G2", "G2")


def test_extra_turn_gives_a_reaction_token_for_a_later_turn_of_this_round_only():
    stage = in_the_park(level=1).order("extra-turn", "done", "done")
    assert (stage.question, stage.value("reactions")) == (None, 1)
    assert stage.end_of_round().value("reactions") == 0


def test_inventory_at_the_table_names_an_upgrade_by_its_place():
    assert "destroy the second Upgrade from the left" in in_the_park(table=True).order("inventory second").told


def test_orbital_strike_moves_up_to_2_spaces_and_wounds_each_hero_there_and_no_monster():
    stage = in_the_park("fixer-a B2 wounds=4", "bruiser-a B2", "shooter-a A2", "a acolyte B2", strikes=("A1",))
    assert stage.spaces("orbital-strike") == {"A1", "B1", "C1", "A2", "B2"}
    stage.order("orbital-strike A1 B2")
    assert stage["fixer-a"].gone
    assert (stage["bruiser-a"].wounds, stage["shooter-a"].wounds, stage["a"].at) == (1, 0, "B2")


def test_the_sins_player_aims_the_orbital_strike_at_the_dying_hero():
    assert play_turn(GAME_TESTS / "others" / "positions" / "the-orbital-strike-that-kills.toml").after.figures["w"].gone


def test_no_dead_monster_is_summoned_at_the_end_of_the_round():
    stage = Stage("leader G2", "apocalypse A1", "controller dead", nests=("A2",), level=1).end_of_round()
    assert (stage.question, len(stage.world.on_board("sins"))) == (None, 1)


def summonable(stage):
    stage.after_the_turn_of("leader").order("dominate", "dominate apocalypse C1")
    return {option.args[0] for option in stage.question.options if option.do == "heal"}


NONE_START_DEAD = {f"type.{kind}.figures": 0 for kind in ("acolyte", "abomination", "controller")}


@pytest.mark.parametrize("kind", ["acolyte", "abomination", "controller", "avatar"])
def test_a_killed_monster_can_be_summoned_however_few_of_its_type_we_counted_on(kind):
    figures = "leader G2", "apocalypse C1", f"x {kind} A2", f"y {kind} A2", f"z {kind} A2"
    stage = Stage(*figures, nests=("B2",), facts=NONE_START_DEAD).heroes_turns().type("kill x y")
    assert summoning.dead(stage.world) == {kind: 2}
    assert summonable(stage) == {kind}
    assert summoning.dead(stage.order(f"heal {kind} B2").world) == {kind: 1}


def test_a_monster_that_was_added_by_mistake_and_removed_is_not_among_the_dead():
    stage = Stage("leader G2", "apocalypse C1", nests=("B2",), facts=NONE_START_DEAD).heroes_turns()
    assert summonable(stage.type("add avatar A2", "remove avatar")) == set()


def test_heal_summons_no_hero_or_demon_whatever_their_count_of_figures():
    facts = NONE_START_DEAD | {f"type.{kind}.figures": 2 for kind in ("hero-leader", "war", "apocalypse")}
    assert summonable(Stage("leader G2", "apocalypse C1", nests=("B2",), facts=facts)) == set()


@pytest.mark.parametrize(
    ("figures", "values", "may"),
    [
        ((), {}, True),
        ((), {"dominates": 2}, False),
        ((), {"used": ("A1",)}, True),
        (("fixer-a A1",), {"used": ("A1",)}, False),
        ((), {"used": ("A1", "C1")}, False),
    ],
)
def test_it_may_keep_out_of_a_fight_only_if_a_dominate_could_follow(figures, values, may):
    stage = Stage("leader A1", "apocalypse A1", *figures, acted=("leader",), **values)
    assert dominating.may_hold_back(stage.world) is may
