"""Attacks, their bonus dice, and downed commandos."""

import pytest

from opfor.engine.games.level7.rules import core
from opfor.maps import InputError
from support.level7 import BLANK, DOUBLE, HALL, LANE, M3, SINGLE, Stage, door

RICH = {"energy": 10}
PILLAR = "..#.. ..#.. ..#.. ....."


@pytest.mark.parametrize(
    ("dice", "gone"), [((SINGLE, SINGLE, BLANK), ""), ((SINGLE,) * 3, "dead"), ((DOUBLE, SINGLE, BLANK), "dead")]
)
def test_an_attack_hits_when_its_hits_reach_the_defense(dice, gone):
    stage = Stage(M3, LANE, ["c recon A1", "e guard D1"]).commando_phase().roll(*dice).type("shoot c e")
    assert (stage["e"].gone, stage.adrenaline("c")) == (gone, 2)


@pytest.mark.parametrize(
    ("plan", "at", "doors"), [(LANE, "H1", []), (PILLAR, "E1", []), (LANE, "D1", door("B1-C1"))], ids=str
)
def test_a_shot_needs_range_and_sight(plan, at, doors):
    with pytest.raises(InputError, match="out of its sight or range"):
        Stage(M3, plan, ["c recon A1", f"e guard {at}"], doors=doors).commando_phase().type("shoot c e")


def test_figures_do_not_block_sight():
    stage = Stage(M3, LANE, ["c recon A1", "f guard B1", "e guard G1"]).commando_phase()
    assert "shoot c e" in stage.options


def test_the_player_may_overrule_sight():
    stage = Stage(M3, PILLAR, ["c recon A1", "e guard E1"]).commando_phase()
    assert "shoot c e" in stage.type("set overruled A1-E1").options


def test_cover_raises_ranged_defense_and_emi_takes_a_die():
    stage = Stage(M3, LANE, ["c recon A1", "e guard F1"], values={"rubble": ("F1",), "emi": ("B1",)})
    assert "roll 2 black needing 4" in stage.commando_phase().type("shoot c e").question.prompt


@pytest.mark.parametrize(
    ("kind", "adrenaline", "pool"),
    [
        ("rogue-clone", 5, "3 black needing"),
        ("rogue-clone", 6, "3 black + 1 red"),
        ("rogue-clone", 7, "3 black + 1 red"),
        ("guard", 6, "3 black needing"),
    ],
)
def test_melee_adds_a_red_die_against_a_commando_at_its_most_adrenaline(kind, adrenaline, pool):
    stage = Stage(M3, LANE, [f"c recon A1 adrenaline={adrenaline}", f"e {kind} B1"], values=RICH)
    assert pool in stage.activate("e").order("attack e c").question.prompt


def dice_of(attacks, figures):
    """How many dice each attack of one step rolls, all of them missing."""
    stage, counts = Stage(M3, HALL, figures, values=RICH).overseer_phase("activate", "orders"), []
    for enemy, target in attacks:
        counts.append(stage.order(f"activate {enemy}", f"attack {enemy} {target}").question.count)
        stage.type("miss")
    return counts, stage


def test_a_clone_adds_one_black_die_after_any_number_of_its_type_even_if_they_missed():
    figures = ["c recon B2", "x rogue-clone A2", "y rogue-clone C2", "z rogue-clone B1"]
    counts, stage = dice_of(["xc", "yc", "zc"], figures)
    assert counts == [3, 4, 4]
    assert stage.order("end").activate("y").order("attack y c").question.count == 3


def test_the_clone_bonus_needs_a_clone_of_the_same_type_and_the_same_target():
    figures = ["c recon B2", "d rifleman D2", "x rogue-clone A2", "y rogue-clone C2", "w warrior-clone F2"]
    assert dice_of(["xc", "yd", "wc", "gc", "hc"], [*figures, "g guard B4", "h guard B5"])[0] == [3] * 5


def test_seeker_needs_no_sight_only_if_the_warrior_stands_still():
    def attacks(kind):
        stage = Stage(M3, "..#.. ..#..", ["c recon A1", f"e {kind} E1"], values={"energy": 2}).activate("e")
        return [option for option in stage.options if "attack" in option]

    assert (attacks("warrior-clone"), attacks("guard")) == (["attack e c"], [])


def test_wounds_equal_to_vitality_down_a_commando_and_more_kill_it():
    figures = ["c recon A1 wounds=3", "d rifleman X1", "e rogue-clone B1"]
    stage = Stage(M3, LANE, figures, values=RICH | {"crisis": True})
    seen = [stage.activate("e").order("attack e c").type("hit")["c"] for _ in range(3)]
    assert [(c.mark("downed"), c.wounds, c.gone) for c in seen] == [(1, 0, ""), (1, 1, ""), (0, 2, "dead")]


@pytest.mark.parametrize("crisis", [False, True])
def test_a_downed_commando_is_no_target_until_the_crisis_point(crisis):
    stage = Stage(M3, LANE, ["c recon A1 downed=1", "e rogue-clone B1"], values=RICH | {"crisis": crisis})
    assert ("attack e c" in stage.activate("e").options) is crisis


def test_a_downed_commando_does_nothing_until_revived():
    stage = Stage(M3, HALL, ["c recon A1 downed=1", "d rifleman B1"], settings={"revived": 1}).commando_phase()
    for line in "c A2", "move c A2":
        with pytest.raises(InputError, match="Recon is downed"):
            stage.type(line)
    assert (stage.type("revive d c", "c A2")["c"].at, stage["c"].wounds) == ("A2", 3)


def test_the_meatsac_has_its_own_downed_card():
    stage = Stage(M3, HALL, ["m meatsac A1 downed=1"], facts={"stance.meatsac-downed.vitality": 9})
    assert stage.world.stat(stage["m"], "vitality") == 9


def test_healing_uses_up_a_medkit():
    stage = Stage(M3, LANE, ["c recon A1 wounds=3 medkits=1 medic=2"]).commando_phase().type("heal c")
    assert stage["c"].wounds == 1
    with pytest.raises(InputError, match="no medkit"):
        stage.type("heal c")


def test_rank_runs_from_the_team_leader_down_to_the_ghin_commando():
    ranks = ["team-leader", "countermeasures", "meatsac", "heavy-support", "rifleman", "recon", "ghin-commando"]
    figures = [f"{kind} {kind} {column}1" for kind, column in zip(ranks, "ABCEFGH", strict=True)]
    assert [core.senior(Stage(M3, HALL, figures[n:][::-1]).world).type for n in range(7)] == ranks


@pytest.mark.parametrize("table", [False, True])
def test_a_squad_that_is_all_downed_loses_only_on_screen(table):
    stage = Stage(M3, LANE, ["c recon A1 downed=1"], table=table).end_of_round()
    assert stage.winner == (None if table else "overseer")
