import json
from itertools import product

import pytest

from opfor.engine.content.mission import mission_of
from opfor.engine.games.infinity.rules import core, odds, resolving, rolls, skills, states
from support.infinity import Stage
from support.odds import exact_odds
from support.playing import run
from support.skirmish import skirmish

NAMES = [f"{side}_{name}" for side in ("active", "reactive") for name in ("burst", "target", "damage", "arm")]


def read(dice, target):
    """How many are criticals, and the totals of the other successes."""
    totals = [face + max(0, target - 20) for face in dice]
    criticals = [total for total in totals if total == target or (target > 20 and total >= 20)]
    return len(criticals), [total for total in totals if total < min(target, 20)]


def kept(own, other):
    return (0, 0) if other[0] else (own[0], sum(total > max(other[1], default=0) for total in own[1]))


def by_every_roll(burst, target, damage, arm, other_burst, other_target, other_damage, other_arm):
    saves = [sum(face + a > d for face in range(1, 21)) / 20 for a, d in ((other_arm, damage), (arm, other_damage))]
    sides = [
        [read(dice, need) for dice in product(range(1, 21), repeat=count)]
        for count, need in ((burst, target), (other_burst, other_target))
    ]
    sums = [0] * 5
    for active, reactive in product(*sides):
        left = kept(active, reactive), kept(reactive, active)
        sums[2] += left == ((0, 0), (0, 0))
        for side, (criticals, hits) in enumerate(left):
            sums[side] += criticals + hits > 0
            sums[3 + side] += 1 if criticals else 1 - saves[side] ** hits
    return [total / 20 ** (burst + other_burst) for total in sums]


@pytest.mark.parametrize(
    "case",
    [
        (2, 12, 13, 1, 1, 11, 13, 4),
        (1, 23, 15, 0, 2, 20, 11, 20),
        (2, 0, 13, 1, 1, 1, 30, 1),
        (1, 14, 13, 1, 1, 14, 13, 1),
        (1, 40, 13, 1, 1, -3, 13, 1),
        (1, 21, 13, 1, 1, 26, 13, 1),
        (2, 9, 13, 1, 0, 12, 13, 1),
    ],
)
def test_the_odds_are_those_of_rolling_every_die_every_way(case):
    found = odds.face_to_face(**dict(zip(NAMES, case, strict=True)))
    assert list(found.values()) == pytest.approx(by_every_roll(*case), abs=1e-12)


def test_each_number_of_wounds_has_its_chance_with_two_saves_a_hit():
    critical, hit = 1 / 20, 9 / 20
    expected = [1 - critical - hit * 3 / 4, critical / 2 + hit / 2, critical / 2 + hit / 4]
    assert odds.wounds(1, 10, 0, 0, 0.5, 2) == pytest.approx(expected)


def command(*more, **changes):
    given = dict(zip(NAMES, (1, 10, 13, 1, 1, 0, 13, 3), strict=True)) | changes
    options = [f"--{name.replace('_', '-')}={value}" for name, value in given.items() if value is not None]
    return run("odds", "infinity", *options, *more)


def test_the_command_prints_five_chances():
    assert json.loads(command("--json").stdout) == pytest.approx(
        {
            "p_active_wins": 0.5,
            "p_reactive_wins": 0,
            "p_neither": 0.5,
            "p_active_wounds_reactive": 0.05 + 0.45 * 0.5,
            "p_reactive_wounds_active": 0,
        }
    )
    assert "27.50%  the reactive trooper is wounded" in command().stdout


@pytest.mark.parametrize(
    "change", [{"active_burst": None}, {"active_burst": -1}, {"reactive_burst": 500}, {"active_arm": "thick"}]
)
def test_the_command_names_a_missing_or_bad_option(change):
    result = command(**change)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"--{next(iter(change)).replace('_', '-')}" in result.stderr


def test_a_game_with_no_calculator_is_refused():
    assert run("odds", "incursion").exit_code == 2


@pytest.mark.parametrize(
    ("figures", "typed", "aro"),
    [
        (("a9 10,40", "b5 10,30"), "shoot", "shoot"),
        (("a9 10,40", "b5 10,39"), "strike", "strike"),
    ],
)
def test_the_odds_shown_are_those_of_the_engines_own_dice(figures, typed, aro):
    world = skirmish(*figures, facts={"weapon.combi-rifle.burst": 1, "weapon.combi-rifle.ammunition": "shock"}).world
    shown = mission_of(world).game.odds(world, world.figures["a9"], world.figures["b5"], typed)

    def order(draft):
        skills.set_current(draft, skills.Order("a9", ("10,40",), ((typed, "b5"),), (("b5", aro, ""),)))
        draft.then(resolving._roll_everything)

    exact = exact_odds(
        world, order, lambda after: sum(due[1] for due in after[states.DUE] if due[0] == "b5"), in_order=True
    )
    assert shown == pytest.approx([exact.get(wounds, 0) for wounds in range(len(shown))])


def test_the_odds_of_a_blow_at_a_security_remote_allow_for_its_electric_pulse():
    world = Stage("fleeting-alliance", "a9 9.3,24", "b5 40,5").world
    remote = next(figure for figure in core.armed_neutrals(world) if figure.at == "8,24")
    blow = rolls.cc_attack(world, world.figures["a9"], remote)
    exact = exact_odds(world, lambda draft: rolls.against_a_pulse(draft, blow), lambda after: len(after[states.DUE]))
    assert mission_of(world).game.odds(world, world.figures["a9"], remote, "strike") == pytest.approx(
        [exact[0], exact[1]]
    )
