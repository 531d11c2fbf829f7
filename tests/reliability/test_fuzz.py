"""Every input gives a result or a clear refusal. `run` raises if a command ends in a traceback."""

import io
import json
import tomllib
import zipfile
from random import Random

import pytest
from fastapi.testclient import TestClient

from opfor.ai.playbook import standard_policy
from opfor.app.web.server import make_app
from opfor.engine.content.catalogue import find_mission, games, missions
from support import mutating
from support.effort import seeds
from support.paths import FROZEN, GAME_TESTS
from support.playing import run
from support.surface import routes

POSITIONS = sorted(GAME_TESTS.glob("*/positions/*.toml"))
BOARDS = sorted(path for game in games().values() for path in game.folder.glob("boards/*.toml"))
PLAYTHROUGHS = sorted(GAME_TESTS.glob("*/playthroughs/*.txt"))
EACH = 5
"""Spoilt inputs to a test."""


def is_answered(result, codes=(0,)):
    refused = result.exit_code == 2 and len(result.stderr.partition("Error: ")[2]) > 10
    return result.exit_code in codes or refused


@pytest.mark.parametrize("seed", seeds(2, 300))
def test_positions(seed, tmp_path):
    rng, path = Random(seed), tmp_path / "position.toml"
    for _ in range(EACH):
        path.write_bytes(mutating.toml(rng.choice(POSITIONS).read_text(encoding="utf-8"), rng))
        assert is_answered(run("turn", path))


@pytest.mark.parametrize("seed", seeds(2, 300))
def test_boards(seed, tmp_path):
    rng, path = Random(seed), tmp_path / "board.toml"
    for _ in range(EACH):
        path.write_bytes(mutating.toml(rng.choice(BOARDS).read_text(encoding="utf-8"), rng))
        assert is_answered(run("map", "show", path, "--svg", tmp_path / "board.svg"))
        assert is_answered(run("map", "check", path), codes=(0, 1))


@pytest.mark.parametrize("seed", seeds(2, 300))
def test_trees(seed, tmp_path):
    rng, path = Random(seed), tmp_path / "trees.toml"
    for _ in range(EACH):
        position = rng.choice(POSITIONS)
        mission = find_mission(tomllib.loads(position.read_text(encoding="utf-8"))["mission"])
        path.write_bytes(mutating.toml(standard_policy(mission, mission.info.opponent).text, rng))
        assert is_answered(run("turn", position, "--policy", path))


@pytest.mark.parametrize("seed", seeds(1, 200))
def test_packs(seed, tmp_path, monkeypatch):
    rng, path = Random(seed), tmp_path / "pack.zip"
    with zipfile.ZipFile(FROZEN / "pack.zip") as good:
        files = {name: good.read(name) for name in good.namelist()}
    for number in range(EACH):
        monkeypatch.setenv("OPFOR_HOME", str(tmp_path / f"home-{number}"))
        name, packed = rng.choice([name for name in files if name.endswith(".toml")]), io.BytesIO()
        with zipfile.ZipFile(packed, "w") as spoilt:
            for member, data in (files | {name: mutating.toml(files[name].decode(), rng)}).items():
                spoilt.writestr(f"x{rng.choice(mutating.WORDS)}{member}" if rng.random() < 0.02 else member, data)
        path.write_bytes(mutating.raw(packed.getvalue(), rng) if rng.random() < 0.15 else packed.getvalue())
        imported = run("pack", "import", path)
        assert is_answered(imported)
        if imported.exit_code:
            assert list((tmp_path / f"home-{number}").rglob("*.toml")) == []
        else:
            assert is_answered(
                run("play", rng.choice(["last-train", "guns"]), "--seed", 1, typed=["1", "all", "", "end"])
            )


@pytest.mark.parametrize("seed", seeds(1, 200))
def test_logs(seed, tmp_path):
    rng = Random(seed)
    for number in range(EACH):
        text = rng.choice(sorted(FROZEN.glob("*.jsonl"))).read_text(encoding="utf-8")
        spoilt = mutating.json_lines("\n".join(text.splitlines()[: rng.randint(20, 150)]), rng)
        (path := tmp_path / f"{number}.jsonl").write_bytes(spoilt)
        assert is_answered(run("replay", path, *rng.choice([(), ("--json",), ("--verify",)])), codes=(0, 1))
        assert is_answered(run("resume", path, typed=["status", "story", "undo"]))
        assert path.read_bytes().startswith(spoilt)


@pytest.mark.parametrize("seed", seeds(2, 300))
def test_typed_commands(seed):
    rng = Random(seed)
    command, *transcript = rng.choice(PLAYTHROUGHS).read_text(encoding="utf-8").splitlines()
    good = [line[2:] for line in transcript if line.startswith(">")][:15]
    verbs = "kill wound door put add remove set lift why take help options status story roll play cancel x3 dead @"
    vocabulary = [*" ".join(good).replace(";", "").split(), *verbs.split()]
    typed = [
        text for line in good for text in (*(mutating.line(rng.choice(good), rng, vocabulary) for _ in range(3)), line)
    ]
    assert run(*command.split()[1:], typed=[text.replace("\n", " ") for text in typed]).exit_code == 0


@pytest.mark.parametrize("seed", seeds(1, 100))
def test_the_servers_requests(seed):
    rng, mission = Random(seed), Random(seed).choice(missions())
    app = make_app()
    with TestClient(app, base_url="http://127.0.0.1") as client:
        start = {"mission": mission.id, "mode": "table", "real": ["dice"], "settings": {}, "seed": 1, "side": None}
        game = client.post("/api/games", json=start).json()["id"]
        names = {"game": [game, mission.game.id], "name": [mission.name, "main.js"], "number": ["1"]}
        board = mission.boards[0].to_dict()
        for _ in range(40):
            state = client.get(f"/api/games/{game}").json()["state"]
            words = [option["name"] for option in (state["question"] or {}).get("options", ())] or ["end"]
            do = rng.choice(["answer", "say", "go", "chance", "correct", "undo", "redo", "take", "next", "refuse"])
            given = {
                "version": state["version"],
                "do": do,
                "text": mutating.line(rng.choice(words), rng),
                "figure": "",
                "number": 1,
            }
            bodies = {"inputs": given, "games": start, "branches": {"entry": 3, "policy": "standard"}}
            method, path = rng.choice([*routes(app), *[("POST", "/api/games/{game}/inputs")] * 10])
            body = bodies.get(path.rpartition("/")[2]) or rng.choice(
                [{"board": board}, board, {"name": "x", "game": "flashpoint"}, {"key": "rules.turn", "value": 1}]
            )
            for name, values in names.items():
                path = path.replace(f"{{{name}}}", rng.choice([*values * 4, "x", "%00", "9" * 400]))
            content = json.dumps(mutating.structure(body, rng) if rng.random() < 0.6 else body)
            reply = client.request(method, path, content=content, headers={"content-type": "application/json"})
            assert reply.status_code < 400 or (reply.status_code < 500 and reply.json()["error"]), (
                method,
                path,
                content,
            )
