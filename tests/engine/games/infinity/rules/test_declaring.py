"""What is typed or tapped for an order, and for the rest of a team."""

import pytest

from opfor.engine.core import Option
from opfor.engine.games.infinity.rules import core, pools
from opfor.maps.errors import InputError
from opfor.maps.table.parts import apart
from support.infinity import A, Stage

HOUSE = {"box": (20, 30, 26, 36), "height": 2.5}
CAST = {"a1": "fusilier hmg", "a2": "shaolin", "a3": {"weapons": "Shock Mine, Pistol"}, "b3": "zero"}
CAST["a4"] = {"weapons": "MULTI Rifle"}


def scene(*, at_table=False, cast=None):
    figures = "a1 10,40", "a2 23,36.6", "a3 34,40", "a4 15,40", "b1 10,30", "b2 13,30", "b3 34,33 marker=1"
    settings = {"close_calls": False}
    given = {"cast": CAST | (cast or {}), "terrain": [HOUSE], "at_table": at_table, "settings": settings}
    return Stage("annihilation", *figures, **given).run(lambda draft: draft.set(pools.TOKENS[A], 4)).orders()


@pytest.fixture(scope="module")
def question():
    return scene().question


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("a1 12,36", "go a1 12,36"),
        ("  A1   to 12 , 36 ", "go a1 12,36"),
        ("move a1 12/36", "go a1 12,36"),
        ("a1 4 north", "go a1 10,36"),
        ('a1 north 4"', "go a1 10,36"),
        ("a1 2.5 se", "go a1 11.7,41.7"),
        ("a1 3 inches north east", "go a1 12.1,37.9"),
        ("a1 12,36 prone", "go a1 12,36 prone"),
        ("a1 Prone 4 n", "go a1 10,36 prone"),
        ("a1 prone", "go a1 10,40 prone"),
        ("a1 go prone", "go a1 10,40 prone"),
        ("a1 crawl 2 north", "go a1 10,38 crawl"),
        ("a1 12,37 via 12,40", "go a1 12,37 12,40"),
        ("a1 via 12,40 to 12,37", "go a1 12,37 12,40"),
        ("a2 climb 23,35.4", "climb a2 23,35.4"),
        ("climb a2 1.2 north", "climb a2 23,35.4"),
        ("a2 jump 3 north", "jump a2 23,33.6"),
        ("a1 shoot b1", "shoot a1 b1"),
        ("a1 fire at B1", "shoot a1 b1"),
        ("shoot a1 b1 with the heavy machine gun", "shoot a1 b1 hmg"),
        ("a1 shoot b1 HMG b2:1", "shoot a1 b1 hmg b2:1"),
        ("a1 shoot b1 and b2 : 2", "shoot a1 b1 b2:2"),
        ("a1 shoot b1:3 b2:1", "shoot a1 b1 b2:1"),
        ("a1 shoot hmg at b1", "shoot a1 b1 hmg"),
        ("a1 shoot b1 pistol", "shoot a1 b1 pistol"),
        ("a4 shoot b2 multi", "shoot a4 b2 multi-rifle"),
        ("a3 discover b3", "discover a3 b3"),
        ("a2 throw 23,40 smoke", "throw a2 23,40 smoke-grenades"),
        ("a2 throw smoke at 23,40", "throw a2 23,40 smoke-grenades"),
        ("a2 throw smoke 3 south", "throw a2 23,39.6 smoke-grenades"),
        ("a1 dodge", "dodge a1"),
        ("coordinate a1", "coordinate a1"),
        ("END", "end"),
    ],
)
def test_an_order_is_read_however_it_is_typed(question, typed, meant):
    assert question.read(typed).name == meant


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("", "say what"),
        ("a1", "write it as"),
        ("a9 12,36", "a9"),
        ("b1 12,36", "b1|B1"),
        ("a1 60,36", "off the table"),
        ("a1 20 south", "off the table"),
        ("a1 4 nort", "not a direction"),
        ("a1 2 3 north", "one distance"),
        ("a1 10,20", "it has 8"),
        ("a2 23,35.4", "climb or jump"),
        ("a1 climb 10,38", "foot of a wall"),
        ("a2 jump 23,33.6 prone", "cannot go Prone"),
        ("a1 shoot b1 bazooka", "may use: Heavy Machine Gun, Pistol"),
        ("a1 shoot b1 hmg b2:4", "Burst is too small"),
        ("a1 shoot b1 hmg b2:0", "1 to 9 dice"),
        ("a1 shoot b1 b7:1", "b7"),
        ("a1 shoot b1 prone", "does not go with shoot"),
        ("a1 12,36 b2:1", "does not go with move"),
        ("a1 shoot a2", "nobody that it can attack"),
        ("a3 shoot b3", "Discovered first"),
        ("a1 shoot b1 dead", "before you roll"),
        ("a1 12,36; shoot a1 b1", "one skill at a time|does not name"),
        ("a1 throw 10,36", "nothing for that"),
        ("a1 stand", "not Prone"),
        ("face", "write it as"),
        ("a1 face up", "not a facing"),
        ("link", "link a1 a2"),
        ("link a1", "two to five"),
        ("prone", "which|who"),
        ("arrive a7", "a7|waiting"),
    ],
)
def test_a_wrong_order_is_told_why(question, typed, error):
    with pytest.raises(InputError, match=error):
        question.read(typed)


def test_the_second_skill_need_not_name_the_trooper():
    asked = scene().type("a1 3 north").question
    typed = "shoot b1", "dodge", "2 east", "face ne", "prone", ""
    meant = ["shoot a1 b1", "dodge a1", "go a1 12,37", "face a1 NE", "go a1 10,37 prone", "end"]
    assert [asked.read(text).name for text in typed] == meant


def test_a_way_longer_than_the_first_mov_is_both_skills_and_a_named_figure_is_touched():
    assert scene().type("a1 6 north").question.step == core.FIRST
    played = scene().type("put a1 10,34", "a1 to b1")
    assert core.in_contact(played.world, played["a1"], played["b1"])
    assert played.question.read("strike b1").name == "strike a1 b1"


def test_a_prone_trooper_stands_up_where_it_is():
    played = scene().type("set a1.prone yes", "a1 stand up")
    assert (played["a1"].at, core.PRONE in played["a1"].marks) == ("10,40", False)


def test_at_the_table_a_move_that_our_board_denies_is_taken_with_a_warning():
    played = scene(at_table=True).type("a3 34,20")
    assert (played["a3"].at, "Going by the table" in played.told) == ("34,20", True)


# Taps


@pytest.mark.parametrize(
    ("figure", "tapped", "do", "near"),
    [
        ("a1", "10,35.7", "go", "10,36"),
        ("a1", "10,35", "go", "10,35"),
        ("a2", "23,34.8", "climb", "23,35"),
        ("a2", "23,33", "jump", "23,33"),
    ],
)
def test_a_drag_means_the_move_that_gets_there(question, figure, tapped, do, near):
    question.check(option := question.go(figure, tapped))
    assert (option.do, apart(option.args[1], near) < 0.3) == (do, True)


def test_a_drag_onto_an_enemy_ends_in_contact_on_the_near_side():
    asked = scene().type("put a1 10,34").question
    assert apart(asked.go("a1", "10,29.8").args[1], "10,31.1") < 0.2


def test_a_mine_goes_against_the_base_on_the_side_that_was_tapped():
    asked = scene().type("remove b3").question
    (offer,) = (offer for offer in asked.offers("a3") if offer.option.do == "place")
    asked.check(option := asked.aimed(offer.option, "36,40"))
    assert option.args[1] == "35.1,40"


@pytest.mark.parametrize(("tapped", "ends"), [("12,37", "12,37"), ("12,37.7", "12,38")])
def test_a_tapped_move_goes_by_way_of_a_point_and_a_slip_is_measured_along_that_way(question, tapped, ends):
    (offer,) = (offer for offer in question.offers("a1") if offer.aim == "route")
    question.check(option := question.aimed(Option.named(f"{offer.option.name} 12,40"), tapped))
    assert (option.do, apart(option.args[1], ends) < 0.15, option.args[2:]) == ("go", True, ("12,40",))


def test_every_offer_that_needs_no_point_is_legal(question):
    offers = [
        offer for name in question.actors() for offer in question.offers(name) if offer.aim not in ("point", "route")
    ]
    assert {"shoot", "discover", "dodge", "coordinate", "go"} <= {offer.option.do for offer in offers}
    for offer in offers:
        question.check(Option.named(offer.option.name))


def test_the_odds_against_a_marker_tell_nothing_of_what_it_is():
    def offered(armour):
        cast = {
            "a3": {"weapons": "Heavy Flamethrower"},
            "b3": {"arm": armour, "ph": 9 + armour, "skills": "Camouflage"},
        }
        return [offer for offer in scene(cast=cast).question.offers("a3") if offer.target == "b3" and offer.odds]

    assert offered(0) == offered(6) != []


# The rest of a team


def coordinated():
    played = scene(cast={"a2": {}}).type(
        "remove a4", "put a2 14,42", "put a3 7,42", "coordinate a2", "coordinate a3", "a1 3 north"
    )
    assert played.question.step == core.FOLLOW
    return played


@pytest.mark.parametrize(
    ("lines", "places"),
    [
        ([""], ["14,39", "7,39"]),
        (["stay"], ["14,42", "7,42"]),
        (["a2 stay", ""], ["14,42", "7,39"]),
        (["A2 2 east", "move a3 to 7, 40"], ["16,42", "7,40"]),
        (["a3 2 west", "2 east"], ["16,42", "5,42"]),
    ],
)
def test_the_others_are_moved_or_keep_up_or_stay(lines, places):
    played = coordinated().type(*lines)
    assert ([played["a2"].at, played["a3"].at], played.question.step) == (places, core.SECOND)


def test_one_of_the_others_may_end_prone():
    played = coordinated().type("a2 2 east prone", "a3 prone")
    assert [core.PRONE in played[name].marks for name in ("a1", "a2", "a3")] == [False, True, True]


@pytest.mark.parametrize(
    ("typed", "error"),
    [("a1 2 east", "A1"), ("a2 20 north", "cannot go there"), ("a2 shoot b1", "shoot"), ("prone", "which|one move")],
)
def test_a_wrong_move_for_the_others_is_told_why(typed, error):
    with pytest.raises(InputError, match=error):
        coordinated().question.read(typed)
