"""Wounds and death, which any game's hooks may replace or react to."""

from collections.abc import Sequence

from opfor.engine.core import Draft, Figure, World
from opfor.engine.core.events import Exited, Killed, Weighed, Wounded
from opfor.engine.core.figures import DEAD, EXITED


def wounds_left(world: World, figure: Figure) -> int:
    return world.stat(figure, world.setup.info.health) - figure.wounds


def wound(draft: Draft, figure_id: str, wounds: int, cause: str, by: str = "") -> None:
    """Deal wounds one at a time, so that each can be replaced, and kill the figure if they are enough."""
    who, dealt = draft.who(draft.figures[figure_id]), 0
    for _ in range(wounds):
        figure = draft.figures[figure_id]
        if figure.gone or draft.replaced(Wounded(figure_id, who, 1, cause, by)):
            continue
        dealt += 1
        if wounds_left(draft, draft.update(figure_id, wounds=draft.figures[figure_id].wounds + 1)) <= 0:
            kill(draft, figure_id, cause, by, who)
            return
    if dealt:
        draft.emit(Wounded(figure_id, who, dealt, cause, by))


def kill(draft: Draft, figure_id: str, cause: str, by: str = "", who: str = "") -> None:
    """Kill a figure, unless a hook replaces that. `who` is its description from before the fatal wounds."""
    figure = draft.figures[figure_id]
    killed = Killed(figure_id, who or draft.who(figure), figure.at, figure.facing, cause, by)
    if not figure.gone and not draft.replaced(killed):
        draft.update(figure_id, at=None, gone=DEAD, marks={})
        draft.emit(killed)


def leave(draft: Draft, figure_id: str) -> None:
    """Take a figure off the board alive."""
    figure = draft.update(figure_id, at=None, gone=EXITED, marks={})
    draft.emit(Exited(figure_id, draft.title(figure)))


def weighed(
    world: World, who: str, target: Figure, odds: Sequence[float], wounds: int, *, reported: bool, most: int = 0
) -> Weighed:
    """The luck of an attack on a target. No more wounds count than the `most`, by default as many as kill."""
    most, info = most or max(1, wounds_left(world, target)), world.setup.info
    side = info.opponent if target.side == info.player else info.player
    capped = (*odds[:most], sum(odds[most:]))
    return Weighed(side, f"{who} against {world.who(target)}", capped, min(wounds, most), reported=reported)
