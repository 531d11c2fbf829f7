"""The victory check for missions that the commandos win by exiting."""

from opfor.engine.core.draft import Draft
from opfor.engine.games.level7.rules import core, downed
from opfor.engine.games.level7.rules.core import COMMANDOS, OVERSEER


def check_escape(draft: Draft, *, everyone: bool = False) -> None:
    """End the game once half the squad is dead or more than half has exited. With `everyone`, all must exit."""
    size, out, dead = len(core.squad(draft)), downed.exited(draft), downed.dead(draft)
    if dead and (everyone or 2 * dead >= size):
        draft.finish(OVERSEER, "A commando is dead." if everyone else f"{dead} of the {size} commandos are dead.")
    elif out and (out == size if everyone else 2 * out > size):
        draft.finish(COMMANDOS, f"{out} of the {size} commandos have exited.")
