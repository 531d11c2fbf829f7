import pytest

from opfor.engine.core import Mode
from opfor.engine.games.flashpoint.missions.smash_and_grab import FACES
from opfor.engine.games.flashpoint.rules import core
from opfor.maps import InputError
from support.flashpoint import LANE, Stage

MISSION = "smash-and-grab"
ALARM = {"alarm": True, "alarm-sounded": True}


def depot(*figures, mode=Mode.SCREEN, **values):
    return Stage(MISSION, LANE, figures, mode=mode, values=ALARM | values, places={"extraction": "A1"})


def behind_a_door(**values):
    places = {"deploy-1": "D1", "access-points": ["E1", "F1"]}
    return Stage(MISSION, "aa....", ["o1 operative A1"], doors=["B1-C1"], places=places, values=ALARM | values)


def test_it_is_set_up_at_wave_six_with_five_objective_tokens_of_which_one_explodes():
    stage = Stage(MISSION).next_turn()
    assert (stage.value("wave"), len(stage.value("canisters")), len(stage.value("data"))) == (6, 5, 2)
    assert stage.world[FACES.left] == ("explosive", "x", "x", "x", "x")


def test_the_wave_tracker_brings_a_patrol_for_each_elite_patrol():
    stage = behind_a_door(wave=6)
    due = sum(stage.world.data[f"wave.wave-6.{kind}"] for kind in ("patrols", "elites"))
    assert stage.world.data["wave.wave-6.elites"] > 0
    assert (stage.moment(core.DEPLOY).at("patrol"), stage.at("elite-patrol")) == (["D1"] * due, [])


def test_there_is_no_elite_spawn_deck():
    stage = depot("o1 operative A1").operative_phase().type("add elite-patrol L1")
    assert {option.args[0][0] for option in stage.question.options} == set("1234")


def test_the_stealth_icon_puts_a_patrol_at_each_access_point():
    assert behind_a_door().draw("radio-check").moment(core.THREAT).at("patrol") == ["E1", "F1"]


def test_valor_is_picked_up_in_passing():
    stage = depot("o1 operative A1", valor=("B1", "C1", "D1")).operative_phase().type("o1 C1")
    assert (stage["o1"].mark("valor"), stage.value("valor")) == (2, ("D1",))


def test_enemies_leave_valor_alone():
    stage = depot("o1 operative A1", "d dominator H1", valor=("F1", "G1")).moves_and_attacks()
    assert (stage["d"].at, stage.value("valor")) == ("F1", ("F1", "G1"))


def test_only_its_holder_can_use_valor():
    stage = depot("o1 operative A1 valor=1", "o2 operative A1").operative_phase()
    with pytest.raises(InputError, match="no Valor"):
        stage.type("o2 valor")
    assert stage.type("o1 valor")["o1"].mark("valor") == 0


@pytest.mark.parametrize(("answer", "valor", "wounds"), [("yes", 0, 0), ("no", 1, 1)])
def test_discarding_valor_disengages_automatically(answer, valor, wounds):
    stage = depot("o1 operative A1 valor=1", "e dominator A1").operative_phase().roll(1, 1).type("o1 B1", answer)
    assert (stage["o1"].mark("valor"), stage["o1"].wounds) == (valor, wounds)


def test_one_valor_token_covers_one_whole_move_and_no_more():
    stage = depot("o1 operative A1 valor=1", "a dominator A1", "b dominator B1", "c dominator C1").operative_phase()
    stage.roll(1, 1, 1, 1).type("o1 C1", "yes")
    assert (stage["o1"].at, stage["o1"].wounds) == ("C1", 0)
    assert stage.type("o1 D1")["o1"].wounds == 1


def test_valor_found_by_a_step_cannot_pay_for_that_steps_disengage():
    stage = depot("o1 operative A1", "e dominator A1", valor=("B1",)).operative_phase().roll(1, 1).type("o1 B1")
    assert (stage["o1"].mark("valor"), stage["o1"].wounds) == (1, 1)


def test_an_x_token_goes_on_the_dashboard():
    stage = depot("o1 operative A1", canisters=("A1", "B1")).operative_phase().draw("x").type("o1 grab")
    assert (stage["o1"].mark("canisters"), stage["o1"].wounds, stage.value("canisters")) == (1, 0, ("B1",))


def test_the_explosive_token_deals_two_damage_to_everything_in_its_zone():
    stage = depot("o1 operative A1", "o2 operative B1", "e dominator A1", canisters=("A1", "B1")).operative_phase()
    stage.draw("explosive").type("o1 grab")
    assert [stage[name].wounds for name in ("o1", "o2", "e")] == [2, 0, 2]
    assert (stage["o1"].mark("canisters"), stage.value("canisters")) == (0, ("B1",))
    assert [option.args for option in stage.type("o2 grab").question.options] == [("x",)]


def test_a_data_token_is_picked_up():
    stage = depot("o1 operative A1", data=("A1", "B1")).operative_phase().type("o1 take")
    assert (stage["o1"].mark("data"), stage.value("data")) == (1, ("B1",))


@pytest.mark.parametrize("mode", [Mode.SCREEN, Mode.TABLE])
def test_nobody_may_leave_by_the_extraction_point(mode):
    with pytest.raises(InputError, match="nobody leaves"):
        depot("o1 operative A1", mode=mode).operative_phase().type("o1 extract")


def test_only_loot_in_the_extraction_point_after_round_ten_counts():
    team = ["o1 operative A1 canisters=2", "o2 operative A1 data=1 downed=1", "o3 operative B1 canisters=2 data=1"]
    assert depot(*team, wave=9).end_of_round().winner is None
    stage = depot(*team, wave=10).end_of_round()
    assert (stage.value("canisters-home"), stage.value("data-home"), stage.winner) == (2, 1, "operatives")
    assert "Captured: Operative 3." in stage.told


@pytest.mark.parametrize("mode", [Mode.SCREEN, Mode.TABLE])
@pytest.mark.parametrize(
    ("figure", "winner"),
    [("A1 canisters=1", "operatives"), ("A1 data=1", "operatives"), ("A1", "xethan"), ("B1 canisters=4", "xethan")],
)
def test_it_is_won_by_bringing_any_loot_home_and_is_never_a_draw(figure, mode, winner):
    assert depot(f"o1 operative {figure}", mode=mode, wave=10).end_of_round().winner == winner


@pytest.mark.parametrize(("zone", "winner", "data"), [("A1", "operatives", 1), ("B1", "xethan", 0)])
def test_if_every_operative_is_downed_the_loot_in_the_extraction_point_still_counts(zone, winner, data):
    stage = depot(f"o1 operative {zone} data=1", wave=8).operative_phase().type("kill o1")
    assert (stage.winner, stage.value("data-home")) == (winner, data)


@pytest.mark.parametrize(("face", "kept", "damage"), [("x", 1, 0), ("explosive", 0, 2)])
def test_at_the_table_the_player_reads_the_real_token_even_when_the_app_draws_the_cards(face, kept, damage):
    stage = depot("o1 operative B1", mode=Mode.TABLE, canisters=("B1",)).operative_phase().type("o1 grab")
    assert stage.question.side == "operatives"
    assert (stage.type(face)["o1"].mark("canisters"), stage["o1"].wounds) == (kept, damage)
