"""Corrections at a roll that should cancel it, as a player types them."""

import pytest

from opfor.engine.core.draft import OVERTAKEN
from support.playing import run


def played(mission, lines, tmp_path):
    """What is shown from the last line on. Set-up questions take their defaults."""
    options = "--seed", "1", "--mode", "screen", "--save", tmp_path / "game.jsonl"
    return run("play", mission, *options, typed=[""] * 12 + lines.split(" | ")).stdout.rpartition("\n> ")[2]


@pytest.mark.parametrize(
    ("mission", "lines"),
    [
        ("13", "put o1 B8 | add reaver B8 | set real dice | strike o1 reaver | kill o1"),
        ("rainbow", "add guard F14 | set real dice | strike heavy F14 | set heavy.downed yes"),
        ("rainbow", "add guard F14 | set real dice | end | put leader X4"),
    ],
    ids=["a downed Operative", "a downed commando", "a commando moved out of an Explosion"],
)
def test_the_roll_is_dropped(mission, lines, tmp_path):
    assert OVERTAKEN in " ".join(played(mission, lines, tmp_path).split())


def test_a_stealth_check_is_dropped_if_its_watcher_is_moved_away(tmp_path):
    assert "In sight of Dominator" in played("13", "set real dice | put o1 B8", tmp_path / "seen")
    assert "In sight of Dominator" not in played("13", "set real dice | put o1 B8 | put C3 I2", tmp_path / "unseen")
