"""Nothing that is shown or shared depends on the opponent's secrets, and a shared log can be played on from."""

import json

import pytest
from fastapi.testclient import TestClient

from opfor.ai.seats import Seats
from opfor.app.service import saved_games, setups, sharing
from opfor.app.storage.saves import latest_save
from opfor.app.web import open_games
from opfor.app.web.server import make_app
from opfor.engine.content.catalogue import find_mission
from opfor.engine.core import Answer, Mode, Option
from opfor.engine.core.chance import AppDice
from opfor.engine.core.dice import Draw
from opfor.engine.record.reading import read_log
from opfor.engine.tactics.put_back import put_back
from support.armies import squads
from support.effort import FULL
from support.paths import EXAMPLES, FROZEN
from support.playing import play_on, run

EXAMPLE = EXAMPLES / "guns-of-gibraltar.jsonl"
GAMES = {"shell-game": 8, "horse-of-a-different-color": 8, "others/apocalypse": 8, "flee-or-die": 7, "dawn-of": 8}
"""A mission of each game, and a number of inputs that reveals none of its secrets."""
PASSES = ("accept", "none", "keep", "done", "bid")


def serving():
    return TestClient(make_app(), "http://127.0.0.1:8737")


def begin(name, seed=1, **how):
    setup = setups.prepare(mission := find_mission(name), Mode.SCREEN, settings=squads(mission))
    return saved_games.start(setup, seed=seed, **how).session


def rig(monkeypatch, twin):
    """Every secret draw, secret choice and memo depends on `twin`. Nothing public does, nor on the seed."""
    outcome, answer = AppDice.outcome, Seats.__call__

    def rigged_outcome(dice, question, *when):
        if not isinstance(question, Draw):
            return outcome(AppDice(1), question, *when)
        secret = question.kind == "secret" and question.key != "upgrade"
        return Option("drew", (question.pool[-1 - 6 * twin if secret and len(question.pool) > 9 else 0],))

    def rigged_answer(seats, question, draft):
        given = answer(Seats(seats.seats, 1), question, draft)
        if given and question.secret:
            passes = question.default and question.default.do in PASSES
            option = question.default if passes else question.options[-twin]
            return Answer(option, given.by, f"Secret {twin}.", trace=(("Secret", str(twin)),), memo=[twin])
        holds_its_cards = given and given.option.do in ("play", "discard")
        return Answer(question.default or question.options[-1], given.by) if holds_its_cards else given

    monkeypatch.setattr(AppDice, "outcome", rigged_outcome)
    monkeypatch.setattr(Seats, "__call__", rigged_answer)


def everything_shown(name, twin, folder):
    path = folder / f"{twin}.jsonl"
    session = play_on(begin(name, 1000 + twin, path=path), GAMES[name])
    session.close()
    looks = [
        "why",
        "story",
        "status",
        "board",
        "options",
        "help",
        "brief",
        "secrets",
        "hint",
        "set nothing 1",
        "undo",
        "redo",
    ]
    shown = {
        "terminal": run("resume", path, typed=looks).output.replace(str(path), ""),
        "replay": run("replay", path).output,
        "json": run("replay", path, "--json").output,
        "review": FULL and run("review", path, "--json", "--effort", 1, "--jobs", 1).output,
    }
    with serving() as client:
        game = f"/api/games/{open_games.id_of(path)}"
        opened = client.get(game).json()
        shown["opened"] = json.dumps([opened["stage"], opened["state"]])
        for route in ("replay", "log", "page", "briefing", f"private?side={session.log.setup.info.opponent}"):
            shown[route] = client.get(f"{game}/{route}").text
        undone = client.post(f"{game}/inputs", json={"version": opened["state"]["version"], "do": "undo"})
        shown["undone"] = undone.text
    return session.pause.world, shown


@pytest.mark.parametrize("name", GAMES)
def test_two_games_that_differ_only_in_secrets_and_seed_show_the_same_bytes(name, tmp_path, monkeypatch):
    twins = []
    for twin in (0, 1):
        with monkeypatch.context() as patch:
            rig(patch, twin)
            twins.append(everything_shown(name, twin, tmp_path))
    (one, first), (other, second) = twins
    secrets = [tracker for tracker, owner in one.setup.info.secrets.items() if owner == one.setup.info.opponent]
    assert not secrets or any(one.values.get(tracker) != other.values.get(tracker) for tracker in secrets)
    assert [where for where in first if first[where] != second[where]] == []
    if name == "others/apocalypse":  # one hand holds a card that could be played, so only there is the question asked
        assert len({len(read_log(tmp_path / f"{twin}.jsonl").log.entries) for twin in (0, 1)}) == 2


def test_a_shared_log_has_no_seed_memo_trace_secret_or_undone_input_and_tells_the_same_story(tmp_path):
    session = play_on(begin("falling-house", 987654321, path=(path := tmp_path / "game.jsonl")), 15)
    session.correct("set rules.pool_minimum 7")
    session.undo()
    session.close()
    hidden = (
        "987654321",
        '"memo',
        '"trace"',
        '"seen_by"',
        '"rewind"',
        '"correction"',
        '"stacks":[',
        '"hide:',
        "stack-",
    )
    (shared := tmp_path / "shared.jsonl").write_text(sharing.shared(session.log).lines())
    assert [word for word in hidden if word not in path.read_text()] == []
    assert [word for word in hidden if word in shared.read_text()] == []
    assert run("replay", shared, "--json").stdout == run("replay", path, "--json").stdout
    refused = run("replay", shared, "--verify")
    assert (refused.exit_code, "shared without its secrets" in refused.stderr) == (2, True)


def test_a_full_backup_and_the_log_of_a_finished_game_are_whole():
    with serving() as client:
        game = "/api/games/" + client.post("/api/games", json={"mission": "shell-game"}).json()["id"]
        assert client.get(f"{game}/log?full=true").text == latest_save().read_text() != client.get(f"{game}/log").text
        client.post(f"{game}/inputs", json={"version": 0, "do": "correct", "text": "concede"})
        assert client.get(f"{game}/log").text == latest_save().read_text()


def go_on(log, tmp_path):
    (path := tmp_path / "shared.jsonl").write_text(sharing.shared(log).lines())
    return saved_games.resume(path).session


def test_a_shared_game_with_no_secrets_goes_on_exactly_where_it_was_with_new_dice(tmp_path):
    first = play_on(begin("zombie-country"), 15)
    second = go_on(first.log, tmp_path)
    assert (second.world.figures, second.question.prompt) == (first.world.figures, first.question.prompt)
    assert second.notices == []
    assert second.log.header["seed"] > 10**6


@pytest.mark.parametrize(("name", "inputs"), [("shell-game", 30), ("horse-of", 16), ("apocalypse", 30), ("flee-or", 7)])
def test_a_shared_game_goes_on_in_the_same_turn_with_secrets_dealt_afresh_and_says_so(name, inputs, tmp_path):
    first = play_on(begin(name), inputs)
    second = go_on(first.log, tmp_path)
    (notice,), info = second.notices, first.log.setup.info
    assert ("dealt afresh" in notice, second.world.turn) == (True, first.world.turn)
    assert "earlier moment" in notice or not any(put_back(first.world, second.world))
    assert any(second.pause.world.values.get(name) for name, side in info.secrets.items() if side == info.opponent)
    play_on(second, 2)
    assert sharing.notices(second.log) == []
    while second.can_undo:
        second.undo()
    assert second.notices == [notice]
    assert second.world.turn >= first.world.turn - 1


@pytest.mark.parametrize("name", ["shell-game", "falling-house"])
def test_a_shared_game_goes_on_from_the_very_board_if_no_secret_has_come_out_this_turn(name, tmp_path):
    first = play_on(begin(name), 8)
    second = go_on(first.log, tmp_path)
    assert (second.world.figures, second.world.values) == (first.world.figures, first.world.values)
    assert second.question.prompt == first.question.prompt


def test_a_shared_game_of_infinity_goes_on_from_the_very_board_between_orders(tmp_path):
    first = play_on(begin("flee-or-die"), 8)
    while first.question.key != "order":
        play_on(first, 1)
    second = go_on(first.log, tmp_path)
    assert (second.world.figures, second.question.prompt) == (first.world.figures, first.question.prompt)
    assert second.world.values["roster-a"] == first.world.values["roster-a"]
    assert "earlier moment" not in second.notices[0]


def test_the_terminal_writes_a_log_to_share_never_over_another_file_and_goes_on_with_it(tmp_path):
    session = play_on(begin("horse-of", path=(path := tmp_path / "game.jsonl")), 8)
    session.close()
    whole, shared = path.read_text(), tmp_path / "shared.jsonl"
    assert "secrets are left out" in run("replay", path, "--share", shared).stdout
    assert [run("replay", path, "--share", taken).exit_code for taken in (path, shared)] == [2, 2]
    assert "dealt afresh" in run("resume", shared, typed=["end"]).stderr
    assert (path.read_text(), shared.read_text()) == (whole, sharing.shared(session.log).lines())


def test_a_shared_log_is_left_as_it_is_and_opens_the_same_new_game_each_time():
    shared = sharing.shared(play_on(begin("horse-of"), 8).log).lines()
    with serving() as client:
        uploaded = client.post("/api/uploads/log", content=shared).json()["id"]
        opened, again = (client.get(f"/api/games/{uploaded}").json() for _ in range(2))
        assert uploaded != opened["id"] == again["id"]
        assert "dealt afresh" in opened["state"]["notices"][0]
        assert client.get(f"/api/games/{uploaded}/log?full=true").text == shared


def first_beats(client, game):
    """The first beat of each turn."""
    beats = client.get(f"/api/games/{game}/replay").json()["instructions"]
    return {beat["scene"]["turn"]: beat for beat in reversed(beats) if beat["scene"]["turn"]}


def turns_shown_on_playing_on(client, game, beat):
    branch = client.post(f"/api/games/{game}/branches", json={"entry": beat["entry"]}).json()["id"]
    state = client.get(f"/api/games/{branch}").json()["state"]
    headings = [passage["text"] for passage in state["news"]["new"] if passage["kind"] == "turn"]
    return {state["scene"]["turn"] - len(headings), state["scene"]["turn"]}


def assert_each_turn_can_be_played_on_from(log):
    with serving() as client:
        game = client.post("/api/uploads/log", content=log.lines()).json()["id"]
        starts = first_beats(client, game)
        assert starts
        for turn, beat in starts.items():
            assert turn in turns_shown_on_playing_on(client, game, beat)


def test_playing_on_from_any_turn_of_the_example_starts_at_that_turn():
    assert_each_turn_can_be_played_on_from(read_log(EXAMPLE).log)


@pytest.mark.parametrize("name", ["incursion", "incursion-two-player", "flashpoint", "level7", "others", "infinity"])
def test_playing_on_from_any_turn_of_a_stored_log_starts_at_that_turn(name):
    assert_each_turn_can_be_played_on_from(read_log(FROZEN / f"{name}.jsonl").log)


@pytest.mark.parametrize("name", GAMES)
def test_playing_on_from_any_turn_of_a_shared_log_starts_at_that_turn(name):
    (session := play_on(begin(name), 16)).close()
    assert_each_turn_can_be_played_on_from(sharing.shared(session.log))


def test_the_version_drops_a_stale_input_from_another_device_and_after_a_restart():
    def give(client, version, do):
        return client.post(f"{game}/inputs", json={"version": version, "do": do, "text": "set cp 1"}).json()

    with serving() as client:
        game = "/api/games/" + client.post("/api/games", json={"mission": "zombie-country"}).json()["id"]
        versions = [0]
        for do in "correct", "undo", "redo":
            versions.append(give(client, versions[-1], do)["version"])
        assert versions == sorted({*versions})
        assert give(client, versions[1], "undo")["stale"]  # the board is as it was then, but the game has moved on
    with serving() as restarted:
        assert [give(restarted, version, "undo")["stale"] for version in (*versions[2:], versions[3])] == [
            True,
            False,
            True,
        ]
