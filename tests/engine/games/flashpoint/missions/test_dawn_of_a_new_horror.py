import pytest

from opfor.engine.core import Mode
from opfor.maps import InputError
from support.flashpoint import Stage

MISSION = "dawn-of-a-new-horror"
ROOMS = {
    "plan": "..aab",
    "doors": ["B1-C1 security", "D1-E1"],
    "places": {"security-room": "C1:D1", "extraction": "A1"},
}


def at_the_door(**options):
    team = ["o1 operative A1", "o2 operative B1"]
    return Stage(MISSION, figures=team, values={"terminal": ("A1",)}, **ROOMS, **options).operative_phase()


def in_the_chamber():
    values = {"objective": ("D1",), "tubes": ("F1", "G1", "H1")}
    figures = ["o1 operative D1 defense=99"]
    return Stage(MISSION, "........", figures, values=values, places={"extraction": "A1"}).operative_phase()


def test_it_is_set_up_with_a_fireteam_in_the_tower_at_hq_level_three():
    stage = Stage(MISSION).next_turn()
    (fireteam,) = stage.of_type("vormacht-fireteam")
    assert (fireteam.at,) == stage.world.place("towers")
    assert stage.world.setting("hq_level") == 3
    assert "berserker" not in stage.value("display")


def test_the_security_door_yields_only_to_the_terminal():
    stage = at_the_door()
    for line, why in (("o2 open", "locked"), ("o2 bypass", 'only the "!" token')):
        with pytest.raises(InputError, match=why):
            stage.type(line)
    assert "B1-C1" not in stage.type("o1 unlock", "o2 open").world.closed


def test_the_terminal_works_only_once():
    with pytest.raises(InputError, match="nowhere left"):
        at_the_door().type("o1 unlock", "o1 unlock")


def test_a_door_that_is_not_opened_that_round_locks_again():
    assert at_the_door().type("o1 unlock", "end").end_of_round().winner == "xethan"
    at_the_table = at_the_door(mode=Mode.TABLE).type("o1 unlock", "end").end_of_round()
    assert (at_the_table.winner, at_the_table.value("unlocked")) == (None, ())


def test_a_door_that_was_opened_stays_unlocked():
    stage = at_the_door().type("o1 unlock", "o2 open", "o2 close", "end").end_of_round()
    assert (stage.winner, stage.value("unlocked")) == (None, ("B1-C1",))


def test_taking_the_objective_triggers_the_alarm_and_wakes_a_hurt_berserker_at_each_x():
    stage = in_the_chamber().type("o1 take")
    assert stage.value("alarm")
    assert [(b.at, b.wounds) for b in stage.of_type("berserker")] == [("F1", 1), ("G1", 1), ("H1", 1)]
    assert stage.value("tubes") == ()


def test_the_berserkers_act_at_initiative_zero():
    stage = in_the_chamber().type("o1 take", "add ravagers B1", "end").roll(*[1] * 20).moves_and_attacks()
    assert stage.told.index("Berserker at F1:") < stage.told.index("Ravagers at B1:")


def test_initiative_two_still_spawns_a_reaver():
    stage = in_the_chamber().type("o1 take").draw("2").type("add patrol A1")
    assert stage.at("reaver") == ["A1"]


@pytest.mark.parametrize(("lines", "winner"), [(["o1 take"], "operatives"), ([], "xethan")])
def test_the_mission_is_won_only_with_the_token(lines, winner):
    assert in_the_chamber().type(*lines, "o1 A1", "o1 extract").winner == winner


def test_a_token_that_is_put_on_a_dashboard_by_hand_wakes_the_berserkers_too():
    stage = in_the_chamber().type("set o1.objective 1")
    assert (stage.value("alarm"), [berserker.wounds for berserker in stage.of_type("berserker")]) == (True, [1] * 3)


def test_a_berserker_from_a_position_acts_at_initiative_zero():
    figures = ["o1 operative A1 defense=99", "r ravagers F1", "b berserker G1"]
    told = Stage(MISSION, "........", figures, values={"alarm": True}).roll(1, 1).moves_and_attacks().told
    assert told.index("Berserker at G1:") < told.index("Ravagers at F1:")
