"""Two people at one screen, or with a phone each."""

import os


def picture(thumb, name):
    if folder := os.environ.get("OPFOR_SHOTS"):
        thumb.page.screenshot(path=f"{folder}/two-people-{name}.png")


def test_a_secret_choice_is_covered_until_its_owner_asks_and_shows_on_no_other_device(device, server):
    game = server.game("flee-or-die", "first", "end", policy="neutrals-only")
    phone, other = device().open(game).read_on(), device(own=True).open(game)
    assert "secret for the Defender alone" in phone.panel
    picture(phone, "covered")
    phone.next().page.get_by_text("For the Defender alone").wait_for()
    picture(phone, "uncovered")
    assert (other.page.locator(".answers button").count(), phone.page.locator(".answers button").count()) == (0, 2)

    phone.page.reload()
    assert "secret for the Defender alone" in phone.ready().panel
    phone.next().press("Rifleman A9")
    picture(phone, "chosen")
    other.page.get_by_text("Drag a figure").wait_for()
    assert "Lieutenant" not in phone.panel + other.panel

    phone.press("Menu")
    picture(phone, "menu")
    phone.press("Secrets of the Defender")
    assert "A9" not in phone.page.inner_text("dialog[open]")
    phone.press("I am the Defender").page.get_by_text("Lieutenant A: Rifleman A9.").wait_for()
    picture(phone, "reminded")
    told = phone.press("Hide").press("Undo").read_all()
    assert ("secret for the Defender alone" in told, "A9." in told) == (True, False)
