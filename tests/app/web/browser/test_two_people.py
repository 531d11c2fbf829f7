"""Two people at one screen, or with a phone each."""

import os

from support.infinity_page import small_armies


def picture(thumb, name):
    if folder := os.environ.get("OPFOR_SHOTS"):
        thumb.page.screenshot(path=f"{folder}/two-people-{name}.png")


def test_a_secret_choice_is_covered_until_its_owner_asks_and_shows_on_no_other_device(device, server):
    game = server.game("flee-or-die", settings=small_armies(["fusilier"] * 2, ["alguacil"] * 2), policy="neutrals-only")
    while "Lieutenant" not in (question := server.give(game)["question"])["prompt"]:
        server.give(game, "end" * ("actors" in question))
    phone, other = device().open(game).read_on(), device(own=True).open(game)
    assert "secret for the Defender alone" in phone.panel
    picture(phone, "covered")
    phone.next().page.get_by_text("For the Defender alone").wait_for()
    picture(phone, "uncovered")
    assert (other.page.locator(".answers button").count(), phone.page.locator(".answers button").count()) == (0, 2)

    phone.page.reload()
    assert "secret for the Defender alone" in phone.ready().panel
    phone.next().press("Fusilier A2")
    picture(phone, "chosen")
    other.page.get_by_text("secret for the Attacker alone").wait_for()
    assert "A2" not in phone.panel + other.panel

    phone.press("Menu")
    picture(phone, "menu")
    phone.press("Secrets of the Defender")
    assert "A2" not in phone.page.inner_text("dialog[open]")
    phone.press("I am the Defender").page.get_by_text("Lieutenant A: Fusilier A2.").wait_for()
    picture(phone, "reminded")
    told = phone.press("Hide").press("Undo").read_all()
    assert ("secret for the Defender alone" in told, "A2." in told) == (True, False)
