"""Every strength survives the least and the most that `set` accepts."""

import random

import pytest

from opfor.engine import find_mission
from support.extremes import play_with, ranges

STORY = "task", "to-clear", "to-kill"
"""Setting these would end the game before the Sins player had decided anything."""


@pytest.mark.parametrize(("strength", "ends"), [("standard", [0]), ("hard", [0]), ("easy", [1]), ("standard", [0, 1])])
def test_a_round_is_played_with_every_number_at_an_end_of_its_range(strength, ends):
    rng = random.Random(strength)

    def lines(world):
        numbers = {name: limits for name, limits in ranges(world).items() if name not in STORY}
        return [*(f"set {name} {limits[rng.choice(ends)]}" for name, limits in numbers.items()), *rest(world)]

    def rest(world):
        return ["set reactions 3", *(f"set {hero.id}.extra_turns 1" for hero in world.on_board("heroes"))]

    pause, typed = play_with(find_mission("others/apocalypse"), strength, 0, lines, turns=1)
    assert (pause.question, len(typed) > 150) == (None, True)
