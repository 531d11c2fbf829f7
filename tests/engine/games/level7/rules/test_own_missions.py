"""A mission from data alone, `like` a bundled one."""

import pytest

from opfor.engine import find_mission
from opfor.engine.content.owners_missions import load_mission
from support.level7 import M1, M4, M5

FILE = """
game = "level7"
title = "Checkpoint"
goal = "Get out."
like = "{like}"
exit = "lift"
force = [{{ type = "recon", at = "start" }}, {{ type = "guard", at = "post" }}]
victory = [{{ winner = "commandos", exited = 1, why = "Out." }}]
board = {{ grid = "........", places = {{ start = "A1", post = "D1", lift = "H1", passage-1 = "F1" }} }}
"""


@pytest.mark.parametrize("like", [M1, M4, M5])
def test_it_borrows_the_dashboard_and_reserves_and_its_guards_are_the_overseers(like, tmp_path):
    (path := tmp_path / "checkpoint.toml").write_text(FILE.format(like=like))
    bundled = find_mission(like)
    own = load_mission(path, {"level7": bundled.game})
    assert own.spec.dashboard == bundled.spec.dashboard
    assert (own.data["type.guard.reserves"], own.data["type.guard.side"]) == (6 if like == M5 else 10, "overseer")
