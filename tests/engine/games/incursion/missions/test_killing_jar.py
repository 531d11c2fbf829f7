from collections import Counter

import pytest

from opfor.engine.core.events import Attacked
from opfor.engine.core.rules import TURN_END, TURN_START
from opfor.engine.core.world import IN_PLAY
from opfor.engine.games.incursion.rules.cinematic import flipping
from opfor.engine.games.incursion.rules.core import REINFORCEMENTS
from opfor.maps import InputError
from support.stage import Stage

INSIDE = "a1 ape-grunt T6 W ap=9", "a2 ape-grunt V7 S ap=9"
DOORS = ("S6-T6", "V7-V8")


def scene(*figures, **values):
    return Stage("killing-jar", None, figures, values={name.replace("_", "-"): v for name, v in values.items()})


def arrivals(stage):
    return Counter(zombie.entry for zombie in stage.moment(REINFORCEMENTS).of_type("sturmzombie"))


def test_the_player_buys_fourteen_rp_within_each_models_limit():
    stage = Stage("killing-jar").next_turn()
    for force, message in (
        ("5 grunt", "costs 15 RP"),
        ("2 sarge", "limit for APE Sarge is 1"),
        ("slugger", "unknown type"),
    ):
        with pytest.raises(InputError, match=message):
            stage.type(force)
    assert [figure.name for figure in stage.type("sarge, 2 grunts").world.in_play()] == ["Sarge", "Grunt 1", "Grunt 2"]


def test_the_gas_advances_d3_columns_from_off_the_left_edge():
    stage = scene(*INSIDE).roll(3).moment(TURN_START)
    assert {square[0] for square in stage.value("cloud")} == {"A", "B", "C"}


def test_the_gas_deals_one_more_die_each_turn_and_starts_again_after_a_turn_clear():
    stage = scene("a1 ape-grunt C6 E", "a2 ape-grunt D3 E", gas=3).roll(*[1] * 7)
    stage.moment(TURN_END).moment(TURN_END).moment(TURN_END)
    stage.run(lambda draft: draft.update("a1", at="E3")).moment(TURN_END)
    stage.run(lambda draft: draft.update("a1", at="A6")).moment(TURN_END)
    assert [(attack.target, len(attack.faces)) for attack in stage.all(Attacked)] == [("a1", n) for n in (1, 2, 3, 1)]


def test_a_trooper_killed_by_the_gas_becomes_a_zombie_where_he_stood():
    stage = scene("a3 ape-grunt C6 N dp=1", *INSIDE, gas=3).roll(6).moment(TURN_END)
    assert [(zombie.at, zombie.facing) for zombie in stage.of_type("sturmzombie")] == [("C6", "N")]


def test_a_trooper_gassed_while_he_waits_to_enter_becomes_a_zombie_at_that_entry():
    stage = scene("a3 ape-grunt start N dp=1", *INSIDE, gas=3).roll(6).moment(TURN_END)
    assert [zombie.entry for zombie in stage.of_type("sturmzombie")] == ["start"]


@pytest.mark.parametrize(("answer", "risen"), [("yes", 1), ("no", 0)])
def test_a_death_reported_at_the_gas_roll_is_asked_about(answer, risen):
    stage = scene("a3 ape-grunt C6 N", *INSIDE, gas=3, cloud=("C6",)).moment(TURN_END).type("kill a3", answer)
    assert len(stage.of_type("sturmzombie")) == risen


def test_the_generator_needs_no_facing():
    assert (
        scene("a1 ape-grunt V5 S", INSIDE[0].replace("a1", "a2")).players_phase().type("work a1").value("generator-on")
    )


def test_the_generator_takes_one_ap_from_beside_it_and_clears_the_room():
    stage = scene("a1 ape-grunt V5 N ap=2", "a2 ape-grunt R6 E", gas=24).players_phase()
    with pytest.raises(InputError, match="adjacent to the generator"):
        stage.type("work a2")
    stage.type("work a1", "end").roll(1).moment(TURN_END)
    assert [attack.target for attack in stage.all(Attacked)] == ["a2"]


def test_a_door_is_closed_and_then_welded_and_never_opens_again():
    stage = scene(*INSIDE).players_phase().type("open a1")
    with pytest.raises(InputError, match="has nothing to weld"):
        stage.type("weld")
    with pytest.raises(InputError, match="welded shut"):
        stage.type("close", "weld", "open")


@pytest.mark.parametrize(
    ("welded", "on", "winner"), [(DOORS, True, "allies"), (DOORS, False, None), (DOORS[:1], True, None)]
)
def test_two_inside_with_the_doors_sealed_and_the_generator_on_win(welded, on, winner):
    result = scene(*INSIDE, welded=welded, generator_on=on).moment(TURN_END).world.result
    assert (result and result.winner) == winner


def test_it_is_lost_with_one_trooper_left_or_one_sealed_in():
    assert scene(*INSIDE).players_phase().type("kill a1").world.result.winner == "germans"
    assert scene(INSIDE[0], "a2 ape-grunt R6 E", welded=DOORS).moment(TURN_END).world.result.winner == "germans"


def test_cards_hit_the_rightmost_model_with_a_die_for_a_tie():
    stage = (
        scene("a1 ape-grunt C6 E", "a2 ape-grunt K3 E", "a3 ape-grunt K9 E")
        .roll(4)
        .run(flipping.resolve, "minor-injury")
    )
    assert stage.world[IN_PLAY][0][1] == "a3"


def test_on_turn_one_zombies_enter_two_three_and_two():
    assert arrivals(scene(*INSIDE)) == {"entry-a": 2, "entry-b": 3, "entry-c": 2}


def test_later_three_enter_nearest_to_the_leader_and_extra_ones_roll():
    stage = scene("a1 ape-grunt I3 E", "a2 ape-grunt S9 E", turn=2, due=("sturmzombie",)).roll(1)
    assert arrivals(stage) == {"entry-a": 3, "entry-b": 2, "entry-c": 3}
