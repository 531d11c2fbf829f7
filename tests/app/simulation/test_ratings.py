"""The fit is held to closed forms, and to made-up games between policies whose ratings are known."""

import math
import random
from itertools import permutations
from statistics import mean
from xml.etree import ElementTree

import pytest

from opfor.app.simulation import chart
from opfor.app.simulation.ratings import Estimate, Pairing, inseparable, rate
from support.effort import only_in_full

TRUE = {"best": 250, "good": 50, "fair": -80, "poor": -220}
SIDES = {"uphill": -200, "downhill": 120}


def elo(share):
    return 400 * math.log10(share / (1 - share))


def made_up(games, seed, shared=0.5):
    """In a `shared` part of the games, luck is the seed's, and so is the same for every pairing."""
    rng, scores = random.Random(seed), {}
    for mission, advantage in SIDES.items():
        luck = [rng.random() for _ in range(games)]
        for player, opponent in permutations(TRUE, 2):
            chance = 1 / (1 + 10 ** ((TRUE[opponent] - TRUE[player] - advantage) / 400))
            rolls = (roll if rng.random() < shared else rng.random() for roll in luck)
            scores[Pairing(mission, player, opponent)] = [float(roll < chance) for roll in rolls]
    return scores


def test_known_ratings_and_side_advantages_are_found_again():
    found = rate(made_up(2000, seed=1), rounds=50)
    assert list(found.policies) == list(TRUE)
    assert {name: each.elo for name, each in found.policies.items()} == pytest.approx(TRUE, abs=10)
    assert {name: each.elo for name, each in found.advantages.items()} == pytest.approx(SIDES, abs=20)


def test_two_policies_get_the_closed_form():
    """As the player, a wins 8 of 10, and b scores 3 with two draws. Each pairing gains one imaginary draw."""
    scores = {Pairing("m", "a", "b"): [1] * 8 + [0] * 2, Pairing("m", "b", "a"): [1, 1, 0.5, 0.5] + [0] * 6}
    found, first, second = rate(scores, rounds=2), elo(8.5 / 11), elo(3.5 / 11)
    assert found.policies["a"].elo - found.policies["b"].elo == pytest.approx((first - second) / 2, abs=0.2)
    assert found.advantages["m"].elo == pytest.approx((first + second) / 2, abs=0.1)


def test_one_pairing_gets_jeffreys_interval():
    """Brown, Cai and DasGupta's table gives 0.224 to 0.776 for 5 of 10."""
    found = rate({Pairing("m", "a", "a"): [1, 0] * 5}, rounds=2000).advantages["m"]
    assert found == pytest.approx((0, elo(0.224), elo(0.776)), abs=20)


def test_a_clean_sweep_is_finite_and_uncertain():
    def swept(games):
        return rate({Pairing("m", "a", "b"): [1] * games, Pairing("m", "b", "a"): [0] * games}, rounds=200).policies

    few, many = swept(10), swept(100)
    assert 0 < few["a"].low < few["a"].elo < few["a"].high < 2000
    assert few["a"].elo == -few["b"].elo == pytest.approx(elo(10.5 / 11) / 2, abs=0.1)
    assert many["a"].low > few["a"].low


def test_luck_that_the_pairings_share_cancels_out_of_the_ratings():
    luck = [1, 0] * 20
    same, opposed = ({Pairing("m", "a", "b"): luck, Pairing("m", "b", "a"): other} for other in (luck, luck[::-1]))
    paired, unpaired = (rate(scores, rounds=200).policies["a"] for scores in (same, opposed))
    assert paired.high - paired.low < (unpaired.high - unpaired.low) / 2


def test_the_seed_alone_decides_the_intervals():
    scores = made_up(10, seed=2)
    assert rate(scores, -3, 50) == rate(dict(reversed(scores.items())), -3, 50) != rate(scores, 4, 50)


@only_in_full
def test_the_intervals_hold_the_truth_about_19_times_in_20():
    fits = [rate(made_up(20, seed), seed, 300).policies for seed in range(200)]
    assert 0.91 < mean(fit[name].low <= true <= fit[name].high for fit in fits for name, true in TRUE.items()) < 0.98


def test_a_policy_that_keeps_to_one_side_needs_a_mirror_game_to_be_rated():
    assert inseparable([Pairing("m", "a", "b")]) == ("a", "b")
    assert inseparable([Pairing("m", "a", "b"), Pairing("m", "a", "a")]) is None
    assert inseparable([Pairing(m, *pair) for m in ("ab", "cd") for pair in (m, m[::-1])]) == ("a", "c")


def test_the_charts_put_each_rating_on_one_scale():
    ratings = {"<a> & b": Estimate(100, 40, 200), "c": Estimate(-100, -200, -40)}
    assert chart.bars(ratings, 21) == ["          ┆ ├──•────┤", "├────•──┤ ┆          ", "-200      0      +200"]
    picture = ElementTree.fromstring(chart.svg("Title", ratings))
    texts = {text.text: text.get("x") for text in picture.findall("{*}text")}
    assert [dot.get("cx") for dot in picture.findall("{*}circle")] == [texts["+100"], texts["-100"]]
    assert "<a> & b" in texts
