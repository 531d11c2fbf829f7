from collections import Counter

import pytest

from opfor.engine import find_mission
from opfor.engine.core.events import Attacked
from opfor.engine.core.world import IN_PLAY, MAP
from opfor.engine.games.incursion.missions.zombie_country import MARKERS
from opfor.engine.games.incursion.rules.core import REINFORCEMENTS
from opfor.engine.games.incursion.rules.deck import DECK
from support.stage import Stage

ROOMS = ("room-1", "room-2", "room-3")
QUIET = {"rules.arrivals": 0}


def scene(*figures, facts=QUIET, **values):
    values = {"unexplored": ROOMS, "markers": tuple("12345678"), "first-flip": 0} | values
    return Stage("zombie", None, figures, values=values, facts=facts)


def open_room(marker, *faces, pose="E4 N", **values):
    return scene(f"grunt-1 ape-grunt {pose}", **values).players_phase().draw(marker).roll(*faces).type("open")


def test_the_deck_is_the_books_24_cards():
    data = find_mission("zombie").data
    held = Counter({card: copies for card, copies in data.under("deck").items() if data[f"card.{card}.held"]})
    assert sum(data.under("deck").values()) == 24
    assert held == {"wild-weasel": 1, "medic-kit": 1, "pour-it-on": 1, "lucky-devil": 2}


def test_each_map_has_the_three_printed_room_sizes_and_map_one_has_two_impassable_panels():
    first, second = find_mission("zombie").boards
    assert [sorted(len(board.places[room]) for room in ROOMS) for board in (first, second)] == [[6, 9, 15]] * 2
    assert len(first.places["gcp"]) == 2
    assert not first.sees("H8", "J8")
    assert first.route("H8", "J8").cost == 4


def test_two_grunts_start_with_four_cp_and_three_zombies_roll_for_their_entries():
    stage = Stage("zombie").next_turn().roll(1, 2, 3, 6).type("roll")
    assert (len(stage.of_type("ape-grunt")), stage.value("cp")) == (2, 4)
    assert [zombie.entry for zombie in stage.of_type("sturmzombie")] == ["entry-1", "entry-2", "entry-3"]


def test_two_cards_are_flipped_from_the_turn_after_the_allies_enter():
    stage = Stage("zombie", facts=QUIET).next_turn().type("first", "end")
    stage.roll(1).next_turn().type("g1 B8", "end")
    assert len(stage.world[DECK.left]) == 24
    assert len(stage.draw("medic-kit", "wild-weasel").next_turn().world[DECK.left]) == 22


@pytest.mark.parametrize(
    ("marker", "placed", "due"),
    [
        ("1", ["drohne"], ()),
        ("2", ["sturmzombie"] * 4, ()),
        *((marker, ["bomberzombie", "sturmzombie", "sturmzombie"], ()) for marker in "34"),
        *((marker, ["sturmzombie"] * 2, ("blitzhund",)) for marker in "56"),
        ("7", ["ape-grunt"], ()),
        ("8", [], ()),
    ],
)
def test_a_marker_fills_its_room_and_scores_a_point(marker, placed, due):
    stage = open_room(marker, 1, 2, 3, 4)
    assert [figure.type for figure in stage.world.on_board()[1:]] == placed
    assert (stage.value("due"), stage.value("explored"), stage.value("unexplored")) == (due, 1, ROOMS[1:])
    assert marker not in stage.world[MARKERS.left]


def test_a_two_by_three_room_is_numbered_in_rows_and_a_taken_square_is_rerolled():
    assert [(z.at, z.facing) for z in open_room("5", 3, 3, 4).of_type("sturmzombie")] == [("F2", "S"), ("D3", "E")]


def test_a_three_by_three_room_takes_a_die_for_each_axis():
    assert [z.at for z in open_room("5", 2, 5, 4, 3, pose="E12 S").of_type("sturmzombie")] == ["D15", "E14"]


def test_a_three_by_five_room_rerolls_a_six_on_its_long_axis():
    assert [z.at for z in open_room("5", 6, 5, 1, 2, 6, pose="Q5 N").of_type("sturmzombie")] == ["S2", "P4"]


def test_the_drohne_in_a_room_reacts_to_the_next_action_but_not_to_the_door():
    stage = open_room("1", 2)
    assert not stage.all(Attacked)
    assert stage.roll(1, 2).type("turn W").all(Attacked)[0].reaction


def test_the_rescued_grunt_may_spend_his_ap_at_once_and_adds_no_cp():
    stage = open_room("7", 1)
    assert [option.name for option in stage.type("done").question.options] == ["activate grunt-2", "end"]
    stage.type("end").next_turn().type("first")
    assert (stage.value("cp"), len([o for o in stage.question.options if o.do == "activate"])) == (4, 2)


def test_the_blitzhund_enters_by_a_random_entry_next_turn():
    stage = open_room("6", 1, 2).type("end").roll(5).moment(REINFORCEMENTS)
    assert [hound.entry for hound in stage.of_type("blitzhund")] == ["entry-3"]


def test_a_door_reported_open_explores_the_room_too():
    assert scene("grunt-1 ape-grunt E4 N").players_phase().draw("8").type("door E3 E4 open").value("explored") == 1


@pytest.mark.parametrize(
    ("index", "turn", "drohnes"), [(0, 10, 0), (0, 11, 1), (1, 11, 0), (1, 20, 0), (1, 21, 1), (1, 25, 1)]
)
def test_one_drohne_enters_each_map_by_the_exit_on_time(index, turn, drohnes):
    stage = scene("grunt-1 ape-grunt start E", map=index, turn=turn).moment(REINFORCEMENTS).moment(REINFORCEMENTS)
    assert [drohne.entry for drohne in stage.of_type("drohne")] == ["exit"] * drohnes


def test_the_board_is_turned_over_when_the_last_trooper_leaves_map_one():
    figures = "grunt-1 ape-grunt U8 E wounds=1", "grunt-2 ape-grunt T8 E", "z1 sturmzombie K1 S"
    stage = scene(*figures, hand=("medic-kit",), explored=2).with_deck()
    stage.run(lambda draft: draft.set(IN_PLAY, (("minor-injury", "grunt-2", True),))).players_phase().type("exit g1")
    assert stage.world[MAP] == 0
    stage.type("exit g2")
    assert [(f.id, f.entry, f.wounds) for f in stage.world.in_play()] == [
        ("grunt-1", "start", 1),
        ("grunt-2", "start", 0),
    ]
    assert (stage.world[MAP], stage.world[IN_PLAY], len(stage.world[DECK.left])) == (1, (), 23)
    assert (stage.value("unexplored"), stage.value("explored"), stage.question) == (ROOMS, 2, None)


def test_map_one_also_ends_when_the_last_trooper_on_it_dies():
    stage = scene("grunt-1 ape-grunt exited E", "grunt-2 ape-grunt T8 E dp=1 fortitude=5", "z1 sturmzombie S8 E")
    assert [figure.id for figure in stage.roll(6).opponents_phase().world.in_play()] == ["grunt-1"]


@pytest.mark.parametrize(
    ("rooms", "other", "winner"), [(4, "dead", "allies"), (3, "exited", "allies"), (3, "dead", "germans")]
)
def test_five_points_and_a_trooper_out_win(rooms, other, winner):
    stage = scene("grunt-1 ape-grunt Q1 N", f"grunt-2 ape-grunt {other} N", map=1, explored=rooms)
    assert stage.players_phase().type("exit").world.result.winner == winner


def test_six_rooms_do_not_win_with_nobody_out():
    assert (
        scene("grunt-1 ape-grunt Q1 N", map=1, explored=6).players_phase().type("kill g1").world.result.winner
        == "germans"
    )
