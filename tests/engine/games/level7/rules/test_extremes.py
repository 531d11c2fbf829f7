"""Every strength survives the least and the most that `set` accepts."""

import random

import pytest

from opfor.engine import find_mission
from support.effort import FULL
from support.extremes import play_with, ranges
from support.level7 import M1, M5, MISSIONS

STRENGTHS = "easy", "standard", "hard"


@pytest.mark.parametrize("strength", STRENGTHS)
def test_an_enemy_with_no_speed_stays_where_it_is(strength):
    lines = "set rogue-clone.speed 0", "set rogue-clone-alternate.speed 0", "set hasten.cost 30", "set charge.cost 30"
    lines += "set rogue-clone.defense 20", "set rogue-clone-alternate.defense 20", "add rogue-clone B17"
    pause, _ = play_with(find_mission(M1), strength, 2, lambda _: lines, turns=1)
    assert (pause.question, [figure.type for figure in pause.world.at("B17")]) == (None, ["rogue-clone"])


def test_our_commandos_end_their_phase_when_attacks_are_free_and_cannot_hit():
    lines = "set attack_cost 0", "add cronos N12", "set cronos.defense 20"
    pause, typed = play_with(find_mission(M5), "standard", 0, lambda _: lines, turns=1)
    assert (pause.question, len(typed)) == (None, 3)


@pytest.mark.parametrize("mission", MISSIONS if FULL else [M5])
@pytest.mark.parametrize(
    ("strength", "ends"), [("standard", [0]), ("standard", [1]), ("easy", [0, 1]), ("hard", [0, 1])]
)
def test_a_round_is_played_with_every_number_at_an_end_of_its_range(mission, strength, ends):
    rng = random.Random(mission + strength)

    def lines(world):
        return [
            f"set {name} {limits[rng.choice(ends)]}" for name, limits in ranges(world).items() if "killed" not in name
        ]

    pause, typed = play_with(find_mission(mission), strength, 0, lines, turns=1)
    assert (pause.question, len(typed) > 300) == (None, True)
