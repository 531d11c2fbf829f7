"""Aims: what a mission gives a model to do, and how far away that is.

A mission's module in `aims/` may have:

- `aims(world, model)`, which yields them. A model with none hunts the enemy. They are asked for very often.
- `bounty(world, model)`: what a model of either side is worth to the mission, over its RP.
- `card_worth(world, card, side)`: what a card that the mission has rewritten is worth to a side now, or None.
- `pick(view, question)`: an `Option` for one of the mission's own choices, or None.
- `scripted(world, model)`: whether, in a cinematic mission, the book's logic must have it at any strength.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import ModuleType
from typing import NamedTuple

from opfor.ai.aims import module_for
from opfor.engine.content.mission import mission_of
from opfor.engine.core.world import World
from opfor.engine.games.incursion.rules.core import grid
from opfor.engine.games.incursion.rules.sight import ladders
from opfor.maps.grid.board import GridBoard

FAR = 99


class Aim(NamedTuple):
    """To get to one of some `squares` and, unless it is only to stand there, take an action."""

    why: str
    """To follow "It means to", as in "reach the armory". The player reads it, so it must give no secret away."""
    squares: frozenset[str]
    value: float = 0
    """Of taking the action or, with none, of ending the activation there. A Grunt is worth 4, and a win 30."""
    do: str = ""
    target: str = ""
    pull: float = 0.3
    """Of each step nearer. At 0.1 it stops for any fight, and at 1 it runs through fire and spends every CP."""


def of_the_mission(world: World) -> ModuleType | None:
    return module_for("incursion", mission_of(world).name)


@lru_cache(32)
def neighbours(board: GridBoard) -> Mapping[str, tuple[str, ...]]:
    ends = ladders(board)
    return {square: (*board.graph[square], *filter(None, [ends.get(square)])) for square in board.xy}


@lru_cache(4096)
def steps_to(board: GridBoard, squares: frozenset[str], barred: frozenset[str] = frozenset()) -> Mapping[str, int]:
    """From every square, whatever the facing, the doors and the models. `FAR` where there is no way."""
    around, steps = neighbours(board), dict.fromkeys(board.xy, FAR)
    queue = [square for square in squares if square in around]
    steps |= dict.fromkeys(queue, 0)
    for square in queue:
        beyond = steps[square] + 1
        for other in around[square]:
            if steps[other] > beyond and other not in barred:
                steps[other] = beyond
                queue.append(other)
    return steps


def steps_from(world: World, square: str) -> Mapping[str, int]:
    return steps_to(grid(world), frozenset((square,)))


def place(world: World, pattern: str) -> frozenset[str]:
    """The squares of every place that matches."""
    return _place(grid(world), tuple(world.places(pattern)))


@lru_cache(1024)
def _place(board: GridBoard, names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(square for name in names for square in board.places[name])


def near(world: World, squares: Iterable[str], most: int, least: int = 0) -> frozenset[str]:
    """The squares that are so many steps from some."""
    return _near(grid(world), frozenset(squares), least, most)


@lru_cache(1024)
def _near(board: GridBoard, squares: frozenset[str], least: int, most: int) -> frozenset[str]:
    return frozenset(square for square, steps in steps_to(board, squares).items() if least <= steps <= most)


def overlooking(world: World, square: str, most: int = FAR, least: int = 1) -> frozenset[str]:
    """The squares, so many steps from one, that would see it if every door were open and no model in the way."""
    return _overlooking(grid(world), square, least, most)


@lru_cache(1024)
def _overlooking(board: GridBoard, square: str, least: int, most: int) -> frozenset[str]:
    return frozenset(
        at for at in _near(board, frozenset((square,)), least, most) if board.sees(at, square, frozenset())
    )
