"""A slip in a rule's code is found at once, and does not read as zero."""

import re
import subprocess
import sys

import pytest

from opfor.engine.core.figures import ACTIVATED
from support.toy import Bench


@pytest.fixture
def world():
    return Bench(lambda draft: draft.mark("hero", activated=1)).world


def test_a_misspelt_stat_raises(world):
    assert world.stat(world.figures["hero"], "life") == 2
    with pytest.raises(LookupError, match="lfie"):
        world.stat(world.figures["hero"], "lfie")


def test_a_misspelt_mark_raises_when_it_is_read_or_set(world):
    assert world.figures["rat"].mark(ACTIVATED) == 0
    with pytest.raises(LookupError, match="activatd"):
        world.figures["hero"].mark("activatd")
    with pytest.raises(LookupError, match="activatd"):
        Bench(lambda draft: draft.mark("hero", activatd=1))


def test_wrong_arguments_to_a_step_fail_the_type_checker(tmp_path):
    rule = """
from opfor.engine.core.draft import Draft, later
def shoot(draft: Draft, shooter: str, dice: int) -> None:
    draft.then(shoot, "g1", 2)
    draft.then(shoot, "g1")
    draft.then(shoot, 2, "g1")
    later(shoot, "g1", 2, 3)
"""
    (tmp_path / "rule.py").write_text(rule)
    command = [sys.executable, "-m", "mypy", "--follow-imports=skip", "-m", "rule", "-m", "opfor.engine.core.draft"]
    found = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert {line.split(":")[1] for line in found.stdout.splitlines() if re.match(r"rule.*: error:", line)} == {
        "5",
        "6",
        "7",
    }
