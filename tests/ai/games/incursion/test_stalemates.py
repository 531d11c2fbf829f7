"""The two-player opponent does not hold itself up."""

import pytest

from opfor.engine.core.events import Acted, Decided
from opfor.engine.games.incursion.rules.points import make_ready
from support.stage import Stage

MISSION = "things-that-go-boom-in-the-night"
ALL_BUT_THE_FIRST = {"destroyed": ("R1", "X8", "R14", "J14"), "stand-ins-kept": ("*",)}


def allied_phases(count, turn, *figures):
    """Every die is a 6, so that a shot at the last entry wins. An escort has thrown its grenades."""
    stage = Stage(MISSION, None, figures, side="germans", values={**ALL_BUT_THE_FIRST, "turn": turn}).roll(*[6] * 40)
    for _ in range(count):
        stage = stage.run(make_ready).opponents_phase() if not stage.world.result else stage
    return stage


def test_an_escort_at_the_head_of_a_corridor_makes_way_in_a_long_game():
    queue = "a1 grenadier G8 E", "a2 grenadier H8 E", "a3 paddy-mayne I8 E thrown=9", "a4 commando J8 E thrown=9"
    stage = allied_phases(6, 14, *queue, "z sturmzombie R8 W")
    assert stage.world.result.winner == "allies"


def test_a_launcher_whose_line_is_blocked_by_a_friend_finds_another():
    stage = allied_phases(3, 14, "a1 grenadier J8 E", "a2 grenadier J9 W", "a3 paddy-mayne J7 N thrown=9")
    assert stage.world.result.winner == "allies"


@pytest.mark.parametrize(("turn", "sallies"), [(3, False), (9, True)])
def test_the_armorys_guards_go_out_after_a_bomberzombie_that_hangs_back(turn, sallies):
    figures = "a1 ape-grunt U8 W", "a2 ape-grunt S8 W", "b bomberzombie B6 E"
    stage = Stage("blitz", None, figures, side="germans", values={"turn": turn}).opponents_phase()
    reasons = " ".join(decided.why for decided in stage.all(Decided))
    assert ("hunt down the Bomberzombies" in reasons, stage["a1"].at) == (sallies, "T8")


def test_a_model_that_makes_way_does_not_step_straight_back():
    figures = "y sturmzombie C2 E", "z sturmzombie B2 E", "a ape-grunt K2 E"
    board = "############ #..........# ##.######### ############"
    stage = Stage("go-down-bloody", board, figures, values={"turn": 30}).roll(*[1] * 20).opponents_phase()
    squares = ["C2", *(act.at for act in stage.all(Acted) if act.figure == "y" and act.do == "move")]
    assert len(set(squares)) == len(squares)
