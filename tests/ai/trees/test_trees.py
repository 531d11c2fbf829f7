import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from opfor.ai.games.incursion import WORDS
from opfor.ai.loading import users_trees
from opfor.ai.playbook import playbook_for, standard_policy
from opfor.ai.trees.files import read_trees
from opfor.ai.trees.flowchart import flowchart
from opfor.app import play_turn
from opfor.app.storage.saves import latest_save
from opfor.engine import find_mission
from opfor.engine.content.catalogue import missions
from opfor.engine.games.incursion.rules.phase.orders import ModelOrders
from support.paths import GAME_TESTS
from support.playing import run, view_of
from support.stage import Stage

POSITIONS = GAME_TESTS / "incursion" / "positions"
TREE = """
[[tree]]
for = "sturmzombie"

[[tree.branch]]
name = "Skulk"
when = ["not seen", "enemy-within 20"]
target = "closest"
do = "stalk"
"""


@pytest.fixture
def tree(tmp_path):
    def write(text=TREE):
        (path := tmp_path / "house.toml").write_text(text)
        return str(path)

    return write


def test_changing_one_line_of_the_bundled_tree_changes_play_and_the_source_mark(tmp_path):
    path = tmp_path / "mine.toml"
    assert run("policies", "new", path, "--mission", "zombie").exit_code == 0
    position = POSITIONS / "zc-blitzhund-lurks.toml"
    assert [(o["at"], o["sources"]) for o in play_turn(position, policy=str(path)).orders] == [("H3", ["printed"])]
    path.write_text(path.read_text().replace('do = "stalk"', 'do = "advance"'))
    assert [(o["at"], o["sources"]) for o in play_turn(position, policy=str(path)).orders] == [("H4", ["yours"])]


def test_a_tree_takes_over_its_own_type_and_leaves_the_rest(tree):
    assert play_turn(POSITIONS / "zc-zombie-advances.toml", policy=tree()).orders[0]["at"] == "B2"
    assert play_turn(POSITIONS / "zc-blitzhund-charges.toml", policy=tree()).orders[0]["at"] == "C4"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"stalk"', '"stlak"', "branch 'Skulk': unknown action 'stlak'. Did you mean 'stalk'?"),
        ('"closest"', '"closets"', "branch 'Skulk': unknown target 'closets'. Did you mean 'closest'?"),
        ("not seen", "not sen", "branch 'Skulk': unknown condition 'sen'. Did you mean 'seen'?"),
        ("within 20", "within far", "branch 'Skulk': 'far' should be a whole number"),
        ("within 20", "within", "should be written as 'enemy-within NUMBER'"),
        ('target = "closest"', "", "branch 'Skulk': 'stalk' needs a target"),
        ("target =", "taget =", "branch 'Skulk': unknown key 'taget'. Did you mean 'target'?"),
        ('"sturmzombie"', '"sturmzombi"', "Did you mean 'sturmzombie'?"),
        ('"closest"', '"place sentri"', "Did you mean 'sentry'?"),
        ('"stalk"', "\"__import__('os').system('echo')\"", "unknown action"),
    ],
)
def test_a_bad_tree_names_the_branch_and_suggests_the_nearest_word(tree, old, new, message):
    result = run("turn", "--policy", tree(TREE.replace(old, new)))
    assert result.exit_code == 2
    assert "house.toml" in result.stderr
    assert message in result.stderr


@pytest.mark.parametrize("mission", missions(), ids=lambda mission: mission.name)
def test_show_prints_and_draws_every_branch(mission, tmp_path):
    result = run("policies", "show", mission.id, "--svg", tmp_path / "tree.svg")
    drawn = " ".join(ElementTree.parse(tmp_path / "tree.svg").getroot().itertext())
    for tree in standard_policy(mission, mission.info.opponent).trees:
        assert all(branch.name in result.stdout and branch.name in drawn for branch in tree.branches)


def test_names_stay_text_in_a_flowchart():
    policy = users_trees(TREE.replace("Skulk", "<script>&\\u0007"), find_mission("zombie"))
    assert not [element for element in ElementTree.fromstring(flowchart(policy)).iter() if "script" in element.tag]


def test_every_word_explains_itself():
    listed = run("policies", "words").stdout
    for words in playbook_for("incursion").vocabulary.words.values():
        assert all(word.help and word.usage in listed for word in words.values())


def test_a_tie_is_shown_with_its_alternative_and_uses_no_die(tmp_path):
    position = (POSITIONS / "zc-closest-by-route.toml").read_text()
    (path := tmp_path / "tie.toml").write_text(
        position.replace('"F2"\nfacing = "W"', '"E2"\nfacing = "N"').replace("F4", "H2")
    )
    orders = [json.loads(run("turn", path, "--json", "--seed", seed).stdout)["orders"][0] for seed in range(8)]
    assert {order["at"] for order in orders} == {"C2", "G2"}
    assert all(len(order["ties"]) == 1 for order in orders)


def test_why_shows_the_branches_and_the_player_can_take_the_other_tied_option():
    opening = ["first", "put g1 G11", "put g2 M11", "add sturmzombie J11 S", "end", "why sturmzombie-1"]
    game = ["play", "zombie", "--mode", "screen", "--seed", 1, "--set", "arrivals=0", "--set", "flips=0"]
    asked = run(*game, typed=opening).stdout
    assert "✗ Attack: no enemy is in its reach" in asked
    assert "✓ Close in: fired" in asked
    first, other = ("H11", "L11") if "Tied option 1: toward Grunt 2" in asked else ("L11", "H11")
    taken = run("resume", typed=["why sturmzombie-1", "take 1"]).stdout
    assert f"Move Sturmzombie at {first} to J11" in taken
    assert f"to {other}, attacks" in taken
    assert run("replay", latest_save(), "--verify").exit_code == 0
    assert f"Move Sturmzombie at {other} to J11" in run("resume", typed=["undo"]).stdout


def test_a_saved_game_keeps_its_tree_after_the_file_is_gone(tree):
    run("play", "zombie", "--mode", "screen", "--policy", tree(), "--seed", 1, "--set", "flips=0")
    Path(tree()).unlink()
    assert "✗ Skulk" in run("resume", typed=["first", "end", "why"]).stdout


@pytest.mark.parametrize(
    ("when", "reason"),
    [
        ("wounded", "it is unhurt"),
        ("not enemy-within 20", "an enemy is within 20"),
        ("is gretel ilsa", "it is not gretel or ilsa"),
    ],
)
def test_a_branch_that_is_passed_over_says_why_in_plain_words(when, reason):
    stage = Stage("zombie-country", "##### #...# #####", ("a ape-grunt B2 E", "z sturmzombie D2 W"))
    policy = read_trees(TREE.replace('"not seen", "enemy-within 20"', f'"{when}"'), find_mission("zombie-c"), WORDS)
    view = view_of(stage.state, "germans", "z", stage.world)
    assert policy.choose(view, ModelOrders(stage.world, "germans", stage["z"])).trace == [("Skulk", reason)]
