"""The energy pool, the dashboard, spawning and activating."""

import pytest

from opfor.engine.games.level7.rules import spawning
from opfor.engine.games.level7.rules.ground import Ground
from opfor.maps import InputError
from support.level7 import BLANK, DOUBLE, HALL, LANE, M1, M3, SINGLE, Stage, door, squad

PASSAGE = {"passage-1": "L6"}


@pytest.mark.parametrize(("kept", "spent", "pool"), [(0, 1, 6), (2, 3, 6), (0, 7, 7), (9, 6, 15)])
def test_the_pool_collects_adrenaline_and_is_topped_up_to_its_minimum(kept, spent, pool):
    stage = Stage(M3, HALL, [*squad(2), f"c recon A6 adrenaline={spent}"], values={"energy": kept})
    assert stage.overseer_phase("spawn").value("energy") == pool


def test_the_minimum_counts_the_dead_too():
    assert Stage(M3, HALL, [*squad(3), "d recon dead"]).overseer_phase().value("energy") == 8


def test_the_pool_is_cut_to_ten_even_under_a_higher_minimum():
    stage = Stage(M3, HALL, squad(4), settings={"pool_minimum": 4}).overseer_phase("spawn")
    assert stage.value("energy") == 16
    assert stage.order("done").value("energy") == 10


def test_a_piece_is_locked_until_its_cost_has_been_refreshed_away():
    stage = Stage(M3, HALL, squad(4), places=PASSAGE).overseer_phase("spawn").order("use guard-patrol passage-1")
    assert (stage.value("energy"), len(stage.of_type("guard"))) == (4, 2)
    ready = ["use guard-patrol passage-1" in stage.options]
    ready += ["use guard-patrol passage-1" in stage.order("done").overseer_phase("spawn").options for _ in range(2)]
    assert ready == [False, False, True]


def test_accelerated_response_takes_tokens_off_the_other_pieces():
    stage = Stage(M3, HALL, squad(4), values={"dashboard": ("guard-patrol",) * 4}, places=PASSAGE)
    stage.overseer_phase("spawn").order("use accelerated-response")
    assert set(stage.value("dashboard")) == {"accelerated-response"}


def test_a_spawn_stops_at_the_reserves_and_the_dead_return_to_them():
    stage = Stage(M3, HALL, [*squad(5), "g guard H1"], places=PASSAGE, facts={"type.guard.reserves": 2})
    stage.overseer_phase("spawn").order("use guard-patrol passage-1")
    assert len(stage.of_type("guard")) == 2
    assert "use guard-patrol passage-1" not in stage.type("set dashboard none").options
    assert "use guard-patrol passage-1" in stage.type("kill g").options


def test_a_spawn_point_must_be_revealed_unoccupied_and_of_the_right_kind():
    places = {"passage-1": "A1", "passage-2": "J1", "passage-3": "X1"}
    values = {"energy": 10, "vents": ("K1",), "nests": ("L1",)}
    stage = Stage(M3, LANE, squad(1), places=places, values=values, doors=door("T1-U1")).overseer_phase("spawn")

    def points(piece):
        return [option.split()[2] for option in stage.options if option.startswith(f"use {piece} ")]

    assert points("guard-patrol") == ["passage-2"]
    assert points("fear-hunter-piece") == ["passage-2", "K1"]
    assert points("clone-flankers") == ["passage-2", "K1", "L1"]


def test_each_enemy_is_activated_once_to_move_only_or_for_combat():
    stage = Stage(M3, HALL, [*squad(3), "g guard A4", "h guard L6"]).overseer_phase("activate", "orders")
    assert stage.order("activate h", "move h K6").value("energy") == 6 - 1
    assert stage.order("activate g", "move g A3; attack g c1").type("miss").value("energy") == 6 - 1 - 2
    assert stage.options == ["end"]


def test_an_enemy_moves_and_then_attacks_with_what_the_pool_can_pay():
    stage = Stage(M3, HALL, [*squad(1), "g guard A4"], values={"energy": 1}).activate("g")
    with pytest.raises(InputError, match="it costs 2, and the pool holds 1"):
        stage.order("attack g c1")
    with pytest.raises(InputError, match="write it as"):
        stage.order("attack g c1; move g A5")


@pytest.mark.parametrize(("stance", "at", "cost"), [(1, "E1", 2), (1, "F1", 1), (2, "G1", 2), (2, "H1", 1)])
def test_the_disruptor_adds_one_within_four_spaces_or_six_when_concentrating(stance, at, cost):
    stage = Stage(M3, LANE, [f"c countermeasures A1 aura=4 stance={stance}", f"g guard {at}"], values={"energy": 5})
    assert stage.overseer_phase("activate", "orders").order("activate g", "move g J1").value("energy") == 5 - cost


def test_a_boost_lasts_for_one_activation():
    stage = Stage(M3, LANE, [*squad(1), "e rogue-clone B1"], values={"energy": 10}).activate("e")
    stage.order("boost e frenzy; attack e c1").type("hit", "hit")
    assert (stage["c1"].wounds, stage.world.stat(stage["e"], "attacks")) == (2, 1)
    assert not [option for option in stage.activate("e").options if "frenzy" in option]


def test_dodge_raises_defense_for_one_attack_out_of_what_the_pool_kept():
    stage = Stage(M3, LANE, [*squad(1), "g guard D1"], values={"energy": 5}, asks=["dodge"]).commando_phase()
    stage.roll(*[SINGLE] * 3).type("shoot c1 g").order("use dodge")
    assert (stage["g"].gone, stage.value("energy")) == ("", 3)
    assert stage.roll(*[SINGLE] * 3).type("shoot c1 g")["g"].gone == "dead"


def test_a_cave_in_strikes_everyone_on_or_next_to_its_space():
    stage = Stage(M1, HALL, squad(3)).overseer_phase("activate").roll(*[DOUBLE] * 3, *[BLANK] * 3)
    stage.order("use cave-in A1")
    assert ([stage[c].wounds for c in ("c1", "c2", "c3")], stage.value("rubble")) == ([1, 0, 0], ("A1",))
    assert stage.question.step == "activate"


@pytest.mark.parametrize(("plan", "spaces"), [("..... .....", {"D1", "E1", "D2", "E2"}), (".....", {"E1"})])
def test_a_barricade_finds_a_space_in_a_narrow_room_but_never_shuts_a_way_through(plan, spaces):
    ground = Ground(Stage(M1, plan, ["c recon A1"], places={"room-1": f"D1:E{len(plan.split())}"}).world)
    placing = spawning.SpawnSpace(ground, spawning.Site("room-1"), None, "barricades")
    assert {option.args[0] for option in placing.options} == spaces
