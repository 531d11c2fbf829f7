"""The examples, and the commands that the README and the manual show."""

import ast
import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

from support.paths import ROOT
from support.playing import run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_api_script_runs(capsys):
    runpy.run_path(str(ROOT / "examples" / "api.py"))
    output = capsys.readouterr().out
    assert "From B5 to I4 is 12 steps." in output
    assert "Against Hasty" in output


@pytest.mark.parametrize("path", sorted((ROOT / "examples" / "positions").glob("*.toml")), ids=lambda path: path.stem)
def test_an_example_position_gives_orders(path):
    assert "[printed" in run("turn", path).stdout


def test_the_examples_import_only_public_names():
    pinned = (ROOT / "tests" / "frozen" / "public.txt").read_text(encoding="utf-8").splitlines()
    trees = (ast.parse(path.read_bytes()) for path in (ROOT / "examples").rglob("*.py"))
    imports = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    names = {f"{getattr(node, 'module', '')}.{name.name}".lstrip(".") for node in imports for name in node.names}
    assert "opfor.app.authoring.Game" in names
    assert {name for name in names if name.startswith("opfor")} <= set(pinned)


def test_the_logged_game_replays_and_still_agrees_with_the_rules():
    assert "The Allies win." in run("replay", ROOT / "examples" / "guns-of-gibraltar.jsonl", "--verify").stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_on_a_page_run_in_order(page, tmp_path, monkeypatch):
    """A block whose first line is a comment with a file name is saved under that name."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for language, block in re.findall(r"```(\w*)\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
        if named := re.match(r"# (\S+\.(?:toml|py))\n", block):
            Path(named[1]).write_text(block, encoding="utf-8")
        elif language == "python":
            exec(block, {})
        elif language == "sh":
            for line in re.findall(r"^(?:\./run )?opfor (?!serve)(.*)$", block, re.MULTILINE):
                brief = "--games 1" if "check" in line else "--games 1 --jobs 1"
                line = re.sub(r"^review \S+", r"\g<0> --effort 0.1 --jobs 1", line)
                result = run(*shlex.split(re.sub(r"--games \d+", brief, line), comments=True))
                assert result.exit_code == 0, f"opfor {line}: {result.stderr}"
    links = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_source_files_that_the_manual_names_exist():
    text = " ".join(page.read_text(encoding="utf-8") for page in PAGES)
    paths = re.findall(r"`((?:app|ai|engine|maps|tests)/[a-z_/.-]+)`", text)
    assert len(paths) > 10
    assert [path for path in paths if not (ROOT / path).exists()] == []
