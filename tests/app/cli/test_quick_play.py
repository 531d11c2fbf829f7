"""Quick play in the terminal: skirmishes, printed cards, users' trees and campaigns."""

import pytest

from opfor.app.storage.saves import latest_save
from opfor.engine.core import Mode
from opfor.engine.record.reading import read_log
from support.playing import run

QUICK = "--mode", "quick", "--box", "stand-ins", "--seed", "1"
FORM = "--forces", "2 sturmzombies, drohne", "--arrivals", "2: blitzhund", "--wants", "stop", "--rounds", "3"
LURKERS = """
mission = "incursion/zombie-country"

[[tree]]
for = "sturmzombie"

[[tree.branch]]
name = "Lurk"
when = "not seen"
target = "closest"
do = "stalk"
"""


def test_a_skirmish_plays_from_its_form_and_can_be_kept_as_a_mission():
    reminder = "--reminders", "2: The <lights> fail"
    told = run(
        "play", "incursion/skirmish", *QUICK, *FORM, *reminder, "--keep-as", "Cellar Door", typed=[""] * 30
    ).output
    assert "2 x Sturmzombie" in told
    assert told.index("━━ Turn 2") < told.index("The <lights> fail") < told.index("━━ Turn 3")
    assert "Time is up." in told
    assert "2 x Sturmzombie" in run("play", "cellar-door", *QUICK, typed=[""] * 4).output
    again = run("play", "incursion/skirmish", *QUICK, "--keep-as", "cellar door")
    assert (again.exit_code, "already have a mission" in again.output) == (2, True)


def test_a_skirmish_that_was_not_kept_resumes_and_replays():
    run("play", "incursion/skirmish", *QUICK, *FORM, typed=[""] * 2)
    assert "Time is up." in run("resume", typed=[""] * 30).output
    assert run("replay", latest_save(), "--verify").exit_code == 0


@pytest.mark.parametrize(
    ("option", "text", "error"),
    [
        ("--forces", "3 dragons", "--forces: unknown type 'dragon'"),
        ("--forces", "99 sturmzombie", "--forces: "),
        ("--arrivals", "sturmzombie", "--arrivals: write 'sturmzombie' with its round first"),
        ("--wants", "nap", "--wants: unknown aim"),
        ("--rounds", "soon", "--rounds: "),
    ],
)
def test_a_bad_form_names_its_option(option, text, error):
    result = run("play", "incursion/skirmish", *QUICK, option, text)
    assert (result.exit_code, error in result.output) == (2, True)


def test_quick_play_refuses_a_board_a_position_and_a_policy_that_needs_a_board():
    for args in (
        ("zombie-country", "--board", "engine/games/incursion/boards/skirmish.toml"),
        ("examples/positions/corridor.toml",),
        ("zombie-country", "--policy", "hard"),
    ):
        result = run("play", *args, *QUICK)
        assert (result.exit_code, "quick play" in result.output) == (2, True)


def test_a_users_tree_is_dealt_as_a_card_if_a_person_can_judge_it(tmp_path):
    (tree := tmp_path / "lurkers.toml").write_text(LURKERS, encoding="utf-8")
    told = run("play", "zombie-country", *QUICK, "--policy", tree, typed=[""] * 3).output
    assert "1. If no enemy sees it, move toward the closest enemy without stepping into sight" in told
    assert "[yours]" in told
    assert "If no enemy sees it" in run("resume", typed=[""] * 6).output


def test_policies_check_names_the_words_that_keep_a_tree_out_of_quick_play(tmp_path):
    run("policies", "new", tree := tmp_path / "mine.toml", "--mission", "falling-house")
    assert "cannot be judged at a glance" in run("policies", "check", tree, "--games", "1").output
    refused = run("play", "falling-house", *QUICK, "--policy", tree)
    assert (refused.exit_code, "cannot be judged at a glance" in refused.output) == (2, True)


def test_the_printed_cards_are_one_page_that_needs_nothing_else(tmp_path):
    run("cards", "dark-mist", "--html", page := tmp_path / "cards.html")
    text = page.read_text(encoding="utf-8")
    assert "(die: 1, 2, 3, 4, 5)" in text
    assert "(die: 6)" in text
    assert not any(part in text for part in ("<script", "http", "{0}", "{target}"))


def test_a_campaign_goes_on_from_a_quick_game():
    run("campaign", "play", *QUICK, typed=["", "", "", "result operatives"])
    assert read_log(latest_save()).log.setup.mode is Mode.QUICK
    assert "Hot-Wired" in run("campaign").output
