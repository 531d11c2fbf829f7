"""Every screen on a phone, and the main ones dark and on a desktop. Set OPFOR_SHOTS to a folder to get pictures."""

import os
import re

import pytest

from opfor.app.review import report
from opfor.app.web import open_games
from opfor.engine.record.reading import read_log
from support.armies import NOMADS
from support.browser import DESKTOP, PHONE, SETTLED
from support.effort import FULL
from support.infinity_page import skirmish

SMALL_TARGETS = """() => [...document.querySelectorAll("button, a, select, summary, input")]
    .map((control) => [control, (control.closest("label") ?? control).getBoundingClientRect()])
    .filter(([control, box]) => control.checkVisibility() && (box.width < 43.5 || box.height < 43.5))
    .map(([control]) => control.outerHTML)"""
SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll(".panel, .sheet")]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => `${box.className} scrolls sideways`)"""
WCAG_AA, CONTRAST = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], ["color-contrast"]
FAULTS = """async (runOnly) => (await axe.run({ runOnly, resultTypes: ["violations"] })).violations
    .flatMap((fault) => fault.nodes.map((node) => `${fault.id}: ${node.html} ${node.failureSummary}`))"""

ALSO_DARK_AND_WIDE = {"home", "orders"}
"""Between them, these have the main colours and layouts. The full run takes every screen."""


def tour_of_squares(thumb, server):
    """Yield each screen's name once it is showing."""
    page = thumb.page
    lines = ["first", "!put g1 G11 E", "!put g2 J7 S", "g1 H11", "!add sturmzombie K11 W", "!add blitzhund K3 S"]
    game = server.game("zombie", *lines, "!add sturmzombie C5 E", "!set hand lucky-devil", "!wound g2")
    page.goto(server.url)
    page.wait_for_selector(".brand")
    yield "home"
    page.get_by_role("link", name=re.compile("^Incursion")).click()
    page.get_by_role("link", name="No More Noise").click()
    page.get_by_text("Choose for each roll and deck").click()
    yield "mission"
    page.get_by_role("link", name="Your cards and numbers").click()
    for form in "Booby Trap", "Corporal":
        page.locator(".forms summary", has_text=form).first.click()
    yield "forms"
    page.go_back()
    page.get_by_role("link", name="Your board").click()
    page.wait_for_selector(".editor")
    yield "editor"
    thumb.open(game)
    yield "table"
    thumb.tap("K11")
    yield "report"
    thumb.press("Close").next()
    yield "fight"
    thumb.press("Why")
    yield "why"
    thumb.press("Close").next()
    yield "orders"
    thumb.read_orders()
    yield "card"
    thumb.press("Undo")
    yield "undo"
    thumb.press("Fix the board")
    yield "fix"
    thumb.tap("grunt-2")
    yield "fix-figure"
    thumb.press("Line of sight")
    yield "sight"
    thumb.press("Close").press("Done").press("Menu")
    yield "menu"
    thumb.press("Close").press(selector=".status")
    yield "status"
    thumb.press("Close").press("Menu").press("Concede…").press("Concede")
    yield "end"
    thumb.open(server.game("jar", mode="screen")).press("Make my own choice")
    yield "force"
    lines = ["", "!set gas 5", "!put sarge G6 E", "!add sturmzombie K6 W"]
    thumb.open(server.game("jar", *lines, "first", mode="screen", settings={"flips": "0"})).tap("sarge")
    yield "screen"
    thumb.open(server.game("zombie", "first", real=["dice"])).press("Face 5")
    yield "dice"
    lines = ["first", "1 1 1", "!put g1 C5 E", "!add sturmzombie K5 W", "!set g1.reaction_fire no", "g2 B8"]
    thumb.open(server.game("zombie", *lines, "!put K5 K4 S", "end", real=["dice"]))
    yield "reaction"
    page.goto(f"{server.url}#/replay/{game}/end")
    page.wait_for_selector(".replay")
    thumb.press("Step back").press("Step back")
    yield "replay"
    report.review(read_log(open_games.path_of(game)).log, jobs=1)
    thumb.press("Review").page.wait_for_selector(".chance-chart")
    yield "review"
    page.goto(f"{server.url}#/record")
    page.wait_for_selector(".counts")
    yield "record"


def tour_of_zones(thumb, server):
    page = thumb.page
    lines = ["4", "espionage", "!put o1 G6", "!put o2 G7", "!put o3 E4", "!put o4 E4", "!add berserker E4"]
    thumb.open(server.game("hot-wired", *lines, "o1 cab"))
    yield "zones"
    thumb.press("Operative 3").tap(next(f["id"] for f in thumb.state["scene"]["figures"] if f["title"] == "Berserker"))
    yield "zones-report"
    thumb.press("Close").next()
    yield "zones-orders"
    thumb.press("Fix the board").tap("F3")
    yield "zones-fix"
    team = ["2", "espionage", "16a", "2"]
    thumb.open(server.game("world-killer", *team, "!put o1 G3", "!put o2 G3", mode="screen"))
    thumb.read_orders().press("Operative 1")
    yield "zones-large"
    thumb.open(server.game("dawn", "4", "espionage", "end", real=["cards"], settings={"complications": "0"}))
    yield "zones-steps"
    name = server.call("campaigns", {"game": "flashpoint"})["id"]
    version = server.call(f"campaigns/{name}")["version"]
    server.call(f"campaigns/{name}/results", {"mission": "13", "won": True, "turns": 7, "version": version})
    page.goto(f"{server.url}#/campaign/{name}")
    page.wait_for_selector(".campaign")
    yield "campaign"
    page.get_by_role("link", name="Hot-Wired").click()
    page.wait_for_selector(".mission")
    yield "zones-mission"


def tour_of_counting(thumb, server):
    """Long titles, cards with effects, answers that are counted out, and the player's own box."""
    page = thumb.page
    page.goto(f"{server.url}#/numbers/level7/getting-over-the-rainbow")
    page.locator(".forms summary", has_text="Cave In").click()
    yield "effects"
    thumb.open(server.game("rainbow", "normal", "", "heavy F17", "end")).press("Change it")
    yield "adrenaline"
    thumb.open(server.game("apocalypse", "1", "", "", "leader D4", "fight leader D4", real=["dice"]))
    yield "fight-result"
    thumb.open(server.game("apocalypse", "1", "", real=["sin-cards"])).read_orders()
    yield "naming"
    thumb.open(server.game("dawn", "4", "espionage", "keep", "keep", box="mine")).read_orders()
    yield "real-card"
    thumb.next().read_orders().press("deploy: make it earlier")
    yield "sheet"
    thumb.open(server.game("falling", "normal", "", "keep", "", "end", "", box="mine")).press("3 more", "summary")
    yield "sheet-effects"


def tour_of_armies(thumb, server):
    page = thumb.page
    page.goto(f"{server.url}#/mission/infinity/annihilation")
    page.get_by_label("Your army: a code").fill(NOMADS.code)
    page.locator(".armies summary").click()
    yield "armies"
    game = skirmish(server, ["fusilier hmg"], ["alguacil", "zero"], "put a1 16,26 N", "put b1 16,10 S")
    thumb.open(game).read_orders().tap("b1")
    yield "weapons"


TOURS = tour_of_squares, tour_of_zones, tour_of_counting, tour_of_armies


@pytest.mark.parametrize("tour", TOURS, ids=lambda tour: tour.__name__)
def test_every_screen_meets_wcag_aa_with_large_targets_and_no_sideways_scroll(device, server, axe, tour, monkeypatch):
    monkeypatch.setattr(report, "SECONDS", 0.1)
    thumb = device()
    page, faults, folder = thumb.page, [], os.environ.get("OPFOR_SHOTS")

    def check(name, rules=(), *scripts):
        if folder:
            page.screenshot(path=f"{folder}/{name}.png")
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe)
        found = [page.evaluate(FAULTS, rules) if rules else [], *map(page.evaluate, scripts)]
        faults.extend((name, fault) for some in found for fault in some)

    for name in tour(thumb, server):
        check(f"phone-light-{name}", WCAG_AA, SMALL_TARGETS, SIDEWAYS)
        if folder or FULL or name in ALSO_DARK_AND_WIDE:
            page.emulate_media(color_scheme="dark")
            check(f"phone-dark-{name}", CONTRAST)
            page.emulate_media(color_scheme="light")
            page.set_viewport_size(DESKTOP)
            check(f"desktop-light-{name}", (), SMALL_TARGETS, SIDEWAYS)
            page.set_viewport_size(PHONE)
            page.evaluate(SETTLED)
    assert not faults, "\n".join(map(str, faults))
