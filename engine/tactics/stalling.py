"""Ending a game on screen that the player has stopped playing, where the book sets no time limit."""

from collections.abc import Callable

from opfor.engine.core import RULING, Draft, Mode, Rules, World
from opfor.engine.core.events import Warned
from opfor.engine.core.rules import TURN_END
from opfor.engine.core.trackers import Counter

IDLE_TURNS = Counter("idle-turns")
_MOST = 5


def concede_when_idle(rules: Rules, is_idle: Callable[[World], bool], idleness: str) -> None:
    """Add the ruling that a player gives up after some idle turns running. `idleness` is as in "stays off the map"."""

    def a_stall_is_a_loss(draft: Draft) -> None:
        if draft.setup.mode is not Mode.SCREEN:
            return
        info = draft.setup.info
        draft.set(IDLE_TURNS, count := (draft[IDLE_TURNS] + 1) * is_idle(draft))
        if count == _MOST - 1:
            draft.emit(Warned(f"If your side {idleness} for one more {info.turn}, it has given up the mission."))
        elif count >= _MOST:
            draft.finish(info.opponent, f"A side that {idleness} for {_MOST} {info.turn}s has given up the mission.")

    a_stall_is_a_loss.__doc__ = f"On screen, you give up the mission if your side {idleness} {_MOST} times running."
    rules.at(TURN_END, source=RULING)(a_stall_is_a_loss)
