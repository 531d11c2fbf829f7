import pytest

from opfor.engine.games.flashpoint.rules import core
from opfor.maps import InputError
from support.flashpoint import Stage

MISSION = "robotics-factory"
WORKS = {
    "plan": "....ggg",
    "doors": ["D1-E1"],
    "places": {"extraction": "A1", "ground-zero": "C1", "factory": "E1:G1", "inactive-deploy-1": "G1"},
}
CARRIER, TECHNICIAN = "o1 operative C1 devastator=1", "t technician F1 stays=1"


def works(*figures, **values):
    return Stage(MISSION, figures=figures, values={"countdown": ("C1", "C1"), "database": ("B1",), **values}, **WORKS)


def test_it_is_set_up_with_two_x_tokens_the_database_and_the_devastator():
    stage = Stage(MISSION).next_turn().type("o2")
    assert stage.value("countdown") == stage.world.place("ground-zero") * 2
    assert stage.value("database") == stage.world.place("database")
    assert [op.id for op in stage.of_type("operative") if op.mark("devastator")] == ["op-2"]


@pytest.mark.parametrize(("dice", "carried", "left"), [((3, 3), 0, ("B1",)), ((3, 4), 1, ())])
def test_hacking_the_database_is_a_sabotage_action_at_tn_seven(dice, carried, left):
    stage = works("o1 operative B1 sabotage=0").operative_phase().roll(*dice).type("o1 hack")
    assert (stage["o1"].mark("data"), stage.value("database")) == (carried, left)


def test_the_technician_removes_an_x_each_round_and_the_last_brings_a_patrol():
    stage = works(CARRIER, TECHNICIAN).end_of_round()
    assert (stage.value("countdown"), stage.moment(core.ENEMY_PHASE).at("patrol")) == (("C1",), [])
    assert (stage.end_of_round().value("countdown"), stage.at("patrol")) == ((), ["G1"])
    assert stage.end_of_round().at("patrol") == ["G1"]


def test_only_a_technician_on_tile_ex_g_runs_the_line():
    assert works(CARRIER, "t technician A1").end_of_round().value("countdown") == ("C1", "C1")


def test_an_active_line_brings_a_patrol_each_enemy_phase_even_without_its_technician():
    stage = works(CARRIER, countdown=(), running=True)
    assert stage.moment(core.ENEMY_PHASE).moment(core.ENEMY_PHASE).at("patrol") == ["G1", "G1"]


def test_the_factorys_technician_stays_after_the_alarm():
    stage = Stage(MISSION).next_turn().type("o1", "set alarm yes")
    assert tuple(stage.at("technician")) == stage.world.place("factory-technician")


def test_a_technician_that_is_put_back_stays_too():
    stage = works(CARRIER, TECHNICIAN).operative_phase().type("kill t", "put t F1", "set alarm yes")
    assert stage.at("technician") == ["F1"]


def test_the_devastator_is_placed_where_the_x_tokens_were():
    assert works(CARRIER, countdown=()).operative_phase().type("o1 place").value("placed") == ("C1",)
    with pytest.raises(InputError, match="done at C1"):
        works("o1 operative B1 devastator=1").operative_phase().type("o1 place")


def test_it_explodes_as_the_round_ends_killing_everything_in_its_zone_and_triggering_the_alarm():
    figures = [CARRIER, "o2 operative B1", "in assault-drone C1 stun=1", "out gun-drone D1 stun=1"]
    stage = works(*figures).operative_phase().type("o1 place", "end")
    assert (stage.value("alarm"), stage["in"].at) == (False, "C1")
    stage.end_of_round()
    assert (stage.value("alarm"), stage["in"].gone, stage["o1"].mark("downed")) == (True, "dead", 1)
    assert (stage["out"].wounds, stage["o2"].wounds) == (0, 0)


@pytest.mark.parametrize("line", [{"countdown": ("C1",)}, {"countdown": (), "running": True}])
def test_no_patrol_comes_from_the_line_after_the_explosion(line):
    stage = works("o1 operative A1", TECHNICIAN, placed=("C1",), **line).end_of_round()
    assert stage.moment(core.ENEMY_PHASE).end_of_round().at("patrol") == []


def test_the_mission_is_lost_if_the_explosion_downs_the_last_operative():
    assert works(CARRIER).operative_phase().type("o1 place", "end").end_of_round().winner == "xethan"


@pytest.mark.parametrize(
    ("data", "values", "winner"),
    [
        (1, {"exploded": True}, "operatives"),
        (1, {"placed": ("C1",)}, "operatives"),
        (0, {"exploded": True}, "xethan"),
        (1, {}, "xethan"),
    ],
)
def test_it_is_won_by_getting_the_data_out_and_destroying_the_factory(data, values, winner):
    assert works(f"o1 operative A1 data={data}", **values).operative_phase().type("o1 extract").winner == winner


def test_a_downed_operative_drops_the_data_for_another_to_take():
    stage = works(CARRIER, "o2 operative C1 data=1").operative_phase().type("kill o2", "o1 take")
    assert (stage["o1"].mark("data"), stage["o2"].mark("data")) == (1, 0)
