"""Move tokens, combined moves, diagonals, large figures and terrain."""

import pytest

from opfor.engine.games.level7.rules import enemies
from opfor.maps import InputError
from support.level7 import DOUBLE, HALL, LANE, M1, M3, Stage, door

GAP = "........ ........ ##.###.. ........ ........ ........"


def test_each_move_costs_one_until_the_three_tokens_are_red_and_then_two():
    stage, gauge = Stage(M3, LANE, ["c team-leader A1"]).commando_phase(), []
    for square in "B1", "C1", "D1", "E1":
        gauge.append(stage.type(f"c {square}").adrenaline("c"))
    assert gauge == [1, 2, 3, 5]


def test_the_timer_phase_turns_the_move_tokens_back():
    stage = Stage(M3, LANE, ["c team-leader A1 moves=3 adrenaline=3"]).next_turn().type("c B1")
    assert (stage.adrenaline("c"), stage["c"].mark("moves")) == (1, 1)


def test_the_books_combined_move_takes_heavy_support_past_the_meatsac_for_two():
    stage = Stage(M3, "........ ........", ["heavy heavy-support A1", "big meatsac C1"]).commando_phase()
    with pytest.raises(InputError, match="no room"):
        stage.type("heavy D1")
    stage.type("heavy E1")
    assert (stage["heavy"].at, stage.adrenaline("heavy"), stage["heavy"].mark("moves")) == ("E1", 2, 2)


def test_a_combined_move_costs_the_total_of_its_move_actions():
    stage = Stage(M3, LANE, ["c team-leader A1"]).commando_phase().type("c M1")
    assert (stage.adrenaline("c"), stage["c"].mark("moves")) == (1 + 1 + 1 + 2, 4)


def test_the_books_double_time_flips_a_token_for_no_adrenaline():
    stage = Stage(M3, LANE, ["c rifleman A1"]).commando_phase().type("c B1")
    assert (stage.adrenaline("c"), stage["c"].mark("moves")) == (0, 1)
    assert stage.type("c C1", "c D1", "c E1").adrenaline("c") == 1 + 1 + 2


def test_adrenaline_stops_at_the_stances_most():
    with pytest.raises(InputError, match="takes 2 adrenaline, and its stance has room for 1"):
        Stage(M3, LANE, ["c team-leader A1 adrenaline=5"]).commando_phase().type("c E1")


def test_a_stance_sets_speed_and_is_picked_before_anyone_acts():
    stage = Stage(M3, LANE, ["c team-leader A1"], facts={"stance.team-leader-3.speed": 1}).commando_phase()
    assert stage.type("stance c 3", "c C1").adrenaline("c") == 2
    with pytest.raises(InputError, match="before anyone acts"):
        stage.type("stance c 1")


def test_a_commandos_turn_is_over_once_another_acts():
    stage = Stage(M3, HALL, ["c team-leader A1", "d recon A2"]).commando_phase().type("c B1", "d B2")
    with pytest.raises(InputError, match="Team Leader has had its turn"):
        stage.type("c C1")


def test_a_commando_has_one_diagonal_in_its_turn():
    stage = Stage(M3, HALL, ["c team-leader A1"]).commando_phase()
    assert stage.type("c C3").adrenaline("c") == 1
    assert stage.type("c E5").adrenaline("c") == 3


def test_an_enemy_has_one_diagonal_in_its_activation():
    stage = Stage(M3, HALL, ["c team-leader L6", "e rogue-clone A1"], values={"energy": 9}).activate("e")
    assert "move e D4" in stage.options
    assert "move e E4" not in stage.options


def test_figures_pass_their_own_side_but_not_the_other_or_a_closed_door():
    figures = ["c team-leader B1", "e rogue-clone D1", "f rogue-clone E1"]
    stage = Stage(M3, LANE, figures, values={"energy": 1}, doors=door("G1-H1")).activate("e")
    assert sorted(stage.options) == ["done", "move e C1", "move e F1", "move e G1"]


def test_the_books_brute_reaches_the_commando_only_by_squeezing():
    figures = ["c team-leader C6", "b brute B1"]
    stage = Stage(M3, GAP, figures, values={"energy": 9}).activate("b").order("move b B4; attack b c")
    assert sorted(stage["b"].footprint) == ["B4", "B5", "C4", "C5"]
    assert "Brute at B4 attacks" in stage.question.prompt
    assert "3 south (squeezing) to B4" in stage.told
    walled = Stage(M3, GAP.replace("##.###", "######"), figures, values={"energy": 9}).activate("b")
    assert not [option for option in walled.options if option.startswith("move") and "attack" in option]


def test_squeezing_costs_one_more_the_first_time_only():
    def gets_through(speed):
        figures = ["c team-leader H6", f"b brute B1 speed={speed}"]
        return "move b B4" in Stage(M3, GAP, figures, values={"energy": 9}).activate("b").options

    assert (gets_through(3), gets_through(4)) == (False, True)


def test_no_move_ends_squeezed():
    stage = Stage(M3, GAP, ["c team-leader H6", "b brute B1"], values={"energy": 9}).activate("b")
    assert {"move b B2", "move b C2"}.isdisjoint(stage.options)


def test_a_large_figure_is_struck_at_any_of_its_spaces():
    stage = Stage(M3, HALL, ["c team-leader D4", "b brute B2 defense=4"]).commando_phase()
    assert stage.roll(DOUBLE, DOUBLE).type("strike c C3")["b"].wounds == 1


def test_rubble_slows_and_a_barricade_blocks():
    assert (
        Stage(M3, LANE, ["c recon A1"], values={"rubble": ("B1",)}).commando_phase().type("c D1").adrenaline("c") == 2
    )
    with pytest.raises(InputError, match="in the way"):
        Stage(M3, LANE, ["c recon A1"], values={"barricades": ("B1",)}).commando_phase().type("c D1")


def test_gas_wounds_a_commando_who_enters_it_or_starts_a_turn_in_it():
    stage = Stage(M3, LANE, ["c recon A1"], values={"gas": ("B1",)}).commando_phase().type("c B1", "end")
    assert stage["c"].wounds == 1
    assert stage.next_turn()["c"].wounds == 2


def test_gas_spares_a_downed_commando():
    stage = Stage(M3, LANE, ["c recon B1 downed=1", "d rifleman E1"], values={"gas": ("B1",)})
    assert stage.commando_phase()["c"].wounds == 0


def test_a_peril_attacks_a_commando_who_enters_it():
    stage = Stage(M3, LANE, ["c recon A1"], values={"perils": ("B1",)}).commando_phase()
    assert stage.roll(DOUBLE, DOUBLE, DOUBLE).type("c C1")["c"].wounds == 1


def test_a_commando_downed_by_gas_on_his_way_goes_no_further():
    stage = Stage(M3, LANE, ["c recon A1 wounds=3", "d rifleman X1"], values={"gas": ("B1",)}).commando_phase()
    assert (stage.type("c D1")["c"].at, stage["c"].mark("downed")) == ("B1", 1)


def test_a_commando_whose_way_crosses_the_lift_exits_there():
    stage = Stage(M1, LANE, ["c recon A1", "d rifleman W1", "e team-leader X1"], places={"a-lift": "B1"})
    assert stage.commando_phase().type("c C1")["c"].gone == "exited"


def moved_through_gas(plan, **more):
    stage = Stage(M3, plan, ["e rogue-clone A1 vitality=1", "c recon H1"], values={"gas": ("B1",)}, **more)
    return stage.run(lambda draft: enemies._carry_out(draft, "e", enemies.EnemyActivation(to="C1"), False))


def test_gas_harms_an_enemy_that_cannot_go_round_it():
    assert moved_through_gas(LANE)["e"].gone == "dead"
    assert moved_through_gas(HALL)["e"].at == "C1"
    assert moved_through_gas(LANE, settings={"hazards_harm_enemies": False})["e"].at == "C1"


def test_the_table_is_asked_before_gas_harms_an_enemy():
    stage = moved_through_gas(LANE, stand_ins=True)
    while "rules.hazards_harm_enemies" not in stage.question.values:
        stage.type("confirm")
    stage.type("hazards_harm_enemies=no")
    while stage.question:
        stage.type("confirm")
    assert stage["e"].at == "C1"
