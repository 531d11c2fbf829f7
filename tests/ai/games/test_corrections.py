"""The bundled policies give an order after any number that `set` accepts, and after any figure is taken off."""

import pytest

from opfor.engine import find_mission
from support.extremes import play_with
from support.playing import run


def plays_on(mission, lines, seed=2, turns=4):
    """True if the corrections are accepted, and the game then ends or reaches the last of its turns."""
    pause, typed = play_with(find_mission(mission), "standard", seed, lines, turns)
    return bool(typed) and bool(pause.world.result or pause.world.turn >= turns)


def test_a_truck_with_no_speed_stays_where_it_is_and_the_round_ends(tmp_path):
    typed = ["", "", "set truck.speed 0", "end"]
    result = run("play", "crossfire", "--box", "stand-ins", "--seed", 2, "--save", tmp_path / "game.jsonl", typed=typed)
    assert result.stderr == ""
    assert "Round 2" in result.stdout


@pytest.mark.parametrize("mission", ["crossfire", "living-cargo"])
def test_both_sides_play_on_round_a_truck_with_no_speed(mission):
    assert plays_on(mission, lambda _: ["set truck.speed 0"])


def test_the_operatives_play_on_when_the_truck_to_steal_is_taken_off():
    def removals(world):
        return [f"remove {figure.id}" for figure in world.in_play() if figure.type in ("truck", "barrel")]

    assert plays_on("hot-wired-to-self-destruct", removals)


def test_a_model_does_not_count_free_steps_toward_a_door():
    stats = ("diagonal", "door", "grenade_bonus", "launcher_dice", "flame_bonus", "allies_hand")
    lines = [*(f"set {name} 9" for name in stats), "set zombies 999"]
    assert plays_on("let-the-mecha-in", lambda _: lines, seed=13, turns=3)


@pytest.mark.parametrize("line", ["set operative.speed 0", "set op-1.posted 1"])
def test_operatives_that_cannot_move_end_their_phase(line):
    assert plays_on("hot-wired-to-self-destruct", lambda _: [line], seed=0, turns=2)
