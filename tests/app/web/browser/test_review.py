"""The Review tab, the hint and the record, on a phone."""

import os
import shutil

import pytest

from opfor.app.review import report
from opfor.app.storage.saves import saves_folder
from opfor.app.web import open_games
from support.blunder import last_turn
from support.playing import run


@pytest.fixture
def thrown(tmp_path, monkeypatch):
    """The log of a game that was thrown away, among the saves, with its review made."""
    monkeypatch.setattr(report, "SECONDS", 0.3)
    saves_folder().mkdir(parents=True, exist_ok=True)
    log = saves_folder() / "thrown.jsonl"
    shutil.move(last_turn(tmp_path, "end")[0], log)
    run("review", log, "--effort", 0.3, "--jobs", 1, "--html", tmp_path / "review.html")
    return log


def test_a_better_move_is_tried_from_the_end_of_a_game_and_a_hint_gives_it_again(device, thrown):
    phone = device().open(open_games.id_of(thrown)).read_orders()
    page = phone.page
    page.get_by_role("link", name="Review the game").click()
    page.get_by_text("Your own choices cost you the most").wait_for()
    page.get_by_role("button", name="Show it").click()
    if folder := os.environ.get("OPFOR_SHOTS"):
        page.screenshot(path=f"{folder}/review.png")
    page.get_by_role("button", name="Try it").click()
    page.wait_for_url("**/#/play/*")
    phone.ready().read_orders().press("Menu").press("Hint")
    page.get_by_role("dialog", name="Hint").get_by_text("shoots Drohne").wait_for()


def test_the_exported_page_has_the_review_whose_chart_scrubs_to_a_moment_that_a_link_opens(device, thrown, tmp_path):
    page = device(own=True).page
    page.goto((tmp_path / "review.html").as_uri())
    page.get_by_role("button", name="Review").click()
    timeline, chart = page.get_by_label("Timeline"), page.get_by_role("img", name="Your chance of winning")
    chart.click(position={"x": chart.bounding_box()["width"] - 10, "y": 40})
    last = timeline.get_attribute("max")
    assert timeline.input_value() == last != "0"
    page.wait_for_url("**#/review/@*")
    page.reload()
    assert (chart.is_visible(), timeline.input_value()) == (True, last)
