"""Each cinematic mission's numbers, as the SNAFU book prints them."""

import pytest

from opfor.engine import find_mission

#        cards, yours, flips, hand, CP, zombies, initiative, with sight
PRINTED = {
    "zombie-country": (24, 5, 2, 2, 4, 3, 6, 5),  # five are marked (A), and one is by ruling
    "unstoppable": (20, 5, 2, 2, 5, 6, 6, 5),
    "sisterly-love": (25, 17, 3, 3, 5, 0, 5, 4),
    "killing-jar": (22, 7, 2, 2, 6, 7, 6, 5),
    "no-more-noise": (25, 9, 2, 2, 5, 0, 6, 6),
    "guns-of-gibraltar": (24, 8, 3, 2, 5, 6, 6, 5),
}


@pytest.mark.parametrize("name", PRINTED)
def test_the_deck_and_the_settings_are_the_books(name):
    data = find_mission(name).data
    deck = data.under("deck")
    yours = sum(copies for card, copies in deck.items() if data[f"card.{card}.held"])
    settings = ("flips", "hand", "cp", "arrivals", "initiative", "initiative_with_sight")
    assert (sum(deck.values()), yours, *(data[f"rules.{setting}"] for setting in settings)) == PRINTED[name]


def test_no_fortitude_or_kill_value_passes_for_official():
    data = find_mission("zombie").data
    assert {fact.source for key, fact in data.facts.items() if key.endswith((".fortitude", ".kill"))} == {"stand-in"}
