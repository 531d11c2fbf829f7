import pytest

from opfor.maps import InputError
from support.flashpoint import LANE, Stage

MISSION = "hot-wired"
YARD = {
    "plan": "====== ......",
    "doors": ["B1-C1 security", "B2-C2 fence"],
    "places": {"extraction": "A1", "gate": "C1", "truck": "D1", "truck-rear": "F1", "scanner": "F2"},
}


def in_the_yard(*figures, **values):
    return Stage(MISSION, figures=["t truck D1", *figures], values=values, **YARD).operative_phase()


def test_stalkers_start_in_every_tower():
    stage = Stage(MISSION).next_turn()
    assert stage.at("stalkers") == sorted(stage.world.place("towers"))


@pytest.mark.parametrize(("dice", "wired"), [((1, 3), False), ((2, 3), True)])
def test_the_truck_is_hot_wired_at_tn_five_and_not_driven_before(dice, wired):
    stage = in_the_yard("o1 operative D1 cab=1 sabotage=0")
    with pytest.raises(InputError, match="not been hot-wired"):
        stage.type("drive o1 C1;")
    assert stage.roll(*dice).type("o1 hot-wire").value("hot-wired") == wired


def test_the_gate_opens_by_an_order_at_the_scanner_and_no_other_way():
    stage = in_the_yard("o1 operative F2", "o2 operative C1")
    for line in ("o2 open", "o2 bypass"):
        with pytest.raises(InputError, match=r"locked|only the Security Scanner"):
            stage.type(line)
    assert stage.type("o1 gate").world.closed == frozenset()


@pytest.mark.parametrize(("face", "winner", "closed"), [(4, None, 0), (5, "xethan", 1)])
def test_ramming_the_gate_loses_on_a_five(face, winner, closed):
    stage = in_the_yard("o1 operative D1 cab=1", **{"hot-wired": True}).roll(face).type("o1 C1", "o1 ram")
    assert (stage.winner, len(stage.world.closed)) == (winner, closed)


@pytest.mark.parametrize(("targets", "winner"), [((), "operatives"), (("F2",), "xethan")])
def test_the_truck_leaves_at_the_extraction_point_and_every_x_must_be_gone_too(targets, winner):
    stage = in_the_yard("o1 operative D1 cab=1", targets=targets, **{"hot-wired": True}).type("door B1 C1", "o1 A1")
    assert stage.of_type("truck") == []
    assert stage.type("o1 extract").winner == winner


def test_a_barrel_is_carried_one_at_a_time_and_rolled_one_zone_for_free():
    stage = Stage(MISSION, LANE, ["o1 operative A1", "a barrel A1", "b barrel A1"]).operative_phase().type("o1 barrel")
    for line, why in (("o1 barrel", "already carries"), ("o1 drop C1", "cannot be rolled")):
        with pytest.raises(InputError, match=why):
            stage.type(line)
    assert stage.type("o1 drop B1", "o1 barrel", "o1 drop A1").at("barrel") == ["A1", "B1"]


def test_a_barrel_is_hit_with_no_roll_deals_five_to_its_zone_and_destroys_an_x_there():
    figures = "o1 operative A1", "o2 operative C1", "b barrel C1", "r reaver C1 health=9", "safe reaver D1"
    stage = Stage(MISSION, LANE, figures, values={"targets": ("C1", "D1"), "alarm": True}).operative_phase()
    stage.type("o1 shoot b")
    assert ([stage[name].wounds for name in ("o2", "r", "safe")], stage.value("targets")) == ([5, 5, 0], ("D1",))


def test_a_grenade_alone_does_not_destroy_an_x():
    stage = Stage(MISSION, LANE, ["o1 operative A1"], values={"targets": ("C1",)}).operative_phase()
    assert stage.type("o1 grenade C1").value("targets") == ("C1",)


def on_its_beat(sentry, **values):
    places = {"sentry-north": "C1", "sentry-south": "C6"}
    figures = ["o1 operative A1", f"s {sentry} C1 sentry=1"]
    return Stage(MISSION, "aa. ##. ##. ##. ##. ##.", figures, doors=["B1-C1"], places=places, values=values)


def test_the_sentry_walks_south_and_then_north_whatever_tokens_are_out():
    stage = on_its_beat("special-patrol", investigate=("A1",))
    assert [stage.moves_and_attacks()["s"].at for _ in range(3)] == ["C6", "C1", "C6"]


def test_the_sentry_spawns_an_elite_and_hunts_once_it_is_aware():
    stage = on_its_beat("special-patrol").operative_phase().type("o1 B1", "o1 open")
    assert {option.args[0][0] for option in stage.question.options} == set("567")
    stage.type("6", "fail", "set s.surprise no", "end")
    assert stage.moves_and_attacks()["s"].at == "C1"


def test_a_sentry_that_stands_at_the_south_end_walks_north():
    options = {"places": {"sentry-north": "A1", "sentry-south": "E1"}, "doors": ["K1-L1"]}
    stage = Stage(MISSION, LANE, ["o1 operative L1", "s special-patrol E1 sentry=1"], **options)
    assert stage.moves_and_attacks()["s"].at == "A1"


def test_the_player_is_told_to_mark_the_open_gate():
    assert "Door token on the gate, open side up" in in_the_yard("o1 operative F2").type("o1 gate").told
