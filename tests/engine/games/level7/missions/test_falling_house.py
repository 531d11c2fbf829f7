import pytest

from opfor.engine.games.level7.rules import dashboard
from opfor.maps import InputError
from support.level7 import BLANK, DOUBLE, HALL, M5, SINGLE, Stage, squad

PASSAGES = {"passage-1": "A6", "passage-2": "L1", "passage-12": "L6"}
STACKS = ("stack-1", ("reject-card", "cronos-card")), *((f"stack-{n}", ("blaster-card",)) for n in range(2, 6))


def mission(*others, mode="normal", table=False, **values):
    figures, values = [*squad(2), "b recon B5 bombs=2", *others], {"stacks": STACKS, **values}
    return Stage(M5, HALL, figures, places=PASSAGES, values=values, settings={"difficulty": mode}, table=table)


def test_the_game_starts_at_its_crisis_point_with_a_ghin_in_each_stack_and_two_bombs_each_at_most():
    stage = Stage(M5, table=True, settings={"bombs": 4}).next_turn().type("team-leader rifleman recon")
    with pytest.raises(InputError, match="carries 2 at most"):
        stage.type("3 leader recon")
    stage.type("2 leader 2 recon")
    assert [stage[name].mark("bombs") for name in ("leader", "rifleman", "recon")] == [2, 0, 2]
    added = sorted(cards[3] for _, cards in stage.value("stacks"))
    assert added == ["cronos-card", "handler-card", "handler-card", "warden-card", "warden-card"]
    assert (stage.value("crisis"), stage.value("door-markers")) == (True, ())


@pytest.mark.parametrize(("mode", "cost"), [("normal", 2), ("easy", 1)])
def test_a_bomb_seals_an_adjacent_passage_for_two_or_one_in_easy_mode(mode, cost):
    stage = mission(mode=mode).commando_phase()
    assert [option for option in stage.options if option.startswith("bomb")] == ["bomb b passage-1"]
    stage.type("bomb b")
    assert (stage.value("bombed"), stage.adrenaline("b"), stage["b"].mark("bombs")) == (("passage-1",), cost, 1)
    with pytest.raises(InputError, match="has a bomb marker"):
        stage.type("bomb b 1")


def test_a_commando_needs_a_bomb_marker():
    with pytest.raises(InputError, match="no bomb marker"):
        mission("d rifleman K1").commando_phase().type("bomb d 2")


@pytest.mark.parametrize("name", ["2", "P2", "passage 2", "passage-2", "L1"])
def test_a_passage_goes_by_its_number_its_mark_or_its_space(name):
    assert mission(table=True).commando_phase().type(f"bomb b {name}").value("bombed") == ("passage-2",)


@pytest.mark.parametrize(("dice", "used"), [((DOUBLE, BLANK, BLANK), 0), ((DOUBLE, SINGLE, BLANK), 1)])
def test_in_hard_mode_a_bomb_takes_a_three_intelligence_challenge(dice, used):
    stage = mission(mode="hard").commando_phase().roll(*dice).type("bomb b")
    assert (len(stage.value("bombed")), stage["b"].mark("bombs"), stage.adrenaline("b")) == (used, 2 - used, 2)


def test_a_stack_spawns_for_free_within_three_spaces_of_a_passage():
    stage = mission().overseer_phase("wave", "place").order("send stack-1 passage-2")
    assert {"place I1", "place L4", "place I2"} <= set(stage.options)
    assert {"place H1", "place L5"}.isdisjoint(stage.options)
    stage.order("place I1", "place L4")
    assert (stage.of_type("cronos")[0].at, stage.value("energy"), len(stage.value("stacks"))) == ("L4", 9, 4)


def test_no_stack_comes_by_a_bombed_passage():
    stage = mission(bombed=("passage-1", "passage-2")).overseer_phase("wave")
    assert {option.split()[2] for option in stage.options} == {"passage-12"}


@pytest.mark.parametrize("turn", [1, 4])
def test_with_every_passage_bombed_no_stack_comes_not_even_that_of_cronos(turn):
    stage = mission(bombed=tuple(PASSAGES), turn=turn).overseer_phase("wave")
    assert (stage.question, stage.value("stacks"), stage.world.on_board("overseer")) == (None, STACKS, [])
    assert "no stack can arrive" in stage.told


def test_no_stack_comes_by_a_passage_with_no_room_within_three_spaces_while_another_has_some():
    crowd = [f"g{column}{row} guard {column}{row}" for column in "IJKL" for row in range(1, 5)]
    assert "passage-2" not in {option.split()[2] for option in mission(*crowd).overseer_phase("wave").options}


def test_a_stack_brings_only_the_enemies_on_its_cards():
    stage = mission(stacks=(("stack-1", ("guard-station", "faulty-intel")),)).overseer_phase("spawn")
    assert (len(stage.of_type("guard")), stage.value("barricades"), stage.value("energy")) == (2, (), 9)


@pytest.mark.parametrize(("turn", "choices"), [(3, 5), (4, 1)])
def test_cronos_must_come_by_the_fourth_round(turn, choices):
    stacks = {option.split()[1] for option in mission(turn=turn).overseer_phase("wave").options}
    assert (len(stacks), "stack-1" in stacks) == (choices, True)


def test_none_comes_after_the_fifth():
    assert mission(stacks=(), turn=6).overseer_phase("wave").question is None


def test_the_pool_minimum_rises_from_three_to_four_as_the_third_stacks_round_ends():
    stage = mission()
    for _ in range(2):
        stage.overseer_phase().end_of_round()
    assert dashboard.pool_minimum(stage.overseer_phase().world) == 3 * 3
    assert dashboard.pool_minimum(stage.end_of_round().world) == 4 * 3


def test_the_commandos_win_by_killing_cronos():
    stage = mission("w warden H1", "x cronos H2").commando_phase()
    assert [stage.type(f"kill {name}").winner for name in "wx"] == [None, "commandos"]


def test_the_overseer_wins_as_round_eight_ends():
    assert [mission(turn=turn).end_of_round().winner for turn in (7, 8)] == [None, "overseer"]


def test_the_overseer_wins_once_every_commando_is_dead():
    stage = mission().commando_phase()
    assert [stage.type(f"kill {name}").winner for name in ("c1", "c2", "b")] == [None, None, "overseer"]
