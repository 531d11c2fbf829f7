"""The player has the last word on an enemy's ARO, as on its orders."""

import pytest

from support.playing import run

POSITION = """
mission = "infinity/firefight"
turn = 2
first = "side-a"
figure = [
    { id = "a1", profile = "fusilier", at = "10,30", facing = "N" },
    { id = "b1", profile = "alguacil", at = "10,17", facing = "S" },
    { id = "b2", profile = "alguacil", at = "14,17", facing = "S" },
]
[board]
inches = [48, 48]
"""


@pytest.fixture
def aros_after(tmp_path):
    def play(*typed):
        (path := tmp_path / "position.toml").write_text(POSITION)
        told = run("play", path, "--seed", 1, typed=["a1 idle", *typed]).stdout.rpartition(f"> {typed[-1]}")[2]
        return [" ".join(line.split()[2:5]) for line in map(str.strip, told.splitlines()) if line.startswith("ARO:")]

    return play


def test_a_refused_shot_becomes_the_next_best_aro(aros_after):
    assert aros_after("refuse b1") == ["B1 will dodge.", "B2 will shoot"]


def test_the_player_gives_one_aro_and_the_opponent_gives_the_next(aros_after):
    assert aros_after("instead b1 none") == ["B2 will shoot"]


def test_undo_brings_the_first_aro_back(aros_after):
    assert aros_after("refuse b2", "undo", "why b2") == ["B2 will shoot"]


def test_a_refusal_lasts_for_one_order(aros_after):
    assert aros_after("refuse b1", "refuse b2", "", "set orders 2", "a1 idle") == ["B1 will shoot", "B2 will shoot"]
