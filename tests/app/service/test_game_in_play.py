"""What the terminal and the server both get from a game in play."""

import pytest

from opfor.ai.trees.tree import TreePolicy
from opfor.app import load_game
from opfor.app.service import saved_games
from opfor.app.storage.saves import latest_save
from opfor.app.web.open_games import id_of
from opfor.engine import find_mission
from opfor.engine.content.owner import owner_facts
from opfor.engine.record.session import Session
from opfor.maps import InputError
from support.api import Api
from support.playing import run


@pytest.fixture
def game():
    game = saved_games.start(find_mission("zombie").setup(), seed=1)
    game.answer(game.question.read("first"))
    yield game
    game.close()


def test_the_put_back_list_lasts_from_an_undo_to_the_next_input_that_is_taken(game):
    game.correct("put g1 C5")
    assert game.put_back == []
    game.undo()
    with pytest.raises(InputError):
        game.correct("put g1 nowhere")
    assert game.put_back == ["Take Grunt 1 off the board."]
    game.correct("put g2 C5")
    assert game.put_back == []


def test_a_real_value_is_kept_for_later_games_until_it_is_undone(game):
    game.correct("set sturmzombie.ap 6")
    assert owner_facts(game.log.mission)["type.sturmzombie.ap"].value == 6
    game.undo()
    assert owner_facts(game.log.mission) == {}


def test_a_notice_lasts_until_the_next_input(game, home):
    (home / "data").mkdir()
    (home / "data" / "incursion.toml").write_text("ap = five")
    game.correct("set sturmzombie.ap 6")
    assert "for this game only" in game.notices[0]
    game.correct("put g1 C5")
    assert game.notices == []


def faulty(*_, **__):
    raise IndexError("list index out of range")


def assert_blames_no_log(error):
    assert "IndexError('list index out of range') in test_game_in_play.py, line" in error
    assert "damaged" not in error


def test_a_fault_in_a_policy_is_not_called_damage_to_the_log(game, monkeypatch):
    game.close()
    monkeypatch.setattr(TreePolicy, "choose", faulty)
    assert_blames_no_log(run("resume", typed=["put g1 C5", "end", "end"]).stderr)
    api, path = Api(), f"games/{id_of(latest_save())}"
    version = api.get(path)["state"]["version"]
    assert_blames_no_log(api.post(f"{path}/inputs", 422, version=version, do="say", text="end")["error"])


def test_nor_is_a_fault_while_a_game_is_opened(game, monkeypatch):
    game.close()
    monkeypatch.setattr(Session, "__init__", faulty)
    assert_blames_no_log(run("resume").stderr)
    assert_blames_no_log(Api().get(f"games/{id_of(latest_save())}", 422)["error"])
    with pytest.raises(InputError) as caught:
        load_game(latest_save())
    assert_blames_no_log(str(caught.value))
