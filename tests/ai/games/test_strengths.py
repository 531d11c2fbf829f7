"""Each bundled strength gives only legal answers, whichever side it has. A seat raises on any other."""

import pytest

from opfor.ai.loading import bundled_names, seat_for
from opfor.ai.playbook import look_ahead
from opfor.ai.search.styles import STYLES
from opfor.app.simulation.simulator import UNFINISHED, play_game
from opfor.engine.content.catalogue import games
from opfor.engine.content.mission import bundled_missions
from support.effort import FULL, seeds, set_up, some_missions

CASES = [
    pytest.param(mission.played_as(side), name, id=f"{mission.name}-{side}-{name}")
    for mission in some_missions(19)
    for side in mission.sides[: None if FULL else 1]
    for name in bundled_names(mission)
    if name in ("easy", "hard")
]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("game", games().values(), ids=games())
def test_a_style_of_player_plays_legally(game, style, monkeypatch):
    mission = bundled_missions(game)[0]
    player, opponent = mission.info.player, mission.info.opponent
    seats = {player: seat_for(style, mission, player), opponent: seat_for("standard", mission, opponent)}
    if not FULL:
        monkeypatch.setattr(mission.spec, "turn_cap", 1)
    assert play_game(set_up(mission), seats, 1).answers


@pytest.mark.parametrize(("mission", "name"), CASES)
def test_a_strength_plays_legally(mission, name, monkeypatch):
    """The quick share stops after a turn or two."""
    player, opponent = mission.info.player, mission.info.opponent
    policy = (name == "hard" and look_ahead(mission, opponent, budget=8)) or name
    seats = {player: seat_for("standard", mission, player), opponent: seat_for(policy, mission, opponent)}
    if not FULL:
        monkeypatch.setattr(mission.spec, "turn_cap", 1 if mission.game.id == "infinity" else 2)
    for seed in seeds(1, 4):
        played = play_game(set_up(mission), seats, seed)
        assert played.answers
        assert played.outcome != UNFINISHED or not FULL
