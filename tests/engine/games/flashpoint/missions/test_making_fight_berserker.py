import pytest

from opfor.engine.core.events import Decided
from opfor.engine.games.flashpoint.rules.core import DEPLOY, THREAT
from opfor.maps import InputError
from support.flashpoint import LANE, Stage

MISSION = "making-fight"
PLACES = {"centre": "F1", "scanner": "A1", "deploy-1": "L1"}


def lab(*figures, turn=2, doors=(), **values):
    values = {"turn": turn, "wave": turn, "alarm": True, "waiting": ("F1",), **values}
    return Stage(MISSION, LANE, figures, places=PLACES, doors=doors, values=values)


@pytest.mark.parametrize(("turn", "lines", "winner"), [(1, [], None), (2, [], "xethan"), (2, ["o1 upload"], None)])
def test_the_upload_takes_an_order_in_every_round_but_the_first(turn, lines, winner):
    stage = lab("o1 operative F1", turn=turn).operative_phase().type(*lines, "end").end_of_round()
    assert (stage.winner, stage.value("uploaded")) == (winner, ())


def test_the_upload_is_made_at_the_token():
    with pytest.raises(InputError, match="done at F1"):
        lab("o1 operative E1").operative_phase().type("o1 upload")


def test_an_enemy_in_the_centre_as_a_round_ends_shuts_it_down():
    assert lab("o1 operative A1", "b patrol F1", turn=1).end_of_round().winner == "xethan"


@pytest.mark.parametrize(("turn", "winner"), [(9, None), (10, "operatives")])
def test_it_is_won_at_the_end_of_round_ten(turn, winner):
    assert lab("o1 operative F1", turn=turn, uploaded=("F1",)).end_of_round().winner == winner


def test_an_enemy_that_sees_nobody_makes_for_the_centre_and_one_that_does_for_the_operative():
    stage = lab("o1 operative A1", "blind berserker I1", "sighted berserker D1", doors=["D1-E1"]).moves_and_attacks()
    assert (stage["blind"].at, stage["sighted"].at) == ("F1", "A1")


def test_the_stealth_icon_turns_a_random_x_into_a_berserker():
    stage = lab("o1 operative A1", tubes=("G1", "H1")).draw("radio-check").roll(4).moment(THREAT)
    assert (stage.at("berserker"), stage.value("tubes")) == (["H1"], ("G1",))


def test_with_all_three_berserkers_out_a_new_event_is_drawn():
    pack = [f"b{n} berserker L1" for n in range(3)]
    stage = lab("o1 operative A1", *pack, tubes=("G1",)).draw("radio-check", "footsteps").moment(THREAT)
    assert (stage.value("tubes"), stage["o1"].wounds) == (("G1",), 1)


def test_each_deploy_step_brings_the_wave_trackers_blips():
    stage = Stage(
        MISSION,
        LANE,
        ["o1 operative A1"],
        doors=["A1-B1"],
        places=PLACES,
        values={"wave": 4},
        facts={"wave.wave-4.patrols": 2, "wave.wave-4.elites": 1},
    ).moment(DEPLOY)
    assert (stage.at("patrol"), stage.at("elite-patrol")) == (["L1", "L1"], ["L1"])


def test_a_turret_fires_at_the_nearest_operative_as_the_operative_phase_starts():
    stage = lab("o1 operative C1 wounds=5", "o2 operative D1", "t turret F1").roll(6, 6).operative_phase()
    assert (stage["o1"].wounds, stage["o2"].wounds, stage["t"].mark("overwatch")) == (5, 2, 0)
    assert stage.type("end").moves_and_attacks().question is None


def test_a_turret_with_no_target_gains_overwatch():
    stage = lab("o1 operative A1", "t turret F1").operative_phase()
    assert stage["t"].mark("overwatch")
    assert stage.roll(6, 6).type("o1 C1")["o1"].wounds == 2


@pytest.mark.parametrize(("dice", "left"), [((2, 2), ["K1", "L1"]), ((2, 3), ["L1"])])
def test_each_turret_takes_its_own_sabotage_at_tn_five(dice, left):
    stage = lab("o1 operative A1 sabotage=0", "t turret K1", "u turret L1").operative_phase()
    assert stage.roll(*dice).type("o1 disable K1").at("turret") == left


def test_a_turret_in_the_centre_does_not_shut_the_upload_down():
    assert lab("o1 operative A1", "t turret F1", uploaded=("F1",)).end_of_round().winner is None


def test_an_enemy_that_sees_nobody_and_cannot_reach_the_centre_keeps_it_as_its_target_zone():
    stage = lab("o1 operative L1", "b berserker H1", doors=["G1-H1 security", "K1-L1"]).moves_and_attacks()
    assert stage["b"].at == "H1"
    assert "no nearer to its Target Zone, the centre of tile EX D" in stage.all(Decided)[0].why
