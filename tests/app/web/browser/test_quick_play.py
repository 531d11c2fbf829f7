"""Quick play by touch: how many taps it takes, and what a player does between cards."""

import re
from statistics import median

import pytest

from opfor.engine.content.catalogue import full_title, games
from opfor.engine.content.mission import bundled_missions
from support.browser import PHONE
from support.effort import FULL, only_in_full
from support.infinity_page import small_armies
from support.touch import Finger

TO_THE_FIRST_ORDER, IN_A_TURN = 10, 6
SMALL_PHONE = {"width": 360, "height": 640}


def go_on(finger):
    """Give the usual answer, or else the first."""
    assert finger.inputs < 50, finger.panel
    if finger.page.locator("[data-key=confirm]").count():
        return finger.press(selector="[data-key=confirm]")
    is_open = finger.next_label == "Choose above"
    return finger.press(
        selector=".finishes button, .answers:not(:has(.finishes)) button" if is_open else "[data-key=next]"
    )


def shows_a_card(finger):
    return finger.page.locator(".behaviour").first.is_visible()


def is_my_phase(finger):
    question = finger.state["question"]
    return "reports" in question and "card" not in question and finger.next_label != "Next"


def kill_an_enemy(finger):
    """Returns the number killed: none if no enemy is on the table."""
    group = next((group for group in finger.state["question"]["reports"] if group["isKill"]), {"reports": []})
    enemies = [report for report in group["reports"] if report["side"] == "enemy"]
    if not enemies:
        return 0
    before, usual = finger.inputs, max(reversed(enemies), key=lambda report: report["count"])
    if not finger.page.get_by_role("button", name=usual["label"]).count():
        finger.press(re.compile("|".join(map(re.escape, [group["label"], *group["labels"].values()]))))
    assert finger.press(usual["label"]).inputs - before <= (1 if len(enemies) <= 6 else 2)
    return 1


def taps_in_a_turn(finger):
    """From one of the player's phases to the next, less one for each card and kill."""
    start, allowed, has_left = finger.inputs, kill_an_enemy(finger), False
    while not (has_left and is_my_phase(finger)):
        has_left |= is_my_phase(finger)
        question, version = finger.state["question"], finger.state["version"]
        allowed += "card" in question and go_on(finger).state["version"] > version
        if "card" not in question:
            go_on(finger)
    return finger.inputs - start - allowed


@pytest.mark.parametrize("game", games().values() if FULL else [games()["level7"]], ids=lambda game: game.id)
def test_the_taps_to_a_first_order_and_in_a_usual_turn(game, device):
    """A newcomer changes no option, and so checks stand-ins against their own box. A usual turn has no such check."""
    finger = Finger(device()).home(seed=1, newcomer=True)
    finger.follow(game.title, ".missions").follow(full_title(bundled_missions(game)[0]), ".mission")
    finger.press("Start").ready()
    assert (finger.stage["mode"], finger.boards) == ("quick", [])
    while not (shows_a_card(finger) and finger.state["scene"]["turn"]):
        go_on(finger)
    first = finger.inputs
    if finger.state["fix"]["ownBox"]:
        finger.press("Menu").press("Use OpFor's stand-ins")
    while not is_my_phase(finger):
        go_on(finger)
    turns = [taps_in_a_turn(finger) for _ in range(2 if FULL else 1)]
    print(f"{first} taps to the first order, and {turns} in a turn besides its cards and kills")  # shown by pytest -rP
    assert first <= TO_THE_FIRST_ORDER
    assert median(turns) <= IN_A_TURN
    assert finger.faults == []


def zombies(finger):
    return sum(len(squad["ids"]) for squad in finger.state["scene"]["roster"] if squad["title"] == "Sturmzombie")


def test_a_card_outlasts_a_kill_an_undo_a_fix_and_a_reload(device, server):
    finger = Finger(device())
    finger.page.set_viewport_size(SMALL_PHONE)
    finger.open(server.game("zombie", "first", "end", mode="quick"))
    count, card = zombies(finger), finger.page.inner_text(".behaviour")
    assert f"{count} x Sturmzombie" in card
    assert finger.next_label == "Done", "the card fits on a small phone"
    finger.page.set_viewport_size(PHONE)
    assert zombies(finger.press("Sturmzombie is killed").again()) == count - 1
    assert "Put Sturmzombie" in finger.press("Undo").read_all()
    assert zombies(finger.press("Menu").press("Redo")) == count - 1
    finger.read_orders().press("Fix the books")
    assert zombies(finger.press("More: Sturmzombie").press("More: Sturmzombie").press("Less: Sturmzombie")) == count
    finger.press("Less: Grunt 2").press("Add a figure").press("Bring back Grunt 2").press("More: CP").next()
    finger.page.reload()
    assert finger.ready().read_orders().page.inner_text(".behaviour") == card
    assert f"CP 5 Enemies {count}" in " ".join(finger.page.inner_text(".status").split())
    assert "This is in the rulebook." in finger.press("Why").page.inner_text("dialog")
    assert "Grunt 2" in finger.press("Close").press(selector=".status").page.inner_text("dialog")
    assert "Turn the board" not in finger.press("Close").press("Menu").page.inner_text("dialog")
    assert finger.faults == []


@only_in_full
def test_an_aro_is_a_card_in_the_game_and_in_its_exported_page(device, server, tmp_path):
    game = server.game("infinity/candy-cloud", mode="quick", settings=small_armies(*[["fusilier"] * 10] * 2))
    while not server.give(game)["question"]["prompt"].startswith("Spend your orders"):
        server.give(game, "")
    finger = Finger(device()).open(game)
    assert finger.page.locator(".answers button").count() < 8, "for twenty troopers"
    finger.press("An enemy can react").press("Fusilier B3 can react")
    assert finger.page.inner_text(".behaviour h2").startswith("ARO: Fusilier B3")
    assert finger.next_label == "End my turn"
    (file := tmp_path / "game.html").write_bytes(finger.page.request.get(f"{server.url}api/games/{game}/page").body())
    (page := finger.page).goto(file.as_uri())
    page.get_by_label("Timeline").press("End")
    assert page.inner_text(".behaviour h2").startswith("ARO: Fusilier B3")
    assert page.locator(".board").count() == 0
    page.goto(server.url)


@only_in_full
def test_a_skirmishs_mistake_shows_by_its_field_and_nothing_is_lost(device, errors):
    thumb = device().home(seed=1, newcomer=True).follow("Incursion", ".missions").follow("Any mission", ".skirmish")
    page = thumb.press("More: Drohne").press("Add a reminder").press("Start").page
    assert "Write what to remind you of" in page.get_by_role("region", name="Reminders").inner_text()
    page.get_by_role("textbox", name="Reminder").fill("<b>Gas</b> leaks")
    page.get_by_role("region", name="Reminders").get_by_label("Turn").select_option("1")
    page.reload()
    thumb.press("Keep as my mission")
    assert page.inner_text(".fault") == "Give it a title of its own."
    assert [error for error in errors if "422" not in error] == []
    errors.clear()
    thumb.press("Start").ready()
    told = thumb.panel
    while not is_my_phase(thumb) and not shows_a_card(thumb):
        told += go_on(thumb).panel
    assert "<b>Gas</b> leaks" in told
    assert [len(squad["ids"]) for squad in thumb.state["scene"]["roster"] if squad["title"] == "Drohne"] == [2]
