"""Secret bids and hands of battle cards, in the two-player missions."""

import pytest

from opfor.engine.core.rules import TURN_END
from opfor.engine.core.world import IN_PLAY
from opfor.engine.games.incursion.rules.deck import DECK
from opfor.engine.games.incursion.rules.two_player import play_turn
from opfor.engine.games.incursion.rules.two_player.hands import replenish
from opfor.maps import InputError
from support.encounter import encounter

PAIR = "a ape-grunt B2 E ap=4", "z sturmzombie K2 W"
INJURY = {"card.minor-injury.kill": 2, "card.snafu.kill": 3}


def bidding(roster="lucky-seventh", **options):
    """The Germans bid first, and nobody draws a card."""
    facts = {"rules.allies_hand": 0, "rules.germans_hand": 0}
    values = {"cp": 7, "enemy_cp": 6, "rosters": (("allies", roster),), "turn": 2} | options
    return encounter(*PAIR, facts=facts, **values).run(play_turn)


def cp(stage):
    return stage.value("cp"), stage.value("enemy-cp")


@pytest.mark.parametrize(("bids", "first", "left"), [(("2", "3"), "allies", (4, 4)), (("1", ""), "germans", (7, 5))])
def test_the_higher_bid_goes_first_and_both_are_spent(bids, first, left):
    stage = bidding().type(*bids)
    assert (stage.question.side, cp(stage)) == (first, left)


def test_a_tie_goes_either_way_by_a_die():
    assert {bidding().roll(face).type("1", "1").question.side for face in (3, 4)} == {"allies", "germans"}


def test_a_bid_cannot_pass_the_cp_held():
    with pytest.raises(InputError, match="bid from 0 to 6 CP"):
        bidding().type("7")


def test_allied_intelligence_beats_any_bid_once_a_game():
    stage = bidding().type("6", "first")
    assert (stage.question.side, cp(stage)) == ("allies", (7, 6))
    assert "first" not in stage.type("end", "end").run(play_turn).type("0").options


def test_neither_mi_13_nor_the_germans_have_allied_intelligence():
    assert "first" not in bidding().options + bidding("mi-13").type("0").options


@pytest.mark.parametrize(
    ("lines", "first"), [(["keep"], "germans"), (["play intel", "accept"], "allies"), (["play", "cancel"], "germans")]
)
def test_intel_briefing_takes_the_first_move_from_the_winner_unless_it_is_killed(lines, first):
    assert bidding(hand_allies=("intel-briefing",)).type("1", "0", *lines).question.side == first


def test_the_winner_of_the_bid_is_not_offered_intel_briefing():
    stage = bidding(hand_allies=("intel-briefing",)).type("0", "1")
    assert (stage.question.kind, "play intel-briefing" in stage.options) == ("activation", False)


# Hands


def test_a_side_draws_up_to_its_hand_from_the_cards_that_nobody_holds():
    stage = encounter(*PAIR, hand_allies=("snafu",), hand_germans=("snafu",)).run(replenish, "allies")
    assert "snafu" not in stage.question.pool
    assert len(stage.draw("medic-kit", "medic-kit", "extra-ammo").run(replenish, "allies").value("hand-allies")) == 3


def test_the_discards_are_shuffled_when_the_cards_run_out():
    deck = [card for card, copies in encounter().world.data.under("deck").items() for _ in range(copies)]
    stage = encounter(*PAIR, **{DECK.discards.name: tuple(deck[1:])}, hand_allies=(deck[0],)).run(replenish, "germans")
    assert (sorted(stage.question.pool), stage.world[DECK.discards]) == (sorted(deck[1:]), ())


@pytest.mark.parametrize(("card", "error"), [("snafu", "when its moment comes"), ("booby-trap", "no model")])
def test_a_card_that_cannot_be_played_says_why(card, error):
    with pytest.raises(InputError, match=error):
        encounter(PAIR[0], hand_allies=(card, "medic-kit")).phase().type(f"play {card}")


def injure(germans=(), allies=(), **values):
    hands = {"hand_germans": ("minor-injury", *germans), "hand_allies": allies}
    return encounter(*PAIR, facts=INJURY, **hands, **values).enemy_phase().type("play minor a")


def injured(stage):
    return stage.world.stat(stage["a"], "ap") == 3


def test_a_card_needs_no_die_and_the_enemy_is_asked_only_if_it_could_kill_it():
    stage = injure(cp=1)
    assert (injured(stage), stage.question.side) == (True, "germans")


def test_a_card_is_killed_as_it_is_played_for_its_kill_value():
    stage = injure(cp=3).type("cancel")
    assert (injured(stage), stage.value("cp"), stage.world[DECK.discards]) == (False, 1, ("minor-injury",))


@pytest.mark.parametrize(("line", "left"), [("cancel minor", 1), ("snafu minor", 3)])
def test_a_card_in_play_is_removed_later_with_cp_or_a_snafu(line, left):
    stage = injure(allies=("snafu",), cp=3).type("accept", "end").phase().type(line)
    assert (injured(stage), stage.value("cp"), stage.world[IN_PLAY]) == (False, left, ())


def test_a_snafu_that_is_killed_with_cp_cancels_nothing():
    stage = injure(allies=("snafu",), enemy_cp=3).type("snafu", "cancel")
    assert (injured(stage), stage.value("enemy-cp"), stage.world[DECK.discards]) == (True, 0, ("snafu",))


def test_a_card_stays_in_play_if_the_snafu_on_it_is_cancelled():
    stage = injure(("snafu",), ("snafu",)).type("accept", "end").phase().type("snafu minor", "snafu")
    assert (injured(stage), stage.world[DECK.discards]) == (True, ("snafu", "snafu"))


def test_a_card_that_takes_cp_takes_the_enemys_whoever_plays_it():
    facts = {"card.jammed-radio.kill": 9, "card.jammed-radio.effects": [{"do": "change", "counter": "cp", "by": -2}]}
    hands = {"hand_allies": ("jammed-radio",), "hand_germans": ("jammed-radio",)}
    stage = encounter(*PAIR, cp=5, enemy_cp=5, facts=facts, **hands)
    assert cp(stage.phase().type("play jammed", "end")) == (5, 3)
    assert cp(stage.enemy_phase().type("play jammed")) == (3, 3)


def test_a_discarded_card_and_one_that_has_expired_leave_the_hand_for_the_pile():
    stage = encounter(PAIR[0], board=None, hand_allies=("extra-ammo", "medic-kit"))
    stage.phase().type("discard medic", "play extra", "end")
    assert (stage.value("hand-allies"), stage.moment(TURN_END).world[DECK.discards]) == (
        (),
        ("medic-kit", "extra-ammo"),
    )
