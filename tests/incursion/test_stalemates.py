"""The two-player opponent does not hold itself up."""

from opfor.engine.games.incursion.points import make_ready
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
