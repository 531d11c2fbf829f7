"""How hard the costly tests try. The suite runs a quick share; OPFOR_FULL=1 runs them in full."""

import os

import pytest

from opfor.engine.content.catalogue import games, missions
from opfor.engine.content.mission import bundled_missions

FULL = bool(os.environ.get("OPFOR_FULL"))
only_in_full = pytest.mark.skipif(not FULL, reason="runs with OPFOR_FULL=1")


def seeds(quick, full):
    return range(full if FULL else quick)


def some_missions(every):
    """In the quick share, one in so many of each game's, counting back from its last."""
    return (
        missions() if FULL else [mission for game in games().values() for mission in bundled_missions(game)[::-every]]
    )
