import pytest

from opfor.engine.core.events import PhaseStarted
from opfor.engine.core.rules import TURN_START
from opfor.engine.core.world import IN_PLAY
from opfor.engine.games.incursion.rules.cinematic import flipping
from opfor.engine.games.incursion.rules.cinematic.bidding import bid
from opfor.maps import InputError
from support.stage import Stage

SISTERS = "gretel gretel B2 E", "ilsa ilsa I15 N"
WORKER = "grunt-1 ape-grunt E6 N ap=4"


def scene(*figures, facts=None, **values):
    return Stage("sisterly", None, figures, values=values, facts=facts)


def test_the_set_up():
    stage = Stage("sisterly").next_turn().type("3", "force 3 sturmzombies blitzhund", "2")
    assert [figure.id for figure in stage.world.on_board("allies")] == ["sarge", *(f"grunt-{n}" for n in range(1, 5))]
    assert (stage["gretel"].wounds, stage.world.stat(stage["gretel"], "grenades"), stage.value("cp")) == (4, 0, 9)
    assert (stage["ilsa"].entry, stage["blitzhund-1"].entry) == ("entry-3", "entry-2")
    stage.roll(1).type("put ilsa I15").roll(1)
    assert [zombie.entry for zombie in stage.type("1 1 3").of_type("sturmzombie")] == ["entry-1", "entry-1", "entry-3"]


@pytest.mark.parametrize(
    ("force", "message"),
    [("blitzhund", "needs Sturmzombies"), ("4 sturmzombie", "groups of 3"), ("9 sturmzombie", "costs 9 RP")],
)
def test_the_force_keeps_to_six_rp_with_at_least_three_of_zombies(force, message):
    with pytest.raises(InputError, match=message):
        Stage("sisterly").next_turn().type("1", force)


def test_the_sixth_turn_of_work_blows_gretel_up():
    stage = scene(WORKER, *SISTERS, bangalore=4).opponents_phase()
    assert (stage.value("bangalore"), stage.world.result) == (5, None)
    assert stage.moment(TURN_START).opponents_phase().world.result == ("allies", "Gretel is dead.")


def test_only_one_model_works_each_turn_even_if_anyone_may():
    stage = scene(WORKER, "grunt-2 ape-grunt D6 N", *SISTERS, facts={"rules.bangalore_worker": "anyone"})
    assert stage.opponents_phase().value("bangalore") == 1


def test_leaving_the_lair_changes_the_orders_for_good():
    stage = scene("gretel gretel E3 S ap=9").players_phase().type("open")
    assert not stage.value("gretel-escaped")
    assert stage.type("move E4", "move E3").value("gretel-escaped")


def test_a_miss_still_counts_as_an_attack_on_grunt_one():
    stage = scene(WORKER, *SISTERS, "z1 sturmzombie F6 W").players_phase().roll(1).type("melee F6 E6")
    assert (stage.value("grunt-1-attacked"), stage.value("grunt-1-fired")) == (True, False)


def test_injuries_hit_ilsa_and_then_gretel_and_ammunition_goes_to_the_sarge_and_then_a_random_grunt():
    stage = scene("sarge ape-sarge F6 N", WORKER, "grunt-2 ape-grunt D6 N", *SISTERS).roll(6)
    for card in ("minor-injury", "armor-piercing-ammunition"):
        stage.run(flipping.resolve, card).run(flipping.resolve, card)
    assert [target for _, target, _ in stage.world[IN_PLAY]] == ["ilsa", "gretel", "sarge", "grunt-2"]


@pytest.mark.parametrize(
    ("ilsa", "face", "first"), [("I15", 4, "germans"), ("I15", 5, "allies"), ("E5", 3, "germans"), ("E5", 4, "allies")]
)
def test_the_allies_go_first_on_five_or_on_four_if_they_see_a_german(ilsa, face, first):
    assert scene(WORKER, f"ilsa ilsa {ilsa} N").roll(face).run(bid).all(PhaseStarted)[0].side == first


@pytest.mark.parametrize(("face", "first"), [(1, "allies"), (2, "germans")])
def test_intel_briefing_takes_back_the_initiative_unless_its_roll_kills_it(face, first):
    stage = scene(WORKER, *SISTERS, hand=("intel-briefing",)).roll(6, face).run(bid).type("play")
    assert (stage.all(PhaseStarted)[0].side, stage.value("hand")) == (first, ())


def test_a_drohne_tweaks_on_a_one_when_a_cp_is_spent_on_it():
    stage = scene("d1 drohne F13 E ap=1", *SISTERS, cp=5).players_phase().roll(2, 1).type("move d1 K13")
    assert (stage["d1"].at, stage.value("cp"), stage.question.kind) == ("H13", 3, "activation")


def test_both_sisters_out_win_and_gretels_cp_outlast_her_exit():
    stage = scene("gretel gretel L1 N", "ilsa ilsa I15 S").players_phase().type("exit gretel", "end").moment(TURN_START)
    assert (stage.world.result, stage.value("cp")) == (None, 9)
    assert stage.players_phase().type("exit ilsa").world.result.winner == "germans"


def test_ilsas_death_loses():
    assert scene(*SISTERS).players_phase().type("kill ilsa").world.result.winner == "allies"
