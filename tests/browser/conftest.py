import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from support.browser import PHONE, Server, Thumb

# Chromium would otherwise draw an address bar, in a process of its own, for each window that nobody sees.
UNSEEN = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton"
LEAN = [f"--disable-features={UNSEEN},SpareRendererForSitePerProcess,PaintHolding,Translate", "--disable-gpu"]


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


@pytest.fixture
def server(home, request):
    running = getattr(request, "param", Server)()
    yield running
    running.kill()


@pytest.fixture
def errors():
    """Whatever any page wrote to its console as an error."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def device(browser, server, errors):
    contexts = []

    def make(viewport=PHONE, **options):
        contexts.append(
            context := browser.new_context(viewport=viewport, has_touch=True, reduced_motion="reduce", **options)
        )
        page = context.new_page()
        page.set_default_timeout(15_000)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        return Thumb(page, server)

    yield make
    for context in contexts:
        context.close()
