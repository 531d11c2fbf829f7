"""A slip in a rule's code is found at once, and does not read as zero."""

import subprocess
import sys

import pytest

from opfor.engine.core.figures import ACTIVATED
from support.paths import ROOT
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


def test_wrong_arguments_to_a_step_fail_the_type_checker():
    rule = """
from opfor.engine.core.draft import Draft, later
def shoot(draft: Draft, shooter: str, dice: int) -> None:
    draft.then(shoot, "g1", 2)
    draft.then(shoot, "g1")
    draft.then(shoot, 2, "g1")
    later(shoot, "g1", 2, 3)
"""
    command = [sys.executable, "-m", "mypy", "--config-file=", "--follow-imports=silent", "-c", rule]
    found = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert {line.split(":")[1] for line in found.stdout.splitlines() if ": error:" in line} == {"5", "6", "7"}
