from opfor.engine.content.catalogue import find_mission
from support.playing import run


def board_after(mission, *typed):
    return run("play", mission, "--seed", 1, typed=[*typed, "board"]).stdout.partition("> board")[2]


def test_a_destroyed_entry_is_drawn_as_destroyed():
    squares = " ".join(find_mission("things-that-go-boom").boards[0].places["entry-2"])
    drawn, _, legend = board_after("things-that-go-boom", f"set destroyed {squares}").rpartition("┘")
    assert ("XX" in drawn, "+2" in drawn, "+1" in drawn) == (True, False, True)
    assert "+2" not in legend
