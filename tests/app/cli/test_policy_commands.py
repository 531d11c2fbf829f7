"""The reference, the tournament, and compare's options."""

import json
from pathlib import Path

import pytest

from opfor.app.service.setups import prepare_by_name
from opfor.app.simulation.ratings import Pairing
from opfor.app.simulation.reference import reference_for
from opfor.app.simulation.tournament import schedule
from opfor.engine import Option
from opfor.engine.content.catalogue import games
from opfor.engine.record.header import setup_from_json
from support.armies import shown
from support.effort import only_in_full
from support.playing import run

QUITTER = """
from opfor.ai import Choice, Policy
class Quitter(Policy):
    def choose(self, view, question):
        if question.kind in ("activation", "orders"):
            return Choice(question.options[-1])
"""
TREE = """
mission = "incursion/zombie-country"
[[tree]]
for = "sturmzombie"
branch = [{ name = "Attack", target = "in-reach", do = "strike" }]
"""
BRIEF = "--mission", "apocalypse", "--games", 2


def header_of(log):
    return json.loads(log.read_text(encoding="utf-8").splitlines()[0])


@pytest.fixture(autouse=True)
def _policies(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("quitter.py").write_text(QUITTER)
    Path("zombies.toml").write_text(TREE)


def test_the_reference_shows_the_forms_of_options_and_the_games_names():
    found = shown(run("policies", "reference", "The Others", "--games", 1, "--json"))
    (orders,) = (question for question in found["questions"] if question["step"] == "orders")
    examples = {option["form"]: Option.named(option["example"]) for option in orders["options"]}
    assert examples["move FIGURE ZONE; attack FIGURE TARGET"].part("attack")
    assert (orders["kind"], orders["sides"], orders["figure"]) == ("orders", ["sins"], "always")
    wanted = {"verbs": "cleanse", "types": "acolyte", "marks": "corruption", "stats": "defense", "places": "nests"}
    assert all(name in [entry["name"] for entry in found[section]] for section, name in wanted.items())


def test_the_reference_is_text_too_and_names_the_games_that_it_knows():
    output = run("policies", "reference", "apocalypse", "--games", 1).stdout
    assert 'kind "orders", step "orders", for sins, with view.figure' in output
    assert "For a whole game, give one of: incursion" in run("policies", "reference", "chess").stderr


def test_a_games_reference_says_which_missions_have_a_name():
    found = reference_for([prepare_by_name("rainbow"), prepare_by_name("falling-house")], games=0)
    having = {mark["name"]: mark["missions"] for mark in found["marks"]}
    assert (having["bombs"], having["downed"]) == (["falling-house"], [])


@only_in_full
@pytest.mark.parametrize("game", games())
def test_every_game_has_a_reference(game):
    found = shown(run("policies", "reference", game, "--games", 1, "--json"))
    assert all(found[section] for section in ("questions", "verbs", "types", "marks", "stats"))
    assert found["places"] or game == "infinity"  # whose objectives are all figures


def test_a_tournament_plays_both_sides_on_the_same_seeds():
    args = "standard", "quitter.py", *BRIEF, "--jobs", 1, "--logs", "logs", "--svg", "out.svg", "--json"
    found = shown(run("policies", "tournament", *args))
    first, last = found["ratings"]
    assert (found["games"], first["policy"], last["policy"], last["won"]) == (4, "standard", "quitter.py", 0)
    assert first["interval"][0] < first["elo"] < first["interval"][1]
    assert "quitter.py" in Path("out.svg").read_text(encoding="utf-8")
    one, other = (
        [header_of(log)["seed"] for log in sorted(folder.iterdir())]
        for folder in (Path("logs/standard-v-quitter-py"), Path("logs/quitter-py-v-standard"))
    )
    assert one == other
    assert len(set(one)) == 2


def test_a_policy_that_cannot_play_a_side_is_named_and_still_rated():
    result = run("policies", "tournament", "standard", "easy", "--mission", "apocalypse", "--games", 1, "--jobs", 1)
    assert "easy does not play the player's side of others/apocalypse." in result.stderr
    assert "too narrow" in result.stderr
    assert [line.split()[0] for line in result.stdout.splitlines() if "•" in line] in (
        ["easy", "standard"],
        ["standard", "easy"],
    )


def test_trees_play_only_the_side_and_the_game_that_they_are_for():
    plan = schedule(["standard", "zombies.toml"], [prepare_by_name("zombie-country"), prepare_by_name("apocalypse")])
    assert plan.pairings == [Pairing("incursion/zombie-country", "standard", o) for o in ("standard", "zombies.toml")]
    assert plan.unplayed == ["others/apocalypse"]
    assert plan.absences[0].why == "zombies.toml takes over no figure of the Allies."
    assert plan.absences[-1].why == "zombies.toml is written for Incursion."


@pytest.mark.parametrize(
    ("policies", "error"),
    [
        (["standard"], "needs two policies"),
        (["standard", "standard"], "standard is given twice"),
        (["standard", "randon"], "Did you mean 'random'?"),
        (["standard", "gone.py"], "gone.py"),
        (["easy", "cards"], "Add a policy that plays both sides"),
        (["easy", "rusher"], "could not tell whether easy or rusher is stronger"),
    ],
)
def test_a_tournament_that_could_rate_nobody_is_refused(policies, error):
    result = run("policies", "tournament", *policies, *BRIEF)
    assert (result.exit_code, result.stdout) == (2, "")
    assert error in result.stderr


def test_a_crash_names_its_pairing():
    Path("bad.py").write_text(QUITTER.replace("options[-1]", "options[10**6]"))
    result = run("policies", "tournament", "bad.py", "standard", *BRIEF, "--jobs", 1)
    assert (
        "in others/apocalypse, with bad.py as the player and standard as the opponent: bad.py, line 6" in result.stderr
    )


@only_in_full
def test_a_tournament_is_the_same_on_one_core_on_two_and_on_a_cluster():
    from distributed import LocalCluster

    args = "policies", "tournament", "standard", "random", "quitter.py", *BRIEF, "--mission", "guns", "--json"
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        remote = shown(run(*args, "--cluster", cluster.scheduler_address))
        assert cluster.scheduler.n_tasks > 0
    assert remote == shown(run(*args, "--jobs", 1)) == shown(run(*args, "--jobs", 2))


@pytest.mark.parametrize(
    ("mission", "side", "stat"),
    [
        ("apocalypse", "heroes", "acolyte.fight"),
        pytest.param("hit-the-button", "germans", "sturmzombie.ap", marks=only_in_full),
    ],
)
def test_compare_takes_a_side_settings_and_logs(mission, side, stat):
    args = "standard", "standard", mission, "--games", 1, "--jobs", 1, "--logs", "logs"
    assert run("policies", "compare", *args, "--side", side, "--set", f"{stat}=7").exit_code == 0
    logs = sorted(Path("logs").glob("*/*.jsonl"))
    assert [log.parent.name for log in logs] == ["a-standard", "b-standard"]
    for log in logs:
        setup = setup_from_json(header_of(log))
        assert (setup.info.player, setup.data[f"type.{stat}"]) == (side, 7)
