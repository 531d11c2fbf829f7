from collections import Counter

import pytest

from opfor.engine.core import D6, World
from opfor.engine.core.chance import AppDice
from opfor.engine.core.dice import D3, Draw, Roll, faces_of
from opfor.engine.core.events import Warned
from opfor.engine.core.state import State
from opfor.engine.core.steps import advance
from opfor.engine.tactics.decks import Deck
from opfor.engine.tactics.picking import pick_by_die
from opfor.maps import InputError
from support.toy import Bench, toy_setup

DECK, NAMES = Deck("deck", "deck"), {"ace": "Ace", "king": "King", "jack": "Jack"}


def play(turn, seed=1, script=()):
    return advance(State(World.blank(toy_setup(turn))), AppDice(seed, script), last_turn=1).world


def test_an_extra_roll_does_not_shift_the_others():
    def rolls(extra):
        found = []

        def turn(draft):
            for _ in range(10):
                if extra:
                    draft.roll(D6, "attack", "hero")
                found.append(draft.roll(D6, "attack", "rat"))

        play(turn)
        return found

    assert rolls(False) == rolls(True)
    assert len(set(rolls(False))) > 2


def test_app_dice_are_fair():
    roll = Roll("attack:rat", D6, 2, str)
    pairs = Counter(faces_of(AppDice(7).outcome(roll, turn, count)) for turn in range(60) for count in range(60))
    chi_square = sum((pairs[a, b] - 100) ** 2 / 100 for a in range(1, 7) for b in range(1, 7))
    assert chi_square < 66.6  # the 99.9th percentile at 35 degrees of freedom


def test_cards_are_drawn_in_proportion_to_their_copies():
    draw = Draw("deck", "", ["ace", "king", "king", "king"], NAMES)
    aces = sum(AppDice(seed).outcome(draw, 1, 0).args == ("ace",) for seed in range(2000))
    assert 440 < aces < 560


def test_given_rolls_come_first_and_must_fit_the_die():
    found = []
    play(lambda draft: found.extend(draft.rolls(D6, 3, "x")), script=[4, 1])
    assert found[:2] == [4, 1]
    with pytest.raises(InputError, match="a d3 has no 5"):
        play(lambda draft: draft.roll(D3, "x"), script=[5])


def test_lots_share_the_faces_evenly_and_reroll_the_rest():
    found = []
    play(
        lambda draft: found.extend(pick_by_die(draft, "x", "ABC", 3) + pick_by_die(draft, "x", "ABCDE")),
        script=[2, 3, 6, 6, 5],
    )
    assert found == [0, 1, 2, 4]


def test_a_deck_remembers_cards_put_underneath_and_then_reshuffles_its_discards():
    drawn = []

    def turn(draft):
        DECK.fill(draft, ["ace"])
        DECK.put_under(draft, "king")
        DECK.discard(draft, "jack")
        drawn.extend(DECK.draw(draft, NAMES) for _ in range(4))

    play(turn)
    assert drawn == ["ace", "king", "jack", None]


def test_a_card_that_should_not_be_in_the_deck_is_accepted_with_a_warning():
    def turn(draft):
        DECK.fill(draft, ["ace"])
        DECK.draw(draft, NAMES)

    bench = Bench(turn).type("Kin")
    assert any(isinstance(event, Warned) for event in bench.events)
    assert bench.world[DECK.left] == ("ace",)


@pytest.mark.parametrize("typed", ["4 1", "4,1", "41", " 4, 1 "])
def test_faces_can_be_typed_any_usual_way(typed):
    assert faces_of(Roll("x", D6, 2, str).read(typed)) == (4, 1)


@pytest.mark.parametrize(("typed", "message"), [("4", "give 2 faces"), ("4 7", "no 7"), ("", "give the faces")])
def test_bad_faces_are_refused(typed, message):
    with pytest.raises(InputError, match=message):
        Roll("x", D6, 2, str).read(typed)
