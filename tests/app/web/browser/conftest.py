import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from support.browser import PHONE, Server, Thumb

# Chromium would otherwise draw an address bar, in a process of its own, for each window that nobody sees.
UNSEEN = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton"
LEAN = [f"--disable-features={UNSEEN},SpareRendererForSitePerProcess,PaintHolding,Translate", "--disable-gpu"]
USED_TO_A_BOARD = """if (location.protocol === "http:")
    localStorage.habits ??= JSON.stringify({ mode: "table", dice: "app", cards: "app" })"""
"""A player who has chosen the table before. `Thumb.home` can make them a newcomer, who is offered quick play."""


def needs(found, what):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return found


@pytest.fixture(scope="session")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = needs(next(filter(None, map(shutil.which, names)), None), "Chromium on the PATH")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=path, args=LEAN)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def axe(pytestconfig):
    path = pytestconfig.rootpath / "node_modules" / "axe-core" / "axe.min.js"
    return needs(path.exists() and path.read_text(encoding="utf-8"), "axe-core: run 'npm install'")


@pytest.fixture(scope="session")
def shared_server():
    running = Server()
    yield running
    running.kill()


@pytest.fixture
def server(home, shared_server, request):
    """Tests share one, and each has its own folder of saves. A parameter names another kind of server to start."""
    if hasattr(request, "param"):
        yield (running := request.param())
        running.kill()
    else:
        yield shared_server
        shared_server.games.close_idle(0)


@pytest.fixture
def errors():
    """Whatever any page wrote to its console as an error."""
    found = []
    yield found
    assert found == []


def new_page(browser, viewport=PHONE, **options):
    page = browser.new_context(viewport=viewport, has_touch=True, reduced_motion="reduce", **options).new_page()
    page.add_init_script(USED_TO_A_BOARD)
    page.set_default_timeout(15_000)
    return page


@pytest.fixture(scope="session")
def phone_page(browser):
    """A new window costs more than a short test does."""
    return new_page(browser)


@pytest.fixture
def device(browser, phone_page, server, errors):
    """The first plain phone is one that tests share. To script or route its requests, ask for one of your `own`."""
    pages = []
    listeners = {
        "console": lambda message: message.type == "error" and errors.append(message.text),
        "pageerror": lambda error: errors.append(str(error)),
    }

    def make(viewport=PHONE, *, own=False, **options):
        shared = not (own or options or pages) and viewport == PHONE
        pages.append(page := phone_page if shared else new_page(browser, viewport, **options))
        for event, listener in listeners.items():
            page.on(event, listener)
        return Thumb(page, server)

    yield make
    for page in pages:
        for event, listener in listeners.items():
            page.remove_listener(event, listener)
        if page is not phone_page:
            page.context.close()
    if phone_page.url.startswith("http"):
        phone_page.evaluate("localStorage.clear()")
        phone_page.goto("about:blank")
        phone_page.emulate_media(color_scheme="light")
        phone_page.set_viewport_size(PHONE)
