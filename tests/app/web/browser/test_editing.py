"""What only the page can get wrong about an owner's work: drafts, outlines, forms, and the way back to a campaign."""

import re

from opfor.app.storage.layouts import laid_out, lay_out
from opfor.engine import find_mission
from opfor.engine.content.owner import owner_facts
from opfor.maps.formats.loading import board_from_dict
from support.effort import only_in_full

DAWN = "flashpoint/dawn-of-a-new-horror"


def visit(thumb, address, selector):
    thumb.page.goto("about:blank")
    thumb.page.goto(f"{thumb.server.url}#/{address}")
    thumb.page.wait_for_selector(selector)
    return thumb


def follow(thumb, link, selector):
    thumb.press(link, "a").page.wait_for_selector(selector)
    return thumb


def outline(thumb, *corners):
    for corner in (*corners, corners[0]):
        thumb.stroke([100 * along for along in corner])


def expected(errors, count):
    """Chromium logs each refusal of the server's as an error."""
    assert [bool(re.search("status of 4(09|22)", error)) for error in errors] == [True] * count
    errors.clear()


def test_a_refused_outline_does_not_tangle_with_the_next(device, errors):
    thumb = device()
    for address, tool, drawn in (
        (DAWN, "^Draw$", ["A1", "D1"]),
        ("infinity/candy-cloud", "^Outline$", ["building 1", "building 2"]),
    ):
        visit(thumb, f"editor/{address}/1", ".editor").press("no photo").press(re.compile(tool))
        outline(thumb, (0, 0), (2, 0), (2, 1), (0, 1))
        outline(thumb, (2, 3), (5, 5), (5, 3), (2, 5))
        assert "crosses itself" in thumb.page.inner_text(".toast")
        outline(thumb, (2, 0), (5, 0), (5, 1), (2, 1))
        names = [name for name in thumb.page.locator(".world text").all_text_contents() if name]
        assert len(names) == len(drawn)
    expected(errors, 1)


@only_in_full
def test_a_draft_never_hides_an_edit_from_another_device_and_outlives_going_back_to_the_stand_in(device, errors):
    mission = find_mission(DAWN)

    def edit_elsewhere(terrain):
        table = mission.boards[0].to_dict() | {"name": "Руины"}
        table["zones"]["D1"]["terrain"] = terrain
        lay_out(mission, 1, board_from_dict(table))

    def save():
        thumb.press("Mark the places").press("Check and save").press("Save and use it")

    edit_elsewhere("ground")
    thumb = visit(device(), f"editor/{DAWN}/1", ".editor").press("Mark the places")
    edit_elsewhere("paved")
    visit(thumb, f"editor/{DAWN}/1", ".editor")
    assert "changed elsewhere" not in thumb.panel
    save()
    thumb.page.wait_for_selector(".mission")
    assert laid_out(mission, 1).terrain("D1") == "paved"

    follow(thumb, "Your board", ".editor").press("Terrain").press("Water").stroke([350, 50])
    edit_elsewhere("indoor")
    assert "changed elsewhere" in visit(thumb, f"editor/{DAWN}/1", ".editor").panel
    thumb.press("Undo").press("Menu").press("Go back to the stand-in").press("Use Руины again")
    follow(thumb, "Your board", ".editor").press("Undo")
    save()
    assert laid_out(mission, 1).terrain("D1") == "indoor"
    thumb.press("Save as a new board").page.wait_for_selector(".mission")
    assert (laid_out(mission, 1).name, laid_out(mission, 1).terrain("D1")) == ("Руины (2)", "water")
    expected(errors, 1)


def test_a_form_shows_only_what_is_stored_and_any_change_can_be_undone(device, errors, tmp_path):
    thumb = visit(device(), "numbers/incursion/zombie-country", ".forms")
    page = thumb.page
    zombie = page.locator("details", has=page.locator("summary", has_text="Sturmzombie"))
    fortitude = zombie.get_by_role("spinbutton", name="Fortitude")

    def holds(value, source):
        page.evaluate("import('/static/home/numbers.js').then((forms) => forms.allEntered())")
        fact = owner_facts(find_mission("zombie")).get("type.sturmzombie.fortitude")
        row = page.locator(".entry", has=page.get_by_label("Fortitude", exact=True)).filter(visible=True)
        assert (fortitude.input_value(), row.locator(".badge").text_content()) == (str(value), source)
        assert (fact and fact.value) == (value if source == "yours" else None)

    assert "nothing to pack" in thumb.press("Export my pack").page.inner_text(".toast")
    zombie.locator("summary").click()
    for typed, value, source in ("1500", 4, "stand-in"), ("6", 6, "yours"):
        fortitude.fill(typed)
        zombie.get_by_label("Same: Fortitude").tap()
        holds(value, source)
    with page.expect_download() as download:
        thumb.press("Export my pack")
    download.value.save_as(pack := tmp_path / "pack.zip")
    thumb.press("Reset: Fortitude")
    holds(4, "stand-in")
    thumb.press("Undo")
    holds(6, "yours")

    fortitude.fill("2")
    fortitude.blur()
    page.set_input_files("input[type=file]", pack)
    thumb.press("Replace mine").press("Close")
    holds(6, "yours")
    expected(errors, 3)


def test_a_campaigns_mission_is_still_in_it_after_the_forms_and_the_editor(device, server):
    name = server.call("campaigns", {"game": "flashpoint", "name": "第二 🧟"})["id"]
    thumb = follow(visit(device(), "", ".brand"), "第二 🧟", ".campaign")
    follow(thumb, "Mission 13", ".mission").page.get_by_label("Opponent").select_option("random")
    follow(follow(thumb, "Your cards", ".forms"), "Back", ".mission")
    follow(follow(thumb, "Your board", ".editor"), "Back", ".mission")
    assert thumb.page.get_by_label("Opponent").input_value() == "random"
    thumb.page.reload()
    thumb.press(re.compile("^Start$")).ready()
    assert server.call(f"games/{thumb.game}")["stage"]["campaign"] == name

    visit(thumb, f"campaign/{name}", ".campaign").press("Take back the last").press("Put back Mission 13")
    assert thumb.game in thumb.page.get_by_role("link", name="Go on with it").get_attribute("href")


def edit_zones(thumb, **places):
    """The editor, on nine zones whose last is the Security Room, with a door from C2 and a sight line ruled out."""
    mission = find_mission(DAWN)
    marked = dict.fromkeys(mission.boards[0].places, "A1") | {"security-room": "C3"} | places
    borders = [{"between": ["C2", "C3"]}, {"between": ["B3", "C3"], "kind": "wall"}]
    sight = [{"between": ["C1", "C2"], "sees": False}]
    board = {"name": "Nine", "plan": "...\n...\n...", "borders": borders, "sight": sight, "places": marked}
    lay_out(mission, 1, board_from_dict(board))
    return visit(thumb, f"editor/{DAWN}/1", ".editor")


def saved_board(thumb):
    thumb.press("Mark the places").press("Check and save").press("Save and use it").page.wait_for_selector(".mission")
    return laid_out(find_mission(DAWN), 1)


def test_a_merged_zone_takes_over_the_places_doors_and_sight_lines_of_its_parts(device):
    thumb = edit_zones(device(), guards=["C2"], waypoints=["B1", "C2", "A2"])
    thumb.press("Merge").stroke([50, 290], [230, 130])  # from A3, through B3 and B2, into C2
    assert "removed" not in thumb.panel
    board = saved_board(thumb)
    assert "C2" not in board.zones
    assert (board.places["guards"], board.places["waypoints"]) == (("A3",), ("B1", "A3", "A2"))
    assert [door.between for door in board.doors.values()] == [("A3", "C3")]
    assert {frozenset(pair): sees for pair, sees in board.sight.items()} == {frozenset(("A3", "C1")): False}


def test_both_halves_of_a_cut_zone_stay_in_an_area_and_a_spot_stays_on_one(device):
    thumb = edit_zones(device(), terminal="C3")
    board = saved_board(thumb.press("Cut").stroke([250, 205], [250, 295]))
    assert (board.places["security-room"], board.places["terminal"]) == (("C3", "C3b"), ("C3",))


def test_erasing_or_merging_says_what_else_it_removed(device):
    thumb = edit_zones(device(), terminal="C2", waypoints=["B1", "C2", "A2"])
    said = thumb.press("Erase").stroke([250, 150]).page.inner_text(".callout")
    assert [lost for lost in ('the "!" token', "1 of the", "1 door", "1 sight line") if lost not in said] == []
    assert "removed" not in thumb.press("Undo").panel
    assert "removed: 1 door." in thumb.press("Merge").stroke([250, 150], [250, 250]).panel


def test_filling_in_squares_says_what_else_it_removed(device):
    mission = find_mission("guns")
    lay_out(mission, 1, board_from_dict(mission.boards[0].to_dict() | {"name": "Mine"}))
    thumb = visit(device(), f"editor/{mission.id}/1", ".editor")
    thumb.press("Solid")
    said = thumb.stroke([10, 10], [100 * mission.boards[0].width - 10, 100 * mission.boards[0].height - 10]).panel
    assert f"{len(mission.boards[0].doors)} doors" in said
    assert mission.info.place_label("entry-1") in said
