"""A process that is killed at any moment has saved every input that it acknowledged."""

import multiprocessing
import os
import time
from random import Random

import pytest

from opfor.app.service import saved_games
from opfor.engine import find_mission
from opfor.engine.core import Mode
from opfor.engine.record.following import verify
from opfor.engine.record.log import is_players
from support.effort import seeds
from support.playing import play_on

MISSIONS = ("zombie-country", "exfiltration", "falling-house", "living-cargo", "apocalypse")
MODES = Mode.TABLE, Mode.SCREEN, Mode.QUICK


def play_and_acknowledge(path, pipe):
    """A screen shows an input's result as soon as the session has taken it, which is when this writes its byte."""
    session = saved_games.resume(path).session
    while True:
        if not (question := session.question):
            session.undo()
        elif session.world.is_quick:  # where the player's policy has no board to judge
            session.answer(question.default or question.options[0])
        else:
            play_on(session, 1)
        os.write(pipe, b".")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("seed", seeds(3, 200))
def test_a_kill_at_a_random_moment_loses_no_acknowledged_input(seed, tmp_path):
    rng, path = Random(seed), tmp_path / "game.jsonl"
    mission, mode = find_mission(MISSIONS[seed % len(MISSIONS)]), MODES[seed % len(MODES)]
    saved_games.start(mission.setup(mode), seed=seed, path=path).close()
    heard, pipe = os.pipe()
    player = multiprocessing.get_context("fork").Process(target=play_and_acknowledge, args=(path, pipe))
    player.start()
    os.close(pipe)
    with os.fdopen(heard, "rb") as acknowledgements:
        acknowledged = len(acknowledgements.read(rng.randint(1, 25)))
        time.sleep(rng.random() / 50)
        player.kill()
        player.join()
        acknowledged += len(acknowledgements.read())

    session = saved_games.resume(path).session
    session.close()
    saved = sum(is_players(entry) or entry.get("why") == "undo" for entry in session.log.entries)
    assert (player.exitcode, session.save.path) == (-9, path)
    assert acknowledged <= saved <= acknowledged + 1
    assert verify(session.log) is None
