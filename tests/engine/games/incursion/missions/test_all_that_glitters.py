import pytest

from opfor.engine.core.rules import TURN_START
from opfor.engine.core.world import Result
from opfor.engine.games.incursion.rules.core import REINFORCEMENTS
from opfor.engine.games.incursion.rules.two_player.turns import MAINTENANCE_END, play_turn
from support.regular import Stage

SEVENTH, MI_13 = "lucky-seventh", "mi-13"
GRUNT, COMMANDO = "a1 ape-grunt L6 E", "c1 commando X7 E"


def stage(*figures, **values):
    return Stage("all-that-glitters", *figures, **{"unsearched": ("G2", "O2", "L6", "H12", "P12")} | values)


def sides_of_zombies(scene):
    return [zombie.side for zombie in scene.of_type("sturmzombie")]


def test_the_forces_are_10_and_12_rp_with_no_named_character():
    scene = stage(unsearched=()).set_up()
    first, second = scene.question.budget, scene.type("3 grunt").question.budget
    assert (first.rp, second.rp, len(scene.value("unsearched"))) == (10, 12, 5)
    assert set(first.types) == {"ape-grunt", "ape-sarge", "hmg-ape", "ape-blazer", "bazooka-ape"}
    assert set(second.types) == {"commando", "corporal", "gut-gunner", "grenadier"}


def test_the_sides_have_3_and_4_cp():
    scene = stage(GRUNT, COMMANDO).moment(TURN_START)
    assert (scene.value("cp"), scene.value("enemy-cp")) == (3, 4)


def test_only_the_lucky_seventh_has_allied_intelligence_and_a_tied_bid_is_rolled_off():
    rosters = (SEVENTH, SEVENTH), (MI_13, MI_13)
    scene = stage(GRUNT, COMMANDO, rosters=rosters).draw(*["medic-kit", "extra-ammo"] * 2).run(play_turn)
    assert "first" not in scene.options
    assert "first" in scene.type("0").options
    assert scene.roll(3, 3, 2, 5).type("0").world.values["first"] == MI_13


# The markers


@pytest.mark.parametrize("marker", "123")
def test_a_search_costs_2_ap_and_markers_1_to_3_are_gold(marker):
    scene = stage(GRUNT, COMMANDO).draw(marker).phase().type("search a1")
    assert (scene["a1"].mark("spent"), scene["a1"].mark("gold")) == (2, 1)
    assert scene.refusal("a1", "search") == "it is not on a face-down marker"


def test_a_marker_is_drawn_from_those_still_face_down():
    assert stage(GRUNT, COMMANDO, turned=("1", "4")).phase().type("search a1").question.pool == ["2", "3", "5"]


@pytest.mark.parametrize(("face", "wounds"), [(4, 0), (5, 1)])
def test_marker_4_rolls_one_damage_die_against_the_searcher(face, wounds):
    scene = stage(f"{GRUNT} fortitude=5", COMMANDO).draw("4").roll(face).phase().type("search a1")
    assert (scene["a1"].wounds, scene["a1"].mark("gold"), scene.question.kind) == (wounds, 0, "orders")


def test_marker_5_gives_the_opponent_two_zombies_two_squares_away():
    scene = stage("a1 ape-grunt H12 E", COMMANDO).draw("5").phase().type("search a1")
    assert (scene.question.side, scene.options) == (MI_13, ["G11", "H10", "I11"])
    zombies = scene.type("H10", "G11").of_type("sturmzombie")
    assert [(zombie.at, zombie.side) for zombie in zombies] == [("H10", MI_13), ("G11", MI_13)]


def test_an_ambusher_with_no_room_stands_further_off():
    crowd = (f"z{square} sturmzombie {square} S" for square in ("G11", "H10", "I11"))
    scene = stage("a1 ape-grunt H12 E", COMMANDO, *crowd).draw("5").phase().type("search a1")
    assert scene.options == ["F11", "G10", "I10", "J11"]


def test_gold_is_passed_to_an_adjacent_model_and_falls_where_its_carrier_dies():
    scene = stage(f"{GRUNT} gold=2", "a2 ape-grunt L5 S gold=1", "a3 ape-grunt L3 S", COMMANDO).phase()
    assert "not adjacent" in scene.refusal("a1", "pass", "a3")
    assert scene.type("pass a1 a2", "kill a2").value("gold") == ("L5", "L5")
    assert scene["a1"].mark("gold") == 1


def test_zombies_and_models_that_are_knocked_down_handle_no_gold():
    figures = "z1 sturmzombie L6 E yours=1", "a1 ape-grunt G2 N knocked_down=1", "a2 ape-grunt L5 S gold=1", COMMANDO
    scene = stage(*figures, gold=("L6", "G2")).phase().type("set cp 3")
    assert {scene.refusal("z1", do) for do in ("search", "pickup", "exit")} == {"it is only a Sturmzombie"}
    assert {scene.refusal("a1", do) for do in ("search", "pickup")} == {"it must stand up first"}
    assert scene.refusal("a2", "pass", "z1") == "a Sturmzombie cannot carry gold"


# The Zombie Menace


@pytest.mark.parametrize(("turn", "entries"), [(1, []), (2, ["entry-1", "entry-1", "entry-2"])])
def test_three_zombies_roll_for_their_entries_from_turn_2(turn, entries):
    scene = stage(GRUNT, COMMANDO, turn=turn).roll(1, 3, 4).moment(REINFORCEMENTS)
    assert [zombie.entry for zombie in scene.of_type("sturmzombie")] == entries


def test_a_zombie_goes_to_the_side_that_is_further_from_it_counting_no_diagonals():
    # z1 is 3 squares from the Commando, and two diagonals, so 4, from the Grunt.
    figures = "a1 ape-grunt A1 E", "c1 commando F3 W", "z1 sturmzombie C3 N", "z2 sturmzombie B1 N"
    scene = stage(*figures, board="...... ...... ......").moment(MAINTENANCE_END)
    assert sides_of_zombies(scene) == [SEVENTH, MI_13]


def test_distance_is_counted_up_down_and_across_whatever_the_walls():
    figures = "a1 ape-grunt A1 E", "c1 commando E3 W", "z1 sturmzombie A3 N"
    assert sides_of_zombies(stage(*figures, board="..... ####. .....").moment(MAINTENANCE_END)) == [MI_13]


def test_three_zombies_arrive_however_many_are_in_play():
    crowd = (f"z{column} sturmzombie {column}3 S" for column in "CDEFGHIJKLMN")
    assert len(stage(GRUNT, COMMANDO, *crowd, turn=9).roll(1, 3, 4).moment(REINFORCEMENTS).of_type("sturmzombie")) == 15


def test_a_zombie_that_the_player_adds_is_not_given_to_a_side_in_silence():
    assert "goes to the Lucky Seventh. If not" in stage(GRUNT, COMMANDO).phase().type("add sturmzombie L4").told


def test_equal_distances_are_rolled_off_for_each_zombie_but_once_for_an_entry():
    zombies = "z1 sturmzombie J3 S", "z2 sturmzombie entry-1 S", "z3 sturmzombie entry-1 S"
    scene = stage("a1 ape-grunt G3 E", "c1 commando M3 W", *zombies).roll(4, 4, 6, 1, 2, 3).moment(MAINTENANCE_END)
    assert (sides_of_zombies(scene), scene.question) == ([SEVENTH, MI_13, MI_13], None)


def test_control_lasts_through_the_action_phase_and_cp_may_be_spent_on_a_zombie():
    scene = stage("a1 ape-grunt P6 E", "c1 commando T3 S", "z1 sturmzombie T5 S ap=1", cp=3).moment(MAINTENANCE_END)
    scene.phase().type("a1 S6", "z1 T7")
    assert (scene["z1"].side, scene["z1"].at, scene.value("cp")) == (SEVENTH, "T7", 2)


def test_the_player_may_correct_who_controls_a_zombie():
    scene = stage(GRUNT, COMMANDO, "z1 sturmzombie L4 S").moment(MAINTENANCE_END).phase()
    assert (scene["z1"].side, scene.type("set z1.yours 1")["z1"].side) == (MI_13, SEVENTH)


def test_a_zombie_raised_by_a_card_is_its_players():
    scene = stage(GRUNT, COMMANDO, "c2 commando T3 S", hand_lucky_seventh=("rackley-hated-his-mask",))
    assert sides_of_zombies(scene.roll(6).phase().type("play rackley c2")) == [SEVENTH]


@pytest.mark.parametrize(("facing", "reacts"), [("E", 0), ("W", 1)])
def test_a_zombie_in_sight_keeps_even_its_controller_off_reaction_fire(facing, reacts):
    scene = stage(f"a1 ape-grunt O6 {facing}", COMMANDO, "z1 sturmzombie S6 E").moment(MAINTENANCE_END)
    scene.phase().type("set z1.yours 1", "end")
    assert (scene["z1"].side, scene["a1"].mark("reaction_fire")) == (SEVENTH, reacts)


# The result


def test_two_of_the_three_gold_markers_win_at_once():
    scene = stage("a1 ape-grunt A6 W gold=2", "c1 commando T3 S gold=1", turned=("1", "2", "3")).phase()
    assert scene.type("exit a1").winner == SEVENTH


def test_a_tie_goes_to_the_side_that_was_off_the_board_first_with_gold_or_without():
    figures = "a1 ape-grunt B6 W gold=1", "a2 ape-grunt A6 W", f"{COMMANDO} gold=1"
    scene = stage(*figures, turned=("1", "2")).phase().type("exit a2", "end").enemy_phase().type("exit c1")
    assert not scene.world.result
    assert scene.phase().type("exit a1").winner == SEVENTH


@pytest.mark.parametrize("first", [SEVENTH, MI_13])
def test_a_tie_that_was_entered_by_hand_asks_who_was_off_first(first):
    scene = stage(GRUNT, COMMANDO, gold_lucky_seventh=1, gold_mi_13=1).phase().type("kill a1 c1")
    assert (scene.winner, scene.type(first).winner) == (None, first)


def test_a_side_with_no_model_left_controls_every_zombie_and_has_not_yet_lost():
    scene = stage(GRUNT, COMMANDO, "z1 sturmzombie L4 S").phase().type("kill a1").moment(MAINTENANCE_END)
    assert (scene.world.result, scene["z1"].side) == (None, SEVENTH)


def test_both_lose_if_every_model_dies_with_no_gold_off():
    result = stage(f"{GRUNT} gold=1", COMMANDO, "z1 sturmzombie L4 S").phase().type("kill a1 c1").world.result
    assert result == Result("both-lose", "Every model is dead, and no gold was taken off.")


def test_with_no_gold_off_a_survivor_breaks_the_tie():
    assert stage("a1 ape-grunt A6 W", COMMANDO).phase().type("kill c1", "exit a1").winner == SEVENTH
