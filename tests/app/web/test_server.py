import json
import random
import re
import socket

import pytest
from fastapi.testclient import TestClient

from opfor.app.service import saved_games
from opfor.app.storage.saves import latest_save
from opfor.app.web import guard, listening
from opfor.app.web.export import STATIC
from opfor.app.web.server import make_app
from opfor.engine.content.catalogue import games
from support.api import restarted_app
from support.effort import FULL, some_missions
from support.paths import EXAMPLES
from support.playing import run

HOME = "http://127.0.0.1:8737"


@pytest.fixture
def client():
    with TestClient(restarted_app(), HOME) as started:
        yield started


def start(client, mission="zombie", **options):
    game = client.post("/api/games", json={"mission": mission, "seed": 1} | options).json()["id"]
    return f"/api/games/{game}"


def give(client, game, do, text="", **more):
    version = client.get(game).json()["state"]["version"]
    return client.post(f"{game}/inputs", json={"version": version, "do": do, "text": text} | more)


@pytest.mark.parametrize(
    "host", ["evil.example", "127.0.0.1.evil.example", "192.168.1.5:8737", "localhost@evil.example", "["]
)
def test_a_foreign_host_is_refused(client, host):
    assert client.get("/api/home", headers={"host": host}).status_code == 400


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://evil.example"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:9"},
        {"sec-fetch-site": "cross-site"},
    ],
)
def test_a_request_from_another_site_is_refused(client, headers):
    assert client.post("/api/games", json={"mission": "zombie"}, headers=headers).status_code == 403
    assert client.get("/api/home", headers={"origin": HOME}).json()["saves"] == []


def test_on_a_network_every_request_needs_the_token():
    phone = TestClient(make_app("sesame"), "http://192.168.1.5:8737")
    for path in ("/", "/static/main.js", "/api/home", "/?token=wrong", "/?token=é"):
        assert phone.get(path).status_code == 401
    assert "HttpOnly" in phone.get("/?token=sesame").headers["set-cookie"]
    assert phone.get("/api/home").status_code == 200
    assert phone.get("/api/home", headers={"host": "evil.example"}).status_code == 400


def test_the_token_is_random_private_and_lasts_until_it_is_renewed(home):
    token = listening.lan_token()
    assert (listening.lan_token(), (home / "lan-token").stat().st_mode & 0o077) == (token, 0)
    assert len(token) >= 22
    assert listening.lan_token(renew=True) != token


def test_it_listens_on_loopback_and_says_when_the_port_is_taken():
    with listening.listen(0, lan=False) as taken:
        address, port = taken.getsockname()
        result = run("serve", "--port", port, "--no-browser")
    assert (address, result.exit_code, "--port" in result.stderr) == ("127.0.0.1", 2, True)


def test_lan_prints_the_link_as_a_qr_code(monkeypatch):
    monkeypatch.setattr(listening, "listen", lambda *_, **__: socket.create_server(("127.0.0.1", 0)))
    monkeypatch.setattr(listening, "lan_addresses", lambda: ["192.168.1.5"])
    monkeypatch.setattr("uvicorn.Server.run", lambda _, sockets: sockets[0].close())
    output = run("serve", "--lan", "--no-browser").stdout
    assert re.search(rf"http://192\.168\.1\.5:\d+/\?token={listening.lan_token()}\n", output)
    assert "█▀▀▀▀▀█" in output or "█ ▄▄▄▄▄ █" in output


def test_request_sizes_are_capped_with_or_without_a_length(client, monkeypatch):
    monkeypatch.setattr(guard, "MAX_UPLOAD_BYTES", 1000)
    headers = {"content-type": "application/json"}
    for path, size in (("/api/games", guard.MAX_BYTES + 1), ("/api/uploads/log", 1001)):
        assert client.post(path, content=b" " * size, headers=headers).status_code == 413
        assert client.post(path, content=iter([b" " * size]), headers=headers).status_code == 413


def test_no_request_names_a_path_or_loads_code(client, tmp_path):
    (trap := tmp_path / "trap.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    game = start(client)
    assert client.post("/api/games", json={"mission": "zombie", "policy": f"{trap}:X"}).status_code == 422
    assert client.post("/api/games", json={"mission": "zombie", "board": str(trap)}).status_code == 422
    assert client.post(f"{game}/branches", json={"entry": 1, "policy": str(trap)}).status_code == 422
    for path in ("/static/..%2Fserver.py", "/static/server.d.ts", f"/api/games/{latest_save().stem}/log"):
        assert client.get(path).status_code == 404
    log = client.get(f"{game}/log").text.replace('"policy":"standard"', f'"policy":{json.dumps(f"{trap}:X")}')
    opened = client.get(f"/api/games/{client.post('/api/uploads/log', content=log).json()['id']}").json()
    assert "runs no code that a log names" in opened["state"]["notices"][0]
    assert not (tmp_path / "ran").exists()


def test_the_users_own_policies_are_on_offer_by_name(home):
    examples = EXAMPLES / "policies"
    (home / "policies").mkdir(parents=True)
    (home / "policies" / "pack.toml").write_text((examples / "pack-hunters.toml").read_text())
    with TestClient(make_app(policies=[str(examples / "bloodhound.py")]), HOME) as client:
        offered = client.get("/api/missions/incursion/zombie-country").json()["policies"]
        game = start(client, policy="bloodhound.py")
    assert offered == ["standard", "random", "hard", "cards", "human", "pack.toml", "bloodhound.py"]
    with TestClient(make_app(policies=[str(examples / "bloodhound.py")]), HOME) as client:
        assert client.get(game).json()["state"]["notices"] == []


def test_a_repeated_input_does_nothing(client):
    game = start(client)
    body = {"version": client.get(game).json()["state"]["version"], "do": "answer", "text": "first"}
    first, again = (client.post(f"{game}/inputs", json=body).json() for _ in range(2))
    assert (first["stale"], again["stale"], again["version"]) == (False, True, first["version"])


@pytest.mark.parametrize(
    ("do", "text", "more"),
    [
        ("answer", "", {}),
        ("answer", "move", {}),
        ("go", "Z99", {"figure": "grunt-1"}),
        ("go", "B8", {"figure": "x"}),
        ("correct", "put", {}),
        ("take", "x", {"number": 2}),
        ("fly", "", {}),
        ("redo", "", {}),
    ],
)
def test_a_bad_input_gets_a_reason_and_changes_nothing(client, do, text, more):
    give(client, game := start(client), "answer", "first")
    before = latest_save().read_bytes()
    reply = give(client, game, do, text, **more)
    assert (reply.status_code, bool(reply.json()["error"]), latest_save().read_bytes()) == (422, True, before)


@pytest.mark.parametrize("content", [b"", b"\xff\xfe\x00", b"{}", b'{"opfor":"log","format":1}\n', b"[" * 5000])
def test_a_bad_upload_is_refused_and_not_kept(client, content):
    assert client.post("/api/uploads/log", content=content).status_code == 422
    assert client.get("/api/home").json()["saves"] == []


def test_a_game_open_in_the_terminal_is_not_touched(client):
    run("play", "zombie")
    session = saved_games.resume(latest_save()).session
    (save,) = client.get("/api/home").json()["saves"]
    assert "open in another OpFor" in client.get(f"/api/games/{save['id']}").json()["error"]
    session.close()
    assert client.get(f"/api/games/{save['id']}").status_code == 200


@pytest.mark.parametrize("mission", some_missions(16), ids=lambda mission: mission.name)
@pytest.mark.parametrize("mode", ["table", *["screen"] * FULL])
def test_whatever_the_page_offers_is_accepted(client, mission, mode):
    rng, game = random.Random(1), start(client, mission.id, mode=mode, real=["dice"] * (mode == "table"))
    state = client.get(game).json()["state"]
    for _ in range(45 if FULL else 10):
        if (question := state["question"]) is None:
            break
        inputs = [{"do": "answer", "text": o["name"]} for o in (*question["options"], question["default"]) if o]
        inputs += [{"do": "chance"}] * question["chance"]
        for name, actor in question.get("actors", {}).items():
            inputs += [{"do": "go", "figure": name, "text": at} for at in list(actor["reach"])[-2:]]
            offers = [offer for offer in actor["offers"] if offer["aim"] != "square"]
            answers = [answer for offer in offers for answer in (offer["name"], *offer["reports"])]
            inputs += [{"do": "answer", "text": answer} for answer in answers[-2:]]
        reply = client.post(f"{game}/inputs", json={"version": state["version"], **rng.choice(inputs)})
        assert reply.status_code == 200, reply.json()
        state = reply.json()
    assert client.get(f"{game}/replay").json()["instructions"]


def test_the_page_names_no_game_and_loads_nothing_from_the_internet():
    words = [word for game in games().values() for word in (game.id, *game.data.entries("type"), *game.sides)]
    for path in STATIC.rglob("*.*"):
        text = "" if path.suffix == ".mp4" else path.read_text(encoding="utf-8").lower()
        assert [word for word in words if re.search(rf"\b{word}\b", text)] == []
        assert set(re.findall(r"https?://[\w.]+", text)) <= {"http://www.w3.org"}
