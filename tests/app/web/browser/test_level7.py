"""Level 7 in the page."""

import re

from support.browser import play_to_the_end
from support.effort import only_in_full

SQUAD = "normal", "squad team-leader heavy-support rifleman"


@only_in_full
def test_a_mission_is_played_by_touch_from_the_home_screen_to_a_result(device):
    phone = device().home(seed=13)
    phone.page.get_by_text("New game: Level 7").click()
    phone.page.get_by_role("link", name="The Falling House").click()
    phone.page.get_by_label("On screen").check()
    phone.press("Start").ready().press("Hard").press(re.compile("Rifleman$"))
    assert re.match("The (Commandos|Overseer).* win", play_to_the_end(phone)["text"])


def test_a_round_at_the_table_takes_few_inputs(device, server):
    """Three moves, a kill and a miss, the adrenaline check, and then the whole Overseer Phase."""
    enemies = "!add guard L10", "!add guard M10", "!add rogue-clone H6"
    phone = device().open(server.game("falling", *SQUAD, "all", "", *enemies))
    killed, missed = phone.figure("L10")["id"], phone.figure("M10")["id"]
    phone.drag("leader", "J13").drag("heavy", "K13").tap(killed).press("Dead")
    phone.drag("rifleman", "M13").tap(missed).press("Missed").next()
    assert "Team Leader 1, Heavy Support 3, Rifleman 2" in phone.panel  # Double Time's first move is free
    phone.next().read_orders()
    print(f"{phone.inputs} inputs")  # shown by pytest -rP
    assert (phone.state["scene"]["turn"], phone.figure(killed), phone.figure(missed)["wounds"]) == (2, None, 0)
    assert phone.inputs <= 20


def test_either_half_of_a_wide_door_tries_it(device, server):
    phone = device().open(server.game("rainbow", *SQUAD, "!put heavy G16"))
    assert "Heavy Support tries the door" in phone.tap("G15-H15").page.inner_text("dialog")
    assert "G15-H15" in phone.state["scene"]["closed"]


def test_a_large_figure_is_dragged_by_its_middle_and_tapped_anywhere_on_its_base(device, server):
    squad = "normal", "squad team-leader meatsac rifleman", "all", ""
    phone = device().open(server.game("falling", *squad, "!put meatsac L12", "!add brute K9"))
    assert "Brute" in phone.tap("L10").page.inner_text("dialog")
    phone.press("Close")
    for square in "M10", "M9":
        assert phone.drag("meatsac", square).figure("meatsac")["at"] == square
