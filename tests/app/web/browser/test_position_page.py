"""Setting up a position on the page, and starting a mission again."""

from opfor.app.storage.preferences import STAND_INS, settle_box
from opfor.engine import find_mission


def test_by_the_players_own_box_the_enemy_is_asked_in_a_game_that_is_behind_the_gate(device):
    phone = device()
    phone.page.goto(f"{phone.server.url}#/mission/incursion/sisterly-love")
    phone.page.get_by_role("link", name="Set up a position").click()
    phone.page.get_by_role("button", name="What does the enemy do now?").click()
    phone.page.get_by_role("button", name="Fix the board").wait_for()
    assert phone.ready().state["fix"]["ownBox"]
    assert not phone.page.locator(".reason").count()


def test_a_position_is_set_up_put_to_the_enemy_played_on_and_restarted(device):
    settle_box(find_mission("sisterly-love").game, STAND_INS)
    phone = device()
    page = phone.page
    page.goto(f"{phone.server.url}#/mission/incursion/sisterly-love")
    page.get_by_role("link", name="Set up a position").click()
    page.get_by_role("button", name="More: Turn").click()
    page.locator(".status", has_text="Turn 2").wait_for()
    page.reload()
    page.get_by_role("button", name="What does the enemy do now?").click()
    page.locator(".reason").first.wait_for()
    page.get_by_role("button", name="Take these orders back").click()
    page.get_by_role("button", name="Menu").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the position").click()
    assert "turn = 2" in download.value.path().read_text(encoding="utf-8")
    page.get_by_role("button", name="Close").click()

    page.get_by_role("button", name="Play on").click()
    page.get_by_role("button", name="Fix the board").wait_for()
    first = phone.ready().game
    assert phone.state["scene"]["turn"] == 2
    phone.press("Menu").press("Restart the mission")
    page.get_by_text("The game that you left is kept").wait_for()
    assert (phone.ready().game != first, phone.state["scene"]["turn"]) == (True, 2)
