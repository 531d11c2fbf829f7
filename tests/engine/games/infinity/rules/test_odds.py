"""The odds of a roll, held to rolling every die every way and to another calculator."""

from itertools import product

import pytest

from opfor.engine.content.mission import mission_of
from opfor.engine.games.infinity.calculator import CALCULATOR
from opfor.engine.games.infinity.rules import odds
from support.armies import shown
from support.infinity import Stage
from support.playing import run

NAMES = [f"{side}_{name}" for side in ("active", "reactive") for name in ("burst", "target", "ps", "ammunition", "arm")]
SAVES = {"n": 1, "ap": 1, "da": 2, "exp": 3}


def command(*more, **given):
    options = [f"--{name.replace('_', '-')}={value}" for name, value in given.items() if value is not None]
    return run("odds", "infinity", *options, *more)


def chances(*case, **more):
    return list(shown(command("--json", **dict(zip(NAMES, case, strict=True)) | more)).values())


def read(dice, target):
    """How many are criticals, and the faces of the other successes."""
    is_critical = [face == min(target, 20) or face <= target - 20 for face in dice]
    return sum(is_critical), [
        face for face, critical in zip(dice, is_critical, strict=True) if face < target and not critical
    ]


def kept(own, other):
    return (0, 0) if other[0] else (own[0], sum(face > max(other[1], default=0) for face in own[1]))


def by_every_roll(*case):
    sides, sums = (case[:5], case[5:]), [0] * 5
    throws = [[read(dice, need) for dice in product(range(1, 21), repeat=burst)] for burst, need, *_ in sides]
    for active, reactive in product(*throws):
        left = kept(active, reactive), kept(reactive, active)
        sums[2] += left == ((0, 0), (0, 0))
        for side, (criticals, hits) in enumerate(left):
            (_, _, ps, ammunition, _), arm = sides[side], sides[1 - side][4]
            saved = min(20, max(0, ps + (-(-arm // 2) if ammunition == "ap" else arm))) / 20
            sums[side] += criticals + hits > 0
            sums[3 + side] += 1 - saved ** ((criticals + hits) * SAVES[ammunition] + criticals)
    return [total / (len(throws[0]) * len(throws[1])) for total in sums]


@pytest.mark.parametrize(
    "case",
    [
        (2, 12, 7, "n", 1, 1, 11, 7, "da", 4),
        (1, 23, 5, "ap", 0, 2, 20, 9, "exp", 11),
        (2, 0, 7, "n", 1, 1, 1, -10, "n", 1),
        (1, 14, 7, "exp", 1, 1, 14, 7, "ap", 20),
        (1, 40, 7, "n", 1, 1, -3, 7, "n", 1),
        (1, 21, 7, "n", 1, 1, 26, 7, "n", 1),
        (2, 9, 7, "da", 1, 0, 12, 7, "n", 1),
    ],
)
def test_the_odds_are_those_of_rolling_every_die_every_way(case):
    assert chances(*case) == pytest.approx(by_every_roll(*case), abs=1e-12)


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ((4, 12, 9, "da", 8, 3, 2, 7, "ap", 7), (0.83345, 0.11946, 0.04710, 0.53941, 0.08385)),
        ((5, 6, 6, "exp", 1, 1, 2, 5, "ap", 11), (0.78687, 0.04709, 0.16604, 0.44669, 0.04109)),
        ((3, 15, 9, "da", 1, 2, 15, 6, "n", 2), (0.56168, 0.36269, 0.07563, 0.46549, 0.27168)),
        ((1, 20, 7, "exp", 0, 3, 14, 7, "exp", 4), (0.48143, 0.46992, 0.04865, 0.40454, 0.46073)),
    ],
)
def test_larger_bursts_agree_with_jonathan_polleys_inf_dice(case, expected):
    assert chances(*case) == pytest.approx(expected, abs=1e-5)


def test_a_special_die_is_rolled_too_and_the_worst_is_discarded():
    critical, any_success = 1 - (19 / 20) ** 2, 1 - (10 / 20) ** 2
    found = odds.successes(odds.Dice(1, 10, special=1))
    assert found == pytest.approx({(1, 0): critical, (0, 1): any_success - critical})


def test_damage_is_still_taken_and_is_twenty_less_the_ps():
    case = 3, 12, 7, "n", 1, 1, 11, 5, "n", 3
    old = dict.fromkeys(("active_ps", "reactive_ps", "active_ammunition", "reactive_ammunition"))
    assert chances(*case, **old, active_damage=13, reactive_damage=15) == chances(*case)


def test_the_command_prints_five_chances():
    text = command(**dict(zip(NAMES, (1, 10, 7, "n", 1, 0, 0, 7, "n", 3), strict=True))).stdout
    assert len(text.splitlines()) == 5
    assert f"{0.45 * 0.5 + 0.05 * 0.75:.2%}  the reactive trooper is wounded" in text


@pytest.mark.parametrize(
    "change",
    [
        {"active_burst": None},
        {"active_burst": -1},
        {"reactive_burst": 500},
        {"active_arm": "thick"},
        {"active_damage": 13},
    ],
)
def test_the_command_names_a_missing_or_bad_option(change):
    result = command(**dict(zip(NAMES, (1, 10, 7, "n", 1) * 2, strict=True)) | change)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"--{next(iter(change)).replace('_', '-')}" in result.stderr


def test_a_game_with_no_calculator_is_refused():
    assert run("odds", "incursion").exit_code == 2


@pytest.mark.parametrize(
    ("options", "case"),
    [
        (["--range=20"], (4, 15, 5, "n", 1, 1, 8, 7, "n", 1)),
        (["--range=16"], (4, 12, 5, "n", 1, 1, 14, 7, "n", 1)),
        (["--range=16.5", "--reactive-cover"], (4, 12, 5, "n", 1, 1, 8, 7, "n", 4)),
        (["--range=20", "--dodge"], (4, 15, 5, "n", 1, 1, 10, 20, "n", 1)),
        (["--range=4", "--active-weapon=pistol"], (2, 15, 9, "n", 1, 1, 14, 7, "n", 1)),
    ],
)
def test_two_profiles_and_a_range_give_the_odds_of_their_numbers(options, case):
    found = shown(command("--json", *options, active="Fusilier HMG", reactive="alguacil"))
    assert list(found) == list(CALCULATOR.outputs)
    assert list(found.values()) == pytest.approx(chances(*case))


def test_the_rolls_of_two_profiles_are_told():
    text = command(active="fusilier", reactive="swiss guard hmg", range=12).stdout
    assert "shoots its Combi Rifle, with 3d20 needing 9: +3 range, -6 Mimetism" in text


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"range": None}, "give --range too"),
        ({"range": "far"}, "--range should be a number"),
        ({"range": 60}, "no shot at that range"),
        ({"reactive": "wombat"}, "--reactive: no profile fits 'wombat'"),
        ({"active_weapon": "hmg"}, "has no 'hmg'"),
        ({"active_burst": 3}, "--active-burst does not go with profiles"),
    ],
)
def test_bad_profiles_are_refused_with_their_cause(change, error):
    result = command(**{"active": "fusilier", "reactive": "alguacil", "range": 10} | change)
    assert (result.exit_code, error in result.stderr) == (2, True)


def test_the_odds_of_a_shot_in_a_game_are_those_of_its_numbers():
    world = Stage("annihilation", "a1 10,40", "b1 10,30").world
    wounds = mission_of(world).game.odds(world, world.figures["a1"], world.figures["b1"], "shoot")
    assert 1 - wounds[0] == pytest.approx(chances(3, 15, 7, "n", 1, 1, 15, 7, "n", 1)[3])


CHAIN = {"active": "shaolin chain rifle", "reactive": "alguacil", "active_weapon": "chain rifle"}
"""The Chain Rifle has PS 7 and a Large Teardrop. Both have ARM 1, and the Alguacil has BS 11 and PH 10."""


@pytest.mark.parametrize("cover", [(), ("--reactive-cover",)])
def test_a_direct_template_is_dodged_by_a_normal_roll_and_cover_adds_nothing_to_its_save(cover):
    found = shown(command("--json", "--dodge", *cover, **CHAIN, range=10))
    assert list(found.values()) == pytest.approx([0.5, 0.5, 0, 0.5 * 0.6, 0])


def test_a_shot_at_the_user_of_a_direct_template_is_a_normal_roll_so_both_may_be_wounded():
    found = shown(command("--json", **CHAIN, range=10))
    assert list(found.values()) == pytest.approx([1, 0.7, 0, 0.6, 0.65 * 0.6 + 0.05 * (1 - 0.4**2)])
    assert "both may hit" in command(**CHAIN, range=10).stdout


def test_a_direct_template_is_an_aro_as_far_as_it_reaches():
    duel = {"active": "alguacil", "reactive": "shaolin chain rifle"}
    found = shown(command("--json", **duel, range=10))
    assert (found["p_active_wins"], found["p_reactive_wounds_active"]) == pytest.approx((1 - 0.3**3, 0.6))
    assert "shoots its Pistol" in command(**duel, range=10.5).stdout
    assert "no shot with it" in command(**duel, range=10.5, reactive_weapon="chain").stderr
    assert "no shot at that range" in command(**CHAIN, range=10.5).stderr
