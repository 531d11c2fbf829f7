"""A player who does nothing gives up a mission that has no time limit."""

import pytest

from opfor.ai import Choice, Policy
from opfor.ai.loading import seat_for
from opfor.app.simulation.simulator import OPPONENT_WIN, play_game
from opfor.engine.content.catalogue import find_mission
from support.effort import set_up


class Idle(Policy):
    def choose(self, view, question):
        ends = [option for option in question.options if option.do in ("end", "pass")]
        return Choice(ends[0]) if view.turn and ends else None


@pytest.mark.parametrize("name", ["zombie-country", "dawn-of-a-new-horror"])
def test_an_idle_player_is_warned_and_then_loses(name):
    mission = find_mission(name)
    player, opponent = mission.info.player, mission.info.opponent
    seats = {player: seat_for(Idle(), mission, player), opponent: seat_for("standard", mission, opponent)}
    played = play_game(set_up(mission), seats, 1, keep_log=True)
    assert played.outcome == OPPONENT_WIN
    assert 0 < played.log.index("for one more") < played.log.index("for 5 ")
