"""Luck, against odds that are worked out by hand."""

import pytest

from opfor.app.review import luck
from opfor.app.review.turns import turns_of
from opfor.app.service.autoplay import seats_for
from opfor.app.simulation.simulator import play_game
from opfor.engine import find_mission
from opfor.engine.core.events import Weighed
from opfor.engine.record.reading import parse_log
from support.effort import FULL, seeds, set_up

NOW = {"turn": 1, "at": 1}


def coins(heads, tails):
    return [(NOW, Weighed("a", "A against B", (0.5, 0.5), result)) for result in [1] * heads + [0] * tails]


@pytest.mark.parametrize(
    ("heads", "verdict"),
    [
        (5, "5 wounds in 10 attacks, against 5.0 expected. These dice were ordinary."),
        (8, "a little lucky: about 1 game in 18 "),  # 56 of 1,024
        (1, "unusually unlucky: about 1 game in 93 "),  # 11 of 1,024
    ],
)
def test_the_verdict_goes_by_the_exact_chance_of_the_total(heads, verdict):
    assert verdict in luck.of_side("A", coins(heads, 10 - heads))["verdict"]


def test_the_least_likely_results_are_noted_and_an_even_chance_is_not():
    six = Weighed("a", "A long shot", (5 / 6, 1 / 6), 1)
    one = Weighed("a", "A sure thing", (1 / 36, 10 / 36, 25 / 36), 0)
    found = luck.of_side("A", [*coins(1, 1), (NOW, six), (NOW, one)])
    assert [roll["text"] for roll in found["luckiest"]] == ["A long shot: 1 wound (17% likely)."]
    assert [roll["text"] for roll in found["unluckiest"]] == ["A sure thing: no wound (3% likely)."]


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [([15, 8, 9, 8, 10, 10], "as even"), ([22, 6, 8, 8, 8, 8], "uneven"), ([9, 0, 0, 0, 0, 0], "too few")],
)
def test_a_die_is_judged_by_chi_squared(counts, verdict):
    """With five degrees of freedom the 5% point is 11.07. The first two give 3.4 and 17.6."""
    (die,) = luck.of_dice((6, face) for face, count in enumerate(counts, 1) for _ in range(count))
    assert (die["counts"], verdict in die["verdict"]) == (counts, True)


@pytest.mark.parametrize("name", ["guns-of-gibraltar", "twister", "smash-and-grab", "apocalypse", "firefight"])
def test_every_games_attacks_are_weighed_and_come_out_as_their_odds_say(name):
    mission, attacks = find_mission(name), []
    for seed in seeds(1, 20):
        played = play_game(set_up(mission), seats_for(mission, {}), seed, keep_log=True)
        turns = turns_of(parse_log(played.log.encode()).log)
        assert [(turn.number, turn.is_followed) for turn in turns] == [(n + 1, True) for n in range(played.turns)]
        attacks += [attack for turn in turns for _, attack in turn.attacks]
    assert all(sum(one.odds) == pytest.approx(1, abs=1e-3) and one.odds[one.result] > 0 for one in attacks)
    sides = {attack.side for attack in attacks}
    assert len(sides) >= 1 + FULL
    assert all(abs(luck.surprise([one for one in attacks if one.side == side], side)) < 3.3 for side in sides)
