"""How hard the tests in reliability/ try. The suite runs a quick share; OPFOR_FULL=1 runs them in full."""

import os

FULL = bool(os.environ.get("OPFOR_FULL"))


def seeds(quick, full):
    return range(full if FULL else quick)
