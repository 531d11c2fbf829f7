"""The overseer's secret choices as a game is set up."""

import pytest

from opfor.app import new_game
from opfor.engine.games.level7.rules import dashboard, rooms, spawning
from support.effort import seeds

OBJECTIVE_ROOMS = {"room-5", "room-6", "room-7", "room-8"}


def set_up(mission, policy, seed):
    game = new_game(mission, seed=seed)
    while not game.world.turn:
        game = game.play(game.advice(policy if game.question.side == "overseer" else "standard").option)
    return game.world


@pytest.mark.parametrize("seed", seeds(2, 10))
def test_hard_keeps_its_strongest_stack_for_a_room_that_may_hold_a_panel(seed):
    stacks = set_up("thing-behind-the-curtain", "hard", seed)[rooms.STACKS]
    (room,) = (room for room, cards in stacks if "warden-card" in cards)
    assert room in OBJECTIVE_ROOMS


def test_hard_takes_the_tougher_of_two_like_stat_cards_and_the_cheaper_hazard():
    world = set_up("getting-over-the-rainbow", "hard", 1)
    assert ("fear-hunter" in world[spawning.ALTERNATES], world[dashboard.SWAPPED]) == (True, False)


def test_standard_varies_its_stat_cards():
    assert len({set_up("getting-over-the-rainbow", "standard", seed)[spawning.ALTERNATES] for seed in range(4)}) > 1
