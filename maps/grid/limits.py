"""The largest grid boards that OpFor takes. `benchmarks/memory.py` measures what they cost."""

from opfor.maps.errors import InputError

MAX_SIDE = 1024
MAX_FLOOR_IN_PLAY = 512 * 512
"""A board with more floor squares can be imported, drawn and routed on, but no game is played on it."""
MAX_WALLS = 100_000
"""The limit on thin walls and windows together."""
MAX_DOORS = 2_000
MAX_PLACES = 2_000
MAX_PLACE_SQUARES = MAX_SIDE**2
"""The limit for all places together."""


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InputError(f"is {width} by {height} squares. A board may be from 1 to {MAX_SIDE} a side.")


def check_count(count: float, limit: int, things: str) -> None:
    if count > limit:
        raise InputError(f"has over {limit:,} {things}, which is the limit.")
