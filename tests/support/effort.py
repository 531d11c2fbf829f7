"""How hard the costly tests try. The suite runs a quick share; OPFOR_FULL=1 runs them in full."""

import os

import pytest

from opfor.engine.content.catalogue import games, missions
from opfor.engine.content.mission import bundled_missions
from opfor.engine.core import YOURS
from opfor.engine.core.data import Fact
from support.armies import SQUAD, squads

FULL = bool(os.environ.get("OPFOR_FULL"))
only_in_full = pytest.mark.skipif(not FULL, reason="runs with OPFOR_FULL=1")


def seeds(quick, full):
    return range(full if FULL else quick)


def set_up(mission, *mode, lists=SQUAD, **how):
    """A mission's set-up. In the quick share, a game with army lists is played by two small ones."""
    small = {} if FULL else {f"rules.{name}": Fact(text, YOURS) for name, text in squads(mission, lists).items()}
    return mission.setup(*mode, facts=small, **how)


def some_missions(every):
    """In the quick share, one in so many of each game's, counting back from its last."""
    return (
        missions() if FULL else [mission for game in games().values() for mission in bundled_missions(game)[::-every]]
    )
