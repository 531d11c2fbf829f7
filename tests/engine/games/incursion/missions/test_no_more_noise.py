import pytest

from opfor.engine.core.events import PhaseStarted
from opfor.engine.core.rules import TURN_START
from opfor.engine.games.incursion.rules.attacks import strength
from opfor.engine.games.incursion.rules.cinematic import flipping
from opfor.engine.games.incursion.rules.cinematic.bidding import bid
from opfor.engine.games.incursion.rules.core import REINFORCEMENTS
from opfor.engine.games.incursion.rules.deck import DECK
from opfor.maps import InputError
from support.stage import CORRIDOR, HALL, Stage

PLACES = {"start": "B2", "entry-1": "K2"}
COMMANDO = "commando-1 commando B2 E ap=5"


def scene(*figures, facts=None, **values):
    return Stage("noise", CORRIDOR, figures, places=PLACES, values={"turn": 2} | values, facts=facts)


def test_sixteen_zombies_face_a_corporal_and_three_commandos_who_infiltrate_without_cp():
    stage = Stage("noise", facts={"rules.flips": 0}).draw("lucky-devil").roll(1).next_turn()
    stage.type("bait", "discard lucky")
    assert [len(stage.of_type(kind)) for kind in ("sturmzombie", "corporal", "commando")] == [16, 1, 3]
    assert stage.value("cp") == 0
    stage.type("move corporal D7", "end")
    assert (stage.value("cp"), stage.type("move corporal D5")["corporal"].at) == (5, "D5")


@pytest.mark.parametrize("noise", ["shoot F2", "grenade F2", "blow"])
def test_noise_loses_the_mission_at_once(noise):
    stage = scene(COMMANDO, "z1 sturmzombie F2 E", facts={"rules.play_on": False}).players_phase().roll(6, 6)
    assert stage.type(noise).world.result.winner == "germans"


def test_once_blown_six_zombies_come_each_turn_and_getting_out_is_only_a_moral_victory():
    stage = scene(COMMANDO, "z1 sturmzombie F2 E").players_phase().roll(6, 6).type("shoot F2", "end")
    assert stage.world.result is None
    assert len(stage.moment(TURN_START).moment(REINFORCEMENTS).of_type("sturmzombie")) == 6
    winner, why = stage.players_phase().type("exit").world.result
    assert (winner, "moral victory" in why) == ("germans", True)


def test_while_it_is_quiet_nobody_arrives_reacts_or_leaves():
    stage = scene(COMMANDO.replace(" E ", " W "), "z1 sturmzombie F2 E").moment(TURN_START).moment(REINFORCEMENTS)
    with pytest.raises(InputError, match="not blown"):
        stage.players_phase().type("exit")
    assert (len(stage.type("end").of_type("sturmzombie")), stage["commando-1"].mark("reaction_fire")) == (1, 0)


@pytest.mark.parametrize(("at", "bonus"), [("D4", 1), ("C4", 1), ("C3", 0), ("D2", 0)])
def test_a_blow_from_the_rear_gains_one_but_the_flank_is_in_its_arc(at, bonus):
    stage = Stage("noise", HALL, [f"corporal corporal {at} N", "z1 sturmzombie D3 N"])
    assert strength(stage.world, stage["corporal"], stage["z1"], "melee").bonus == bonus


def test_sight_does_not_help_the_germans_to_the_initiative_and_there_is_no_allied_intelligence():
    assert scene(COMMANDO, "z1 sturmzombie F2 W").roll(5).run(bid).all(PhaseStarted)[0].side == "allies"


def test_the_corporal_sees_three_cards_and_discards_one_before_any_takes_effect():
    stage = scene("corporal corporal B2 E").with_deck().draw("booby-trap", "battle-rage", "brainwurst")
    stage.run(flipping.flip_cards).type("discard booby")
    assert (stage.value("hand"), stage.world[DECK.discards]) == (("battle-rage",), ("booby-trap", "brainwurst"))
    assert len(scene(COMMANDO).with_deck().draw(*["battle-rage"] * 3).run(flipping.flip_cards).cards) == 1


@pytest.mark.parametrize(("lasts", "locked"), [("one-turn", 0), ("for-good", 1)])
def test_a_lock_on_is_checked_again_each_turn(lasts, locked):
    stage = scene(COMMANDO, "z1 sturmzombie K2 W locked=1 ap=0", facts={"rules.lock_on": lasts})
    assert stage.roll(1, 5).opponents_phase()["z1"].mark("locked") == locked


def test_a_new_arrival_heads_for_the_commandos_without_rolling_for_more_ap():
    stage = scene(COMMANDO, due=("sturmzombie",)).moment(REINFORCEMENTS).roll(1).opponents_phase()
    assert (stage.of_type("sturmzombie")[0].at, stage.question) == ("H2", None)


def test_bait_trumps_a_lock_on_but_not_within_three_squares():
    figures = "commando-1 commando A1 E", "z1 sturmzombie E1 W ap=2", "z2 sturmzombie A4 N ap=0"
    stage = Stage("noise", HALL, figures).players_phase().type("bait E5", "end")
    stage.roll(6).opponents_phase()
    assert [option.args for option in stage.question.options if option.do == "lure"] == [("E1",)]
    stage.type("").roll(6, 6).type("put z2 A4")
    assert stage["z1"].at[1] > "1"
    assert "Sturmzombie at E1: " in stage.told
    with pytest.raises(InputError, match="no bait"):
        stage.moment(TURN_START).players_phase().type("bait B1")


def test_crushing_blow_adds_one_to_each_die_and_the_last_zombie_wins_it():
    stage = scene(COMMANDO, "z1 sturmzombie C2 W fortitude=4", hand=("crushing-blow",)).players_phase()
    assert stage.roll(2, 3).type("play crushing", "melee C2").world.result.winner == "allies"


def test_a_commando_may_take_flashbangs_for_his_bait_and_one_blows_the_mission():
    stage = Stage("noise", facts={"rules.first_flip": 9}).roll(1).next_turn().type("flashbangs commando-1")
    assert [bool(stage.world.base(stage[name], "bait")) for name in ("commando-1", "commando-2")] == [False, True]
    assert stage.type("move commando-1 B7", "flashbang C7").value("blown")
