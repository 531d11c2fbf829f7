"""Buying a force, setting it out and bringing it in. Expected values are from the SNAFU book's Choosing Your Forces."""

import pytest

from opfor.engine import find_mission
from opfor.engine.core.events import Placed
from opfor.engine.core.rules import TURN_START
from opfor.engine.games.incursion.rules.two_player.deploying import reinforce
from opfor.engine.games.incursion.rules.two_player.mustering import completed
from opfor.maps import InputError
from support.regular import Stage

NAMED = {"slugger", "gretel", "ilsa", "hans", "paddy-mayne", "zip-kelly", "gracie"}


def allies(**options):
    return Stage("exfiltration", **options).set_up()


def germans(**options):
    return allies(**options).type("5 grunts")


def file_with(**muster):
    mission = find_mission("incursion/exfiltration")
    return completed({"muster": {"allies": muster, "germans": {"rp": 3}}}, mission.game.data)


@pytest.mark.parametrize(
    ("question", "line", "error"),
    [
        (allies, "grunt commando", "all Lucky Seventh or all MI-13"),
        (allies, "6 grunts", "18 RP, and you have 15"),
        (allies, "drohne", "unknown type"),
        (allies, "grunt 5", "number before its model"),
        (germans, "2 drohnes", "needs Sturmzombies"),
        (germans, "2 zombies, drohne", "groups of 3"),
    ],
)
def test_a_force_that_breaks_a_rule_is_refused_with_the_reason(question, line, error):
    with pytest.raises(InputError, match=error):
        question().type(line)


@pytest.mark.parametrize("kind", sorted(NAMED | {"ape-sarge", "corporal", "panzeraffe"}))
def test_a_named_character_the_sarge_the_corporal_and_the_panzeraffe_have_a_limit_of_one(kind):
    data = find_mission("incursion/exfiltration").data
    assert (data[f"type.{kind}.limit"], data.under(f"type.{kind}").get("named", False)) == (1, kind in NAMED)


def test_a_limit_is_enforced():
    with pytest.raises(InputError, match="limit for Corporal is 1"):
        allies().type("2 corporals")


def test_barring_named_characters_leaves_the_sarge_and_the_corporal():
    roster = set(file_with(rp=14, named=False)["roster"])
    assert ({"ape-sarge", "corporal"} <= roster, roster & NAMED) == (True, {"gretel", "ilsa", "hans"})


@pytest.mark.parametrize(
    ("question", "line", "kinds"),
    [
        (allies, "Paddy Mayne, gut gunner and 2 commandos", "paddy-mayne gut-gunner commando commando"),
        (allies, "zip kelly 2 x gut-gunners", "zip-kelly gut-gunner gut-gunner"),
        (allies, "slugger murphy, 2 bazooka apes", "slugger bazooka-ape bazooka-ape"),
        (germans, "3 zombies, Hans the Hunter, bomber", "sturmzombie sturmzombie sturmzombie hans bomberzombie"),
    ],
)
def test_a_force_is_typed_as_it_is_spoken(question, line, kinds):
    assert question().question.read(line).args == tuple(kinds.split())


@pytest.mark.parametrize("question", [allies, germans])
def test_every_force_on_offer_would_be_accepted_if_it_were_typed(question):
    asked = question().question
    for option in asked.options:
        assert asked.read(" ".join(reversed(option.args))).args == option.args[::-1]


@pytest.mark.parametrize(("rp", "cp", "hand"), [(11, 5, 2), (12, 6, 2), (16, 7, 3), (24, 9, 4)])
def test_cp_and_the_hand_go_by_rp_as_the_books_missions_show(rp, cp, hand):
    rules = file_with(rp=rp)["rules"]
    assert (rules["printed"]["allies_cp"], rules["public"]["allies_hand"]) == (cp, hand)


def test_cp_at_a_level_that_the_book_does_not_show_are_a_stand_in():
    assert "allies_cp" in file_with(rp=15)["rules"]["stand-in"]


@pytest.mark.parametrize(("gretel", "cp"), [("B2", 10), ("dead", 6)])
def test_leftover_cp_are_lost_and_gretel_adds_4_while_she_lives(gretel, cp):
    assert Stage("exfiltration", f"g gretel {gretel} E", enemy_cp=3).moment(TURN_START).value("enemy-cp") == cp


@pytest.mark.parametrize(
    ("line", "takers"), [("", []), ("bait", []), ("flashbangs", [1, 2]), ("flash", [1, 2]), ("flash c2", [2])]
)
def test_flashbangs_take_the_place_of_bait_model_by_model(line, takers):
    stage = allies().type("2 commandos", line)
    for number, commando in enumerate(stage.of_type("commando"), 1):
        kit = [bool(stage.world.base(commando, stat)) for stat in ("flashbangs", "bait")]
        assert kit == [number in takers, number not in takers]


def test_a_picket_is_moved_and_turned_but_only_to_a_free_square_of_its_zone():
    stage = germans().type("3 zombies", "yes")
    assert stage.type("picket-1 N4 W")["picket-1"].pose == "N4, facing W"
    assert stage.type("n4 e")["picket-1"].pose == "N4, facing E"
    for line, error in ("picket-2 N4", "N4 is taken"), ("picket-2 B2", "starts in the picket zone"):
        with pytest.raises(InputError, match=error):
            stage.type(line)


def test_each_model_is_given_its_entry_and_enters_only_there():
    stage = germans().type("3 zombies, drohne", "no").run(reinforce, "germans").type("2 1 1 1")
    assert [figure.entry for figure in stage.world.in_play("germans")] == ["entry-2", *["entry-1"] * 3]
    assert "not where it is waiting" in stage.refusal("drohne-1", "enter", stage.world.place("entry-1")[0])


def test_entries_that_are_counted_out_say_which_model_goes_where():
    stage = germans().type("3 zombies, drohne", "no").run(reinforce, "germans")
    drohne_1, drohne_2, zombie_1, zombie_2 = (name for name, *_ in stage.question.tally.items)
    with pytest.raises(InputError, match="Drohne 1 needs 1 entry, not 2"):
        stage.type(f"deploy {drohne_1} {drohne_2} {zombie_1} {zombie_1}")
    stage.type(f"deploy {drohne_2} {zombie_1} {zombie_1} {zombie_2}")
    assert [figure.entry[-1] for figure in stage.world.in_play("germans")] == list("2112")


def test_arrivals_stop_at_the_miniatures_in_the_box():
    stage = Stage("exfiltration", "z sturmzombie B2 E", zombies=6, facts={"type.sturmzombie.miniatures": 4})
    assert len(stage.run(reinforce, "germans").type("1").of_type("sturmzombie")) == 4


def test_a_model_that_is_removed_while_its_entry_is_chosen_is_given_none():
    stage = germans().type("drohne 3 zombies", "no").run(reinforce, "germans").type("remove drohne-1", "1")
    assert "drohne-1" not in [placed.figure for placed in stage.all(Placed)]


def test_a_model_that_is_marked_prone_before_it_enters_may_stand():
    assert Stage("exfiltration", "z sturmzombie entry-1 N prone=1").refusal("z", "stand") is None
