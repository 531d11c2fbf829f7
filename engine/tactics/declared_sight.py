"""Lines of sight that the player has declared, where the real table differs from our board."""

from __future__ import annotations

from opfor.engine.core import RULING, Draft, Rules, Tracker, World
from opfor.engine.core.events import Acted, Corrected, Event

_Line = tuple[str, str, str, str, bool]
"""A figure and its location, another and its location, and whether they see each other."""
DECLARED = Tracker[tuple[_Line, ...]]("declared-sight", ())

rules = Rules()


def declare(draft: Draft, one: str, other: str, sees: bool = True) -> None:
    """Record whether two figures see each other. It stands until one of them moves."""
    kept = (line for line in draft[DECLARED] if {line[0], line[2]} != {one, other})
    draft.set(DECLARED, (*kept, (one, draft.figures[one].location, other, draft.figures[other].location, sees)))


def between(world: World, here: str | None, there: str | None) -> bool | None:
    """Whether the figures at two locations see each other, if the player has said."""
    if not (lines := world.values.get(DECLARED.name)):
        return None
    return next((line[4] for line in lines if {line[1], line[3]} == {here, there} and _stands(world, line)), None)


def _stands(world: World, line: _Line) -> bool:
    return all(name in world.figures and world.figures[name].at == at for name, at in (line[:2], line[2:4]))


def _is_stale(world: World, event: Event) -> bool:
    return DECLARED.name in world.values and not all(_stands(world, line) for line in world[DECLARED])


@rules.on(Acted, Corrected, source=RULING, when=_is_stale)
def _forget_stale_lines(draft: Draft, event: Event) -> None:
    draft.set(DECLARED, tuple(line for line in draft[DECLARED] if _stands(draft, line)))
