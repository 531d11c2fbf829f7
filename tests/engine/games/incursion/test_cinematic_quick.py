"""The six cinematic missions in quick play. Expected values are the book's."""

from collections import Counter

import pytest

from opfor.ai.playbook import card_trees, standard_policy
from opfor.app.service.printed_cards import card_set
from opfor.engine import find_mission
from opfor.engine.core.world import IN_PLAY
from support.quick import Quick

MISSIONS = "zombie-country", "unstoppable", "sisterly-love", "killing-jar", "no-more-noise", "guns-of-gibraltar"


def game(name, flips=0, **options):
    """A quick game, by default with no event cards."""
    quick = Quick(f"incursion/{name}", **options)
    return quick if flips is None else corrected(quick, f"set flips {flips}")


def corrected(quick, line):
    quick.session.correct(line)
    return quick


def at(quick, key):
    return quick.until(lambda question: question.key == key)


def lines(quick, title):
    """The lines of the latest card whose title has this in it."""
    return [line for line, _, _ in card(quick, title).lines]


def card(quick, title):
    return [card for card in quick.cards if title in card.title][-1]


def waiting(quick):
    return Counter(figure.entry for figure in quick.world.in_play("germans") if not figure.at)


def offered(quick):
    return {option.do for option in quick.question.options}


def winner(quick):
    return quick.world.result and quick.world.result.winner


@pytest.mark.parametrize("name", MISSIONS)
def test_the_cards_are_the_printed_trees(name):
    mission = find_mission(f"incursion/{name}")
    cards, standard = card_trees(mission, mission.info.opponent), standard_policy(mission, mission.info.opponent)
    assert (cards.trees, cards.order) == (standard.trees, standard.order)
    assert all("printed" in [source for _, _, source in card.lines] for card in card_set(mission).cards)


@pytest.mark.parametrize("name", MISSIONS)
def test_with_stand_ins_the_first_card_comes_within_seven_inputs(name):
    quick, inputs = game(name, flips=None, stand_ins=False), 0
    while not quick.cards:
        question = quick.question
        quick.session.answer(
            question.read("all") if question.kind == "sheet" else question.default or question.options[0]
        )
        inputs += 1
    assert inputs <= 7


# Initiative and cards


@pytest.mark.parametrize(
    ("name", "face", "asked", "first"),
    [
        ("guns-of-gibraltar", 3, None, "Allies"),
        ("guns-of-gibraltar", 4, "Does a Drohne see", "Germans"),
        ("guns-of-gibraltar", 5, "Does any enemy see", "Germans"),
        ("guns-of-gibraltar", 6, None, "Germans"),
        ("no-more-noise", 5, None, "Allies"),
    ],
)
def test_sight_is_asked_about_only_when_the_roll_turns_on_it(name, face, asked, first):
    quick = at(corrected(game(name).my_phase(), "set real other-rolls"), "reports").type("end")
    quick.until(lambda question: question.key == "initiative").type(str(face))
    assert (quick.question.key == "sight") == bool(asked)
    if asked:
        assert asked in quick.question.prompt
        quick.type("yes")
    assert f"rolled {face}, so the {first} go first" in quick.story.rpartition("Turn 2")[2]


def flipping(name, **options):
    """A game in its second turn, which is about to flip one card from the real deck."""
    quick = corrected(game(name, real=("cards",), **options).my_phase(), "set flips 1")
    return quick.until(lambda question: question.kind == "cards")


@pytest.mark.parametrize(
    ("name", "rule"),
    [("unstoppable", "closest to the GCP"), ("killing-jar", "to the right"), ("guns-of-gibraltar", "to a Drohne")],
)
def test_the_player_says_whom_a_card_hits_and_it_passes_over_him_next_time(name, rule):
    quick = flipping(name).type("minor injury")
    assert rule in quick.question.prompt
    assert quick.type("grunt-1").world[IN_PLAY] == (("minor-injury", "grunt-1", True),)
    quick.until(lambda question: question.kind == "cards").type("minor injury")
    assert {"grunt-1", "sarge", "cancel"} & offered(quick) == {"sarge", "cancel"}


def test_a_real_brainwurst_brings_as_many_as_the_player_says():
    quick = at(flipping("unstoppable", stand_ins=False).type("brainwurst"), "brings").type("3")
    quick.until(lambda _: waiting(quick))
    assert waiting(quick).total() == 6 + 3 + 1  # the last is the Mark V


def test_a_real_rackley_card_may_turn_a_trooper():
    quick = at(flipping("guns-of-gibraltar", stand_ins=False).type("rackley"), "target:rackley-hated-his-mask")
    before = len(quick.world.in_play("germans"))
    quick.type("grunt-2", "yes")
    assert (quick.world.figures["grunt-2"].gone, len(quick.world.in_play("germans"))) == ("dead", before + 1)


def test_a_card_in_play_is_named_on_the_behaviour_card_of_those_it_is_for():
    quick = flipping("guns-of-gibraltar").type("boosted pinger").until(lambda question: question.kind == "cards")
    assert ["Boosted Pinger" in " ".join(card(quick, kind).notes) for kind in ("Sturmzombie", "Drohne")] == [
        True,
        False,
    ]


# Zombie Country


@pytest.mark.parametrize(
    ("marker", "found"),
    [("1", {"drohne": 1}), ("2", {"sturmzombie": 4}), ("3", {"bomberzombie": 1, "sturmzombie": 2}), ("8", {})],
)
def test_an_opened_room_holds_what_its_marker_says(marker, found):
    quick = game("zombie-country", real=("cards",)).my_phase()
    before = set(quick.world.figures)
    quick.type("open", marker)
    assert Counter(f.type for f in quick.world.in_play() if f.id not in before) == found


@pytest.mark.parametrize(("rooms", "side"), [(3, "allies"), (2, "germans")])
def test_five_points_win_zombie_country(rooms, side):
    quick = game("zombie-country", real=("cards",)).my_phase()
    for marker in "234"[:rooms]:
        quick.type("open", marker)
    quick.type("exit grunt 1", "exit grunt 2").my_phase(2)
    assert "Map 2" in quick.story
    assert winner(quick.type("exit grunt 1", "exit grunt 2")) == side


def test_a_drohne_comes_by_the_exit_on_turn_11():
    quick = corrected(game("zombie-country").my_phase(), "set turn 10").my_phase(11).my_phase(12)
    assert quick.story.count("Drohne at the Allied exit") == 1
    assert "the Drohne sentry point" in lines(quick, "Drohne")[-1]


# Unstoppable


def test_the_mark_v_comes_on_turn_2_goes_first_and_rolls_for_ap():
    quick = game("unstoppable")
    quick.until(lambda _: quick.world.turn == 3)
    assert [card.title.split(",")[0] for card in quick.cards] == [
        "6 x Sturmzombie",
        "Blitzhund Mark V",
        "12 x Sturmzombie",
    ]
    rolled = quick.story.partition("The Mark V rolls ")[2][0]
    assert f"plus {rolled}." in " ".join(card(quick, "Mark V").notes)
    assert "Failing that" not in " ".join(lines(quick, "Mark V"))


def test_bullets_only_knock_the_mark_v_down():
    quick = game("unstoppable").my_phase(3).type("kill blitzhund")
    assert "prone" in quick.story.splitlines()[-1]
    assert [figure.type for figure in quick.world.in_play()].count("blitzhund-mk5") == 1


@pytest.mark.parametrize(
    ("turn", "answers", "side"), [(3, ["yes"], "allies"), (3, ["no"], "germans"), (1, [], "germans")]
)
def test_the_gcp_must_be_destroyed_with_the_mark_v_in_the_room(turn, answers, side):
    assert winner(game("unstoppable").my_phase(turn).type("wreck", *answers)) == side


# Sisterly Love


def test_six_turns_of_work_kill_gretel():
    quick = at(game("sisterly-love"), "work").type("no").until(lambda _: False)
    assert (winner(quick), quick.world.turn) == ("allies", 7)


def test_both_sisters_out_win():
    quick = game("sisterly-love").my_phase().type("exit gretel")
    assert (winner(quick), "out" in offered(quick)) == (None, False)
    assert winner(quick.type("exit ilsa")) == "germans"


def next_allied_phase(quick):
    """Play on through the Allies' next cards, and return who rolled for extra AP."""
    told = len(quick.story)
    quick.until(lambda _: quick.cards and "Grunt 4" in quick.cards[-1].title)
    return [line.partition(" rolls")[0] for line in quick.story[told:].splitlines() if line.endswith("extra AP.")]


@pytest.mark.parametrize(
    ("reports", "rolling", "last_line"),
    [
        ([], ["Sarge", "Grunt 4"], "Stay put."),
        (["fires"], ["Sarge", "Grunt 1", "Grunt 4"], "Stay put."),
        (["attacked"], ["Sarge", "Grunt 1", "Grunt 4"], "toward the bomb room"),
        (["kill grunt 1"], ["Sarge", "Grunt 4"], "toward the bomb room"),
        (["out"], ["Sarge", "Grunt 1", "Grunt 2", "Grunt 3", "Grunt 4"], "the closer of Gretel and Ilsa"),
    ],
)
def test_the_grunts_orders_follow_the_reports(reports, rolling, last_line):
    quick = game("sisterly-love").my_phase().type(*reports)
    assert next_allied_phase(quick) == rolling
    assert last_line in " ".join(lines(quick, "Grunt 2"))
    assert ("Bangalore" in " ".join(lines(quick, "Grunt 2"))) == (reports == ["kill grunt 1"])
    assert (quick.type("done").question.key == "work") == (reports != ["out"])


def test_like_zombies_are_offered_once_as_a_cards_target():
    quick = at(flipping("sisterly-love").type("lucky devil"), "bid")
    assert [option.args[1].split("-")[0] for option in quick.question.options[1:]] == ["gretel", "ilsa", "sturmzombie"]


# The Killing Jar


def test_zombies_come_by_the_printed_entries_and_then_by_the_nearest():
    quick = game("killing-jar").my_phase(3)
    assert "2 Sturmzombies at entry A; 3 Sturmzombies at entry B; 2 Sturmzombies at entry C" in quick.story
    assert "3 Sturmzombies at the nearest entry; 2 Sturmzombies at the second nearest; 2 Sturm" in quick.story


def test_the_gas_gains_a_die_each_turn_until_a_trooper_gets_clear():
    quick = at(game("killing-jar"), "gas").type("gas sarge", "gas grunt 1", "done")
    assert "(Sarge suffers 2, Grunt 1 suffers 2)" in at(quick, "gas").question.prompt
    assert "(Sarge suffers 3)" in at(quick.type("gas sarge", "done"), "gas").question.prompt
    assert 3 <= quick.world.values["gas"] <= 9


def test_only_the_gas_raises_the_dead():
    quick = at(game("killing-jar").my_phase().type("kill grunt 1"), "gas")
    assert len(quick.world.in_play("germans")) == 7
    assert len(quick.type("kill grunt 2").world.in_play("germans")) == 8
    assert winner(quick.type("kill grunt 3")) == "germans"


@pytest.mark.parametrize(
    ("reports", "inside", "side"),
    [(["generator", "sealed"], "yes", "allies"), (["sealed"], "yes", None), (["generator", "sealed"], "no", "germans")],
)
def test_two_men_must_be_sealed_in_with_the_generator_on(reports, inside, side):
    assert winner(at(game("killing-jar").my_phase().type(*reports), "inside").type(inside)) == side


# No More Noise


def test_sixteen_quiet_kills_win():
    quick = game("no-more-noise", flips=None, real=("cards",))
    quick.type("battle rage", "lucky devil", "crushing blow").my_phase().type("kill 15 zombies")
    assert (winner(quick), "exit" in offered(quick)) == (None, False)
    assert winner(quick.type("kill zombie")) == "allies"


def test_the_card_gives_the_range_of_smell():
    quick = corrected(game("no-more-noise").my_phase(2), "set real other-rolls")
    quick.until(lambda question: question.key.startswith("the range of smell")).type("4")
    assert "within 6 squares" in " ".join(card(quick, "Sturmzombie").notes)


def test_noise_brings_six_a_turn_and_leaves_only_a_moral_victory():
    quick = game("no-more-noise").my_phase()
    zombies = len(quick.world.in_play("germans"))
    quick.type("noise", f"kill {zombies} zombies").my_phase(2)
    assert len(quick.world.in_play("germans")) == 6
    quick.type("exit corporal", *(f"kill commando {number}" for number in "123"))
    assert (winner(quick), "moral victory" in quick.world.result.why) == ("germans", True)


# The Guns of Gibraltar


def test_both_drohnes_must_die_by_the_end_of_turn_9():
    quick = corrected(game("guns-of-gibraltar").my_phase(), "set turn 8").my_phase(9).type("kill drohne")
    assert winner(quick.type("kill drohne")) == "allies"
    quick.session.undo()
    assert (winner(quick.until(lambda _: False)), quick.world.turn) == ("germans", 9)


def test_zombies_go_before_drohnes_which_fire_until_they_overload():
    quick = game("guns-of-gibraltar")
    quick.until(lambda _: quick.world.turn == 2)
    assert [card.title.split(",")[0] for card in quick.cards] == ["6 x Sturmzombie", "2 x Drohne"]
    assert "overloads" in " ".join(card(quick, "Drohne").notes)
