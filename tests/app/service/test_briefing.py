"""The briefing of a game in progress has the numbers that are now in force."""

from fastapi.testclient import TestClient

from opfor.app.service import saved_games, setups
from opfor.app.service.briefing import brief_game
from opfor.app.service.game_in_play import GameInPlay
from opfor.app.web.server import make_app
from opfor.engine.content.catalogue import find_mission
from opfor.engine.core import Mode
from support.playing import play_on, run

CORRECTIONS = ["set sturmzombie.melee_dice 3", "set rules.turn 2", "set minor-injury.kill 7", "set g1.ap 9"]


def briefed(*typed):
    return run("play", "zombie-country", "--seed", 3, typed=[*typed, "brief"]).stdout.partition("> brief")[2]


def test_the_terminal_briefs_corrected_stat_lines_settings_cards_and_single_figures():
    told = briefed(*CORRECTIONS)
    assert "- Sturmzombie: hand-to-hand dice 3 [yours]" in told
    assert "(turn): 2 [yours]" in told
    assert "- Minor Injury: kill value in CP: 7 (it was 2) [yours]" in told
    assert "- Grunt 1: AP 9 (its type has 4) [yours]" in told


def test_an_undone_correction_is_not_briefed():
    assert "yours]" not in briefed(*CORRECTIONS, *["undo"] * len(CORRECTIONS))


def test_a_special_rule_shows_in_the_stat_that_it_changes():
    session = play_on(
        saved_games.start(setups.prepare(find_mission("others/apocalypse"), Mode.SCREEN), seed=1).session, 2
    )
    session.correct("set level 2")
    assert "Apocalypse: Fight 5 (+2 for the Apocalypse Level)" in str(
        brief_game(GameInPlay(session))["Changed in this game"]
    )


def test_the_page_briefs_this_game_with_its_own_side_and_settings():
    with TestClient(make_app(), "http://127.0.0.1:8737") as client:
        new = {"mission": "hit-the-button", "side": "germans", "settings": {"turn": "3"}}
        game = f"/api/games/{client.post('/api/games', json=new).json()['id']}"
        client.post(f"{game}/inputs", json={"version": 0, "do": "correct", "text": "set rules.door 2"})
        told = client.get(f"{game}/briefing").text
    assert [line for line in ("You are the Germans", "quarter turn: 3", "open a door: 2") if line not in told] == []
