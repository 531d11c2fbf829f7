import pytest

from opfor.engine.core import Mode
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.stealth import STEALTH_CHECK
from opfor.engine.tactics.actions import why_not
from opfor.maps import InputError
from support.flashpoint import Stage

MISSION = "its-not-delivery-its-detonation"
BASE = {
    "plan": "##aa###bb#cc ============ ++++++++++++ ............",
    "doors": ["D1-D2", "I1-I2", "K1-K2"],
    "places": {
        "road": "A2",
        "control-room": "C1:D1",
        "destination": "I2",
        "blast": "H1:I4",
        "assembly": "L1",
        "extraction": "G2",
        "deploy-1": "A4",
        "deploy-2": "B4",
        "inactive-deploy-1": "L4",
    },
}
CLERK, FOREMAN, ASSEMBLER = "clerk technician C1", "foreman technician H1", "x technician L1 stays=1 assembler=1"
PASS, FAIL = (3, 4), (3, 3)


def arriving(*figures):
    waiting = ["truck truck road", "o1 operative road cab=1", *figures]
    return Stage(MISSION, figures=waiting, values={"checkpoint": ("E2",), "wheel": "o1"}, **BASE).operative_phase()


def inside(*figures, **values):
    figures = ["truck truck F2", "o1 operative F2 cab=1", *figures]
    stage = Stage(MISSION, figures=figures, values={"turn": 2, "wheel": "o1", **values}, **BASE)
    return stage.operative_phase()


def test_it_is_set_up_with_one_driver_and_the_rest_in_the_back_or_on_foot():
    stage = Stage(MISSION).next_turn().type("cargo", "foot", "cargo")
    team = stage.of_type("operative")
    assert [(op.mark("cab"), op.mark("cargo")) for op in team] == [(1, 0), (0, 1), (0, 0), (0, 1)]
    assert [op.entry for op in team] == ["road", "road", "insertion", "road"]
    assert stage.at("vormacht-heavy") == [*stage.world.place("towers")]


def test_the_truck_drives_in_to_the_checkpoint_and_no_further_that_round():
    stage = arriving()
    assert (stage["truck"].footprint, stage["o1"].at, stage.value("checkpoint")) == (("E2", "D2"), "E2", ())
    assert "waits at the checkpoint" in why_not(stage.world, stage["o1"], "drive", "F2")


def test_riders_may_jump_out_during_the_first_drive():
    stage = arriving("o2 operative road cargo=1", "o3 operative road cargo=1").type("jump o2 B2", "left", "no")
    assert [(stage[name].at, stage[name].mark("cargo")) for name in ("o2", "o3")] == [("B2", 0), ("D2", 1)]
    assert stage["truck"].at == "E2"


def test_a_rider_jumps_out_for_free_in_the_middle_of_one_move():
    stage = inside("o2 operative E2 cargo=1").type("o1 G2", "o2 dismount F2", "left", "o1 I2")
    assert (stage["truck"].at, stage["o1"].mark("spent_movement")) == ("I2", 1)
    assert (stage["o2"].at, stage["o2"].mark("spent_movement")) == ("F2", 0)


def test_the_driver_makes_no_stealth_check_until_getting_out():
    stage = inside("heavy vormacht-heavy L2", cameras=("H2",)).type("o1 G2")
    assert stage.question.key == "operations"
    assert stage.type("o1 dismount G2", "left").question.key == "stealth:o1"


def test_a_passenger_in_the_cab_or_a_rider_who_jumps_out_is_not_undercover():
    assert inside("heavy vormacht-heavy L2", "o2 operative F2 cab=1").question.key == "stealth:o2"
    stage = inside("heavy vormacht-heavy L2", "o2 operative E2 cargo=1")
    assert stage.type("o2 dismount E2", "left").question.key == "stealth:o2"


def test_a_driver_who_reaches_seven_sends_the_technician_back_behind_his_door():
    stage = arriving(CLERK).type("end").moment(core.ENEMY_PHASE)
    assert (stage["clerk"].at, "D1-D2" in stage.world.closed, stage.question.key) == ("D2", False, "stealth:o1")
    stage.type("3 4")
    assert (stage["clerk"].at, "D1-D2" in stage.world.closed, stage["clerk"].mark("aware")) == ("C1", True, 0)


def test_failing_at_the_checkpoint_makes_the_technician_aware_and_all_who_see_him():
    others = ["near vormacht-heavy A2", "far vormacht-heavy A4"]
    stage = arriving(CLERK, *others).type("end").roll(*FAIL).moment(core.ENEMY_PHASE)
    assert [stage[name].mark("aware") for name in ("clerk", "near", "far")] == [1, 1, 0]
    assert not stage.value("alarm")


def test_the_checkpoint_asks_only_in_the_first_round():
    assert inside(CLERK).type("end").moment(core.ENEMY_PHASE).question is None


def test_passing_at_the_destination_sends_its_technician_back():
    stage = inside(FOREMAN).roll(*PASS).type("o1 I2")
    assert (stage["foreman"].at, "I1-I2" in stage.world.closed, stage.value("alarm")) == ("H1", True, False)
    assert "passes a Stealth check (TN 7)" in stage.told


def test_failing_at_the_destination_triggers_the_alarm_which_ends_the_phase():
    stage = inside(FOREMAN).roll(*FAIL).type("o1 I2")
    assert (stage.value("alarm"), stage.question) == (True, None)


def test_only_the_driver_primes_the_bomb_and_only_at_the_destination():
    stage = inside("o2 operative E2 cargo=1")
    with pytest.raises(InputError, match="front is not at"):
        stage.type("o1 prime")
    with pytest.raises(InputError, match="only the driver"):
        stage.type("o1 I2", "o2 prime")
    assert stage.type("o1 prime")["o1"].mark("spent_order") == 1


def test_the_bomb_clears_its_tile_as_the_phase_ends_and_triggers_the_alarm():
    figures = ["o2 operative H4", "boss warbringer H1", "blip patrol I1", "spared gun-drone K1"]
    stage = inside(*figures).type("o1 I2", "o1 prime", "o1 dismount H2", "left", "o1 G2")
    assert not stage.value("alarm")
    stage.draw("5", "6").type("end")
    assert [bool(stage[name].gone) for name in ("truck", "boss", "blip", "spared")] == [True, True, True, False]
    assert [stage[name].mark("downed") for name in ("o1", "o2")] == [0, 1]
    assert stage.value("alarm")
    assert stage.operative_phase().type("o1 extract").winner == "operatives"


def test_an_alarm_after_priming_sets_the_bomb_off_at_once():
    stage = inside().type("o1 I2", "o1 prime", "set alarm on")
    assert (stage.value("achieved"), stage["o1"].mark("downed"), stage.winner) == (True, 1, "xethan")


@pytest.mark.parametrize(("lines", "winner"), [([], "xethan"), (["o1 I2"], None)])
def test_a_truck_disabled_short_of_the_destination_loses_the_mission(lines, winner):
    assert inside().type(*lines, "kill truck").winner == winner


@pytest.mark.parametrize(("lines", "patrols"), [(["end"], ["L4"]), (["set alarm on"], ["L4"]), (["kill x", "end"], [])])
def test_the_assembly_line_places_a_patrol_while_its_technician_lives(lines, patrols):
    assert inside(ASSEMBLER).type(*lines).moment(core.ENEMY_PHASE).at("patrol") == patrols


@pytest.mark.parametrize(("lines", "zones"), [([], ["A4", "B4", "L4"]), (["kill x"], ["A4", "B4"])])
def test_the_alarm_brings_elite_patrols_to_the_active_points_and_to_a_working_assembly_line(lines, zones):
    assert inside(ASSEMBLER).type(*lines, "set alarm on").at("elite-patrol") == zones


def test_a_rider_who_jumps_out_on_the_way_in_chooses_a_side():
    stage = arriving("o2 operative road cargo=1").type("jump o2 B2")
    assert (stage.question.key, stage["truck"].at) == ("side:o2", "B2")


def test_at_the_destination_the_truck_is_parked():
    stage = inside().type("o1 I2")
    assert not stage["truck"].mark("moving")
    assert "parked" in why_not(stage.world, stage["o1"], "drive", "J2")


@pytest.mark.parametrize(("answer", "winner"), [("won", "operatives"), ("lost", "xethan")])
def test_at_the_table_the_player_says_how_it_ends_if_the_bomb_downs_the_whole_team(answer, winner):
    figures = ["truck truck I2", "o1 operative I2 cab=1"]
    stage = Stage(MISSION, figures=figures, mode=Mode.TABLE, values={"turn": 2, "parked": True}, **BASE)
    stage.operative_phase().type("o1 prime", "end")
    assert (stage.winner, "no Operative got out" in stage.question.prompt) == (None, True)
    assert stage.type(answer).winner == winner


def test_a_driver_who_has_been_out_of_the_truck_is_undercover_no_more():
    def exempt(stage):
        return stage.world.ban(stage["o1"], STEALTH_CHECK)

    stage = inside()
    assert exempt(stage)
    stage.type(f"o1 dismount {stage['o1'].at}", "left", "o1 cab")
    assert (stage["o1"].mark("cab"), exempt(stage)) == (1, None)


def test_any_operative_may_be_the_driver():
    stage = Stage(MISSION, settings={"operatives": 2}).next_turn().type("cab", "foot")
    assert (stage["op-2"].mark("cab"), stage["op-1"].mark("cab"), stage["op-1"].entry) == (1, 0, "insertion")
