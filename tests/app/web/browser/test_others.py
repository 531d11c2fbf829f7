"""The Others in the page."""

import re

from support.browser import play_to_the_end
from support.effort import only_in_full


@only_in_full
def test_the_story_is_played_by_touch_from_the_home_screen_to_a_result(device):
    phone = device().home(seed=15)
    phone.page.get_by_role("link", name="The Others").click()
    phone.page.get_by_role("link", name="Apocalypse").click()
    phone.page.get_by_label("On screen").check()
    phone.press("Start").ready().press("Ring Road")
    assert re.match("The (Heroes|Sins).* win", play_to_the_end(phone)["text"])
    assert phone.state["scene"]["turn"] > 1


def test_a_heros_turn_at_the_table_takes_three_inputs(device, server):
    """A move and a reported Fight, which the Sins player has nothing to answer with."""
    spent = "!set power-used yes", "!set reactions 0"
    phone = device().open(server.game("apocalypse", "1", "", "", *spent, settings={"opening_hand": "0"}))
    monster = phone.figure("D4")["id"]
    phone.drag("leader", "D4").tap(monster).press("It dies")
    print(f"{phone.inputs} inputs")  # shown by pytest -rP
    assert (phone.figure("leader")["at"], phone.figure(monster), phone.inputs) == ("D4", None, 3)
    assert phone.state["question"]["actors"]["leader"]["left"] == "1 turn"


def test_a_real_sin_card_is_named_once_and_is_then_a_button(device, server):
    phone = device().open(server.game("apocalypse", "1", "", real=["sin-cards"])).read_orders()
    phone.page.get_by_label("A new one's name").fill("Hubris <b>")
    assert "who holds 1" in phone.next().read_all()
    assert "who holds 2" in phone.press("Hubris <b>").read_all()
