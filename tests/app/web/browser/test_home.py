"""The home screen and the saved games, by touch."""

from support.browser import PHONE

SMALL_PHONE, LANDSCAPE = {"width": 360, "height": 640}, {"width": 844, "height": 390}
HARD_TO_READ = """() => [...document.querySelectorAll("main *")]
    .filter((one) => one.checkVisibility() && [...one.childNodes].some((node) => node.data?.trim()))
    .filter((one) => {
        const pixels = parseFloat(getComputedStyle(one).fontSize) * (one.getScreenCTM?.().a ?? 1);
        const cutOff = one.getBoundingClientRect().right > innerWidth || one.scrollWidth > one.clientWidth + 1;
        return pixels < 11 || cutOff;
    }).map((one) => one.outerHTML)"""


def visit(page, server, address=""):
    page.goto(f"{server.url}#/{address}")
    page.wait_for_selector("main:not([inert])")
    return page


def tap(page, name, role="button"):
    """By mouse, since two touches this quick on one spot would be taken for a double tap."""
    page.get_by_role(role, name=name, exact=role == "button").click()


def test_one_tap_tries_a_game_and_continue_then_leads_back_to_it(device, server):
    page = visit(device().page, server)
    box = page.get_by_role("button", name="Try The Others").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    page.wait_for_url("**/#/play/*")
    playing, (save,) = page.url, server.call("saved")["saves"]
    assert (save["title"], save["mode"]) == ("Apocalypse", "On screen")
    page.go_back()
    tap(page, "Continue", "link")
    page.wait_for_url(playing)


def test_going_back_while_a_game_loads_stays_at_home(device, server):
    game, held = server.game("zombie", "first"), []
    page = visit(device(own=True).page, server)
    page.route(f"**/api/games/{game}", lambda route: held.append(route))
    with page.expect_request(f"**/api/games/{game}"):
        tap(page, "Continue", "link")
    page.go_back()
    page.wait_for_selector("main:not([inert])")
    with page.expect_request_finished(lambda request: request.url.endswith(game)):
        held[0].continue_()
    tap(page, "Saved games", "link")
    page.go_back()
    assert page.url == f"{server.url}#/"


def test_a_save_is_named_deleted_and_brought_back_at_once_or_after_a_reload(device, server):
    server.game("zombie", "first", "!concede")
    game, name = server.game("zombie", "first", mode="screen"), "<b>Tuesday</b> & Sam"
    page = visit(device().page, server)
    tap(page, "Saved games", "link")
    going, lost = (page.locator("section", has=page.get_by_text(t, exact=True)) for t in ("Unfinished", "Finished"))
    assert "Turn 1 On screen Today" in " ".join(going.inner_text().split())
    assert "Lost Turn 1 At the table Today" in " ".join(lost.inner_text().split())

    going.get_by_role("button").tap()
    page.get_by_role("textbox", name="Name").fill(name)
    tap(page, "Save")
    going.get_by_text(name).wait_for()
    below = lost.bounding_box()
    for undone in (True, False):
        tap(page, f"Name or delete {name}")
        tap(page, "Delete")
        going.get_by_text("Undo").wait_for()
        assert lost.bounding_box() == below, "the list holds still"
        if undone:
            tap(page, f"Undo deleting {name}")
    page.reload()
    tap(page, "Deleted", "link")
    tap(page, f"Bring back {name}")
    tap(page, f"Name or delete {name}")
    tap(page, "Replay", "link")
    page.wait_for_url(f"**/#/replay/{game}")


def test_a_campaign_is_named_on_its_page_and_erased_only_after_a_second_question(device, server, home):
    page = visit(device().page, server, "game/flashpoint")
    tap(page, "Start the World Killer campaign")
    tap(page, "Name or delete")
    page.get_by_role("textbox", name="Name").fill("Club night")
    tap(page, "Save")
    page.locator("h1", has_text="Club night").wait_for()
    tap(page, "Name or delete")
    tap(page, "Delete")
    tap(page, "Erase them for good…")
    assert len(list(home.rglob("*.toml"))) == 1
    tap(page, "Erase 1 item for good")
    page.get_by_text("Nothing is deleted.").wait_for()
    assert list(home.rglob("*.toml*")) == []


def test_the_home_screen_needs_no_scrolling_and_no_page_has_small_or_clipped_text_or_an_id(device, server):
    name = server.call("campaigns", {"game": "flashpoint"})["id"]
    game = server.game("13", campaign=name, campaign_version=server.call(f"campaigns/{name}")["version"])
    server.call(f"saved/saves/{game}/name", {"name": "W" * 40})
    page = visit(device().page, server)
    for size in (PHONE, LANDSCAPE):
        page.set_viewport_size(size)
        assert page.evaluate("document.documentElement.scrollHeight") == size["height"]
    page.set_viewport_size(SMALL_PHONE)
    for address, shows in {
        "": ".home",
        "saved": ".saves",
        "game/flashpoint": ".missions",
        f"campaign/{name}": ".campaign",
        f"mission/flashpoint/dawn-of-a-new-horror/{name}": ".mission",
    }.items():
        visit(page, server, address).wait_for_selector(shows)
        page.evaluate("for (const one of document.querySelectorAll('details')) one.open = true")
        assert page.evaluate(HARD_TO_READ) == [], address
        assert [word for word in (name, "last-seen", "_", "opfor ") if word in page.inner_text("main")] == [], address
