import re

import pytest

from opfor.app.storage.saves import latest_save
from opfor.engine.record.following import verify
from opfor.engine.record.reading import read_log
from support.browser import DESKTOP, Command, horde
from support.effort import FULL, only_in_full
from support.playing import run

OPENED = "first", "g1 C8"


def play_a_go(thumb):
    """One go of a simple soldier, with taps and drags alone: shoot what is in sight, or else make for a Drohne."""
    state = thumb.read_orders().state
    question = state["question"]
    if question is None:
        return
    if "actors" not in question:
        thumb.next() if question["default"] else thumb.press("Discard")
        return
    locations = thumb.boards[0]["locations"]
    figures = {figure["id"]: figure for figure in state["scene"]["figures"]}
    goal = next(figure["xy"] for figure in figures.values() if figure["title"] == "Drohne")

    def far(xy):
        return abs(xy[0] - goal[0]) + abs(xy[1] - goal[1])

    for name, actor in sorted(question["actors"].items(), key=lambda item: item[0] != question["figure"]):
        shots = [offer["target"] for offer in actor["offers"] if offer["verb"] == "shoot"]
        steps = [at for at, cost in actor["reach"].items() if "+" not in cost]
        best = min(steps, key=lambda at: far(locations[at]["xy"]), default=None)
        if shots or (best and far(locations[best]["xy"]) < far(figures[name]["xy"])):
            if not thumb.page.locator(f'.selected[data-figure="{name}"]').count():
                thumb.press(figures[name]["title"])
            thumb.tap(shots[0]) if shots else thumb.drag(name, best)
            if thumb.in_sheet:  # near enough for a blow as well
                thumb.press("shoots")
            assert thumb.state["version"] > state["version"]
            return
    thumb.next()


@only_in_full
def test_a_mission_on_a_phone_with_undo_reload_a_second_device_and_replay(device, server):
    phone, tablet = device().home(seed=3), device(DESKTOP)
    phone.page.get_by_role("link", name="Incursion").click()
    phone.page.get_by_role("link", name="The Guns of Gibraltar").click()
    phone.page.get_by_label("On screen").check()
    phone.press("Start").ready()
    tablet.open(phone.game)

    phone.press("Make my own choice").press("More: APE Sarge").press("More: APE Grunt").press("More: APE Grunt")
    phone.press("Take 11 of 11").next().drag("sarge", "D7")
    assert (phone.figure("sarge")["at"], phone.figure("sarge")["facing"]) == ("D7", "E")
    tablet.page.wait_for_selector("text=3 east to D7")
    assert phone.press("Undo").figure("sarge")["at"] is None

    while phone.state["scene"]["turn"] < 2:
        play_a_go(phone)
    shown = phone.next_label, phone.panel
    phone.page.reload()
    assert (phone.ready().next_label, phone.panel) == shown
    tablet.page.wait_for_function("(text) => document.querySelector('.panel').innerText === text", arg=shown[1])
    tablet.page.close()
    while FULL and phone.state["question"]:
        play_a_go(phone)
    if not FULL:
        phone.press("Menu").press("Concede…").press("Concede")
    assert re.search("The (Allies|Germans) win", phone.read_orders().panel)
    assert verify(read_log(latest_save()).log) is None

    phone.next().page.wait_for_selector(".replay")
    timeline = phone.page.get_by_label("Timeline")
    timeline.fill(timeline.get_attribute("max"))
    assert " win. " in phone.panel
    timeline.fill("0")
    phone.press(re.compile("^Play$")).page.wait_for_selector("text=Step 3 of")
    while "Why?" not in phone.press("Step forward").panel:
        pass
    assert "✓" in phone.press("Why").page.inner_text("dialog")
    finished = phone.game
    phone.press("Close").press("Play on from here").page.get_by_label("Opponent").select_option("random")
    assert phone.press("Start").ready().game != finished
    turn = phone.state["scene"]["turn"]
    while "Picked at random." not in str(phone.state["news"]):  # the replay may have stopped at the player's go
        assert phone.state["scene"]["turn"] <= turn + 1
        phone.next()


@pytest.mark.parametrize("server", [Command], indirect=True)
@only_in_full
def test_a_server_restart_returns_to_the_same_instruction(device, server, errors):
    thumb = device().open(
        server.game("zombie", "first", *horde("E11 E", "D11 E", "C11 E", "K11 W", "L11 W", "M11 W", "N11 W"))
    )
    shown = thumb.next().next().panel
    assert (thumb.next_label, "Sturmzombie at" in shown, "action phase" in shown.lower()) == ("Next", True, False)
    server.kill()
    thumb.page.wait_for_selector("text=Reconnecting")
    server.start()
    thumb.page.wait_for_selector("text=Reconnecting", state="detached")
    assert thumb.panel == shown
    thumb.page.reload()
    assert thumb.ready().panel == shown
    errors[:] = [error for error in errors if "net::ERR_" not in error]  # the browser's own note of the outage


def test_a_double_tap_or_a_stale_tap_does_nothing(device, server):
    game = server.game("zombie")
    first, second = device().open(game), device()
    second.page.route("**/since*", lambda route: route.fulfill(status=204))
    second.open(game)
    first.page.dblclick("[data-key=next]", delay=150)
    first.page.wait_for_selector("text=Your move")
    version = first.state["version"]
    assert first.state["scene"]["turn"] == 1
    assert "did nothing" in second.next().page.inner_text(".toast")
    assert (second.state["version"], "Your move" in second.panel) == (version, True)


def test_at_the_table_a_door_is_tapped_and_an_enemy_is_missed_or_wounded(device, server):
    thumb = device().open(server.game("zombie", *OPENED, "!put g1 K9 E", "!put g2 L8 N", "!add drohne L9 W"))
    thumb.tap("L9").press("Missed").tap("L9").press("Wounded").tap("grunt-2").tap("L8-M8")
    assert (thumb.figure("L9")["wounds"], thumb.figure("grunt-2")["facing"]) == (1, "E")
    assert "L8-M8" not in thumb.state["scene"]["closed"]


def test_on_screen_legal_moves_light_up_and_odds_show(device, server):
    thumb = device().open(
        server.game("zombie", "first", "!set cp 0", "!put g1 D11 E", "!add sturmzombie H11", mode="screen")
    )
    thumb.tap("grunt-1")
    lit = {square.get_attribute("data-lit") for square in thumb.page.locator("[data-lit]").all()}
    assert lit == {"E11", "F11", "G11", "C11", "C10", "E12"}
    assert thumb.page.text_content(".tag") == "75%"
    assert thumb.tap("F11").figure("grunt-1")["at"] == "F11"


def test_the_board_can_be_fixed(device, server):
    thumb = device().open(server.game("zombie", *OPENED, "!add sturmzombie E5")).press("Fix the board")
    zombie = thumb.figure("E5")["id"]
    thumb.drag(zombie, "G5").tap("C10").press("Blitzhund").tap("grunt-1").press("More: Wounds").press("Less: CP").press(
        "Done"
    )
    assert (thumb.figure(zombie)["at"], thumb.figure("C10")["title"], thumb.figure("grunt-1")["wounds"]) == (
        "G5",
        "Blitzhund",
        1,
    )
    assert "CP 3" in thumb.page.inner_text(".status")


def test_the_enemy_waits_for_a_fix_and_its_orders_are_refused_replaced_and_undone(device, server):
    lines = horde("J11 W", "J10 S", "K11 W", "L11 W", "D11 E")  # the first four fill a screen
    thumb = device().open(server.game("zombie", "first", *lines, settings={"arrivals": "0"})).next()
    second = thumb.figure("D11")["id"]
    assert ("Attacks Grunt 2" in thumb.panel, "D11" in thumb.panel) == (True, False)
    thumb.press("Fix the board").drag(second, "F11").press("Done").next()
    assert "Sturmzombie at F11\n1 east to G11, attacks Grunt 1" in thumb.panel
    assert "Move Sturmzombie at G11 to F11" in thumb.press("Why").press("Give it another order").panel
    assert (thumb.drag(second, "G11").next_label, thumb.figure("G11")["id"]) == ("End this model's activation", second)
    assert "Move Sturmzombie at G11 to F11" in thumb.press("Undo").page.inner_text(".put-back.todo")
    thumb.press("Undo").next().press("Why").press("Not possible here")
    assert ("cannot go for Grunt 1" in thumb.panel, "attacks Grunt 1" in thumb.panel) == (True, False)


def test_the_table_overrules_a_line_of_sight_and_a_figures_stat(device, server):
    thumb = device().open(server.game("zombie", *OPENED, "!add sturmzombie K3 S", "!add sturmzombie C6 S"))
    assert "cannot see Sturmzombie at K3" in thumb.tap("grunt-1").tap("K3").page.inner_text("dialog")
    left = thumb.press("Missed").state["question"]["actors"]["grunt-1"]["left"]
    thumb.press("Fix the board").tap("grunt-1").press("Line of sight").press("Hidden")
    thumb.tap("grunt-1").press("Its stats").page.get_by_label("Fortitude").fill("3")
    state = thumb.press("Close").press("Done").state
    shots = {offer["target"]: bool(offer["doubt"]) for offer in state["question"]["actors"]["grunt-1"]["offers"]}
    assert (left, shots[thumb.figure("K3")["id"]], shots[thumb.figure("C6")["id"]]) == ("0 AP", False, True)
    assert [state["fix"]["cards"][grunt][1].get("fortitude") for grunt in ("grunt-1", "grunt-2")] == [3, None]


def test_why_offers_the_other_tied_option(device, server):
    lines = "!put g1 G11 W", "!put g2 M11 E", "!add sturmzombie J11 S"
    thumb = device().open(server.game("zombie", *OPENED, *lines, settings={"arrivals": "0"})).next()
    first = thumb.figure("sturmzombie-1")["at"]
    assert thumb.press("Tie?").page.locator(".sight").count() == 1
    assert f"Move Sturmzombie at {first}" in thumb.press("Take instead").panel
    assert {first, thumb.figure("sturmzombie-1")["at"]} == {"H11", "L11"}


def test_real_cards_and_dice_are_large_buttons_chosen_by_kind(device, server):
    thumb = device().open(server.game("zombie", *OPENED)).press("Menu")
    thumb.press("Who rolls and draws").page.get_by_label("Battle cards: I draw").check()
    thumb.page.wait_for_selector("text=Rolled or drawn at the table")
    assert thumb.state["fix"]["real"] == ["battle-cards"]
    thumb.press("Close").next().read_orders().press("Medic Kit").press("Wild Weasel")
    assert "Hand\nMedic Kit, Wild Weasel" in thumb.press(selector=".status").page.inner_text("dialog")


def test_the_keyboard_alone_moves_a_figure_and_ends_the_phase(device, server):
    thumb = device(DESKTOP).open(server.game("zombie", *OPENED))
    thumb.page.focus(".board")
    for key in ("ArrowUp", "ArrowUp", "ArrowUp", "Enter"):
        thumb.page.keyboard.press(key)
    thumb.page.wait_for_selector("text=2 north to C6")
    thumb.page.keyboard.press("n")
    thumb.page.wait_for_selector("text=Germans: action phase")
    thumb.page.keyboard.press("u")
    thumb.page.wait_for_selector("text=Put back what you have moved")


def test_two_fingers_pinch_and_turn_the_board_and_taps_still_land(device, server):
    thumb = device().open(server.game("zombie", *OPENED))
    touch = thumb.page.context.new_cdp_session(thumb.page)

    def offset():
        (x0, y0), (x1, y1) = thumb.point("C8"), thumb.point("C7")
        return round(x1 - x0), round(y1 - y0)

    before, (x, y) = offset(), thumb.point("C7")
    for kind, (dx, dy) in (("touchStart", (60, 0)), ("touchMove", (60, 60)), ("touchMove", (0, 90))):
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}, {"x": x + dx, "y": y + dy}]}
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    thumb.page.wait_for_selector("html[style*='--turn: 90deg']", state="attached")
    assert (before[0], offset()[1]) == (0, 0)
    assert abs(offset()[0] + 1.5 * before[1]) <= 2
    thumb.page.touchscreen.tap(*thumb.point("C7"))
    thumb.page.wait_for_selector("text=1 north to C7")


def test_a_tap_lands_even_if_the_browser_sends_no_click(device, server):
    thumb = device().open(server.game("zombie", *OPENED))
    thumb.page.evaluate("addEventListener('click', (event) => event.stopPropagation(), { capture: true })")
    thumb.page.touchscreen.tap(*thumb.point("C7"))
    thumb.page.wait_for_selector("text=1 north to C7")
    assert thumb.ready().figure("grunt-1")["at"] == "C7"


def test_with_no_wake_lock_a_silent_video_plays_and_orders_can_be_spoken(device, server):
    thumb = device(own=True)
    thumb.page.add_init_script(
        "delete Navigator.prototype.wakeLock; speechSynthesis.speak = ({ text }) => window.said = text"
    )
    thumb.open(server.game("zombie", *OPENED)).press("Menu").page.get_by_label("Speak the orders").check()
    thumb.press("Close").next().page.wait_for_function("() => document.querySelector('video').currentTime > 0")
    assert "Sturmzombie waiting at entry" in thumb.page.evaluate("said")


def test_a_log_is_downloaded_opened_again_and_exported_with_its_names_as_text(device, server, tmp_path):
    thumb, name = device(), "</script><img src=x onerror=alert(1)>"
    thumb.open(server.game("zombie", *OPENED, "end")).press("Menu").press("Share or back up")
    with thumb.page.expect_download() as download:
        thumb.page.get_by_role("link", name="Download the log").click()
    log = tmp_path / "mine.jsonl"
    log.write_text(download.value.path().read_text().replace("Grunt 1", name).replace("Zombie Country", name))
    assert run("replay", log, "--html", tmp_path / "game.html").exit_code == 0

    thumb.page.goto(f"{server.url}#/saved")
    thumb.page.set_input_files("input[type=file]", log)
    offline = device(offline=True)
    offline.page.goto((tmp_path / "game.html").as_uri())
    for viewer in (thumb, offline):
        viewer.page.wait_for_selector(".replay")
        viewer.page.get_by_label("Timeline").fill("6")
        assert f"the closest trooper, {name}" in viewer.panel
        assert (viewer.page.locator("img").count(), viewer.page.title()) == (0, f"{name} · OpFor")
    assert '"seed"' not in (tmp_path / "game.html").read_text()
