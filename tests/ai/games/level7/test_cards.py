"""On a board, an enemy does what its behaviour card says."""

import pytest

from opfor.ai.playbook import card_trees, playbook_for
from opfor.ai.trees.files import read_trees
from opfor.ai.view import View
from opfor.engine import find_mission
from support.level7 import HALL, LANE, M1, M2, M5, Stage


def _choice(stage, policy):
    question = stage.question
    return policy.choose(View(stage.world, "overseer", question.figure, lambda: stage.state, (1,), None), question)


def _order(figures, target, do, plan=LANE, mission=M1, **more):
    stage = Stage(mission, plan, figures, values={"energy": 9, **more.pop("values", {})}, **more).activate("e1")
    text = f'[[tree]]\nfor = "any"\n[[tree.branch]]\nname = "Line"\ntarget = "{target}"\ndo = "{do}"'
    return _choice(stage, read_trees(text, find_mission(mission), playbook_for("level7").vocabulary)).option.name


@pytest.mark.parametrize(
    ("do", "order"),
    [
        ("strike", "attack e1 c1"),
        ("snipe", "move e1 G1; attack e1 c1"),
        ("make-for", "move e1 B1"),
        ("flee", "move e1 J1"),
    ],
)
def test_a_guard_with_speed_five_and_range_six(do, order):
    assert _order(["c1 recon A1", "e1 guard E1"], "nearest-commando", do) == order


def test_a_tie_goes_to_the_top_row():
    figures = ["c1 recon A5", "c2 rifleman A1", "e1 guard D3"]
    assert _order(figures, "weakest-in-reach", "strike", HALL) == "attack e1 c2"


def test_it_stays_on_a_panel_though_a_commando_is_in_reach():
    more = {"mission": M2, "places": {"objective-1": "E1"}, "values": {"panels": ("objective-1",)}}
    assert _order(["c1 recon A1", "e1 rogue-clone E1"], "control-panel", "defend", **more) == "done"


def test_the_hunted_move_first_then_those_in_reach_attack_and_then_the_rest_move():
    figures = ["c1 recon A1", "far rogue-clone X1", "near guard E1", "doctor cronos M1"]
    values = {"energy": 12, "dashboard": ("cave-in",) * 5}
    stage, acted = Stage(M5, LANE, figures, values=values).overseer_phase("activate"), []
    policy = card_trees(find_mission(M5), "overseer")
    while (option := _choice(stage, policy).option).do != "end":
        acted += option.args[:1] * (option.do == "activate")
        stage.order(option.name)
    assert acted == ["doctor", "near", "far"]
