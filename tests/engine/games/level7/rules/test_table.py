"""What a player at a real board types, and what they are asked."""

import pytest

from opfor.maps import InputError
from support.level7 import HALL, LANE, M1, M3, Stage, door, squad

REAL = {"real": ("dice",)}


def firefight(**more):
    return Stage(M3, LANE, ["c recon A1", "g guard D1 vitality=3"], table=True, **more).commando_phase()


@pytest.mark.parametrize(
    ("said", "wounds"), [("miss", 0), ("hit", 1), ("hit 1", 1), ("hit 2", 2), ("hit 3", 3), ("hit 5", 3), ("dead", 3)]
)
def test_a_reported_attack_needs_no_dice(said, wounds):
    stage = firefight().type(f"shoot c D1 {said}")
    assert (stage["g"].wounds, stage.question.key) == (wounds, "turns")


def by_the_box(plan, figures, real, **more):
    return Stage(M3, plan, figures, stand_ins=True, **more).by_the_box(real)


def test_hit_is_an_answer_even_where_our_vitality_makes_it_a_kill():
    stage = by_the_box(LANE, ["c recon A1", "g guard D1"], {"type.guard.vitality": 2}, values=REAL).commando_phase()
    assert (stage.type("c shoot D1", "hit")["g"].wounds, stage["g"].gone) == (1, "")


def test_a_player_who_rolls_gives_the_outcome_and_is_asked_for_no_dice_or_defense():
    stage = by_the_box(LANE, ["c recon A1", "g guard D1"], {}, values=REAL).commando_phase()
    assert stage.type("shoot c g", "miss").question.key == "turns"
    assert not [key for sheet in stage.sheets for key in sheet.values if key.endswith(("defense", "black", "faces"))]


def test_the_real_damage_is_asked_for_when_it_matters():
    figures = ["c recon A1 adrenaline=4", "b brute B1"]
    stage = by_the_box(HALL, figures, {"type.brute.damage": 1}, values={"energy": 9})
    assert stage.activate("b").order("attack b c").type("hit")["c"].wounds == 1


def test_no_stand_in_kills_a_downed_commando_unasked():
    stage = by_the_box(HALL, ["c recon A1"], {"type.recon.vitality": 1, "stance.downed.vitality": 3}).commando_phase()
    stage.type("wound c", "wound c 2")
    assert (stage["c"].wounds, stage["c"].gone) == (2, "")


def test_no_stand_in_downs_a_commando_in_gas_unasked():
    stage = by_the_box(LANE, ["c recon A1 wounds=3"], {"type.recon.vitality": 5}, values={"gas": ("B1",)})
    assert (stage.commando_phase().type("c B1")["c"].wounds, stage["c"].mark("downed")) == (4, 0)


def test_a_real_room_card_replaces_ours():
    values = {"hidden": ("room-1",), "stacks": (("room-1", ("guard-station",)),)}
    board = {"doors": door("B1-C1"), "places": {"room-1": "C1:H1"}}
    real = {"card.guard-station.effects": "spawn guard 4, place gas"}
    stage = by_the_box(LANE, ["c recon B1"], real, values=values, **board).commando_phase().type("door B1 C1")
    assert (len(stage.of_type("guard")), len(stage.value("gas"))) == (4, 1)


@pytest.mark.parametrize(("answer", "wounds"), [("hit", 1), ("miss", 0), ("dead", 3)])
def test_a_dodge_after_a_reported_hit_asks_whether_it_stands(answer, wounds):
    stage = firefight(values={"energy": 2}, asks=["dodge"]).type("shoot c g dead").order("use dodge")
    assert (stage["g"].wounds, stage.type(answer)["g"].wounds) == (0, wounds)


def test_a_dodge_after_a_reported_miss_asks_nothing():
    stage = firefight(values={"energy": 2}, asks=["dodge"]).type("shoot c g miss").order("use dodge")
    assert (stage.question.key, stage.value("energy")) == ("turns", 0)


@pytest.mark.parametrize(("said", "pool"), [("right", 3), ("5 4", 9), ("0 0", 0)])
def test_the_players_count_of_adrenaline_overrules_ours(said, pool):
    stage = Stage(M3, HALL, squad(2), table=True, settings={"pool_minimum": 0}).commando_phase()
    stage.type("c1 A5", "exert c2", "end")
    with pytest.raises(InputError, match="give 2 numbers"):
        stage.type("3")
    assert stage.type(said).overseer_phase().value("energy") == pool


def test_the_table_is_right_but_is_warned():
    stage = firefight().type("put g X1", "shoot c g hit")
    assert (stage["g"].wounds, "out of its sight or range" in stage.told) == (1, True)


def test_naming_the_same_stance_again_draws_no_warning():
    assert "could not" not in firefight().type("stance c 1").told


def test_a_door_has_no_roll_to_report_until_its_marker_is_known():
    values = {"door-markers": (("B1-C1", "locked"),)}
    stage = Stage(M3, LANE, ["c recon B1"], table=True, doors=door("B1-C1"), values=values).commando_phase()
    with pytest.raises(InputError, match="no roll to report yet"):
        stage.type("open c pass")
    assert not stage.type("open c", "fail", "open c passed").world.closed


def test_one_die_shows_no_more_than_a_double_hit():
    stage = Stage(M1, LANE, ["c recon A1", "g guard D1"], table=True).commando_phase().type("kill g")
    with pytest.raises(InputError, match="2 hits at most"):
        stage.type("5")
    assert stage.type("single hit").value("passkey-tokens") == ("D1",)


def test_a_dead_commando_is_told_apart_from_a_typing_slip():
    with pytest.raises(InputError, match="Team Leader is dead"):
        Stage(M3, HALL, squad(2), table=True).commando_phase().type("kill c1", "c1 A3")
