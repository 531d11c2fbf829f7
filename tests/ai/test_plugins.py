import json
import os
import subprocess

import pytest

from opfor.ai import Choice, Policy
from opfor.app import play_turn
from opfor.app.storage.saves import latest_save
from opfor.engine.record.reading import read_log
from support.packaging import OPFOR, install
from support.paths import ROOT
from support.playing import run

POSITIONS = ROOT / "tests" / "engine" / "games" / "incursion" / "positions"
HEAD = "import random\nfrom opfor.ai import Choice, Policy\nfrom opfor.engine import Option\nclass Mine(Policy):\n"
FAULTS = {
    "raises": ("return 1 / 0", "raised ZeroDivisionError"),
    "illegal": ("return Choice(Option('melee', (view.friends[0].id, 'nobody')))", "answered illegally"),
    "no choice": ("return question.options[0]", "must return Choice"),
    "bad memo": ("return Choice(question.options[0], memo=object())", "memo cannot be kept"),
    "meddles": ("view.board.graph.clear()", "Frozen graph"),
}
OPENING = ["first", "end"]


@pytest.fixture
def plugin(tmp_path):
    def write(line):
        body = f"    def choose(self, view, question):\n        pass\n        {line}\n"
        (path := tmp_path / "mine.py").write_text(HEAD + body)
        return f"{path}:Mine"

    return write


@pytest.mark.parametrize(("line", "message"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_named_with_its_line_and_in_play_the_standard_policy_takes_over(plugin, line, message):
    played = run("play", "zombie", "--mode", "screen", "--policy", plugin(line), typed=OPENING)
    simulated = run("simulate", "zombie", "--games", 1, "--policy", plugin(line))
    assert (played.exit_code, simulated.exit_code) == (0, 2)
    assert "It takes the shortest route" in played.stdout
    for result in (played, simulated):
        assert "mine.py, line 7" in result.stderr
        assert message in result.stderr


def test_a_fault_in_a_worker_process_is_reported_the_same_way(plugin):
    result = run("simulate", "zombie", "--games", 2, "--jobs", 2, "--policy", plugin("return 1 / 0"))
    assert (result.exit_code, "mine.py, line 7" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("line", "name", "message"), [("return (", "Mine", "mine.py, line 7"), ("pass", "Mien", "Did you mean 'Mine'?")]
)
def test_a_file_that_does_not_load_says_why(plugin, line, name, message):
    result = run("turn", "--policy", plugin(line).replace(":Mine", f":{name}"))
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_a_policys_prints_stay_out_of_the_results(plugin):
    assert json.loads(run("turn", "--json", "--policy", plugin("print('thinking')")).stdout)["orders"]


def test_a_game_replays_after_its_plugin_is_deleted_and_a_log_never_runs_code(plugin, tmp_path):
    spec = plugin("return Choice(question.options[0], why='It came to mind first.')")
    run("play", "zombie", "--mode", "screen", "--policy", spec, typed=OPENING)
    log = latest_save()
    log.write_text(log.read_text().replace('"policy":"mine.py:Mine"', f'"policy":{json.dumps(spec)}'))
    (tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    resumed = run("resume", log)
    assert "runs no code that a log names" in resumed.stderr
    assert not (tmp_path / "ran").exists()
    (tmp_path / "mine.py").unlink()
    assert "It came to mind first." in run("replay", log).stdout
    assert run("replay", log, "--verify").exit_code == 0


def test_a_memo_is_logged_comes_back_and_is_undone(plugin):
    spec = plugin("return Choice(question.options[-1], f'Phase {(view.memo or 0) + 1}.', memo=(view.memo or 0) + 1)")
    game = ["play", "zombie", "--mode", "screen", "--policy", spec, "--set", "flips=0"]
    run(*game, typed=[*OPENING, "end", "undo", "end"])
    memos = [entry["memo"] for entry in read_log(latest_save()).log.timeline() if "memo" in entry]
    assert memos == list(range(1, len(memos) + 1))
    assert len(memos) >= 2


def test_the_view_gives_routes_sight_odds_forks_and_the_boards_model():
    found = {}

    class Curious(Policy):
        plays = "sturmzombie"

        def choose(self, view, question):
            zombie, (trooper,) = view.figure, view.enemies
            route = view.route(zombie, trooper)
            found.setdefault("route", route and route.name)
            found.setdefault("after", route and view.fork().play(route).world.figures["z1"].at)
            found.update(sees=view.sees(zombie, trooper), odds=view.odds(zombie, trooper, "melee"))
            found.update(squares=len(view.board.graph), area=view.board.geometry.floor.area)
            return Choice(question.default)

    played = play_turn(POSITIONS / "zc-bonus-blow.toml", policy=Curious())
    assert (played.faults, played.orders[0]["at"]) == ([], "B2")
    assert found == {
        "route": "move z1 C2; move z1 D2",
        "after": "D2",
        "sees": True,
        "odds": [1, 0],
        "squares": 10,
        "area": 10,
    }


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("return Choice(random.choice(question.options))", "not deterministic"),
        (
            "self.n = getattr(self, 'n', 0) + 1; return Choice(question.options[self.n % len(question.options)])",
            "not deterministic",
        ),
        ("return Choice(min(question.options, key=lambda option: hash(option.name)))", "not deterministic"),
        *FAULTS.values(),
    ][:5],
    ids=["global random", "state", "hash order", "raises", "illegal"],
)
def test_check_finds_each_kind_of_problem(plugin, line, message, monkeypatch):
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    result = run("policies", "check", plugin(line), "guns", "--games", 1)
    assert (result.exit_code, message in result.stdout) == (1, True)


@pytest.mark.parametrize("name", ["starter.py", "starter.toml"])
def test_a_starter_runs_and_is_never_written_over(name, tmp_path):
    path = tmp_path / name
    assert run("policies", "new", path, "--mission", "guns").exit_code == 0
    result = run("policies", "check", path, "guns", "--games", 1)
    assert (result.exit_code, "took 0 " in result.stdout) == (0, False)
    assert run("policies", "new", path).exit_code == 2


@pytest.mark.parametrize(("name", "mission"), [("pack-hunters.toml", "zombie"), ("bloodhound.py", "unstoppable")])
def test_the_example_policies_are_sound(name, mission):
    result = run("policies", "check", ROOT / "examples" / "policies" / name, mission, "--games", 1)
    assert (result.exit_code, "took 0 " in result.stdout) == (0, False)


def test_the_example_python_policy_is_under_thirty_lines():
    assert len((ROOT / "examples" / "policies" / "bloodhound.py").read_text().splitlines()) < 30


def test_the_example_package_builds_and_is_found_by_its_entry_point(tmp_path):
    environment = os.environ | {"PYTHONPATH": install("policies/plugin", tmp_path)}

    def opfor(*args):
        return subprocess.run([*OPFOR, *args], env=environment, check=True, capture_output=True, text=True).stdout

    assert "wary" in opfor("policies")
    (order,) = json.loads(opfor("turn", POSITIONS / "zc-reaction-fire-kills.toml", "--policy", "wary", "--json"))[
        "orders"
    ]
    assert (order["at"], "imagined" in order["why"]) == ("B2", True)
