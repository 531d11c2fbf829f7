"""A module's hooks are registered when it is imported, so a module that nothing imports would do nothing."""

import subprocess
import sys

import pytest

from opfor.engine.content.catalogue import games, missions
from support.paths import ROOT


def test_every_module_of_a_game_is_imported():
    assert all(mission.rules for mission in missions())
    modules = {
        ".".join((game.package, *path.relative_to(game.folder).with_suffix("").parts)).removesuffix(".__init__")
        for game in games().values()
        for path in game.folder.rglob("*.py")
    }
    assert modules - sys.modules.keys() == set()


@pytest.mark.parametrize("game", games())
def test_a_game_declares_each_of_its_marks_itself(game):
    """Or it would play only while another game that declares the mark is loaded, as they all are in the tests."""
    found = subprocess.run([sys.executable, "-m", "support.undeclared", game], cwd=ROOT / "tests", capture_output=True)
    assert (found.stdout, found.stderr) == (b"", b"")
