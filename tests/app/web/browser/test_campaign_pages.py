"""A page whose campaign has moved on says so, and catches up."""

from opfor.engine import find_mission
from support.playing import run


def test_a_stale_start_is_refused_and_the_page_then_shows_the_mission_under_way(device, server, errors):
    run("campaign", "new")
    run("campaign", "record", "13", "won")
    phone = device()
    phone.page.goto(f"{server.url}#/campaign/world-killer")
    phone.page.get_by_text(find_mission("14b").title).click()
    phone.page.wait_for_selector(".mission")
    run("campaign", "play", "14a", typed=["quit"])
    phone.press("Start")
    phone.page.get_by_text("has moved on").wait_for()
    phone.page.get_by_text("Give that up and start").wait_for()
    assert f"{find_mission('14a').title}: under way" in run("campaign").stdout
    assert "422" in errors.pop()
