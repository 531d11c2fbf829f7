from random import Random

import pytest

from opfor.engine.games.incursion.missions.hit_the_button import CARRIER
from opfor.engine.games.incursion.rules.phase.activation import action_phase
from opfor.maps.errors import InputError
from support.regular import Stage
from support.stage import Scene

PAIR = "a1 ape-grunt H6 E", "a2 ape-grunt I6 W"


def stage(*figures, **values):
    return Stage("hit-the-button", *figures, **values)


def test_both_forces_are_14_rp_and_the_allies_pick_a_carrier_in_secret():
    scene = stage().set_up()
    assert scene.question.budget.rp == 14
    assert (scene.type("4 grunt").question.secret, scene.options) == (True, [f"grunt-{n}" for n in (1, 2, 3, 4)])
    world = scene.type("g2").world
    assert (scene.question.side, scene.question.budget.rp) == ("germans", 14)
    assert (world[CARRIER], world.seen_by("germans")[CARRIER]) == (("grunt-2",), ())
    assert not any(figure.marks for figure in world.figures.values())


def test_the_germans_imagine_the_pinger_on_any_living_model_until_it_is_revealed():
    hidden, seen = (stage(*PAIR, "a3 ape-grunt dead N", pinger=at).world for at in ((), ("H3",)))
    assert {CARRIER.guess(hidden, Random(seed)) for seed in range(12)} == {("a1",), ("a2",)}
    assert CARRIER.guess(seen, Random(0)) == ()


def test_the_carrier_wins_by_spending_3_ap_in_the_objective_room():
    assert stage("a1 ape-grunt D3 W ap=3", carrier=("a1",)).phase().type("press a1").winner == "allies"
    assert not stage("a1 ape-grunt D3 W ap=2", carrier=("a1",)).phase().type("activate a1").options.count("press a1")


@pytest.mark.parametrize(
    ("figure", "refusal"),
    [
        ("a1 ape-grunt E3 W", "it is not in the objective room"),
        ("a1 ape-grunt D3 W knocked_down=1", "it must stand up first"),
        ("a2 ape-grunt D3 W", "it does not have the Pinger"),
        ("z1 sturmzombie D3 W pinger=1", "that is not for its side"),
    ],
)
def test_nobody_else_activates_it(figure, refusal):
    assert stage(figure, carrier=("a1",)).refusal(figure[:2], "press") == refusal


@pytest.mark.parametrize(("victim", "lies", "carrier"), [("a1", ("H6",), ()), ("a2", (), ("a1",))])
def test_a_dead_carrier_leaves_the_pinger_in_its_square(victim, lies, carrier):
    scene = stage(*PAIR, carrier=("a1",), zombies=3).phase().type(f"kill {victim}")
    assert (scene.value("pinger"), scene.value("carrier")) == (lies, carrier)
    assert ("did not have the Pinger" in scene.told) == bool(carrier)


def test_a_carrier_that_dies_before_entering_leaves_it_at_the_entry():
    scene = stage("a1 ape-grunt start W", PAIR[1], carrier=("a1",), zombies=3).phase().type("kill a1")
    assert scene.value("pinger") == ("Z13",)


def test_it_is_passed_only_once_it_has_been_dropped_and_is_then_carried_openly():
    scene = stage(*PAIR, carrier=("a1",)).phase()
    assert "drop" in scene.refusal("a1", "pass", "a2")
    assert (scene.type("drop a1").value("pinger"), scene.value("carrier")) == (("H6",), ())
    scene.type("pickup a1", "pass a1 a2")
    assert (scene.value("pinger"), scene["a1"].mark("pinger"), scene["a2"].mark("pinger")) == ((), 0, 1)


def test_handling_costs_what_the_owner_says():
    scene = stage(*PAIR, pinger=("H6",), facts={"rules.pickup_ap": 3}).phase().type("pickup a1")
    assert scene["a1"].mark("spent") == 3
    with pytest.raises(InputError, match="nothing lies in its square"):
        scene.type("pickup a2")


def test_a_german_wins_by_carrying_it_off_at_a_german_entry():
    scene = stage(*PAIR, "z1 sturmzombie M2 N", side="germans", pinger=("M2",)).phase()
    with pytest.raises(InputError, match="does not have the Pinger"):
        scene.type("exit z1")
    assert scene.type("pickup z1", "exit z1").winner == "germans"


def test_the_germans_win_when_every_ally_is_dead():
    assert stage(*PAIR, carrier=("a1",), zombies=3).phase().type("kill a1 a2").winner == "germans"


def test_a_correction_never_leaves_two_pingers_or_loses_it_in_silence():
    assert stage(*PAIR, carrier=("a1",), zombies=3).phase().type("set a2.pinger 1").value("carrier") == ()
    assert "correct where the Pinger is" in stage(*PAIR, carrier=("a1",), zombies=3).phase().type("remove a1").told


def test_the_opponents_orders_do_not_show_who_carries_it():
    column = "a1 ape-grunt S6 N", "a2 ape-grunt S8 N"
    first, second = (
        Scene("hit-the-button", figures=column, side="germans", values={"carrier": (name,)}).run(action_phase, "allies")
        for name in ("a1", "a2")
    )
    assert first.told == second.told
    assert first["a1"].at != "S6"
