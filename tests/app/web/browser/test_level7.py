"""Level 7 in the page."""

import re

from opfor.engine import find_mission
from opfor.engine.content.owner import owner_facts
from support.browser import play_to_the_end
from support.effort import only_in_full

SQUAD = "normal", "squad team-leader heavy-support rifleman"


@only_in_full
def test_a_mission_is_played_by_touch_from_the_home_screen_to_a_result(device):
    phone = device().home(seed=13)
    phone.page.get_by_role("link", name="Level 7").click()
    phone.page.get_by_role("link", name="The Falling House").click()
    phone.page.get_by_label("On screen").check()
    phone.press("Start").ready().press("Hard").press(re.compile("Rifleman$"))
    assert re.match("The (Commandos|Overseer).* win", play_to_the_end(phone)["text"])


def test_either_half_of_a_wide_door_tries_it(device, server):
    phone = device().open(server.game("rainbow", *SQUAD, "!put heavy G16"))
    assert "Heavy Support tries the door" in phone.tap("G15-H15").page.inner_text("dialog")
    assert "G15-H15" in phone.state["scene"]["closed"]


def test_a_large_figure_is_dragged_by_its_middle_and_tapped_anywhere_on_its_base(device, server):
    squad = "normal", "squad team-leader meatsac rifleman", ""
    phone = device().open(server.game("falling", *squad, "!put meatsac L12", "!add brute K9"))
    assert "Brute" in phone.tap("L10").page.inner_text("dialog")
    phone.press("Close")
    for square in "M10", "M9":
        assert phone.drag("meatsac", square).figure("meatsac")["at"] == square


def test_what_is_typed_into_a_sheet_outlives_a_refusal_a_reload_and_an_undo_and_is_kept(device, server, errors):
    phone = device().open(server.game("falling", *SQUAD, box="mine"))
    cost, faces = phone.page.get_by_label("Adrenaline for an attack"), phone.page.get_by_label("each face").first
    cost.fill("300")
    faces.fill("0 1 x")
    assert "Adrenaline for an attack should be" in phone.press("Confirm").page.inner_text(".toast")
    cost.fill("3")
    assert "Black die" in phone.press("Confirm").page.inner_text(".toast")
    assert "422" in errors.pop()
    phone.page.reload()
    assert (phone.ready() and cost.input_value(), faces.input_value()) == ("3", "0 1 x")
    faces.fill("0, 1, 1, 2")
    phone.press("Confirm").press("Undo").read_orders()
    assert (cost.input_value(), owner_facts(find_mission("falling"))) == ("3", {})
    phone.press("Confirm")
    while "What each room card brings" not in phone.panel:
        phone.next()

    assert "What each room card brings" in phone.press("3 more Guards", "summary").panel
    phone.page.get_by_role("spinbutton", name="How many").fill("4")
    assert phone.next_label.startswith("Read on")
    phone.press("Confirm")
    kept = {key: fact.value for key, fact in owner_facts(find_mission("falling")).items()}
    assert (kept["rules.attack_cost"], kept["die.black.faces"]) == (3, [0, 1, 1, 2])
    assert [kept[f"card.{card}.effects"][0]["count"] for card in ("armed-response", "recon-patrol")] == [4, 2]
