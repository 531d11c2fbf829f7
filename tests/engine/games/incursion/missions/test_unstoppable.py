import pytest

from opfor.engine.core.rules import TURN_START
from opfor.engine.core.world import IN_PLAY
from opfor.engine.games.incursion.rules.cinematic import flipping
from opfor.engine.games.incursion.rules.core import REINFORCEMENTS
from opfor.engine.games.incursion.rules.points import ap_left
from support.stage import CORRIDOR, Stage

PLACES = {"generator": "K2", "generator-room": "I2:K2", "entry-1": "B2"}
HOUND = "h1 blitzhund-mk5 {} fortitude=4 ap=1"


def scene(*figures, **options):
    return Stage("unstoppable", CORRIDOR, figures, places=PLACES, **{"facts": {"rules.arrivals": 0}} | options)


def test_the_sarge_adds_his_cp_only_while_he_lives():
    facts = {"type.ape-sarge.cp": 2}
    cps = [scene(f"sarge ape-sarge {at} E", facts=facts).moment(TURN_START).value("cp") for at in ("C2", "dead")]
    assert cps == [7, 5]


def test_the_sarge_lends_his_ap_once_he_is_on_the_board():
    stage = scene("sarge ape-sarge C2 E ap=4", "grunt-1 ape-grunt D2 E ap=4").players_phase().type("lend sarge g1 x3")
    assert [ap_left(stage.world, figure) for figure in stage.world.on_board()] == [1, 7]


def test_the_hound_arrives_on_turn_two_and_the_room_has_fifteen_squares():
    stage = Stage("unstoppable", facts={"rules.arrivals": 0, "rules.flips": 0}).next_turn().type("first", "end")
    assert (stage.of_type("blitzhund-mk5"), len(stage.world.place("generator-room"))) == ([], 15)
    assert [hound.entry for hound in stage.roll(1, 6).next_turn().of_type("blitzhund-mk5")] == ["entry-3"]


def test_the_hound_takes_a_normal_blitzhunds_stats_but_has_four_dp():
    stage = scene("h1 blitzhund-mk5 C2 E", facts={"type.blitzhund.ap": 9})
    assert [stage.world.stat(stage["h1"], stat) for stat in ("ap", "dp")] == [9, 4]


def test_cards_hit_the_model_closest_to_the_gcp_and_then_the_next():
    stage = scene("sarge ape-sarge C2 E", "grunt-1 ape-grunt H2 E", "grunt-2 ape-grunt E2 E")
    stage.run(flipping.resolve, "minor-injury").run(flipping.resolve, "minor-injury")
    assert [target for _, target, _ in stage.world[IN_PLAY]] == ["grunt-1", "grunt-2"]


def test_out_of_dp_the_hound_falls_prone_is_no_enemy_and_heals_in_the_reinforcement_phase():
    stage = scene("grunt-1 ape-grunt B2 E rof=2 ap=9", HOUND.format("D2 W")).players_phase().roll(6, 5, 6, 5)
    stage.type("shoot D2 x2", "wound h1 3", "move E2", "turn W", "end")
    assert (stage["h1"].mark("prone"), stage["h1"].wounds, stage["grunt-1"].mark("reaction_fire")) == (1, 4, 1)
    assert (stage.moment(REINFORCEMENTS)["h1"].wounds, stage["h1"].mark("prone")) == (0, 1)


@pytest.mark.parametrize(("hound", "winner"), [("I2 W", "allies"), ("I2 W prone=1", "allies"), ("B2 E", "germans")])
def test_destroying_the_gcp_kills_everything_in_the_room_and_wins_only_with_the_hound_inside(hound, winner):
    stage = scene("grunt-1 ape-grunt J2 E rof=2", HOUND.format(hound)).players_phase().roll(4, 4).type("wreck")
    assert stage.world.result is None
    stage.roll(5, 1).type("wreck")
    assert (stage.world.result.winner, stage["grunt-1"].gone, bool(stage["h1"].gone)) == (
        winner,
        "dead",
        winner == "allies",
    )


def test_a_trooper_may_react_at_the_gcp_once_the_hound_steps_into_the_room():
    board, places = "...... ...... ......", {"generator": "F1", "generator-room": "D1:F3"}
    figures = "grunt-1 ape-grunt A1 E rof=2 reaction_fire=1", "grunt-2 ape-grunt F3 W", HOUND.format("C3 E")
    stage = Stage("unstoppable", board, figures, places=places).roll(1).opponents_phase().roll(5, 2).type("gcp")
    assert (stage.world.result.winner, stage["grunt-1"].gone) == ("allies", "")


def test_a_grenade_can_destroy_the_gcp():
    stage = scene("grunt-1 ape-grunt E2 E", HOUND.format("I2 W prone=1")).players_phase().roll(1, 4).type("grenade J2")
    assert stage.world.result.winner == "allies"


def test_zombies_do_not_take_the_entry_where_the_hound_waits():
    figures = HOUND.format("entry-1 E"), "z1 sturmzombie B2 E", "z2 sturmzombie entry-1 E", "grunt-1 ape-grunt K2 W"
    assert scene(*figures).roll(1).opponents_phase()["z2"].at is None
