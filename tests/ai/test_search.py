"""The race, the player's habits and the plans that look-ahead compares."""

from itertools import islice

import pytest

from opfor.ai.loading import seat_for
from opfor.ai.playbook import look_ahead
from opfor.ai.search.styles import CAMPER, FIGHTER, RUSHER, STYLES, Habits
from opfor.app.simulation.simulator import play_game
from opfor.engine.content.catalogue import find_mission
from support.effort import set_up


@pytest.mark.parametrize(
    ("turns_to_win", "standing", "style"),
    [(4, ["z1", "z2"], RUSHER), (4, ["z1"], RUSHER), (5, ["z1"], FIGHTER), (5, ["z1", "z2", "z3"], CAMPER)],
)
def test_a_turn_counts_for_the_style_that_it_was_most_like(turns_to_win, standing, style):
    habits = Habits().after(5, ["z1", "z2"]).after(turns_to_win, standing)
    assert dict(zip(STYLES, habits.counts, strict=True)) == {name: name == style for name in STYLES}


def test_the_likeliest_style_is_imagined_first_and_most_and_none_is_ruled_out():
    imagined = list(islice(Habits((0, 5, 0)).likely_styles(), 8))
    assert (imagined[0], [imagined.count(name) for name in STYLES]) == (CAMPER, [1, 6, 1])


def test_look_ahead_tells_the_player_its_plan(monkeypatch):
    mission = find_mission("its-a-twister")
    player, opponent = mission.info.player, mission.info.opponent
    monkeypatch.setattr(mission.spec, "turn_cap", 1)
    hard = look_ahead(mission, opponent, budget=8)
    seats = {player: seat_for("standard", mission, player), opponent: seat_for(hard, mission, opponent)}
    assert "Its plan is to " in play_game(set_up(mission), seats, 1, keep_log=True).log
