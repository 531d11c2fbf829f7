"""`hard` in the cinematic missions: tactics, within the missions' rules."""

from opfor.engine.core.events import Attacked
from support.stage import Stage

ROOM = "####### #.....# #.....# #.....# #######"


def hard_phase(mission, figures, face):
    return Stage(mission, ROOM, figures, values={"first-flip": 2}).against("hard").roll(*[face] * 20).opponents_phase()


def test_the_ap_for_closing_in_buys_a_blow_and_never_a_shot():
    stage = hard_phase("zombie-country", ("a ape-grunt C2 E", "d drohne B2 E ap=1 moved=1"), 2)
    assert "shoots APE Grunt at C2, attacks APE Grunt at C2." in stage.told
    assert len(stage.all(Attacked)) == 2


def test_a_locked_on_zombie_strikes_the_commando_that_it_can_kill():
    figures = "a commando C2 N", "b commando C3 S wounds=1", "z sturmzombie B2 E ap=1"
    assert [attack.target for attack in hard_phase("no-more-noise", figures, 6).all(Attacked)] == ["b"]


def test_a_locked_on_zombie_runs_on_although_its_own_ap_fall_short():
    stage = hard_phase("no-more-noise", ("a commando F2 W", "z sturmzombie B2 E ap=2"), 6)
    assert stage["z"].at in ("D2", "D3")


def test_a_drohne_that_need_only_live_waits_for_the_troopers():
    figures = "a ape-grunt A7 E", "d drohne R3 W", "e drohne S11 W"
    stage = Stage("guns-of-gibraltar", None, figures).against("hard").opponents_phase()
    assert (stage["d"].at, stage["e"].at) == ("R3", "S11")
