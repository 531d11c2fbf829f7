from opfor.app.service.printed_cards import card_set
from opfor.engine import find_mission


def test_an_order_with_a_fallback_keeps_its_own_line_and_a_round_is_called_one():
    lines = [text for card in card_set(find_mission("infinity/supplies")).cards for text, _, _ in card.lines]
    assert [text for text in lines if text.count("or else") + text.count("If there is none") > 1] == []
    assert any(text.startswith("If it is the last round, one of") for text in lines)
