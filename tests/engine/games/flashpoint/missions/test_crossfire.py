import pytest

from opfor.engine.content.mission import mission_of
from opfor.engine.games.flashpoint.rules import alarm
from opfor.engine.tactics.actions import why_not
from support.flashpoint import Stage

MISSION = "crossfire"
PLAN = "============ ++++++++++++ ............"
ALARM = {"alarm": True, "alarm-sounded": True}
ELITES = ("headhunter", "mind-killer", "thought-reaper")


def loaded(nose="D1", rear="C1"):
    vips = [f"v{n} elite-guard {rear} cargo=1" for n in range(1, 5)]
    return [*vips, f"truck truck {nose} moving=1", f"driver awakened {nose} cab=1 trucker=1"]


def scene(*figures, at="L3", end="L1", **options):
    return Stage(MISSION, PLAN, [f"o1 operative {at}", *figures], places={"road": "A1", "road-end": end}, **options)


def vips(stage):
    return [stage[f"v{n}"] for n in range(1, 5)]


def test_it_is_set_up_with_stalkers_in_the_towers_and_a_loaded_truck_off_the_map():
    stage = Stage(MISSION).next_turn()
    assert stage.at("stalkers") == sorted(stage.world.place("towers"))
    assert [blip.at for blip in stage.of_type("elite-guard") if blip.mark("cargo")] == [None] * 4
    assert (stage["truck"].at, stage["driver"].type, stage["driver"].mark("cab")) == (None, "awakened", 1)
    assert not mission_of(stage.world).data["rules.threat"]


@pytest.mark.parametrize("values", [{}, ALARM])
def test_the_truck_comes_on_four_zones_and_drives_four_more_each_round_alarm_or_not(values):
    stage = scene(*loaded("road", "road"), values=values).moves_and_attacks()
    assert (stage["truck"].footprint, {vip.at for vip in vips(stage)}) == (("D1", "C1"), {"C1"})
    assert stage.end_of_round().moves_and_attacks()["truck"].at == "H1"


def test_the_truck_moves_before_any_other_enemy():
    told = scene("g vormacht-grunts H3", *loaded(), values=ALARM).moves_and_attacks().told
    assert told.index("Awakened at D1:") < told.index("Grunts at H3:")


@pytest.mark.parametrize(("end", "winner"), [("D1", "xethan"), ("G1", "xethan"), ("H1", None)])
def test_the_mission_fails_only_once_the_trucks_front_leaves_the_map(end, winner):
    assert scene(*loaded(), end=end).moves_and_attacks().winner == winner


def test_even_a_missed_attack_on_the_truck_triggers_the_alarm():
    stage = scene(*loaded(), at="D2 cover=1").operative_phase()
    assert not stage.value("alarm")
    assert (stage.roll(1, 1).type("o1 shoot truck").value("alarm"), stage["truck"].wounds) == (True, 0)


def test_the_deploy_pool_is_never_refilled():
    stage = scene(*loaded(), "p patrol K3", values=ALARM).draw("2").operative_phase().type("end")
    assert (stage.at("reaver"), stage.run(alarm.escalation_step).value("pool")) == (["K3"], ())


def test_the_vips_get_out_at_the_rear_with_three_damage_each():
    stage = scene(*loaded()).operative_phase().type("wound truck 6")
    assert [(vip.at, vip.wounds, vip.mark("cargo")) for vip in vips(stage)] == [("C1", 3, 0)] * 4
    assert stage["driver"].gone


def test_the_vips_spawn_empowered_and_keep_their_damage():
    stage = scene(*loaded(), at="A1", values=ALARM).operative_phase().draw("5", "6", "7", "5").type("kill truck")
    assert [vip.type for vip in vips(stage)] == [*ELITES, "headhunter"]
    assert [(vip.wounds, vip.mark("empowered")) for vip in vips(stage)] == [(3, 1)] * 4


def test_vips_who_do_not_fit_are_shoved():
    stage = scene(*loaded(), "s stalkers C1", settings={"zone_capacity": 4}).operative_phase().type("kill truck")
    assert sum(vip.at == "C1" for vip in vips(stage)) == 2


def test_a_remote_explosive_that_wrecks_the_truck_adds_nothing_to_the_three_damage():
    stage = scene(*loaded(), values={"charges": ("C1",)}).operative_phase().type("wound truck 3", "o1 detonate C1")
    assert (stage["truck"].mark("disabled"), [vip.wounds for vip in vips(stage)]) == (1, [3] * 4)


@pytest.mark.parametrize("report", ["kill driver", "remove driver"])
def test_with_its_driver_dead_the_truck_drives_on_and_the_vips_still_take_three_damage(report):
    stage = scene(*loaded()).operative_phase().type(report, "end").end_of_round().moves_and_attacks()
    assert (stage["truck"].footprint, stage["truck"].mark("moving")) == (("H1", "G1"), 1)
    stage.operative_phase().draw("5", "6", "7", "5").type("kill truck")
    assert [(vip.wounds, vip.mark("cargo")) for vip in vips(stage)] == [(3, 0)] * 4


@pytest.mark.parametrize(("end", "winner"), [("D1", "xethan"), ("G1", "xethan"), ("H1", None)])
def test_a_truck_with_no_driver_can_still_escape(end, winner):
    assert scene(*loaded()[:-1], end=end).moves_and_attacks().winner == winner


def test_the_vips_take_their_damage_even_if_a_position_does_not_say_that_the_truck_is_moving():
    stage = scene(*loaded()[:4], "truck truck D1").operative_phase().type("kill truck")
    assert [vip.wounds for vip in vips(stage)] == [3] * 4


def test_a_driver_who_outlives_the_crash_gets_out():
    stage = scene(*loaded(), facts={"type.awakened.health": 5}).operative_phase().type("kill truck")
    assert (stage["driver"].wounds, stage["driver"].mark("cab")) == (3, 0)


def test_an_operative_cannot_drive_the_truck():
    world = scene(*loaded()[:-1], "o2 operative D1 cab=1").world
    assert "only by the mission's script" in why_not(world, world.figures["o2"], "drive", "E1")


def test_the_last_kill_wins_at_once_and_the_downed_gain_an_injury():
    stage = scene(*loaded(), "o2 operative K3 downed=1").operative_phase().type("kill truck", "kill v1 v2 v3")
    assert stage.winner is None
    assert stage.type("kill v4").winner == "operatives"
    assert "Operative 2 is not captured, but gains an Injury token" in stage.told


def test_the_truck_must_be_destroyed_as_well():
    stage = scene("truck truck D1", "r reaver A1").operative_phase().type("kill r")
    assert stage.winner is None
    assert stage.type("kill truck").winner == "operatives"
