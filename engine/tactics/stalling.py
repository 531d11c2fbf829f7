"""Ending a game on screen that a side has stopped playing, where the book sets no time limit."""

from collections.abc import Callable

from opfor.engine.core import RULING, Draft, Mode, Rules, World
from opfor.engine.core.events import Warned
from opfor.engine.core.rules import TURN_END
from opfor.engine.core.trackers import Counter

IDLE_TURNS = Counter("idle-turns")
_MOST = 5


def concede_when_idle(
    rules: Rules, is_idle: Callable[[World], bool], idleness: str, side: str = "", turns: Counter = IDLE_TURNS
) -> None:
    """Add the ruling that the player, or a given `side`, gives up after some idle turns running.

    `idleness` is as in "stays off the map". A second such ruling in one mission needs its own counter of `turns`.
    """

    def a_stall_is_a_loss(draft: Draft) -> None:
        if draft.setup.mode is not Mode.SCREEN:
            return
        info = draft.setup.info
        is_the_players = side in ("", info.player)
        draft.set(turns, count := (draft[turns] + 1) * is_idle(draft))
        if count == _MOST - 1 and is_the_players:
            draft.emit(Warned(f"If your side {idleness} for one more {info.turn}, it has given up the mission."))
        elif count >= _MOST:
            winner = info.opponent if is_the_players else info.player
            draft.finish(winner, f"A side that {idleness} for {_MOST} {info.turn}s has given up the mission.")

    whose = f"the {side.title()} give up the mission if their" if side else "you give up the mission if your"
    a_stall_is_a_loss.__doc__ = f"On screen, {whose} side {idleness} {_MOST} times running."
    rules.at(TURN_END, source=RULING)(a_stall_is_a_loss)
