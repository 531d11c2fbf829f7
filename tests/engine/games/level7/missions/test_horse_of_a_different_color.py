import pytest

from opfor.engine.games.level7.rules import dashboard, enemies
from support.level7 import BLANK, DOUBLE, HALL, LANE, M3, SINGLE, Stage, door, squad

GHIN = ["w1 warden L1", "w2 warden L2", "h1 handler L3", "h2 handler L4"]
TILES = {"tile-1": "A1:F6", "tile-2": "G1:L6", "passage-1": "A6", "passage-2": "L6"}


def mission(*others, mode="normal", **more):
    return Stage(M3, HALL, [*squad(3), *GHIN, *others], places=TILES, settings={"difficulty": mode}, **more)


def test_a_hybrid_costs_one_less_on_a_ghins_tile_to_a_minimum_of_zero():
    world = mission().world
    assert [dashboard.price(world, "fear-hunter-piece", point) for point in ("passage-1", "passage-2")] == [5, 4]
    assert dashboard.price(world, "clone-flankers", "passage-2") == 5
    for cost in 0, 1:
        stage = mission(facts={"card.fear-hunter-piece.cost": cost}).overseer_phase("spawn")
        assert stage.order("use fear-hunter-piece passage-2").value("energy") == 6


def spawning_by(passage, *others):
    places = {**TILES, "passage-1": passage}
    return Stage(M3, HALL, [*squad(3), *GHIN, *others], places=places).overseer_phase("spawn", "place")


@pytest.mark.parametrize(
    ("passage", "cost", "spaces"),
    [
        ("F6", 4, {"G6", "H6", "G5", "H5", "G4"}),
        ("G6", 4, {"G6", "H6", "I6", "G5", "H5", "I5", "G4", "H4"}),
        ("D6", 5, {"B6", "C6", "D6", "E6", "F6", "B5", "C5", "D5", "E5", "F5", "C4", "D4", "E4"}),
    ],
)
def test_the_discount_goes_by_the_tile_that_the_hybrid_is_put_on_and_not_by_its_spawn_points(passage, cost, spaces):
    stage = spawning_by(passage).order("use fear-hunter-piece passage-1")
    assert (6 - stage.value("energy"), {option.split()[1] for option in stage.options}) == (cost, spaces)


def test_there_is_no_discount_if_the_ghins_tile_has_no_room():
    stage = spawning_by("E6", "x guard G6", "y guard G5").order("use fear-hunter-piece passage-1")
    assert (stage.value("energy"), "place E6" in stage.options) == (1, True)


def test_a_ghin_that_is_put_back_no_longer_counts_as_killed():
    stage = mission().commando_phase().type("kill w1", "put w1 L1", "kill w2", "kill h1", "kill h2")
    assert (stage.value("ghin-killed"), stage.winner) == (3, None)
    assert stage.type("kill w1").winner == "commandos"


THRALLS = "x rogue-clone H1", "y blaster H2", "z warrior-clone H3", "guard guard H4", "far rogue-clone F6"


@pytest.mark.parametrize("ghin", ["w1", "h1"])
def test_a_double_hit_removes_each_clone_or_hybrid_on_a_dead_ghins_tile(ghin):
    stage = mission(*THRALLS).commando_phase().roll(SINGLE, DOUBLE, BLANK, DOUBLE).type(f"kill {ghin}")
    assert [name for name in ("x", "y", "z", "guard", "far") if not stage[name].at] == ["y"]
    assert list(stage.dice) == [DOUBLE]


def test_in_hard_mode_nothing_is_rolled_for_them():
    stage = mission(*THRALLS, mode="hard").commando_phase().roll(DOUBLE).type("kill w1")
    assert (list(stage.dice), stage["x"].at) == ([DOUBLE], "H1")


@pytest.mark.parametrize(("mode", "each"), [("normal", [3, 4, 4]), ("easy", [2, 4, 4])])
def test_the_pool_minimum_rises_with_the_first_two_ghin_killed(mode, each):
    stage = mission(mode=mode).commando_phase()
    assert [dashboard.pool_minimum(stage.type(f"kill {ghin}").world) / 3 for ghin in ("w1", "h1", "w2")] == each


def test_the_third_ghin_brings_the_crisis_point_and_the_fourth_wins():
    stage = mission().commando_phase()
    seen = [(stage.type(f"kill {ghin}").value("crisis"), stage.winner) for ghin in ("w1", "h1", "w2", "h2")]
    assert seen == [(False, None), (False, None), (True, None), (True, "commandos")]


def test_the_crisis_point_comes_as_round_twelve_starts():
    assert [mission().start_round(n).value("crisis") for n in (11, 12)] == [False, True]


@pytest.mark.parametrize(("card", "costs"), [("", [0, 1]), ("move_cost=0 combat_cost=1", [0, 0])])
def test_after_it_activations_cost_one_less_to_a_minimum_of_zero(card, costs):
    stage = mission(f"g guard H1 {card}", values={"crisis": True})
    assert [enemies.activation_cost(stage.world, stage["g"], combat=combat) for combat in (False, True)] == costs


def behind_a_door(energy, crisis=True):
    values = {"crisis": crisis, "energy": energy, "hidden": ("room-1",), "stacks": (("room-1", ("warden-card",)),)}
    return Stage(M3, LANE, squad(1), doors=door("A1-B1"), places={"room-1": "B1:F1"}, values=values)


def test_after_it_the_overseer_may_pay_five_for_a_room_once_it_has_spawned():
    stage = behind_a_door(6).overseer_phase("spawn", "open").order("done")
    assert stage.options == ["open A1-B1 room-1 5", "done"]
    assert (stage.order("open A1-B1 room-1 5").value("energy"), len(stage.of_type("warden"))) == (1, 1)
    assert behind_a_door(4).overseer_phase("open").question is None
    assert behind_a_door(9, crisis=False).overseer_phase("open").question is None


def test_the_overseer_wins_once_every_commando_is_dead():
    stage = mission().commando_phase()
    assert [stage.type(f"kill c{n}").winner for n in (1, 2, 3)] == [None, None, "overseer"]
