"""The models' special rules. Expected values are from the SNAFU book's Orders of Battle."""

import pytest

from opfor.engine.core.events import Attacked, PhaseStarted
from opfor.engine.games.incursion.rules.attacks import strength
from opfor.engine.games.incursion.rules.points import ap_left, points_for
from opfor.engine.games.incursion.rules.two_player import play_turn
from opfor.engine.games.incursion.rules.two_player.hands import replenish
from opfor.maps import InputError
from support.encounter import encounter
from support.regular import Stage
from support.stage import HALL

# Infiltration


def infiltrating():
    """The Germans have won the bid."""
    models = "c commando B2 E ap=5 infiltration=1", "p grenadier B4 E infiltration=0"
    hands = {"hand_allies": ("bucking-for-a-medal",) * 2 + ("medic-kit",), "hand_germans": ("medic-kit", "extra-ammo")}
    stage = Stage("exfiltration", *models, "z sturmzombie U2 N", cp=7, enemy_cp=6, **hands)
    return stage.run(play_turn).type("1", "0")


def test_infiltration_is_a_free_activation_before_the_first_phase_whoever_won_the_bid():
    stage = infiltrating().type("c D2", "end")
    assert [phase.text for phase in stage.all(PhaseStarted)] == ["Allies: infiltration", "Germans: action phase"]
    assert (ap_left(stage.type("end").world, stage["c"]), stage.value("cp")) == (5, 7)


@pytest.mark.parametrize(("line", "error"), [("c G4", "has 5, CP included"), ("p C4", "no Infiltration")])
def test_infiltration_takes_no_cp_and_no_other_model(line, error):
    with pytest.raises(InputError, match=error):
        infiltrating().type(line)


def test_a_turns_card_that_is_played_while_infiltrating_does_not_count_twice():
    stage = infiltrating().type("play bucking c", "accept")
    assert [ap_left(stage.world, stage["c"]), ap_left(stage.type("end").world, stage["c"])] == [7, 5]


def test_only_an_infiltrator_goes_on_reaction_fire_from_it():
    stage = infiltrating().type("end")
    assert [stage[name].mark("reaction_fire") for name in "cp"] == [1, 0]


def test_infiltration_is_on_the_first_turn_alone():
    stage = encounter("c commando B2 E", turn=2, facts={"rules.allies_hand": 0, "rules.germans_hand": 0})
    assert stage.roll(6).run(play_turn).type("0", "0").all(PhaseStarted)[0].text.endswith("action phase")


# Prescience and Lucky


def test_prescience_draws_one_more_and_then_discards_any_one():
    stage = encounter("c corporal B2 E", hand_allies=("snafu", "medic-kit")).draw("extra-ammo", "booby-trap")
    assert len(stage.run(replenish, "allies").options) == 4
    assert stage.type("discard snafu").value("hand-allies") == ("medic-kit", "extra-ammo", "booby-trap")


def test_prescience_dies_with_the_corporal():
    stage = encounter("c corporal dead E", hand_allies=("snafu", "medic-kit")).draw("extra-ammo", "booby-trap")
    assert (len(stage.run(replenish, "allies").value("hand-allies")), stage.question) == (3, None)


@pytest.mark.parametrize(("rolls", "wounds"), [((5, 6), 0), ((4, 5), 1), ((1, 4), 2)])
def test_lucky_ignores_each_dp_on_a_5_or_6(rolls, wounds):
    stage = encounter("a paddy-mayne B2 E lucky=1", "d drohne F2 W rof=2").enemy_phase().roll(6, 6, *rolls)
    assert (stage.type("shoot a")["a"].wounds, len(stage.dice)) == (wounds, 0)


def test_a_reported_outcome_is_asked_for_after_the_lucky_rolls():
    stage = encounter("a paddy-mayne B2 E lucky=1", "d drohne F2 W").enemy_phase().type("shoot a")
    assert "after its Lucky rolls" in stage.question.prompt
    assert stage.type("hit 1")["a"].wounds == 1


# Unstoppable, Trample and Simian

APE = "p panzeraffe D2 W ap=4 melee_bonus=0"


@pytest.mark.parametrize(("face", "square"), [(4, "C2"), (3, "D2")])
def test_an_unstoppable_model_strikes_at_plus_2_for_a_step_and_moves_in_only_on_a_kill(face, square):
    stage = (
        encounter("a ape-grunt C2 E fortitude=6 dp=1", APE)
        .enemy_phase()
        .roll(face)
        .type("trample a", *["yes"] * (face == 4))
    )
    assert (stage["p"].at, ap_left(stage.world, stage["p"])) == (square, 3)


def test_gracie_pays_1_ap_to_trample_in_any_direction_and_need_not_move_in():
    stage = encounter("g gracie D2 E", "z sturmzombie C2 E").phase().roll(6).type("trample g z", "no")
    assert (stage["g"].at, ap_left(stage.world, stage["g"]), stage["z"].gone) == ("D2", 3, "dead")


def test_the_plus_2_is_for_trample_alone_and_not_for_a_plain_blow():
    stage = encounter("a ape-grunt C2 E", APE, "q panzeraffe B2 E melee_bonus=0 trample=0")
    attacks = ("p", "trample"), ("p", "melee"), ("q", "trample")
    assert [strength(stage.world, stage[name], stage["a"], do).bonus for name, do in attacks] == [2, 0, 0]


def test_a_trample_costs_what_the_step_would_and_needs_an_enemy_one_step_away():
    stage = encounter("a ape-grunt E2 W", "b ape-grunt B2 E", "z sturmzombie C2 W", APE).enemy_phase()
    assert "not one open step" in stage.refusal("p", "trample", "b")
    assert "no enemy" in stage.refusal("p", "trample", "z")
    assert ap_left(stage.roll(1).type("trample p a").world, stage["p"]) == 2


@pytest.mark.parametrize("face", [1, 6])
def test_a_trample_draws_one_reaction_shot(face):
    stage = encounter("a commando D3 E dp=1", "b ape-grunt E1 S reaction_fire=1", "p panzeraffe E3 W", board=HALL)
    stage.enemy_phase().roll(face, 1, 2, 1, 2).type("trample a", *["yes"] * (face == 6))
    assert [attack.figure for attack in stage.all(Attacked)] == ["p", "b"]


def test_simian_takes_2_cp_for_an_ap():
    stage = encounter("p panzeraffe K2 W ap=1", enemy_cp=5).enemy_phase()
    assert points_for(stage.world, stage["p"], "move") == 3
    assert stage.type("move I2").value("enemy-cp") == 3


@pytest.mark.parametrize(("kind", "spent"), [("panzeraffe", 2), ("blitzhund", 1)])
def test_sir_yes_sir_buys_2_ap_for_a_panzeraffes_2_cp_and_anothers_1(kind, spent):
    stage = encounter(f"p {kind} K2 W ap=1", enemy_cp=5, hand_germans=("sir-yes-sir",)).enemy_phase()
    assert stage.type("play sir", "move H2").value("enemy-cp") == 5 - spent


@pytest.mark.parametrize("kind", ["panzeraffe", "drohne"])
def test_an_agile_model_turns_for_nothing(kind):
    stage = encounter(f"p {kind} D2 W ap=3").enemy_phase().type("turn E")
    assert ap_left(stage.world, stage["p"]) == 3


# The Hurricane, the Drohne and Bambi


def test_the_hurricane_rolls_2_dice_at_plus_1_for_an_ap():
    stage = (
        encounter("k zip-kelly B2 E ap=5", "d drohne C2 W fortitude=5 dp=9").phase().roll(4, 4, 3, 4).type("melee d x2")
    )
    assert (stage["d"].wounds, ap_left(stage.world, stage["k"])) == (3, 3)


@pytest.mark.parametrize(("kind", "bonus"), [("zip-kelly", 0), ("commando", 1)])
def test_strength_in_numbers_never_counts_against_the_hurricane(kind, bonus):
    stage = encounter(f"k {kind} C2 E", "z1 sturmzombie B2 E", "z2 sturmzombie D2 W")
    assert strength(stage.world, stage["z1"], stage["k"], "melee").bonus == bonus


def test_a_drohne_sees_behind_it():
    assert encounter("a commando B2 E", "d drohne F2 E").refusal("d", "shoot", "a") is None


def test_the_opponents_drohne_tweaks_on_a_1_for_a_cp_and_never_for_its_own_ap():
    stage = encounter("d drohne K2 W ap=1", "z sturmzombie B2 E", enemy_cp=5).enemy_phase().roll(2, 1).type("move d F2")
    assert (stage["d"].at, stage.value("enemy-cp"), stage.question.kind) == ("I2", 3, "activation")


@pytest.mark.parametrize(("answer", "points"), [("yes", 0), ("no", 3)])
def test_a_player_who_reports_bambis_outcome_is_asked_about_the_1(answer, points):
    stage = encounter("s slugger B2 E ap=4", "d drohne F2 W", at_table=True).phase().type("shoot d miss", answer)
    assert points_for(stage.world, stage["s"], "shoot") == points


def test_a_trample_is_dropped_if_its_target_is_removed_between_two_tweaker_rolls():
    models = "p panzeraffe D2 W ap=0 tweaker=1", "a ape-grunt C2 E", "b ape-grunt B4 E"
    stage = Stage("exfiltration", *models, side="germans", cp=4).phase().roll(6).type("p trample a", "remove a", "6")
    assert (stage["p"].at, stage.all(Attacked)) == ("D2", [])
