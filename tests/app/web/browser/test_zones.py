"""A game of zones in the page: a campaign's mission played by touch, and a board traced in the editor."""

import os

from opfor.app.storage.layouts import laid_out
from opfor.engine import find_mission
from support.browser import play_to_the_end
from support.effort import only_in_full


@only_in_full
def test_a_campaigns_first_mission_is_played_to_its_end_by_touch_and_recorded(device, server):
    phone = device().home(seed=2)
    page = phone.page
    page.get_by_role("link", name="Earth Under Siege").click()
    phone.press("Start the World Killer campaign")
    page.get_by_role("link", name="Mission 13").click()
    page.get_by_label("On screen").check()
    phone.press("Start").ready().press("2").next()
    won = play_to_the_end(phone)["won"]

    phone.next().page.wait_for_selector(".campaign")
    assert f"{'Won' if won else 'Lost'} in {phone.state['scene']['turn']} rounds" in page.inner_text("main")
    phone.press("Take back the last").press("Record a mission").press("Mission 13").press("Won")
    page.wait_for_selector("text=choose a branch")
    assert "2 \N{MULTIPLICATION SIGN} Base Upgrade" in page.inner_text("main")


@only_in_full
def test_zones_are_laid_as_a_grid_drawn_cut_merged_and_bordered_and_then_played_on(device, server):
    thumb = device()
    page = thumb.page

    def stroke(*points):
        thumb.stroke(*([100 * along for along in point] for point in points))

    def tool(*names):
        for name in names:
            page.get_by_role("button", name=name, exact=True).click()

    def picture(name):
        if folder := os.environ.get("OPFOR_SHOTS"):
            page.screenshot(path=f"{folder}/zoning-{name}.png")

    page.goto(f"{server.url}#/editor/flashpoint/dawn-of-a-new-horror/1")
    for side, count in (("Columns", "6"), ("Rows", "4")):
        page.get_by_label(side).fill(count)
        page.get_by_label(side).blur()
    thumb.press("Draw it with no photo")
    stroke((0.5, 0.5), (4.5, 2.5))
    tool("Draw")
    for corner in (0.05, 2.9), (3.04, 2.93), (2.2, 3.8), (0.7, 3.75), (0.05, 2.9):  # it overlaps the row above
        stroke(corner)
    tool("Merge")
    stroke((3.5, 0.5), (4.5, 0.5))
    tool("Cut")
    stroke((1.5, 3.05), (1.52, 3.9))
    tool("Room")
    stroke((3.5, 0.5), (4.5, 1.5))
    tool("Border", "Security door")
    stroke((3, 1.5))
    tool("Fence")
    stroke((1, 0.1), (1, 2.9))
    tool("Terrain", "Water")
    stroke((1.5, 0.5), (2.5, 0.5))
    tool("Tile")
    page.get_by_label("Name").fill("EX <6>")
    stroke((3.5, 0.5), (4.5, 2.5))
    tool("Sight")
    for _ in range(2):
        stroke((0.5, 0.5), (0.5, 2.5))
    page.reload()
    page.wait_for_selector(".editor")
    picture("traced")

    assert (
        "Missing: the Insertion Point."
        in thumb.next().press("Menu").press("Check and save").page.wait_for_selector("dialog").inner_text()
    )
    thumb.press("Close")
    stroke((0.5, 0.5))
    thumb.press("The Extraction Point")
    for spot in (0.5, 2.5), (4.5, 2.5), (3.5, 2.5), (2.5, 2.5):  # extraction, two Deploy Points, the tower
        stroke(spot)
    thumb.press('The "!" token')
    stroke((1.5, 1.5))
    stroke((3.5, 0.5), (4.5, 1.5))
    stroke((4.5, 1.5))
    stroke((4.5, 0.5))
    picture("places")
    thumb.press("Done").next().page.wait_for_selector("dialog")
    thumb.press("Save and use it").page.wait_for_selector(".mission")

    board = laid_out(find_mission("dawn"), 1)
    kinds = {name: border.kind for name, border in board.borders.items() if border.kind != "open"}
    assert len(board.zones) == 15 - 1 + 2
    assert kinds == {
        **dict.fromkeys(["A1-B1", "A2-B2", "A3-B3"], "fence"),
        **dict.fromkeys(["C1-D1", "D2-D3", "E2-E3"], "wall"),
        "C2-D2": "security-door",
    }
    assert [board.terrain(zone) for zone in ("A1", "B1", "C1", "D1")] == ["ground", "water", "water", "indoor"]
    assert board.tiles == {"EX <6>": ("D1", "D2", "E2", "D3", "E3")}
    assert (board.sees("A1", "A3"), board.sees("B1", "B3"), board.route("A3", "C3").cost) == (False, True, 2)
    assert all(board.route("B3", zone).cost == 1 for zone in list(board.zones)[-2:])
    assert page.get_by_text("yours").count() >= 1
    thumb.press("Start").ready()
    assert thumb.boards[0]["locations"].keys() == board.zones.keys()
