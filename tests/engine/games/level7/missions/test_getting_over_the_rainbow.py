import pytest

from opfor.engine.games.level7.rules import core, dashboard, doors
from opfor.maps import InputError
from support.level7 import BLANK, DOUBLE, HALL, LANE, M1, SINGLE, Stage, door, squad

PLACES = {"a-lift": "A2:E2", "passage-1": "L6"}


def mission(size=3, mode="normal", **more):
    guards = [f"g{n} guard H{n}" for n in range(1, 6)]
    return Stage(M1, HALL, [*squad(size), *guards], places=PLACES, settings={"difficulty": mode}, **more)


def test_one_passkey_door_goes_in_each_zone_and_no_stack_in_the_a_lift_room():
    stage = Stage(M1, table=True).next_turn().type("team-leader rifleman recon")
    zones = [doors.zone_of(stage.world, way) for way, marker in stage.value("door-markers") if "passkey" in marker]
    assert sorted(zones) == ["zone-1", "zone-2", "zone-3"]
    assert sorted(dict(stage.value("stacks"))) == [f"room-{n}" for n in range(1, 9)]


@pytest.mark.parametrize(("die", "tokens"), [(BLANK, ()), (SINGLE, ("H1",)), (DOUBLE, ())])
def test_a_dead_guard_drops_a_passkey_on_a_single_hit(die, tokens):
    assert mission().commando_phase().roll(die).type("kill g1").value("passkey-tokens") == tokens


def test_only_one_passkey_is_placed_each_round():
    stage = mission().commando_phase().roll(BLANK, SINGLE, SINGLE).type("kill g1", "kill g2", "kill g3")
    assert stage.value("passkey-tokens") == ("H2",)
    assert stage.type("end").next_turn().type("kill g4").value("passkey-tokens") == ("H2", "H4")


def test_easy_mode_places_any_number_in_a_round_up_to_the_four():
    stage = mission(mode="easy").commando_phase().roll(*[SINGLE] * 5).type("kill g1 g2 g3 g4 g5")
    assert sorted(stage.value("passkey-tokens")) == ["H1", "H2", "H3", "H4"]


def test_a_commando_on_or_next_to_a_token_picks_it_up_for_one():
    stage = mission(values={"passkey-tokens": ("A1", "D1")}).commando_phase()
    with pytest.raises(InputError, match="not adjacent"):
        stage.type("take c1 D1")
    stage.type("take c1 A1", "b", "take c3 D1", "blank")
    assert (stage.value("passkeys"), stage.value("passkey-tokens")) == (("passkey-b",), ())
    assert (stage.adrenaline("c1"), stage.adrenaline("c3")) == (1, 1)


@pytest.mark.parametrize(("key", "opens"), [("passkey-a", True), ("passkey-b", False)])
def test_a_passkey_opens_its_own_door(key, opens):
    values = {"door-markers": (("A1-B1", "passkey-a"),), "passkeys": (key,)}
    stage = Stage(M1, LANE, squad(1), doors=door("A1-B1"), values=values).commando_phase()
    assert (not stage.roll(*[BLANK] * 3).type("open").world.closed) is opens


@pytest.mark.parametrize(("placed", "cost", "price"), [(0, 4, 4), (1, 4, 3), (3, 4, 3), (1, 1, 1)])
def test_the_first_passkey_makes_guards_one_cheaper_to_a_minimum_of_one(placed, cost, price):
    stage = mission(values={"passkeys-placed": placed}, facts={"card.guard-patrol.cost": cost})
    assert dashboard.price(stage.world, "clone-flankers", "passage-1") == 5
    assert stage.overseer_phase("spawn").order("use guard-patrol passage-1").value("energy") == 6 - price


@pytest.mark.parametrize(("placed", "speed"), [(2, 5), (3, 7), (4, 7)])
def test_the_third_passkey_gives_guards_speed_seven(placed, speed):
    stage = mission(values={"passkeys-placed": placed})
    assert core.speed(stage.world, stage["g1"]) == speed


def test_the_crisis_point_comes_as_round_nine_starts():
    assert [mission().start_round(n).value("crisis") for n in (8, 9)] == [False, True]


@pytest.mark.parametrize(("zone", "crisis"), [("zone-2", False), ("zone-3", True)])
def test_the_crisis_point_comes_when_a_door_in_zone_three_opens(zone, crisis):
    stage = Stage(M1, LANE, squad(1), doors=door("A1-B1"), places={zone: "A1:B1"})
    assert stage.commando_phase().type("open").value("crisis") is crisis


@pytest.mark.parametrize("crisis", [False, True])
def test_after_it_the_overseer_must_open_one_room_whose_marker_does_nothing(crisis):
    values = {
        "crisis": crisis,
        "hidden": ("room-1", "room-2"),
        "stacks": (("room-1", ("armed-response",)), ("room-2", ("flanking-party",))),
        "door-markers": (("A1-B1", "short-circuit"),),
    }
    places = {"room-1": "B1:F1", "room-2": "G1:L1"}
    stage = Stage(M1, LANE, squad(1), doors=door("A1-B1", "F1-G1"), places=places, values=values).overseer_phase()
    assert stage.value("hidden") == ("room-1", "room-2")[crisis:]
    assert (bool(stage.of_type("guard")), stage.question, stage["c1"].wounds) == (crisis, None, 0)


def winners(stage, lines):
    return [stage.type(line).winner for line in lines]


@pytest.mark.parametrize(("size", "needed"), [(3, 2), (4, 3), (5, 3)])
def test_the_commandos_win_once_more_than_half_exit(size, needed):
    exits = [f"c{n + 1} {'ABCDE'[n]}2" for n in range(needed)]
    assert winners(mission(size).commando_phase(), exits) == [None] * (needed - 1) + ["commandos"]


@pytest.mark.parametrize(("size", "needed"), [(3, 2), (4, 2), (5, 3)])
def test_the_overseer_wins_once_half_are_dead(size, needed):
    deaths = [f"kill c{n + 1}" for n in range(needed)]
    assert winners(mission(size).commando_phase(), deaths) == [None] * (needed - 1) + ["overseer"]


def test_in_hard_mode_all_must_exit_and_one_death_loses():
    assert winners(mission(mode="hard").commando_phase(), ["c1 A2", "c2 B2", "c3 C2"]) == [None, None, "commandos"]
    assert winners(mission(mode="hard").commando_phase(), ["wound c1 4", "wound c1 2"]) == [None, "overseer"]


def test_the_overseer_collects_once_from_a_commando_who_exits():
    stage = mission(5, values={"energy": 10}).commando_phase().type("c1 A2", "c2 G1", "end").overseer_phase("spawn")
    assert (stage["c1"].gone, stage.value("energy")) == ("exited", 13)
    assert stage.type("put c2 B2").order("done").overseer_phase("spawn").value("energy") == 10
