"""The tutorial in docs/new-game.md, followed block by block. OPFOR_RECORD=1 rewrites the example from it."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from support.effort import only_in_full
from support.packaging import OPFOR, install
from support.paths import EXAMPLES, ROOT
from support.playing import run

EXAMPLE = EXAMPLES / "games" / "ratcatchers"
PYTEST = [sys.executable, "-m", "pytest", "-q", "-W", "error", "-p", "no:cacheprovider"]


def follow():
    """Make each change in the current folder, and yield each command that needs the game to be installed."""
    page = (ROOT / "docs" / "new-game.md").read_text(encoding="utf-8").partition("## Reference")[0]
    for language, block in re.findall(r"```(\w*)\n(.*?)```", page, re.DOTALL):
        first, *lines = block.splitlines(keepends=True)
        if language == "sh":
            assert run(*shlex.split(block)[1:]).exit_code == 0
        elif language == "shell":
            yield from map(shlex.split, block.splitlines())
        elif language == "diff":
            path = Path(first.removeprefix("--- ").strip())
            old, new = ("".join(line[1:] or "\n" for line in lines if line[0] != sign) for sign in "+-")
            text = path.read_text(encoding="utf-8")
            assert text.count(old) == 1, f"{path} does not have these lines once:\n{old}"
            path.write_text(text.replace(old, new), encoding="utf-8")
        elif language:
            with Path(first.removeprefix("# ").strip()).open("x", encoding="utf-8") as file:
                file.writelines(lines)


def sources(folder):
    found = (path for path in folder.rglob("*") if path.suffix in (".py", ".toml"))
    return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in found}


def as_editable(folder, site):
    """An environment in which a package is found as after `pip install -e`, with no index to ask."""
    project = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (info := site / "game-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    groups = project["entry-points"].items()
    lines = (f"[{group}]\n{name} = {value}\n" for group, points in groups for name, value in points.items())
    (info / "entry_points.txt").write_text("".join(lines))
    return os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (site, folder))), "PYTHONDONTWRITEBYTECODE": "1"}


def succeeds(command, env, typed=""):
    done = subprocess.run(command, env=env, input=typed, capture_output=True, text=True, encoding="utf-8")
    assert done.returncode == 0, f"{command}: {done.stdout}{done.stderr}"
    assert "Error" not in done.stderr
    return done


def test_it_ends_with_the_example_whose_tests_pass(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert list(follow())
    game = tmp_path / "ratcatchers"
    if os.environ.get("OPFOR_RECORD"):
        shutil.copytree(game, EXAMPLE, dirs_exist_ok=True)
    assert sources(game) == sources(EXAMPLE)
    env = as_editable(game, tmp_path / "site") | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    assert "5 passed" in succeeds([*PYTEST, game], env).stdout


@only_in_full
def test_each_command_works_at_its_step(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for program, *args in follow():
        if program == "pip":
            env = as_editable(tmp_path / args[2], tmp_path / "site")
        else:
            done = succeeds([*{"opfor": OPFOR, "pytest": PYTEST}[program], *args], env, "A2 B2\nend\nquit\n")
            assert args[0] != "play" or done.stderr == ""


@only_in_full
def test_the_games_wheel_has_its_data(tmp_path):
    env = os.environ | {"PYTHONPATH": install("games/ratcatchers", tmp_path)}
    assert "Kill every rat." in succeeds([*OPFOR, "brief", "cellar"], env).stdout
