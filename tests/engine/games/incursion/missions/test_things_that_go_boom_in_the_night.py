import pytest

from opfor.engine.core.rules import TURN_END
from opfor.engine.games.incursion.rules.two_player.deploying import reinforce
from support.regular import Stage

MISSION = "things-that-go-boom-in-the-night"
GRUNT, ALL_BUT_ONE = "a1 ape-grunt J4 N", ("R1", "X8", "R14", "J14")


def staged(*figures, **values):
    return Stage(MISSION, *figures, zombies=3, **values)


def test_each_side_has_16_rp_and_the_germans_five_entries():
    scene = Stage(MISSION).set_up()
    assert (scene.question.budget.rp, scene.type("5 grunt").question.budget.rp) == (16, 16)
    assert len(scene.world.places("entry-*")) == 5


@pytest.mark.parametrize(
    ("kind", "order", "needs"),
    [
        ("ape-grunt", "grenade a1 J1", 4),
        ("bazooka-ape", "launch a1 J1", 3),
        ("bazooka-ape", "launch a1 J2", 4),
        ("gracie", "launch a1 J1", 3),
        ("grenadier", "launch a1 J2", 3),
        ("grenadier", "phosphorus a1 J1", 4),
    ],
)
def test_an_entry_has_fortitude_5_and_1_dp_against_a_blast_with_its_bonus(kind, order, needs):
    for face, destroyed in ((needs - 1, ()), (needs, ("J1",))):
        scene = staged(f"a1 {kind} J4 N").phase().roll(face).type(order)
        assert (scene.value("destroyed"), list(scene.world.figures)) == (destroyed, ["a1"])


@pytest.mark.parametrize(
    ("model", "order"),
    [("ape-blazer J4", "flame a1 J1"), ("bomberzombie J2", "detonate a1")],
)
def test_no_other_weapon_hurts_an_entry(model, order):
    scene = staged(f"a1 {model} N", "a2 ape-grunt D8 E")
    scene.phase(scene["a1"].side).roll(6, 6).type(order)
    assert (scene.value("destroyed"), len(scene.dice)) == ((), 2)


def test_a_blast_hits_both_an_entry_and_the_model_on_it():
    scene = staged(GRUNT, "z sturmzombie J1 S").phase().roll(4, 3).type("grenade a1 J1")
    assert (scene.value("destroyed"), scene["z"].gone) == (("J1",), "dead")


def test_critical_hit_is_no_help_against_an_entry():
    scene = staged(GRUNT, hand_allies=("critical-hit",)).phase().type("play critical-hit a1")
    assert (scene.roll(3).type("grenade a1 J1").value("destroyed"), len(scene.dice)) == ((), 0)


def test_a_player_with_real_dice_may_report_the_outcome():
    scene = staged(GRUNT, at_table=True).phase().type("grenade a1 J1", "dead")
    assert scene.value("destroyed") == ("J1",)


def test_those_at_a_destroyed_entry_wait_and_are_then_given_another():
    scene = staged(GRUNT, "z sturmzombie entry-1 S", destroyed=("J1",))
    assert scene.refusal("z", "enter", "J1") == "that entry is destroyed"
    assert scene.run(reinforce, "germans").question.entries == ("entry-2", "entry-3", "entry-4", "entry-5")
    assert scene.type("3")["z"].entry == "entry-3"


@pytest.mark.parametrize(("destroyed", "winner"), [(ALL_BUT_ONE, "allies"), (ALL_BUT_ONE[1:], None)])
def test_the_allies_win_with_the_fifth_entry(destroyed, winner):
    assert staged(GRUNT, destroyed=destroyed).phase().roll(6).type("grenade a1 J1").winner == winner


def test_the_player_may_correct_which_entries_are_destroyed():
    assert staged(GRUNT).phase().type(f"set destroyed J1 {' '.join(ALL_BUT_ONE)}").winner == "allies"


def test_the_germans_win_by_killing_every_ally():
    assert staged(GRUNT).phase().type("kill a1").winner == "germans"


@pytest.mark.parametrize(("thrown", "told"), [(1, 0), (2, 1)])
def test_play_goes_on_with_no_explosives_left_and_the_allies_are_told_once(thrown, told):
    scene = staged(f"{GRUNT} thrown={thrown}").moment(TURN_END).moment(TURN_END)
    assert (scene.winner, scene.told.count("concede")) == (None, told)


@pytest.mark.parametrize("side", ["allies", "germans"])
@pytest.mark.parametrize(("thrown", "table", "winner"), [(9, False, "germans"), (0, False, None), (9, True, None)])
def test_on_screen_the_allies_give_up_after_five_turns_with_no_explosives(side, thrown, table, winner):
    scene = staged(f"{GRUNT} thrown={thrown}", "z sturmzombie R2 S", side=side, at_table=table)
    for _ in range(4):
        assert scene.moment(TURN_END).winner is None
    assert scene.moment(TURN_END).winner == winner


def test_a_blast_that_takes_the_last_entry_and_the_last_ally_wins():
    scene = staged("a1 ape-grunt J2 N wounds=1", destroyed=ALL_BUT_ONE).phase().roll(6, 6).type("grenade a1 J1")
    assert (scene["a1"].gone, scene.winner) == ("dead", "allies")


def test_a_german_may_stand_on_the_allied_entry():
    assert staged("z sturmzombie B7 W").refusal("z", "move", "A7") is None
