import pytest

from opfor.engine.content.mission import mission_of
from opfor.engine.core import Mode
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.attacks import attack
from opfor.engine.tactics.actions import why_not
from opfor.maps import InputError
from support.flashpoint import Stage

MISSION = "living-cargo"
PLAN = "================ ++++++++++++++++ ................"
PLACES = {"road": "A1", "barricade": "F1", "depot": "P1", "extraction": "B3", "deploy-1": "O3", "deploy-2": "P3"}
TEAM = "team vormacht-fireteam G1 checkpoint=1 guard=1"
WAITING = [
    "prisoners prisoners road cargo=1",
    "truck truck road moving=1",
    "driver vormacht-heavy road cab=1 trucker=1",
]
HALTED = ["prisoners prisoners E1 cargo=1", "truck truck F1"]
TALKING = [*HALTED, "driver vormacht-heavy F1 trucker=1"]
DRIVING = ["prisoners prisoners E1 cargo=1", "truck truck F1 moving=1", "driver vormacht-heavy F1 cab=1 trucker=1"]


def scene(*figures, at="A3", turn=2, places=None, values=None, **options):
    figures, values = [f"o1 operative {at}", *figures], {"turn": turn, **(values or {})}
    return Stage(MISSION, PLAN, figures, places=PLACES | (places or {}), values=values, **options)


def test_it_is_set_up_with_a_headhunter_two_fireteams_and_a_loaded_truck_off_the_map():
    stage = Stage(MISSION).next_turn()
    assert stage.at("headhunter") == [*stage.world.place("towers")]
    assert stage.at("vormacht-fireteam") == [*stage.world.place("checkpoint")] * 2
    assert (stage["truck"].at, stage["driver"].type) == (None, "vormacht-heavy")
    assert (stage["driver"].mark("cab"), stage["prisoners"].mark("cargo")) == (1, 1)
    assert stage["transport"].footprint == stage.world.place("transport") + stage.world.place("transport-rear")
    assert not mission_of(stage.world).data["rules.threat"]


@pytest.mark.parametrize("barricade", ["C1", "F1", "K1"])
def test_in_round_one_the_truck_drives_to_the_barricade_however_far_and_the_heavy_gets_out(barricade):
    stage = scene(TEAM, *WAITING, turn=1, places={"barricade": barricade}).moves_and_attacks()
    assert (stage["truck"].at, stage["driver"].at) == (barricade, barricade)
    assert (stage["driver"].mark("cab"), stage["truck"].mark("moving"), stage.value("alarm")) == (0, 0, False)


def test_from_round_two_the_heavy_gets_back_in_and_drives_four_zones_a_round():
    stage = scene(TEAM, *TALKING).moves_and_attacks()
    assert (stage["truck"].at, stage["prisoners"].at, stage["truck"].mark("moving")) == ("J1", "I1", 1)
    assert stage.end_of_round().moves_and_attacks()["truck"].at == "N1"


def test_a_heavy_who_was_shoved_from_a_full_checkpoint_still_drives_on():
    teams = [f"t{n} vormacht-fireteam F1 checkpoint=1 guard=1" for n in (1, 2)]
    stage = scene(*teams, *WAITING, turn=1).moves_and_attacks()
    assert stage["driver"].at != "F1"
    assert stage.end_of_round().moves_and_attacks()["truck"].at == "J1"


def test_the_mission_fails_as_the_round_ends_with_the_truck_stopped_on_ex_4():
    stage = scene(*DRIVING, places={"depot": "H1"}).moves_and_attacks()
    assert (stage["truck"].at, stage["truck"].mark("moving"), stage.winner) == ("H1", 0, None)
    assert stage.end_of_round().winner == "xethan"


def test_with_the_checkpoint_team_dead_the_truck_does_not_stop_and_triggers_the_alarm():
    stage = scene(*WAITING, turn=1).moves_and_attacks()
    assert (stage["truck"].at, stage["driver"].mark("cab"), stage.value("alarm")) == ("J1", 1, True)


@pytest.mark.parametrize(("figures", "winner"), [(DRIVING, "xethan"), (TALKING, None)])
def test_disabling_the_truck_kills_the_prisoners_only_while_it_is_moving(figures, winner):
    assert scene(*figures).operative_phase().type("wound truck 6").winner == winner


def test_a_truck_whose_driver_is_killed_halts():
    stage = scene(*DRIVING).operative_phase().type("kill driver", "end").moves_and_attacks()
    assert (stage["truck"].at, stage["truck"].mark("moving")) == ("F1", 0)


def test_a_grenade_at_the_rear_hits_the_truck_and_not_the_prisoners_inside():
    stage = scene(*HALTED, at="D1").operative_phase().roll(6, 6).type("o1 grenade E1")
    assert (stage["truck"].wounds, stage["prisoners"].at, stage.winner) == (3, "E1", None)


@pytest.mark.parametrize("section", ["cab", "cargo"])
def test_operatives_may_not_enter_the_truck_token(section):
    with pytest.raises(InputError, match="may not enter"):
        scene(*HALTED, at="E1").operative_phase().type(f"o1 {section}")


@pytest.mark.parametrize(
    ("figures", "at", "why"),
    [(TALKING, "E1", "Heavy at F1 must be"), ([TEAM, *HALTED], "E1", "Fireteam at G1 must"), (HALTED, "F1", "at E1")],
)
def test_unloading_needs_the_driver_and_checkpoint_dead_and_an_operative_at_the_rear(figures, at, why):
    with pytest.raises(InputError, match=why):
        scene(*figures, at=at, values={"alarm": True}).operative_phase().type("o1 unload")


def test_the_prisoners_get_out_at_the_rear_and_walk_a_zone_a_round_until_they_leave():
    stage = scene(*HALTED, at="E1", places={"extraction": "C1"}).operative_phase().type("o1 unload", "o1 C1")
    assert (stage["prisoners"].at, stage["prisoners"].mark("cargo")) == ("E1", 0)
    with pytest.raises(InputError, match="not escaped"):
        stage.type("o1 extract")
    assert stage.type("end").operative_phase()["prisoners"].at == "D1"
    assert stage.type("end").operative_phase()["prisoners"].gone == "exited"
    assert stage.type("o1 extract").winner == "operatives"


def test_the_prisoners_go_round_a_fence_and_wait_if_there_is_no_way():
    def step(*fences):
        doors = [f"{pair} fence" for pair in fences]
        return scene("prisoners prisoners C3", doors=doors).operative_phase()["prisoners"].at

    assert (step(), step("B3-C3"), step("B3-C3", "C2-C3", "C3-D3")) == (None, "C2", "C3")


def test_the_prisoners_fail_a_stealth_check_with_no_roll():
    stage = scene(TEAM, "prisoners prisoners D1", places={"extraction": "A1"}).operative_phase()
    assert stage["team"].mark("aware")


def test_any_damage_kills_the_prisoners():
    assert scene("prisoners prisoners E3", at="B3").operative_phase().type("o1 grenade D3").winner == "xethan"


def test_prisoners_who_are_put_on_the_extraction_point_escape():
    assert scene(*HALTED, mode=Mode.TABLE).operative_phase().type("put prisoners B3").value("achieved")


def test_an_investigate_token_goes_straight_to_the_track():
    stage = scene(doors=["A3-B3 fence"]).operative_phase().type("o1 cut B3")
    assert (stage.value("investigate"), stage.value("escalation")) == ((), 1)


def test_the_armory_is_searched_from_the_cargo_area_of_a_transport_that_cannot_be_driven():
    stage = scene("transport truck C1 scenery=1", at="C1").operative_phase()
    with pytest.raises(InputError, match="cargo area"):
        stage.type("o1 search")
    assert "Resolve an Armory token" in stage.type("o1 cargo", "o1 search").told
    stage.type("o1 dismount C1", "left", "o1 cab")
    assert "printed on its tile" in why_not(stage.world, stage["o1"], "drive", "D1")


def test_elite_patrols_come_to_deploy_points_one_and_two_once_after_the_unloading():
    stage = scene(*HALTED, at="E1", places={"deploy-3": "N3"}).moment(core.ENEMY_PHASE)
    assert stage.at("elite-patrol") == []
    stage.operative_phase().type("o1 unload", "end").moment(core.ENEMY_PHASE).moment(core.ENEMY_PHASE)
    assert stage.at("elite-patrol") == ["O3", "P3"]


@pytest.mark.parametrize(("answer", "winner", "left"), [("yes", "xethan", []), ("no", None, ["F3"])])
def test_at_the_table_a_blast_kills_the_prisoners_only_if_it_damaged_them(answer, winner, left):
    stage = scene("prisoners prisoners F3", "e warbringer H3 aware=1", at="F3", mode=Mode.TABLE)
    stage.roll(1, 1).run(attack, "e", "o1")
    assert stage.winner is None
    assert (stage.type(answer).winner, stage.at("prisoners")) == (winner, left)


def test_investigate_tokens_that_the_player_reports_go_straight_to_the_track_too():
    stage = scene(*HALTED, mode=Mode.TABLE).operative_phase().type("set investigate C3 D3")
    assert (stage.value("escalation"), stage.value("investigate")) == (2, ())


@pytest.mark.parametrize(("answer", "winner"), [("yes", "xethan"), ("no", None)])
@pytest.mark.parametrize("line", ["o1 detonate E1", "o1 grenade E1"])
def test_at_the_table_the_player_says_whether_a_blast_reached_the_prisoners_in_the_truck(line, answer, winner):
    stage = scene(*HALTED, at="D1", mode=Mode.TABLE, values={"charges": ("E1",)}).operative_phase().roll(1, 1)
    assert "inside the truck" in stage.type(line).question.prompt
    assert stage.type(answer).winner == winner


def test_the_truck_halts_when_its_driver_is_taken_off_by_hand():
    assert not scene(*DRIVING).operative_phase().type("remove driver")["truck"].mark("moving")


@pytest.mark.parametrize(
    ("figures", "correction", "winner"), [(DRIVING, "put driver H2", None), (TALKING, "set driver.cab yes", "xethan")]
)
def test_the_truck_is_moving_just_when_its_driver_is_in_it_even_after_a_correction(figures, correction, winner):
    assert scene(*figures, at="P3").operative_phase().type(correction, "kill truck").winner == winner
