"""The odds that are shown, against every way that the engine's own dice can fall; and Pour It On!"""

from collections import Counter

import pytest

from opfor.engine.games.incursion.rules.attacks import attack, strength
from support.encounter import encounter
from support.odds import exact_odds

WARD = ("lucky-devil", "t", True)


@pytest.mark.parametrize(
    ("attacker", "target", "do", "cards"),
    [
        ("ape-grunt B2 E", "", "shoot", ()),
        ("ape-grunt B2 E rerolls=1", "", "shoot", ()),
        ("ape-grunt B2 E rerolls=1", "lucky=1", "melee", ()),
        ("ape-grunt B2 E", "", "shoot", (WARD,)),
        ("ape-grunt B2 E", "lucky=1", "shoot", (WARD,)),
        ("bazooka-ape B2 E rerolls=1", "lucky=1", "direct hit", ()),
    ],
)
def test_the_odds_are_those_of_the_dice(attacker, target, do, cards):
    stage = encounter(f"a {attacker}", f"t drohne C2 W dp=9 fortitude=5 {target}", in_play=cards)
    shown = Counter(dict(enumerate(strength(stage.world, stage["a"], stage["t"], do).odds())))
    rolled = exact_odds(stage.world, lambda draft: attack(draft, "a", "t", do), lambda w: w.figures["t"].wounds)
    assert dict(+shown) == pytest.approx(rolled)


def under_fire(*faces, rof=2):
    figures = f"a ape-grunt B2 E reaction_fire=1 rerolls=1 rof={rof}", "z sturmzombie K2 W dp=9"
    return encounter(*figures).enemy_phase().roll(*faces).type("move z J2")


@pytest.mark.parametrize(("answer", "wounds", "watching"), [("reroll 5", 1, 1), ("keep", 2, 0)])
def test_a_double_that_hits_may_be_rerolled_to_cancel_out_of_ammo(answer, wounds, watching):
    stage = under_fire(5, 5, 1).type(answer)
    assert (stage["z"].wounds, stage["a"].mark("reaction_fire")) == (wounds, watching)


def test_a_double_that_misses_is_rerolled_unasked_and_no_die_is_rolled_a_third_time():
    stage = under_fire(2, 2, 2, 6)
    assert (stage["a"].mark("reaction_fire"), list(stage.dice)) == (0, [6])


def test_the_double_is_rerolled_and_not_a_lower_miss_beside_it():
    assert under_fire(1, 3, 3, 6, rof=3)["a"].mark("reaction_fire") == 1
