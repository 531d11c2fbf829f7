import ast
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest

from support.effort import only_in_full
from support.paths import ROOT
from support.playing import run


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("name", "game", "title"),
    [
        ("space_rats", "space-rats", "Space Rats"),
        ("Château d'If 2", "chateau-dif-2", "Château d'If 2"),
        ("class", "class", "Class"),
        ("a$id{x}", "a-id-x", "A$id{x}"),
    ],
)
def test_the_game_takes_the_folders_name(tmp_path, name, game, title):
    folder = tmp_path / "games" / name
    assert f"opfor play {game}/escape" in run("new-game", folder).stdout
    project = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    package = project["entry-points"]["opfor.games"][game].removesuffix(":GAME")
    tree = ast.parse((folder / package / "__init__.py").read_bytes())
    assert {game, title} <= {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("7-sins", "should start with a letter"),
        ("крысы", "only Latin letters"),
        ('say "hi"', "cannot name a game"),
        ("two\nlines", "cannot name a game"),
        ("---", "cannot name a game"),
        ("x" * 300, "may have 40 characters"),
        ("aux", "Windows"),
        ("Incursion", "installed already"),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_an_odd_name_is_refused_and_nothing_is_written(tmp_path, name, message):
    result = run("new-game", tmp_path / name)
    assert (result.exit_code, message in result.stderr, list(tmp_path.iterdir())) == (2, True, [])


@pytest.mark.parametrize("taken", ["rats", "rats/tests", "rats/tests/test_escape.py", "rats/pyproject.toml"])
def test_nothing_is_written_if_a_file_is_in_the_way(tmp_path, taken):
    (mine := tmp_path / taken).parent.mkdir(parents=True, exist_ok=True)
    mine.write_bytes(b"mine")
    result = run("new-game", tmp_path / "rats")
    assert (result.exit_code, f"{mine}: " in result.stderr, files_in(tmp_path)) == (2, True, {mine: b"mine"})


def test_it_fills_the_current_folder_around_other_files(tmp_path, monkeypatch):
    (folder := tmp_path / "rats").mkdir()
    (folder / "notes.txt").write_bytes(b"mine")
    monkeypatch.chdir(folder)
    assert run("new-game", ".").exit_code == 0
    assert (folder / "opfor_rats" / "core.py").is_file()
    assert (folder / "notes.txt").read_bytes() == b"mine"


@only_in_full
def test_the_templates_are_in_the_wheel(tmp_path):
    source = tmp_path / "source"
    for name in ("app", "ai", "engine", "maps"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    build = f"from setuptools import build_meta; build_meta.build_wheel({str(tmp_path)!r})"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    templates = {f"opfor/{path.relative_to(ROOT).as_posix()}" for path in files_in(ROOT / "app/scaffold/template")}
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert templates
        assert templates <= set(wheel.namelist())
