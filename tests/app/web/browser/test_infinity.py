"""Infinity in the page."""

import os

import pytest

from opfor.app.storage import layouts
from opfor.engine import find_mission
from opfor.maps.table.parts import apart
from support.browser import play_to_the_end
from support.effort import only_in_full

INCH = 50


def picture(thumb, name):
    if folder := os.environ.get("OPFOR_SHOTS"):
        thumb.page.screenshot(path=f"{folder}/infinity-{name}.png")


@only_in_full
def test_a_mission_is_played_by_touch_as_side_b_from_the_home_screen_to_a_result(device):
    phone = device().home(seed=3)
    phone.page.get_by_role("link", name="Infinity").click()
    phone.page.get_by_role("link", name="Fleeting Alliance").click()
    phone.page.get_by_label("Side B").check()
    phone.page.get_by_label("On screen").check()
    picture(phone, "mission")
    phone.press("Start").ready()
    assert "Side" in play_to_the_end(phone)["why"] + phone.panel
    assert {f["id"][0] for f in phone.state["scene"]["figures"] if f["mine"]} == {"b"}
    picture(phone, "end")


def test_a_move_into_contact_and_a_task_take_two_inputs_at_the_table(device, server):
    remotes = (f"!remove {way}-remote" for way in ("north", "south", "east", "west"))
    lines = "first", "", "", "", "!put a4 24,35.5", *remotes
    phone = device().open(server.game("fleeting-alliance", *lines, seed=0, settings={"close_calls": "no"}))
    picture(phone, "order")
    phone.drag("a4", "24.2,33.7")
    picture(phone, "second")
    assert apart(phone.figure("a4")["at"], "24,32") == pytest.approx(1.35, abs=0.1)
    phone.tap("south-generator")
    picture(phone, "task")
    assert "Doctor A4, WIP (needing 13)" in phone.panel
    assert phone.inputs == 2


def test_terrain_is_traced_named_and_played_on(device, server):
    thumb = device()
    thumb.page.goto(f"{server.url}#/mission/infinity/fleeting-alliance")
    thumb.page.get_by_role("link", name="Your board").click()
    thumb.press("Draw it with no photo")

    def stroke(*points):
        thumb.stroke(*([x * INCH, y * INCH] for x, y in points))

    stroke((6, 6), (12, 10))
    stroke((22, 30), (26, 34))
    assert "covers South Generator" in thumb.next().page.wait_for_selector("dialog").inner_text()
    thumb.press("Close").press("Rub out")
    stroke((24, 33))
    thumb.press("Outline").press("Low cover")
    for corner in (30, 36), (38, 36), (34, 41), (30, 36):
        stroke(corner)
    thumb.press("Name").page.get_by_label("Name").fill("silo <b>")
    stroke((8, 8))
    picture(thumb, "editor")
    thumb.next().press("Save and use it").page.wait_for_selector(".mission")

    silo, barrier = (p for p in layouts.laid_out(find_mission("fleeting-alliance"), 1).pieces if not p.fixed)
    assert (silo.name, silo.kind, barrier.name, barrier.kind) == ("silo <b>", "building", "barrier 1", "low")
    assert sum(silo.shape, ()) == pytest.approx((6, 6, 12, 6, 12, 10, 6, 10), abs=0.2)
    assert len(barrier.shape) == 3
    assert "silo <b>" in thumb.page.inner_html(".world").replace("&lt;", "<").replace("&gt;", ">")
